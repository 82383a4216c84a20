// Fits the items of one column into the height that the plan gives it.
//
// First the cards are chosen: one for each file if they fit, else the test files merge into one card, and then other files
// merge into folders (bundles.ts). The height that is left goes to naming the top symbols of each file. Last, the user's
// choices open or close bundles, which may make the column taller than planned but never changes the set of cards.
import { baseName } from '../analysis/wording';
import { byFile, byFolder, cut, type Bundle } from './bundles';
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

/** How many entries a click shows before the row that holds the rest. */
const PAGE = 12;
/** When files merge into folders, the share of the height for closed cards. The rest lists symbols of the top files. */
const BUNDLE_SHARE = 0.75;
const CLOSED_HEIGHT = ROW_HEIGHT + CARD_GAP;

export function foldColumn(items: readonly Item[], height: number, unfolding: Unfolding): Card[] {
  const { side, hop } = items[0]!;
  const bundles = bundlesFor(items, height);
  const shown = spendRows(bundles, Math.floor((height + CARD_GAP - bundles.length * CLOSED_HEIGHT) / ROW_HEIGHT));
  const keyOf = (bundle: Bundle): string => `${side}:${hop}:${bundle.kind}:${bundle.path}`;
  const isRevealed = (item: Item): boolean => unfolding.revealed.has(item.key);

  const rowsOf = (bundle: Bundle, within: Bundle | undefined, indent: number, prefix: string): Row[] => {
    const key = prefix + keyOf(bundle);
    const { kind, path, items } = bundle;
    const automatic = shown.get(bundle) ?? 0;
    if (items.length === 1 && !automatic) return [symbolRow(items[0]!, indent)];

    const asked = unfolding.open[key];
    const open = asked ?? (unfolding.everything || automatic > 0 || items.some(isRevealed));
    const heading: Row = { key, kind, label: labelOf(bundle, within), path, indent, items, open };
    if (!open) return [heading];

    const moreKey = `${key}:more`;
    const limit =
      unfolding.everything || unfolding.open[moreKey] ? Infinity : asked ? Math.max(PAGE, automatic) : automatic;
    const innerPrefix = kind === 'tests' ? 'tests:' : prefix;
    const entries =
      kind === 'file'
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

  return bundles.map((bundle) => ({ key: keyOf(bundle), rows: rowsOf(bundle, undefined, 0, '') }));
}

/** The height of these items with nothing folded. */
export function unfoldedHeight(items: readonly Item[]): number {
  return new Set(items.map((item) => item.symbol.file)).size * CLOSED_HEIGHT + items.length * ROW_HEIGHT - CARD_GAP;
}

/** Chooses the column's cards. If the files do not fit, test files merge first, and then other files into folders. */
function bundlesFor(items: readonly Item[], height: number): Bundle[] {
  if (unfoldedHeight(items) <= height) return byFile(items);
  const places = Math.max(Math.floor((height + CARD_GAP) / CLOSED_HEIGHT), 1);
  const files = byFile(items);
  const testFiles = files.filter((file) => file.items.every((item) => item.symbol.isTest));
  const foldsTests = places > 1 && testFiles.length > 1 && testFiles.length < files.length;
  const tests: Bundle[] = foldsTests ? [{ ...byFolder(testFiles), kind: 'tests' }] : [];
  const others = foldsTests ? files.filter((file) => !testFiles.includes(file)) : files;
  const free = places - tests.length;
  if (others.length <= free) return [...others, ...tests];
  return [...cut(byFolder(others), free < 8 ? free : Math.ceil(free * BUNDLE_SHARE)), ...tests];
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

function labelOf({ kind, path, isRest }: Bundle, within: Bundle | undefined): string {
  if (kind === 'tests') return 'Tests';
  if (kind === 'file') return baseName(path);
  if (!path) return isRest ? 'Elsewhere' : 'Workspace';
  const name = within ? path.slice(within.path.length).replace(/^\//, '') : path.split('/').slice(-2).join('/');
  return isRest ? `rest of ${baseName(tellingFolder(path))}/` : `${name}/`;
}
