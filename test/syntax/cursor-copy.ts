import type { Tree } from 'web-tree-sitter';
import { SyntaxNode, type SyntaxTree } from '../../src/syntax/node';

/** The reference for `copyTree`, through the public API alone. */
export function copyWithCursor(tree: Tree, text: string): SyntaxTree {
  const cursor = tree.walk();
  const errors: number[] = [];
  const read = (parent: SyntaxNode | undefined): SyntaxNode => {
    const { nodeIsNamed, startIndex, endIndex } = cursor;
    // The cursor's own `nodeType` also says ERROR for a token whose name is empty.
    const nodeType = tree.language.types[cursor.nodeTypeId] ?? 'ERROR';
    const isExtra = nodeType !== 'ERROR' && cursor.currentNode.isExtra;
    if (nodeType === 'ERROR' || (startIndex === endIndex && cursor.nodeIsMissing)) errors.push(startIndex);
    const field = cursor.currentFieldName ?? '';
    return new SyntaxNode(nodeType, field, startIndex, endIndex, nodeIsNamed, isExtra, parent, text);
  };
  try {
    const root = read(undefined);
    const levels: SyntaxNode[][] = [];
    let node = root;
    for (;;) {
      if (cursor.gotoFirstChild()) {
        levels.push([]);
        node = read(node);
      } else {
        while (!cursor.gotoNextSibling()) {
          if (!cursor.gotoParent()) return { root, text, errors };
          node = node.parent!;
          node.parts = levels.pop()!;
          node.children = node.parts.filter((part) => part.isNamed && !part.isExtra);
        }
        node = read(node.parent);
      }
      levels.at(-1)!.push(node);
    }
  } finally {
    cursor.delete();
  }
}
