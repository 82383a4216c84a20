// Which symbols a computed name or a computed import could reach.
import { append } from '../common/collections';
import type { Graph, GraphNode } from '../graph/graph';
import type { BlindSpot, SymbolId } from '../graph/model';
import { perGraph } from './memo';
import { namedAs } from './possible';
import { subclassesOf, superclassesOf } from './relations';
import { isMember } from './symbols';

export interface Spot extends Omit<BlindSpot, 'from'> {
  from: GraphNode;
}

export interface Spots {
  /** In no particular order. */
  all: Spot[];
  /** The spots that say `within`, by each file or type whose members they can reach. */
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

/** An instance of a class may be one of a subclass, and has the members that either inherits. */
function containersOf(graph: Graph, id: SymbolId): SymbolId[] {
  const node = graph.node(id);
  if (!node) return [];
  if (!node.parent) {
    const imported = node.outgoing.filter((link) => link.kind === 'imports' && !link.to.parent);
    // A file that declares nothing is a barrel: its members are those of the files behind it.
    return [id, ...(node.children.length ? [] : imported.map((link) => link.to.symbol.id))];
  }
  return [node, ...subclassesOf(node).keys()]
    .flatMap((type) => [type, ...superclassesOf(type).keys()])
    .map((type) => type.symbol.id);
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
  const { byContainer, prefixed } = spotsOf(graph);
  const container = (namedAs(target) ?? target).parent ?? target;
  return [...(byContainer.get(container.symbol.id) ?? []), ...prefixed].filter((spot) => fits(spot, target));
}
