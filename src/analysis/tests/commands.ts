// A selection of test files as command lines.
import { append } from '../../common/collections';
import { relativePath } from '../../common/paths';
import type { Language } from '../../languages/language';
import { languageOf, LANGUAGES } from '../../languages/registry';
import { suiteOf, workspaceOf } from '../../languages/test-suite';
import type { ExitCodes, Program, TestRun } from '../../runners/model';
import { asArgument } from '../../runners/paths';
import { IS_WINDOWS } from '../../runners/programs';
import type { IndexedFiles, Workspace } from '../../runners/workspace';

/** Below the 8,191 characters of cmd.exe, and the 128 KB that Linux allows one argument. */
const MAX_COMMAND_BYTES = IS_WINDOWS ? 6000 : 100_000;

export interface TestCommand {
  runner: string;
  /** The working folder, relative to the root. */
  folder: string;
  program: Program;
  files: string[];
  exitCodes?: ExitCodes;
}

export interface TestCommands {
  commands: TestCommand[];
  /** The files that cannot be run, by the reason. */
  unrunnable: { reason: string; files: string[] }[];
}

export interface TestArgumentsRequest {
  files: string[];
  /** `paths`, or one of a language's `testFormats`. */
  format: string;
  /** Where the runner will be started, relative to the root. */
  folder: string;
  /** Split the arguments into lists that each fit a command line. */
  inBatches?: boolean;
  /** The words that each list will be appended to, which take their share of the command line. */
  command?: readonly string[];
}

export interface TestArguments {
  /** Empty if no file is for this runner. */
  batches: string[][];
  /** The files that are for another runner, or in another mounted folder. */
  leftOut: string[];
}

interface Batch {
  files: string[];
  args: string[];
}

/** Each word also costs a separator and perhaps quotes, and cmd.exe needs its special characters escaped. */
function bytesOf(words: readonly string[]): number {
  const escapes = (word: string): number => (IS_WINDOWS ? (word.match(/[()[\]%!^"`<>&|;, *?]/g)?.length ?? 0) : 0);
  return words.reduce((sum, word) => sum + Buffer.byteLength(word) + escapes(word) + 3, 0);
}

/** Halves the files until each batch fits in `room`, the bytes that the command itself leaves of a command line. */
function batchesOf(files: string[], argumentsFor: (files: string[]) => string[], room: number): Batch[] {
  const args = argumentsFor(files);
  if (bytesOf(args) <= room || files.length === 1) return [{ files, args }];
  const half = Math.ceil(files.length / 2);
  return [files.slice(0, half), files.slice(half)].flatMap((part) => batchesOf(part, argumentsFor, room));
}

/**
 * Looks for each runner on this machine, which can start an interpreter. Call this only if the user asked to run tests.
 */
export function commandsFor(snapshot: IndexedFiles, files: readonly string[]): TestCommands {
  const workspace = workspaceOf(snapshot);
  const groups = new Map<string, { run: TestRun; files: string[] }>();
  const unrunnable = new Map<string, string[]>();
  for (const file of files) {
    const isThere = workspace.hasFile(file);
    const runners = languageOf(file)?.runners;
    const run = isThere ? runners?.runOf(file, workspace) : undefined;
    if (!run) {
      const reason = runners?.withoutRun ?? 'no known test runner is set up there';
      append(unrunnable, isThere ? reason : 'not found in the work tree', file);
    } else if (!run.program) {
      append(unrunnable, `${run.runner} is not installed for ${run.folder || 'the project'}`, file);
    } else {
      const key = JSON.stringify([run.runner, run.folder, run.variant]);
      if (!groups.has(key)) groups.set(key, { run, files: [] });
      groups.get(key)!.files.push(file);
    }
  }
  const commands = [...groups.values()].flatMap(({ run, files: all }) => {
    const { runner, folder, program, exitCodes } = run;
    const room = MAX_COMMAND_BYTES - bytesOf([program!.path, ...program!.args]);
    return batchesOf(all, run.argumentsFor, room).map(({ files: some, args }) => ({
      runner,
      folder,
      program: { ...program!, args: [...program!.args, ...args] },
      files: some,
      exitCodes,
    }));
  });
  return { commands, unrunnable: Array.from(unrunnable, ([reason, each]) => ({ reason, files: each })) };
}

function languageOfFormat(format: string): Language {
  return LANGUAGES.find(({ testFormats }) => testFormats.includes(format))!;
}

/** Which test files a runner can take: those of its language, except those known to belong to another runner. */
function takenBy(format: string, suite: readonly string[], workspace: Workspace): (file: string) => boolean {
  const language = languageOfFormat(format);
  const { runnerOf } = language.runners;
  const isInLanguage = (file: string): boolean => languageOf(file)?.runners === language.runners;
  // If no test file seems to use the requested runner, trust the user and give it every file of the language.
  if (!runnerOf || !suite.some((file) => isInLanguage(file) && runnerOf(file, workspace) === format))
    return isInLanguage;
  return (file) => isInLanguage(file) && (runnerOf(file, workspace) ?? format) === format;
}

export function argumentsFor(snapshot: IndexedFiles, request: TestArgumentsRequest): TestArguments {
  const { files, format, folder, inBatches, command = [] } = request;
  const workspace = workspaceOf(snapshot);
  const isForRunner = format === 'paths' ? () => true : takenBy(format, suiteOf(snapshot).files, workspace);
  const { folders } = snapshot;
  // A runner serves one project, so it is given no test of another mounted folder.
  const isTaken = (file: string): boolean =>
    format === 'paths' || (folders.topOf(file) === folders.topOf(folder) && isForRunner(file));
  const asPaths = (some: string[]): string[] =>
    some.map((file) => asArgument('', relativePath(folders.absolute(folder), folders.absolute(file))!));
  const write = format === 'paths' ? asPaths : languageOfFormat(format).runners.formats[format]!;
  const taken = files.filter(isTaken);
  const batches = taken.length
    ? batchesOf(
        taken,
        (some) => write(some, folder, workspace),
        inBatches ? MAX_COMMAND_BYTES - bytesOf(command) : Infinity,
      )
    : [];
  return { batches: batches.map(({ args }) => args), leftOut: files.filter((file) => !isTaken(file)) };
}
