import assert from 'node:assert/strict';
import fc from 'fast-check';
import { decode } from '../../src/store/decode';
import { encode, encodeTree } from '../../src/store/encode';

const { value: anyValue } = fc.letrec((tie) => ({
  value: fc.oneof(
    { depthSize: 'small' },
    fc.constantFrom(undefined, null, true, false, 2 ** 27 - 1, 2 ** 27, Infinity, '\ud800', '\0'),
    fc.integer(),
    fc.double().filter((number) => !Object.is(number, -0)),
    fc.string({ unit: 'binary' }),
    fc.array(tie('value')),
    fc.array(tie('value')).map((items) => new Set(items)),
    fc.array(fc.tuple(fc.string(), tie('value'))).map((entries) => new Map(entries)),
    fc.dictionary(fc.constantFrom('kind', 'name', 'a"b', '}', '0'), tie('value'), { noNullPrototype: true }),
  ),
}));

describe('the codec', () => {
  it('gives back any plain data', () => {
    const roundTrip = fc.property(anyValue, (value) => {
      assert.deepEqual(decode(encode(value)), value);
      assert.deepEqual(decode(encodeTree(value)), value);
    });
    fc.assert(roundTrip, { seed: 1, numRuns: 500 });
  });

  it('keeps cycles and sharing', () => {
    const shared = [1];
    const scope = { names: new Map<string, unknown>(), a: shared, b: shared };
    scope.names.set('self', scope);
    const copy = decode<typeof scope>(encode(scope));
    assert.equal(copy.names.get('self'), copy);
    assert.equal(copy.a, copy.b);
  });

  it('takes a depth that no stack would', () => {
    type Chain = { next: Chain } | undefined;
    let chain: Chain;
    for (let i = 0; i < 200_000; i++) chain = { next: chain };
    let length = 0;
    for (let link = decode<Chain>(encode(chain)); link; link = link.next) length++;
    assert.equal(length, 200_000);
  });

  it('refuses what is not data', () => {
    assert.throws(() => encode({ run() {} }), /function is not plain data/);
  });
});
