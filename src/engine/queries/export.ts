import fs from 'node:fs/promises';
import path from 'node:path';
import { isDefined } from '../../common/collections';
import { UserError } from '../../common/errors';
import type { Edge } from '../../graph/model';
import { impactOf } from '../../analysis/impact/impact';
import { outermostOf, seedsOf } from '../../analysis/targets/seeds';
import { compareNodes, labelOf, summarize } from '../../analysis/symbols/symbols';
import { resolveSeeds } from '../../analysis/targets/targets';
import { graphDatabase } from '../../store/tables';
import { diagramOf } from '../../view/formats/diagram';
import { toDot } from '../../view/formats/dot';
import { toGraphml } from '../../view/formats/graphml';
import { toHtml } from '../../view/formats/html';
import { toJsonl } from '../../view/formats/jsonl';
import { toMermaid } from '../../view/formats/mermaid';
import { record, type OriginToRecord } from '../../view/recorder';
import { sortedEdges, sortedNodes } from '../../view/whole-graph';
import type { Answer, Request } from '../api';
import type { QueryContext } from '../context';
import { rank } from './symbols';

const DIAGRAM_WRITERS = { dot: toDot, mermaid: toMermaid, graphml: toGraphml };
/** A page has one origin at a time. Without targets it offers this many of the widest. */
const HOT_SPOTS = 10;

export async function exportGraph(context: QueryContext, request: Request<'export'>): Promise<Answer<'export'>> {
  const { snapshot, options } = context;
  const { graph } = snapshot;
  const { format, targets = [], cwd } = request;
  if (format === 'html') return exportPage(context, request);

  const impact = targets.length ? impactOf(snapshot, resolveSeeds(snapshot, targets, cwd), request) : undefined;
  const ids = impact && new Set([...impact.seeds, ...impact.nodes.map(({ id }) => id)]);
  const nodes = ids
    ? Array.from(ids, (id) => graph.node(id))
        .filter(isDefined)
        .sort(compareNodes)
    : sortedNodes(graph);
  const edges: Iterable<Edge> = impact?.edges ?? sortedEdges(graph, nodes, request.possible ?? false);
  const symbols = nodes.map(({ symbol }) => symbol);

  if (format === 'jsonl') return toJsonl(symbols, edges);
  if (format === 'sqlite') return graphDatabase(options.assetsFolder, symbols, [...edges]);
  return DIAGRAM_WRITERS[format](impact ? diagramOf(impact) : { nodes: nodes.map(summarize), edges: [...edges] });
}

async function exportPage(context: QueryContext, request: Request<'export'>): Promise<string> {
  const { snapshot, options } = context;
  const { targets = [], cwd } = request;
  const origins = targets.length ? [named(context, targets, cwd)] : hotSpots(context);
  const read = (name: string): Promise<string> => fs.readFile(path.join(options.assetsFolder, name), 'utf8');
  const bundles = { script: await read('webview.js'), style: await read('webview.css') };
  return toHtml(targets.length ? origins[0]!.title : 'Hot spots', record(snapshot, origins, request), bundles);
}

function named({ snapshot }: QueryContext, targets: string[], cwd: string | undefined): OriginToRecord {
  const seeds = resolveSeeds(snapshot, targets, cwd);
  const outermost = outermostOf(seeds);
  // A folder's path may be absolute, and the page is made to be passed on.
  const names =
    outermost.length === targets.length ? outermost.map(labelOf) : targets.map((target) => path.basename(target));
  return { title: names.join(', '), seeds };
}

function hotSpots(context: QueryContext): OriginToRecord[] {
  const { ranked } = rank(context, { limit: HOT_SPOTS });
  if (!ranked.length) throw new UserError('There is no function to draw. Name a symbol, a file or a folder.');
  return ranked.map(({ id, label }) => ({ title: label, seeds: seedsOf(context.snapshot.graph.node(id)!) }));
}
