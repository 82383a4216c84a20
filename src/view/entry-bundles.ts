// Groups entry points that are too many to list: by kind, and then by the start of their URL or name.
// The segments of a URL are treated as folders, so that bundles.ts can build the tree.
import { ENTRY_NOUNS, hasPath, capitalized } from '../analysis/wording';
import { groupBy } from '../common/collections';
import type { EntryKind } from '../graph/rows';
import { byFolder, type Bundle } from './bundles';
import type { Item } from './picture';

/** At most `places` bundles. Each kind gets one, and the rest are shared by size. */
export function entryBundles(items: readonly Item[], places: number): Bundle[] {
  const kinds = [...groupBy(items, ({ entry }) => entry!.point.kind).values()];
  if (kinds.length > places) return [{ kind: 'entries', path: '', items: [...items], parts: kinds.map(treeOf) }];
  const shares = kinds.map(() => 1);
  for (let spare = places - kinds.length; spare > 0; spare--) {
    const sizes = kinds.map((members, index) => members.length / shares[index]!);
    shares[sizes.indexOf(Math.max(...sizes))]!++;
  }
  return kinds.flatMap((members, index) => split(treeOf(members), shares[index]!));
}

/** Opens the largest groups whose parts all fit. Only if even the first does not is a part of it left over as "other". */
function split(tree: Bundle, count: number): Bundle[] {
  const isGroup = (bundle: Bundle): boolean => bundle.parts.length > 0;
  if (tree.parts.length > count) return tree.parts.some(isGroup) ? firstParts(tree, count) : [tree];
  const bundles = [tree];
  for (;;) {
    const fitting = bundles.filter((bundle) => isGroup(bundle) && bundles.length - 1 + bundle.parts.length <= count);
    const [largest] = fitting.sort((a, b) => b.items.length - a.items.length);
    if (!largest) return bundles;
    bundles.splice(bundles.indexOf(largest), 1, ...largest.parts);
  }
}

function firstParts(tree: Bundle, count: number): Bundle[] {
  if (count === 1) return [tree];
  const rest = tree.parts.slice(count - 1);
  return [
    ...tree.parts.slice(0, count - 1),
    { ...tree, items: rest.flatMap((part) => part.items), parts: rest, isRest: true },
  ];
}

function treeOf(items: readonly Item[]): Bundle {
  const leaves = items.map((item, index): Bundle => {
    const { kind, label, method } = item.entry!.point;
    const url = method ? label.slice(method.length + 1) : label;
    // A remote procedure has a dotted name in the place of a URL. The last segment makes each leaf's path unique.
    const segments = !hasPath(kind) ? [] : url.includes('/') ? url.split('/').filter(Boolean) : url.split(/(?<=\.)/);
    const path = [kind, ...segments, `\0${String(index).padStart(6, '0')}`].join('/');
    return { kind: 'file', path, items: [item], parts: [] };
  });
  return byFolder(leaves);
}

/** "/api/documents/…" for what lies under a URL, and "Jobs" or "Other routes" for a kind. */
export function entryBundleLabel({ path, isRest }: Bundle): string {
  const [kind, ...segments] = path.split('/');
  if (!kind) return 'Entry points';
  const plural = `${ENTRY_NOUNS[kind as EntryKind]}s`;
  if (!segments.length) return isRest ? `Other ${plural}` : capitalized(plural);
  const start = segments[0]!.endsWith('.') ? segments.join('') : `/${segments.join('/')}/`;
  return `${isRest ? 'other ' : ''}${start}…`;
}
