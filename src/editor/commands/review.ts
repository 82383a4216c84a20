import * as vscode from 'vscode';
import type { ChangeSource } from '../../analysis/changes/model';
import type { App } from '../app';
import { logFailure } from '../failures';
import { GIT_IS_NOT_RUN, requireTrust } from '../trust';
import type { Root } from '../workspace/root';
import type { Roots } from '../workspace/roots';
import { present } from './graph';

const MOST_COMMITS = 100;

/** The part of the built-in Git extension's API that fills the lists. Without it, a name can still be typed. */
interface GitRepository {
  getBranch(name: 'HEAD'): Promise<{ name?: string }>;
  getBranches(query: { remote: boolean; sort: 'committerdate' }): Promise<{ name?: string }[]>;
  log(options: { maxEntries: number }): Promise<{ hash: string; message: string }[]>;
}
interface GitExtension {
  getAPI(version: 1): { getRepository(uri: vscode.Uri): GitRepository | null };
}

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
  return uri instanceof vscode.Uri ? roots.locate(uri)?.root : undefined;
}

export async function pickChange(root: Root, title: string): Promise<ChangeSource> {
  const chosen = await vscode.window.showQuickPick(KINDS, { title, placeHolder: 'Which changes?' });
  if (!chosen) throw new vscode.CancellationError();
  const kind = chosen.source;
  switch (kind) {
    case 'base':
      return { kind, ref: await pickRevision(title, 'Pick or type the branch to compare with', branchesOf(root)) };
    case 'commit':
      return { kind, rev: await pickRevision(title, 'Pick a commit, or type any revision', commitsOf(root)) };
    default:
      return { kind };
  }
}

async function repositoryOf(root: Root): Promise<GitRepository | undefined> {
  const git = await vscode.extensions.getExtension<GitExtension>('vscode.git')?.activate();
  return git?.getAPI(1).getRepository(root.folder.uri) ?? undefined;
}

async function branchesOf(root: Root): Promise<Revision[]> {
  const repository = await repositoryOf(root);
  if (!repository) return [];
  const [head, branches] = await Promise.all([
    repository.getBranch('HEAD'),
    repository.getBranches({ remote: true, sort: 'committerdate' }),
  ]);
  return branches.flatMap(({ name }) => (name && name !== head.name ? [{ label: name, revision: name }] : []));
}

async function commitsOf(root: Root): Promise<Revision[]> {
  const commits = (await (await repositoryOf(root))?.log({ maxEntries: MOST_COMMITS })) ?? [];
  return commits.map(({ hash, message }) => ({
    label: message.split('\n', 1).join(''),
    description: hash.slice(0, 8),
    revision: hash,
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
