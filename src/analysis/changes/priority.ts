// The order in which to read the changes of a review, and the reasons for it in words.
//
// Changes with broken uses come first, then the others, then those to test code, and generated code last: what there is to
// read of it is in its source. The others are ordered by a score: a weight for
// the kind of change, times how much is at stake. The stake adds up the logarithms of several counts, so that no single
// count decides. The score only orders, and is never shown.
import { append, groupBy } from '../../common/collections';
import type { GraphNode } from '../../graph/graph';
import type { SymbolId } from '../../graph/model';
import type { Entry } from '../impact/model';
import { counted, entryCount, filesReached, usagePhrase } from '../wording';
import type { Broken, Change } from './model';
import { isShown } from './wording';

/** What is known about the risk of one change. */
export interface Evidence {
  change: Omit<Change, 'reasons'>;
  /** The changed symbol; of the old side if it was removed. */
  node: GraphNode;
  isTest: boolean;
  /** Set for generated code: the symbols of a contract that it is known to be made from. */
  generatedFrom?: SymbolId[];
  entries: Entry[];
  /** How many of its direct users outside tests the change did not edit. */
  unchangedUsers: number;
  /** How many of those call it, and have no known test. */
  untestedCallers: number;
  /** It is a function that no test is known to run. */
  isUntested: boolean;
}

interface BrokenCounts {
  /** The uses that the change to this symbol broke. */
  caused: number;
  /** The broken uses in its own code, of symbols that did not change. */
  held: number;
}

/** The weight of each kind of change: where all its direct users were edited with it, and where some were not. */
const WEIGHTS: Record<Change['change'], [allEdited: number, someUnchanged: number]> = {
  removed: [0.5, 1.5],
  signature: [1, 1.5],
  body: [1, 1],
  moved: [0.25, 0.5],
  added: [0.25, 0.5],
};
/** Types and imports run nothing themselves, and a compiler checks most of what they can break. */
const DECLARATION_WEIGHT = 0.5;
/** Direct users count double, since in many programs most symbols reach the same files. */
const USERS_WEIGHT = 2;

/** Changes of equal risk keep their order. */
export function riskiestFirst(all: readonly Evidence[], broken: readonly Broken[]): Change[] {
  const counts = countBroken(all, broken);
  return all
    .map((evidence) => ({ evidence, ...counts.get(evidence)!, score: scoreOf(evidence) }))
    .sort(
      (a, b) =>
        b.caused + b.held - (a.caused + a.held) ||
        Number(!!a.evidence.generatedFrom) - Number(!!b.evidence.generatedFrom) ||
        Number(a.evidence.isTest) - Number(b.evidence.isTest) ||
        b.score - a.score,
    )
    .map((each) => ({ ...each.evidence.change, reasons: reasonsFor(each.evidence, each) }));
}

function scoreOf({ change, entries, unchangedUsers, untestedCallers, isUntested }: Evidence): number {
  const { kind, importsOnly, radius } = change;
  const size = (count: number): number => Math.log2(1 + count);
  const stake =
    1 +
    USERS_WEIGHT * size(radius.users) +
    size(radius.files) +
    size(entries.length) +
    size(untestedCallers + Number(isUntested));
  const isDeclaration = kind === 'interface' || kind === 'type' || importsOnly;
  const weight = WEIGHTS[change.renumbered ? 'signature' : change.change][unchangedUsers ? 1 : 0];
  return stake * weight * (isDeclaration ? DECLARATION_WEIGHT : 1);
}

/**
 * Gives each broken use to one change: that of the used symbol, else that around the edit which broke it, else that of
 * the symbol which holds the use. A member that went with its class counts for the class, which is the one shown.
 * Generated code counts for its source, if that changed too.
 */
function countBroken(all: readonly Evidence[], broken: readonly Broken[]): Map<Evidence, BrokenCounts> {
  const counts = new Map(all.map((evidence) => [evidence, { caused: 0, held: 0 }]));
  const byId = new Map<string, Evidence[]>();
  for (const evidence of all) {
    const { id, change, before } = evidence.change;
    append(byId, id, evidence);
    if (change === 'moved' && before) append(byId, before, evidence);
  }
  const byFile = groupBy(all, ({ change }) => change.file);
  const shownFor = (evidence: Evidence): Evidence => {
    const outer = isShown(evidence.change) ? undefined : byId.get(evidence.change.partOf!)?.[0];
    const source = evidence.generatedFrom?.flatMap((id) => byId.get(id) ?? [])[0];
    const cause = outer ?? source;
    return cause ? shownFor(cause) : evidence;
  };
  const around = ({ file, line }: NonNullable<Broken['cause']>): Evidence | undefined =>
    byFile
      .get(file)
      ?.findLast(
        ({ change, node: { symbol } }) =>
          change.change !== 'removed' && symbol.startLine <= line && line <= symbol.endLine,
      );
  for (const { id, cause, from } of broken) {
    // An edit to a body cannot have broken a call of it.
    const culprit = byId.get(id)?.find(({ change }) => change.change !== 'body') ?? (cause && around(cause));
    const holder = byId.get(from)?.[0];
    if (culprit) counts.get(shownFor(culprit))!.caused++;
    else if (holder) counts.get(shownFor(holder))!.held++;
  }
  return counts;
}

function reasonsFor(evidence: Evidence, { caused, held }: BrokenCounts): string[] {
  const { change, isTest, entries, untestedCallers, isUntested } = evidence;
  const { radius } = change;
  const reach = [
    entries.length > 0 && `reaches ${entryCount({ entries, ...(radius.open && { moreEntries: true }) })}`,
    radius.users > 0 && usagePhrase(radius),
    radius.files > 0 && `reaches ${filesReached(radius, 'other file')}`,
  ].filter((reason) => reason !== false);
  // An edit to imports may reach nothing, however many users the file has.
  const noUser = !change.importsOnly && 'no known user outside tests';
  const noReach = radius.open ? 'may be used by code that cannot be seen' : noUser;
  return [
    caused > 0 && `breaks ${counted(caused, 'use')}`,
    held > 0 && `has ${counted(held, 'broken use')}`,
    kindReason(evidence),
    !!evidence.generatedFrom && 'generated code',
    ...(reach.length ? reach : [isTest ? 'test code' : noReach]),
    untestedCallers > 0 && `${counted(untestedCallers, 'unchanged caller')} with no known test`,
    isUntested && 'no known test runs it',
  ].filter((reason) => reason !== false);
}

function kindReason({ change: { change, kind, importsOnly, renumbered }, unchangedUsers }: Evidence): string {
  if (renumbered) return 'its value changed with its position';
  if (change === 'added' || change === 'moved') return change;
  if (change === 'body') return `${kind !== 'file' ? 'body' : importsOnly ? 'imports' : 'top-level code'} changed`;
  const words = change === 'removed' ? 'removed' : 'signature changed';
  return unchangedUsers ? `${words}, with ${counted(unchangedUsers, 'user')} left unchanged` : words;
}
