import assert from 'node:assert/strict';
import { findPath } from '../../../src/analysis/impact/path';
import { resolveSeeds } from '../../../src/analysis/targets/targets';
import { snapshotOf } from '../../support/project';

/** Each expectation is `from to VERDICT`. */
function check(language: string, project: string, expected: string[]) {
  it(`is not ruled out in ${language}`, async () => {
    const snapshot = await snapshotOf(project);
    const actual = expected.map((line) => {
      const [from, to] = line.split(' ', 2).map((name) => resolveSeeds(snapshot, [name]));
      return line.replace(/\w+$/, findPath(snapshot, from!, to!).verdict);
    });
    assert.deepEqual(actual, expected);
  });
}

describe('a path through a value that is run without an edge', () => {
  check(
    'TypeScript',
    `
    -- a.ts --
    function each(job: (x: string) => void) { ['a'].forEach(job); }
    function later(job) { setTimeout(job, 1); }
    function all(jobs: (() => void)[]) { for (const job of jobs) Promise.resolve().then(job); }
    class Queue { constructor(private job: () => void) {} drain() { [1].forEach(this.job); } }
    function show(text: string) { console.log(text); }
    function make(Kind: new () => object) { return new Kind(); }
    class Base { constructor() { setUp(); } }
    class Made extends Base {}
    class Direct { constructor() {} }
    function setUp() {} function passed() {} function onlyCalled() {}
    function main() { each(passed), later(passed), all([passed]), new Queue(passed), make(Made), new Direct(), onlyCalled(); }`,
    [
      'each passed UNKNOWN',
      'later passed UNKNOWN',
      'all passed UNKNOWN',
      'Queue.drain passed UNKNOWN',
      'make Made UNKNOWN',
      'make setUp UNKNOWN',
      'make Direct NO_PATH',
      'each onlyCalled NO_PATH',
      'show passed NO_PATH',
    ],
  );

  check(
    'Python',
    `
    -- a.py --
    def each(job): return list(map(job, [1]))
    def ordered(key): return sorted([1], key=key)
    def size(items): return len(items)
    def run(job): job()
    class Made:
        def __init__(self): pass
    class Job:
        def __call__(self): pass
    def passed(x): pass
    def main(): each(passed), ordered(passed), run(Made), run(Job())`,
    [
      'each passed UNKNOWN',
      'ordered passed UNKNOWN',
      'run Made.__init__ FOUND',
      'run Job.__call__ FOUND',
      'size passed NO_PATH',
    ],
  );

  check(
    'Go',
    `
    -- a.go --
    package a
    import "sort"
    func order(less func(i, j int) bool) { sort.Slice(nil, less) }
    func passed(i, j int) bool { return true }
    func start() { order(passed) }`,
    ['order passed UNKNOWN'],
  );

  check(
    'Java',
    `
    -- A.java --
    import java.util.List;
    import java.util.function.Consumer;
    class A {
      static void each(List<String> items, Consumer<String> job) { items.forEach(job); }
      static void passed(String text) {}
      void start() { each(null, A::passed); }
    }`,
    ['each passed UNKNOWN'],
  );

  check(
    'C#',
    `
    -- A.cs --
    using System;
    using System.Threading.Tasks;
    class A {
      static void Later(Action job) { Task.Run(job); }
      static void Passed() {}
      void Start() { Later(Passed); }
    }`,
    ['Later Passed UNKNOWN'],
  );

  check(
    'Rust',
    `
    -- src/lib.rs --
    fn each(job: fn(i32) -> i32) { Some(1).map(job); }
    fn generic<F: Fn(i32) -> i32>(job: F) { Some(1).map(job); }
    fn passed(n: i32) -> i32 { n }
    fn start() { each(passed); generic(passed); }`,
    ['each passed UNKNOWN', 'generic passed UNKNOWN'],
  );
});
