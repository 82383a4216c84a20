// Making and changing syntax nodes. A tree is changed in place, before anything else has read it.
import { SyntaxNode } from '../../../../syntax/node';

export function fill(node: SyntaxNode, parts: readonly SyntaxNode[]): SyntaxNode {
  for (const part of parts) Object.assign(part, { parent: node });
  node.parts = parts;
  node.children = parts.filter(({ isNamed, isExtra }) => isNamed && !isExtra);
  return node;
}

export function leaf(type: string, start: number, end: number, text: string): SyntaxNode {
  return new SyntaxNode(type, '', start, end, true, false, undefined, text);
}

/** @param text That of the whole file. */
export function branch(type: string, parts: readonly SyntaxNode[], text: string): SyntaxNode {
  return fill(leaf(type, parts[0]!.start, parts.at(-1)!.end, text), parts);
}

export const inField = (field: string, node: SyntaxNode): SyntaxNode => Object.assign(node, { field });
