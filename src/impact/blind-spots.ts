// Which symbols a computed name or a computed import could reach.
import { append } from '../common/collections';
import type { Graph, GraphNode } from '../graph/graph';
import type { BlindSpot, SymbolId } from '../graph/model';
import { perGraph, remember } from './memo';
import { namedAs } from './possible';
import { subclassesOf } from './relations';
import { perOutline } from './step-table';
import { isMember } from './symbols';

export interface Spot extends Omit<BlindSpot, 'from'> {
  from: GraphNode;
}

export interface Spots {
  /** In no particular order. */
  all: Spot[];
  /** The spots that say `within`, by each file or type that they name. */
  byContainer: Map<SymbolId, Spot[]>;
  /** The spots that say only a `prefix`. */
  prefixed: Spot[];
}

export function isComputed({ kind }: Spot): boolean {
  return kind === 'reflection' || kind === 'dynamicImport';
}

export function isBounded({ within, prefix }: Spot): boolean {
  return within !== undefined || !!prefix;
}

export const spotsOf = perGraph((graph): Spots => {
  const all = graph
    .files()
    .flatMap(({ path, blindSpots }) => blindSpots.map((spot) => ({ ...spot, from: graph.nodesIn(path)[spot.from]! })));
  const byContainer = new Map<SymbolId, Spot[]>();
  for (const spot of all.filter(isComputed)) {
    for (const id of new Set(spot.within?.flatMap((id) => containersOf(graph, id)))) append(byContainer, id, spot);
  }
  return { all, byContainer, prefixed: all.filter((spot) => isComputed(spot) && !spot.within && spot.prefix) };
});

/** A file that declares nothing is a barrel: its members are those of the files behind it. */
function containersOf(graph: Graph, id: SymbolId): SymbolId[] {
  const node = graph.node(id);
  if (!node || node.parent || node.children.length) return [id];
  return [
    id,
    ...node.outgoing.filter((link) => link.kind === 'imports' && !link.to.parent).map(({ to }) => to.symbol.id),
  ];
}

const spotsByContainer = perGraph(() => new Map<GraphNode, Spot[]>());

const holdersByContainer = perOutline(() => new Map<GraphNode, Set<SymbolId>>());

/** A member is in every instance of a subclass, and such an instance may be held as any of its supertypes. */
function holdersOf(graph: Graph, container: GraphNode): Set<SymbolId> {
  return remember(holdersByContainer(graph), container, () => {
    const types = new Set([container, ...subclassesOf(container).keys()]);
    for (const { outgoing, parent } of types) {
      if (parent) for (const { kind, to } of outgoing) if (kind === 'extends' || kind === 'implements') types.add(to);
    }
    return new Set(Array.from(types, ({ symbol }) => symbol.id));
  });
}

function spotsWithin(graph: Graph, container: GraphNode): Spot[] {
  return remember(spotsByContainer(graph), container, () => {
    const { byContainer } = spotsOf(graph);
    if (!byContainer.size) return [];
    const holders = holdersOf(graph, container);
    const ids =
      holders.size < byContainer.size ? [...holders] : [...byContainer.keys()].filter((id) => holders.has(id));
    return [...new Set(ids.flatMap((id) => byContainer.get(id) ?? []))];
  });
}

/** Whether a spot of this kind reaches symbols like this one at all, and this one's name or path fits its prefix. */
export function fits(spot: Spot, target: GraphNode): boolean {
  if (spot.from.file.language !== target.file.language) return false;
  const named = namedAs(target);
  if (spot.kind === 'reflection') return !!named && named.symbol.name.startsWith(spot.prefix ?? '');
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
  return [...spotsWithin(graph, container), ...spotsOf(graph).prefixed].filter((spot) => fits(spot, target));
}
