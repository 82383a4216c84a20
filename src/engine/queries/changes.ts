import { effectsOfAdditions } from '../../analysis/changes/additions';
import { compareSides, type Fingerprinter } from '../../analysis/changes/compare/comparison';
import { findFailingImports } from '../../analysis/changes/broken/failing-imports';
import { roleOf } from '../../common/file-roles';
import { Repositories, type Versions } from '../../analysis/changes/git/repositories';
import { NoRepositoryError } from '../../common/git';
import type { ChangeReview, ChangeSource } from '../../analysis/changes/model';
import { withoutInstalled } from '../../analysis/changes/compare/not-source';
import { WorkspaceOwners } from '../../analysis/changes/owners';
import { AnalysedChange } from '../../analysis/changes/review';
import { shownVersions } from '../../analysis/changes/shown-versions';
import { readSides } from '../../analysis/changes/compare/sides';
import type { GraphNode } from '../../graph/graph';
import { perSnapshot } from '../../analysis/memo';
import type { ImpactGap, WalkOptions } from '../../analysis/impact/model';
import type { Snapshot } from '../../indexing/snapshot';
import { maskedDiff } from '../../prompts/masked-diff';
import type { Request } from '../api';
import type { QueryContext } from '../context';
import { lines } from './symbols';
import { forbiddenFlows } from './flow';

/** A change as the start of a walk. */
export interface ChangeOrigin {
  /** The new side, with the removed symbols and their old edges. */
  snapshot: Snapshot;
  /** Not to be expanded. Some may no longer exist, so their source is in `diffs` alone. */
  seeds: GraphNode[];
  /** One for each changed file that was not analysed and can bear on the code, and for each new import that may fail. */
  gaps: ImpactGap[];
  /** A masked unified diff for each changed file: source first, lock files last. */
  diffs(): { file: string; text: string }[];
  /** What `diff` answers. */
  review(options: WalkOptions): ChangeReview;
}

/** The last change that was asked about, so that a step of the depth slider does not compare it again. */
const lastChange = perSnapshot((): { key?: string; change?: AnalysedChange } => ({}));

export async function diff(context: QueryContext, request: Request<'diff'>): Promise<ChangeReview> {
  const { change, versions } = await compareVersions(context, request.change);
  const review = change.review(request);
  const { comparison } = change;
  if (request.withFlows)
    review.flows = await forbiddenFlows(context, { ...comparison, before: comparison.wholeBefore });
  return request.withVersions ? { ...review, versions: shownVersions(versions, comparison) } : review;
}

export async function changeLines(context: QueryContext, request: Request<'changeLines'>): Promise<string[]> {
  const { comparison } = await analyseChange(context, request.change);
  return lines({ ...context, snapshot: comparison.after }, request);
}

export async function changeOrigin(context: QueryContext, source: ChangeSource): Promise<ChangeOrigin> {
  return originOfChange(await analyseChange(context, source));
}

export function originOfChange(change: AnalysedChange): ChangeOrigin {
  const { snapshot, seeds, gaps, comparison } = change;
  const rank = (path: string): number =>
    snapshot.graph.file(path)?.language ? 0 : roleOf(path) === 'lockFile' ? 2 : 1;
  const files = comparison.files.toSorted((a, b) => rank(a.path) - rank(b.path));
  return {
    snapshot,
    seeds,
    gaps,
    diffs: () => files.map((file) => ({ file: file.path, text: maskedDiff(file, comparison) })),
    review: (options) => change.review(options),
  };
}

export async function analyseChange(context: QueryContext, source: ChangeSource): Promise<AnalysedChange> {
  return (await compareVersions(context, source)).change;
}

async function compareVersions(
  context: QueryContext,
  source: ChangeSource,
): Promise<{ change: AnalysedChange; versions: Versions }> {
  const { snapshot } = context;
  const repositories = await openRepositories(context);
  const versions = withoutInstalled(await repositories.versions(source, snapshot.unsavedPaths()), snapshot);
  const last = lastChange(snapshot);
  const key = keyOf(versions, snapshot);
  if (last.key === key) return { change: last.change!, versions };

  const sides = await readSides(snapshot, repositories, versions);
  const fingerprint: Fingerprinter = (path, text) => context.runJob('fingerprint', path, text);
  const comparison = await compareSides(sides, fingerprint);
  const { description, outsideRoot, folderNotes } = versions;
  const scope = { description, outsideRoot, ...(folderNotes.length > 0 && { folderNotes }) };
  const effects = await effectsOfAdditions(comparison, fingerprint);
  const failingImports = await findFailingImports(comparison, repositories);
  const codeOwners = await WorkspaceOwners.read(repositories, versions.targets);
  const change = new AnalysedChange(comparison, scope, effects, failingImports, codeOwners);
  Object.assign(last, { key, change });
  return { change, versions };
}

export function openRepositories({ options, snapshot, signal }: QueryContext): Promise<Repositories> {
  if (!options.useGit)
    throw new NoRepositoryError('Reviewing a change runs git, which is not done in an untrusted workspace.');
  return Repositories.open(snapshot.folders, { signal, followsHook: true, mayFetch: options.mayFetch });
}

/** An edit to a file that is not indexed leaves the graph as it is, so the text is part of the key. */
function keyOf(versions: Versions, snapshot: Snapshot): string {
  const { description, targets, changed, fromWorkTree, outsideRoot, folderNotes } = versions;
  const texts = changed.map(({ path, after }) => after === 'workTree' && (snapshot.hash(path) ?? snapshot.text(path)));
  return JSON.stringify([description, [...targets], changed, [...fromWorkTree], outsideRoot, folderNotes, texts]);
}
