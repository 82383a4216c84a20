// The repositories of all mounted folders, as one change.
//
// Each folder asks its own git, and its paths are then made relative to the root. What a `ChangeSource` means there:
// - The work tree and the staged files: each repository's own, against its own HEAD.
// - A base: each repository that knows the ref is compared with its own merge base. One that does not shows its
//   uncommitted changes, with a note. If none knows it, that is an error.
// - A commit belongs to one repository: the first that knows it, the root's first. So `HEAD` is the root's last commit.
// A folder with no repository, or none with that commit, is the same on both sides, as it is on disk. A nested folder
// counts here if it has a repository of its own, as a submodule has.
import { UserError } from '../../../common/errors';
import { below, inFolder, innermostOf, isFolder, type Folders } from '../../../common/folders';
import { NoRepositoryError } from '../../../common/git';
import { compareText } from '../../../common/order';
import { groupBy } from '../../../common/collections';
import type { ChangeSource, FolderNote } from '../model';
import { Repository, type CheckedOutFile, type RepositoryOptions, type StoredFile } from './repository';
import { listVersions, type FolderVersions } from './versions';

/** A change in all folders. Paths are relative to the root. */
export interface Versions extends Pick<FolderVersions, 'description' | 'changed' | 'fromWorkTree' | 'untracked'> {
  /** The folders that have a repository. */
  tracked: string[];
  /** For each folder that was compared, the commit that its change would be merged into. */
  targets: Map<string, string | undefined>;
  /** The id of the commit that is the new side, if one is. It holds for the folders in `targets`. */
  commit?: string;
  /** How many changed paths of the repositories lie in no mounted folder. */
  outsideRoot: number;
  folderNotes: FolderNote[];
}

export class Repositories {
  private constructor(
    private readonly folders: Folders,
    /** By the top of each folder that has one, the root first. */
    readonly byTop: ReadonlyMap<string, Repository>,
    private readonly notes: readonly FolderNote[],
  ) {}

  /** Rejects with a `NoRepositoryError` only if no folder has a repository. */
  static async open(folders: Folders, options: RepositoryOptions): Promise<Repositories> {
    const byTop = new Map<string, Repository>();
    const notes: FolderNote[] = [];
    let firstError: Error | undefined;
    const nested = folders.nested.map(({ file }) => file);
    for (const top of [...folders.tops, ...nested].filter((each) => isFolder(folders.absolute(each)))) {
      try {
        const open = (followsHook?: boolean): Promise<Repository> =>
          Repository.open(folders.absolute(top), { ...options, followsHook });
        const repository = await open(!top && options.followsHook);
        const outer = innermostOf(byTop.keys(), top);
        if (outer !== undefined && byTop.get(outer)!.place === repository.place) continue;
        // The index that a hook is given is that of the root's repository, which may hold other folders too.
        const isRoots = repository.place === byTop.get('')?.place;
        byTop.set(top, isRoots && options.followsHook ? await open(true) : repository);
      } catch (error) {
        if (!(error instanceof NoRepositoryError)) throw error;
        firstError ??= error;
        if (!notes.some(({ folder }) => folder === folders.topOf(top)))
          notes.push({ folder: top, reason: 'has no git repository, so its own changes are not known' });
      }
    }
    if (firstError && !byTop.size) throw firstError;
    return new Repositories(folders, byTop, notes);
  }

  /** The repository that has a file's versions, with the folder that it was opened in and the file's path there. */
  locate(file: string): { top: string; repository: Repository; path: string } | undefined {
    const top = innermostOf(this.byTop.keys(), file);
    return top === undefined ? undefined : { top, repository: this.byTop.get(top)!, path: below(top, file) };
  }

  /** `unsaved` are the paths that have unsaved text in an editor, which git cannot see. */
  async versions(source: ChangeSource, unsaved: readonly string[]): Promise<Versions> {
    const { folders } = this;
    const folderNotes = [...this.notes];
    const parts: (FolderVersions & { top: string })[] = [];
    for (const [top, own] of await this.sourcesFor(source, folderNotes)) {
      const inside = unsaved.filter((path) => this.locate(path)?.top === top).map((path) => below(top, path));
      parts.push({ top, ...(await namingFolder(top, listVersions(this.byTop.get(top)!, own, inside))) });
    }
    const outside = new Set(parts.flatMap((part) => part.outside));
    return {
      description: describe(parts, this.byTop.size + this.notes.length),
      tracked: [...this.byTop.keys()],
      commit: parts[0]?.commit,
      targets: new Map(parts.map(({ top, target }) => [top, target])),
      changed: parts
        .flatMap(({ top, changed }) => changed.map((each) => ({ ...each, path: inFolder(top, each.path) })))
        .sort((a, b) => compareText(a.path, b.path)),
      fromWorkTree: new Map(
        parts.flatMap(({ top, fromWorkTree }) => Array.from(fromWorkTree, ([path, to]) => [inFolder(top, path), to])),
      ),
      untracked: new Set(parts.flatMap(({ top, untracked }) => Array.from(untracked, (path) => inFolder(top, path)))),
      outsideRoot: [...outside].filter((file) => !folders.others.length || folders.pathOfReal(file) === undefined)
        .length,
      folderNotes,
    };
  }

  /** The files in the same order, each in the form that it would have in its work tree. */
  async checkOut(files: readonly StoredFile[]): Promise<CheckedOutFile[]> {
    const checkedOut = new Map<StoredFile, CheckedOutFile>();
    for (const [top, own] of groupBy(files, ({ path }) => this.locate(path)!.top)) {
      const inside = own.map(({ path, oid }) => ({ path: below(top, path), oid }));
      const results = await namingFolder(top, this.byTop.get(top)!.checkOut(inside));
      own.forEach((file, index) => checkedOut.set(file, results[index]!));
    }
    return files.map((file) => checkedOut.get(file)!);
  }

  /** Whether a file may exist at this path although it is not on disk. It may wherever no git can be asked. */
  async mayHold(path: string, endings: readonly string[]): Promise<boolean> {
    const found = this.locate(path);
    return found?.repository.mayHold(found.path, endings) ?? true;
  }

  /** The folders that have a change, each with what to compare there. */
  private async sourcesFor(source: ChangeSource, notes: FolderNote[]): Promise<[string, ChangeSource][]> {
    const all = [...this.byTop];
    const ref = source.kind === 'base' ? source.ref : source.kind === 'commit' ? source.rev : undefined;
    if (ref === undefined || all.length === 1) return all.map(([top]) => [top, source]);
    const known = await Promise.all(all.map(([, repository]) => repository.findCommit(ref)));
    const owner = all[known.findIndex(Boolean)]?.[1];
    // The first folder then says what is wrong with the ref.
    if (!owner) return [[all[0]![0], source]];
    return all.flatMap(([top, repository], index): [string, ChangeSource][] => {
      if (source.kind === 'commit') return repository.place === owner.place ? [[top, source]] : [];
      if (known[index]) return [[top, source]];
      notes.push({ folder: top, reason: `has no "${ref}", so only its uncommitted changes are reviewed` });
      return [[top, { kind: 'workTree' }]];
    });
  }
}

/** What was compared, said once for the folders where it is the same. */
function describe(parts: readonly (FolderVersions & { top: string })[], folderCount: number): string {
  const groups = [...groupBy(parts, ({ description }) => description)];
  if (groups.length === 1 && parts.length === folderCount) return groups[0]![0];
  return groups.map(([text, some]) => `${text} in ${some.map(({ top }) => top || 'the root').join(', ')}`).join('; ');
}

async function namingFolder<T>(top: string, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    throw top && error instanceof UserError ? new UserError(`In ${top}: ${error.message}`) : error;
  }
}
