import assert from 'node:assert/strict';
import type { Snapshot } from '../../src/indexing/snapshot';
import { snapshotOf } from '../support/project';

const labelOf = (id: string) => id.slice(id.indexOf('#') + 1);

/** Each indirect edge as `from kind to`, sorted. */
function indirectEdges({ graph }: Snapshot): string[] {
  const links = [...graph.nodes()].flatMap((node) => node.indirectOutgoing);
  for (const { confidence, channel, sites } of links)
    assert.deepEqual([confidence, channel, sites.length > 0], ['likely', 'callback', true]);
  return links.map(({ from, kind, to }) => `${labelOf(from.symbol.id)} ${kind} ${labelOf(to.symbol.id)}`).sort();
}

function check(title: string, project: string, expected: string[]) {
  it(title, async () => assert.deepEqual(indirectEdges(await snapshotOf(project)), expected.toSorted()));
}

describe('functions that are passed to a parameter', () => {
  check(
    'are called there in TypeScript',
    `-- lib.ts --
    export function retry(times: number, job: () => void) { job(); }
    export function sync(job: () => void) { retry(3, job); }
    export function keep(job: () => void) { return ignore(job); }
    function ignore(job: () => void) {}
    export function pick(job: () => void): void;
    export function pick(other: () => void, n?: number) { other.call(null); }
    export interface Runner { run(job: () => void): void; start: (job: () => void) => void }
    export class Quick implements Runner { run(task: () => void) { task(); } start(task: () => void) { task(); } }
    export const typed: (job: () => void) => void = (job) => job();
    export class Timer { constructor(tick: () => void) { tick(); } }
    -- app.ts --
    import { retry, sync, keep, pick, typed, Timer, type Runner } from './lib';
    function a() {} function b() {} function c() {} function d() {} function e() {} function f() {}
    const g = () => {};
    class Cart { save() {} go() { retry(1, this.save); } }
    export function main(runner: Runner) {
      const alias = a;
      retry(1, alias), sync(b), keep(c), pick(d), runner.run(e), runner.start(f), typed(g), new Timer(a);
      retry(1, () => c());
    }`,
    [
      'retry calls a',
      'retry calls b',
      'retry calls Cart.save',
      'sync references b',
      'pick calls d',
      'Quick.run calls e',
      'Quick.start calls f',
      'typed calls g',
      'Timer.constructor calls a',
    ],
  );

  check(
    'are called there in JavaScript',
    `-- a.js --
    function either(first, second, flag) { const chosen = flag ? first : second; chosen(); }
    function withDefault(job) { job = job || noop; job(); }
    function replaced(job) { job = noop; job(); }
    function guarded(job) { if (typeof job === 'function') job?.(); }
    function later(job) { return function wrapper() { [1].forEach(() => job()); }; }
    function second(first, job) { job(); }
    function shadowed(job) { return [noop].map((job) => job()); }
    function ping(job, n) { n ? pong(job, n - 1) : job(); }
    function pong(job, n) { ping(job, n); }
    function noop() {} function a() {} function b() {} function c() {}
    either(a, b, c), withDefault(a), replaced(a), guarded(a), later(a), second(...[], a), shadowed(a), pong(c, 2);`,
    [
      'either calls a',
      'either calls b',
      'withDefault calls a',
      'guarded calls a',
      'later.wrapper calls a',
      'later references a',
      'ping calls c',
      'ping references c',
      'pong references c',
    ],
  );

  check(
    'are called there in Python, by position or by keyword',
    `-- lib.py --
    def retry(times, job=None, *, on_error=None):
        if job is not None:
            job()
        on_error()
    def sync(task):
        retry(1, on_error=task)
    class Base:
        def run(self, job=None, other=None):
            job()
        @staticmethod
        def once(job):
            job()
        @classmethod
        def each(cls, job):
            job()
    class Swapped(Base):
        def run(self, other=None, job=None):
            job()
    class Polite(Base):
        def greet(self):
            super().run(job=c)
            Base.run(self, d)
    def c(): pass
    def d(): pass
    -- app.py --
    from lib import retry, sync, Base
    def a(): pass
    def b(): pass
    def e(): pass
    def main(base: Base):
        retry(1, a)
        sync(task=b)
        base.run(job=e)
        Base.once(a)
        Base.each(b)`,
    [
      'retry calls a',
      'retry calls b',
      'sync references b',
      'Base.run calls c',
      'Base.run calls d',
      'Base.run calls e',
      'Swapped.run calls e',
      'Base.once calls a',
      'Base.each calls b',
    ],
  );

  check(
    'are called there in Go',
    `-- go.mod --
    module ex
    -- a.go --
    package ex
    type Job func()
    type Runner interface { Run(job Job) }
    type Quick struct{}
    func (q Quick) Run(task Job) { task() }
    func (q Quick) save() {}
    func retry(times int, job func()) { defer job() }
    func sync(job Job) { retry(3, job) }
    func a() {}
    func b() {}
    func c() {}
    func main(r Runner, q Quick) { retry(1, a); sync(b); r.Run(c); retry(1, q.save) }`,
    ['retry calls a', 'retry calls b', 'retry calls Quick.save', 'sync references b', 'Quick.Run calls c'],
  );

  check(
    'are called there in Java',
    `-- p/App.java --
    package p;
    import java.util.function.Function;
    interface Job { void go(); default void describe() {} }
    interface Runner { void start(Runnable job); }
    class Quick implements Runner { public void start(Runnable task) { task.run(); } }
    class App {
      static void retry(int times, Job job) { job.go(); }
      static void sync(Job job) { retry(3, job); }
      static void show(Job job) { job.describe(); job(); }
      static void job() {}
      static void convert(Function<String, String> f) { f.apply(""); }
      static void a() {} void b() {} static void c() {} static String d(String s) { return s; }
      void main(Runner runner) { retry(1, App::a); sync(this::b); runner.start(App::c); convert(App::d); show(App::a); }
    }`,
    [
      'App.retry calls App.a',
      'App.retry calls App.b',
      'App.sync references App.b',
      'Quick.start calls App.c',
      'App.convert calls App.d',
    ],
  );

  check(
    'are called there in Rust',
    `-- Cargo.toml --
    [package]
    name = "p"
    -- src/lib.rs --
    fn retry<F: Fn()>(times: u32, job: F) { job() }
    fn sync(job: impl Fn()) { retry(3, job) }
    fn pointer(job: fn()) { sync(job) }
    fn borrowed(job: &dyn Fn()) { job() }
    trait Runner { fn run(&self, job: fn()); }
    struct Quick;
    impl Runner for Quick { fn run(&self, task: fn()) { task() } }
    fn a() {} fn b() {} fn c() {} fn d() {}
    fn main(r: &dyn Runner) { retry(1, a); pointer(b); r.run(c); Runner::run(r, d); borrowed(&a); }`,
    [
      'retry calls a',
      'retry calls b',
      'sync references b',
      'pointer references b',
      'borrowed calls a',
      'Quick.run calls c',
      'Quick.run calls d',
    ],
  );

  check(
    'are called there in C#',
    `-- App.cs --
    using System;
    delegate void Job();
    interface IRunner { void Run(Action job); }
    class Quick : IRunner { public void Run(Action task) { task?.Invoke(); } }
    static class More { public static void Twice(this string text, Job job) { job(); } }
    class App {
      static void Retry(int times, Action job) { job(); }
      static void Sync(Action job) { Retry(job: job, times: 3); }
      static void A() {} void B() {} static void C() {}
      void Main(IRunner runner) { Retry(1, A); Sync(this.B); runner.Run(App.C); "".Twice(A); More.Twice("", C); }
    }`,
    [
      'App.Retry calls App.A',
      'App.Retry calls App.B',
      'App.Sync references App.B',
      'Quick.Run calls App.C',
      'More.Twice calls App.A',
      'More.Twice calls App.C',
    ],
  );

  it('are called where the parameter is named, also if a method of it is what runs them', async () => {
    const { graph } = await snapshotOf({
      'A.java': 'class A { void a() { go(this::a); } void go(Runnable job) {\njob\n.run(); } }',
      'B.cs': 'class B { void b() { Go(b); } void Go(System.Action job) {\njob?.Invoke();\njob.Invoke(); } }',
      'c.ts': 'function c() { go(c); } function go(job) {\njob.call(null); }',
    });
    const sites = ['A.java#A.go', 'B.cs#B.Go', 'c.ts#go'].map((id) => graph.node(id)!.indirectOutgoing[0].sites);
    assert.deepEqual(sites, [
      [2, 1],
      [2, 1, 3, 1],
      [2, 1],
    ]);
  });

  check(
    'are followed only through test code if a test passes them',
    `-- lib.ts --
    export function retry(job: () => void) { job(); }
    export function load() {}
    -- lib.test.ts --
    import { retry, load } from './lib';
    function fake() {}
    function expectToPass(job: () => void) { job(); retry(job); }
    retry(fake), retry(load), expectToPass(load);`,
    ['expectToPass calls load'],
  );
});
