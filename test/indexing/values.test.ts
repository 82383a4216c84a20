import assert from 'node:assert/strict';
import fc from 'fast-check';
import { RowSet } from '../../src/indexing/joins/row-set';
import { VALUE_LIMITS, ValueJoin } from '../../src/indexing/joins/values/join';
import type { Snapshot } from '../../src/indexing/snapshot';
import { snapshotOf, TestProject } from '../support/project';
import { instanceOf } from '../support/random-code';

const labelOf = (id: string) => id.slice(id.indexOf('#') + 1);

/** Each edge of the join as `from -> to`, or `from ~> to` if it is indirect. */
function joinedEdges({ graph }: Snapshot): string[] {
  const edges = graph.joined.value!.edges;
  for (const { confidence, rows, to } of edges) assert.ok(confidence === 'likely' && rows.length && graph.node(to), to);
  return edges.map(({ from, to, isIndirect }) => `${labelOf(from)} ${isIndirect ? '~>' : '->'} ${labelOf(to)}`).sort();
}

function check(title: string, project: string, expected: string[]) {
  it(title, async () => assert.deepEqual(joinedEdges(await snapshotOf(project)), expected.toSorted()));
}

const SHELVES = `-- shelves.py --
    class Shelf:
        def save(self): ...
    class Draft:
        def save(self): ...
    -- a.py --
    from shelves import *`;

describe('values in untyped code', () => {
  check(
    'are followed into parameters, by position, by keyword and through rest parameters',
    `    ${SHELVES}
    def store(place): place.save()
    def restock(item, place=None): store(place)
    def second(first, other): other.save()
    def relay(*args, **kwargs): second(*args, **kwargs)
    def named(**options): options["place"].save()
    def spread(place): place.save()
    def never(place): place.save()
    def main():
        restock(Draft(), place=Shelf())
        relay(Draft(), Shelf())
        named(place=Shelf(), other=Draft())
        spread(**{"place": Shelf(), "other": Draft()})`,
    ['store -> Shelf.save', 'second -> Shelf.save', 'named -> Shelf.save', 'spread -> Shelf.save'],
  );

  check(
    'are followed through fields and results, but not from one call of an identity to another',
    `    ${SHELVES}
    class Clerk:
        def __init__(self, place):
            self.place = place
            self.spare = None
        def get(self): return self.place
        def file(self): self.get().save()
        def fall_back(self): self.spare.save()
    class Senior(Clerk):
        def __init__(self, rank, place): Clerk.__init__(self, place)
    class Other:
        def use(self): self.spare.save()
    def same(value): return value
    def equip(clerk): clerk.spare = Draft()
    def store(place): same(place).save()
    def main():
        equip(Senior(Draft(), Shelf()))
        same(Draft())
        store(Shelf())`,
    ['Clerk.file -> Shelf.save', 'Clerk.fall_back -> Draft.save', 'equip -> Clerk.spare', 'store -> Shelf.save'],
  );

  check(
    'reach the uses of a field whose own class assigns something else to it',
    `    ${SHELVES}
    class Box:
        def save(self): ...
    class Clerk:
        def __init__(self): self.place = Shelf()
        def file(self): self.place.save()
        def through_local(self):
            place = self.place
            return place.save
    class Senior(Clerk):
        def __init__(self): self.place = Draft()
    class Other:
        def __init__(self): self.place = Shelf()
        def file(self): self.place.save()
    def equip(): Clerk().place = Box()
    -- a.js --
    class Shelf { save() {} }
    class Crate { save() {} }
    class Porter {
      place = new Shelf();
      carry() { this.place.save(); }
    }
    new Porter().place = new Crate();`,
    [
      'Clerk.file -> Draft.save',
      'Clerk.file -> Box.save',
      'Clerk.through_local -> Draft.save',
      'Clerk.through_local -> Box.save',
      'Porter.carry -> Crate.save',
    ],
  );

  check(
    'are followed through collections, which are not taken for what they hold',
    `    ${SHELVES}
    class Pile:
        def append(self, item): ...
    class Store:
        def __init__(self):
            self.places = []
            self.by_name = {}
        def add(self, name, place):
            self.places.append(place)
            self.by_name.setdefault(name, []).append((Draft(), place))
        def each(self):
            for place in sorted(self.places): place.save()
        def pairs(self):
            for name, pairs in self.by_name.items():
                for draft, place in pairs: place.save()
        def keys(self):
            for name in self.by_name: name.save()
    def grow(piles): piles.append(1)
    def main():
        Store().add("a", Shelf())
        grow([Pile()])`,
    ['Store.each -> Shelf.save', 'Store.pairs -> Shelf.save'],
  );

  check(
    'reach what a subclass or a sibling base supplies',
    `-- a.py --
    class Logging:
        def run(self):
            self.describe()
            super().run()
    class Job:
        def run(self): ...
        def describe(self): ...
    class Unrelated:
        def run(self): ...
        def describe(self): ...
    class Nightly(Logging, Job): ...
    class Visitor:
        def visit(self, kind): getattr(self, "visit_" + kind)()
        def leave_name(self): ...
    class Printer(Visitor):
        def visit_name(self): ...`,
    ['Logging.run -> Job.describe', 'Logging.run -> Job.run', 'Visitor.visit ~> Printer.visit_name'],
  );

  check(
    'include the classes that attributes hold',
    `-- a.py --
    class Form:
        def __init__(self): ...
        def clean(self): ...
    class View:
        form_class = None
        def post(self): self.form_class().clean()
        def clone(self): return type(self)()
    class Edit(View):
        form_class = Form
        def __init__(self): ...`,
    [
      'View.post -> Form',
      'View.post -> Form.__init__',
      'View.post -> Form.clean',
      'View.clone -> View',
      'View.clone -> Edit.__init__',
    ],
  );

  check(
    'come out of a registry under their own key, and get the arguments of its calls',
    `    ${SHELVES}
    HOOKS = {}
    def register(name):
        def decorate(hook):
            HOOKS.setdefault(name, []).append(hook)
            return hook
        return decorate
    def hooks(name): return HOOKS.get(name, [])
    @register("stock")
    def on_stock(place): place.save()
    @register("sell")
    def on_sell(place): place.save()
    def stock():
        for hook in hooks("stock"): hook(Shelf())`,
    ['stock ~> on_stock', 'on_stock -> Shelf.save'],
  );

  check(
    'stay apart in two registries of one class',
    `    ${SHELVES}
    class Registry:
        def __init__(self): self.classes = []
        def add(self, cls): self.classes.append(cls)
        def first(self): return self.classes[0]
    public = Registry()
    private = Registry()
    public.add(Shelf)
    private.add(Draft)
    def store(): public.first()().save()`,
    ['store -> Shelf', 'store -> Shelf.save'],
  );

  check(
    'are followed in JavaScript',
    `-- a.js --
    class Shelf { save() {} }
    class Draft { save() {} }
    function Clerk(place) { this.place = place; }
    Clerk.prototype.file = function () { this.place.save(); };
    class Store {
      constructor({ place }) { this.places = [place]; }
      all() { this.places.forEach((place) => place.save()); }
    }
    class Shop extends Store { constructor(options) { super(options); } }
    const make = (Kind) => new Kind().save();
    new Clerk(new Shelf()), new Shop({ place: new Draft(), other: new Shelf() }), make(Shelf);`,
    ['Clerk.file -> Shelf.save', 'Store.all -> Draft.save', 'make -> Shelf.save', 'make ~> Shelf'],
  );

  check(
    'are not taken from tests',
    `    ${SHELVES}
    def store(place): place.save()
    -- test_a.py --
    from a import *
    def test_store(): store(Draft())`,
    [],
  );

  it('give dependents at any depth, and leave the gap of the use', async () => {
    const { engine } = new TestProject(`    ${SHELVES}
    def store(place): place.save()
    def main(): store(Shelf())`);
    assert.equal((await engine.ask('path', { from: 'main', to: 'Shelf.save' })).verdict, 'FOUND');
    assert.equal((await engine.ask('path', { from: 'store', to: 'Draft.save' })).verdict, 'UNKNOWN');
    await engine.dispose();
  });

  it('are called where the name is unbound, and referenced where it is bound to what holds them', async () => {
    const { graph } = await snapshotOf(`    ${SHELVES}
    class Clerk:
        def __init__(self, job): self.job = job
        def work(self, place): self.job(), place.save()
    def tidy(): ...
    Clerk(tidy).work(Shelf())`);
    const kinds = graph.joined.value!.edges.map(({ kind, to }) => `${kind} ${labelOf(to)}`);
    assert.deepEqual(kinds.sort(), ['calls Shelf.save', 'references tidy']);
  });

  it('give nothing past the limit, and leave other parameters alone', async () => {
    const classes = Array.from({ length: 5 }, (_, n) => `class C${n}:\n    def save(self): ...\nmany(C${n}())\n`);
    const { graph } = await snapshotOf({
      'a.py': `def many(x): x.save()\ndef few(x): x.save()\n${classes.join('')}few(C0())\n`,
    });
    const sources = (maxValues: number) => {
      const limits = { maxValues, maxTargets: 64, maxRows: Infinity };
      const { edges } = new ValueJoin(limits).join(new RowSet(graph.files(), 'value'));
      return edges.map(({ from }) => labelOf(from));
    };
    assert.deepEqual(sources(4), ['few']);
    assert.equal(sources(8).length, 6);
  });

  it('are solved for each part of the workspace that is within the limit on rows', async () => {
    const shelf = 'class Shelf:\n    def save(self): ...\ndef store(x): x.save()\n';
    const { graph } = await snapshotOf({
      'large/shelves.py': shelf,
      'large/a.py': `from .shelves import *\n${'store(Shelf())\n'.repeat(20)}`,
      'small.py': `${shelf}store(Shelf())\n`,
    });
    const { edges, unsolved } = new ValueJoin({ ...VALUE_LIMITS, maxRows: 20 }).join(
      new RowSet(graph.files(), 'value'),
    );
    assert.deepEqual(
      edges.map(({ from }) => from),
      ['small.py#store'],
    );
    assert.deepEqual(unsolved, [{ file: 'large/a.py', files: 2 }]);
  });

  it('give the same edges after edits as at once, in any order of the files and with any limit', async () => {
    const value = '{x|x|y|A()|B()|C()|A|B|f|g|v|v[0]|x.p|x.m(y)|[x]|f(y, x)|x()|x.m}';
    const statement = fc.oneof(
      ...[
        `{f|g|x|y|x.m|y.n|A|A().m|v.append|x.p}(${value}, ${value})`,
        `{f|g}("{a|b}", ${value})`,
        `{x|y}.p = ${value}`,
        `{x|y|v[0]|x.p|f("a", x)|g(x, y)}.{m|n}()`,
      ].map(instanceOf),
    );
    const body = fc
      .tuple(fc.array(statement, { minLength: 2, maxLength: 4 }), instanceOf(`return ${value}`))
      .map(([statements, last]) => [...statements, last].join('; '));
    const HEADS = {
      'f.py': 'def f(x, y)',
      'g.py': 'def g(x, y)',
      'A.py': 'class A:\n    p = None\n    def n(x, y): ...\n    def m(self, x, y=None)',
      'B.py': 'class B(A):\n    def m(self, x, y=None)',
      'C.py': 'class C:\n    def m(x, y): ...\n    def n(self, x, y=None)',
    };
    const paths = Object.keys(HEADS) as (keyof typeof HEADS)[];
    // What follows a body: nothing, further members of its class, or a further class.
    const tail = fc.oneof(
      fc.constant(''),
      instanceOf('    def {m|n|p|q}(self, x, y=None): {return x|x.n()|self.q(x)}'),
      instanceOf('    {m|n|p|q} = {f|g|None}'),
      instanceOf('class {D|E}({A|B|C|A, C|}):\n    def {m|n|q}(self, x, y=None): {x.m()|return y|super().n(x)}'),
    );
    const textOf = (path: keyof typeof HEADS, code: string) => {
      const imports = [...'fgABCv'].filter((name) => name !== path[0]).map((name) => `from ${name} import ${name}\n`);
      return `${imports.join('')}${HEADS[path]}: ${code}\n`;
    };
    const edits = fc.array(fc.tuple(fc.constantFrom(...paths), body, tail), { minLength: 12, maxLength: 12 });
    const indexer = new TestProject({
      ...Object.fromEntries(paths.map((path) => [path, textOf(path, 'pass')])),
      'v.py': 'v = []',
    }).newIndexer();
    const joins = [2, 4, 64].map((maxValues) => {
      const limits = { maxValues, maxTargets: 64, maxRows: Infinity };
      return { limits, kept: new ValueJoin(limits) };
    });
    let [edgeCount, interruptions] = [0, 0];
    const property = fc.asyncProperty(edits, async (steps) => {
      for (const [path, code, more] of steps) {
        const earlier = (await indexer.refresh()).graph.files();
        const fits = HEADS[path].startsWith('class') || more.startsWith('class');
        indexer.setUnsaved(path, textOf(path, fits ? `${code}\n${more}` : code));
        const files = (await indexer.refresh()).graph.files();
        for (const { limits, kept } of joins) {
          const cold = new ValueJoin(limits).join(new RowSet(files.toReversed(), 'value'));
          assert.deepEqual(kept.join(new RowSet(files, 'value')), cold);
          // Work in advance on the files before the edit, which is interrupted after a few cells.
          const prepared = new ValueJoin(limits);
          const solveUntil = prepared.prepare(earlier);
          for (let turn = 0; turn < code.length % 5; turn++) if (!solveUntil(0)) interruptions++;
          assert.deepEqual(prepared.join(new RowSet(files, 'value')), cold);
          edgeCount += cold.edges.length;
        }
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 20, endOnFailure: true });
    assert.ok(edgeCount > 300 && interruptions > 100, `${edgeCount} ${interruptions}`);
  });

  it('give the same edges as at once after classes come, go, or get other bases and constructors', async () => {
    const NAMES = [...'ABCD'];
    const member = fc.oneof(
      ...[
        'def __init__(self, x=None): {self.p = x|x.m(self)|super().__init__(x)}',
        'def __call__(self, x=None): {x.m(x)|return self.p}',
        'def {m|n|on_a|on_b}(self, x=None): {x.n(self)|self.p.m(x)|super().m(x)|return type(self)(x)|self.n(x)}',
        'def {m|n}(self, x=None): getattr(self, "on_" + x.kind)(x)',
      ].map(instanceOf),
    );
    const edit = fc.record({
      name: fc.constantFrom(...NAMES),
      isRenamed: fc.constantFrom(false, false, false, true),
      bases: fc.shuffledSubarray(NAMES, { maxLength: 2 }),
      members: fc.array(member, { maxLength: 3 }),
    });
    const importsOf = (names: string[]) => names.map((name) => `from ${name} import ${name}\n`).join('');
    const uses = NAMES.map((name, at) => {
      const other = NAMES[(at + 1) % NAMES.length];
      return `def use${name}(x, kind): x.m(kind(x)), x(x), x.p.n(x)\nuse${name}(${name}(${other}()), ${other})\n${name}.n(${other}(), ${name}())\n`;
    });
    // A solution is given up once it has undone as many rows as it has, which these rows put off.
    const ballast = 'def keep(x): x.m()\n' + 'keep(keep)\n'.repeat(200);
    const indexer = new TestProject({
      ...Object.fromEntries(NAMES.map((name) => [`${name}.py`, `class ${name}: pass\n`])),
      'main.py': importsOf(NAMES) + uses.join('') + ballast,
    }).newIndexer();
    const joins = [2, 64].map((maxValues) => {
      const limits = { maxValues, maxTargets: 64, maxRows: Infinity };
      return { limits, kept: new ValueJoin(limits) };
    });
    let edgeCount = 0;
    const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 2 }), async (edits) => {
      for (const { name, isRenamed, bases, members } of edits) {
        const earlier = bases.filter((base) => base < name);
        const head = `class ${isRenamed ? 'Other' : name}(${earlier.join(', ')}):`;
        indexer.setUnsaved(`${name}.py`, `${importsOf(earlier)}${[head, ...members, 'pass'].join('\n    ')}\n`);
      }
      const files = (await indexer.refresh()).graph.files();
      for (const { limits, kept } of joins) {
        const cold = new ValueJoin(limits).join(new RowSet(files, 'value'));
        assert.deepEqual(kept.join(new RowSet(files, 'value')), cold);
        edgeCount += cold.edges.length;
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 150, endOnFailure: true });
    assert.ok(edgeCount > 1000, `${edgeCount}`);
  });

  it('runs the method of a Ruby class that is passed around, and not that of its instances, also after edits', async () => {
    const tag = (own: string) => `class Tag\n  ${own}\n  def parse(tokens) = nil\nend\n`;
    const withOwn = tag('def self.parse(source) = source.peek');
    const project = new TestProject({
      'tag.rb': withOwn,
      'read.rb': `
        class Source
          def peek = nil
        end
        class Loop < Tag
          def parse(tokens) = nil
        end
        def read(kind) = kind.parse(Source.new)
        read(Loop)`,
    });
    const indexer = project.newIndexer();
    assert.deepEqual(joinedEdges(await indexer.refresh()), [
      'Tag.parse~class -> Source.peek',
      'read -> Tag.parse~class',
    ]);
    for (const text of [tag(''), withOwn]) {
      project.write({ 'tag.rb': text });
      indexer.invalidate();
      assert.deepEqual(joinedEdges(await indexer.refresh()), joinedEdges(await project.snapshot()));
    }
  });

  it('is right for each version of a workspace that shares the solution, and after work in advance', async () => {
    const passing = (name: string) => `from places import *\ndef work(): store(${name}())\n`;
    const classes = ['Shelf', 'Bin', 'Box'].map((name) => `class ${name}:\n    def save(self): pass\n`);
    const project = new TestProject({
      'places.py': `${classes.join('')}def store(place): place.save()\n`,
      'work.py': passing('Shelf'),
    });
    const targets = ({ graph }: Snapshot) => graph.joined.value!.edges.map(({ to }) => to);
    const indexer = project.newIndexer();
    const current = await indexer.refresh();
    const other = await current.withFiles(new Map([['work.py', { text: passing('Bin') }]]));
    assert.deepEqual([targets(other), targets(current)], [['places.py#Bin.save'], ['places.py#Shelf.save']]);
    await indexer.prepareForEdits(new AbortController().signal);
    indexer.setUnsaved('work.py', passing('Box'));
    assert.deepEqual(
      [targets(await indexer.refresh()), targets(other)],
      [['places.py#Box.save'], ['places.py#Bin.save']],
    );
  });
});
