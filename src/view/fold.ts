// Fits the items of one column into the height that the plan gives it.
//
// First the cards are chosen: one for each file, if they fit. Otherwise the column gives up, in this order:
// 1. The tests, or among dependencies the types. They merge into one closed card.
// 2. The headings of the files. This is for the first hop and the entry points, whose names matter most: they become one list.
// 3. Names. Files close, and merge into folders (bundles.ts). The height that is left names the top symbols of each file.
// A review's changes fold in their own way: the riskiest are listed, and all others make one closed card.
// Last, the user's choices open or close bundles, which may make the column taller than planned but never changes the set of
// cards.
import { fileNameOf } from '../common/strings';
import type { SymbolKind } from '../graph/model';
import { byFile, byFolder, cut, type Bundle } from './bundles';
import { entryBundleLabel, entryBundles } from './entry-bundles';
import { tellingFolder } from './labels';
import { CARD_GAP, ROW_HEIGHT, type Card, type Item, type Row } from './picture';

/** What the user asked to see. It never changes which cards there are, only how far each is open. */
export interface Unfolding {
  /** Bundles that were opened or closed, by row key. */
  open: Readonly<Record<string, boolean>>;
  /** Items that need a row of their own, by key. */
  revealed: ReadonlySet<string>;
  everything: boolean;
}

export const AS_FOLDED: Unfolding = { open: {}, revealed: new Set(), everything: false };

/** How many entries a click shows before the row that holds the rest. */
const PAGE = 12;
/** When files merge into folders, the share of the height for closed cards. The rest lists symbols of the top files. */
const BUNDLE_SHARE = 0.75;
const CLOSED_HEIGHT = ROW_HEIGHT + CARD_GAP;

const TYPE_KINDS: readonly SymbolKind[] = ['interface', 'type'];
const FIELD_KINDS: readonly SymbolKind[] = ['field', 'property'];

/** What a column shows: a list of symbols without headings, and after it a card for each bundle. */
interface Contents {
  listed: Item[];
  bundles: Bundle[];
}

export function foldColumn(items: readonly Item[], height: number, unfolding: Unfolding): Card[] {
  const { side, hop, entry } = items[0]!;
  // The entry points' hop changes with the depth, and what was opened must stay open.
  const columnKey = entry ? 'entries' : `${side}:${hop}`;
  const { listed, bundles } = entry ? entryContents(items, height) : contentsFor(items, height);
  const spare = Math.floor((height + CARD_GAP - bundles.length * CLOSED_HEIGHT) / ROW_HEIGHT);
  const shown = spendRows(entry || listed.length ? [] : bundles, spare);
  const keyOf = (bundle: Bundle): string => `${columnKey}:${bundle.kind}:${bundle.path}`;
  const isRevealed = (item: Item): boolean => unfolding.revealed.has(item.key);

  const rowsOf = (bundle: Bundle, within: Bundle | undefined, indent: number, prefix: string): Row[] => {
    const key = prefix + keyOf(bundle);
    const { kind, path, items } = bundle;
    const automatic = shown.get(bundle) ?? 0;
    if (items.length === 1 && !automatic) return [symbolRow(items[0]!, indent)];

    const asked = unfolding.open[key];
    const open = asked ?? (unfolding.everything || automatic > 0 || items.some(isRevealed));
    const heading: Row = entry
      ? { key, kind: 'entries', label: entryBundleLabel(bundle), path: '', indent, items, open }
      : { key, kind, label: labelOf(bundle, within), path: isAside(bundle) ? '' : path, indent, items, open };
    if (!open) return [heading];

    const moreKey = `${key}:more`;
    const limit =
      unfolding.everything || unfolding.open[moreKey] ? Infinity : asked ? Math.max(PAGE, automatic) : automatic;
    const innerPrefix = isAside(bundle) ? `${kind}:` : prefix;
    const entries = !bundle.parts.length
      ? items.map((item) => ({ items: [item], rows: () => [symbolRow(item, indent + 1)] }))
      : bundle.parts.map((part) => ({
          items: part.items,
          rows: () => rowsOf(part, bundle, indent + 1, innerPrefix),
        }));
    let hidden = entries.filter((entry, index) => index >= limit && !entry.items.some(isRevealed));
    if (hidden.length === 1) hidden = [];

    const isHidden = new Set(hidden);
    const rows = [heading, ...entries.filter((entry) => !isHidden.has(entry)).flatMap((entry) => entry.rows())];
    if (hidden.length) {
      const rest = hidden.flatMap((entry) => entry.items);
      const label = `${rest.length} more`;
      rows.push({ key: moreKey, kind: 'more', label, path: '', indent: indent + 1, items: rest, open: false });
    }
    return rows;
  };

  const list = { key: `${columnKey}:list`, rows: listed.map((item) => symbolRow(item, 0)) };
  const cards = bundles.map((bundle) => ({ key: keyOf(bundle), rows: rowsOf(bundle, undefined, 0, '') }));
  return listed.length ? [list, ...cards] : cards;
}

/** The height of these items with nothing folded. */
export function unfoldedHeight(items: readonly Item[]): number {
  return new Set(items.map((item) => item.symbol.file)).size * CLOSED_HEIGHT + items.length * ROW_HEIGHT - CARD_GAP;
}

/** The least height at which a first hop names all its symbols, apart from the tests. */
export function listedHeight(items: readonly Item[]): number {
  const { main, aside } = setAside(items);
  return main.length * ROW_HEIGHT + aside.length * CLOSED_HEIGHT;
}

const placesIn = (height: number): number => Math.max(Math.floor((height + CARD_GAP) / CLOSED_HEIGHT), 1);
const isAside = ({ kind }: Bundle): boolean => kind === 'tests' || kind === 'types' || kind === 'changes';

function entryContents(items: readonly Item[], height: number): Contents {
  if (items.length * ROW_HEIGHT <= height) return { listed: [...items], bundles: [] };
  return { listed: [], bundles: entryBundles(items, placesIn(height)) };
}

function contentsFor(items: readonly Item[], height: number): Contents {
  if (unfoldedHeight(items) <= height) return { listed: [], bundles: byFile(items) };
  if (items[0]!.side === 'origin' && items.some(({ riskRank }) => riskRank !== undefined))
    return riskiestOf(items, height);
  const places = placesIn(height);
  const { main, aside } = places > 1 ? setAside(items) : { main: items, aside: [] };
  const files = byFile(main);
  const room = height - aside.length * CLOSED_HEIGHT;
  if (items[0]!.hop === 1 && unfoldedHeight(main) > room && main.length * ROW_HEIGHT <= room) {
    return { listed: files.flatMap((file) => file.items), bundles: aside };
  }
  const free = places - aside.length;
  const bundles = files.length <= free ? files : cut(byFolder(files), free < 8 ? free : Math.ceil(free * BUNDLE_SHARE));
  return { listed: [], bundles: [...bundles, ...aside] };
}

/** A review's changes: as many of the riskiest as fit, and one bundle for the rest. */
function riskiestOf(items: readonly Item[], height: number): Contents {
  const ranked = items.filter(({ riskRank }) => riskRank !== undefined).sort((a, b) => a.riskRank! - b.riskRank!);
  if (ranked.length === items.length && items.length * ROW_HEIGHT <= height) return { listed: ranked, bundles: [] };
  const listed = ranked.slice(0, Math.max(Math.floor((height - CLOSED_HEIGHT) / ROW_HEIGHT), 1));
  const rest = items.filter((item) => !listed.includes(item));
  return { listed, bundles: rest.length ? [{ ...byFolder(byFile(rest)), kind: 'changes' }] : [] };
}

/** Splits off what matters least, as one bundle or none. A column that holds nothing else keeps it. */
function setAside(items: readonly Item[]): { main: readonly Item[]; aside: Bundle[] } {
  const kind = items[0]!.side === 'dependency' ? 'types' : 'tests';
  const isMinor = ({ symbol }: Item): boolean =>
    kind === 'tests' ? symbol.isTest : TYPE_KINDS.includes(symbol.kind) || FIELD_KINDS.includes(symbol.kind);
  const minor = items.filter(isMinor);
  if (!minor.length || minor.length === items.length) return { main: items, aside: [] };
  return { main: items.filter((item) => !isMinor(item)), aside: [{ ...byFolder(byFile(minor)), kind }] };
}

/** Shares out the spare rows: first two symbols for as many files as possible, then one more for each in turn. */
function spendRows(bundles: readonly Bundle[], spare: number): Map<Bundle, number> {
  const files = bundles.filter((bundle) => bundle.kind === 'file');
  const shown = new Map<Bundle, number>();
  const rowsFor = (file: Bundle, count: number): number => count && Math.min(count + 1, file.items.length);
  const grow = (file: Bundle, count: number): boolean => {
    const cost = rowsFor(file, count) - rowsFor(file, shown.get(file) ?? 0);
    if (cost <= 0 || cost > spare) return false;
    spare -= cost;
    shown.set(file, count);
    return true;
  };
  // A file with one symbol shows that symbol even when closed, so such files get their heading last.
  for (const file of files) if (file.items.length > 1) grow(file, 2);
  for (const file of files) if (file.items.length === 1) grow(file, 1);
  for (let grew = true; grew;) {
    grew = false;
    for (const [file, count] of shown) grew = grow(file, count + 1) || grew;
  }
  return shown;
}

function symbolRow(item: Item, indent: number): Row {
  const { label, file } = item.symbol;
  return { key: item.key, kind: 'symbol', label, path: file, indent, items: [item], open: false };
}

function labelOf(bundle: Bundle, within: Bundle | undefined): string {
  const { kind, path, items, isRest } = bundle;
  if (kind === 'tests') return 'Tests';
  if (kind === 'changes') return 'Other changed symbols';
  if (kind === 'types') {
    const has = (kinds: readonly SymbolKind[]): boolean => items.some(({ symbol }) => kinds.includes(symbol.kind));
    return !has(FIELD_KINDS) ? 'Types' : has(TYPE_KINDS) ? 'Types and fields' : 'Fields';
  }
  if (kind === 'file') return fileNameOf(path);
  // A top folder such as `packages/` may hold the whole workspace, so a closed card names what is inside it.
  const isContainer = !within && !path.includes('/') && bundle.parts.every((part) => part.path.split('/').length > 2);
  if (isRest || !path || isContainer) return labelOfRest(bundle);
  return `${within ? below(within.path, path) : shortFolder(path)}/`;
}

const below = (folder: string, path: string): string => path.slice(folder.length).replace(/^\//, '');

/** The last two segments of a folder, or more if these do not identify it: `app/ui`, but `git/src/test`. */
function shortFolder(path: string): string {
  const telling = path.slice(tellingFolder(path).lastIndexOf('/') + 1);
  return telling.includes('/') ? telling : path.split('/').slice(-2).join('/');
}

/**
 * What is left of a folder is named by where most of it lies: `components/…` if that is in the folder's own files, and
 * otherwise by its largest parts, as in `actions/, renderer/, …`.
 */
function labelOfRest({ path, parts }: Bundle): string {
  const largest = parts.toSorted((a, b) => b.items.length - a.items.length);
  const isOwnFile = (part: Bundle): boolean => !below(path, part.path).includes('/') && part.kind === 'file';
  if (path && isOwnFile(largest[0]!)) return `${fileNameOf(tellingFolder(path))}/…`;
  const names = largest.slice(0, 2).map((part) => below(path, part.path).split('/')[0]! + (isOwnFile(part) ? '' : '/'));
  return [...names, ...(parts.length > 2 ? ['…'] : [])].join(', ');
}
