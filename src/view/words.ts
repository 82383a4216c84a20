import type { Change } from '../analysis/changes/model';
import { EDGE_KINDS } from '../graph/model';
import type { Impact } from '../analysis/impact/model';
import {
  capitalized,
  counted,
  filesReached,
  shortTier,
  testCount,
  tierName,
  type NameableTier,
} from '../analysis/wording';
import type { Detail } from '../prompts/model';
import type { Column, Row } from './picture';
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

const NUMBERS = new Intl.NumberFormat('en-US');

export function formatNumber(value: number): string {
  return NUMBERS.format(value);
}

/** "12 weakly linked symbols": those under the score floor. */
export function weakCount(belowFloor: number): string {
  return counted(belowFloor, 'weakly linked symbol');
}

/** The parts of "Tier 3 · reaches 36 files · 9 test files · 3 gaps". */
export function summaryOf(impact: Impact): Record<'tier' | 'reach' | 'tests' | 'gaps', string> {
  const { radius, testFiles, gaps } = impact;
  const noReach = gaps.length ? 'no other file found' : 'reaches no other file';
  return {
    tier: capitalized(shortTier(radius)),
    reach: radius.files || radius.open ? `reaches ${filesReached(radius)}` : noReach,
    tests: testFiles.length || radius.open || impact.moreTests ? testCount(impact, radius.open) : 'no tests',
    gaps: gaps.length ? counted(new Set(gaps.map((gap) => gap.summary)).size, 'gap') : 'no gaps',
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
export function remarkOn({ nodes, radius, gaps, belowFloor, truncated }: Impact, walk: PanelWalk): string | undefined {
  if (walk.direction === 'dependencies' || nodes.some((node) => node.direction === 'dependent')) return undefined;
  if (radius.open) return 'Unseen code may use it';
  if (radius.entries) return 'It serves an entry point';
  if (isFiltered(walk) || belowFloor || truncated) return 'No dependents shown';
  return gaps.length ? 'No dependents found' : 'No dependents';
}

/** The heading above a column. An origin column with one card has none. */
export function captionOf({ side, hop, cards }: Column): string | undefined {
  if (side === 'origin')
    return cards.length === 1 ? undefined : cards[0]!.rows[0]!.items[0]!.change ? 'Changed' : 'Origin';
  if (hop > 1) return `${hop} hops`;
  return side === 'dependent' ? 'Used by' : 'Uses';
}

/** In words, everything that a row's icons and marks show, for its tooltip and for a screen reader. */
export function describeRow(row: Row, detail: Detail | 'none' | undefined): string {
  if (row.kind !== 'symbol') {
    const files = new Set(row.items.map((item) => item.symbol.file)).size;
    const broken = row.items.filter((item) => item.broken.length).length;
    const count = counted(row.items.length, 'symbol') + (files > 1 ? ` in ${counted(files, 'file')}` : '');
    return [row.label, count, row.kind !== 'tests' && row.path, broken > 0 && `${broken} broken`]
      .filter(Boolean)
      .join(', ');
  }
  const { symbol, change, broken, step } = row.items[0]!;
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
