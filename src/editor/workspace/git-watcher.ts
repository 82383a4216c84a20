import * as vscode from 'vscode';
import { Git, NoRepositoryError } from '../../common/git';
import { logFailure } from '../failures';
import { Owner } from '../lifetime';

/**
 * The files that staging, committing and switching write, by their folder within git's directory. The patterns hold no
 * slash, since only such watchers are exempt from `files.watcherExclude`.
 */
const STATE_FILES = { '.': '{HEAD,index}', logs: 'HEAD', reftable: 'tables.list' };

/**
 * Tells when git's state changes for a folder. Git is asked where that state is, because it lies outside the folder in a
 * linked work tree, in a submodule and in a subfolder of a repository.
 */
export class GitWatcher extends Owner {
  private readonly search = new AbortController();

  constructor(
    folder: vscode.Uri,
    private readonly onChange: () => void,
  ) {
    super();
    this.own(new vscode.Disposable(() => this.search.abort()));
    this.start(folder).catch((error) => error instanceof NoRepositoryError || logFailure(error));
  }

  private async start(folder: vscode.Uri): Promise<void> {
    const { signal } = this.search;
    const found = await new Git(folder.fsPath, { signal }).answer(['rev-parse', '--absolute-git-dir']);
    if (signal.aborted) return;
    // With no repository yet, this is where `git init` would make one. The editor waits for a missing path.
    const gitDirectory = found ? vscode.Uri.file(found) : vscode.Uri.joinPath(folder, '.git');
    for (const [subfolder, names] of Object.entries(STATE_FILES)) {
      const pattern = new vscode.RelativePattern(vscode.Uri.joinPath(gitDirectory, subfolder), names);
      const watcher = this.own(vscode.workspace.createFileSystemWatcher(pattern));
      for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) {
        this.own(event(() => this.onChange()));
      }
    }
  }
}
