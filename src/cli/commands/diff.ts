import { InvalidArgumentError, Option, type Command } from 'commander';
import { GATES, judge, type Gate, type Verdict } from '../../analysis/changes/gate';
import type { ChangeReview } from '../../analysis/changes/model';
import { UserError } from '../../common/errors';
import type { WalkOptions } from '../../analysis/impact/model';
import {
  addChangeOptions,
  addCommand,
  addWalkOptions,
  changeOf,
  walkOptionsOf,
  type ChangeOptions,
  type GlobalOptions,
} from '../options';
import { print, printJson, printNote } from '../output';
import { withEngine } from '../session';

const FORMATS = ['text', 'json', 'markdown', 'sarif'] as const;
const EXIT_CODES: Record<Verdict['outcome'], number> = { passed: 0, failed: 1, unchecked: 2 };

interface DiffOptions extends GlobalOptions, WalkOptions, ChangeOptions {
  failOn?: Gate[];
  format?: (typeof FORMATS)[number];
  all?: boolean;
}

export function register(program: Command): void {
  const command = addCommand(program, 'diff', 'review a change: what it reaches, what it breaks, which tests to run', [
    'diff',
    'diff --staged --fail-on broken',
    'diff --base origin/main --format markdown --fail-on 3 --fail-on broken',
    'diff --commit HEAD~3',
  ]);
  addWalkOptions(addChangeOptions(command), false)
    .option(
      '--fail-on <gate>',
      '2, 3, broken or flow: exit 1 from that tier on, on a broken use or on a forbidden flow, and 2 if a part cannot be checked',
      addGates,
    )
    .addOption(new Option('--format <format>', 'text by default').choices(FORMATS))
    .option('--all', 'do not shorten long lists')
    .action((options: DiffOptions) => {
      if (options.json && (options.format ?? 'json') !== 'json')
        throw new UserError(`Give --json or --format ${options.format}, not both.`);
      return withEngine(options, async (engine) => {
        const review = await engine.ask('diff', {
          change: changeOf(options),
          withFlows: options.failOn?.includes('flow'),
          ...walkOptionsOf(options),
        });
        await printReview(review, options, program.version());
        const { outcome, notes } = judge(review, options.failOn ?? []);
        for (const note of notes) printNote(note);
        process.exitCode = EXIT_CODES[outcome];
      });
    });
}

function addGates(text: string, earlier: Gate[] = []): Gate[] {
  const gates = text.split(',').map((word) => GATES.find((gate) => gate === word.trim()));
  if (gates.every((gate) => gate !== undefined)) return [...earlier, ...gates];
  throw new InvalidArgumentError('Give 2, 3, broken or flow.');
}

async function printReview(review: ChangeReview, options: DiffOptions, version: string | undefined): Promise<void> {
  switch (options.json ? 'json' : (options.format ?? 'text')) {
    case 'json':
      return printJson(review);
    case 'sarif':
      return printJson((await import('../formats/sarif')).reviewSarif(review, version));
    case 'markdown':
      return print((await import('../formats/markdown')).reviewMarkdown(review));
    case 'text':
      return print((await import('../formats/text')).reviewText(review, options));
  }
}
