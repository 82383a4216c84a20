import assert from 'node:assert/strict';
import type { Files } from '../../support/project';
import { brokenIn, changesIn, nodesIn, review } from './support';

const CARGO = { 'Cargo.toml': '[package]\nname = "demo"\nversion = "0.1.0"\nedition = "2021"\n' };
const GO_MOD = { 'go.mod': 'module example.com/demo\n' };

/** The review of one file's edit from one text to another, beside files that stay. */
const edit = (file: string, before: string, after: string, others: Record<string, string> = {}) =>
  review({ ...others, [file]: before }, { [file]: after });

const rust = (before: string, after: string, user: string) =>
  edit('src/types.rs', before, after, {
    ...CARGO,
    'src/lib.rs': 'pub mod types;\npub mod user;\n',
    'src/user.rs': `use crate::types::*;\n${user}`,
  });

const go = (before: string, after: string, user: string) =>
  edit('types.go', `package demo\n${before}\n`, `package demo\n${after}\n`, {
    ...GO_MOD,
    'user.go': `package demo\n${user}\n`,
  });

type Review = Awaited<ReturnType<typeof review>>;
const renumberedIn = ({ changes }: Review) =>
  changes
    .filter(({ renumbered }) => renumbered)
    .map(({ id, before, after }) => `${id.replace(/.*[#.]/, '')} ${before} ${after}`);

describe('a member that renumbers others', () => {
  const ENUMS: [string, (members: string[]) => string, number][] = [
    ['e.ts', (members) => `export enum E { ${members} }`, 0],
    ['E.java', (members) => `enum E { ${members} }`, 0],
    ['E.cs', (members) => `enum E { ${members} }`, 0],
    ['lib.rs', (members) => `pub enum E { ${members} }`, 0],
    ['e.go', (members) => `package e\nconst (\n${members[0]} = iota\n${members.slice(1).join('\n')}\n)\n`, 0],
    [
      'e.py',
      (members) => `from enum import *\nclass E(Enum):\n${members.map((each) => `    ${each} = auto()\n`).join('')}`,
      1,
    ],
  ];
  for (const [file, write, first] of ENUMS) {
    it(`changes those after it, and no others, in ${file}`, async () => {
      const from = (members: string[]) => edit(file, write(['A', 'B', 'C']), write(members));
      assert.deepEqual(renumberedIn(await from(['A', 'B', 'X', 'C'])), [`C ${first + 2} ${first + 3}`]);
      assert.deepEqual(renumberedIn(await from(['A', 'C'])), [`C ${first + 2} ${first + 1}`]);
      assert.deepEqual(renumberedIn(await from(['A', 'B', 'C', 'X'])), []);
    });
  }

  it('counts on from a written value, and stops at the next', async () => {
    const result = await edit('e.ts', 'enum E { A = 1, B, C = 9, D }', 'enum E { A = 0x2, B, X, C = 9, D }');
    assert.deepEqual(renumberedIn(result), ['B 2 3']);
    assert.deepEqual(renumberedIn(await edit('e.ts', 'enum E { A, B, C }', 'enum E { A, B = 1, C }')), []);
  });

  it('follows the expression that Go repeats, and reaches the users of the constant', async () => {
    const block = (first: string) => `const (\n  A = ${first}\n  B\n)`;
    const result = await go(block('1 << iota'), block('2 << iota'), 'func Code() int { return B }');
    assert.deepEqual([renumberedIn(result), nodesIn(result)], [['B 1<<1 2<<1'], ['user.go#Code']]);
  });

  it('leaves alone the members whose numbers cannot be seen', async () => {
    assert.deepEqual(renumberedIn(await rust('pub enum E { A(u8), B }', 'pub enum E { X, A(u8), B }', '')), []);
    const text = (members: string) => `from enum import *\nclass E(StrEnum):\n${members}    B = auto()\n`;
    assert.deepEqual(renumberedIn(await edit('e.py', text(''), text('    A = auto()\n'))), []);
  });
});

describe('a new member of an enum', () => {
  it('reaches what depends on the set of members, and not what names one member or the type', async () => {
    const result = await edit('e.ts', 'export enum E { A, B }', 'export enum E { A, B, C }', {
      'use.ts': `import { E } from './e';
        export function matches(e: E) { switch (e) { case E.A: return 1; } }
        export function loops() { return Object.values(E); }
        export const names: Record<E, string> = make();
        export const table = [E.A, E.B];
        export function one() { return E.A; }
        export function passes(e: E) { return e; }`,
    });
    assert.deepEqual(nodesIn(result), ['use.ts#loops', 'use.ts#matches', 'use.ts#names', 'use.ts#table']);
    assert.deepEqual(result.broken, []);
  });

  it('does so in Java, C#, Go and Python', async () => {
    const java = await edit('E.java', 'enum E { A, B }', 'enum E { A, B, C }', {
      'U.java': `class U {
        void matches(E e) { switch (e) { case A: break; } }
        int loops() { return E.values().length; }
        Object all() { return java.util.EnumSet.allOf(E.class); }
        E one() { return E.A; } }`,
    });
    assert.deepEqual([nodesIn(java), java.broken], [['U.java#U.all', 'U.java#U.loops', 'U.java#U.matches'], []]);

    const csharp = await edit('E.cs', 'enum E { A, B }', 'enum E { A, B, C }', {
      'U.cs': `class U {
        int Arms(E e) => e switch { E.A => 1 };
        void Cases(E e) { switch (e) { case E.A: break; } }
        object Loops() => System.Enum.GetValues<E>();
        object Type() => typeof(E);
        E One() => E.A; }`,
    });
    assert.deepEqual(nodesIn(csharp), ['U.cs#U.Arms', 'U.cs#U.Cases', 'U.cs#U.Loops', 'U.cs#U.Type']);

    const kinds = 'type Kind string\nconst A Kind = "a"\nconst B Kind = "b"';
    const golang = await go(
      kinds,
      `${kinds}\nconst C Kind = "c"`,
      'func Matches(k Kind) { switch k { case A: } }\nfunc One() Kind { return A }',
    );
    assert.deepEqual(nodesIn(golang), ['user.go#Matches']);

    const base = 'import enum\nclass Base(enum.Enum): pass\nclass E(Base):\n    A = 1\n    B = 2\n';
    const python = await edit('e.py', base, `${base}    C = 3\n`, {
      'u.py':
        'from e import E\ndef loops(): return list(E)\ndef parses(): return E(3)\ndef one(): return E.A\ndef matches(e):\n    match e:\n        case E.A: pass\n',
    });
    assert.deepEqual(nodesIn(python), ['u.py#loops', 'u.py#matches', 'u.py#parses']);
  });

  it('reaches a loop over the enum when a member goes, too', async () => {
    const loop = { 'u.ts': "import { E } from './e';\nexport const loops = () => Object.keys(E);" };
    assert.deepEqual(nodesIn(await edit('e.ts', 'export enum E { A, B }', 'export enum E { A }', loop)), [
      'u.ts#loops',
    ]);
  });

  it('breaks the Rust matches that have no arm for it', async () => {
    const user = `pub fn plain(e: E) { match e { E::A => (), E::B(_) => () } }
      pub fn joined(e: &E) { match e { &E::A | &E::B(1) => (), b @ &E::B(_) => () } }
      pub fn wildcard(e: E) { match e { E::A => (), _ => () } }
      pub fn binding(e: E) { match e { E::A => (), other => () } }
      pub fn nested(e: Option<E>) { match e { Some(E::A) => (), _ => () } }
      pub fn ready(e: E) { match e { E::A | E::B(_) | E::C => () } }`;
    const result = await rust('pub enum E { A, B(u8) }', 'pub enum E { A, B(u8), C }', user);
    assert.deepEqual(brokenIn(result), ['src/user.rs:2', 'src/user.rs:3']);
    assert.equal(result.broken[0].reason, 'the `match` has no case for `E.C`');
    assert.equal(nodesIn(result).length, 6);
    for (const optional of ['#[cfg(windows)] C', 'C(std::convert::Infallible)'])
      assert.deepEqual(
        (await rust('pub enum E { A, B(u8) }', `pub enum E { A, B(u8), ${optional} }`, user)).broken,
        [],
      );
  });

  it('breaks the Java switches that must be complete', async () => {
    const result = await edit('E.java', 'enum E { A, B }', 'enum E { A, B, C }', {
      'U.java': `class U {
        int value(E e) { return switch (e) { case A -> 0; case B -> 1; }; }
        void withNull(E e) { switch (e) { case null -> {} case A, B -> {} } }
        int fallback(E e) { return switch (e) { case A -> 0; default -> 1; }; }
        int both(E e) { return switch (e) { case A -> 0; case null, default -> 1; }; }
        int total(E e) { return switch (e) { case A -> 0; case E other -> 1; }; }
        void statement(E e) { switch (e) { case A -> {} case B -> {} } }
        void inner(E e, int n) { if (n > 0) switch (e) { case A: } switch (n) { default -> { switch (e) { case A: } } } } }`,
    });
    assert.deepEqual(brokenIn(result), ['U.java:2', 'U.java:3']);
  });

  it('reaches the switches over a sealed type from its new subtype', async () => {
    const shapes = (more: string) =>
      `sealed interface S { record A() implements S {} record B() implements S {} ${more} }`;
    const result = await edit('S.java', shapes(''), shapes('record C() implements S {}'), {
      'U.java': 'class U { int f(S s) { return switch (s) { case S.A a -> 0; case S.B b -> 1; }; } }',
    });
    assert.deepEqual(nodesIn(result), ['U.java#U.f']);
  });
});

describe('a field that a literal lacks', () => {
  it('breaks Rust literals and patterns without a base or a rest', async () => {
    const user = `pub fn literal(x: u8) -> S { S { x } }
      pub fn pattern(s: S) { let S { x } = s; }
      pub fn variant() -> E { E::V { x: 1 } }
      pub fn tuple(t: T) { let T(_) = t; }
      pub fn based(s: S) -> S { S { x: 1, ..s } }
      pub fn rest(s: S, t: T) { let S { x, .. } = s; let T(a, ..) = t; }`;
    const types = (field: string, item: string) =>
      `pub struct S { pub x: u8, ${field} }\npub enum E { V { x: u8, ${field} } }\npub struct T(pub u8, ${item});`;
    const result = await rust(types('', ''), types('y: u8', 'pub u8'), user);
    assert.deepEqual(
      brokenIn(result),
      [2, 3, 4, 5].map((line) => `src/user.rs:${line}`),
    );
    assert.equal(result.broken[0].reason, 'the literal of `S` lacks the field `y`');
    assert.deepEqual((await rust(types('', ''), types('#[cfg(test)] y: u8', ''), user)).broken, []);
  });

  it('breaks Go literals without keys', async () => {
    const user =
      'func Bare() P { return P{1} }\nfunc Inner() []*P { return []*P{{1}} }\nfunc Keyed() P { return P{X: 1} }\nfunc Zero() P { return P{} }';
    const result = await go('type P struct { X int }', 'type P struct { X, Y int }', user);
    assert.deepEqual(brokenIn(result), ['user.go:2', 'user.go:3']);
    assert.ok(nodesIn(result).includes('user.go#Inner'));
  });

  it('breaks C# initializers that lack a required member', async () => {
    const user = {
      'U.cs': 'class U {\nP A() => new P { X = 1 };\nP B() => new();\nP C() => new P { X = 1, Y = 2 };\n}',
    };
    const type = (more: string) => `class P { public int X { get; set; } ${more} }`;
    const required = 'public required int Y { get; init; }';
    assert.deepEqual(brokenIn(await edit('P.cs', type(''), type(required), user)), ['U.cs:2', 'U.cs:3']);
    assert.deepEqual(
      (await edit('P.cs', type(''), type(`${required} [SetsRequiredMembers] public P() {}`), user)).broken,
      [],
    );
  });

  it('breaks TypeScript objects of a written type', async () => {
    const user = {
      'u.ts': `import type { P } from './p';
        export const plain: P = { x: 1 };
        export function returned(): P { return { x: 1 }; }
        export const list: P[] = [{ x: 1 }];
        export const checked = { x: 1 } satisfies P;
        export const spread: P = { ...plain };
        export const cast = { x: 1 } as P;
        export const partial: Partial<P> = { x: 1 };
        // @ts-expect-error
        export const expected: P = { x: 1 };`,
    };
    for (const start of ['interface P', 'type P =']) {
      const type = (more: string) => `export ${start} { x: number; ${more} }`;
      const result = await edit('p.ts', type(''), type('y: number'), user);
      assert.deepEqual(brokenIn(result), ['u.ts:2', 'u.ts:3', 'u.ts:4', 'u.ts:5']);
      assert.ok(nodesIn(result).includes('u.ts#returned'));
      assert.deepEqual((await edit('p.ts', type(''), type('y?: number'), user)).broken, []);
    }
  });

  it('reaches the subclasses of a class that gains an abstract member', async () => {
    const cases = [
      [
        'Base.java',
        'abstract class Base { % }',
        'abstract void f();',
        'void f() {}',
        'Sub.java',
        'class Sub extends Base {}',
      ],
      ...['abstract f(): void;', 'abstract f: number;'].map((member) => [
        'base.ts',
        'export abstract class Base { % }',
        member,
        'f() {}',
        'sub.ts',
        "import { Base } from './base'; class Sub extends Base {}",
      ]),
      [
        'Base.php',
        '<?php abstract class Base { % }',
        'abstract function f();',
        'function f() {}',
        'Sub.php',
        '<?php class Sub extends Base {}',
      ],
      [
        'base.py',
        'from abc import ABC, abstractmethod\nclass Base(ABC):\n  x = 1\n  %',
        '@abstractmethod\n  def f(self): pass',
        'def f(self): pass',
        'sub.py',
        'from base import Base\nclass Sub(Base): pass',
      ],
      ['Base.kt', 'abstract class Base {\n%\n}', 'abstract fun f()', 'fun f() {}', 'Sub.kt', 'class Sub : Base()'],
      ['Base.kt', 'abstract class Base {\n%\n}', 'abstract val f: Int', 'fun f() {}', 'Sub.kt', 'class Sub : Base()'],
      [
        'Base.cs',
        'abstract class Base { % }',
        'public abstract void F();',
        'void F() {}',
        'Sub.cs',
        'class Sub : Base {}',
      ],
      [
        'base.h',
        'class Base { % };',
        'virtual void f() = 0;',
        'void f(int a = 0);',
        'sub.cc',
        '#include "base.h"\nclass Sub : Base {};',
      ],
    ];
    for (const [file, base, abstract, concrete, user, subclass] of cases) {
      const reached = async (member: string) =>
        nodesIn(await edit(file, base.replace('%', ''), base.replace('%', member), { [user]: subclass }));
      assert.ok((await reached(abstract)).includes(`${user}#Sub`), abstract);
      assert.ok(!(await reached(concrete)).includes(`${user}#Sub`), concrete);
    }
  });

  it('reaches a partial stub in a TypeScript test, which runs all the same', async () => {
    const test = { 'p.test.ts': "import type { P } from './p';\nconst stub: P = { x: 1 };\nit('runs', () => stub);" };
    const result = await edit('p.ts', 'export interface P { x: 1 }', 'export interface P { x: 1; y: 2 }', test);
    assert.deepEqual([result.broken, result.testFiles], [[], ['p.test.ts']]);
  });

  it('finds a new literal of an old struct', async () => {
    const types = { ...GO_MOD, 'p.go': 'package demo\ntype P struct { X, Y int }\n' };
    assert.deepEqual(brokenIn(await review(types, { 'u.go': 'package demo\nvar p = P{1}\n' })), ['u.go:2']);
  });
});

describe('an export that becomes type-only', () => {
  const FILES = {
    'pen.ts': 'export class Pen { static ink = 1; }',
    'use.ts': `import { Pen } from './index';
      export const make = () => new Pen();
      export class Quill extends Pen {}
      export const ink = () => Pen.ink;
      export function types(pen: Pen, kind: typeof Pen, ink: typeof Pen.ink) {}
      export declare class Ambient extends Pen {}`,
  };
  const FORMS = [
    ["export { Pen } from './pen';", "export type { Pen } from './pen';"],
    ["export { Pen } from './pen';", "export { type Pen } from './pen';"],
    ["export * from './pen';", "export type * from './pen';"],
    ["import { Pen } from './pen';\nexport { Pen };", "import type { Pen } from './pen';\nexport { Pen };"],
  ];
  for (const [before, after] of FORMS) {
    it(`breaks the uses of the value: ${after.split('\n')[0]}`, async () => {
      const result = await edit('index.ts', before, after, FILES);
      assert.deepEqual(brokenIn(result), ['use.ts:2', 'use.ts:3', 'use.ts:4']);
      assert.deepEqual(
        nodesIn(result).filter((id) => id.includes('#')),
        ['use.ts#Quill', 'use.ts#ink', 'use.ts#make'],
      );
      assert.deepEqual((await edit('index.ts', after, before, FILES)).broken, []);
    });
  }

  it('follows re-exports and namespaces, and finds an import that becomes type-only', async () => {
    const chain = {
      'pen.ts': FILES['pen.ts'],
      'all.ts': "export * from './index';",
      'u.ts': "import * as all from './all';\nnew all.Pen();",
    };
    assert.deepEqual(brokenIn(await edit('index.ts', FORMS[0][0], FORMS[0][1], chain)), ['u.ts:2']);
    const user = (keyword: string) => `import ${keyword} { Pen } from './pen';\nexport const make = () => new Pen();`;
    const { broken } = await edit('u.ts', user(''), user('type'), { 'pen.ts': FILES['pen.ts'] });
    assert.deepEqual(
      broken.map(({ reason }) => reason),
      ['uses `Pen` as a value, but u.ts imports it as a type only'],
    );
  });

  it('is silent where a value is still exported by another way', async () => {
    const both = "export * from './pen';\nexport type * from './other';";
    assert.deepEqual(
      (await edit('index.ts', FORMS[2][0], both, { ...FILES, 'other.ts': 'export class Other {}' })).broken,
      [],
    );
  });
});

describe('a new call', () => {
  const CALLS: [Files, string, (args: string) => string][] = [
    [
      { 'f.ts': 'export function f(a: number) {}' },
      'u.ts',
      (args) => `import { f } from './f';\nexport const u = () => f(${args});`,
    ],
    [{ 'f.py': 'def f(a): pass\n' }, 'u.py', (args) => `from f import f\ndef u(): f(${args})\n`],
    [
      { ...GO_MOD, 'f.go': 'package p\nfunc F(a int) {}\n' },
      'u_test.go',
      (args) => `package p\nfunc U() { F(${args}) }\n`,
    ],
    [
      { 'F.java': 'class F { static void f(int a) {} }' },
      'U.java',
      (args) => `class U {\nvoid u() { F.f(${args}); } }`,
    ],
    [
      { 'F.cs': 'class F { public static void G(int a) {} }' },
      'U.cs',
      (args) => `class U {\nvoid V() { F.G(${args}); } }`,
    ],
    [{ ...CARGO, 'src/f.rs': 'pub fn f(a: u8) {}' }, 'src/lib.rs', (args) => `mod f;\nfn u() { f::f(${args}); }`],
  ];
  for (const [files, file, write] of CALLS) {
    it(`is broken if it cannot fit, in ${file}`, async () => {
      assert.deepEqual(brokenIn(await review(files, { [file]: write('1, 2') })), [`${file}:2`]);
      assert.deepEqual(brokenIn(await review(files, { [file]: write('1') })), []);
    });
  }

  it('is broken if an edit makes an old call not fit', async () => {
    const [files, file, write] = CALLS[0];
    const result = await edit(file, write('1'), write(''), files as Record<string, string>);
    assert.deepEqual([changesIn(result), brokenIn(result)], [['body u.ts#u'], ['u.ts:2']]);
  });

  it('is checked against an arrow function, a method, a plain class and a dataclass', async () => {
    const result = await review(
      {
        'f.ts': 'export const f = (a: number) => a;\nexport class C { m(a: number) {} }',
        'f.py': 'from dataclasses import dataclass\nclass Plain: pass\n@dataclass\nclass Data:\n    x: int\n',
      },
      { 'u.ts': "import { f, C } from './f';\nf();\nnew C().m();", 'u.py': 'from f import *\nPlain(1)\nData()\n' },
    );
    assert.deepEqual(brokenIn(result), ['u.py:2', 'u.py:3', 'u.ts:2', 'u.ts:3']);
  });

  it('may fit by a constructor, a binding or a rule that its signature does not show', async () => {
    const result = await review(
      {},
      {
        'a.py': [
          'import attrs, enum, pydantic',
          'class Failure(Exception): pass',
          'class Model(pydantic.BaseModel):\n    x: int',
          '@attrs.define\nclass Point:\n    x: int',
          'class Planet(enum.Enum):\n    def __init__(self, mass, radius): pass',
          'class Mixin:\n    def draw(self): pass\n    def show(self): self.draw(bold=True)',
          'class Field(Mixin):\n    def draw(self, bold=False): pass',
          'class Widget:\n    def parse(self, text): pass',
          'class Form:\n    widget = Widget\n    def clean(self): self.widget.parse("a")',
          'Failure("no"), Model(x=1), Point(1), Planet((1, 2))\n',
        ].join('\n'),
        'a.ts': `function add(a: number, b: number) {}
          export const addOne = add.bind(null, 1);
          addOne(2);
          class Subject<T> { next(value: T) {} }
          new Subject<void>().next();`,
        'A.cs': 'class A { void F(int a, int b) { F(a: 1, 2); } }',
      },
    );
    assert.deepEqual(result.broken, []);
  });

  it('may be wrong on purpose', async () => {
    const result = await review(
      { 'f.py': 'def f(a): pass\n', 'f.ts': 'export function f(a: number) {}' },
      {
        'test_f.py': 'from f import f\ndef test_f(): f()\n',
        'tries.py': 'from f import f\ndef u():\n    try: f(1, 2)\n    except TypeError: f(1)\n',
        'u.ts': "import { f } from './f';\n// @ts-expect-error\nf();\nf(\n1,\n// @ts-ignore\n2);",
      },
    );
    assert.deepEqual(result.broken, []);
  });
});

describe('a new component of a record', () => {
  const RECORDS: [string, string, string, Record<string, string>][] = [
    [
      'p.py',
      'from dataclasses import dataclass\n@dataclass\nclass P:\n    x: int\n',
      '    x: int\n    y: int\n',
      { 'u.py': 'from p import P\np = P(x=1)\n' },
    ],
    ['P.java', 'record P(int x) {}', '(int x, int y)', { 'U.java': 'class U {\nP p = new P(1); }' }],
    ['P.cs', 'record P(int X);', '(int X, int Y)', { 'U.cs': 'class U {\nP p = new P(1); }' }],
  ];
  for (const [file, text, components, user] of RECORDS) {
    it(`breaks its constructions in ${file}`, async () => {
      const result = await edit(file, text, text.replace(/\(.*\)| +x: int\n/, components), user);
      assert.deepEqual(brokenIn(result), [`${Object.keys(user)[0]}:2`]);
    });
  }
});
