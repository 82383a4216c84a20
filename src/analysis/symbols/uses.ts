import { compareText } from '../../common/order';
import { confidenceOf, edgeKindOf } from '../../graph/packed/bits';
import { IMPORTING } from '../../graph/edge-table';
import type { Graph, GraphNode, Link } from '../../graph/graph';
import { toSites } from '../../graph/model';
import type { ImportSite } from '../impact/model';
import { eachDependent, sitesAt } from '../walk/steps';
import { compareNodes } from './symbols';

/** Every certain step from a seed to a dependent that is not a seed, dispatch and indirect steps included, sorted. */
export function directUses(graph: Graph, seeds: readonly GraphNode[]): Link[] {
  const isSeed = new Set(seeds);
  const uses: Link[] = [];
  for (const to of seeds) {
    eachDependent(graph, to.slot, {
      possible: false,
      indirect: true,
      step(slot, bits, where) {
        const from = graph.nodeAt(slot);
        if (isSeed.has(from)) return;
        uses.push({ kind: edgeKindOf(bits), from, to, confidence: confidenceOf(bits), sites: sitesAt(graph, where) });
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
  const sites: ImportSite[] = [];
  for (const seed of seeds) {
    const { edges, symbols } = seed.graph;
    for (const edge of seed.parent ? edges.groupOf(edges.incoming, seed.slot, IMPORTING) : []) {
      const { file } = symbols.fileOf(edges.from[edge]!);
      if (ownFiles.has(file)) continue;
      for (const { line, column } of toSites(edges.sitesOf(edge))) {
        sites.push({ file: file.path, line, column, id: seed.symbol.id });
      }
    }
  }
  return sites.sort(
    (a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column || compareText(a.id, b.id),
  );
}
