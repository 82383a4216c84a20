import { changedEntries, type Outline } from './outline';

// Invariant: after any series of edits, the edges equal those of a cold index.
// So linking records a key for all that it looks at, also where it finds nothing, and each change names the keys whose
// answer it may alter. Keys are hashes: a collision only links a file again.

export function hashText(text: string, seed = 0): number {
  let hash = 0x811c9dc5 ^ seed;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >> 1;
}

/** Stays within 31 bits, which V8 keeps unboxed. */
export function entryLookup(pathHash: number, entryHash: number): number {
  return (Math.imul(pathHash, 0x9e3779b1) ^ (entryHash << 1)) >> 1;
}

export const fileLookup = (path: string): number => hashText(path, 1 << 16);
export const folderLookup = (path: string): number => hashText(path, 2 << 16);
export const fileNameLookup = (nameOrExtension: string): number => hashText(nameOrExtension, 3 << 16);
export const providerLookup = (key: string): number => hashText(key, 4 << 16);

/** For any file whose content changed. */
export const textLookup = (path: string): number => hashText(path, 5 << 16);

/** For any file that appeared or went. */
export function pathLookups(path: string): number[] {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const keys = [fileLookup(path), textLookup(path), fileNameLookup(name), folderLookup('')];
  if (name.includes('.')) keys.push(fileNameLookup(name.slice(name.lastIndexOf('.'))));
  for (let at = path.indexOf('/'); at >= 0; at = path.indexOf('/', at + 1)) keys.push(folderLookup(path.slice(0, at)));
  return keys;
}

/** For an indexed file that changed, appeared or went. */
export function providerLookups(before: readonly string[], after: readonly string[]): number[] {
  const [old, now] = [new Set(before), new Set(after)];
  return [...old, ...now].filter((key) => old.has(key) !== now.has(key)).map(providerLookup);
}

/** For an indexed file that changed. */
export function outlineLookups(path: string, before: Outline, after: Outline): number[] {
  const pathHash = hashText(path);
  return changedEntries(before, after).map((entry) => entryLookup(pathHash, hashText(entry)));
}
