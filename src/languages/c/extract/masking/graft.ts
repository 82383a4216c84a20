// Puts what was hidden from the parser back into its tree, so that `diff` compares it token by token like other code.
import { SyntaxNode } from '../../../../syntax/node';

/** The type of the leaf for an `#include`, and for any other hidden token. Text under `#if 0` is a comment. */
export const INCLUDE = 'preproc_include';
export const HIDDEN = 'hidden';

export interface Leaf {
  type: string;
  start: number;
  end: number;
}

/**
 * Returns a root that covers the whole text. The leaves are among the `parts` of the nodes around them, and not among
 * their `children`, which the extractor reads. Only an include is a child too, of the root.
 * @param leaves In source order.
 */
export function graft(parsed: SyntaxNode, leaves: readonly Leaf[], text: string): SyntaxNode {
  const root = new SyntaxNode(parsed.type, '', 0, text.length, true, false, undefined, text);
  let next = 0;
  const fill = (node: SyntaxNode, original: readonly SyntaxNode[]): void => {
    const parts: SyntaxNode[] = [];
    const takeUpTo = (offset: number): void => {
      for (let leaf = leaves[next]; leaf && leaf.start < offset; leaf = leaves[++next])
        parts.push(new SyntaxNode(leaf.type, '', leaf.start, leaf.end, true, leaf.type === 'comment', node, text));
    };
    for (const part of original) {
      takeUpTo(part.start);
      parts.push(part);
      if (part.parts.length && (leaves[next]?.start ?? Infinity) < part.end) fill(part, part.parts);
    }
    takeUpTo(node.end);
    node.parts = parts;
  };
  fill(root, parsed.parts);
  root.children = root.parts.filter(({ type, isNamed, isExtra }) => isNamed && !isExtra && type !== HIDDEN);
  return root;
}
