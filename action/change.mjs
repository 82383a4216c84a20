// Which change a workflow's event stands for. The answer is an option of the command line.

const isCommit = (id) => /^[0-9a-f]{40,}$/.test(id ?? '') && !/^0+$/.test(id);

/**
 * @param git The runner of src/common/git.ts, in the root.
 * @param event The payload of the event, or an empty object.
 * @returns `--base=REF` or `--commit=HEAD`. If the checkout lacks REF, the command line says how to fetch it.
 */
export async function changeOf(git, event) {
  const base = event.pull_request
    ? await baseOfPullRequest(git, event.pull_request)
    : (event.merge_group?.base_sha ?? (event.commits && (await baseOfPush(git, event))));
  return base ? `--base=${base}` : '--commit=HEAD';
}

/**
 * The payload's `base.sha` can be older than what the pull request was merged with. Comparing with it would count
 * other people's commits, so it is the last resort.
 */
async function baseOfPullRequest(git, { base, head }) {
  const { GITHUB_EVENT_NAME, GITHUB_REF = '', GITHUB_SHA } = process.env;
  const parents = await parentsOf(git, 'HEAD');
  const isMergeRef = /^refs\/pull\/\d+\/merge$/.test(GITHUB_REF) && (await resolve(git, 'HEAD')) === GITHUB_SHA;
  if (parents.length === 2 && (isMergeRef || parents[1] === head.sha)) return parents[0];

  if (GITHUB_EVENT_NAME === 'pull_request_target' && !(await contains(git, 'HEAD', head.sha))) {
    throw new Error(
      'The checkout does not hold the pull request: on pull_request_target, actions/checkout takes a branch of ' +
        'the base repository. Run on pull_request instead.',
    );
  }
  return (await branchToMergeInto(git, base.ref)) ?? base.sha;
}

/** Undefined if the push is of the last commit alone. */
async function baseOfPush(git, { before, forced, commits, repository }) {
  // What a forced push has replaced is on no branch, so a checkout seldom has it.
  if (isCommit(before) && (!forced || (await resolve(git, before)))) {
    return (await parentsOf(git, 'HEAD'))[0] === before ? undefined : before;
  }
  const branch = await branchToMergeInto(git, repository?.default_branch);
  if (branch || commits.length < 2) return branch;
  const first = commits[0].id;
  return (await parentsOf(git, first))[0] ?? first;
}

/** A branch of origin, if it was fetched. One that already holds HEAD would make the change look empty. */
async function branchToMergeInto(git, name) {
  const branch = `origin/${name}`;
  return name && (await resolve(git, branch)) && !(await contains(git, branch, 'HEAD')) ? branch : undefined;
}

/** From the commit itself, which names its parents even at the edge of a shallow clone. */
async function parentsOf(git, commit) {
  const [header] = ((await git.answer(['cat-file', 'commit', commit])) ?? '').split('\n\n');
  return Array.from(header.matchAll(/^parent (\w+)$/gm), ([, parent]) => parent);
}

function resolve(git, ref) {
  return git.answer(['rev-parse', '--quiet', '--verify', `${ref}^{commit}`]);
}

async function contains(git, commit, ancestor) {
  return (await git.answer(['merge-base', '--is-ancestor', ancestor, commit])) !== undefined;
}
