import assert from 'node:assert/strict';
import { resolveSeeds } from '../../../src/analysis/targets/targets';
import { selectTests } from '../../../src/analysis/tests';
import { untested } from '../../../src/analysis/tests/select';
import type { Snapshot } from '../../../src/indexing/snapshot';
import { snapshotOf } from '../../support/project';

function selectsIn(files: string) {
  let snapshot: Snapshot;
  before(async () => void (snapshot = await snapshotOf(files)));
  const select = (target: string, safe = false) => selectTests(snapshot, resolveSeeds(snapshot, [target]), { safe });
  return {
    select,
    cases: (target: string) => select(target).tests.map((id) => snapshot.graph.node(id)!.symbol.name),
    untested: (...targets: string[]) =>
      untested(snapshot, resolveSeeds(snapshot, targets)).map(({ symbol }) => symbol.name),
    selects: (why: string, target: string, ...testFiles: string[]) =>
      it(why, () => assert.deepEqual(select(target).testFiles, testFiles)),
  };
}

describe('selecting tests in TypeScript', () => {
  const project = selectsIn(`
    -- shapes.ts --
    export interface Shape { area(): number }
    export class Circle implements Shape { area() { return 3; } }
    export class Square implements Shape { area() { return 4; } }
    export const measure = (shape: Shape) => shape.area();
    export function prepare() {}
    export function lonely() {}
    export function onLoad() {}
    onLoad();
    -- helper.ts --
    import { Circle } from './shapes';
    export const circle = () => new Circle();
    -- circle.test.ts --
    import { circle } from './helper';
    import { measure } from './shapes';
    it('measures a circle', () => measure(circle()));
    it('does nothing', () => {});
    -- square.test.ts --
    import { measure, prepare, Square } from './shapes';
    describe('prepared', () => {
      beforeEach(() => prepare());
      it('measures a square', () => measure(new Square()));
      it('is prepared too', () => {});
    });
    it('is not prepared', () => {});
    -- other.test.ts --
    it('measures something else', () => globalThis.thing.area());
  `);

  project.selects(
    'follows dispatch, and an unknown receiver only with the class',
    'Circle.area',
    'circle.test.ts',
    'square.test.ts',
  );
  project.selects('takes top-level code to every importer', 'onLoad', 'circle.test.ts', 'square.test.ts');
  project.selects('selects nothing for what nothing runs', 'lonely');
  project.selects('selects a test for itself', 'other.test.ts', 'other.test.ts');

  it('gives the cases that reach it, and all those under a hook that does', () => {
    assert.deepEqual(project.cases('Circle.area'), ['measures a circle', 'measures a square']);
    assert.deepEqual(project.cases('prepare'), ['measures a square', 'is prepared too']);
  });

  it('selects by imports with safe', () => {
    assert.deepEqual(project.select('lonely', true).testFiles, ['circle.test.ts', 'square.test.ts']);
  });

  it('knows what no test reaches', () => assert.deepEqual(project.untested('measure', 'lonely'), ['lonely']));
});

describe('selecting tests in Python', () => {
  const project = selectsIn(`
    -- shop/__init__.py --
    from . import core
    -- shop/core.py --
    class Bag:
        def __len__(self):
            return 0

        def copy(self):
            return Bag()

    def duplicate(thing):
        return thing.copy()

    def connect():
        pass

    def reset():
        pass

    def shared():
        pass

    def forgotten():
        pass

    class Unused:
        def __init__(self):
            forgotten()

    def load(name):
        import importlib
        return importlib.import_module(name).Plugin().start()
    -- shop/plugin.py --
    class Plugin:
        def start(self):
            pass
    -- tests/test_load.py --
    from shop.core import load

    def test_load():
        load('shop.' + 'plugin')
    -- tests/conftest.py --
    import pytest
    from shop.core import connect

    @pytest.fixture
    def database():
        return connect()
    -- tests/test_bag.py --
    from shop.core import Bag, duplicate, shared

    def test_copy():
        assert len(duplicate(Bag())) == 0

    class TestBase:
        def test_shared(self):
            shared()
    -- tests/test_list.py --
    from shop.core import duplicate

    def test_copy(database):
        duplicate([])
    -- tests/test_inherited.py --
    from .test_bag import TestBase

    class TestMore(TestBase):
        pass
    -- tests/slow/conftest.py --
    import pytest
    from shop.core import reset

    @pytest.fixture(autouse=True)
    def clean():
        reset()
    -- tests/slow/test_slow.py --
    def test_nothing():
        pass
  `);

  project.selects('follows a possible call for tests that have the class', 'Bag.copy', 'tests/test_bag.py');
  project.selects('follows an operator', 'Bag.__len__', 'tests/test_bag.py');
  project.selects('follows a fixture to the tests that name it', 'connect', 'tests/test_list.py');
  project.selects('follows an automatic fixture to its folder', 'reset', 'tests/slow/test_slow.py');
  project.selects('does not construct a class that nothing names', 'forgotten');
  project.selects('finds a plug-in that is imported by a computed name', 'Plugin.start', 'tests/test_load.py');
  project.selects('follows inherited tests', 'shared', 'tests/test_bag.py', 'tests/test_inherited.py');
});

describe('selecting tests in Rust', () => {
  const project = selectsIn(`
    -- Cargo.toml --
    [package]
    name = "shop"
    -- src/lib.rs --
    mod priced;
    pub struct Cart;
    pub trait Priced { fn price(&self) -> u32; }
    pub fn bill(item: &dyn Priced) -> u32 { item.price() }
    -- src/priced.rs --
    use crate::{Cart, Priced};
    impl Priced for Cart {
        fn price(&self) -> u32 { 1 }
    }
    -- tests/bill.rs --
    #[test]
    fn bills() { shop::bill(&shop::Cart); }
  `);

  project.selects('dispatches to a method that is written apart from its type', 'Cart.price', 'tests/bill.rs');
});
