import * as vscode from 'vscode';
import type { Engine } from '../../engine/api';
import { Owner } from '../lifetime';
import { GitWatcher } from './git-watcher';

const NEVER_SOURCE = /(^|\/)(\.git|node_modules)\//;

interface Watched {
  folders: readonly vscode.WorkspaceFolder[];
  pathOf(uri: vscode.Uri): string | undefined;
  onEdit(): void;
}

/**
 * Collects what changed on disk and in open editors, and hands it to the engine just before a question.
 *
 * The editor's watcher is not enough: it is silent about whatever `files.watcherExclude` names. So the engine also looks
 * at every file's size and times whenever another program is likely to have written some, which is when the window
 * regains focus and when git's state changes.
 */
export class EditFeed extends Owner {
  private readonly onDisk = new Set<string>();
  private readonly inEditors = new Map<string, vscode.TextDocument>();
  private readonly unsaved = new Set<string>();
  private isRescanDue = false;

  constructor(
    private readonly engine: Engine,
    private readonly watched: Watched,
  ) {
    super();
    const { workspace } = vscode;
    for (const folder of watched.folders) {
      const watcher = this.own(workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, '**')));
      for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) {
        this.own(event((uri) => this.noteFile(uri)));
      }
      // Staging and committing also change what a review compares, although no source changes.
      if (workspace.isTrusted) this.own(new GitWatcher(folder.uri, () => this.noteUnknownChange()));
    }
    this.own(workspace.onDidChangeTextDocument(({ document }) => this.noteDocument(document)));
    this.own(workspace.onDidCloseTextDocument((document) => this.noteDocument(document)));
    // The watcher reports a save late, and a question right after it must see the new text.
    this.own(workspace.onDidSaveTextDocument((document) => this.noteFile(document.uri)));
    for (const document of workspace.textDocuments) if (document.isDirty) this.noteDocument(document);

    let wasFocused = vscode.window.state.focused;
    this.own(
      vscode.window.onDidChangeWindowState(({ focused }) => {
        if (focused && !wasFocused) this.noteUnknownChange();
        wasFocused = focused;
      }),
    );
  }

  flush(): void {
    for (const [path, document] of this.inEditors) {
      if (document.isDirty && !document.isClosed) {
        this.unsaved.add(path);
        this.engine.setUnsaved(path, document.getText());
      } else {
        if (this.unsaved.delete(path)) this.engine.setUnsaved(path, undefined);
        // A clean document changes when the editor reloads it, which can come before the watcher's event.
        this.onDisk.add(path);
      }
    }
    if (this.onDisk.size > 0) this.engine.invalidate([...this.onDisk]);
    if (this.isRescanDue) this.engine.invalidate();
    this.isRescanDue = false;
    this.inEditors.clear();
    this.onDisk.clear();
  }

  private noteUnknownChange(): void {
    this.isRescanDue = true;
    this.watched.onEdit();
  }

  private noteFile(uri: vscode.Uri): void {
    const path = this.watched.pathOf(uri);
    if (path === undefined || path === '.' || NEVER_SOURCE.test(path)) return;
    this.onDisk.add(path);
    this.watched.onEdit();
  }

  private noteDocument(document: vscode.TextDocument): void {
    const path = this.watched.pathOf(document.uri);
    if (path === undefined || NEVER_SOURCE.test(path)) return;
    if (document.isClosed && !this.unsaved.has(path) && !this.inEditors.has(path)) return;
    this.inEditors.set(path, document);
    this.watched.onEdit();
  }
}
