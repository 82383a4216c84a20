import fs from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { isDefined } from '../../../common/collections';
import { UserError } from '../../../common/errors';
import { Git, NoRepositoryError, type GitOptions } from '../../../common/git';
import { NEXT_STEPS } from '../../../common/next-steps';
import { conversionsOf, type Conversion } from './conversions';
import { abbreviate, entryOf, isFile, type Entry } from './entries';
import { Objects } from './objects';
import { readIndex, readStatus, type IndexEntry, type Status } from './status';

/** A path that differs between two trees. Undefined: it is not in that tree. */
export interface Difference {
  before: Entry | undefined;
  after: Entry | undefined;
}

export interface RepositoryOptions extends GitOptions {
  /** Whether the objects that a partial clone lacks may be downloaded. */
  mayFetch?: boolean;
}

/** A file of some commit, or of the index. The path is relative to the root. */
export interface StoredFile {
  path: string;
  oid: string;
}

/** A stored file as a checkout would write it. */
export interface CheckedOutFile extends Conversion {
  /** Undefined if only a filter could tell. */
  bytes: Uint8Array | undefined;
}

const DEEPEN = NEXT_STEPS.deepenClone.commandLine;

/** The git repository around one mounted folder, which is called its root here. Its paths are relative to the repository's top. */
export class Repository {
  private readonly objects: Objects;
  private indexEntries: Promise<Map<string, IndexEntry>> | undefined;

  private constructor(
    /** Runs git in the repository's top folder. */
    private readonly git: Git,
    private readonly options: RepositoryOptions,
    private readonly settings: ReadonlyMap<string, string>,
    /** The top's real path. */
    readonly place: string,
    /** The root's path below the top, with a final `/`; empty if it is the top. */
    readonly prefix: string,
    private readonly isShallow: boolean,
    /** Undefined before the first commit. */
    readonly head: string | undefined,
    /** The commit that is being merged in. */
    readonly mergeHead: string | undefined,
  ) {
    this.objects = new Objects(git, settings, options.mayFetch ?? false);
  }

  static async open(root: string, options: RepositoryOptions): Promise<Repository> {
    const git = new Git(root, options);
    const [probe, head, mergeHead] = await Promise.all([
      git.attempt(['rev-parse', '--is-inside-work-tree', '--is-shallow-repository', '--show-prefix']),
      git.answer(['rev-parse', '--quiet', '--verify', 'HEAD']),
      git.answer(['rev-parse', '--quiet', '--verify', 'MERGE_HEAD']),
    ]);
    if (probe.status !== 0 && !probe.complaint.startsWith('not a git repository (or any')) {
      throw new UserError(`git cannot read the repository at ${root}: ${probe.complaint}`);
    }
    const [isInside, isShallow, prefix = ''] = probe.stdout.toString().split('\n');
    if (isInside !== 'true') {
      throw new NoRepositoryError(
        `${root} is not in a git repository, so there is no earlier version to compare with.`,
      );
    }
    if (prefix && (await git.answer(['check-ignore', '.'])) !== undefined) {
      throw new NoRepositoryError(`${root} is ignored by the git repository around it, so it has no earlier version.`);
    }
    const place = resolve(fs.realpathSync.native(root), prefix.replace(/[^/]+/g, '..'));
    const top = new Git(place, options);
    const settings = new Map(await top.settings());
    return new Repository(top, options, settings, place, prefix, isShallow === 'true', head, mergeHead);
  }

  /** The id of the commit that a branch, tag or other revision names. Undefined if there is none. */
  async findCommit(ref: string): Promise<string | undefined> {
    if (ref.startsWith('-'))
      throw new UserError(`"${ref}" is not a branch, tag or commit: those never start with "-".`);
    const object = /^[^\0]+$/.test(ref) && (await this.git.answer(['rev-parse', '--quiet', '--verify', ref]));
    const isObject = object && /^[0-9a-f]+$/.test(object);
    return isObject ? this.git.answer(['rev-parse', '--quiet', '--verify', `${object}^{commit}`]) : undefined;
  }

  async resolveCommit(ref: string): Promise<string> {
    const commit = await this.findCommit(ref);
    if (commit) return commit;
    if (ref.includes('..')) throw new UserError(`"${ref}" is a range. Give one branch, tag or commit.`);
    if (!this.head) throw new UserError(`There is no "${ref}" to compare with: this branch has no commit yet.`);
    const hint = this.isShallow ? ` This clone is shallow, so it may not have been fetched. ${DEEPEN}` : '';
    throw new UserError(`git knows no branch, tag or commit "${ref}".${hint}`);
  }

  async mergeBase(ref: string): Promise<string> {
    const other = await this.resolveCommit(ref);
    if (!this.head) throw new UserError(`There is no merge base with "${ref}": this branch has no commit yet.`);
    // During a merge the work tree descends from both sides, and what came in from `ref` is not this branch's change.
    const base = await this.git.answer(['merge-base', other, this.head, ...(this.mergeHead ? [this.mergeHead] : [])]);
    if (base) return base;
    throw new UserError(
      this.isShallow
        ? `This clone is too shallow to hold the merge base of HEAD and "${ref}". ${DEEPEN}`
        : `HEAD and "${ref}" have no commit in common.`,
    );
  }

  /** Undefined for a commit that has no parent. */
  async firstParent(commit: string): Promise<string | undefined> {
    // `<commit>^` would not do: at the edge of a shallow clone it hides the parent, and every file would look new.
    const parent = /^tree \w+\nparent (\w+)/.exec(await this.git.text(['cat-file', 'commit', commit]))?.[1];
    if (parent && (await this.git.answer(['cat-file', '-e', parent])) === undefined) {
      throw new UserError(`This clone is too shallow to hold the parent of ${abbreviate(commit)}. ${DEEPEN}`);
    }
    return parent;
  }

  /** The paths that differ between two commits. An undefined commit stands for the empty tree. */
  async differences(from: string | undefined, to: string | undefined): Promise<Map<string, Difference>> {
    const differences = new Map<string, Difference>();
    if (from === to) return differences;
    if (this.objects.isPartial) await this.obtainTrees([from, to].filter(isDefined));
    const empty = from && to ? '' : (await this.git.text(['hash-object', '-t', 'tree', '--stdin'])).trim();
    const options = ['-r', '-z', '--raw', '--no-abbrev', '--no-renames', '--ignore-submodules=none'];
    const records = await this.git.records(['diff-tree', ...options, from ?? empty, to ?? empty, '--']);
    for (let i = 0; i < records.length; i += 2) {
      const [oldMode, newMode, oldOid, newOid] = records[i]!.slice(1).split(' ');
      differences.set(records[i + 1]!, { before: entryOf(oldMode, oldOid), after: entryOf(newMode, newOid) });
    }
    return differences;
  }

  /** The stored content of the first of these paths that is a file in a commit. */
  async readFirstOf(commit: string, paths: readonly string[]): Promise<Uint8Array | undefined> {
    if (this.objects.isPartial) await this.obtainTrees([commit]);
    const files = new Map<string, string>();
    for (const record of await this.git.records(['ls-tree', '-z', commit, '--', ...paths])) {
      const [mode, type, oid, path] = record.split(/[ \t]/) as [string, string, string, string];
      if (type === 'blob' && isFile({ mode, oid })) files.set(path, oid);
    }
    const oid = paths.map((path) => files.get(path)).find(isDefined);
    return oid === undefined ? undefined : (await this.objects.read([oid])).get(oid);
  }

  status(): Promise<Map<string, Status>> {
    const { git, settings, objects } = this;
    return readStatus({
      git,
      settings,
      objects,
      index: () => this.index(),
      isSubmoduleChanged: (folder, commit) => this.isSubmoduleChanged(folder, commit),
    });
  }

  index(): Promise<ReadonlyMap<string, IndexEntry>> {
    return (this.indexEntries ??= readIndex(this.git));
  }

  /**
   * Whether a file may exist at this path below the root although it is not on disk. Either git tracks it, as in a
   * sparse checkout, or git cannot tell: it ignores the path with one of these endings, or the path is in a submodule.
   */
  async mayHold(path: string, endings: readonly string[]): Promise<boolean> {
    const full = this.prefix + path;
    const literal = full.replace(/[\\*?[]/g, '\\$&');
    const [tracked, ignored] = await Promise.all([
      this.git.attempt(['ls-files', '-z', '--', ...['', '.*', '/*'].map((rest) => `./${literal}${rest}`)]),
      this.git.attempt(['check-ignore', '-z', '--stdin'], endings.map((ending) => `./${full}${ending}\0`).join('')),
    ]);
    return tracked.status !== 0 || tracked.stdout.length > 0 || ignored.status !== 1;
  }

  /** The files in the same order, each in the form that it would have in the work tree. `$Id$` is left as it is stored. */
  async checkOut(files: readonly StoredFile[]): Promise<CheckedOutFile[]> {
    const { git, objects } = this;
    const paths = files.map(({ path }) => this.prefix + path);
    if (objects.isPartial) await objects.obtain([...files.map(({ oid }) => oid), ...(await this.attributeFiles())]);
    const conversions = await conversionsOf(git, this.settings, [...new Set(paths)]);
    const blobs = await objects.read(files.flatMap(({ oid }, i) => (conversions.get(paths[i]!)!.isSmudged ? [] : oid)));
    const checkedOut: CheckedOutFile[] = [];
    for (const [i, { oid }] of files.entries()) {
      const conversion = conversions.get(paths[i]!)!;
      let bytes = conversion.isSmudged ? undefined : blobs.get(oid);
      // The runner has emptied the filter drivers, so this applies only the conversions that are built into git.
      if (bytes && conversion.isReencoded)
        bytes = await git.bytes(['cat-file', '--filters', `--path=${paths[i]}`, oid]);
      checkedOut.push({ ...conversion, bytes });
    }
    return checkedOut;
  }

  /** The blob that a commit, given by its id, has at a path below the root. */
  blobIn(commit: string, path: string): Promise<string | undefined> {
    return this.git.answer(['rev-parse', '--quiet', '--verify', `${commit}:${this.prefix}${path}`]);
  }

  /** The blobs of the .gitattributes files. Git reads them from its objects if a sparse checkout leaves them out. */
  private async attributeFiles(): Promise<string[]> {
    return [...(await this.index())].flatMap(([path, { oid }]) =>
      posix.basename(path) === '.gitattributes' ? oid : [],
    );
  }

  /** Fetches the trees of these commits. A treeless clone has only the trees of the commits that it has checked out. */
  private async obtainTrees(commits: readonly string[]): Promise<void> {
    const texts = await Promise.all(commits.map((commit) => this.git.text(['cat-file', 'commit', commit])));
    await this.objects.obtain(texts.map((text) => /^tree (\w+)/.exec(text)![1]!));
  }

  private async isSubmoduleChanged(folder: string, commit: string): Promise<boolean> {
    if (!fs.existsSync(join(folder, '.git'))) return false;
    const submodule = await Repository.open(folder, { ...this.options, followsHook: false });
    // If the folder's `.git` is not a repository, git finds the enclosing repository.
    if (submodule.prefix) return false;
    return submodule.head !== commit || (await submodule.status()).size > 0;
  }
}
