import assert from 'node:assert/strict';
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
    assert.equal(decodeText(Buffer.from('\ufeffab', 'utf16le').swap16().subarray(0, 5)), 'a');
  });
});
