// Refreshes the rows of the Sites and Excluded sites tables.
import { code } from '../analysis/changes/markdown-text';
import type { AnalysedChange } from '../analysis/changes/review';
import { isDefined } from '../common/collections';
import type { Place } from '../graph/model';
import { codeSpansOf, normalized, opensWithOnlySpan, parsePlace, withoutCode, withValue } from './cells';
import type { CardEditor, Cells } from './editor';
import { REMOVED_MARK, TOP_LEVEL } from './layout';
import { codeAt, hasGeneratedReason, isMarkedRemoved, match, type Listing } from './listing';
import type { Card, Row } from './read';
import { findSites, holderLabel, isLive, SITE_CLASSES, type CardSite } from './sites';

const UNCONFIRMED = ' (unconfirmed)';
const MARK = new RegExp(` ?${REMOVED_MARK.replace(/[()]/g, '\\$&')}`, 'i');

export function refreshSites(editor: CardEditor, card: Card, listing: Listing, change: AnalysedChange): void {
  for (const { row, file, line, site, lineNow, isNoise } of listing.listed) {
    const cell = row.get('code');
    const isOldCode = (span: string): boolean =>
      opensWithOnlySpan(cell) || span === codeAt(change.comparison.before, { file, line });
    if (lineNow)
      editor.update(row, {
        site: siteCell({ file, line: lineNow }, row),
        ...(site && cell && { code: withValue(cell, site.code, isOldCode) }),
      });
    // The row of a removed site stays, so that the edit which removed it is within the card's scope. Only noise is dropped.
    else if (!isNoise || isMarkedRemoved(row) || hasAuthorsWords(row)) markRemoved(editor, row);
    else editor.remove(row);
  }
  // Certain sites come first, then unconfirmed ones, then noise.
  const unlisted = listing.unlisted.toSorted((a, b) => weightOf(a) - weightOf(b));
  for (const site of unlisted) editor.add(site.exclusion ? 'excluded' : 'sites', cellsOf(site));
  for (const site of removedSites(card, listing, change)) {
    const cells = cellsOf(site);
    editor.add('sites', { ...cells, site: `${cells.site} ${REMOVED_MARK}` });
  }
}

export function siteCell({ file, line }: Place, row?: Row): string {
  const [place, written] = [`${file}:${line}`, row?.get('site').replace(MARK, '') ?? ''];
  if (written && !codeSpansOf(written).length) return written.replace(/:\d+/, `:${line}`);
  return withValue(written, place, (span) => parsePlace(span)?.file === file);
}

export function holderCell(site: CardSite): string {
  return code(holderLabel(site)) || TOP_LEVEL;
}

export function markRemoved(editor: CardEditor, row: Row): void {
  if (!isMarkedRemoved(row)) editor.update(row, { site: `${row.get('site')} ${REMOVED_MARK}` });
}

/** Whether the row differs in form from a generated one: it holds other words, or lacks a cell that is always filled. */
export function hasAuthorsWords(row: Row): boolean {
  return row.cells.some((cell, index) => {
    const column = row.columns[index];
    if (!cell) return column === 'holder' || column === 'class';
    if (column === 'reason') return !hasGeneratedReason(row);
    if (column === 'class')
      return !SITE_CLASSES.some((each) => normalized(each) === normalized(cell.replace(UNCONFIRMED, '')));
    const isGenerated = column === 'site' || column === 'holder' || column === 'code' || column === 'owner';
    return !isGenerated || (cell !== TOP_LEVEL && withoutCode(cell.replace(MARK, '')) !== 'code');
  });
}

function weightOf(site: CardSite): number {
  return site.class === 'noise' ? 2 : Number(site.isUnconfirmed);
}

function cellsOf(site: CardSite): Cells {
  return {
    site: siteCell(site),
    holder: holderCell(site),
    class: site.class + (site.isUnconfirmed ? UNCONFIRMED : ''),
    code: code(site.code),
    reason: site.exclusion,
  };
}

/** The sites that the change took away before they were on the card. */
function removedSites(card: Card, listing: Listing, { comparison }: AnalysedChange): CardSite[] {
  const changed = new Set(comparison.files.filter(({ status }) => status !== 'added').map(({ path }) => path));
  if (!changed.size) return [];
  const { wholeBefore } = comparison;
  const symbols = listing.symbols
    .map(({ before }) => before && wholeBefore.graph.node(before.symbol.id))
    .filter(isDefined);
  const old = findSites(wholeBefore, symbols, card.file).sites.filter((site) => isLive(site) && changed.has(site.file));
  const rows = [
    ...listing.listed.map((each) => ({ ...each, row: undefined })),
    ...listing.unlisted.map((site) => ({ ...site, holder: holderLabel(site), isNoise: !isLive(site) })),
  ];
  return match(
    rows.map((row) => ({ ...row, site: undefined as CardSite | undefined })),
    old,
  );
}
