// The commands in the scripts of a package.json. They are read, never run.
import { shellWords } from '../../../common/config-formats';
import { fileNameOf } from '../../../common/strings';
import { withoutExtension } from '../../../runners/paths';

export interface Command {
  script: string;
  /** The variables that it sets to a fixed value. */
  env: Record<string, string>;
  words: string[];
}

/** A command from the runner's name on. */
export interface Call extends Command {
  /** What precedes the runner's name, such as `node --experimental-vm-modules`. */
  before: string[];
}

const SIMPLE_COMMAND = /(?:[^&|;"'\\]|\\[^]|"(?:[^"\\]|\\[^])*"|'[^']*')+/g;
const NO_RUNNER =
  /^(npm-run-all|run-[sp]|turbo|lerna|tsc|tsd|eslint|standard|prettier|biome|rm|rimraf|mkdir|cd|echo|exit)$/;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/;

/** Those of the script `test` come first, since they show best how the project runs its tests. */
export function commandsOf(scripts: unknown): Command[] {
  const entries = Object.entries(scripts ?? {}).filter(([script]) => !/watch|debug/.test(script));
  const ordered = entries.toSorted(([a], [b]) => Number(b === 'test') - Number(a === 'test'));
  return ordered.flatMap(([script, line]) =>
    (String(line).match(SIMPLE_COMMAND) ?? []).flatMap((text) => {
      const all = shellWords(text).filter((word) => word !== 'cross-env' && word !== 'env');
      const start = all.findIndex((word) => !ASSIGNMENT.test(word));
      if (start < 0) return [];
      const assignments = all.slice(0, start).map((word) => ASSIGNMENT.exec(word)!.slice(1) as [string, string]);
      const env = Object.fromEntries(assignments.filter(([, value]) => !isComputed(value)));
      return { script, env, words: all.slice(start) };
    }),
  );
}

function isProgram(word: string, program: string): boolean {
  return word === program || (word.includes('node_modules/') && withoutExtension(fileNameOf(word)) === program);
}

/** Its arguments are other scripts or files, even if one has a runner's name. */
export function startsNoRunner({ words }: Command): boolean {
  return NO_RUNNER.test(words[0]!) || (/^(npm|yarn|pnpm)$/.test(words[0]!) && words.includes('run'));
}

export const isComputed = (word: string): boolean => /\$[\w({@]|`/.test(word);

export function callsOf(program: string, commands: readonly Command[]): Call[] {
  return commands.flatMap((command) => {
    const at = startsNoRunner(command) ? -1 : command.words.findIndex((word) => isProgram(word, program));
    return at < 0 ? [] : { ...command, before: command.words.slice(0, at), words: command.words.slice(at + 1) };
  });
}

/** The values of an option, written as `--name value` or `--name=value`. */
export function optionValues(words: readonly string[], ...names: string[]): string[] {
  return words.flatMap((word, index) => {
    if (names.includes(word)) return words[index + 1] ?? [];
    const name = names.find((each) => word.startsWith(`${each}=`));
    return name ? word.slice(name.length + 1) : [];
  });
}

/** Splits words into options, each with its value, and the remaining arguments. */
export function splitOptions(words: readonly string[], takesValue: RegExp): { options: string[][]; rest: string[] } {
  const options: string[][] = [];
  const rest: string[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index]!;
    // What follows a redirection or starts a command substitution is the shell's.
    if (/^\d?[<>]|\$\(|`/.test(word)) break;
    const taken = takesValue.test(word) ? words.slice(index, ++index + 1) : [word];
    if (word === '--' || taken.some(isComputed)) continue;
    if (word.startsWith('-')) options.push(taken);
    else rest.push(word);
  }
  return { options, rest };
}

/** The variables for a call, with the options of a `node` that starts it. */
export function environmentOf(call: Call | undefined): Record<string, string> | undefined {
  const flags = call?.before[0] === 'node' ? call.before.filter((word) => word.startsWith('--experimental-')) : [];
  if (!flags.length) return call?.env;
  return { ...call!.env, NODE_OPTIONS: [call!.env.NODE_OPTIONS ?? [], flags].flat().join(' ') };
}
