import type { SyntaxNode } from '../../../syntax/node';

/** Whether a node is a token that formatters add and remove. The tree's shape keeps what the token meant. */
export function isInert(node: SyntaxNode): boolean {
  const { type, parent } = node;
  switch (type) {
    case ';':
      return parent?.type !== 'for_statement';
    case 'empty_statement':
      return node.field === '';
    case ',':
      // Between the items of an array a comma can make a hole.
      return parent?.type === 'array' || parent?.type === 'array_pattern' ? isTrailing(node, parent) : true;
    case '"':
    case "'":
      return true;
    case '(':
    case ')':
      // Parentheses around `a?.b` end the optional chain, so they change the meaning.
      if (parent?.children[0]?.has('optional_chain') && (parent.field === 'object' || parent.field === 'function'))
        return false;
      return (
        parent?.type === 'parenthesized_expression' ||
        parent?.type === 'parenthesized_type' ||
        parent?.type === 'formal_parameters'
      );
    case '|':
      return parent?.type === 'union_type';
    case 'jsx_text':
      return tokenText(node) === '';
    default:
      return false;
  }
}

/** JSX drops the white space around line breaks. */
export function tokenText({ type, text }: SyntaxNode): string | undefined {
  if (type !== 'jsx_text') return undefined;
  const lines = text.split('\n');
  const trimmed = lines
    .map((line, index) => (index ? line.trimStart() : line))
    .map((line, index) => (index < lines.length - 1 ? line.trimEnd() : line));
  return trimmed.filter(Boolean).join(' ');
}

function isTrailing(comma: SyntaxNode, list: SyntaxNode): boolean {
  const [before, last] = list.parts.filter((part) => !part.isExtra).slice(-3);
  return last === comma && before?.isNamed === true;
}
