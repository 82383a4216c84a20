// The rows of the channel `setting`, which indexing/joins/settings.ts joins. The `key` column holds the details as JSON.
//
//   role      code                                   target
//   serves    `zoo.capacity=800` in a settings file  the key's symbol
//   requests  @Value("${zoo.capacity}") int limit    the reader, if that is not the row's own symbol
import type { FileFacts } from '../../facts/facts';
import { siteAt } from '../../facts/positions';
import type { Row } from '../../graph/rows';
import type { RowSite } from '../selectors';

export interface SettingKey {
  /** As `canonicalKey` gives it. In a request, `HOLE` stands for each part that is not known. */
  name: string;
  project: string;
  /** It stands for all the keys below it too: a list in a settings file, or a section that code takes as a whole. */
  isSection?: boolean;
  /** The reader may not get the value. */
  isLikely?: boolean;
}

export function settingRow(
  { lineStarts }: FileFacts,
  role: 'serves' | 'requests',
  { from, at }: RowSite,
  details: SettingKey,
  target = '',
): Row {
  const columns = { from: from.index, owner: '', key: JSON.stringify(details), target, targetKey: '', isStatic: false };
  return { channel: 'setting', role, ...columns, ...siteAt(lineStarts, at) };
}

/**
 * The one spelling of a key that frameworks bind in many: `shop.max-items[0]`, `shop.maxItems.0` and `Shop:Max_Items:0`
 * are all `shop.maxitems.0`.
 */
export function canonicalKey(written: string): string {
  return written
    .toLowerCase()
    .replace(/[-_\s]/g, '')
    .split(/[.:[\]]/)
    .filter(Boolean)
    .join('.');
}

/** A key that ends where another placeholder starts has a part that is not known. */
const PLACEHOLDER = /\$\{([\w.[\]-]*)(?=([:}]|\$\{))/g;

/** The keys of the placeholders in a text, as in `${zoo.capacity:${zoo.default}}`. */
export function placeholdersIn(text: string, hole: string): { key: string; index: number }[] {
  return Array.from(text.matchAll(PLACEHOLDER), ({ 1: key, 2: end, index }) => ({
    key: end === '${' ? key + hole : key!,
    index,
  })).filter(({ key }) => key);
}
