// The grammar takes any indentation that it can make blocks of. Python does not.
import type { SyntaxNode, SyntaxTree } from '../../../syntax/node';

const CLAUSE = /^(elif|else|except|except_group|finally)_clause$/;
const COMPOUND = /^((if|for|while|try|with|match)_statement|(function|class|decorated)_definition|case_clause)$/;

/** Adds an error for each statement that Python rejects with an `IndentationError` or a `TabError`. */
export function withIndentationErrors(tree: SyntaxTree): SyntaxTree {
  // If the tree already has an error, its blocks cannot be trusted.
  if (tree.errors.length) return tree;
  const { root, text } = tree;
  const errors: number[] = [];

  const align = (node: SyntaxNode, expected: string | undefined): void => {
    const indent = indentOf(text, node.start);
    if (indent !== undefined && expected !== undefined && indent !== expected) errors.push(node.start);
    if (!COMPOUND.test(node.type) && !CLAUSE.test(node.type)) return;
    for (const child of node.children) {
      if (child.type === 'block') block(child, indent);
      else if (CLAUSE.test(child.type) || node.type === 'decorated_definition') align(child, indent);
    }
  };
  const block = ({ children, parent }: SyntaxNode, outer: string | undefined): void => {
    if (!children[0]) return void errors.push(parent!.start);
    const indent = indentOf(text, children[0].start);
    if (indent !== undefined && outer !== undefined && indent.length <= outer.length) errors.push(children[0].start);
    for (const child of children) align(child, indent ?? outer);
  };

  for (const child of root.children) align(child, '');
  // The grammar measures a tab after spaces otherwise than Python does, so its blocks prove nothing there.
  return errors.length && !/^ +\t\s*\w/m.test(text) ? { root, text, errors } : tree;
}

/** Undefined where the offset does not begin a logical line. */
function indentOf(text: string, at: number): string | undefined {
  let start = at;
  while (text[start - 1] === ' ' || text[start - 1] === '\t') start--;
  const beginsLine = !start || (text[start - 1] === '\n' && text[start - 2] !== '\\');
  return beginsLine ? text.slice(start, at) : undefined;
}
