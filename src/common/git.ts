// The one place that starts git.
//
// A repository is data, but its configuration can name programs that git runs unasked, and a partial clone makes git
// download what it lacks. So every command is started in a way that rules these out:
//
// - Filters: each configured driver is emptied, the user's too. Git's built-in conversions still apply.
// - The file system monitor, hooks and the pager are switched off.
// - Text conversion, external diff drivers and signature checks belong to commands that `GitCommand` leaves out.
// - A submodule has configuration of its own, so git must not enter one: pass `--ignore-submodules=dirty` to `status`,
//   and ask the submodule through a `Git` of its own.
// - No transport is allowed, except in `fetch`, which runs the user's programs for it and never the repository's.
// - Git itself is looked up in the absolute folders of the PATH. Windows would try the current folder first.
import { spawn } from 'node:child_process';
import path from 'node:path';
import { UserError } from './errors';
import { isExecutable } from './files';

/** The history cannot be read: git is missing, there is no repository, or running git is not allowed. */
export class NoRepositoryError extends UserError {}

/** Before adding a command, check which programs it can start. */
type GitCommand =
  | 'cat-file'
  | 'check-attr'
  | 'check-ignore'
  | 'config'
  | 'diff-tree'
  | 'for-each-ref'
  | 'hash-object'
  | 'ls-files'
  | 'ls-tree'
  | 'merge-base'
  | 'rev-list'
  | 'rev-parse'
  | 'status';
export type GitArguments = readonly [GitCommand, ...string[]];

export interface GitResult {
  status: number | null;
  stdout: Buffer;
  stderr: string;
  /** Git's error message, on one line. */
  complaint: string;
}

export interface GitOptions {
  signal?: AbortSignal;
  /**
   * Whether to use the index and work tree that the environment names. A hook is given those of its own repository,
   * which are wrong for a submodule or a nested clone.
   */
  followsHook?: boolean;
}

type Setting = readonly [key: string, value: string];

/** The commands and options with which git passes a file's content through a filter. */
const CONVERTS_CONTENT = new Set(['status', 'hash-object', '--filters', '--modified']);
/**
 * Settings for every command. An empty monitor is off in every version of git, whereas old versions take `false` for a
 * program's name.
 */
const ALWAYS: Setting[] = [
  ['core.fsmonitor', ''],
  ['core.hooksPath', '/dev/null'],
];
const BUILT_IN_PROTOCOLS = ['file', 'git', 'http', 'https', 'ssh'];

/** Runs git in one folder, in ways that write neither to the work tree nor to the index. */
export class Git {
  constructor(
    readonly folder: string,
    private readonly options: GitOptions = {},
  ) {}

  /** Rejects only if git cannot be started. Long lists belong in `input`, since a command line is short on Windows. */
  async attempt(args: GitArguments, input = ''): Promise<GitResult> {
    const mayFilter = args.some((word) => CONVERTS_CONTENT.has(word));
    return this.start(args, input, mayFilter ? await this.withoutFilters() : []);
  }

  async bytes(args: GitArguments, input?: string): Promise<Buffer> {
    const { status, stdout, complaint } = await this.attempt(args, input);
    if (status !== 0) throw new UserError(`git ${args[0]} failed: ${complaint || 'it was stopped'}`);
    return stdout;
  }

  async text(args: GitArguments, input?: string): Promise<string> {
    return (await this.bytes(args, input)).toString();
  }

  /** The records of a command that was given `-z`. */
  async records(args: GitArguments, input?: string): Promise<string[]> {
    return (await this.text(args, input)).split('\0').slice(0, -1);
  }

  /** What a command prints, or undefined if it answers "no". */
  async answer(args: GitArguments): Promise<string | undefined> {
    const { status, stdout } = await this.attempt(args);
    return status === 0 ? stdout.toString().trim() : undefined;
  }

  /** The configuration in the order that git reads it, so the last value of a key holds. Sections and names are in lower case. */
  async settings(): Promise<Setting[]> {
    return (await this.records(['config', '--list', '-z'])).map(settingOf);
  }

  /** Downloads objects into a partial clone, in one request. It is the only use of the network, and moves no ref. */
  async fetch(remote: string, oids: readonly string[]): Promise<GitResult> {
    const records = await this.records(['config', '--list', '-z', '--show-scope']);
    const [users, ofRepository]: [Setting[], Setting[]] = [[], []];
    for (let i = 0; i < records.length; i += 2) {
      (['local', 'worktree'].includes(records[i]!) ? ofRepository : users).push(settingOf(records[i + 1]!));
    }
    const user = new Map(users);
    const settings: Setting[] = [
      ['fetch.negotiationAlgorithm', 'noop'],
      ['maintenance.auto', 'false'],
      ['gc.auto', '0'],
      ...ofRepository.flatMap(([key]) => insteadOfProgram(key, users)),
    ];
    const isAllowed = (protocol: string): boolean =>
      process.env.GIT_ALLOW_PROTOCOL?.split(':').includes(protocol) ??
      (user.get(`protocol.${protocol}.allow`) ?? user.get('protocol.allow')) !== 'never';
    const env = {
      GIT_ALLOW_PROTOCOL: BUILT_IN_PROTOCOLS.filter(isAllowed).join(':') || 'none',
      // Git uses the first value of `core.gitProxy`, so only the environment can override it.
      ...(ofRepository.some(([key]) => key === 'core.gitproxy') && {
        GIT_PROXY_COMMAND: process.env.GIT_PROXY_COMMAND ?? '',
      }),
    };
    const options = ['--quiet', '--no-tags', '--no-write-fetch-head', '--recurse-submodules=no', '--filter=blob:none'];
    const args = ['fetch', ...options, '--upload-pack=git-upload-pack', '--stdin', '--', remote];
    return this.start(args, `${oids.join('\n')}\n`, settings, env);
  }

  /** Read anew for each command, since an instance may outlive a change to the configuration. */
  private async withoutFilters(): Promise<Setting[]> {
    const keys = new Set((await this.settings()).map(([key]) => key));
    return [...keys].flatMap((key): Setting[] => {
      const variable = /^filter\..*\.(clean|smudge|process|required)$/s.exec(key)?.[1];
      return variable ? [[key, variable === 'required' ? 'false' : '']] : [];
    });
  }

  private start(
    args: readonly string[],
    input: string,
    settings: readonly Setting[],
    variables: NodeJS.ProcessEnv = {},
  ): Promise<GitResult> {
    return new Promise((resolve, reject) => {
      const folders = searchPath();
      const program = findGit(folders);
      const env: NodeJS.ProcessEnv = { ...environment(this.options), PATH: folders.join(path.delimiter), ...variables };
      const overrides = [...ALWAYS, ...settings].flatMap((setting, index) => optionFor(setting, index, env));
      const child = spawn(program, ['--no-pager', '-C', this.folder, ...overrides, ...args], {
        cwd: path.dirname(program),
        env,
        signal: this.options.signal,
        windowsHide: true,
      });
      const output: Buffer[] = [];
      const errors: Buffer[] = [];
      child.stdout.on('data', (chunk: Buffer) => output.push(chunk));
      child.stderr.on('data', (chunk: Buffer) => errors.push(chunk));
      child.on('error', reject);
      child.on('close', (status) => {
        const stderr = Buffer.concat(errors).toString();
        resolve({ status, stdout: Buffer.concat(output), stderr, complaint: complaintIn(stderr) });
      });
      // If git fails before it has read its input, its exit status says why, so the write error is ignored.
      child.stdin.on('error', () => undefined);
      child.stdin.end(input);
    });
  }
}

/** A key without a value is true. */
function settingOf(record: string): Setting {
  const end = record.indexOf('\n');
  return end < 0 ? [record, 'true'] : [record.slice(0, end), record.slice(end + 1)];
}

/** The settings that override a key of the repository's configuration, if it names a program that a fetch would run. */
function insteadOfProgram(key: string, users: readonly Setting[]): Setting[] {
  const usersOr = (fallback: string): Setting[] => [[key, new Map(users).get(key) ?? fallback]];
  const isHelper = (each: string): boolean => /^credential\.(.*\.)?helper$/s.test(each);
  // An empty helper clears the list.
  if (isHelper(key)) return [['credential.helper', ''], ...users.filter(([each]) => isHelper(each))];
  if (key === 'core.sshcommand') return usersOr('ssh');
  if (key === 'core.askpass') return usersOr('');
  if (key === 'core.alternaterefscommand') return usersOr('true');
  return /^hook\..*\.command$/s.test(key) ? [[key.replace(/command$/, 'enabled'), 'false']] : [];
}

/** The options that set a key for one command. The value of a key that `-c` cannot express is put into `env`. */
function optionFor([key, value]: Setting, index: number, env: NodeJS.ProcessEnv): string[] {
  if (key.includes('\ufffd')) {
    throw new UserError(`git's setting ${key} cannot be switched off, as its name is not valid UTF-8. Rename it.`);
  }
  if (!key.includes('=')) return ['-c', `${key}=${value}`];
  env[`BLAST_RADIUS_GIT_${index}`] = value;
  return [`--config-env=${key}=BLAST_RADIUS_GIT_${index}`];
}

/** A relative or empty entry of the PATH would be looked up in the repository. Windows allows quotes around one. */
function searchPath(): string[] {
  const entries = (process.env.PATH ?? '').split(path.delimiter);
  return entries.map((entry) => entry.replace(/^"(.*)"$/, '$1')).filter((entry) => path.isAbsolute(entry));
}

function findGit(folders: readonly string[]): string {
  const name = process.platform === 'win32' ? 'git.exe' : 'git';
  const program = folders.map((folder) => path.join(folder, name)).find(isExecutable);
  if (!program) throw new NoRepositoryError('Reviewing a change needs git, which was not found on the PATH.');
  return program;
}

function environment({ followsHook }: GitOptions): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = {
    ...process.env,
    // Without optional locks, `git status` does not write the refreshed index back.
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    GIT_NO_LAZY_FETCH: '1',
    // This stops the fetch of a git that is too old to know the variable above.
    GIT_ALLOW_PROTOCOL: 'none',
    LC_ALL: 'C',
  };
  // GIT_CONFIG would make `git config` read a different file from every other command.
  delete env.GIT_CONFIG;
  if (!followsHook) {
    delete env.GIT_WORK_TREE;
    delete env.GIT_INDEX_FILE;
  }
  // Hooks in a linked work tree set GIT_DIR alone, which would make git take any folder for the top.
  if (!env.GIT_WORK_TREE) delete env.GIT_DIR;
  // Git runs in another folder than this process does.
  for (const name of ['GIT_DIR', 'GIT_WORK_TREE']) if (env[name]) env[name] = path.resolve(env[name]);
  return env;
}

function complaintIn(stderr: string): string {
  const lines = stderr.split('\n').filter((line) => line.trim());
  return lines.map((line) => line.replace(/^(fatal|error): /, '').trim()).join(' ');
}
