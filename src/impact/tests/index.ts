// Which tests to run. Here a miss is worse than an extra, so every doubt selects.
import type { GraphNode } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import { suiteOf } from '../../runners';
import { unseenGaps } from '../gaps';
import { perSnapshot } from '../memo';
import type { TestSelection } from '../model';
import { hasFlag, withDescendants } from '../symbols';
import { solve } from './equations';
import { Execution, type Tests } from './execution';

const executionOf = perSnapshot((snapshot) => new Execution(snapshot.graph, suiteOf(snapshot)));

export interface TestOptions {
  /** Also select every test file that reaches the seeds' files through imports. */
  safe?: boolean;
  /** The changed files that were not analysed. */
  changedFiles?: readonly string[];
}

export function selectTests(
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  { safe = false }: TestOptions = {},
): TestSelection {
  const { graph } = snapshot;
  const execution = executionOf(snapshot);
  const goals = seeds.map((seed) => execution.run(seed));
  if (safe) for (const file of new Set(seeds.map((seed) => seed.file))) goals.push(execution.load(file.path));
  solve(goals);
  const testFiles = execution.pathsOf(goals.reduce((bits, goal) => bits | goal.bits, 0n));

  const reached = safe ? new Set<GraphNode>() : reachedCases(goals);
  const tests = testFiles.flatMap((path) => {
    const all = graph.nodesIn(path).filter((node) => node.symbol.kind === 'test');
    const some = all.filter((node) => reached.has(node));
    return (some.length ? some : all).map((node) => node.symbol.id);
  });
  return { testFiles, tests, widened: [], gaps: unseenGaps(snapshot, seeds) };
}

/** The test cases on the way to the goals, and all those under a suite, hook or top-level code that is. */
function reachedCases(goals: readonly Tests[]): Set<GraphNode> {
  const cases = new Set<GraphNode>();
  const terms = new Set(goals);
  for (const { tag, inputs } of terms) {
    for (const input of inputs) if (input.bits) terms.add(input);
    if (!tag) continue;
    const scope = hasFlag(tag, SymbolFlag.TestHook) ? tag.parent! : tag;
    const isShared = scope !== tag || tag.symbol.kind === 'suite' || (!tag.parent && tag.file.isTest);
    for (const node of isShared ? withDescendants(scope) : [tag]) cases.add(node);
  }
  return cases;
}

/** Those of the nodes that no test can execute. */
export function untested(snapshot: Snapshot, nodes: readonly GraphNode[]): GraphNode[] {
  const execution = executionOf(snapshot);
  solve(nodes.map((node) => execution.run(node)));
  return nodes.filter((node) => !execution.run(node).bits);
}
