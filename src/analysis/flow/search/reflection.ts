// Reflection: the blind spots that can reach a symbol without naming it, and so are not among its sites.
import { append, remember } from '../../../common/collections';
import { compareText } from '../../../common/order';
import type { Graph, GraphNode } from '../../../graph/graph';
import { boundedSpotsFor, fits, isBounded, spotsOf, type Spot } from '../../gaps/blind-spots';
import { perGraph } from '../../../graph/per-graph';
import { directImporters } from '../../walk/imports';
import { isMember } from '../../symbols/symbols';
import { ANY, type Load } from '../../../facts/flow/ir';
import type { Program } from '../program/program';
import type { Unit } from '../program/unit';

const unboundedByFile = perGraph((graph) => {
  const spots = new Map<string, Spot[]>();
  for (const spot of spotsOf(graph).all)
    if (spot.kind === 'reflection' && !isBounded(spot)) append(spots, spot.from.file.path, spot);
  return spots;
});
const unboundedNearFile = perGraph(() => new Map<string, Spot[]>());
const spotsBySymbol = perGraph(() => new Map<GraphNode, Spot[]>());

/**
 * The computed names that may mean a symbol: those on its class or module, and those on something of unknown type in
 * its file or in a file that imports it.
 */
export function spotsFor({ graph }: Program, symbol: GraphNode): readonly Spot[] {
  return remember(spotsBySymbol(graph), symbol, () => findSpots(graph, symbol));
}

function findSpots(graph: Graph, symbol: GraphNode): Spot[] {
  const home = symbol.file.path;
  const near = remember(unboundedNearFile(graph), home, () =>
    [...new Set([home, ...directImporters(graph, home)])].flatMap((path) => unboundedByFile(graph).get(path) ?? []),
  );
  // The search itself follows a module that is handed on.
  const bounded = boundedSpotsFor(graph, symbol).filter(({ kind }) => kind !== 'handedModule');
  return [...bounded, ...near.filter((spot) => fits(spot, symbol))].sort(
    (a, b) => compareText(a.from.file.path, b.from.file.path) || a.line - b.line || compareText(a.reason, b.reason),
  );
}

const loadersOf = perGraph((graph) => {
  const loaders = spotsOf(graph).all.filter((spot) => spot.kind === 'dynamicImport');
  return loaders.sort((a, b) => compareText(a.from.file.path, b.from.file.path) || a.line - b.line);
});

/**
 * The computed names on something of unknown type in the files that could have been handed the symbol's class or
 * module: those that load a module by a computed name, and those that its file or an importer of that imports.
 */
export function distantSpotsFor({ graph }: Program, symbol: GraphNode): Spot[] {
  const home = symbol.file.path;
  const near = new Set([home, ...directImporters(graph, home)]);
  const imported = [...near].flatMap((path) =>
    graph.nodeIn(path, 0).outgoing.flatMap(({ kind, to }) => (kind === 'imports' ? to.file.path : [])),
  );
  const loaders = loadersOf(graph).filter((spot) => fits(spot, graph.nodeIn(home, 0)));
  // Only an object or a class can reach an imported helper without the search seeing it being passed.
  const files = new Set([...(isMember(symbol) ? imported : []), ...loaders.map(({ from }) => from.file.path)]);
  return [...files]
    .filter((path) => !near.has(path))
    .sort()
    .flatMap((path) => unboundedByFile(graph).get(path) ?? [])
    .filter((spot) => fits(spot, symbol));
}

const readsByLine = new WeakMap<Unit, Map<number, Load[]>>();

/** The reads that a blind spot stands for. Empty if it is something else, such as `eval`, or spans several lines. */
export function readsAt(unit: Unit, spot: Spot): readonly Load[] {
  const byLine = remember(readsByLine, unit, () => {
    const reads = new Map<number, Load[]>();
    for (const load of unit.ir.select(['load'], (_, name) => name === ANY))
      if (load.key !== undefined && (load.isAttribute || load.isCallee)) append(reads, unit.lineOf(load.at), load);
    return reads;
  });
  const reads = byLine.get(spot.line) ?? [];
  const spots = unit.file.blindSpots.filter(({ kind, line }) => kind !== 'handedModule' && line === spot.line);
  return spot.kind === 'reflection' && reads.length >= spots.length ? reads : [];
}
