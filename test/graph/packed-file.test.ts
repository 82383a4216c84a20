import assert from 'node:assert/strict';
import fc from 'fast-check';
import { EDGE_KINDS, SYMBOL_KINDS, SymbolFlag, type LinkedFile } from '../../src/graph/model';
import { pack } from '../../src/graph/packed/pack';
import { PackedFile, unpack } from '../../src/graph/packed/packed-file';
import { CHANNELS, ROW_ROLES } from '../../src/graph/rows';

const SYMBOLS = 4;
const ALL_FLAGS = Object.values(SymbolFlag).reduce<number>((all, flag) => all | flag, 0);
const textOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
const position = fc.integer({ min: 1, max: 2 ** 31 - 1 });
const holder = fc.nat(SYMBOLS - 1);
const PLAIN = { noNullPrototype: true };

function anyFile(text: fc.Arbitrary<string>): fc.Arbitrary<LinkedFile> {
  const symbol = fc.record(
    {
      kind: fc.constantFrom(...SYMBOL_KINDS),
      name: text,
      line: position,
      column: position,
      startLine: position,
      endLine: position,
      signature: text,
      flags: fc.nat(ALL_FLAGS),
    },
    PLAIN,
  );
  const id = fc.oneof(
    holder.map((index) => `a.ts#${index}`),
    text.map((name) => `b.ts#${name}`),
  );
  const edge = fc.record(
    {
      kind: fc.constantFrom(...EDGE_KINDS),
      from: holder,
      to: id,
      confidence: fc.constantFrom('exact', 'likely'),
      sites: fc.array(fc.tuple(position, position)).map((pairs) => pairs.flat()),
      isStatic: fc.constant(true as const),
      isHanded: fc.constant(true as const),
      isInCallback: fc.constant(true as const),
      isTypeQuery: fc.constant(true as const),
      isBehindType: fc.constant(true as const),
      inherited: id,
    },
    { ...PLAIN, requiredKeys: ['kind', 'from', 'to', 'confidence', 'sites'] },
  );
  const use = { from: holder, name: text, isCall: fc.boolean(), isMember: fc.boolean() };
  const source = fc.constantFrom('string', 'outsideValue', 'import', 'handedInstance', 'passedFunction', 'valueCall');
  const spot = { kind: fc.constant('reflection' as const), from: holder, line: position, reason: text };
  const row = {
    channel: fc.constant(CHANNELS[0]),
    role: fc.constantFrom(...ROW_ROLES),
    from: holder,
    owner: id,
    key: text,
    target: fc.oneof(id, fc.constant('')),
    targetKey: text,
    isStatic: fc.boolean(),
    line: position,
    column: position,
  };
  return fc.record(
    {
      path: fc.constant('a.ts'),
      language: text,
      isTest: fc.boolean(),
      symbols: fc.array(symbol, { minLength: SYMBOLS, maxLength: SYMBOLS }).map((all) =>
        all.map((each, index) => ({
          ...each,
          id: `a.ts#${index}`,
          file: 'a.ts',
          ...(each.line % 3 === 0 && { otherRanges: [[each.line, each.endLine]] }),
        })),
      ),
      parents: fc.constant([-1, 0, 1, 0]),
      edges: fc.array(edge),
      unresolved: fc.array(fc.record({ ...use, line: position, column: position }, PLAIN)),
      mentions: fc.array(fc.record({ source, ...use, line: position, column: position }, PLAIN)),
      blindSpots: fc.array(fc.record({ ...spot, within: fc.array(id) }, PLAIN), { maxLength: 2 }),
      rows: fc.array(fc.record(row, PLAIN)),
    },
    PLAIN,
  ) as fc.Arbitrary<LinkedFile>;
}

describe('a packed file', () => {
  const TEXTS = {
    'Latin-1': textOf('a', 'b', '\0', 'é', 'ÿ'),
    'other scripts and halves of surrogate pairs': textOf('a', 'é', '名', '😀', '\ud83d', '\ude00'),
  };
  for (const [name, text] of Object.entries(TEXTS)) {
    it(`gives back what was packed, with ${name}, at any alignment`, () => {
      const property = fc.property(anyFile(text), fc.nat(4), (file, offset) => {
        const bytes = pack(file);
        const moved = new Uint8Array(offset + bytes.length).subarray(offset);
        moved.set(bytes);
        assert.deepEqual(new PackedFile(moved).toJSON(), file);
      });
      fc.assert(property, { seed: 1, numRuns: 100 });
    });
  }

  it('is no file if it has no bytes', () => {
    assert.equal(unpack(new Uint8Array()), undefined);
  });
});
