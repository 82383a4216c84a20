import { INHERITED } from './bits';
import { groupOfBits, INHERITANCE } from '../edge-table';
import { EDGE_WORDS, EDGE_BIT_COUNT, EDGE_BITS_MASK, SYMBOL_WORDS } from './layout';
import type { PackedFile } from './packed-file';

/** Whether two versions of a file have the same symbols, nesting and inheritance, as after an edit to a body. */
export function haveSameOutline(before: PackedFile, after: PackedFile): boolean {
  if (before.symbolCount !== after.symbolCount) return false;
  const [ours, theirs] = [outlineOf(before), outlineOf(after)];
  return ours.length === theirs.length && ours.every((word, index) => word === theirs[index]);
}

function outlineOf({ words, layout, symbolCount }: PackedFile): number[] {
  const outline: number[] = [];
  const addKey = (id: number): number => outline.push(words[layout.keys + id * 2]!, words[layout.keys + id * 2 + 1]!);
  for (let index = 0, at = layout.symbols; index < symbolCount; index++, at += SYMBOL_WORDS) {
    addKey(index);
    outline.push(words[at]!, words[at + 1]!, words[at + 7]!);
  }
  for (let at = layout.edges; at < layout.sites; at += EDGE_WORDS) {
    const bits = words[at]!;
    if (groupOfBits(bits) !== INHERITANCE) continue;
    outline.push(bits & EDGE_BITS_MASK);
    addKey(bits & INHERITED ? bits >> EDGE_BIT_COUNT : words[at + 1]!);
    addKey(words[at + 2]!);
  }
  return outline;
}
