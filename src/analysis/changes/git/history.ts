// The branches and commits that a user can choose to review. They are read without the index, so they come at once.
import { Git } from '../../../common/git';

export interface CommitSummary {
  oid: string;
  /** The first line of its message. */
  subject: string;
}

/** The newest commits of the current branch. Below the repository's top, only those that change something in `folder`. */
export async function recentCommits(folder: string, limit: number): Promise<CommitSummary[]> {
  const git = new Git(folder);
  if (!(await git.answer(['rev-parse', '--quiet', '--verify', 'HEAD']))) return [];
  const paths = (await git.answer(['rev-parse', '--show-prefix'])) ? ['.'] : [];
  return listCommits(git, limit, 'HEAD', paths);
}

/** `oid` is a whole commit id, as `Repository.resolveCommit` gives it. */
export async function describeCommit(folder: string, oid: string): Promise<CommitSummary> {
  return (await listCommits(new Git(folder), 1, oid, []))[0]!;
}

async function listCommits(git: Git, limit: number, from: string, paths: string[]): Promise<CommitSummary[]> {
  const options = [`--max-count=${limit}`, '--encoding=UTF-8', '--format=%H %s'];
  const listing = await git.text(['rev-list', ...options, from, '--', ...paths]);
  // `rev-list` puts a line "commit <id>" before each formatted line.
  return [...listing.matchAll(/^([0-9a-f]{40,}) (.*)/gm)].map(([, oid, subject]) => ({ oid: oid!, subject: subject! }));
}

/** The local and remote branches other than the current one, most recently changed first. */
export async function otherBranches(folder: string): Promise<string[]> {
  const options = ['--sort=-committerdate', '--format=%(HEAD)%(symref) %(refname:short)'];
  const listing = await new Git(folder).text(['for-each-ref', ...options, 'refs/heads', 'refs/remotes']);
  // The first field is `*` for the current branch, and the second is empty unless the name is an alias like origin/HEAD.
  return [...listing.matchAll(/^ {2}(\S+)$/gm)].map(([, name]) => name!);
}
