import type { Command } from 'commander';
import type { Answer } from '../../engine/api';
import { AT_LEAST_LEGEND, numberAtLeast, usageRank } from '../../analysis/wording';
import { addCommand, wholeNumber, type GlobalOptions } from '../options';
import { print, printJson, printWarning, style } from '../output';
import { withEngine } from '../session';
import { shortLabel, tierText } from '../text/impact';
import { place, table } from '../text/layout';

function rankText({ ranked, total }: Answer<'rank'>): string {
  if (!ranked.length) return 'There are no functions to rank.';
  const counts = ranked.map(({ open, radius }) => numberAtLeast(open, radius));
  const width = counts.reduce((widest, { length }) => Math.max(widest, length), 'Files'.length);
  const rows = ranked.map((each, index) => [
    counts[index]!.padStart(width),
    tierText(each),
    [each.users, usageRank(each)].filter((part) => part !== '').join(', '),
    shortLabel(each.label),
    place(each),
  ]);
  const lines = table(
    [['Files'.padStart(width), 'Tier', 'Direct users', 'Symbol', 'Declared at'].map(style.bold), ...rows],
    '',
  );
  if (total > ranked.length) lines.push(style.dim(`… and ${total - ranked.length} more (--limit)`));
  if (ranked.some(({ open }) => open)) lines.push('', `${AT_LEAST_LEGEND} \`impact\` says where to check.`);
  return lines.join('\n');
}

export function register(program: Command): void {
  addCommand(program, 'rank [target...]', 'order symbols by how many files they reach; with no target, the hot spots', [
    'rank',
    'rank --all-kinds',
    'rank src/billing --limit 10',
    'rank parse format validate --ascending',
  ])
    .option('--ascending', 'the widest last, as an order for a refactoring')
    .option('--all-kinds', 'rank classes and variables too, and not only functions')
    .option('--limit <n>', 'how many to list (default: 20, or all of the targets)', wholeNumber(1))
    .action((targets: string[], options: GlobalOptions & { ascending?: boolean; allKinds?: boolean; limit?: number }) =>
      withEngine(options, async (engine) => {
        const { ascending, allKinds, limit } = options;
        const answer = await engine.ask('rank', { targets, cwd: process.cwd(), ascending, allKinds, limit });
        // Other answers report unreadable configuration among their gaps, but a ranking has no gaps.
        for (const { file, reason } of (await engine.ask('index', {})).problems) printWarning(`${file}: ${reason}`);
        if (options.json) printJson(answer);
        else print(rankText(answer));
      }),
    );
}
