// The commands that list one kind of neighbour in the Search Results view.
import { groupBy } from '../../common/collections';
import type { Request } from '../../engine/api';
import type { ImpactGap } from '../../analysis/impact/model';
import { capitalized, counted, WIDENED } from '../../analysis/wording';
import type { App } from '../app';
import { titleOf } from '../session/subject';
import type { Listing } from '../views/results-view';
import type { Row } from '../views/row-tree';
import { fileRow, gapRows, nodeRow, symbolRow, widenedRows } from '../views/rows';
import type { Root } from '../workspace/root';
import { resolveTargets } from './targets';

type Relation = Request<'related'>['relation'];
type Finder = (root: Root, targets: string[], signal: AbortSignal) => Promise<Listing>;

const NOUNS: Record<Relation, string> = {
  callers: 'caller',
  callees: 'callee',
  importers: 'importer',
  implementations: 'implementation',
};

/** Says "No callers." only when there are no gaps. */
function describeCount(found: number, noun: string, gaps: ImpactGap[]): string {
  if (gaps.length === 0) return found > 0 ? counted(found, noun) : `No ${noun}s.`;
  return found > 0
    ? `${counted(found, noun)}. The gaps may hide more.`
    : `No ${noun} was found, but the gaps may hide one.`;
}

async function find(app: App, args: unknown[], what: string, finder: Finder): Promise<void> {
  const heading = capitalized(what);
  const { root, targets } = await resolveTargets(app.roots, args, `Find ${heading}`);
  const title = `${heading} of ${titleOf({ kind: 'targets', targets }, root)}`;
  await app.resultsView.open({ root, targets, title, run: (signal) => finder(root, targets, signal) });
}

export function findRelated(relation: Relation): (app: App, ...args: unknown[]) => Promise<void> {
  return (app, ...args) =>
    find(app, args, relation, async (root, targets, signal) => {
      const { nodes, total, truncated, gaps } = await root.ask('related', { targets, relation }, signal);
      const cut = truncated ? ` The best ${nodes.length} are listed.` : '';
      return {
        message: describeCount(total, NOUNS[relation], gaps) + cut,
        rows: [...nodes.map(nodeRow), ...gapRows(gaps)],
      };
    });
}

export function findTests(app: App, ...args: unknown[]): Promise<void> {
  return find(app, args, 'tests', async (root, targets, signal) => {
    const { testFiles, tests, widened, gaps } = await root.ask('tests', { targets }, signal);
    const byFile = groupBy(await root.ask('symbols', { ids: tests }, signal), ({ file }) => file);
    const rows = testFiles.map((file): Row => ({
      ...fileRow(file),
      children: byFile.get(file)?.map((test) => symbolRow(test, `line ${test.line}`)),
      expanded: testFiles.length === 1,
    }));
    const message =
      testFiles.length && widened.length
        ? `${counted(testFiles.length, 'test file')} to run. ${WIDENED}.`
        : describeCount(testFiles.length, 'test file', gaps);
    return { message, rows: [...widenedRows(widened), ...rows, ...gapRows(gaps)] };
  });
}
