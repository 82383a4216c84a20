// The flags that several commands share.
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { ChangeSource } from '../analysis/changes/model';
import { UserError } from '../common/errors';
import type { Origin } from '../engine/api';
import type { WalkOptions } from '../analysis/impact/model';
import { MAX_DEPTH } from '../analysis/impact/options';

export interface GlobalOptions {
  root?: string;
  with?: string[];
  cache?: string;
  json?: boolean;
}

export interface ChangeOptions {
  staged?: boolean;
  base?: string;
  commit?: string;
}

/** Collects the values of a flag that can be repeated. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addGlobalOptions(program: Command): void {
  program
    .option('--root <dir>', 'the workspace (default: the enclosing git work tree, else the current folder)')
    .option('--with <dir>', 'another folder for the same graph; can be repeated', repeated)
    .option('--cache <dir>', "where the index is kept (default: the user's cache folder)")
    .option('--json', 'print JSON');
}

/**
 * A command whose action finds the global options among its own.
 * @param examples Command lines without the program's name.
 */
export function addCommand(
  parent: Command,
  nameAndArguments: string,
  summary: string,
  examples: readonly string[],
): Command {
  return parent
    .command(nameAndArguments)
    .description(summary)
    .addHelpText('after', ['', 'Examples:', ...examples.map((example) => `  blast-radius ${example}`)].join('\n'))
    .hook('preAction', (command) => void Object.assign(command.opts(), command.optsWithGlobals()));
}

export function wholeNumber(min: number, max = Infinity): (text: string) => number {
  return (text) => {
    if (/^\d{1,15}$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number ${max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`}.`,
    );
  };
}

function fraction(text: string): number {
  if (text.trim() && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 1.');
}

/** @param hasDirection False for a command that only ever walks to dependents. */
export function addWalkOptions(command: Command, hasDirection = true): Command {
  command.option('-d, --depth <n>', `hops to follow, 1 to ${MAX_DEPTH} (default: 2)`, wholeNumber(1, MAX_DEPTH));
  if (hasDirection) {
    const directions = ['both', 'dependents', 'dependencies'];
    command.addOption(new Option('--direction <side>', 'which way to walk; both by default').choices(directions));
  }
  return command
    .addOption(new Option('--order <order>', 'best first (the default), or along each path').choices(['bfs', 'dfs']))
    .option('--max-nodes <n>', 'keep only the best n symbols (default: 500)', wholeNumber(1))
    .option('--floor <score>', 'leave out symbols that score less (default: 0.05)', fraction)
    .option('--possible', 'also follow uses that only match by name')
    .option('--no-tests', 'leave test code out of the symbols');
}

export function walkOptionsOf({ depth, direction, order, maxNodes, floor, possible, tests }: WalkOptions): WalkOptions {
  const given = Object.entries({ depth, direction, order, maxNodes, floor, possible, tests });
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

export function addChangeOptions(command: Command): Command {
  return command
    .addOption(new Option('--staged', 'the staged changes').conflicts(['base', 'commit']))
    .addOption(new Option('--base <ref>', 'the work tree against its merge base with a ref').conflicts('commit'))
    .option('--commit <rev>', 'a commit against its first parent, as the code stood then');
}

export function changeOf({ staged, base, commit }: ChangeOptions): ChangeSource {
  if (staged) return { kind: 'staged' };
  if (base !== undefined) return { kind: 'base', ref: base };
  return commit === undefined ? { kind: 'workTree' } : { kind: 'commit', rev: commit };
}

/** The targets if there are any, and otherwise the change. */
export function originOf(targets: string[], options: ChangeOptions): Origin {
  const change = changeOf(options);
  if (!targets.length) return { change };
  if (change.kind !== 'workTree') throw new UserError(`Give targets or --${change.kind}, not both.`);
  return { targets, cwd: process.cwd() };
}
