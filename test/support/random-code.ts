// Statements over very few names and paths, so that random files import, shadow, extend and override each other.
import fc from 'fast-check';

export interface Dialect {
  sources: string[];
  /** Other files, with the contents that each can have. */
  configs: Record<string, string[]>;
  /** `{a|b}` stands for one of its options. Files are made of one of each header, then any statements. */
  headers: string[];
  statements: string[];
}

const SETTINGS = ['{}', '{ "exclude": ["lib"] }', '{ "testFiles": ["a.*"] }', '{ "maxFiles": 3 }', '{ broken'];
const COMMON = { '.blast-radius.json': SETTINGS, '.gitignore': ['', 'lib/', 'b.*'] };
const json = (...values: unknown[]) => values.map((value) => JSON.stringify(value));

const TS_MODULE = "'{./a|./b|./b.js|./lib|../a|../b|./c|@/c|pkg|pkg/c}'";
const PY_MODULE = '{a|b|lib|lib.c|.|.c|.a|..a}';

export const DIALECTS: Record<string, Dialect> = {
  typescript: {
    sources: ['a.ts', 'b.ts', 'b.js', 'b/index.ts', 'lib/index.ts', 'lib/c.ts', 'globals.d.ts'],
    configs: {
      ...COMMON,
      'tsconfig.json': json(
        {},
        { extends: './base.json' },
        { compilerOptions: { paths: { '@/*': ['./lib/*'] } } },
        { compilerOptions: { baseUrl: 'lib' } },
      ),
      'base.json': json({ compilerOptions: { paths: { '@/c': ['./a.ts'] } } }, { extends: './tsconfig.json' }),
      'package.json': json({ workspaces: ['lib'] }, { name: 'pkg', main: 'a.ts' }),
      'lib/package.json': json({ name: 'pkg' }, { name: 'pkg', exports: { '.': './c.ts', './*': './*.ts' } }, 7),
    },
    headers: [`import { {f|g|g as f}, {A|B|A, B}, v } from ${TS_MODULE};`, `import * as ns from ${TS_MODULE};`],
    statements: [
      '// a comment\n',
      `export * from ${TS_MODULE};`,
      `export { {f|A|f as g|A as B|default as f} } from ${TS_MODULE};`,
      `import {f|A} from ${TS_MODULE};`,
      `const { {f|A} } = require(${TS_MODULE});`,
      '{export default|module.exports =|exports.f =} {f|g|A|B|v};',
      '{export |export |}function {f|g}(){: A|: B|} { return {new A()|new B()|g()|v|ns.f()}; }',
      'export function {f|g}(run: (x: {A|B}) => void) { run({v|f()}); }',
      '{export |export |}class {A|B} {extends A|extends B|extends ns.A|implements I|} { {m|n|static m}() { return {this|f()|super.m()|this.n()}; } }',
      'export class {A|B} { x = {f()|new A()|v}; constructor(public y: {A|B|I}) {} {m|n}() { this.{x|y}.{m|n}(); } }',
      '{export |declare |}interface {I|A} { {m|n}(): {A|B}; }',
      'export type {I|B} = {A|B|Array<A>};',
      'export const v{: I|: A|} = {new A()|new B()|f()|{ m: f }|[new A()]};',
      'declare global { function g(): {A|B}; }',
      'export function use() { {f()|g()|v|new A()|new B()|ns.f()|ns.v|A|v[0]}.{m|n}(){.m()|.x.n()|}; }',
      '{f|g|ns.f}((x) => x.{m|n}());',
      'export function {f|g}(job{: () => A|}, other?) { {job()|g(job)|ns.f(other, job)|new A().m(job)|other()}; }',
      '{f|g|ns.f|new A().m}({f|g|ns.f|v, g});',
      'class Half { m( ',
    ],
  },
  python: {
    sources: ['a.py', 'b.py', 'b/__init__.py', 'lib/__init__.py', 'lib/c.py', 'src/a.py', 'conftest.py', 'test_a.py'],
    configs: { ...COMMON, 'pyproject.toml': ['', '[tool.setuptools.packages.find]\nwhere = ["lib"]', '[broken'] },
    headers: [`from ${PY_MODULE} import {*|*|f, A|g as f, B, v}`, 'import {a|b|lib|lib.c} as ns'],
    statements: [
      '# a comment\n',
      `from ${PY_MODULE} import {*|f|A|c|A as B}`,
      '__all__ = [{"f"|"A", "g"|"v", "B"}]',
      'def {f|g}(){ -> A| -> "B"|}:\n    return {A()|B()|g()|v|ns.f()}',
      'class {A|B}({A|B|ns.A|}):\n    def {m|n}(self):\n        return {self|f()|super().m()|self.n()|self.x.m()}',
      'class {A|B}:\n    def __init__(self):\n        self.x = {f()|A()|v}\n    {@property\n    |}def {m|n}(self): return self.x',
      'v{: A|} = {A()|B()|f()|[A()]}',
      'def use():\n    {f()|g()|v|A()|B()|ns.f()|ns.v|v[0]}.{m|n}(){.m()|.x.n()|}',
      'import pytest\n@pytest.fixture\ndef thing(): return {A()|B()}',
      'def test_it(thing): thing.{m|n}()',
      'def {f|g}(job, other=None):\n    {job()|g(job)|ns.f(other=job)|A().m(job)|other()}',
      '{f|g|ns.f|A().m}({f|g|ns.f|other=g})',
      'def {f|g}(job, other=None):\n    {job.m()|job.x = other|v.append(job)|other.x.n()}\n    return {job|other|A(job)}',
      '{f|g|ns.f}({A()|B()|A|v}, {A()|B()}).{m|n}()',
      'def half(',
    ],
  },
  go: {
    sources: ['a.go', 'b.go', 'a_test.go', 'lib/c.go', 'lib/d.go'],
    configs: { ...COMMON, 'go.mod': ['module ex/p', 'module ex/q'], 'lib/go.mod': ['module ex/p/lib', 'module ex/q'] },
    headers: ['package {p|p|lib}', 'import {ns|ns|.} "{ex/p|ex/p/lib|ex/q}"'],
    statements: [
      '// a comment\n',
      'func {F|G}() {A|*B|I|ns.A} { return {G()|V|ns.F()} }',
      'type {A|B} struct { {A|*B|ns.A|X B|} }',
      'type I interface { {M()|N()|M(); N()|ns.I} }',
      'func (r {A|*B}) {M|N}() { r.{M|N|X.M}() }',
      'var V = {A{}|&B{}|F()}',
      'func use() { {F()|G()|V|ns.F()|ns.V}.{M|N}() }',
      'func {F|G}(job func()) { {job()|G(job)|ns.F(job)|F(use)|ns.F(G)} }',
    ],
  },
  java: {
    sources: ['p/A.java', 'p/B.java', 'p/I.java', 'lib/A.java', 'lib/B.java'],
    configs: COMMON,
    headers: ['package {p|lib};', 'import {p.*|lib.*|p.A|lib.B|static p.A.*|static lib.A.f};'],
    statements: [
      '// a comment\n',
      'public class {A|B} {extends A|extends B|implements I|} { {A|B} {m|n}({|int x}) { return {this|f()|super.m()|n(1)}; } }',
      'public class {A|B} { {A|B|I} x; public static {A|B} f() { return new {A|B}(); } }',
      'public interface I { {A|B} {m|n}(); }',
      'class Use { void use({A|B|I} v) { {v|v.x|f()|A.f()|new B()}.{m|n}({|1}){.m()|}; } }',
      'public class {A|B} {extends A|} { void m(Runnable job) { {job.run()|new B().m(job)|m(this::n)}; } void n() { m(A::f); } }',
    ],
  },
  c: {
    sources: ['a.h', 'b.h', 'lib/a.h', 'a.c', 'b.cpp', 'lib/c.cpp'],
    configs: {
      ...COMMON,
      'compile_commands.json': [...json([], [{ directory: '.', file: 'a.c', command: 'cc -Ilib a.c' }]), '[ broken'],
    },
    headers: ['{#include "a.h"|#include <a.h>|#include "../b.h"|}\n', '{#include "b.h"|using namespace n;|}\n'],
    statements: [
      '// a comment\n',
      '\n#define {f|M}(v) {g(v)|(v)->m|v##_f()}\n',
      '{static|extern|} struct {A|B} *{f|g}({void|int v});',
      '{static|} struct {A|B} *{f|g}({void|int v}) { return {f()|g(1)|M(g)|f()->x|n::g()}; }',
      'struct {A|B} {: A|: B|} { struct {A|B} *x; {virtual|} void {m|n}(); void (*p)(void); };',
      'void {A|B}::{m|n}() { {x->m()|n()|p()|p = f|A a}; }',
      'namespace n { typedef struct {A|B} T; T *g(); }',
    ],
  },
  php: {
    sources: ['src/A.php', 'src/B.php', 'src/T.php', 'lib/A.php', 'lib/f.php'],
    configs: {
      ...COMMON,
      'composer.json': [...json({}, { autoload: { 'psr-4': { 'P\\': ['src', 'lib'] } } }), '{ broken'],
    },
    headers: ['<?php {namespace P;|namespace Q;|}', '{use P\\A;|use Q\\A as B;|use function P\\f;|}'],
    statements: [
      '// a comment\n',
      'class {A|B} {extends A|extends B|implements I|} { {use T;|} function {m|n}() { return {$this|f()|parent::m()|$this->n()}; } }',
      '/** @{mixin B|method A m()|property B $x} */ class {A|B} { public {A|B|} $x; static function f(): static { return new {A|B}(); } }',
      'trait T { function {m|n}() { return {$this->x|$this->n()|parent::m()}; } }',
      'interface I { function {m|n}(): {A|B}; }',
      'function {f|g}({A|B|I|} $v) { return {$v|$v->x|f()|A::f()|(new B())}->{m|M|n}(){->m()|}; }',
      "function g($job) { {$job()|f([new A(), 'm'])|array_map('f', [])|require 'f.php'}; }",
    ],
  },
  rust: {
    sources: ['src/lib.rs', 'src/a.rs', 'src/b.rs', 'src/b/mod.rs', 'lib/src/lib.rs'],
    configs: {
      ...COMMON,
      'Cargo.toml': ['[package]\nname = "p"\n[dependencies]\nq = { path = "lib" }', '[package]\nname = "p"', '[broken'],
      'lib/Cargo.toml': ['[package]\nname = "q"', '[package]\nname = "r"'],
    },
    headers: ['{pub mod a; pub mod b;|mod a;|}', '{pub |}use {crate|crate::a|crate::b|super|q}::{*|*|f|A};'],
    statements: [
      '// a comment\n',
      'pub fn {f|g}() -> {A|B} { {g()|A::new()|crate::a::f()} }',
      'pub struct {A|B} { pub x: {A|B} }',
      'pub trait I { fn {m|n}(&self) -> {A|B}; }',
      'impl {I for |}{A|B} { fn {m|n|new}(&self) -> {A|Self} { self.{m|n|x.m}() } }',
      'fn run(v: {&A|B|&dyn I}) { {v|v.x|f()|g()}.{m|n}(){.m()|}; }',
      'pub fn {f|g}(job: fn()) { {job()|g(job)|crate::a::f(job)|f(run)|g(f)} }',
    ],
  },
  csharp: {
    sources: ['a.cs', 'b.cs', 'lib/c.cs', 'lib/d.cs'],
    configs: { ...COMMON, 'p.csproj': ['<Project />'], 'lib/q.csproj': ['<Project />'] },
    headers: ['{global |}using {P|Q|static P.A|B = Q.A};', 'namespace {P|Q|P.Q};'],
    statements: [
      '// a comment\n',
      'public partial class {A|B} {: A|: B|: I|} { public {virtual|override} {A|B} {M|N}({|int x}) => {this|F()|base.M()|N(1)}; }',
      'public partial class {A|B} { public {A|B|I} X { get; } public static {A|B} F() => new {A|B}(); }',
      'public interface I { {A|B} {M|N}(); }',
      'public static class E { public static {A|B} {M|N}(this {A|B|I} v) => null; }',
      'class Use { void Run({A|B|I} v) { {v|v.X|F()|A.F()|new B()}.{M|N}({|1}){.M()|}; } }',
      'public partial class {A|B} { public void M(System.Action job) { {job()|new B().M(job)|M(F)}; } }',
    ],
  },
};

/** Braces with a `|` between them, and perhaps plain pairs of braces inside. */
const CHOICE = /\{((?:[^{}|]|\{[^{}|]*\})*(?:\|(?:[^{}|]|\{[^{}|]*\})*)+)\}/;

export function instanceOf(template: string): fc.Arbitrary<string> {
  const pieces = template.split(CHOICE).map((piece, i) => fc.constantFrom(...(i % 2 ? piece.split('|') : [piece])));
  return fc.tuple(...pieces).map((chosen) => chosen.join(''));
}

export function statementOf({ statements }: Dialect): fc.Arbitrary<string> {
  return fc.oneof(...statements.map(instanceOf));
}

/** As a list of statements. */
export function sourceOf(dialect: Dialect): fc.Arbitrary<string[]> {
  const body = fc.array(statementOf(dialect), { maxLength: 8, size: 'max' });
  return fc.tuple(fc.tuple(...dialect.headers.map(instanceOf)), body).map((parts) => parts.flat());
}
