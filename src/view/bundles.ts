// Groups the items of a column by file and by folder, and ranks the groups.
import { groupBy } from '../common/collections';
import { compareText } from '../common/order';
import type { Item, Row } from './picture';

/** A file with its symbols, or a folder with what lies in it. */
export interface Bundle {
  kind: Exclude<Row['kind'], 'symbol' | 'more'>;
  path: string;
  items: Item[];
  /** A folder's files and subfolders, highest ranked first. Empty for a file. */
  parts: Bundle[];
  /** Whether this is only the rest of a folder, whose other parts have cards of their own. */
  isRest?: boolean;
}

const brokenCount = (bundle: Bundle): number => bundle.items.filter((item) => item.broken.length).length;
const isAllTests = (bundle: Bundle): boolean => bundle.items.every((item) => item.symbol.isTest);
const weightOf = (bundle: Bundle): number => Math.round(1e6 * bundle.items.reduce((sum, item) => sum + item.weight, 0));

function compareItems(a: Item, b: Item): number {
  const broken = Math.sign(b.broken.length) - Math.sign(a.broken.length);
  return broken || b.weight - a.weight || a.symbol.line - b.symbol.line || compareText(a.key, b.key);
}

/** Broken uses first, tests last, the rest by their summed weight. */
function ranked(bundles: readonly Bundle[]): Bundle[] {
  return bundles
    .map((bundle) => ({
      bundle,
      broken: brokenCount(bundle),
      test: Number(isAllTests(bundle)),
      weight: weightOf(bundle),
    }))
    .sort(
      (a, b) =>
        b.broken - a.broken || a.test - b.test || b.weight - a.weight || compareText(a.bundle.path, b.bundle.path),
    )
    .map(({ bundle }) => bundle);
}

export function byFile(items: readonly Item[]): Bundle[] {
  return ranked(
    Array.from(
      groupBy(items, (item) => item.symbol.file),
      ([path, members]): Bundle => ({
        kind: 'file',
        path,
        items: members.sort(compareItems),
        parts: [],
      }),
    ),
  );
}

/** The folder tree of some files. A folder with one entry is skipped, so every folder has at least two parts. */
export function byFolder(files: readonly Bundle[], depth = 0): Bundle {
  if (files.length === 1) return files[0]!;
  const groups = [...groupBy(files, (file) => file.path.split('/')[depth]).values()];
  if (groups.length === 1) return byFolder(files, depth + 1);
  const path = files[0]!.path.split('/').slice(0, depth).join('/');
  return folderOf(path, ranked(groups.map((group) => byFolder(group, depth + 1))));
}

/** Splits a tree into at most `count` bundles of similar size, by repeatedly taking the top part out of the largest folder. */
export function cut(tree: Bundle, count: number): Bundle[] {
  const bundles = [tree];
  while (bundles.length < count) {
    const largest = bundles.filter((bundle) => bundle.parts.length).sort((a, b) => b.items.length - a.items.length)[0];
    if (!largest) break;
    const [best, ...rest] = largest.parts;
    const remainder = rest.length === 1 ? rest[0]! : { ...folderOf(largest.path, rest), isRest: true };
    bundles.splice(bundles.indexOf(largest), 1, best!, remainder);
  }
  const ordered = ranked(bundles);
  const isLeftOver = (bundle: Bundle): boolean => bundle.isRest === true && !brokenCount(bundle);
  return [...ordered.filter((bundle) => !isLeftOver(bundle)), ...ordered.filter(isLeftOver)];
}

function folderOf(path: string, parts: Bundle[]): Bundle {
  return { kind: 'folder', path, items: parts.flatMap((part) => part.items), parts };
}
