// Matches the rows of a card with the symbols and sites in today's code. Both a refresh and the check start from this.
//
// Lines shift and calls are edited, so a row's line number says little. A row is matched within its file by its holder (the
// symbol around the site) and its code, and the line number only breaks ties. Sites that no row matches are "unlisted".
import type { AnalysedChange } from '../analysis/changes/review';
import { successorOf } from '../analysis/changes/compare/comparison';
import { groupBy, isDefined } from '../common/collections';
import type { GraphNode } from '../graph/graph';
import type { Place } from '../graph/model';
import type { Snapshot } from '../indexing/snapshot';
import { seedsOf } from '../analysis/targets/seeds';
import { enclosing, isCallable, labelOf } from '../analysis/symbols/symbols';
import { lineRange } from '../prompts/packing';
import { maskedLine, maskedLines } from '../prompts/source-lines';
import { maskCopy } from '../secrets/mask';
import { normalized, placeOf, valueOf, codeSpansOf } from './cells';
import { EXCLUSIONS, REMOVED_MARK, TOP_LEVEL } from './layout';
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
  /** The site in today's code that the row stands for, if one is found. */
  site: CardSite | undefined;
  /** The row's line today. It may be known without a `site`: an author may list a line that no search finds. */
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
  const isId = (span: string): boolean => !!snapshot.graph.node(span);
  const own = rowsOf(card, 'symbols').map((row) => symbolOf(change, valueOf(row.get('symbol'), isId), row));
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

export function hasGeneratedReason(row: Row): boolean {
  return Object.values<string>(EXCLUSIONS).includes(normalized(row.get('reason')));
}

/** The label of the symbol that holds a row's site. Without one, the site is taken as written before the change. */
export function holderOf(row: Row, { comparison }: AnalysedChange): string {
  const { file, line } = placeOf(row.get('site'))!;
  const isLabel = (span: string): boolean =>
    [comparison.after, comparison.before].some(({ graph }) =>
      graph.nodesIn(file).some((node) => labelOf(node) === span),
    );
  const written = row.get('holder').startsWith(TOP_LEVEL) ? TOP_LEVEL : valueOf(row.get('holder'), isLabel);
  if (written) return written.startsWith('(') ? '' : written;
  const { graph } = comparison.before.graph.file(file) ? comparison.before : comparison.after;
  const node = enclosing(graph.nodesIn(file), line).at(-1);
  return node ? labelOf(node) : '';
}

/** A line of a file, as the Code column shows it. */
export function codeAt(snapshot: Snapshot, { file, line }: Place): string {
  return codeOf(maskedLine(snapshot, file, line));
}

function readRow(row: Row, section: Listed['section'], change: AnalysedChange): Listed {
  const { before, after } = change.comparison;
  const { file, line } = placeOf(row.get('site'))!;
  const cell = row.get('code');
  const isLine = (span: string): boolean => [before, after].some((side) => span === codeAt(side, { file, line }));
  const written = codeSpansOf(cell).length ? valueOf(cell, isLine) : undefined;
  return {
    row,
    section,
    file,
    line,
    holder: holderOf(row, change),
    code:
      written === undefined
        ? codeAt(before.text(file) === undefined ? after : before, { file, line })
        : codeOf(maskCopy(file, written)),
    isNoise: normalized(row.get('class')).startsWith('noise') || hasGeneratedReason(row),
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
      // A generated exclusion matches only while its reason holds. After that, the site is unlisted again.
      const isAutoExcluded = row.row && hasGeneratedReason(row.row);
      row.site = byFile
        .get(row.file)
        ?.find((site) => left.has(site) && fits(row, site) && (!isAutoExcluded || site.exclusion));
      if (row.site) left.delete(row.site);
    }
  }
  return [...left];
}

/** The lines that hold the row's code within the row's holder, nearest to the row's line first. */
function linesWithCode({ file, line, code, holder, row }: Listed, { comparison: { after } }: AnalysedChange): number[] {
  if (!code || hasGeneratedReason(row)) return [];
  const nodes = after.graph.nodesIn(file);
  const lines = lineRange(1, maskedLines(after, file)?.length ?? 0).filter(
    (each) => codeAt(after, { file, line: each }) === code,
  );
  return lines
    .filter((each) => holderLabel({ holder: enclosing(nodes, each).at(-1) }) === holder)
    .sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
}
