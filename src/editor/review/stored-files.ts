// Files as git stores them, shown as read-only documents: the old side of a diff, a past commit's files and staged files.
// An address holds all that is needed to read its file, so such an editor comes back after a reload.
import * as vscode from 'vscode';
import { abbreviate } from '../../analysis/changes/git/entries';
import { UserError } from '../../common/errors';
import { withEditorSteps } from '../../common/next-steps';
import { Owner } from '../lifetime';
import { GIT_IS_NOT_RUN, requireTrust } from '../trust';
import type { Root } from '../workspace/root';
import type { Roots } from '../workspace/roots';

/** package.json names it too, to activate the extension and to put an address's `label` in the editor's tab. */
const SCHEME = 'blast-radius';
const OBJECT_ID = /^[0-9a-f]{40,64}$/;

/** With neither a commit nor a blob it is the empty text, which a diff shows in place of a missing file. */
interface Version {
  label: string;
  commit?: string;
  blob?: string;
}

interface Address extends Version {
  root: string;
  file: string;
}

export function storedUri(root: Root, file: string, version: Version): vscode.Uri {
  const address: Address = { ...version, root: root.key, file };
  return vscode.Uri.from({ scheme: SCHEME, path: root.uriOf(file).path, query: JSON.stringify(address) });
}

export function commitUri(root: Root, file: string, commit: string): vscode.Uri {
  return storedUri(root, file, { label: abbreviate(commit), commit });
}

export class StoredFiles extends Owner implements vscode.FileSystemProvider {
  /** Git's objects never change. */
  readonly onDidChangeFile = this.own(new vscode.EventEmitter<vscode.FileChangeEvent[]>()).event;

  constructor(private readonly roots: Roots) {
    super();
    this.own(vscode.workspace.registerFileSystemProvider(SCHEME, this, { isCaseSensitive: true, isReadonly: true }));
  }

  stat(): vscode.FileStat {
    return { type: vscode.FileType.File, ctime: 0, mtime: 0, size: 0 };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    try {
      return await this.read(uri);
    } catch (error) {
      throw error instanceof UserError ? vscode.FileSystemError.Unavailable(withEditorSteps(error.message)) : error;
    }
  }

  private async read(uri: vscode.Uri): Promise<Uint8Array> {
    requireTrust(GIT_IS_NOT_RUN);
    const { root: key, file, commit, blob, label } = JSON.parse(uri.query || '{}') as Partial<Address>;
    const root = this.roots.get(key ?? '');
    const object = commit ?? blob;
    if (!root || !file || (object !== undefined && !OBJECT_ID.test(object)))
      throw vscode.FileSystemError.FileNotFound(uri);
    if (object === undefined) return new Uint8Array();

    const { Repositories } = await import('../../analysis/changes/git/repositories');
    const found = (await Repositories.open(root.folders, {})).locate(file);
    if (!found) throw vscode.FileSystemError.FileNotFound(uri);
    const { repository, path } = found;
    const oid = commit ? await repository.blobIn(commit, path) : object;
    if (!oid) throw new UserError(`Commit ${label} has no ${file}.`);
    const { bytes, filter } = (await repository.checkOut([{ path, oid }]))[0]!;
    if (!bytes) throw new UserError(`git stores ${file} through the filter "${filter}", which is not run.`);
    return bytes;
  }

  watch(): vscode.Disposable {
    return new vscode.Disposable(() => undefined);
  }

  readonly readDirectory = (): [] => [];
  readonly createDirectory = refuse;
  readonly writeFile = refuse;
  readonly delete = refuse;
  readonly rename = refuse;
}

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}
