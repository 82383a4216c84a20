// The direct neighbours of the symbol at a position, from a partial index. Its answer has a type of its own, without a
// radius, a tier or gaps, so that nothing which renders or packs a whole answer can take it for one.
import type { PartialAnswer, PartialUse } from '../../analysis/impact/model';
import { compareNodes, enclosing, summarize } from '../../analysis/symbols/symbols';
import { directUses } from '../../analysis/symbols/uses';
import { namedAt } from '../../analysis/targets/search';
import { seedsOf } from '../../analysis/targets/seeds';
import { groupBy } from '../../common/collections';
import type { Graph, GraphNode, Link } from '../../graph/graph';
import { toSites } from '../../graph/model';
import type { PartialIndex } from '../../indexing/partial-index';
import type { Request } from '../api';

export async function partial(index: PartialIndex, at: Request<'partial'>): Promise<PartialAnswer | undefined> {
  const found = await symbolAt(index, at);
  if (!found) return undefined;
  const { path } = found.file;
  const { name } = (found.symbol.kind === 'constructor' ? found.parent! : found).symbol;
  const withUsers = await index.linkWithImports([path, ...(await index.filesNaming(name, path))]);
  const origin = withUsers.node(found.symbol.id)!;
  const own = new Set(seedsOf(origin).flatMap((seed) => (seed.file === origin.file ? seed.index : [])));
  const graph = await index.linkTargets(origin.file.edges.filter(({ from }) => own.has(from)));
  return { ...neighboursOf(graph, graph.node(found.symbol.id)!), ...index.coverage };
}

/** The same choice as the query `symbolAt` makes. A declaration's name, the usual case, needs no other file. */
async function symbolAt(
  index: PartialIndex,
  { file, line, column }: Request<'partial'>,
): Promise<GraphNode | undefined> {
  const text = index.text(file)?.split('\n', line)[line - 1] ?? '';
  const named = namedAt(await index.link([file]), file, line, column, text);
  if (named) return named;
  const edges = (await index.linkWithImports([file])).file(file)?.edges ?? [];
  const graph = await index.linkTargets(edges.filter(({ sites }) => toSites(sites).some((site) => site.line === line)));
  return namedAt(graph, file, line, column, text) ?? enclosing(graph.nodesIn(file), line).at(-1);
}

function neighboursOf(graph: Graph, origin: GraphNode): Pick<PartialAnswer, 'origin' | 'usedBy' | 'uses'> {
  const seeds = seedsOf(origin);
  const isSeed = new Set(seeds);
  const isUse = ({ kind, confidence }: Link): boolean => kind !== 'imports' && confidence !== 'possible';
  const outgoing = seeds.flatMap((seed) => seed.outgoing).filter(({ to }) => !isSeed.has(to));
  const describe = (links: Link[], end: 'from' | 'to'): PartialUse[] =>
    [...groupBy(links.filter(isUse), (link) => link[end])]
      .sort(([a], [b]) => compareNodes(a, b))
      .map(([node, [first]]) => {
        const symbol = summarize(node);
        const [line = symbol.line, column = symbol.column] = end === 'from' ? first!.sites : [];
        return { symbol, place: { file: symbol.file, line, column } };
      });
  return {
    origin: summarize(origin),
    usedBy: describe(directUses(graph, seeds), 'from'),
    uses: describe(outgoing, 'to'),
  };
}
