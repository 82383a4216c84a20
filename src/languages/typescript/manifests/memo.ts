import { LRUCache } from 'lru-cache';

const MAX_ENTRIES = 32;

/**
 * Keeps the latest results of a function that depends on its two arguments alone.
 * A first index starts its linker afresh many times, and would parse the same configuration for each.
 */
export function memoByText<T>(compute: (path: string, text: string) => T): (path: string, text: string) => T {
  const results = new LRUCache<string, { text: string; value: T }>({ max: MAX_ENTRIES });
  return (path, text) => {
    let result = results.get(path);
    if (result?.text !== text) {
      result = { text, value: compute(path, text) };
      results.set(path, result);
    }
    return result.value;
  };
}
