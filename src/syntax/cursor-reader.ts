// Copies a syntax tree through web-tree-sitter's public API alone. It is the reference for `memory-reader.ts`, and the
// fallback where that one does not agree with it.
import type { Tree } from 'web-tree-sitter';
import type { GrammarNames } from './grammar';
import { MAX_NESTING, tooDeep } from './limits';
import { SyntaxNode, type SyntaxTree } from './node';

export function readWithCursor(tree: Tree, names: GrammarNames, text: string, isLean: boolean): SyntaxTree {
  const cursor = tree.walk();
  const errors: number[] = [];
  /** For each ancestor of the node under the cursor, the parts that have been read so far. */
  const levels: SyntaxNode[][] = [];

  const readNode = (parent: SyntaxNode | undefined): SyntaxNode => {
    const { nodeTypeId, nodeIsNamed, startIndex, endIndex, currentNode } = cursor;
    // The cursor's own `nodeType` also says ERROR for a token whose name is empty.
    const type = names.types[nodeTypeId] ?? 'ERROR';
    const isExtra = type !== 'ERROR' && currentNode.isExtra;
    if (type === 'ERROR' || (startIndex === endIndex && cursor.nodeIsMissing)) errors.push(startIndex);
    const field = names.fieldNames[cursor.currentFieldId]!;
    const node = new SyntaxNode(type, field, startIndex, endIndex, nodeIsNamed, isExtra, parent, text);
    const isLeftOut = isLean && !field && names.isPunctuation[nodeTypeId] && !currentNode.childCount;
    if (!isLeftOut) levels.at(-1)?.push(node);
    return node;
  };

  try {
    const root = readNode(undefined);
    for (let node = root; ;) {
      if (cursor.gotoFirstChild()) {
        if (levels.push([]) > MAX_NESTING) throw tooDeep();
        node = readNode(node);
        continue;
      }
      while (!cursor.gotoNextSibling()) {
        if (!cursor.gotoParent()) return { root, text, errors };
        node = node.parent!;
        node.parts = levels.pop()!;
        node.children = node.parts.filter((part) => part.isNamed && !part.isExtra);
      }
      node = readNode(node.parent);
    }
  } finally {
    cursor.delete();
  }
}
