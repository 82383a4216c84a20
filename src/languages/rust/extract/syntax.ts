import { unescaped } from '../../../facts/string-syntax';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';

/** A declaration with the attributes before it, which the grammar makes its siblings. */
export interface Item {
  node: SyntaxNode;
  attributes: readonly SyntaxNode[];
  start: number;
  end: number;
}

export function itemsOf(nodes: readonly SyntaxNode[]): Item[] {
  const items: Item[] = [];
  let attributes: SyntaxNode[] = [];
  for (const node of nodes) {
    if (node.type === 'attribute_item') attributes.push(node);
    else {
      items.push({ node, attributes, start: (attributes[0] ?? node).start, end: node.end });
      attributes = [];
    }
  }
  return items;
}

/** `r#type` and `type` are one name. */
export function nameOf({ text }: SyntaxNode): string {
  return text.startsWith('r#') ? text.slice(2) : text;
}

/** The text of a string literal, raw or not. A backslash at the end of a line also takes the next line's indentation. */
export function stringOf({ type, text }: SyntaxNode): string {
  const written = text.slice(text.indexOf('"') + 1, text.lastIndexOf('"'));
  return type === 'raw_string_literal' ? written : unescaped(written.replace(/(\\\\)|\\\n\s*/g, '$1'));
}

/** The last name of a path or type, without its type arguments. */
export function lastNameOf(node: SyntaxNode): SyntaxNode {
  if (node.type.startsWith('scoped_')) return node.child('name') ?? node;
  const inner = node.type.startsWith('generic_') && (node.child('type') ?? node.child('function'));
  return inner ? lastNameOf(inner) : node;
}

/** Types, variants and constants are capitalized, and modules and bindings are not. The compiler warns otherwise. */
export function isCapitalized(name: string): boolean {
  return /^_*\p{Lu}/u.test(name);
}

export function attributeName(attribute: SyntaxNode): string {
  const path = attribute.children[0]?.children[0];
  return path ? lastNameOf(path).text : '';
}

const TEST_ATTRIBUTE = /^(test|bench|rstest|test_case|test_matrix|quickcheck|proptest|\w+_test)$/;

export function isTestCase({ attributes }: Item): boolean {
  return attributes.some(
    (each) =>
      TEST_ATTRIBUTE.test(attributeName(each)) ||
      (attributeName(each) === 'cfg_attr' && /^#\[cfg_attr\(.*,(\w+::)*(\w+_)?test\)\]$/.test(codeOf(each))),
  );
}

/** `cfg(test)`, alone or as a condition of `all`. */
export function isTestOnly(attribute: SyntaxNode): boolean {
  if (attributeName(attribute) !== 'cfg') return false;
  const condition = codeOf(attribute)
    .replace(/\s+|"[^"]*"/g, '')
    .replace(/\b(not|any)\([^()]*\)/g, '');
  return /^#!?\[cfg\((test\)|all\((.*[,(])?test[,)])/.test(condition);
}

export const isTestFile = (path: string): boolean => /(^|\/)(tests|benches)\/|(^|[/_])tests?\.rs$/.test(path);

export function isInert(node: SyntaxNode): boolean {
  const { type, parent } = node;
  if (type === 'empty_statement') return true;
  if (type === 'attribute_item' || type === 'inner_attribute_item')
    return /^(doc|allow|expect|warn)$/.test(attributeName(node));
  if (type === '(' || type === ')') return parent?.type === 'parenthesized_expression';
  if (type !== ',' || !parent) return false;
  // In a macro's arguments, every comma but a trailing one may matter. A lone item is a tuple only by its comma.
  if (parent.type.startsWith('token_')) return isLastInTree(node, parent);
  return parent.children.length !== 1 || !/^tuple_(expression|pattern|type)$/.test(parent.type);
}

function isLastInTree(comma: SyntaxNode, tree: SyntaxNode): boolean {
  const isCallLike = tree.parent?.type === 'macro_invocation' || tree.parent?.type === 'attribute';
  if (tree.type !== 'token_tree' || tree.parts.findLast((part) => part.end < tree.end && !part.isExtra) !== comma)
    return false;
  return isCallLike || tree.parts[0]!.type !== '(' || tree.find(',') !== comma;
}
