import { groupBy } from '../common/collections';
import { compareText } from '../common/order';
import type { GraphNode } from '../graph/graph';
import { impactOf } from '../impact/impact';
import type { ImpactGap, Tier, WalkOptions } from '../impact/model';
import { radiusOf } from '../impact/radius';
import { isTestCode, summarize, withDescendants } from '../impact/symbols';
import { selectTests, untested } from '../impact/tests';
import { directUses } from '../impact/uses';
import { counted } from '../impact/wording';
import type { Snapshot } from '../indexing/snapshot';
import { findBroken } from './broken';
import type { Comparison } from './comparison';
import { roleOf } from '../common/file-roles';
import type { Broken, Change, ChangeReview } from './model';
import { seedsOfChange, type ChangeSeeds } from './origin';
import type { SymbolChange } from './symbol-changes';
import { changesTopLevelCode } from './top-level';
import { ADVICE } from './wording';

/** All that is known of a change whatever the depth of the walk. */
export class AnalysedChange {
  readonly snapshot: Snapshot;
  readonly seeds: GraphNode[];
  readonly broken: Broken[];
  /** The changed files that were not analysed. */
  readonly gaps: ImpactGap[];
  private readonly seedsByChange: ChangeSeeds['seeds'];
  private findings: Pick<ChangeReview, 'changes' | 'files' | 'broken' | 'untested' | 'testFiles'> | undefined;

  constructor(
    readonly comparison: Comparison,
    readonly scope: Pick<ChangeReview, 'description' | 'outsideRoot'>,
  ) {
    this.broken = findBroken(comparison);
    ({ snapshot: this.snapshot, seeds: this.seedsByChange } = seedsOfChange(comparison, this.broken));
    this.seeds = [...new Set(this.inOrder().flatMap((change) => this.seedsByChange.get(change)!))];
    const summary = `${counted(comparison.unanalysed.length, 'changed file')} not analysed`;
    this.gaps = comparison.unanalysed.map(({ file, reason }) => ({
      file,
      reason: `changed, but not analysed: ${reason}`,
      summary,
    }));
  }

  review(options: WalkOptions): ChangeReview {
    const impact = impactOf(this.snapshot, this.seeds, { ...options, direction: options.direction ?? 'dependents' });
    const findings = (this.findings ??= this.find());
    const brokenAt = new Set(findings.broken.map(({ file, line, column }) => `${file}:${line}:${column}`));
    const gaps = impact.gaps.filter(({ file, line, column }) => !brokenAt.has(`${file}:${line}:${column}`));
    const { unanalysed } = this.comparison;
    return {
      ...this.scope,
      ...impact,
      ...findings,
      gaps: [...this.gaps, ...gaps],
      unanalysed,
      unchecked: [],
      advice: adviceFor(impact.radius.tier, findings.broken.length, gaps.length, unanalysed),
    };
  }

  private find(): NonNullable<AnalysedChange['findings']> {
    const { snapshot, seeds } = this;
    const changes = this.inOrder();
    const seedsOfAll = (some: SymbolChange[]): GraphNode[] => [
      ...new Set(some.flatMap((each) => this.seedsByChange.get(each)!)),
    ];
    const byNode = groupBy(changes, nodeOf);
    const byFile = groupBy(changes, (change) => nodeOf(change).symbol.file);
    const described = changes.map((change): Change => {
      const node = nodeOf(change);
      // What came, went or moved as a whole reaches whatever its parts do.
      const isWhole = change.change !== 'body' && change.change !== 'signature';
      const parts = isWhole ? withDescendants(node).flatMap((each) => byNode.get(each) ?? []) : [change];
      const isPart = byNode.get(node.parent!)?.some((outer) => outer.change === change.change);
      return {
        ...this.describe(change),
        ...(isWhole && isPart && { partOf: node.parent!.symbol.id }),
        radius: radiusOf(snapshot, seedsOfAll(parts)),
      };
    });
    const callers = directUses(snapshot.graph, seeds)
      .filter(({ kind }) => kind === 'calls')
      .map(({ from }) => from);
    const living = [...new Set(callers)].filter(
      (node) => !isTestCode(node) && this.comparison.after.graph.node(node.symbol.id),
    );
    return {
      changes: described,
      files: Array.from(byFile, ([file, some]) => ({ file, radius: radiusOf(snapshot, seedsOfAll(some)) })),
      broken: this.broken,
      untested: untested(snapshot, living).map(summarize),
      testFiles: selectTests(snapshot, seeds).testFiles,
    };
  }

  private describe(symbolChange: SymbolChange): Omit<Change, 'radius'> {
    const { change, before, after } = symbolChange;
    const { id, kind, file, line } = nodeOf(symbolChange).symbol;
    const common = { id, change, kind, file, line };
    if (!before || !after) return common;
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

export function nodeOf({ before, after }: SymbolChange): GraphNode {
  return (after ?? before)!;
}

/** The headers in full where the short signatures hide the difference: a decorator, an overload, a long parameter list. */
function signaturesOf(comparison: Comparison, before: GraphNode, after: GraphNode): { before: string; after: string } {
  const [was, is] = [before.symbol.signature, after.symbol.signature];
  if (was !== is) return { before: was, after: is };
  return { before: headerOf(comparison.before, before), after: headerOf(comparison.after, after) };
}

export function headerOf(snapshot: Snapshot, { symbol }: GraphNode): string {
  const text = snapshot.text(symbol.file) ?? '';
  const spans = snapshot.facts(symbol.file)?.symbols.find(({ id }) => id === symbol.id)?.spans ?? [];
  return spans.map(({ start, bodyStart }) => text.slice(start, bodyStart).replace(/\s+/g, ' ').trim()).join(' ');
}

/** What is unknown is never passed as safe. */
function adviceFor(tier: Tier, broken: number, gaps: number, unanalysed: ChangeReview['unanalysed']): string {
  const isUnknown = gaps > 0 || unanalysed.some(({ file }) => roleOf(file) !== 'documentation');
  const caveat = isUnknown && tier < 3 ? ' But see the gaps: they may hide more.' : '';
  return `${broken ? 'Mend the broken uses first. ' : ''}${ADVICE[tier]}${caveat}`;
}
