import { Option, type Command } from 'commander';
import type { EntryList } from '../../analysis/impact/model';
import { UserError } from '../../common/errors';
import { addChangeOptions, addCommand, originOf, type ChangeOptions, type GlobalOptions } from '../options';
import { print, printJson } from '../output';
import { withEngine } from '../session';
import { entryLines, gapLines, type TextOptions } from '../text/impact';
import { blocks } from '../text/layout';

interface Options extends GlobalOptions, ChangeOptions, TextOptions {
  changed?: boolean;
}

function entriesText(list: EntryList, options: TextOptions): string {
  const none = list.moreEntries
    ? 'No entry point was found, but there may be some that Blast Radius cannot see.'
    : 'No entry point is reached.';
  return blocks(list.entries.length ? entryLines(list, { all: true }) : [none], gapLines(list.gaps, options));
}

export function register(program: Command): void {
  const summary =
    'list the routes, pages, jobs, commands and event handlers that targets or a change reach; with neither, all';
  const command = addCommand(program, 'entries [target...]', summary, [
    'entries',
    'entries Cart.total',
    'entries --base main',
  ]);
  addChangeOptions(command)
    .addOption(new Option('--changed', 'the work tree against HEAD').conflicts(['staged', 'base', 'commit']))
    .option('--all', 'do not shorten long lists')
    .action((targets: string[], options: Options) => {
      if (options.changed && targets.length) throw new UserError('Give targets or --changed, not both.');
      const origin = originOf(targets, options);
      const isEverything = 'change' in origin && origin.change.kind === 'workTree' && !options.changed;
      return withEngine(options, async (engine) => {
        const list = await engine.ask('entries', isEverything ? {} : { origin });
        if (options.json) printJson(list);
        else print(entriesText(list, options));
      });
    });
}
