import type { Command } from 'commander';
import type { IndexReport } from '../../engine/api';
import { counted } from '../../analysis/wording';
import { addCommand, type GlobalOptions } from '../options';
import { plain, print, printJson, style } from '../output';
import { withEngine } from '../session';
import { blocks, clipped, place, section, table } from '../text/layout';

const MAX_FILES = 20;

function indexText(report: IndexReport): string {
  const { files, parsed, symbols, edges, skipped, problems, partlyParsed, tooLarge } = report;
  const list = (heading: string, places: { file: string; line?: number; reason?: string }[]): string[] => {
    const rows = places.map((each) => [place(each), style.dim(plain(each.reason ?? ''))]);
    return section(`${heading} (${rows.length})`, clipped(table(rows), MAX_FILES, '--json lists them'));
  };
  const sizes = [counted(files, 'file'), counted(symbols, 'symbol'), counted(edges, 'edge')].join(', ');
  const work = parsed ? `${counted(parsed, 'file')} parsed` : 'up to date';
  return blocks(
    [files ? `${style.bold(sizes)} ${style.dim(`(${work})`)}` : 'No source files in a supported language were found.'],
    list('Skipped', skipped),
    list('Partly parsed', partlyParsed),
    list('Too large to follow untyped code', tooLarge),
    list('Configuration that could not be read', problems),
  );
}

export function register(program: Command): void {
  addCommand(program, 'index', 'bring the index up to date, and list what could not be read', [
    'index',
    'index --rebuild --json',
  ])
    .option('--rebuild', 'discard the cache first')
    .action((options: GlobalOptions & { rebuild?: boolean }) =>
      withEngine(options, async (engine) => {
        const report = await engine.ask('index', { rebuild: options.rebuild });
        if (options.json) printJson(report);
        else print(indexText(report));
      }),
    );
}
