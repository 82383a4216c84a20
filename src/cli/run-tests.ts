// Starts test runners. No shell sees their arguments, so a path may hold any character.
import type { ChildProcess } from 'node:child_process';
import path from 'node:path';
import { codeOf, messageOf } from '../common/errors';
import { counted, listed } from '../analysis/wording';
import type { TestCommand, TestCommands } from '../analysis/tests/commands';
import { printError, printNote } from './output';

const TEST_FAILED = 1;
const COULD_NOT_RUN = 2;
const FORWARDED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

type Outcome = 'passed' | 'failed' | 'error' | 'stopped';

/** Waits for a runner, and passes on the signals that would otherwise end this process and leave the runner behind. */
function outcomeOf(child: ChildProcess, { runner, exitCodes }: TestCommand): Promise<Outcome> {
  let isStopped = false;
  const forward = (signal: NodeJS.Signals): void => {
    isStopped = true;
    // A terminal has already sent its interrupt to the runner too.
    if (signal !== 'SIGINT' || !process.stdin.isTTY) child.kill(signal);
  };
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);
  return new Promise<Outcome>((resolve) => {
    child.once('error', (error) => {
      printError(`Could not start ${runner}: ${codeOf(error) === 'ENOENT' ? 'it was not found' : messageOf(error)}.`);
      resolve('stopped');
    });
    child.once('exit', (code, signal) => {
      if (code === null || isStopped) {
        printError(`${runner} was stopped${signal ? ` by ${signal}` : ''} before it finished.`);
        return resolve('stopped');
      }
      const outcome = code === 0 ? 'passed' : (exitCodes?.[code] ?? 'failed');
      if (outcome === 'error') printError(`${runner} could not run the tests (exit status ${code}).`);
      resolve(outcome);
    });
  }).finally(() => FORWARDED_SIGNALS.forEach((signal) => process.off(signal, forward)));
}

/** Runs the commands one after another, also after a failure, and returns the exit status. */
export async function runTests(root: string, { commands, unrunnable }: TestCommands): Promise<number> {
  // Unlike Node's own `spawn`, it can start the batch files that wrap Maven and Gradle on Windows.
  const { default: spawn } = await import('cross-spawn');
  const outcomes = new Set<Outcome>();
  for (const command of commands) {
    const { runner, folder, files, program } = command;
    const what = files.length ? counted(files.length, 'test file') : 'the tests';
    printNote(`Running ${what} with ${runner}${folder && ` in ${folder}`}.`);
    const env = { ...process.env, ...program.env };
    const child = spawn(program.path, program.args, { cwd: path.join(root, folder), env, stdio: 'inherit' });
    outcomes.add(await outcomeOf(child, command));
    if (outcomes.has('stopped')) break;
  }
  for (const { reason, files } of unrunnable) printError(`Did not run ${listed(files, 3)}: ${reason}.`);
  if (unrunnable.length) printNote('To choose the runner yourself, use: tests --run -- COMMAND');
  if (outcomes.has('failed')) return TEST_FAILED;
  return unrunnable.length || outcomes.has('error') || outcomes.has('stopped') ? COULD_NOT_RUN : 0;
}
