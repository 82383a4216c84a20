// Runs test commands for a task, one after another.
//
// The task starts its processes itself. VS Code's own executions would replace `${...}` in an argument, and on Windows hand
// a batch file's arguments to cmd.exe as they are, so a test file's name could become a command.
import type { ChildProcess } from 'node:child_process';
import path from 'node:path';
import * as vscode from 'vscode';
import type { TestCommand, TestCommands } from '../../analysis/tests/commands';
import { counted, listed } from '../../analysis/wording';
import { messageOf } from '../../common/errors';
import type { Program } from '../../runners/model';
import { IS_WINDOWS, onPath } from '../../runners/programs';

const CONTROL_C = '\x03';

type Outcome = 'passed' | 'failed' | 'error';

export class TestTerminal implements vscode.Pseudoterminal {
  private readonly written = new vscode.EventEmitter<string>();
  readonly onDidWrite = this.written.event;
  private readonly closed = new vscode.EventEmitter<number>();
  readonly onDidClose = this.closed.event;
  private child: ChildProcess | undefined;
  private isStopped = false;

  constructor(
    private readonly root: string,
    private readonly selection: TestCommands,
  ) {}

  open(): void {
    void this.runAll().then(
      (status) => this.closed.fire(status),
      (error) => {
        this.say(`The tests could not be run: ${messageOf(error)}`);
        this.closed.fire(2);
      },
    );
  }

  close(): void {
    this.isStopped = true;
    const { child } = this;
    if (child?.pid === undefined) return;
    // A runner has workers of its own, so its whole process group is ended where there is one.
    if (IS_WINDOWS || child.exitCode !== null || child.signalCode !== null) child.kill();
    else process.kill(-child.pid, 'SIGTERM');
  }

  handleInput(data: string): void {
    if (data.includes(CONTROL_C)) this.close();
  }

  /** The exit status is that of `tests --run`: 1 if a test failed, and 2 if some could not be run. */
  private async runAll(): Promise<number> {
    const { commands, unrunnable } = this.selection;
    const outcomes = new Set<Outcome>();
    for (const command of commands) if (!this.isStopped) outcomes.add(await this.run(command));
    for (const { reason, files } of unrunnable) this.say(`Did not run ${listed(files, 3)}: ${reason}.`);
    const [status, verdict] = this.isStopped
      ? [2, 'The tests were stopped.']
      : outcomes.has('failed')
        ? [1, 'Some tests failed.']
        : outcomes.has('error') || unrunnable.length > 0
          ? [2, 'Some tests could not be run.']
          : [0, 'The affected tests passed.'];
    this.say(verdict);
    return status;
  }

  private async run({ runner, folder, files, program, exitCodes }: TestCommand): Promise<Outcome> {
    // Unlike Node's own `spawn`, it can start the batch files that wrap Maven and Gradle on Windows.
    const { default: spawn } = await import('cross-spawn');
    if (this.isStopped) return 'error';
    this.say(`Running ${counted(files.length, 'test file')} with ${runner}${folder && ` in ${folder}`}.`);
    const { path: file, args, env } = withNode(program, runner === 'node:test' && files.some(mayBeReadAsGlob));
    const child = (this.child = spawn(file, args, {
      cwd: path.join(this.root, folder),
      env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: !IS_WINDOWS,
      windowsHide: true,
    }));
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => this.written.fire(text.replaceAll('\n', '\r\n')));
    }
    return new Promise<Outcome>((resolve) => {
      child.once('error', (error) => {
        this.say(`Could not start ${runner}: ${messageOf(error)}.`);
        resolve('error');
      });
      child.once('close', (code) =>
        resolve(code === 0 ? 'passed' : code === null ? 'error' : (exitCodes?.[code] ?? 'failed')),
      );
    });
  }

  /** Writes a line in bold. It may hold a file's name, whose control characters must not steer the terminal. */
  private say(text: string): void {
    this.written.fire(`\x1b[1m${text.replace(/\p{Cc}/gu, '\ufffd')}\x1b[0m\r\n`);
  }
}

/** Newer versions of Node's own runner take globs, and the engine has escaped such names for its own version. */
const mayBeReadAsGlob = (file: string): boolean => /[*?[\]{}()!\\]/.test(file);

/** The engine names its own Node.js, which here is the editor's. A project's native modules are built for the user's. */
function withNode(program: Program, needsEditorsVersion: boolean): Program {
  if (program.path !== process.execPath) return program;
  const node = needsEditorsVersion ? undefined : onPath('node');
  return node ? { ...program, path: node } : { ...program, env: { ...program.env, ELECTRON_RUN_AS_NODE: '1' } };
}
