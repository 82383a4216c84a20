import { join } from 'node:path';
import { UserError } from '../../../common/errors';
import { compareText } from '../../../common/order';
import { NEXT_STEPS } from '../../../common/next-steps';
import type { ChangeSource } from '../model';
import { abbreviate, type Entry } from './entries';
import type { Repository } from './repository';
import { isStaged, markUnstaged, type Status } from './status';

/** Where one side's content of a path is. Undefined: that side has no such path. */
export type Version = Entry | 'workTree' | undefined;

export interface PathVersions {
  path: string;
  before: Entry | undefined;
  after: Version;
}

/** One folder's change as git sees it. Paths are relative to that folder. */
export interface FolderVersions {
  description: string;
  /** The commit that the change would be merged into: for `--base`, the tip of that ref and not the merge base. */
  target: string | undefined;
  /** The id of the commit that is the new side, if one is. */
  commit?: string;
  /** Sorted. A path in the work tree may turn out to hold what it held before. */
  changed: PathVersions[];
  /** The files to replace in the work tree to turn it into the new side. */
  fromWorkTree: Map<string, Entry | undefined>;
  /** The paths in the work tree that git does not track. */
  untracked: Set<string>;
  /** The absolute paths of the repository's changed files that lie outside the folder. */
  outside: string[];
}

/** Like `FolderVersions`, with paths relative to the repository's top. */
interface RepositoryVersions {
  description: string;
  target: string | undefined;
  commit?: string;
  changed: Map<string, Omit<PathVersions, 'path'>>;
  fromWorkTree: Map<string, Entry | undefined>;
}

/** `unsaved` are the paths that have unsaved text in an editor, which git cannot see. */
export async function listVersions(
  repository: Repository,
  source: ChangeSource,
  unsaved: readonly string[],
): Promise<FolderVersions> {
  const { prefix } = repository;
  const statuses = await statusWith(repository, unsaved);
  const { description, target, commit, changed, fromWorkTree } = await versionsOf(repository, source, statuses);
  const inRoot = <V>(paths: Map<string, V>): [string, V][] =>
    [...paths].filter(([path]) => path.startsWith(prefix)).map(([path, value]) => [path.slice(prefix.length), value]);
  const inside = inRoot(changed).map(([path, versions]) => ({ path, ...versions }));
  return {
    description,
    target,
    commit,
    changed: inside.sort((a, b) => compareText(a.path, b.path)),
    fromWorkTree: new Map(inRoot(fromWorkTree)),
    untracked: new Set(inRoot(statuses).flatMap(([path, { head, index }]) => (head || index ? [] : path))),
    outside: [...changed.keys()].flatMap((path) => (path.startsWith(prefix) ? [] : join(repository.place, path))),
  };
}

async function statusWith(repository: Repository, unsaved: readonly string[]): Promise<Map<string, Status>> {
  const statuses = await repository.status();
  const index = await repository.index();
  for (const path of unsaved.map((each) => repository.prefix + each)) markUnstaged(statuses, path, index.get(path));
  return statuses;
}

async function versionsOf(
  repository: Repository,
  source: ChangeSource,
  statuses: Map<string, Status>,
): Promise<RepositoryVersions> {
  if (source.kind === 'commit') return commitVersions(repository, source.rev, statuses);
  refuseConflicts(repository, statuses);
  const during = repository.mergeHead ? ', during a merge' : '';
  const head = repository.head ? `HEAD${during}` : 'nothing (there is no commit yet)';
  if (source.kind === 'staged')
    return { description: `the staged files against ${head}`, target: repository.head, ...stagedVersions(statuses) };

  const base = source.kind === 'base' ? await repository.mergeBase(source.ref) : repository.head;
  const against = source.kind === 'base' ? `its merge base with ${source.ref} (${abbreviate(base!)})${during}` : head;
  const changed = await againstWorkTree(repository, base, statuses);
  const target = source.kind === 'base' ? await repository.resolveCommit(source.ref) : base;
  return { description: `the work tree against ${against}`, target, changed, fromWorkTree: new Map() };
}

function stagedVersions(statuses: Map<string, Status>): Pick<RepositoryVersions, 'changed' | 'fromWorkTree'> {
  const sides: Pick<RepositoryVersions, 'changed' | 'fromWorkTree'> = { changed: new Map(), fromWorkTree: new Map() };
  for (const [path, status] of statuses) {
    const { head, index, isUnstaged } = status;
    if (isStaged(status)) sides.changed.set(path, { before: head, after: index });
    if (isUnstaged) sides.fromWorkTree.set(path, index);
  }
  return sides;
}

async function commitVersions(
  repository: Repository,
  rev: string,
  statuses: Map<string, Status>,
): Promise<RepositoryVersions> {
  const commit = await repository.resolveCommit(rev);
  const parent = await repository.firstParent(commit);
  const [changed, since] = await Promise.all([
    repository.differences(parent, commit),
    againstWorkTree(repository, commit, statuses),
  ]);
  const fromWorkTree = new Map(Array.from(since, ([path, { before }]) => [path, before]));
  const against = parent ? `its parent ${abbreviate(parent)}` : 'nothing (it has no parent)';
  return {
    description: `commit ${abbreviate(commit)} against ${against}`,
    target: parent,
    commit,
    changed,
    fromWorkTree,
  };
}

/** Each path where the work tree may differ from a commit. */
async function againstWorkTree(
  repository: Repository,
  commit: string | undefined,
  statuses: Map<string, Status>,
): Promise<RepositoryVersions['changed']> {
  const changed: RepositoryVersions['changed'] = await repository.differences(commit, repository.head);
  for (const [path, { head }] of statuses) {
    changed.set(path, { before: changed.has(path) ? changed.get(path)!.before : head, after: 'workTree' });
  }
  return changed;
}

function refuseConflicts({ prefix, mergeHead }: Repository, statuses: Map<string, Status>): void {
  const paths = [...statuses].filter(([path, { isConflicted }]) => isConflicted && path.startsWith(prefix));
  if (!paths.length) return;
  const where = paths[0]![0].slice(prefix.length) + (paths.length > 1 ? ` and ${paths.length - 1} more` : '');
  const cause = mergeHead ? 'A merge is in progress, with' : 'There are';
  throw new UserError(`${cause} unresolved conflicts in ${where}. ${NEXT_STEPS.stageResolved.commandLine}`);
}
