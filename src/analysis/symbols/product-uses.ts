// What product code, which is any code but tests, does with a symbol or a file.
import { remember } from '../../common/collections';
import { GROUPS, USES } from '../../graph/edge-table';
import type { Graph, GraphNode } from '../../graph/graph';
import { HANDED, JOINED, kindBits, TEST_CODE } from '../../graph/packed/bits';
import { perGraph } from '../../graph/per-graph';
import { overridden } from './relations';
import { CLASS } from './symbols';

function hasProductUser({ graph: { edges, symbols }, slot }: GraphNode): boolean {
  for (let edge = edges.incoming.first[slot * GROUPS + USES]!; edge; edge = edges.incoming.next[edge]!) {
    const from = edges.from[edge]!;
    if (from !== slot && !(symbols.symbolBits[from]! & TEST_CODE)) return true;
  }
  return false;
}

/** Whether product code names it, or a member that it overrides. */
export function isUsed(node: GraphNode): boolean {
  return hasProductUser(node) || [...overridden(node).keys()].some(hasProductUser);
}

const importedFiles = perGraph(() => new Map<string, boolean>());

/**
 * Whether product code in another file imports or uses anything of this one. A path in a string is no import, and neither
 * is an edge that a framework's rule gives: the framework loads that file by its path, and may run its other exports too.
 */
export function isImported(graph: Graph, path: string): boolean {
  return remember(importedFiles(graph), path, () => {
    const { edges, symbols } = graph;
    const { slots } = symbols.byPath.get(path)!;
    const isOtherProduct = (edge: number): boolean => {
      const from = edges.from[edge]!;
      const isPath = edges.to[edge] === slots[0] && edges.edgeBits[edge]! & HANDED;
      if (edges.edgeBits[edge]! & JOINED) return false;
      return !isPath && symbols.fileSlots[from] !== slots[0] && !(symbols.symbolBits[from]! & TEST_CODE);
    };
    return slots.some((slot) => edges.listOf(edges.incoming, slot).some(isOtherProduct));
  });
}

const DATA_MEMBER = kindBits('field', 'property');

/** Bounds `withOwners`. It is enough for the nesting of any document, and limits the work for a widely held type. */
const MAX_OWNERS = 50;

/** Adds the classes that hold these types in fields, since a serializer or a template also visits nested objects. */
export function withOwners(types: readonly GraphNode[]): GraphNode[] {
  const owners = new Set(types);
  for (const { graph, slot } of owners) {
    const { edges, symbols } = graph;
    for (const edge of owners.size < MAX_OWNERS ? edges.groupOf(edges.incoming, slot, USES) : []) {
      const from = edges.from[edge]!;
      const isPart = symbols.symbolBits[from]! & DATA_MEMBER && !(symbols.symbolBits[from]! & TEST_CODE);
      if (isPart && symbols.symbolBits[symbols.parents[from]!]! & CLASS)
        owners.add(graph.nodeAt(symbols.parents[from]!));
    }
  }
  return [...owners];
}
