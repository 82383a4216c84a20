import { UserError } from '../../../common/errors';
import { Git, NoRepositoryError } from '../../../common/git';

/** One version of a path in git's objects. */
export interface Entry {
  mode: string;
  oid: string;
}

/** A path that differs between two trees. Undefined: it is not in that tree. */
export interface Difference {
  before: Entry | undefined;
  after: Entry | undefined;
}

/** A path where HEAD, the index and the work tree do not all agree. */
export interface Status {
  head: Entry | undefined;
  index: Entry | undefined;
  /** The work tree differs from the index. */
  isUnstaged: boolean;
  isConflicted: boolean;
}

export const SUBMODULE_MODE = '160000';
export const LINK_MODE = '120000';

const DEEPEN = 'Run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`.';
/** Far above the size of any file that is indexed or shown. */
const MAX_BLOB_BYTES = 16 << 20;

/** The git repository around a root. Its paths are relative to the repository's top. */
export class Repository {
  private constructor(
    private readonly git: Git,
    /** The root's path below the top, with a final `/`; empty if it is the top. */
    readonly prefix: string,
    private readonly isShallow: boolean,
    /** Undefined before the first commit. */
    readonly head: string | undefined,
    /** The commit that is being merged in. */
    readonly mergeHead: string | undefined,
  ) {}

  static async open(root: string, signal?: AbortSignal): Promise<Repository> {
    const git = new Git(root, { signal, followsHook: true });
    const [place, head, mergeHead] = await Promise.all([
      git.attempt(['rev-parse', '--is-inside-work-tree', '--is-shallow-repository', '--show-prefix']),
      git.answer(['rev-parse', '--quiet', '--verify', 'HEAD']),
      git.answer(['rev-parse', '--quiet', '--verify', 'MERGE_HEAD']),
    ]);
    if (place.status !== 0 && !place.complaint.startsWith('not a git repository (or any')) {
      throw new UserError(`git cannot read the repository at ${root}: ${place.complaint}`);
    }
    const [isInside, isShallow, prefix = ''] = place.stdout.toString().split('\n');
    if (isInside !== 'true') {
      throw new NoRepositoryError(
        `${root} is not in a git repository, so there is no earlier version to compare with.`,
      );
    }
    if (prefix && (await git.answer(['check-ignore', '.'])) !== undefined) {
      throw new NoRepositoryError(`${root} is ignored by the git repository around it, so it has no earlier version.`);
    }
    return new Repository(git, prefix, isShallow === 'true', head, mergeHead);
  }

  async resolveCommit(ref: string): Promise<string> {
    if (ref.startsWith('-'))
      throw new UserError(`"${ref}" is not a branch, tag or commit: those never start with "-".`);
    const object = /^[^\0]+$/.test(ref) && (await this.git.answer(['rev-parse', '--quiet', '--verify', ref]));
    const isObject = object && /^[0-9a-f]+$/.test(object);
    const commit = isObject && (await this.git.answer(['rev-parse', '--quiet', '--verify', `${object}^{commit}`]));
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

  /** Undefined for a commit that has none. */
  async firstParent(commit: string): Promise<string | undefined> {
    // `<commit>^` would not do: at the edge of a shallow clone it hides the parent, and every file would look new.
    const parent = /^tree \w+\nparent (\w+)/.exec(await this.git.text(['cat-file', 'commit', commit]))?.[1];
    if (parent && (await this.git.answer(['cat-file', '-e', parent])) === undefined) {
      throw new UserError(`This clone is too shallow to hold the parent of ${abbreviate(commit)}. ${DEEPEN}`);
    }
    return parent;
  }

  /** Between two commits; undefined stands for the empty tree. */
  async differences(from: string | undefined, to: string | undefined): Promise<Map<string, Difference>> {
    const differences = new Map<string, Difference>();
    if (from === to) return differences;
    const empty = from && to ? '' : (await this.git.text(['hash-object', '-t', 'tree', '--stdin'])).trim();
    const options = ['-r', '-z', '--raw', '--no-abbrev', '--no-renames', '--ignore-submodules=none'];
    const records = await this.git.records(['diff-tree', ...options, from ?? empty, to ?? empty, '--']);
    for (let i = 0; i < records.length; i += 2) {
      const [oldMode, newMode, oldOid, newOid] = records[i]!.slice(1).split(' ');
      differences.set(records[i + 1]!, { before: entry(oldMode, oldOid), after: entry(newMode, newOid) });
    }
    return differences;
  }

  async status(): Promise<Map<string, Status>> {
    const options = ['--porcelain=v2', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=none'];
    const statuses = new Map<string, Status>();
    for (const record of await this.git.records(['status', ...options])) {
      const fields = record.split(' ');
      if (fields[0] === '1') {
        const [head, index] = [entry(fields[3], fields[6]), entry(fields[4], fields[7])];
        const isUnstaged = fields[1]![1] !== '.';
        statuses.set(fields.slice(8).join(' '), { head, index, isUnstaged, isConflicted: false });
      } else if (fields[0] === 'u') {
        const ours = entry(fields[4], fields[8]);
        statuses.set(fields.slice(10).join(' '), { head: ours, index: ours, isUnstaged: true, isConflicted: true });
      } else if (fields[0] === '?') {
        // A nested repository is listed with a final slash. After `git rm --cached` a path is listed twice.
        const path = record.slice(2).replace(/\/$/, '');
        statuses.set(path, { head: statuses.get(path)?.head, index: undefined, isUnstaged: true, isConflicted: false });
      }
    }
    return statuses;
  }

  /**
   * Whether git has a file at this path below the root, as a sparse checkout may, or would not tell: it ignores the path
   * with one of these endings, or the path is in a submodule.
   */
  async mayHold(path: string, endings: readonly string[]): Promise<boolean> {
    const literal = path.replace(/[\\*?[]/g, '\\$&');
    const [tracked, ignored] = await Promise.all([
      this.git.attempt(['ls-files', '-z', '--', ...['', '.*', '/*'].map((rest) => `./${literal}${rest}`)]),
      this.git.attempt(['check-ignore', '-z', '--stdin'], endings.map((ending) => `./${path}${ending}\0`).join('')),
    ]);
    return tracked.status !== 0 || tracked.stdout.length > 0 || ignored.status !== 1;
  }

  async entriesAtHead(paths: readonly string[]): Promise<Map<string, Entry>> {
    const entries = new Map<string, Entry>();
    if (!this.head || !paths.length) return entries;
    for (const record of await this.git.records(['ls-tree', '-z', '--full-tree', this.head, '--', ...paths])) {
      const tab = record.indexOf('\t');
      const [mode, , oid] = record.slice(0, tab).split(' ');
      entries.set(record.slice(tab + 1), entry(mode, oid)!);
    }
    return entries;
  }

  /** The contents of blobs. One that is too large to be of use is a single NUL, which makes it a binary file. */
  async read(oids: Iterable<string>): Promise<Map<string, Uint8Array>> {
    const contents = new Map<string, Uint8Array>();
    const wanted = [...new Set(oids)];
    if (!wanted.length) return contents;
    const sizes = new Map<string, number>();
    for (const line of (await this.git.text(['cat-file', '--batch-check'], wanted.join('\n'))).trim().split('\n')) {
      const [oid = '', type, size] = line.split(' ');
      if (type !== 'blob') throw new UserError(`git's object ${abbreviate(oid)} is missing. Try \`git fsck\`.`);
      if (Number(size) > MAX_BLOB_BYTES) contents.set(oid, new Uint8Array(1));
      else sizes.set(oid, Number(size));
    }
    const output = await this.git.bytes(['cat-file', '--batch'], [...sizes.keys()].join('\n'));
    let offset = 0;
    for (const [oid, size] of sizes) {
      const start = output.indexOf('\n', offset) + 1;
      contents.set(oid, output.subarray(start, start + size));
      offset = start + size + 1;
    }
    return contents;
  }
}

export function abbreviate(oid: string): string {
  return oid.slice(0, 10);
}

function entry(mode: string | undefined, oid: string | undefined): Entry | undefined {
  return mode && oid && Number(mode) ? { mode, oid } : undefined;
}
