import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Cell, Input, Solver } from '../../src/indexing/joins/values/cells';

const ITEMS = Array.from({ length: 6 }, (_, id) => ({ id, mark: 0 }));
type Item = (typeof ITEMS)[number];

/** A cell is given an item, or all of another cell. With `when`, that holds only while a third cell has an item. */
interface Rule {
  into: number;
  from: { item: number } | { cell: number };
  when?: { cell: number; item: number };
}

class System {
  readonly solver = new Solver();
  readonly rules: Input<Rule>[];
  readonly cells: Cell<Item>[];
  readonly computed = new Set<number>();

  constructor(size: number, limit: number, rules: Rule[]) {
    const { solver } = this;
    const given = ({ from, when }: Rule) => {
      if (when && !solver.read(this.cells[when.cell]!).includes(ITEMS[when.item]!)) return [];
      return 'item' in from ? [ITEMS[from.item]!] : solver.read(this.cells[from.cell]!);
    };
    this.rules = Array.from({ length: size }, () => new Input());
    this.cells = this.rules.map((own, index) => {
      const compute = () => (this.computed.add(index), solver.watch(own).flatMap(given));
      return new Cell(compute, { keeps: () => true, weigh: () => 1 / limit });
    });
    for (const rule of rules) this.add(rule);
    for (const cell of this.cells) solver.refresh(cell);
  }

  add(rule: Rule) {
    this.solver.add(this.rules[rule.into]!, rule);
  }

  remove(rule: Rule) {
    this.solver.remove(this.rules[rule.into]!, rule);
  }

  solution() {
    this.solver.solve();
    return this.cells.map(({ items, overflowedAt }) => (overflowedAt ? 'many' : items.map(({ id }) => id).sort()));
  }
}

describe('the solver of cells', () => {
  it('takes an item out of a cycle that has lost its source', () => {
    const source = { into: 0, from: { item: 1 } };
    const system = new System(2, 4, [source, { into: 0, from: { cell: 1 } }, { into: 1, from: { cell: 0 } }]);
    assert.deepEqual(system.solution(), [[1], [1]]);
    system.remove(source);
    assert.deepEqual(system.solution(), [[], []]);
  });

  it('leaves alone the readers of a cell that loses nothing, also one that stays too full', () => {
    const rules = [0, 0, 1, 2, 3].map((item) => ({ into: 0, from: { item } }));
    for (const limit of [2, 8]) {
      const system = new System(2, limit, [...rules, { into: 1, from: { cell: 0 } }]);
      const before = system.solution();
      system.computed.clear();
      system.remove(rules[0]!);
      assert.deepEqual(system.solution(), before);
      assert.deepEqual([...system.computed], [0]);
    }
  });

  it('has the least solution after any edits, also where solving was interrupted', () => {
    const SIZE = 7;
    const [cell, item] = [fc.nat(SIZE - 1), fc.nat(ITEMS.length - 1)];
    const rule: fc.Arbitrary<Rule> = fc.record({
      into: cell,
      from: fc.oneof(fc.record({ item }), fc.record({ cell })),
      when: fc.option(fc.record({ cell, item }), { nil: undefined, freq: 2 }),
    });
    const edits = fc.array(fc.tuple(rule, fc.nat(), fc.nat(5)), { minLength: 30 });
    const start = fc.array(rule, { minLength: 14, maxLength: 24 });
    const property = fc.property(start, edits, fc.constantFrom(2, 4, 8), (first, steps, limit) => {
      const rules = [...first];
      const system = new System(SIZE, limit, rules);
      for (const [added, removed, turns] of steps) {
        system.remove(rules.splice(removed % rules.length, 1, added)[0]!);
        system.add(added);
        for (let turn = 0; turn < turns; turn++) system.solver.solve(0);
        if (turns % 2) assert.deepEqual(system.solution(), new System(SIZE, limit, rules).solution());
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
