import * as vscode from 'vscode';
import { listed } from '../../analysis/wording';
import { UserError } from '../../common/errors';
import type { Origin } from '../../engine/api';
import type { App } from '../app';
import { notify } from '../failures';
import { TestTerminal } from '../review/test-terminal';
import type { Subject } from '../session/subject';
import { requireTrust } from '../trust';
import { withProgress } from '../workspace/progress';

/** Runs, in a task, the tests that the panel and the tree list. They run in the work tree, also for a past commit. */
export async function runAffectedTests({ session }: App): Promise<void> {
  requireTrust("In Restricted Mode the project's tests are not run.");
  const { inquiry, result } = session.require();
  const { root, subject, gone } = inquiry;
  // An origin that is gone is no target. Its answer lists all its tests, as a review's does.
  const listedInFull = gone && result?.impact;
  const selection = await withProgress(root, async (signal) => {
    // The answer on show may list only a part of a large selection.
    const { testFiles } = listedInFull ?? (await root.ask('tests', originOf(subject), signal));
    return root.ask('testCommands', { files: testFiles }, signal);
  });
  if (selection.commands.length === 0) {
    const reasons = selection.unrunnable.map(({ reason, files }) => `${listed(files, 3)} cannot be run: ${reason}.`);
    return void notify('warning', reasons.join(' ') || 'No test is known to reach this code, so none was run.');
  }
  const execution = new vscode.CustomExecution(async () => new TestTerminal(root.folder.uri.fsPath, selection));
  const task = new vscode.Task({ type: 'blastRadius' }, root.folder, 'Affected Tests', 'Blast Radius', execution, []);
  task.group = vscode.TaskGroup.Test;
  task.presentationOptions = { panel: vscode.TaskPanelKind.Dedicated, clear: true, echo: false };
  await vscode.tasks.executeTask(task);
}

function originOf(subject: Subject): Origin {
  if (subject.kind === 'targets') return { targets: subject.targets };
  if ('change' in subject) return { change: subject.change };
  throw new UserError('A path has no tests of its own. Show the blast radius of a symbol, or review a change.');
}
