import assert from 'node:assert/strict';
import type { Snapshot } from '../../src/indexing/snapshot';
import { parseFiles, snapshotOf, TestProject, type Files } from '../support/project';

const MARKER = /(?:\/\/|#|<!--) => (.*?)(?: -->)?$/;
const KINDS = /^(references|imports|extends|implements|overrides) /;

/**
 * Indexes a project whose lines end in their expectations, in a comment: `// => Cart.total, references Price`.
 *
 * - `Cart.total` is a call; any other kind of edge is named first. A target is an id, or its part after `#` if that is unique.
 * - `~Cart.total` is a `likely` edge, and `?total` a call that stays unresolved.
 * - Every call must be marked, so a false edge or a needless gap fails like a missing edge.
 *   Edges of another kind are checked on the lines that name that kind, and `no references` names it with none.
 * - No file may have a syntax error.
 */
export async function checkEdges(project: string): Promise<Snapshot> {
  const snapshot = await snapshotOf(project);
  const { graph } = snapshot;
  const labelOf = (id: string) => (id.includes('#') ? id.slice(id.indexOf('#') + 1) : id);
  const labels = [...graph.nodes()].map(({ symbol }) => labelOf(symbol.id));
  const shorten = (id: string) => (labels.filter((label) => label === labelOf(id)).length === 1 ? labelOf(id) : id);
  const [expected, actual]: string[][] = [[], []];

  for (const [path, text] of Object.entries(parseFiles(project))) {
    const file = graph.file(path);
    if (!file) continue;
    const checked = new Set<string>();
    String(text)
      .split('\n')
      .forEach((line, index) => {
        for (const mark of MARKER.exec(line)?.[1].split(', ') ?? []) {
          checked.add(`${index + 1} ${mark.startsWith('no ') ? mark.slice(3) : KINDS.exec(mark)?.[1]}`);
          if (!mark.startsWith('no ')) expected.push(`${path}:${index + 1} ${mark}`);
        }
      });
    for (const { kind, to, confidence, sites, inherited } of file.edges) {
      for (const line of inherited ? [] : sites.filter((_, index) => index % 2 === 0)) {
        if (kind !== 'calls' && !checked.has(`${line} ${kind}`)) continue;
        actual.push(
          `${path}:${line} ${kind === 'calls' ? '' : `${kind} `}${confidence === 'likely' ? '~' : ''}${shorten(to)}`,
        );
      }
    }
    for (const { line, name, isCall } of file.unresolved) if (isCall) actual.push(`${path}:${line} ?${name}`);
    for (const { line, kind } of file.blindSpots)
      if (kind === 'syntaxError') actual.push(`${path}:${line} syntax error`);
  }
  assert.deepEqual(snapshot.skipped, []);
  assert.ok(expected.length, 'the project has no expectation');
  const only = (a: string[], b: string[]) => [...new Set(a)].filter((each) => !b.includes(each));
  assert.deepEqual({ missing: only(expected, actual), surplus: only(actual, expected) }, { missing: [], surplus: [] });
  return snapshot;
}

/** A file's symbols as `kind id`, without the file's own. */
export async function symbolsOf(project: string, path: string): Promise<string[]> {
  const { graph } = await snapshotOf(project);
  return graph
    .nodesIn(path)
    .slice(1)
    .map(({ symbol }) => `${symbol.kind} ${symbol.id.slice(path.length + 1)}`);
}

/** After each edit in turn, the updated index must equal a cold one. */
export async function checkUpdates(files: Files, edits: readonly Record<string, string>[]): Promise<void> {
  const project = new TestProject(files);
  const indexer = project.newIndexer();
  indexer.reset();
  await indexer.refresh();
  for (const edit of edits) {
    project.write(edit);
    indexer.invalidate(Object.keys(edit));
    const [updated, cold] = [await indexer.refresh(), await project.snapshot()];
    for (const file of cold.graph.files()) assert.deepEqual(updated.graph.file(file.path), file);
  }
}
