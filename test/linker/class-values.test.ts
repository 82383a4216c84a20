import assert from 'node:assert/strict';
import { impactOf } from '../../src/analysis/impact/impact';
import { resolveSeeds } from '../../src/analysis/targets/targets';
import { snapshotOf } from '../support/project';

/** For each constructor, the symbols of the file `use` that depend on it directly. */
function check(language: string, project: string, expected: Record<string, string[]>) {
  it(`makes a dependent of its constructor in ${language}`, async () => {
    const snapshot = await snapshotOf(project);
    const usersOf = (target: string) =>
      impactOf(snapshot, resolveSeeds(snapshot, [target]), { direction: 'dependents', depth: 1 })
        .nodes.filter(({ file }) => file.startsWith('use.'))
        .map(({ name, confidence }) => `${name} ${confidence}`)
        .sort();
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map((each) => [each, usersOf(each)])), expected);
  });
}

describe('a class that is passed on as a value', () => {
  check(
    'TypeScript',
    `
    -- kinds.ts --
    export class Base { constructor() {} }
    export class Heir extends Base {}
    export class Listed { constructor() {} }
    export class Kept { constructor() {} }
    export class Tested { constructor() {} static check() {} }
    export function make(kind: new () => object) { return new kind(); }
    -- use.ts --
    import { Heir, Kept, Listed, Tested, make } from './kinds';
    export function passes() { make(Heir); }
    export const listed: (new () => object)[] = [Listed];
    export function keeps(kinds: Map<string, unknown>) { kinds.set('kept', Kept); }
    export function tests(value: unknown) { Tested.check(); return value instanceof Tested; }
    export { Tested };
    export default Tested;`,
    {
      'Base.constructor': ['passes likely'],
      'Listed.constructor': ['listed likely'],
      'Kept.constructor': ['keeps likely'],
      'Tested.constructor': [],
    },
  );

  check(
    'TypeScript, for the initializers of fields too',
    `
    -- kinds.ts --
    export class Base { since = Date.now(); }
    export class Heir extends Base { items = [1]; static count = 0; name?: string; }
    export function make(kind: new () => object) { return new kind(); }
    -- use.ts --
    import { Heir, make } from './kinds';
    export function passes() { make(Heir); }`,
    { 'Base.since': ['passes likely'], 'Heir.items': ['passes likely'], 'Heir.count': [], 'Heir.name': [] },
  );

  check(
    'JavaScript, where an export does not count',
    `
    -- kinds.js --
    class Cart { constructor() {} }
    class Till { constructor() {} }
    module.exports = { Cart, Till };
    -- use.js --
    const { Cart, Till } = require('./kinds');
    function pick(kind = Cart) { return kind; }
    module.exports = { pick, Till };
    module.exports.Other = Till;`,
    { 'Cart.constructor': ['pick likely'], 'Till.constructor': [] },
  );

  check(
    'Python',
    `
    -- kinds.py --
    class Details:
        def __init__(self): pass
    class Tested(Exception):
        def __init__(self): pass
    def make(kind): return kind()
    -- use.py --
    from kinds import Details, Tested, make
    def view(): make(kind=Details)
    def tests(value):
        try: return isinstance(value, (Tested, int))
        except Tested: pass`,
    { 'Details.__init__': ['view likely'], 'Tested.__init__': [] },
  );

  check(
    'PHP',
    `
    -- kinds.php --
    <?php
    class Cart { function __construct() {} }
    class Tested { function __construct() {} }
    function make(string $kind) { return new $kind(); }
    -- use.php --
    <?php
    function passes() { make(Cart::class); }
    function tests($value) { return $value instanceof Tested || is_a($value, Tested::class); }`,
    { 'Cart.__construct': ['passes likely'], 'Tested.__construct': [] },
  );

  check(
    'Ruby',
    `
    -- kinds.rb --
    class Cart; def initialize; end; end
    class Tested; def initialize; end; end
    def make(kind) = kind.new
    -- use.rb --
    def passes = make(Cart)
    def tests(value) = value.is_a?(Tested)`,
    { 'Cart.initialize': ['passes likely'], 'Tested.initialize': [] },
  );
});
