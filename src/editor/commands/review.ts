import * as vscode from 'vscode';
import { describeCommit, otherBranches, recentCommits } from '../../analysis/changes/git/history';
import type { ChangeSource } from '../../analysis/changes/model';
import type { App } from '../app';
import { logFailure, withoutIcons } from '../failures';
import { GIT_IS_NOT_RUN, requireTrust } from '../trust';
import type { Root } from '../workspace/root';
import type { Roots } from '../workspace/roots';
import { present } from './graph';

const MOST_COMMITS = 100;

interface Revision extends vscode.QuickPickItem {
  revision: string;
}

const KINDS: (vscode.QuickPickItem & { source: ChangeSource['kind'] })[] = [
  { source: 'workTree', label: '$(edit) Work tree', description: 'everything that is not committed' },
  { source: 'staged', label: '$(check) Staged', description: 'what the next commit would hold' },
  { source: 'base', label: '$(git-branch) Branch...', description: 'the work tree since it left another branch' },
  { source: 'commit', label: '$(git-commit) Commit...', description: 'one commit, in the code as it stood then' },
];

export async function reviewChanges(app: App, from?: unknown): Promise<void> {
  app.roots.require();
  requireTrust(GIT_IS_NOT_RUN);
  const root = rootOfSourceControl(app.roots, from) ?? (await app.roots.choose());
  await present(app, root, { kind: 'change', change: await pickChange(root, 'Review Changes') });
}

/** The Source Control title bar passes its repository, which may begin above the workspace's folder. */
function rootOfSourceControl(roots: Roots, from: unknown): Root | undefined {
  const uri = (from as Partial<vscode.SourceControl> | undefined)?.rootUri;
  if (!(uri instanceof vscode.Uri)) return undefined;
  const inside = roots.all.filter(({ folder }) => folder.uri.path.startsWith(`${uri.path}/`));
  return roots.locate(uri)?.root ?? (inside.length === 1 ? inside[0] : undefined);
}

export async function pickChange(root: Root, title: string): Promise<ChangeSource> {
  const picker = vscode.window.createQuickPick<(typeof KINDS)[number]>();
  Object.assign(picker, { title, placeholder: 'Which changes?', items: KINDS });
  try {
    const kind = await new Promise<ChangeSource['kind']>((resolve, reject) => {
      picker.onDidAccept(() => picker.selectedItems[0] && resolve(picker.selectedItems[0].source));
      picker.onDidHide(() => reject(new vscode.CancellationError()));
      picker.show();
    });
    // This picker stays until the next replaces it. Closing would give the focus to the panel, which closes the next.
    return await completeChange(root, title, kind);
  } finally {
    picker.dispose();
  }
}

async function completeChange(root: Root, title: string, kind: ChangeSource['kind']): Promise<ChangeSource> {
  switch (kind) {
    case 'base':
      return { kind, ref: await pickRevision(title, 'Pick or type the branch to compare with', branchesOf(root)) };
    case 'commit':
      return resolveCommit(root, await pickRevision(title, 'Pick a commit, or type any revision', commitsOf(root)));
    default:
      return { kind };
  }
}

/** A name such as `HEAD` is resolved now, so that the review stays with its commit when the branch moves on. */
async function resolveCommit(root: Root, revision: string): Promise<ChangeSource> {
  const folder = root.folder.uri.fsPath;
  const { Repository } = await import('../../analysis/changes/git/repository');
  const repository = await Repository.open(folder, {});
  const { oid, subject } = await describeCommit(folder, await repository.resolveCommit(revision));
  return { kind: 'commit', rev: oid, subject };
}

// The lists come from git itself. The editor's Git extension does not open a repository that begins above the folder.
async function branchesOf(root: Root): Promise<Revision[]> {
  return (await otherBranches(root.folder.uri.fsPath)).map((name) => ({ label: withoutIcons(name), revision: name }));
}

async function commitsOf(root: Root): Promise<Revision[]> {
  const commits = await recentCommits(root.folder.uri.fsPath, MOST_COMMITS);
  return commits.map(({ oid, subject }) => ({
    label: withoutIcons(subject),
    description: oid.slice(0, 8),
    revision: oid,
  }));
}

function pickRevision(title: string, placeholder: string, listing: Promise<Revision[]>): Promise<string> {
  const picker = vscode.window.createQuickPick<Revision>();
  Object.assign(picker, { title, placeholder, matchOnDescription: true, busy: true });
  let listed: Revision[] = [];
  const update = (): void => {
    const typed = picker.value.trim();
    const isNew = typed !== '' && !listed.some(({ revision }) => revision === typed);
    picker.items = [...listed, ...(isNew ? [{ label: typed, description: 'as typed', revision: typed }] : [])];
  };
  void listing.catch(logFailure).then((found) => {
    listed = found ?? [];
    picker.busy = false;
    update();
  });
  return new Promise<string>((resolve, reject) => {
    picker.onDidChangeValue(update);
    picker.onDidAccept(() => {
      const revision = picker.selectedItems[0]?.revision ?? picker.value.trim();
      if (revision !== '') resolve(revision);
    });
    picker.onDidHide(() => reject(new vscode.CancellationError()));
    picker.show();
  }).finally(() => picker.dispose());
}
