import assert from 'node:assert/strict';
import type { Operation } from '../../../src/facts/flow/ir';
import { languageOf } from '../../../src/languages/registry';
import { lower } from '../../../src/facts/flow/lowering/lowering';
import { pack } from '../../../src/facts/flow/packed/pack';
import { PackedIr } from '../../../src/facts/flow/packed/packed-ir';
import { parseFile } from '../../../src/languages/extract';
import { sharedParser } from '../../support/project';

const SOURCES = {
  'a.py': `from os import path as p
class A:
    async def m(self, *rest, k='é', **more):
        try: rest += [await self.f(*rest, k=k), {**more}, getattr(self, k)]
        except (KeyError, OSError) as e: raise ValueError(f"{e}")
        self.d[k] = eval(k)
        return super().m()`,
  'a.ts': 'function d() {} @d class A { m(k) { return new A()[k](); } }',
};

const plain = (value: unknown): unknown => JSON.parse(JSON.stringify(value));

describe('packed forms', () => {
  for (const [file, text] of Object.entries(SOURCES)) {
    it(`read as they were lowered (${file})`, async () => {
      const lowered = lower(await parseFile(await sharedParser(), file, text), languageOf(file)!.flow!.syntax);
      const { operations } = lowered;
      // As from a file, where the numbers are not aligned.
      const ir = new PackedIr(Buffer.concat([Buffer.alloc(1), pack(lowered)]).subarray(1));
      const same = (actual: readonly Operation[], admits: (operation: Operation) => boolean) =>
        assert.deepEqual(plain(actual), plain(operations.filter(admits)));
      same(ir.select(operations.map(({ kind }) => kind)), () => true);
      lowered.owners.forEach((_, value) => {
        same(ir.makersOf(value), (each) => 'to' in each && each.to === value);
        same(ir.storesInto(value), (each) => each.kind === 'store' && each.object === value);
        same(ir.usersOf(value), (each) =>
          each.kind === 'call'
            ? [each.callee, each.receiver, ...each.args.map((argument) => argument.value)].includes(value)
            : 'from' in each && each.from === value,
        );
      });
      assert.deepEqual(plain(ir.functions), plain(lowered.functions));
    });
  }
});
