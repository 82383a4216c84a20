import type { PackedFile } from '../graph/packed/packed-file';
import type { FileFacts } from '../facts/facts';
import type { ConfigReader, Workspace } from './workspace';

/** What a runner loads or reads for a test file without being asked to. Tests that share it share the object. */
export interface Surroundings {
  /** Source files that run before the test. */
  setUp?: readonly string[];
  /** Configuration and other data files. */
  data?: readonly string[];
  /** Folders whose files are all the test's data. */
  dataFolders?: readonly string[];
}

export interface Program {
  /** An absolute path. */
  path: string;
  /** What comes before the arguments that select tests. */
  args: string[];
  env?: Record<string, string>;
}

/** One way to start a runner. Test files whose runs agree in `runner`, `folder` and `variant` are run together. */
export interface TestRun {
  runner: string;
  /** The working folder, relative to the root. */
  folder: string;
  variant?: string;
  /** Undefined if the runner is not installed. */
  program: Program | undefined;
  argumentsFor(files: readonly string[]): string[];
  exitCodes?: ExitCodes;
}

/** The exit codes, other than 0, that do not mean that a test failed. */
export type ExitCodes = Record<number, 'passed' | 'error'>;

/** Writes test files as a runner's arguments, for a runner that is started in `folder`. */
export type Formatter = (files: readonly string[], folder: string, workspace: Workspace) => string[];

/** How code in one language starts code that it does not import. A false match only widens a selection. */
export interface Starters {
  /** What test code writes to start another process, a browser, a client or a container that scans for classes. */
  readonly patterns: readonly RegExp[];
  /** The same for the HTTP clients whose requests the frameworks' rules read. */
  readonly clients?: readonly RegExp[];
  /** The same for a container that sends no request by itself. It may start a server, as `servers` then says. */
  readonly containers?: readonly RegExp[];
  /** Global. It matches those of `patterns` that name a program of the workspace, to whose `main` linking gives an edge. */
  readonly namedPrograms?: RegExp;
  /** What a program writes to find its own file, beside which it may start another. */
  readonly ownProgram?: RegExp;
  /** The same for what runs a command in the test's own process. */
  readonly commands?: readonly RegExp[];
  /** What a line of test code writes to make the object of a request, without sending it. */
  readonly requests?: readonly RegExp[];
  /** What test code writes to make an application listen on a port, which product code may then call. */
  readonly servers?: readonly RegExp[];
  /** The packages whose test runner starts the whole application, from its settings, before any test. */
  readonly startedForEveryTest?: readonly string[];
  /** Matches the paths of the files that those packages load only when code or a setting names them. */
  readonly neverFoundAtStart?: RegExp;
  /** The modules that start a process or a thread from a path, and what a line writes to start this language's own interpreter. */
  readonly launching?: { readonly modules: readonly string[]; readonly pattern: RegExp };
}

/** The test runners of one language. */
export interface LanguageRunners {
  /** Matches the name of a file that makes its folder a project. */
  readonly manifest: RegExp;
  readonly starters: Starters;
  /** Whether a runner would run this file. */
  isRunnable(file: PackedFile, workspace: Workspace): boolean;
  surroundingsOf(test: string, workspace: Workspace): Surroundings[];
  /** Undefined if no runner that we know runs this test file. */
  runOf(test: string, workspace: Workspace): TestRun | undefined;
  /** What to tell the user of a file for which `runOf` gives nothing. */
  readonly withoutRun?: string;
  /** By the name that `tests --format` takes. */
  readonly formats: Readonly<Record<string, Formatter>>;
  /** The runner of a test file, in a language whose runners cannot run each other's tests. */
  runnerOf?(test: string, workspace: Workspace): string | undefined;
  /** Whether configuration makes this file a test or set-up. It is asked during linking, so it sees no graph. */
  isTestCode?(file: FileFacts, reader: ConfigReader): boolean;
}
