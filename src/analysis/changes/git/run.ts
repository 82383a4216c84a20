import { spawn } from 'node:child_process';
import { UserError } from '../../../common/errors';

/** There is no history to ask: no git, no repository, or no leave to run it. */
export class NoRepositoryError extends UserError {}

export interface GitResult {
  status: number | null;
  stdout: Buffer;
  /** Git's own account of a failure, on one line. */
  complaint: string;
}

/** Runs git in one folder, in ways that write neither to the work tree nor to the index. */
export class Git {
  constructor(
    readonly folder: string,
    private readonly signal?: AbortSignal,
  ) {}

  attempt(args: readonly string[], input = ''): Promise<GitResult> {
    return new Promise((resolve, reject) => {
      const child = spawn('git', ['-c', 'core.fsmonitor=false', ...args], {
        cwd: this.folder,
        env: environment(),
        signal: this.signal,
        windowsHide: true,
      });
      const stdout: Buffer[] = [];
      const stderr: Buffer[] = [];
      child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
      child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
      child.on('error', (error: NodeJS.ErrnoException) => {
        const isMissing = error.code === 'ENOENT';
        reject(
          isMissing ? new NoRepositoryError('Reviewing a change needs git, which was not found on the PATH.') : error,
        );
      });
      child.on('close', (status) => {
        resolve({ status, stdout: Buffer.concat(stdout), complaint: complaintIn(Buffer.concat(stderr).toString()) });
      });
      // A git that fails before it has read its input says why by its status.
      child.stdin.on('error', () => undefined);
      child.stdin.end(input);
    });
  }

  async bytes(args: readonly string[], input?: string): Promise<Buffer> {
    const { status, stdout, complaint } = await this.attempt(args, input);
    if (status !== 0) throw new UserError(`git ${args[0]} failed: ${complaint || 'it was stopped'}`);
    return stdout;
  }

  async text(args: readonly string[], input?: string): Promise<string> {
    return (await this.bytes(args, input)).toString();
  }

  /** The records of a command that was given `-z`. */
  async records(args: readonly string[]): Promise<string[]> {
    return (await this.text(args)).split('\0').slice(0, -1);
  }

  /** What a command prints, or undefined if it answers "no". */
  async answer(args: readonly string[]): Promise<string | undefined> {
    const { status, stdout } = await this.attempt(args);
    return status === 0 ? stdout.toString().trim() : undefined;
  }
}

function environment(): NodeJS.ProcessEnv {
  // Without optional locks, `git status` does not write the refreshed index back.
  const env: NodeJS.ProcessEnv = { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C' };
  // Hooks in a linked work tree set GIT_DIR alone, which would make git take any folder for the top.
  if (!env.GIT_WORK_TREE) delete env.GIT_DIR;
  return env;
}

function complaintIn(stderr: string): string {
  const lines = stderr.split('\n').filter((line) => line.trim());
  return lines.map((line) => line.replace(/^(fatal|error): /, '').trim()).join(' ');
}
