import type { Command } from 'commander';
import type { Request } from '../../engine/api';
import type { WalkOptions } from '../../analysis/impact/model';
import { counted } from '../../analysis/wording';
import {
  addChangeOptions,
  addCommand,
  addWalkOptions,
  originOf,
  walkOptionsOf,
  wholeNumber,
  type ChangeOptions,
  type GlobalOptions,
} from '../options';
import { print, printJson, printNote } from '../output';
import { withEngine } from '../session';

export type ContextOptions = GlobalOptions & WalkOptions & ChangeOptions & { budget?: number };

export function addContextOptions(command: Command): Command {
  command.option('--budget <tokens>', 'the most tokens in the prompt (default: 8000)', wholeNumber(1));
  return addChangeOptions(addWalkOptions(command));
}

export function contextRequest(targets: string[], options: ContextOptions): Request<'context'> {
  return { ...originOf(targets, options), ...walkOptionsOf(options), budget: options.budget };
}

export function register(program: Command): void {
  const command = addCommand(
    program,
    'context [target...]',
    'print a prompt with the blast radius of targets, or of a change',
    ['context Cart.total --budget 4000', 'context --base main > prompt.md'],
  );
  addContextOptions(command).action((targets: string[], options: ContextOptions) =>
    withEngine(options, async (engine) => {
      const context = await engine.ask('context', contextRequest(targets, options));
      if (options.json) return printJson(context);
      print(context.text);
      const { tokens, budget, included, omitted } = context;
      const summary = `${tokens} of ${budget} tokens; ${counted(included.length, 'symbol')} included, ${omitted} left out.`;
      if (process.stderr.isTTY) printNote(summary);
    }),
  );
}
