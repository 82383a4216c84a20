import type { Change } from '../analysis/changes/model';
import { mainChanges } from '../analysis/changes/wording';
import { EDGE_KINDS, type EdgeKind } from '../graph/model';
import type { Impact, PartialAnswer, PartialUse } from '../analysis/impact/model';
import {
  capitalized,
  counted,
  entriesHeading,
  entryCount,
  filesReached,
  gapCount,
  pathCaveat,
  shortTier,
  testCount,
  tierName,
  type NameableTier,
} from '../analysis/wording';
import type { Detail } from '../prompts/model';
import { isReview } from './items';
import { pathOf, type Column, type Item, type Picture, type Row } from './picture';
import type { PanelWalk, Verdict } from './protocol';

/** The two sides of an answer, in the panel and in the tree. */
export const SIDE_WORDS = { dependent: 'Used by', dependency: 'Uses' } as const;

export const VERDICT_WORDS: Record<Verdict['verdict'], string> = {
  FOUND: 'Found',
  NO_PATH: 'No path',
  NO_FLOW: 'No flow',
  UNKNOWN: 'Unknown',
};

/** What the symbols under the score floor are. The editor does not speak of floors or scores. */
export const WEAK_LINKS_HINT =
  'These are reached only by long or uncertain chains, so a change is less likely to matter.';

export const CHANGE_WORDS: Record<Change['change'], string> = {
  added: 'added',
  removed: 'removed',
  signature: 'signature changed',
  body: 'body changed',
  moved: 'moved',
};

export const DETAIL_WORDS: Record<Detail | 'none', string> = {
  full: 'whole',
  sites: 'call sites',
  signature: 'signature',
  none: 'left out',
};

/** The kinds of edges, as the filters offer them. */
export const EDGE_KIND_WORDS: Record<EdgeKind, string> = {
  calls: 'calls',
  references: 'other uses of a name',
  imports: 'imports',
  extends: 'subclasses',
  implements: 'implementations',
  overrides: 'overrides',
  triggers: 'requests, events and jobs that are sent',
};

const NUMBERS = new Intl.NumberFormat('en-US');

export function formatNumber(value: number): string {
  return NUMBERS.format(value);
}

/** "12 weakly linked symbols": those under the score floor. */
export function weakCount(belowFloor: number): string {
  return counted(belowFloor, 'weakly linked symbol');
}

/** What follows "reaches": the entry points, if there are any, and the files. */
export function reachOf(impact: Impact): { entries: string; files: string } {
  const { radius, gaps } = impact;
  const noFile = gaps.length ? 'no other file found' : 'no other file';
  return { entries: entryCount(impact), files: radius.files || radius.open ? filesReached(radius) : noFile };
}

/** The parts of "Tier 3 · reaches 4 routes and 1 job · 36 files · 9 test files · 3 gaps". */
export function summaryOf(impact: Impact): Record<'tier' | 'reach' | 'tests' | 'gaps', string> {
  const { radius, testFiles, gaps } = impact;
  const { entries, files } = reachOf(impact);
  const isNoneFound = !radius.files && !radius.open && gaps.length > 0;
  return {
    tier: capitalized(shortTier(radius)),
    reach: entries ? `reaches ${entries} · ${files}` : isNoneFound ? files : `reaches ${files}`,
    tests: testFiles.length || radius.open || impact.moreTests ? testCount(impact, radius.open) : 'no tests',
    gaps: gapCount(impact),
  };
}

/** "Tier 2, module-level", for a tooltip. A tier that is only a lower bound is given without its name. */
export function namedTier(radius: NameableTier): string {
  const name = tierName(radius);
  return capitalized(shortTier(radius)) + (name ? `, ${name}` : '');
}

export function isFiltered(walk: PanelWalk): boolean {
  return !walk.tests || (walk.edgeKinds ?? EDGE_KINDS).length < EDGE_KINDS.length;
}

/** What to say when no dependent is drawn. A plain "No dependents" is said only if no gap, filter or limit could hide one. */
export function remarkOn(
  { radius, gaps, belowFloor }: Impact,
  { columns }: Picture,
  walk: PanelWalk,
): string | undefined {
  if (walk.direction === 'dependencies' || columns.some(({ side }) => side === 'dependent')) return undefined;
  if (radius.open) return 'Unseen code may use it';
  if (isFiltered(walk) || belowFloor) return 'No dependents shown';
  return gaps.length ? 'No dependents found' : 'No dependents';
}

export interface Caption {
  name: string;
  count?: string;
  /** In smaller type: "+ 5 in tests". */
  note?: string;
}

/** The heading above a column. An origin column with one card has none. */
export function captionOf({ side, hop, isEntries, count, tests, cards }: Column, impact: Impact): Caption | undefined {
  if (isEntries) return { name: entriesHeading(impact, { isShort: true }) };
  if (side === 'origin') {
    if (cards.length === 1) return undefined;
    const changes = isReview(impact) ? mainChanges(impact).length : 0;
    if (!changes) return { name: 'Origin' };
    // The header counts changes and the cards count symbols. One change, such as a new class, may hold several.
    const name = counted(changes, 'change');
    const caption = count === changes ? { name } : { name: `${name}:`, count: counted(count, 'symbol') };
    const isFolded = cards.at(-1)!.rows[0]!.kind === 'changes';
    return isFolded ? { ...caption, note: '· riskiest first' } : caption;
  }
  const code = count - tests;
  return {
    name: hop > 1 ? `Depth ${hop}:` : SIDE_WORDS[side],
    count: code ? formatNumber(code) : undefined,
    note: tests ? `${code ? '+ ' : ''}${formatNumber(tests)} in tests` : undefined,
  };
}

/** What a bundle holds: "12 symbols in 3 files", or "4 routes and 1 job". */
export function contentsOf(items: readonly Item[]): string {
  if (items[0]!.entry) return entryCount({ entries: items.map(({ entry }) => entry!.point) });
  const files = new Set(items.map((item) => item.symbol.file)).size;
  return counted(items.length, 'symbol') + (files > 1 ? ` in ${counted(files, 'file')}` : '');
}

/** How far an item is from the origin, and how sure that is: "3 steps from the origin, likely". */
export function distanceOf(item: Item): string {
  const steps = pathOf(item.entry?.cause ?? item).flatMap(({ step }) => step?.edge.confidence ?? []);
  if (!steps.length) return 'runs the origin itself';
  const doubt = steps.includes('possible') ? ', by name only' : steps.includes('likely') ? ', likely' : '';
  return `${counted(steps.length, 'step')} from the origin${doubt}`;
}

/** In words, everything that a row's icons and marks show, for its tooltip and for a screen reader. */
export function describeRow(row: Row, detail: Detail | 'none' | undefined): string {
  if (row.kind !== 'symbol') {
    const broken = row.items.filter((item) => item.broken.length).length;
    return [row.label, contentsOf(row.items), row.path, broken > 0 && `${broken} broken`].filter(Boolean).join(', ');
  }
  const { symbol, change, broken, step, entry } = row.items[0]!;
  if (entry) return `${row.label}${pathCaveat(entry.point)}, ${entry.point.kind}, ${symbol.file}:${symbol.line}`;
  return [
    row.label,
    symbol.isTest && symbol.kind !== 'test' ? `${symbol.kind} in test code` : symbol.kind,
    `${symbol.file}:${symbol.line}`,
    change && CHANGE_WORDS[change],
    broken.length > 0 && 'broken use',
    step && step.edge.confidence !== 'exact' && step.edge.confidence,
    detail && `in the prompt: ${DETAIL_WORDS[detail]}`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function partialTitle({ origin }: PartialAnswer): string {
  return `${origin.label} (partial)`;
}

export function partialNotice({ linkedFiles, allFiles }: PartialAnswer): string {
  return (
    `Partial answer, from ${formatNumber(linkedFiles)} of ${counted(allFiles, 'file')}. ` +
    'The others may use it too, so there is no tier yet. The whole answer replaces this one when the index is ready.'
  );
}

/** An empty group is not counted as zero, which would read as "no users". */
export function partialGroups(answer: PartialAnswer): { heading: string; count: string; uses: PartialUse[] }[] {
  return [
    { heading: SIDE_WORDS.dependent, uses: answer.usedBy },
    { heading: SIDE_WORDS.dependency, uses: answer.uses },
  ].map((group) => ({
    ...group,
    count: group.uses.length ? `${formatNumber(group.uses.length)} so far` : 'not known yet',
  }));
}
