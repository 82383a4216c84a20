import type { Command } from 'commander';
import { UserError } from '../../common/errors';
import type { Engine } from '../../engine/api';
import type { TestSelection } from '../../impact/model';
import { addChangeOptions, addCommand, originOf, type ChangeOptions, type GlobalOptions } from '../options';
import { plain, print, printJson, printNote, printWarning } from '../output';
import { withEngine } from '../session';

type Options = GlobalOptions & ChangeOptions & { each?: boolean; safe?: boolean; cases?: boolean };

function namesOf(selection: TestSelection, { cases }: Options): string[] {
  return (cases ? selection.tests : selection.testFiles).map(plain);
}

/** A target that cannot be resolved does not stop the others. */
async function printEach(engine: Engine, targets: readonly string[], options: Options): Promise<void> {
  for (const target of targets) {
    try {
      const selection = await engine.ask('tests', { ...originOf([target], options), safe: options.safe });
      if (options.json) print(JSON.stringify({ target, ...selection }));
      else print([plain(target), ...namesOf(selection, options)].join('\t'));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (options.json) print(JSON.stringify({ target, error: error.message }));
      else printWarning(`${target}: ${error.message}`);
    }
  }
}

export function register(program: Command): void {
  const command = addCommand(
    program,
    'tests [target...]',
    'list the test files that can execute targets, or a change',
    [
      'tests Cart.total',
      'tests --base main | xargs -r npx vitest run',
      'tests src/cart.ts:12 src/tax.ts:40 --each --json',
    ],
  );
  addChangeOptions(command)
    .option('--safe', 'every test file whose imports reach the code')
    .option('--cases', 'list the ids of test cases instead of files')
    .option('--each', 'answer for each target on a line of its own')
    .action((targets: string[], options: Options) => {
      const origin = originOf(targets, options);
      if (options.each && !targets.length) throw new UserError('--each needs at least one target.');
      return withEngine(options, async (engine) => {
        if (options.each) return printEach(engine, targets, options);
        const selection = await engine.ask('tests', { ...origin, safe: options.safe });
        if (options.json) return printJson(selection);
        print(namesOf(selection, options).join('\n'));
        if (!selection.testFiles.length) printNote('No test was found that can execute this.');
        const reported = new Set<string>();
        for (const { summary, file, line } of selection.gaps) {
          if (!reported.has(summary)) printWarning(`${summary} (${file}${line ? `:${line}` : ''})`);
          reported.add(summary);
        }
      });
    });
}
