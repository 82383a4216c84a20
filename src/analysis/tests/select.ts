// Test selection: which test files can execute the changed symbols. Missing a test is worse than running an extra one,
// so anything uncertain selects.
//
// Each symbol has a set of test files that can execute it, and execution.ts defines that set in terms of other sets.
// For example, if `pay` calls `total`, and a test in cart.test.ts calls `pay`, then
//
//   run(total) ⊇ run(pay) ⊇ run(the test) ⊇ {cart.test.ts}
//
// equations.ts solves these equations, starting from the seeds. Where outside code may run a symbol, no chain leads to
// it from a test, so widening.ts adds the tests that could start that outside code, with a reason to show the user. The
// sets keep widened files apart from the others (test-sets.ts). Changed files that are not analysed select tests by the
// rules in data-files.ts, and commands.ts turns a selection into command lines.
import { compareText } from '../../common/order';
import { GraphNode } from '../../graph/graph';
import { SymbolFlag, type SymbolId } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import { suiteOf } from '../../languages/test-suite';
import { runningDependents } from '../gaps/registrars';
import { dependentsOf } from '../impact/dependents';
import { perSeeds, perSnapshot } from '../memo';
import type { Impact, TestSelection, Widening } from '../impact/model';
import { hasFlag, isTestCode, withDescendants } from '../symbols/symbols';
import { testsOfDataFile, testsThatRead } from './data-files';
import { guardedTerm, lazyTerm, readsMoreThan, solve, solveUnless } from './equations';
import { Execution } from './execution';
import { exposuresForTests } from './test-exposures';
import type { Tests } from './test-sets';
import { isInTestFolder } from '../../common/file-roles';
import { isDocument } from '../../documents/registry';

const MAX_REASONS = 10;
/**
 * A selection either stays near its seeds or spreads over most of the workspace. So it is quick if the workspace is
 * small or if it ends soon. Both limits are numbers of symbols outside tests.
 */
const SMALL_WORKSPACE = 5000;
const SHORT_SELECTION = 500;

export interface TestOptions {
  /** Also select every test file that reaches the seeds' files through imports. */
  safe?: boolean;
  /** The changed files that were not analysed. */
  changedFiles?: readonly string[];
}

const executionOf = perSnapshot((snapshot) => new Execution(snapshot));

export class Selection implements Pick<TestSelection, 'testFiles' | 'widened'> {
  readonly testFiles: string[];
  readonly widened: Widening[];
  private readonly execution: Execution;
  private readonly goals: Tests[];
  private readonly bits: bigint;

  constructor(
    private readonly snapshot: Snapshot,
    seeds: readonly GraphNode[],
    private readonly options: TestOptions = {},
  ) {
    const execution = (this.execution = executionOf(snapshot));
    this.goals = execution.suite.files.length ? this.goalsOf(seeds) : [];
    const selected = guardedTerm(this.goals, undefined);
    solveUnless([selected], (bits) => bits === execution.sets.all);
    this.bits = selected.bits;
    this.testFiles = execution.sets.pathsOf(this.bits);
    this.widened = this.reasons();
  }

  /**
   * The selected test cases: those on a known chain where such a chain selects the file, and otherwise all in the file.
   */
  cases(): SymbolId[] {
    const { execution, goals, options, snapshot } = this;
    solve(goals);
    const reached = options.safe ? new Set<GraphNode>() : reachedCases(goals);
    const widenings = [...termsBehind(goals)].filter(({ tag }) => tag && !(tag instanceof GraphNode));
    const whole = new Set(execution.sets.pathsOf(widenings.reduce((bits, term) => bits | term.bits, 0n)));
    return this.testFiles.flatMap((path) => {
      const all = snapshot.graph.nodesIn(path).filter((node) => node.symbol.kind === 'test');
      const some = whole.has(path) ? [] : all.filter((node) => reached.has(node));
      return (some.length ? some : all).map((node) => node.symbol.id);
    });
  }

  private goalsOf(seeds: readonly GraphNode[]): Tests[] {
    const { execution, snapshot } = this;
    const { safe, changedFiles = [] } = this.options;
    const paths = [...new Set(seeds.map((seed) => seed.file.path))];
    const loaded = safe ? paths : [];
    // A source file among a test's data is read as text, and so is a document by any code that names it.
    const samples = paths.filter(
      (path) => (isInTestFolder(path) || isDocument({ path })) && !execution.suite.has(path),
    );
    return [
      lazyTerm((term) => (term.bits = execution.sets.of(filesOfDependentTests(snapshot, seeds)))),
      ...seeds.map((seed) => execution.run(seed)),
      ...Array.from(loaded, (path) => execution.load(path)),
      ...samples.flatMap((path) => testsThatRead(snapshot, execution, path)),
      ...changedFiles.flatMap((path) => testsOfDataFile(snapshot, execution, path)),
    ];
  }

  /** The nearest widenings that together account for the files which no known chain selects. */
  private reasons(): Widening[] {
    const reasons: Widening[] = [];
    let unexplained = this.execution.sets.widenedIn(this.bits);
    for (const level of levelsBehind(this.goals, unexplained)) {
      const widenings = level.flatMap(({ tag, bits }) => (tag && !(tag instanceof GraphNode) ? { tag, bits } : []));
      for (const { tag, bits } of widenings.sort((a, b) => compareWidenings(a.tag, b.tag))) {
        if (bits & unexplained) reasons.push(tag);
        unexplained &= ~bits;
      }
      if (!unexplained) break;
    }
    return reasons.slice(0, MAX_REASONS);
  }
}

/**
 * The tests that `impact` shows: the whole selection if that is quick to find, and otherwise the files that hold a
 * dependent. The graph must not wait for the seconds that it takes to follow every uncertain use in a large workspace.
 */
export const quickSelectionOf = perSeeds((snapshot, seeds): Pick<Impact, 'testFiles' | 'widened' | 'moreTests'> => {
  const suite = suiteOf(snapshot);
  const dependents = dependentsOf(snapshot, seeds);
  const isProductCode = (tag: GraphNode | Widening): boolean => tag instanceof GraphNode && !isTestCode(tag);
  const isLarge = (): boolean => {
    const execution = executionOf(snapshot);
    return readsMoreThan(
      seeds.map((seed) => execution.run(seed)),
      SHORT_SELECTION,
      isProductCode,
    );
  };
  const size = snapshot.graph.files().reduce((sum, file) => sum + (file.isTest ? 0 : file.symbolCount), 0);
  if (size > SMALL_WORKSPACE && !suite.isEmpty && (dependents.count > SHORT_SELECTION || isLarge()))
    return { testFiles: dependents.testFiles.filter((path) => suite.has(path)), widened: [], moreTests: true };
  const { testFiles, widened } = new Selection(snapshot, seeds);
  return { testFiles, widened };
});

/** A test that loads an application depends on all its handlers, but runs only those that it requests. */
function filesOfDependentTests(snapshot: Snapshot, seeds: readonly GraphNode[]): string[] {
  const { testFiles } = dependentsOf(snapshot, seeds);
  const running = runningDependents(snapshot, seeds, exposuresForTests(snapshot).explained);
  if (!running) return testFiles;
  const paths = new Set(
    [...running.passed, ...running.ends].map((slot) => snapshot.graph.symbols.fileOf(slot).file.path),
  );
  return testFiles.filter((path) => paths.has(path));
}

function compareWidenings(a: Widening, b: Widening): number {
  return compareText(a.file ?? '', b.file ?? '') || (a.line ?? 0) - (b.line ?? 0) || compareText(a.reason, b.reason);
}

/** Breadth first, the terms that pass any of the wanted bits on to the goals. */
function* levelsBehind(goals: readonly Tests[], wanted: bigint): Generator<Tests[]> {
  const seen = new Set<Tests>();
  const isNew = (term: Tests): boolean => !seen.has(term) && (term.bits & wanted) !== 0n && !!seen.add(term);
  for (let level = goals.filter(isNew); level.length;) {
    yield level;
    level = level.flatMap(({ inputs, guard }) => (guard ? [...inputs, guard] : inputs).filter(isNew));
  }
}

function termsBehind(goals: readonly Tests[]): Set<Tests> {
  const terms = new Set(goals);
  for (const { inputs } of terms) for (const input of inputs) if (input.bits) terms.add(input);
  return terms;
}

/** The test cases that reach the goals, and every case under a suite, hook or top-level code that reaches them. */
function reachedCases(goals: readonly Tests[]): Set<GraphNode> {
  const cases = new Set<GraphNode>();
  for (const { tag } of termsBehind(goals)) {
    if (!(tag instanceof GraphNode)) continue;
    const scope = hasFlag(tag, SymbolFlag.TestHook) ? tag.parent! : tag;
    const isShared = scope !== tag || tag.symbol.kind === 'suite' || (!tag.parent && tag.file.isTest);
    for (const node of isShared ? withDescendants(scope) : [tag]) cases.add(node);
  }
  return cases;
}

/** Those of the nodes that no test can execute. */
export function untested(snapshot: Snapshot, nodes: readonly GraphNode[]): GraphNode[] {
  const execution = executionOf(snapshot);
  if (!execution.suite.files.length) return [...nodes];
  const goals = nodes.map((node) => execution.run(node));
  solveUnless(goals, (bits) => bits !== 0n);
  return nodes.filter((node) => !execution.run(node).bits);
}
