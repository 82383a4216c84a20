// Which symbols a computed name or a computed import could reach.
import { append, remember } from '../../common/collections';
import { hostLanguageOf, isDocument } from '../../documents/registry';
import { EXTENDS, KIND_MASK, OVERRIDES } from '../../graph/packed/bits';
import { GROUPS, INHERITANCE } from '../../graph/edge-table';
import type { Graph, GraphNode } from '../../graph/graph';
import type { BlindSpot, SymbolId } from '../../graph/model';
import { relativesOf } from '../symbols/inheritance';
import { perGraph } from '../../graph/per-graph';
import { namedAs } from '../symbols/possible';
import { isMember } from '../symbols/symbols';
import { mayUseByName } from '../symbols/related-folders';
import { sharePlatform } from '../../languages/registry';

export interface Spot extends Omit<BlindSpot, 'from'> {
  from: GraphNode;
}

export interface Spots {
  /** In no particular order. */
  all: Spot[];
  /** The blind spots that have `within`, by the slot of each file or type that they name. */
  byContainer: Map<number, Spot[]>;
  /** The blind spots that are bounded only by a `prefix`. */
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
  // Each blind spot names every ancestor of its receiver, so the same ids recur often.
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

/**
 * The types through which a member of `container` can be reached. Every subclass has the member, and an instance of a
 * subclass may be held as any of its supertypes.
 */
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

/** Whether this kind of blind spot can reach this kind of symbol, and the symbol's name or path matches its prefix. */
export function fits(spot: Spot, target: GraphNode): boolean {
  return (
    fitsName(spot, target) && sharePlatform(spot.from.file, target.file) && mayUseByName(spot.from.file.path, target)
  );
}

function fitsName(spot: Spot, target: GraphNode): boolean {
  const named = namedAs(target);
  if (spot.kind !== 'dynamicImport') return !!named && named.symbol.name.startsWith(spot.prefix ?? '');
  // Only a bundler imports a document, and only in a language whose modules are values.
  if (isDocument(target.file) && !hostLanguageOf(target.file.path).traits.modulesAreValues) return false;
  const isImportable = !target.parent || (!!named && !named.parent?.parent && !isMember(named));
  return isImportable && (spot.within !== undefined || fitsPath(spot.prefix ?? '', target.file.path));
}

/** A prefix is written as the language writes modules: `./plugins/` or `app.plugins.`. */
function fitsPath(prefix: string, path: string): boolean {
  const tail = prefix.replace(/^[./]+/, '');
  return `/${path}`.includes(`/${tail}`) || `/${path}`.includes(`/${tail.replaceAll('.', '/')}`);
}

/** The blind spots whose `within` or `prefix` admits this symbol. */
export function boundedSpotsFor(graph: Graph, target: GraphNode): Spot[] {
  const container = (namedAs(target) ?? target).parent ?? target;
  const matching = (spots: readonly Spot[]): Spot[] => spots.filter((spot) => fits(spot, target));
  return matching(spotsWithin(graph, container)).concat(matching(spotsOf(graph).prefixed));
}
