import { IMPORTS, KIND_MASK, kindBits } from '../../graph/packed/bits';
import type { GraphNode, UnresolvedSite } from '../../graph/graph';
import { EDGE_KINDS } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import { languageOf } from '../../languages/registry';
import { boundedSpotsFor, fits, isBounded, isComputed, spotsOf, type Spot } from '../gaps/blind-spots';
import { unknownRenderGaps } from '../gaps/documents';
import { describeNode } from './describe';
import { callByNameGaps, spotGaps } from '../gaps/computed';
import { gapGroup, type GapSite } from '../gaps/group';
import { unindexedFileGaps } from '../gaps/named';
import { unresolvedUsesOf } from '../gaps/unresolved';
import { exposureGaps, structuralGaps } from '../gaps/exposed';
import { allExposures } from '../gaps/exposure';
import { describeImpact } from './impact';
import type { ImpactGap, PathVerdict } from './model';
import { namedAs } from '../symbols/possible';
import { compareReaches } from '../walk/ranking';
import { isImplicit, runsOnLoad, subclassesOf } from '../symbols/relations';
import { eachDependency, eachDependent, type Steps, type StepVisitor } from '../walk/steps';
import { compareNodes, isCallable, labelOf } from '../symbols/symbols';
import { typeChangesOf } from '../walk/type-changes';
import { Walk, type Reach } from '../walk/walk';
import { counted } from '../wording';

/** Every step counts the same, so the chain is a shortest one and, among those, the surest. */
const EVEN_WEIGHTS = { calls: 1, extends: 1, implements: 1, overrides: 1, references: 1, imports: 1, triggers: 1 };

const HOLDS_VALUE = kindBits('variable', 'field');

/** Does one of `from` depend on one of `to`? A symbol depends on itself only through a real cycle. */
export function findPath(snapshot: Snapshot, from: readonly GraphNode[], to: readonly GraphNode[]): PathVerdict {
  const chain = shortestChain(snapshot, from, to);
  const view = (seeds: readonly GraphNode[], shown: Reach[], gaps: ImpactGap[]): PathVerdict['impact'] => ({
    ...describeImpact(snapshot, seeds, shown, { direction: 'dependents', depth: 0, edgeKinds: [] }),
    importSites: [],
    gaps,
  });
  if (!chain) {
    const gaps = pathGaps(snapshot, from, to);
    return { verdict: gaps.length ? 'UNKNOWN' : 'NO_PATH', path: [], steps: [], gaps, impact: view(to, [], gaps) };
  }
  const end = chain.at(-1)!.node;
  const shown = chain.filter((reach) => reach.node !== end).reverse();
  return {
    verdict: 'FOUND',
    path: chain.map(({ node }) => node.symbol.id),
    steps: chain.slice(0, -1).map(describeNode),
    gaps: [],
    impact: view([end], shown, []),
  };
}

function shortestChain(snapshot: Snapshot, from: readonly GraphNode[], to: readonly GraphNode[]): Reach[] | undefined {
  const rules = { weights: EVEN_WEIGHTS, decay: 1, possible: false, edgeKinds: EDGE_KINDS, tests: true };
  const walk = new Walk(snapshot.graph, to, 'dependent', {
    ...rules,
    typeChanges: typeChangesOf(snapshot, to),
    reachesSeeds: true,
  });
  const isStart = new Set(from);
  for (let depth = 1; walk.level(depth).length; depth++) {
    const [best] = walk
      .level(depth)
      .filter(({ node }) => isStart.has(node))
      .sort(compareReaches);
    if (!best) continue;
    const chain: Reach[] = [];
    for (let reach: Reach | undefined = best; reach; reach = reach.via) chain.push(reach);
    return chain;
  }
  return undefined;
}

/** The start and all that it reaches by certain or `possible` steps. */
function closure({ graph }: Snapshot, start: readonly GraphNode[], steps: Steps, possible: boolean): Set<GraphNode> {
  const reached = new Set(start);
  const visitor: StepVisitor = {
    possible,
    step: (next, bits) => (bits & KIND_MASK) === IMPORTS || reached.add(graph.nodeAt(next)),
  };
  // A chain can start with an indirect step, and can have one nowhere else.
  if (steps === eachDependency) for (const { slot } of start) steps(graph, slot, { ...visitor, indirect: true });
  for (const { slot } of reached) steps(graph, slot, visitor);
  return reached;
}

/** The places where a chain from `from` could leave the known edges and still arrive at `to`. */
function pathGaps(snapshot: Snapshot, from: readonly GraphNode[], to: readonly GraphNode[]): ImpactGap[] {
  const { graph } = snapshot;
  const sure = closure(snapshot, from, eachDependency, false);
  const leadingTo = closure(snapshot, to, eachDependent, true);
  const ends = [...new Set([...to, ...[...leadingTo].sort(compareNodes)])];
  const where = 'on the way';
  const isSure = ({ from }: UnresolvedSite): boolean => sure.has(from);
  const unresolved = unresolvedUsesOf(graph, ends, () => isSure, { names: 8, placesPerName: 5 }, where);

  const implicit = ends.filter(isImplicit).flatMap((member): GapSite[] => {
    const types = [member.parent!, ...subclassesOf(member.parent!).keys()];
    const isHeld = types.some((type) => sure.has(type));
    const reason = `\`${labelOf(member)}\` is called implicitly, as when a value is printed, compared or looped over`;
    return isHeld ? [{ file: member.file.path, line: member.symbol.line, reason }] : [];
  });

  // If a `possible` step already leaves the question open, the blind spots behind such steps are not worth listing.
  const reached = unresolved.length ? sure : closure(snapshot, from, eachDependency, true);
  const reachedFiles = new Set(Array.from(reached, (node) => node.file));
  const bounded = new Set(ends.flatMap((end) => boundedSpotsFor(graph, end)));
  const concerns = (spot: Spot): boolean => {
    if (!isComputed(spot))
      return (
        reached.has(spot.from) || (!spot.from.parent && spot.kind === 'syntaxError' && reachedFiles.has(spot.from.file))
      );
    return reached.has(spot.from) && (isBounded(spot) ? bounded.has(spot) : ends.some((end) => fits(spot, end)));
  };
  // Any code may start outside code that runs an exposed symbol, so no chain to such a symbol can be ruled out.
  // That holds for a known route too, since a request need not be one that a rule reads.
  const surelyLeading = [...closure(snapshot, to, eachDependent, false)].sort(compareNodes);
  return [
    ...unresolved,
    ...valueCallGaps(sure, surelyLeading),
    ...callByNameGaps(snapshot, surelyLeading, (holder) => reached.has(holder), `a function ${where}`),
    ...initializerGaps(sure, surelyLeading),
    ...exposureGaps(allExposures(snapshot), surelyLeading, 'symbol', 5),
    ...unindexedFileGaps(snapshot, surelyLeading, `a symbol ${where}`, 5),
    ...unknownRenderGaps(graph, surelyLeading, (renderer) => reached.has(renderer), 5),
    ...gapGroup(`${counted(implicit.length, 'member')} that the language may call ${where}`, implicit, 5),
    ...structuralGaps(ends, (user) => reached.has(user), `a member ${where}`, 5),
    ...spotGaps(spotsOf(graph).all.filter(concerns), where),
    ...skippedGaps(snapshot, ends, reached),
  ];
}

/** Whether a callee may hold another function. A function that is referenced without a call may be reassigned there. */
function mayHoldAnother(callee: GraphNode): boolean {
  if (callee.symbolBits & HOLDS_VALUE) return true;
  const mayBePatched = languageOf(callee.file.path)?.traits.allowsPatching;
  return !!mayBePatched && isCallable(callee) && isReferenced(callee);
}

/** Whether calling a value can run this symbol: a function or a class that is used as a value, or a callable object. */
function mayRunAsValue(node: GraphNode): boolean {
  const { graph, symbol, parent, incoming } = node;
  if (graph.mentionsOf(symbol.id).length || incoming.some(({ isInCallback }) => isInCallback)) return true;
  const language = languageOf(node.file.path);
  if (isCallable(node) && (isReferenced(node) || (isImplicit(node) && symbol.name === language?.rules.vocabulary.call)))
    return true;
  const constructed = symbol.kind === 'constructor' ? parent : node;
  if (constructed?.symbol.kind !== 'class' || !language?.traits.classesAreValues) return false;
  return [constructed, ...subclassesOf(constructed).keys()].some(isReferenced);
}

const isReferenced = ({ incoming }: GraphNode): boolean => incoming.some(({ kind }) => kind === 'references');

/** A call of a parameter, a variable or a field may run any function that is used as a value, or that holds a callback. */
function valueCallGaps(reached: ReadonlySet<GraphNode>, ends: readonly GraphNode[]): ImpactGap[] {
  const target = ends.find(mayRunAsValue);
  if (!target) return [];
  const placeOf = (from: GraphNode, line: number, name: string, isCall = true): GapSite => ({
    file: from.file.path,
    line,
    reason:
      `${name ? `\`${name}\`` : 'a value'} is ${isCall ? 'called here' : 'passed here to outside code, which may call it'}: ` +
      `check whether it can be a function that runs \`${labelOf(target)}\``,
  });
  const places = [...reached].flatMap((from) => [
    ...from.file.mentions.flatMap(({ source, from: index, line, name, isCall }) =>
      source === 'valueCall' && index === from.index ? placeOf(from, line, name, isCall) : [],
    ),
    ...from.outgoing.flatMap(({ kind, to, sites }) =>
      kind === 'calls' && mayHoldAnother(to) ? placeOf(from, sites[0]!, to.symbol.name) : [],
    ),
  ]);
  return gapGroup(`${counted(places.length, 'call')} of a function that was passed or stored`, places, 5);
}

/** The first use of a class or package runs its static initializers. */
function initializerGaps(reached: ReadonlySet<GraphNode>, ends: readonly GraphNode[]): ImpactGap[] {
  const files = new Set(Array.from(reached, (node) => node.file));
  const places = ends
    .filter((end) => runsOnLoad(end) && files.has(end.file) && languageOf(end.file.path)?.traits.initializesOnFirstUse)
    .map((end) => ({
      file: end.file.path,
      line: end.symbol.line,
      reason: `\`${labelOf(end)}\` is initialized when its class or package is first used`,
    }));
  return gapGroup(`${counted(places.length, 'initializer')} that may run on the way`, places, 5);
}

/**
 * A skipped file can carry the chain if it mentions the chain's end, and a reached file has an unresolved use or a
 * blind spot.
 */
function skippedGaps(snapshot: Snapshot, ends: readonly GraphNode[], reached: ReadonlySet<GraphNode>): ImpactGap[] {
  const hasLooseEnd = [...reached].some(({ file }) => file.unresolved.length || file.blindSpots.length);
  if (!hasLooseEnd || !snapshot.skipped.length) return [];
  const names = [...new Set(ends.flatMap((end) => namedAs(end)?.symbol.name ?? []))];
  const places = snapshot.skipped
    .filter(({ file }) => {
      const text = snapshot.text(file);
      return text === undefined || names.some((name) => text.includes(name));
    })
    .map(({ file, reason }) => ({ file, reason: `not indexed: ${reason}` }));
  return gapGroup(`${counted(places.length, 'skipped file')} that the chain may pass through`, places, 20);
}
