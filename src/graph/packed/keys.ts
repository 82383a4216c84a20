/**
 * Writes a 64-bit hash of an id as two words. Edges find their targets by it, without reading a string: the chance that
 * any two of a million ids share one is 1 in 30 million.
 */
export function writeKey(id: string, words: Int32Array, at: number): void {
  let low = 0x811c9dc5 | 0;
  let high = 0x9e3779b9 | 0;
  for (let i = 0; i < id.length; i++) {
    const unit = id.charCodeAt(i);
    low = Math.imul(low ^ unit, 0x01000193);
    high = Math.imul(high ^ unit, 0x5bd1e995);
    high ^= high >>> 15;
  }
  words[at] = low;
  words[at + 1] = high;
}

/**
 * A hash that only narrows a search: names that collide are told apart by their text. It has 30 bits, so that V8 keeps
 * it as a small integer and allocates nothing.
 */
export function hashOfName(name: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x01000193);
  return (hash ^ (hash >>> 15)) & 0x3fffffff;
}
