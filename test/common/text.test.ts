import assert from 'node:assert/strict';
import fc from 'fast-check';
import { decodeText } from '../../src/common/text';

describe('decodeText', () => {
  it('keeps UTF-8 that has a stray byte in it', () => {
    assert.equal(decodeText(Buffer.concat([Buffer.from('é ü '), Buffer.from([0xe9])])), 'é ü \ufffd');
  });

  it('takes a NUL in a string for source, and a run of control bytes for binary', () => {
    assert.equal(decodeText(Buffer.from('const a = "\0";')), 'const a = "\0";');
    assert.equal(decodeText(Buffer.alloc(100)), undefined);
    assert.equal(decodeText(Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0x0d])), undefined);
  });

  it('reads UTF-16 that was cut in half a unit', () => {
    assert.equal(decodeText(Buffer.from('\ufeffab', 'utf16le').swap16().subarray(0, 5)), 'a\ufffd');
  });

  it('never misreads valid UTF-8, whatever it says of itself', () => {
    const claims = [
      '',
      '<meta charset="shift_jis">',
      '<?xml version="1.0" encoding="gbk"?>',
      '# coding: latin-1',
      '~{',
    ];
    const texts = fc.tuple(fc.constantFrom(...claims), fc.string({ unit: 'grapheme' })).map((parts) => parts.join(' '));
    fc.assert(
      fc.property(texts, (text) => decodeText(Buffer.from(text)) === text),
      { seed: 1 },
    );
  });
});
