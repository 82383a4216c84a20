// Questions about a node whose answers must not depend on comments or layout, as a search of its text would.
import type { SyntaxNode } from './node';

/** A node's text without comments, and with a space only between two words. */
export function codeOf(node: SyntaxNode | undefined): string {
  if (!node) return '';
  let { text } = node;
  // Every comment starts with one of these.
  if (/[/#]/.test(text)) {
    for (const { start, end } of descendants(node, ({ isExtra }) => isExtra))
      text = text.slice(0, start - node.start) + ' '.repeat(end - start) + text.slice(end - node.start);
  }
  return text.replace(/\s+/g, ' ').replace(/ (?![\p{L}\p{N}_$])|(?<![\p{L}\p{N}_$]) /gu, '');
}

/** The outermost nodes at or below `root` that pass the test, in source order. Comments are not looked into. */
export function descendants(root: SyntaxNode | undefined, test: (node: SyntaxNode) => boolean): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  const stack = root ? [root] : [];
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (test(node)) found.push(node);
    else if (!node.isExtra) for (let i = node.parts.length - 1; i >= 0; i--) stack.push(node.parts[i]!);
  }
  return found;
}

export function contains(root: SyntaxNode | undefined, type: string): boolean {
  return descendants(root, (node) => node.type === type).length > 0;
}

/** A node's parts without its comments. */
export function tokensOf(node: SyntaxNode): SyntaxNode[] {
  return node.parts.filter(({ isExtra }) => !isExtra);
}
