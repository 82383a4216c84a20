import assert from 'node:assert/strict';
import { TextCache } from '../../src/indexing/text-cache';

describe('the cache of texts', () => {
  const FILES: Record<string, string | undefined> = { a: 'aaaa', b: 'bbbb', c: 'cccc', empty: '', big: 'x'.repeat(11) };

  /** The files that had to be read to answer for these paths. */
  function reads(...paths: string[]) {
    const [cache, read] = [new TextCache(10), [] as string[]];
    for (const path of paths) {
      const text = cache.get(path, () => (read.push(path), FILES[path]));
      assert.equal(text, FILES[path]);
    }
    return read.join(' ');
  }

  it('drops the text that was used longest ago', () => assert.equal(reads(...'abacab'), 'a b c b'));

  it('remembers an empty or unreadable file, and passes on one that is too large to keep', () =>
    assert.equal(reads('empty', 'gone', 'big', 'big', 'empty', 'gone'), 'empty gone big big'));
});
