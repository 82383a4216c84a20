// Which symbols a computed name or a computed import could reach.
import { append, remember } from '../../common/collections';
import { EXTENDS, KIND_MASK, OVERRIDES } from '../../graph/packed/bits';
import { GROUPS, INHERITANCE } from '../../graph/edge-table';
import type { Graph, GraphNode } from '../../graph/graph';
import type { BlindSpot, SymbolId } from '../../graph/model';
import { relativesOf } from '../symbols/inheritance';
import { perGraph } from '../../graph/per-graph';
import { namedAs } from '../symbols/possible';
import { isMember } from '../symbols/symbols';

export interface Spot extends Omit<BlindSpot, 'from'> {
  from: GraphNode;
}

export interface Spots {
  /** In no particular order. */
  all: Spot[];
  /** The spots that say `within`, by the slot of each file or type that they name. */
  byContainer: Map<number, Spot[]>;
  /** The spots that say only a `prefix`. */
  prefixed: Spot[];
}

export function isComputed({ kind }: Spot): boolean {
  return kind === 'reflection' || kind === 'dynamicImport' || kind === 'handedModule' || kind === 'generatedCode';
}

export function isBounded({ within, prefix }: Spot): boolean {
  return within !== undefined || !!prefix;
}

export const spotsOf = perGraph((graph): Spots => {
  const all = graph
    .files()
    .flatMap(({ path, blindSpots }) => blindSpots.map((spot) => ({ ...spot, from: graph.nodeIn(path, spot.from) })));
  const byContainer = new Map<number, Spot[]>();
  // Each names every ancestor of its receiver, so the same ids come again and again.
  const slotsById = new Map<SymbolId, number[]>();
  const slotsOf = (id: SymbolId): number[] => remember(slotsById, id, () => containersOf(graph, id));
  for (const spot of all.filter(isComputed)) {
    for (const slot of new Set(spot.within?.flatMap(slotsOf))) append(byContainer, slot, spot);
  }
  return { all, byContainer, prefixed: all.filter((spot) => isComputed(spot) && !spot.within && spot.prefix) };
});

/** A file that declares nothing is a barrel: its members are those of the files behind it. */
function containersOf(graph: Graph, id: SymbolId): number[] {
  const node = graph.node(id);
  if (!node) return [];
  if (node.parent || node.file.symbolCount > 1) return [node.slot];
  const behind = node.outgoing.filter((link) => link.kind === 'imports' && !link.to.parent);
  return [node.slot, ...behind.map(({ to }) => to.slot)];
}

/** A member is in every instance of a subclass, and such an instance may be held as any of its supertypes. */
function holdersOf(graph: Graph, container: number): Set<number> {
  const { outgoing, edgeBits, to } = graph.edges;
  const types = new Set(relativesOf(graph, container, EXTENDS, false).keys()).add(container);
  types.forEach((type) => {
    if (!graph.symbols.parents[type]) return;
    for (let edge = outgoing.first[type * GROUPS + INHERITANCE]!; edge; edge = outgoing.next[edge]!) {
      if ((edgeBits[edge]! & KIND_MASK) !== OVERRIDES) types.add(to[edge]!);
    }
  });
  return types;
}

const spotsByContainer = perGraph(() => new Map<GraphNode, Spot[]>());

function spotsWithin(graph: Graph, container: GraphNode): Spot[] {
  return remember(spotsByContainer(graph), container, () => {
    const { byContainer } = spotsOf(graph);
    if (!byContainer.size) return [];
    const spots = new Set<Spot>();
    holdersOf(graph, container.slot).forEach((holder) => byContainer.get(holder)?.forEach((spot) => spots.add(spot)));
    return [...spots];
  });
}

/** Whether a spot of this kind reaches symbols like this one at all, and this one's name or path fits its prefix. */
export function fits(spot: Spot, target: GraphNode): boolean {
  if (spot.from.file.language !== target.file.language) return false;
  const named = namedAs(target);
  if (spot.kind !== 'dynamicImport') return !!named && named.symbol.name.startsWith(spot.prefix ?? '');
  const isImportable = !target.parent || (!!named && !named.parent?.parent && !isMember(named));
  return isImportable && (spot.within !== undefined || fitsPath(spot.prefix ?? '', target.file.path));
}

/** A prefix is written as the language writes modules: `./plugins/` or `app.plugins.`. */
function fitsPath(prefix: string, path: string): boolean {
  const tail = prefix.replace(/^[./]+/, '');
  return `/${path}`.includes(`/${tail}`) || `/${path}`.includes(`/${tail.replaceAll('.', '/')}`);
}

/** The spots whose `within` or `prefix` admits this symbol. */
export function boundedSpotsFor(graph: Graph, target: GraphNode): Spot[] {
  const container = (namedAs(target) ?? target).parent ?? target;
  const fitting = (spots: readonly Spot[]): Spot[] => spots.filter((spot) => fits(spot, target));
  return fitting(spotsWithin(graph, container)).concat(fitting(spotsOf(graph).prefixed));
}
