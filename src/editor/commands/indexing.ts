import type { IndexReport } from '../../engine/api';
import type { SkippedFile } from '../../indexing/snapshot';
import { counted } from '../../analysis/wording';
import type { App } from '../app';
import { notify } from '../failures';
import type { Listing } from '../views/results-view';
import type { Row } from '../views/row-tree';
import { fileRow, group, icon, plain, siteRow } from '../views/rows';
import { withProgress } from '../workspace/progress';

function problemCount({ skipped, problems, partlyParsed, tooLarge }: IndexReport): number {
  return skipped.length + problems.length + partlyParsed.length + tooLarge.length;
}

export async function rebuildIndex({ roots }: App): Promise<void> {
  const root = roots.require();
  const report = await withProgress(root, (signal) => root.ask('index', { rebuild: true }, signal));
  root.announceChange();
  const problems = problemCount(report);
  void notify(
    'information',
    `Indexed ${counted(report.files, 'file')} of ${root.name}: ${counted(report.symbols, 'symbol')}, ` +
      `${counted(report.edges, 'edge')}${problems > 0 ? `, ${counted(problems, 'problem')}` : ''}.`,
    problems > 0 ? { title: 'Show Problems', command: 'blastRadius.showIndexProblems' } : undefined,
  );
}

export function stopIndexing({ roots }: App): void {
  for (const root of roots.all) if (root.progress) root.stopIndexing();
}

export function resumeIndexing({ roots }: App): Promise<unknown> {
  return Promise.all(roots.all.filter(({ isStopped }) => isStopped).map((root) => root.ask('index', {})));
}

function listProblems(report: IndexReport): Listing {
  const withReason = ({ file, reason }: SkippedFile): Row => ({
    ...fileRow(file),
    description: plain(reason),
    tooltip: `${file}\n${plain(reason)}`,
  });
  const heading = { icon: icon('warning', 'problemsWarningIcon.foreground'), expanded: true };
  const problems = problemCount(report);
  return {
    message: `${counted(report.files, 'file')} indexed, ${problems > 0 ? counted(problems, 'problem') : 'no problems'}.`,
    rows: [
      ...group('Configuration that could not be read', report.problems.map(withReason), heading),
      ...group('Too large to follow untyped code', report.tooLarge.map(withReason), heading),
      ...group('Skipped', report.skipped.map(withReason), heading),
      ...group(
        'Partly parsed',
        report.partlyParsed.map((place) => siteRow(place)),
        heading,
      ),
    ],
  };
}

export async function showIndexProblems({ roots, resultsView }: App): Promise<void> {
  const root = roots.require();
  await resultsView.open({
    root,
    title: `Index of ${root.name}`,
    run: async (signal) => listProblems(await root.ask('index', {}, signal)),
  });
}
