import * as vscode from 'vscode';
import { UserError } from '../../common/errors';
import { isFolder, type Folders } from '../../common/folders';
import { hashOf } from '../../common/hash';
import { toWorkspacePath } from '../../common/paths';
import { notify, RemediableError } from '../failures';
import { Owner } from '../lifetime';
import { setContext } from '../settings';
import { STAYS_OPEN } from '../pickers';
import { Root } from './root';

/** A file or folder, as the engine names it. */
export interface RootedPath {
  root: Root;
  file: string;
}

const ALONE = 'alone ';
const TOLD_KEY = 'folder messages';

/**
 * The workspace's graph, as its folders come and go. All folders are one graph in one engine. A card is the exception:
 * it is committed with its folder and is about that folder alone, so among several folders it gets an engine of its own.
 */
export class Roots extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<Root>());
  /** Fires when a root is added or removed, or its answers may be out of date. */
  readonly onDidChange = this.changed.event;
  private readonly removed = this.own(new vscode.EventEmitter<Root>());
  readonly onDidRemove = this.removed.event;
  private readonly shrunk = this.own(new vscode.EventEmitter<Root>());
  /** Fires when a root stays and one of its other folders is closed. */
  readonly onDidLoseFolder = this.shrunk.event;
  private readonly progressed = this.own(new vscode.EventEmitter<Root>());
  readonly onDidProgress = this.progressed.event;

  /** The graph of all folders. Undefined while none is open. */
  whole: Root | undefined;
  private readonly aloneByKey = new Map<string, Root>();

  constructor(private readonly context: vscode.ExtensionContext) {
    super();
    this.own(vscode.workspace.onDidChangeWorkspaceFolders(() => this.followFolders()));
    this.followFolders();
  }

  /** The whole graph, and those that cards have asked for. */
  get all(): Root[] {
    return [...(this.whole ? [this.whole] : []), ...this.aloneByKey.values()];
  }

  get(key: string): Root | undefined {
    if (key === this.whole?.key) return this.whole;
    const folder = foldersOnDisk().find(({ uri }) => key === ALONE + uri.toString());
    return folder && this.alone(folder);
  }

  require(): Root {
    if (this.whole) return this.whole;
    throw new RemediableError('Open a folder first: Blast Radius reads the code of a folder on disk.', {
      title: 'Open Folder',
      command: 'vscode.openFolder',
    });
  }

  locate(uri: vscode.Uri): RootedPath | undefined {
    const root = this.whole;
    const file = root?.pathOf(uri);
    return root && file !== undefined ? { root, file } : undefined;
  }

  /** The graph of one folder without the others, for its card. */
  alone(folder: vscode.WorkspaceFolder): Root {
    const whole = this.require();
    if (whole.workspaceFolders.length === 1) return whole;
    const key = ALONE + folder.uri.toString();
    if (!this.aloneByKey.has(key)) this.aloneByKey.set(key, this.create(key, folder));
    return this.aloneByKey.get(key)!;
  }

  /** `alone` for the only folder, or that of the active editor, or one that the user picks. */
  async chooseAlone(): Promise<Root> {
    const whole = this.require();
    if (whole.workspaceFolders.length === 1) return whole;
    const active = vscode.window.activeTextEditor?.document.uri;
    const folder =
      (active && vscode.workspace.getWorkspaceFolder(active)) ??
      (await vscode.window.showWorkspaceFolderPick(STAYS_OPEN));
    if (!folder) throw new vscode.CancellationError();
    if (folder.uri.scheme !== 'file') throw new UserError(`${folder.name} is not a folder on disk.`);
    return this.alone(folder);
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map((root) => root.close()));
  }

  private followFolders(): void {
    const folders = foldersOnDisk();
    const first = rootAmong(folders);
    const isOpen = ({ uri }: vscode.WorkspaceFolder): boolean =>
      folders.some((each) => each.uri.toString() === uri.toString());
    for (const root of this.aloneByKey.values()) if (!isOpen(root.folder)) this.remove(root);
    // Earlier answers hold paths from the old root, so they go with their graph.
    const { whole } = this;
    if (whole && whole.key !== first?.uri.toString()) this.remove(whole);
    if (!first) return;
    this.whole ??= this.create(first.uri.toString(), first);
    const hasLostFolder = !this.whole.workspaceFolders.every(isOpen);
    this.whole.mount(folders);
    if (hasLostFolder) this.shrunk.fire(this.whole);
    this.tellOnce(messagesOn(this.whole.folders));
    this.changed.fire(this.whole);
  }

  private create(key: string, folder: vscode.WorkspaceFolder): Root {
    const { storageUri, globalStorageUri, extensionUri } = this.context;
    const name = hashOf(folder.uri.toString()).slice(0, 16);
    const root = new Root(key, folder, {
      cacheFolder: vscode.Uri.joinPath(storageUri ?? globalStorageUri, name).fsPath,
      assetsFolder: vscode.Uri.joinPath(extensionUri, 'dist').fsPath,
    });
    // These listeners end with the root, which owns the emitters.
    root.onDidChange(() => this.changed.fire(root));
    root.onDidProgress(() => this.reportProgress(root));
    return root;
  }

  private remove(root: Root): void {
    if (root === this.whole) this.whole = undefined;
    this.aloneByKey.delete(root.key);
    void root.close();
    this.removed.fire(root);
    this.changed.fire(root);
    this.reportProgress(root);
  }

  /** Many workspaces have nested folders on purpose, so a message is not repeated in each new window. */
  private tellOnce(messages: string[]): void {
    const { workspaceState } = this.context;
    const told = workspaceState.get<string[]>(TOLD_KEY, []);
    const news = messages.filter((message) => !told.includes(message));
    if (news.length > 0) void notify('information', `Blast Radius: ${news.join(' ')}`);
    if (messages.length + told.length > 0) void workspaceState.update(TOLD_KEY, messages);
  }

  private reportProgress(root: Root): void {
    void setContext(
      'indexing',
      this.all.some(({ progress }) => progress),
    );
    void setContext(
      'indexStopped',
      this.all.some(({ isStopped }) => isStopped),
    );
    this.progressed.fire(root);
  }
}

function foldersOnDisk(): vscode.WorkspaceFolder[] {
  return (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
}

/** The first folder that exists and lies in no other. Paths are relative to it. */
function rootAmong(folders: readonly vscode.WorkspaceFolder[]): vscode.WorkspaceFolder | undefined {
  if (folders.length < 2) return folders[0];
  const present = folders.filter(({ uri }) => isFolder(uri.fsPath));
  const isNested = ({ uri }: vscode.WorkspaceFolder): boolean =>
    present.some((outer) => toWorkspacePath(outer.uri.fsPath, uri.fsPath));
  return present.find((folder) => !isNested(folder)) ?? folders[0];
}

function messagesOn(folders: Folders): string[] {
  const missing = folders.others.filter((top) => !isFolder(folders.absolute(top)));
  return [
    ...[...folders.nested, ...folders.leftOut].map(({ file, reason }) => `The folder ${file} ${reason}.`),
    ...missing.map((top) => `The folder ${top} is missing.`),
  ];
}
