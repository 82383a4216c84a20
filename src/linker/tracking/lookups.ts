// Recorded lookups: how an update knows which files to link again.
//
// After any series of edits, the edges must equal those of a cold index. So linking a file records a key for everything
// that it looks at, even where it finds nothing (./project.ts). A change to the workspace is turned into the keys whose
// answer it may alter, and each file that recorded one of those keys is linked again.
//
// For example, `from cart import total` in shop.py records "is there a file cart.py?" and "the entry `total` in the
// outline of cart.py" (./outline.ts). Adding a parameter to `total` changes that entry, so shop.py is linked again.
// Editing another function of cart.py does not.
//
// This module makes the keys for both sides. A key is a hash, and a collision costs only a needless link.
import { fileNameOf } from '../../common/strings';
import { changedEntries, type Outline } from './outline';

const FNV_START = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
const SPACE = 0x20;

export function hashText(text: string, seed = 0): number {
  let hash = FNV_START ^ seed;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), FNV_PRIME);
  return hash >> 1;
}

/** Equals `hashText` of the two with a space between them. It makes no string, as nearly every member lookup comes here. */
export function hashWords(first: string, second: string): number {
  let hash = FNV_START;
  for (let i = 0; i < first.length; i++) hash = Math.imul(hash ^ first.charCodeAt(i), FNV_PRIME);
  return hashText(second, Math.imul(hash ^ SPACE, FNV_PRIME) ^ FNV_START);
}

/** The key of one entry in a file's outline. It stays within 31 bits, which V8 keeps unboxed. */
export function entryLookup(pathHash: number, entryHash: number): number {
  return (Math.imul(pathHash, 0x9e3779b1) ^ (entryHash << 1)) >> 1;
}

export const fileLookup = (path: string): number => hashText(path, 1 << 16);
export const folderLookup = (path: string): number => hashText(path, 2 << 16);
export const fileNameLookup = (nameOrExtension: string): number => hashText(nameOrExtension, 3 << 16);
export const providerLookup = (key: string): number => hashText(key, 4 << 16);

/** The key of a file's text. Any change to the content invalidates it, whether or not the file is indexed. */
export const textLookup = (path: string): number => hashText(path, 5 << 16);

/** The key of all that an indexed file's facts say, the bodies of its functions included. Any edit invalidates it. */
export const wholeFactsLookup = (path: string): number => hashText(path, 6 << 16);

/** The key of an entry in the outline of whichever file. An edit invalidates it, but adding or removing a file does not. */
export const anyEntryLookup = (entry: string): number => hashText(entry, 7 << 16);

/** Stands for all the lookups of a keeper of shared results (./project.ts). It is invalidated with any of them. */
export const keeperLookup = (path: string): number => hashText(path, 8 << 16);

/** The key of the calls in one function, by the id of its symbol. */
export const callsLookup = (id: string): number => hashText(id, 9 << 16);

/** Is recorded with each `callsLookup` in a file, and never invalidated. The calls of few files need to be compared. */
export const anyCallsLookup = (path: string): number => hashText(path, 10 << 16);

/** The keys to invalidate when any file is added or removed. */
export function pathLookups(path: string): number[] {
  const name = fileNameOf(path);
  const keys = [fileLookup(path), textLookup(path), fileNameLookup(name), folderLookup('')];
  if (name.includes('.')) keys.push(fileNameLookup(name.slice(name.lastIndexOf('.'))));
  for (let at = path.indexOf('/'); at >= 0; at = path.indexOf('/', at + 1)) keys.push(folderLookup(path.slice(0, at)));
  return keys;
}

/** The keys to invalidate when an indexed file's `provides` list changes, as when the file is added or removed. */
export function providerLookups(before: readonly string[], after: readonly string[]): number[] {
  const [old, now] = [new Set(before), new Set(after)];
  return [...old, ...now].filter((key) => old.has(key) !== now.has(key)).map(providerLookup);
}

/** The keys to invalidate when an indexed file is edited: those of each entry of its outline that differs. */
export function outlineLookups(path: string, before: Outline, after: Outline): number[] {
  const pathHash = hashText(path);
  return changedEntries(before, after).flatMap((entry) => [
    entryLookup(pathHash, hashText(entry)),
    anyEntryLookup(entry),
  ]);
}
