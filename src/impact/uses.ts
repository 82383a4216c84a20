import { compareText } from '../common/order';
import type { Graph, GraphNode, Link } from '../graph/graph';
import { toSites } from '../graph/model';
import type { ImportSite } from './model';
import { eachDependent } from './steps';
import { compareNodes } from './symbols';

/** Every certain step from a seed to a dependent that is not a seed, dispatch included, sorted. */
export function directUses(graph: Graph, seeds: readonly GraphNode[]): Link[] {
  const isSeed = new Set(seeds);
  const uses: Link[] = [];
  for (const to of seeds) {
    eachDependent(graph, to, {
      possible: false,
      step(from, kind, confidence, sites) {
        if (!isSeed.has(from)) uses.push({ kind, from, to, confidence, sites });
      },
    });
  }
  return uses.sort(
    (a, b) =>
      compareNodes(a.from, b.from) ||
      compareNodes(a.to, b.to) ||
      compareText(a.kind, b.kind) ||
      (a.sites[0] ?? 0) - (b.sites[0] ?? 0) ||
      (a.sites[1] ?? 0) - (b.sites[1] ?? 0),
  );
}

/** The import and re-export statements in other files that name a seed, sorted. */
export function importSitesOf(seeds: readonly GraphNode[]): ImportSite[] {
  const ownFiles = new Set(seeds.map((seed) => seed.file));
  return seeds
    .flatMap((seed) => (seed.parent ? seed.incoming : []))
    .filter(({ kind, from }) => kind === 'imports' && !ownFiles.has(from.file))
    .flatMap(({ from, to, sites }) =>
      toSites(sites).map(({ line, column }) => ({ file: from.file.path, line, column, id: to.symbol.id })),
    )
    .sort((a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.id, b.id));
}
