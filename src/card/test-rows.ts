// Refreshes the rows of the Contract table, with an owner test for each caller, and of the Tests table.
import { differsUnderMasks } from '../analysis/changes/headers';
import { code } from '../analysis/changes/markdown-text';
import type { AnalysedChange } from '../analysis/changes/review';
import type { Impact } from '../analysis/impact/model';
import { dependentsOf } from '../analysis/impact/dependents';
import { radiusOf } from '../analysis/impact/radius';
import { isTestCode, labelOf } from '../analysis/symbols/symbols';
import { Selection } from '../analysis/tests/select';
import type { Snapshot } from '../indexing/snapshot';
import { normalized, placeOf } from './cells';
import { changesObservable, ownerFilesOf, testFileOf } from './contract';
import type { CardEditor } from './editor';
import { MUST } from './layout';
import { holderOf, type Listing } from './listing';
import { rowsOf, type Card, type Row } from './read';
import { signatureOf } from './signatures';
import { hasAuthorsWords, holderCell, markRemoved, siteCell } from './site-rows';
import { holderLabel, isLive, type CardSite } from './sites';

/** A common name can match hundreds of unrelated calls. Past this many they are listed as sites, without contract rows. */
const MAX_UNCONFIRMED_CALLERS = 10;
/** An open radius may select the whole suite. Listing it all would swamp the card, and let the change edit any test. */
const MAX_UNCERTAIN_TESTS = 20;

/** Whether every selected test file gets a row. If not, only those with a known dependent do. */
export function listsEveryTest({ radius, testFiles, widened }: Impact): boolean {
  return (!radius.open && !widened.length) || testFiles.length <= MAX_UNCERTAIN_TESTS;
}

export function refreshContract(
  editor: CardEditor,
  card: Card,
  { sites, listed }: Listing,
  change: AnalysedChange,
): void {
  const rowOf = new Map(listed.map((each) => [each.site, each]));
  const keyOf = (site: CardSite): string => `${site.file}#${holderLabel(site)}`;
  // Each caller has one row, at the first of its sites.
  const callers = new Map<string, CardSite>();
  for (const site of sites) {
    const row = rowOf.get(site);
    const isListed = row ? row.section === 'sites' && !row.isNoise : isLive(site);
    const isCaller = !site.isTest && site.class !== 're-export' && site.class !== 'noise';
    if (isListed && isCaller && !callers.has(keyOf(site))) callers.set(keyOf(site), site);
  }

  const covered = new Set<CardSite>();
  for (const row of rowsOf(card, 'contract')) {
    const { file } = placeOf(row.get('site'))!;
    const holder = holderOf(row, change);
    const caller = callers.get(`${file}#${holder}`);
    if (caller) {
      covered.add(caller);
      editor.update(row, {
        site: siteCell(caller, row),
        owner: row.get('owner') || ownerFor(change.snapshot, caller.holder?.symbol.id ?? caller.file),
      });
    } else if (!hasAuthorsWords(row) && hasSuggestedOwner(row, file, holder, change)) editor.remove(row);
    else if (!listed.some((each) => each.file === file && each.holder === holder && each.lineNow))
      markRemoved(editor, row);
  }
  const unconfirmed = [...callers.values()].filter(({ isUnconfirmed }) => isUnconfirmed).length;
  for (const caller of callers.values()) {
    if (covered.has(caller) || (caller.isUnconfirmed && unconfirmed > MAX_UNCONFIRMED_CALLERS)) continue;
    editor.add('contract', {
      site: siteCell(caller),
      holder: holderCell(caller),
      owner: ownerFor(change.snapshot, caller.holder?.symbol.id ?? caller.file),
    });
  }
}

export function refreshTests(
  editor: CardEditor,
  card: Card,
  listing: Listing,
  change: AnalysedChange,
  impact: Impact,
): void {
  const { before, after } = change.comparison;
  const isReshaped = listing.symbols.some(
    (each) =>
      each.before &&
      (!each.after ||
        signatureOf(before, each.before) !== signatureOf(after, each.after) ||
        differsUnderMasks(change.comparison, each.before, each.after)),
  );
  const doubles = listing.sites.filter((site) => isLive(site) && site.class === 'test double').map(({ file }) => file);
  const broken = change.broken.filter(({ file }) => after.graph.file(file)?.isTest).map(({ file }) => file);
  const owners = rowsOf(card, 'contract').filter(changesObservable).flatMap(ownerFilesOf);
  const mustChange = new Set([...owners, ...broken, ...(isReshaped ? doubles : [])]);

  const { testFiles } = listsEveryTest(impact) ? impact : dependentsOf(change.snapshot, listing.seeds);
  const unlisted = new Set([...testFiles, ...doubles, ...mustChange].sort());
  for (const row of rowsOf(card, 'tests')) {
    const file = testFileOf(row);
    unlisted.delete(file);
    if (mustChange.has(file) && normalized(row.get('must')) === MUST.pass) editor.update(row, { must: MUST.change });
  }
  for (const file of unlisted)
    editor.add('tests', { test: code(file), must: mustChange.has(file) ? MUST.change : MUST.pass });
}

/** Whether a contract row's owner test is empty, or the one that a refresh suggests. Any other is the author's choice. */
function hasSuggestedOwner(row: Row, file: string, holder: string, { comparison }: AnalysedChange): boolean {
  const owner = row.get('owner');
  const { before } = comparison;
  const id = holder ? before.graph.nodesIn(file).find((node) => labelOf(node) === holder)?.symbol.id : file;
  return !owner || (id !== undefined && owner === ownerFor(before, id));
}

/**
 * The test file that reaches the caller in the fewest steps, as a code span. A test that is selected only because the
 * selection was widened is never suggested, since it may not run the caller at all.
 */
function ownerFor(snapshot: Snapshot, callerId: string): string {
  const caller = snapshot.graph.node(callerId);
  if (!caller) return '';
  const { nodes, testFiles } = dependentsOf(snapshot, [caller]);
  const runnable = new Set(testFiles);
  const nearest = nodes().find((node) => isTestCode(node) && runnable.has(node.symbol.file));
  if (nearest) return code(nearest.symbol.file);
  if (radiusOf(snapshot, [caller]).open) return '';
  const selection = new Selection(snapshot, [caller]);
  return selection.widened.length ? '' : code(selection.testFiles[0] ?? '');
}
