// The templates, tags, filters and libraries that a change takes away, while code or a template still asks for them.
//
// Each request of the new side is matched against what both sides offer. It is broken if it certainly meant something of
// the workspace before, and nothing that the workspace or a library has can be meant now.
import { demandOf, type Demand } from '../../../frameworks/templates/rows';
import type { Graph, GraphNode } from '../../../graph/graph';
import type { JoinRow } from '../../../graph/rows';
import { TemplateTable } from '../../../indexing/joins/templates';
import { mayReplaceOutsideTemplate, siteOfRow, templateRowsIn } from '../../gaps/documents';
import { relinkedFiles, successorOf, type Comparison } from '../compare/comparison';
import { offsetOf } from './spelling';
import { RelatedFolders } from '../../../common/related-folders';
import type { FailingUse } from './uses';

/** A place on the new side that uses the document which was at `path`. */
export interface DocumentUse {
  user: GraphNode;
  path: string;
  line: number;
}

const rowsOf = (graph: Graph, role: JoinRow['role']): JoinRow[] =>
  graph.files().flatMap((file) => templateRowsIn(file).filter((row) => row.role === role));

const tableOf = (graph: Graph): TemplateTable =>
  new TemplateTable(rowsOf(graph, 'serves'), new RelatedFolders(() => graph.files()));

const stemOf = (path: string): string => path.replace(/\.\w+$/, '');

export function lostTemplateNames(comparison: Comparison): FailingUse[] {
  const { before, after, files } = comparison;
  const touched = [...files.map(({ path }) => path), ...relinkedFiles(comparison).map(([{ file }]) => file.path)];
  const offers = (path: string): boolean =>
    !!before.graph.file(path) && templateRowsIn(before.graph.file(path)!).some(({ role }) => role === 'serves');
  if (!touched.some(offers)) return [];

  const [was, is] = [tableOf(before.graph), tableOf(after.graph)];
  return rowsOf(after.graph, 'requests').flatMap((row): FailingUse[] => {
    const demand = demandOf(row);
    if (!demand.isRequired || is.find(demand).length) return [];
    const targets = was.find(demand).flatMap(({ target, fits }) => (fits && before.graph.node(target)) || []);
    const [target] = targets;
    if (!target || targets.some((each) => mayStillBeFound(demand, each, comparison, is))) return [];
    const at = offsetOf(after.facts(row.file)!, siteOfRow(after.graph, row));
    return [{ holder: after.graph.node(row.from)!, at, target, reason: reasonFor(demand, target, comparison) }];
  });
}

/** The requests of the new side that these templates of the old side would have served, wherever the change edited. */
export function requestsFor({ before, after }: Comparison, paths: ReadonlySet<string>): DocumentUse[] {
  const was = tableOf(before.graph);
  return rowsOf(after.graph, 'requests').flatMap((row) => {
    const demand = demandOf(row);
    const found = demand.isFilePath ? [] : was.find(demand).filter(({ target }) => paths.has(target));
    return found.map(({ target }) => ({
      user: after.graph.node(row.from)!,
      path: target,
      line: siteOfRow(after.graph, row).line,
    }));
  });
}

function mayStillBeFound(
  demand: JoinRow & Demand,
  target: GraphNode,
  comparison: Comparison,
  now: TemplateTable,
): boolean {
  const { before, after, files } = comparison;
  const { kind, names, libraries = [], file } = demand;
  if (kind === 'template' || kind === 'library') {
    // The file may have moved to a folder that only settings name, or have left the index, as one for another engine does.
    const ending = kind === 'library' ? `/${target.symbol.name}` : `/${names[0]}`;
    const isGone = !after.paths().includes(target.file.path);
    const isElsewhere = files.some(
      ({ path, status }) =>
        status === 'added' &&
        stemOf(`/${path}`).endsWith(stemOf(ending)) &&
        (kind === 'library' || !after.graph.file(path)),
    );
    return !isGone || isElsewhere || mayReplaceOutsideTemplate(target);
  }
  // A library that the template has not loaded before may have the name, and so may code that spells it in a string.
  const oldFile = before.graph.file(file);
  const oldDemands = (oldFile ? templateRowsIn(oldFile) : []).filter(({ role }) => role === 'requests').map(demandOf);
  const loaded = new Set(oldDemands.flatMap((each) => each.libraries ?? []));
  return (
    libraries.some((library) => !loaded.has(library)) ||
    now.hasComputed(kind) ||
    files.some(({ path }) =>
      after.graph.file(path)?.mentions.some(({ source, name }) => source === 'string' && name === names[0]),
    )
  );
}

function reasonFor({ kind, names }: Demand, target: GraphNode, comparison: Comparison): string {
  const successor = successorOf(comparison, target);
  if (kind === 'template' || kind === 'library') {
    const what = `${kind === 'library' ? 'loads' : 'uses the template'} \`${target.file.path}\``;
    return `${what}, which ${successor ? `moved to ${successor.file.path}` : 'was removed'}`;
  }
  const fate = successor ? 'is no longer registered under that name' : `was removed from ${target.file.path}`;
  return `uses the ${kind} \`${names[0]}\`, which ${fate}`;
}
