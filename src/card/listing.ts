// Which of a card's rows is which of today's sites. Lines shift and calls are edited, so a line's number says little.
import type { AnalysedChange } from '../analysis/changes/review';
import { successorOf } from '../analysis/changes/compare/comparison';
import { groupBy, isDefined } from '../common/collections';
import type { GraphNode } from '../graph/graph';
import { seedsOf } from '../analysis/targets/seeds';
import { enclosing, isCallable, labelOf } from '../analysis/symbols/symbols';
import { normalized, placeOf, valueOf, codeSpansOf, type Place } from './cells';
import { EXCLUSIONS, REMOVED_MARK } from './layout';
import { rowsOf, type Card, type Row } from './read';
import { codeOf, findSites, holderLabel, isLive, type CardSite, type FoundSites } from './sites';

/** A row of the sites, or of the excluded sites. */
export interface Listed extends Place {
  row: Row;
  section: 'sites' | 'excluded';
  /** The label of the symbol around it; empty in top-level code. */
  holder: string;
  code: string;
  isNoise: boolean;
  isMarkedRemoved: boolean;
  /** What it is today, if we find it. */
  site: CardSite | undefined;
  /** Where it is today. An author may list a line that we cannot tie to the symbols. */
  lineNow: number | undefined;
}

export interface ListedSymbol {
  /** Undefined if it is not on the card yet. */
  row: Row | undefined;
  id: string;
  before: GraphNode | undefined;
  after: GraphNode | undefined;
}

export interface Listing extends FoundSites {
  symbols: ListedSymbol[];
  /** The symbols and their members, in the change's graph, which has the removed ones too. */
  seeds: GraphNode[];
  listed: Listed[];
  /** The sites that no row stands for. */
  unlisted: CardSite[];
}

/** `added` are the ids of symbols that are to join the card's own. */
export function listingOf(card: Card, change: AnalysedChange, added: readonly string[] = []): Listing {
  const { snapshot } = change;
  const own = rowsOf(card, 'symbols').map((row) => symbolOf(change, valueOf(row.get('symbol')), row));
  const known = new Set(own.flatMap(({ id, after }) => [id, after?.symbol.id]));
  const named = [...own, ...[...new Set(added)].filter((id) => !known.has(id)).map((id) => symbolOf(change, id))];
  const symbols = [...named, ...reshapedWithin(named, change)];
  const nodes = [
    ...new Set(symbols.map(({ id, after }) => snapshot.graph.node(after?.symbol.id ?? id)).filter(isDefined)),
  ];
  const found = findSites(snapshot, nodes, card.file, change.comparison.after.graph);
  const listed = (['sites', 'excluded'] as const).flatMap((section) =>
    rowsOf(card, section).map((row) => readRow(row, section, change)),
  );
  const unlisted = match(listed, found.sites);
  const taken = new Set(listed.flatMap(({ site }) => (site ? [`${site.file}:${site.line}`] : [])));
  for (const each of listed) {
    each.lineNow = each.site?.line ?? linesWithCode(each, change).find((line) => !taken.has(`${each.file}:${line}`));
  }
  return { ...found, symbols, seeds: [...new Set(nodes.flatMap(seedsOf))], listed, unlisted };
}

/** A class or file stands for its members, until the signature of one changes. */
function reshapedWithin(symbols: readonly ListedSymbol[], change: AnalysedChange): ListedSymbol[] {
  const listed = new Set(symbols.map(({ before }) => before).filter(isDefined));
  const members = new Set(symbols.flatMap(({ before, after }) => (before && after ? seedsOf(before) : [])));
  return change.comparison.changes.flatMap(({ change: kind, before }) => {
    const isReshaped = before && (kind === 'signature' || kind === 'removed') && !isCallable(before.parent ?? before);
    return isReshaped && members.has(before) && !listed.has(before) ? [symbolOf(change, before.symbol.id)] : [];
  });
}

function symbolOf({ comparison }: AnalysedChange, id: string, row?: Row): ListedSymbol {
  const now = comparison.after.graph.node(id);
  const before = comparison.before.graph.node(id) ?? [...comparison.successors].find(([, node]) => node === now)?.[0];
  return { row, id, before, after: now ?? (before && successorOf(comparison, before)) };
}

export function isMarkedRemoved(row: Row): boolean {
  return row.get('site').toLowerCase().includes(REMOVED_MARK);
}

export function hasOurReason(row: Row): boolean {
  return Object.values<string>(EXCLUSIONS).includes(normalized(row.get('reason')));
}

/** The label of the symbol that holds a row's site. Without one, the site is taken as written before the change. */
export function holderOf(row: Row, { comparison }: AnalysedChange): string {
  const written = valueOf(row.get('holder'));
  if (written) return written.startsWith('(') ? '' : written;
  const { file, line } = placeOf(row.get('site'))!;
  const { graph } = comparison.before.graph.file(file) ? comparison.before : comparison.after;
  const node = enclosing(graph.nodesIn(file), line).at(-1);
  return node ? labelOf(node) : '';
}

function readRow(row: Row, section: Listed['section'], change: AnalysedChange): Listed {
  const { before, after } = change.comparison;
  const { file, line } = placeOf(row.get('site'))!;
  const written = codeSpansOf(row.get('code'))[0];
  return {
    row,
    section,
    file,
    line,
    holder: holderOf(row, change),
    code: codeOf(written ?? (before.text(file) ?? after.text(file))?.split('\n')[line - 1] ?? ''),
    isNoise: normalized(row.get('class')).startsWith('noise') || hasOurReason(row),
    isMarkedRemoved: isMarkedRemoved(row),
    site: undefined,
    lineNow: undefined,
  };
}

/** Gives each row its site, the surest matches first, and returns the sites that are left. */
export function match<T extends Pick<Listed, 'file' | 'line' | 'holder' | 'code' | 'isNoise' | 'site'> & { row?: Row }>(
  rows: readonly T[],
  sites: readonly CardSite[],
): CardSite[] {
  const left = new Set(sites);
  const byFile = groupBy(sites, ({ file }) => file);
  const sameHolder = (row: T, site: CardSite): boolean => row.holder === holderLabel(site);
  const sameCode = (row: T, site: CardSite): boolean => row.code === site.code;
  // A comment in a function does not stand for a new call in it.
  const sameWeight = (row: T, site: CardSite): boolean => row.isNoise !== isLive(site);
  const tests: ((row: T, site: CardSite) => boolean)[] = [
    (row, site) => sameHolder(row, site) && sameCode(row, site) && row.line === site.line,
    (row, site) => sameHolder(row, site) && sameCode(row, site),
    (row, site) => sameHolder(row, site) && sameWeight(row, site) && row.line === site.line,
    (row, site) => sameHolder(row, site) && sameWeight(row, site),
  ];
  for (const fits of tests) {
    for (const row of rows) {
      if (row.site) continue;
      // What we excluded comes back once our reason no longer holds.
      const isOurs = row.row && hasOurReason(row.row);
      row.site = byFile.get(row.file)?.find((site) => left.has(site) && fits(row, site) && (!isOurs || site.exclusion));
      if (row.site) left.delete(row.site);
    }
  }
  return [...left];
}

/** Nearest first. */
function linesWithCode({ file, line, code, holder, row }: Listed, { comparison: { after } }: AnalysedChange): number[] {
  if (!code || hasOurReason(row)) return [];
  const nodes = after.graph.nodesIn(file);
  const lines = (after.text(file) ?? '')
    .split('\n')
    .flatMap((text, index) => (codeOf(text) === code ? [index + 1] : []));
  return lines
    .filter((each) => holderLabel({ holder: enclosing(nodes, each).at(-1) }) === holder)
    .sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
}
