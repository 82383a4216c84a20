import * as vscode from 'vscode';
import { describeCommit, otherBranches, recentCommits } from '../../analysis/changes/git/history';
import type { Repositories } from '../../analysis/changes/git/repositories';
import type { ChangeSource } from '../../analysis/changes/model';
import { groupBy } from '../../common/collections';
import type { App } from '../app';
import { logFailure, withoutIcons } from '../failures';
import { GIT_IS_NOT_RUN, requireTrust } from '../trust';
import type { Root } from '../workspace/root';
import { STAYS_OPEN } from '../pickers';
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

export async function reviewChanges(app: App): Promise<void> {
  const root = app.roots.require();
  requireTrust(GIT_IS_NOT_RUN);
  await present(app, root, { kind: 'change', change: await pickChange(root, 'Review Changes') });
}

export async function pickChange(root: Root, title: string): Promise<ChangeSource> {
  const picker = vscode.window.createQuickPick<(typeof KINDS)[number]>();
  Object.assign(picker, STAYS_OPEN, { title, placeholder: 'Which changes?', items: KINDS });
  try {
    const kind = await new Promise<ChangeSource['kind']>((resolve, reject) => {
      picker.onDidAccept(() => picker.selectedItems[0] && resolve(picker.selectedItems[0].source));
      picker.onDidHide(() => reject(new vscode.CancellationError()));
      picker.show();
    });
    // This picker stays until the next replaces it. Closing would give the focus to the panel, and so take it from the next.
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

async function repositoriesOf({ folders }: Root): Promise<Repositories['byTop']> {
  const { Repositories } = await import('../../analysis/changes/git/repositories');
  return (await Repositories.open(folders, {})).byTop;
}

/** A name such as `HEAD` is resolved now, so that the review stays with its commit when the branch moves on. */
async function resolveCommit(root: Root, revision: string): Promise<ChangeSource> {
  const all = [...(await repositoriesOf(root))];
  const known = await Promise.all(all.map(([, repository]) => repository.findCommit(revision)));
  const [top, repository] = all[known.findIndex(Boolean)] ?? all[0]!;
  const { oid, subject } = await describeCommit(root.folders.absolute(top), await repository.resolveCommit(revision));
  return { kind: 'commit', rev: oid, subject };
}

/**
 * The revisions of all folders, each once. Among several repositories, each says which folders have it. The lists come
 * from git itself, since the editor's Git extension does not open a repository that begins above the folder.
 */
async function revisionsOf(root: Root, list: (folder: string) => Promise<Revision[]>): Promise<Revision[]> {
  const tops = [...(await repositoriesOf(root)).keys()];
  const lists = await Promise.all(tops.map((top) => list(root.folders.absolute(top))));
  const found = lists.flatMap((items, index) =>
    items.map((item) => ({ item, folder: tops[index] || root.folder.name })),
  );
  return Array.from(groupBy(found, ({ item }) => item.revision).values(), (some) => {
    const { item } = some[0]!;
    const folders = tops.length > 1 && withoutIcons(some.map(({ folder }) => folder).join(', '));
    return { ...item, description: [item.description, folders].filter(Boolean).join(' · ') };
  });
}

function branchesOf(root: Root): Promise<Revision[]> {
  return revisionsOf(root, async (folder) =>
    (await otherBranches(folder)).map((name) => ({ label: withoutIcons(name), revision: name })),
  );
}

function commitsOf(root: Root): Promise<Revision[]> {
  return revisionsOf(root, async (folder) =>
    (await recentCommits(folder, MOST_COMMITS)).map(({ oid, subject }) => ({
      label: withoutIcons(subject),
      description: oid.slice(0, 8),
      revision: oid,
    })),
  );
}

function pickRevision(title: string, placeholder: string, listing: Promise<Revision[]>): Promise<string> {
  const picker = vscode.window.createQuickPick<Revision>();
  Object.assign(picker, STAYS_OPEN, { title, placeholder, matchOnDescription: true, busy: true });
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
