import assert from 'node:assert/strict';
import fc from 'fast-check';
import { lazyTerm, solve, solveUnless, type Term } from '../../../src/analysis/tests/equations';

interface Equation {
  bits: number;
  inputs: number[];
  guard?: number;
}

function termsOf(equations: Equation[]) {
  const defined = new Set<number>();
  const terms: Term<never>[] = equations.map(({ bits, inputs, guard }, index) =>
    lazyTerm((term) => {
      defined.add(index);
      term.bits = BigInt(bits);
      term.inputs = inputs.map((input) => terms[input]!);
      term.guard = terms[guard ?? -1];
    }),
  );
  return { terms, defined };
}

describe('the equations of test selection', () => {
  const LENGTH = 6000;
  const chain = (bitsAt: Record<number, number>): Equation[] =>
    Array.from({ length: LENGTH }, (_, n) => ({ bits: bitsAt[n] ?? 0, inputs: [(n + 1) % LENGTH] }));

  it('leave far terms undefined once a goal has enough, and finish them when asked', () => {
    const { terms, defined } = termsOf(chain({ 700: 1, 5000: 2 }));
    solveUnless([terms[0]!], (bits) => bits !== 0n);
    assert.equal(terms[0]!.bits, 1n);
    assert.ok(!defined.has(5000));
    solve([terms[0]!]);
    assert.equal(terms[0]!.bits, 3n);
  });

  it('give the same solution whether or not solving stopped early before', () => {
    const index = fc.nat(LENGTH - 1);
    const extras = fc.array(fc.tuple(index, fc.nat(15), index, fc.option(index, { nil: undefined, freq: 2 })), {
      minLength: 20,
    });
    const property = fc.property(extras, index, fc.nat(15), (added, goal, wanted) => {
      const equations = chain({});
      for (const [at, bits, input, guard] of added)
        equations[at] = { bits: bits & (bits >> 1), inputs: [...equations[at]!.inputs, input], guard };
      const [whole, staged] = [termsOf(equations).terms, termsOf(equations).terms];
      const isEnough = (bits: bigint) => (bits & BigInt(wanted)) === BigInt(wanted);
      solve(whole);
      solveUnless([staged[goal]!], isEnough);
      assert.equal(isEnough(staged[goal]!.bits), isEnough(whole[goal]!.bits));
      solve(staged);
      assert.ok(staged.every(({ bits }, at) => bits === whole[at]!.bits));
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });
});
