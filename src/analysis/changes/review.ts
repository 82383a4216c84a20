import { groupBy } from '../../common/collections';
import { compareText } from '../../common/order';
import { documentFormatOf } from '../../documents/registry';
import { GENERATED } from '../../facts/generated';
import type { GraphNode } from '../../graph/graph';
import { describeEntries } from '../entries/all';
import { reachedEntries } from '../entries/reached';
import { dependentsOf } from '../impact/dependents';
import { gapsAtAnyDepth, impactOf } from '../impact/impact';
import type { ImpactGap, Radius, WalkOptions } from '../impact/model';
import { isCallable, isTestCode, summarize, withDescendants } from '../symbols/symbols';
import { Selection, untested } from '../tests/select';
import { directUses } from '../symbols/uses';
import type { Snapshot } from '../../indexing/snapshot';
import type { Effect } from './additions/model';
import { checkUses } from './broken/broken';
import type { Comparison } from './compare/comparison';
import type { FailingImport } from './broken/failing-imports';
import { EditedLines } from './edited-lines';
import {
  gapsOfFiles,
  gapsOfImports,
  gapsOfLostEntries,
  gapsOfModifiers,
  gapsOfRemovedDocuments,
  withAssetsLast,
} from './gaps';
import { signaturesOf } from './headers';
import type { Broken, Change, ChangeReview } from './model';
import { sendersToLostRoutes } from './seeds/lost-routes';
import { seedsOfChange, type ChangeSeeds } from './seeds/origin';
import { WorkspaceOwners } from './owners';
import { riskiestFirst, type Evidence } from './priority';
import { atLeast, radiusOfSeeds, riskOf } from './risk';
import type { SymbolChange } from './compare/symbol-changes';
import { changesTopLevelCode } from './seeds/top-level';
import { adviceFor } from './wording';

type Findings = Pick<ChangeReview, 'radius' | 'changes' | 'files' | 'untested' | 'testFiles' | 'widened' | 'owners'>;

/** The results for a change that do not depend on the depth of the walk. */
export class AnalysedChange {
  readonly snapshot: Snapshot;
  readonly seeds: GraphNode[];
  readonly broken: Broken[];
  readonly unchecked: ChangeReview['unchecked'];
  /** The changed files that were not analysed, deleted ones included. */
  readonly changedFiles: string[];
  /** The gaps of the change itself (gaps.ts). Each makes its radius, and the count of its entry points, a lower bound. */
  readonly gaps: ImpactGap[];
  private readonly seedsByChange: ChangeSeeds['seeds'];
  private readonly fileSeeds: ChangeSeeds['fileSeeds'];
  private readonly bumps: ChangeSeeds['bumps'];
  private readonly editedLines: EditedLines;
  private findings: Findings | undefined;
  /** The seeds of the first symbol or file whose own radius is open. That makes the radius of the whole change open. */
  private firstOpenPart: GraphNode[] | undefined;

  constructor(
    readonly comparison: Comparison,
    readonly scope: Pick<ChangeReview, 'description' | 'outsideRoot' | 'folderNotes'>,
    effects: readonly Effect[] = [],
    failingImports: readonly FailingImport[] = [],
    private readonly codeOwners = new WorkspaceOwners(),
  ) {
    const { broken, unchecked } = checkUses(comparison, effects, failingImports);
    this.editedLines = new EditedLines(comparison);
    this.broken = broken.map((use) => {
      const cause = this.editedLines.causeOf(use);
      return cause ? { ...use, cause } : use;
    });
    this.unchecked = unchecked;
    const { snapshot, seeds, fileSeeds, bumps } = seedsOfChange(comparison, this.broken, effects, failingImports);
    this.snapshot = snapshot;
    this.seedsByChange = seeds;
    this.fileSeeds = fileSeeds;
    this.bumps = bumps;
    this.seeds = [...new Set([...this.seedsOfAll(this.inOrder()), ...[...fileSeeds.values()].flat()])];
    this.changedFiles = comparison.unanalysed.map(({ file }) => file);
    this.gaps = [
      ...gapsOfFiles(comparison, { bumps, fileSeeds }),
      ...gapsOfImports(comparison, failingImports, this.broken),
      ...gapsOfRemovedDocuments(comparison, this.broken),
      ...gapsOfLostEntries(comparison),
    ];
  }

  review(options: WalkOptions): ChangeReview {
    const impact = impactOf(this.snapshot, this.seeds, { ...options, direction: options.direction ?? 'dependents' });
    const findings = (this.findings ??= this.find());
    const { broken, unchecked } = this;
    const brokenAt = new Set(broken.map(({ file, line, column }) => `${file}:${line}:${column}`));
    const isReported = ({ file, line, column }: ImpactGap): boolean =>
      brokenAt.has(`${file}:${line}:${column}`) ||
      (line !== undefined && this.gaps.some((gap) => gap.file === file && gap.line === line));
    const others = impact.gaps.filter((gap) => !isReported(gap));
    // A use that hides dependents of one changed symbol may lie in another, where it is no gap of the whole.
    const isUnexplained = !this.gaps.length && others.every((gap) => gap.inTests);
    const ofPart = isUnexplained && this.firstOpenPart ? gapsAtAnyDepth(this.snapshot, this.firstOpenPart) : [];
    const ofModifiers = gapsOfModifiers(this.comparison, broken);
    const gaps = withAssetsLast([...this.gaps, ...ofModifiers, ...ofPart.filter((gap) => !gap.inTests), ...others]);
    const { radius } = findings;
    const risk = riskOf({ radius, broken, unchecked, gaps });
    const { problem } = this.codeOwners;
    return {
      ...this.scope,
      ...impact,
      ...findings,
      moreTests: undefined,
      ...(this.gaps.length > 0 && { moreEntries: true }),
      gaps,
      broken,
      unanalysed: this.comparison.unanalysed,
      unchecked,
      ...(problem && { ownersProblem: { reason: problem } }),
      risk,
      advice: adviceFor({ risk, radius, gaps }),
    };
  }

  /**
   * Code with a broken use is a seed too, since it fails although no edge leads from it to a changed symbol. So is code that
   * asked for a route which is gone.
   */
  selectTests(safe = false): Selection {
    const { snapshot, seeds, broken, bumps } = this;
    const senders = sendersToLostRoutes(this.comparison).map(({ symbol }) => symbol.id);
    const failing = [...broken.map(({ from }) => from), ...senders].flatMap((id) => snapshot.graph.node(id) ?? []);
    // Where a new version can only act through imports, its edges select all the tests that it needs.
    const changedFiles = this.changedFiles.filter((path) => !bumps.get(path)?.alsoLoaded);
    const loaded = [...bumps.values()].flatMap(({ alsoLoaded = [] }) =>
      alsoLoaded.map(({ symbol }) => snapshot.graph.node(symbol.id)!),
    );
    return new Selection(snapshot, [...new Set([...seeds, ...failing, ...loaded])], { safe, changedFiles });
  }

  private find(): Findings {
    const { snapshot, seeds } = this;
    const radiusOf = (some: GraphNode[]): Radius => {
      const radius = radiusOfSeeds(snapshot, some, this.comparison.newTestFiles ?? new Set());
      if (radius.open) this.firstOpenPart ??= some;
      return radius;
    };
    const changes = this.inOrder();
    const { evidence, untestedCallers } = this.weigh(changes, radiusOf);
    const described = riskiestFirst(evidence, this.broken);
    const describedByFile = groupBy(described, ({ file }) => file);
    const files = [
      ...Array.from(
        groupBy(changes, (change) => nodeOf(change).symbol.file),
        ([file, some]) => ({
          file,
          radius: atLeast(
            radiusOf(this.seedsOfAll(some)),
            describedByFile.get(file)!.map(({ radius }) => radius),
          ),
        }),
      ),
      // Code may read a file that is not analysed without naming it.
      ...Array.from(this.fileSeeds, ([file, some]) => ({ file, radius: { ...radiusOf(some), open: true } })),
    ];
    const radius = atLeast(
      radiusOf(seeds),
      files.map((file) => file.radius),
    );
    const { testFiles, widened } = this.selectTests();
    return {
      // What a file that was not analysed reaches is not known.
      radius: { ...radius, open: radius.open || this.gaps.length > 0 },
      changes: described,
      files: files.sort((a, b) => compareText(a.file, b.file)),
      untested: untestedCallers.map(summarize),
      testFiles,
      widened,
      owners: this.codeOwners.list(
        this.comparison.files.map(({ path }) => path),
        // A seed can be in a file that did not change, such as one whose import the change made fail.
        [
          ...dependentsOf(snapshot, seeds).files,
          ...seeds.map(({ file }) => file.path),
          ...this.broken.map(({ file }) => file),
        ],
      ),
    };
  }

  /** What is known of the risk of each change, and the direct callers of all of them that no test is known to run. */
  private weigh(
    changes: readonly SymbolChange[],
    radiusOf: (some: GraphNode[]) => Radius,
  ): { evidence: Evidence[]; untestedCallers: GraphNode[] } {
    const { snapshot, seeds } = this;
    const byNode = groupBy(changes, nodeOf);
    const uses = directUses(snapshot.graph, seeds).filter(
      ({ from }) => !isTestCode(from) && this.comparison.after.graph.node(from.symbol.id),
    );
    const usesBySeed = groupBy(uses, ({ to }) => to);
    const callersIn = (some: typeof uses): GraphNode[] => [
      ...new Set(some.filter(({ kind }) => kind === 'calls').map(({ from }) => from)),
    ];
    const callers = callersIn(uses);
    const functions = changes.flatMap(({ after }) =>
      after && isCallable(after) && !isTestCode(after) ? snapshot.graph.node(after.symbol.id)! : [],
    );
    const withoutTest = new Set(untested(snapshot, [...callers, ...functions]));
    const evidence = changes.map((change): Evidence => {
      const node = nodeOf(change);
      // A symbol that was added, removed or moved as a whole reaches whatever its nested symbols reach.
      const isWhole = change.change !== 'body' && change.change !== 'signature';
      const parts = isWhole ? withDescendants(node).flatMap((each) => byNode.get(each) ?? []) : [change];
      const isPart = byNode.get(node.parent!)?.some((outer) => outer.change === change.change);
      const ownSeeds = this.seedsOfAll(parts);
      const ownUses = ownSeeds.flatMap((seed) => usesBySeed.get(seed) ?? []);
      return {
        change: {
          ...this.describe(change),
          ...(isWhole && isPart && { partOf: node.parent!.symbol.id }),
          // A file's seeds may be a single symbol, but the file is not to be ranked among functions.
          radius: { ...radiusOf(ownSeeds), ...(!node.parent && { percentile: undefined }) },
        },
        node,
        isTest: isTestCode(node),
        generatedFrom: generatorInputsOf(change.after ? this.comparison.after : this.comparison.before, node),
        entries: describeEntries(snapshot.graph, reachedEntries(snapshot, ownSeeds)),
        unchangedUsers: new Set(ownUses.map(({ from }) => from)).size,
        untestedCallers: callersIn(ownUses).filter((caller) => withoutTest.has(caller)).length,
        isUntested: withoutTest.has(snapshot.graph.node(node.symbol.id)!),
      };
    });
    return { evidence, untestedCallers: callers.filter((caller) => withoutTest.has(caller)) };
  }

  private seedsOfAll(changes: readonly SymbolChange[]): GraphNode[] {
    return [...new Set(changes.flatMap((change) => this.seedsByChange.get(change)!))];
  }

  private describe(symbolChange: SymbolChange): Omit<Change, 'radius' | 'reasons'> {
    const { change, before, after, values } = symbolChange;
    const { id, kind, file, line } = nodeOf(symbolChange).symbol;
    const editedLine = after ? this.editedLines.firstIn(after) : this.editedLines.inPlaceOf(before!);
    const common = { id, change, kind, file, line, ...(editedLine && { editedLine }) };
    if (!before || !after) return common;
    if (values) return { ...common, renumbered: true, before: values[0], after: values[1] };
    if (change === 'moved') return { ...common, before: before.symbol.id, after: id };
    if (change === 'signature') return { ...common, ...signaturesOf(this.comparison, before, after) };
    return kind === 'file' ? { ...common, importsOnly: !changesTopLevelCode(this.comparison, before, after) } : common;
  }

  private inOrder(): SymbolChange[] {
    return this.comparison.changes.toSorted((a, b) => {
      const [x, y] = [nodeOf(a).symbol, nodeOf(b).symbol];
      return compareText(x.file, y.file) || x.startLine - y.startLine || compareText(x.id, y.id);
    });
  }
}

/** Undefined for code that is written by hand. */
function generatorInputsOf(snapshot: Snapshot, { file, outgoing }: GraphNode): string[] | undefined {
  if (!snapshot.facts(file.path)?.provides.includes(GENERATED)) return undefined;
  const sources = outgoing.filter(({ to }) => to.file !== file && documentFormatOf(to.file.path)?.isContract);
  return sources.map(({ to }) => to.symbol.id).sort();
}

export function nodeOf({ before, after }: SymbolChange): GraphNode {
  return (after ?? before)!;
}
