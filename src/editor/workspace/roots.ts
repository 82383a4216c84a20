import * as vscode from 'vscode';
import { hashOf } from '../../common/hash';
import { RemediableError } from '../failures';
import { Owner } from '../lifetime';
import { setContext } from '../settings';
import { Root } from './root';

/** A file or folder, as its root's engine names it. */
export interface RootedPath {
  root: Root;
  file: string;
}

/** The workspace's folders, as they come and go. */
export class Roots extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<Root>());
  /** Fires when a root is added or removed, or its answers may be out of date. */
  readonly onDidChange = this.changed.event;
  private readonly removed = this.own(new vscode.EventEmitter<Root>());
  readonly onDidRemove = this.removed.event;
  private readonly progressed = this.own(new vscode.EventEmitter<Root>());
  readonly onDidProgress = this.progressed.event;

  private readonly byKey = new Map<string, Root>();

  constructor(private readonly context: vscode.ExtensionContext) {
    super();
    this.own(vscode.workspace.onDidChangeWorkspaceFolders(() => this.followFolders()));
    this.followFolders();
  }

  get all(): Root[] {
    return [...this.byKey.values()];
  }

  get(key: string): Root | undefined {
    return this.byKey.get(key);
  }

  /** Every root; there is at least one. */
  require(): [Root, ...Root[]] {
    const [first, ...others] = this.all;
    if (first) return [first, ...others];
    throw new RemediableError('Open a folder first: Blast Radius reads the code of a folder on disk.', {
      title: 'Open Folder',
      command: 'vscode.openFolder',
    });
  }

  locate(uri: vscode.Uri): RootedPath | undefined {
    const folder = vscode.workspace.getWorkspaceFolder(uri);
    const root = folder && this.get(folder.uri.toString());
    const file = root?.pathOf(uri);
    return root && file !== undefined ? { root, file } : undefined;
  }

  /** The only root, or that of the active editor. */
  current(): Root | undefined {
    const [first, ...others] = this.require();
    const active = vscode.window.activeTextEditor?.document.uri;
    return others.length === 0 ? first : active && this.locate(active)?.root;
  }

  async choose(): Promise<Root> {
    const current = this.current();
    if (current) return current;
    const folder = await vscode.window.showWorkspaceFolderPick();
    const root = folder && this.get(folder.uri.toString());
    if (!root) throw new vscode.CancellationError();
    return root;
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map((root) => root.close()));
  }

  private followFolders(): void {
    const folders = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
    for (const root of this.all) {
      if (folders.some(({ uri }) => uri.toString() === root.key)) continue;
      this.byKey.delete(root.key);
      void root.close();
      this.removed.fire(root);
      this.changed.fire(root);
      this.reportProgress(root);
    }
    for (const folder of folders) if (!this.byKey.has(folder.uri.toString())) this.add(folder);
  }

  private add(folder: vscode.WorkspaceFolder): void {
    const { storageUri, globalStorageUri, extensionUri } = this.context;
    const name = hashOf(folder.uri.toString()).slice(0, 16);
    const root = new Root(folder, {
      cacheFolder: vscode.Uri.joinPath(storageUri ?? globalStorageUri, name).fsPath,
      assetsFolder: vscode.Uri.joinPath(extensionUri, 'dist').fsPath,
    });
    // These listeners end with the root, which owns the emitters.
    root.onDidChange(() => this.changed.fire(root));
    root.onDidProgress(() => this.reportProgress(root));
    this.byKey.set(root.key, root);
    this.changed.fire(root);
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
