// The rules of impact, written again as plainly and slowly as possible over lists of ids.
import { DEFAULT_SETTINGS } from '../../../src/common/settings';
import type { EdgeKind } from '../../../src/graph/model';
import { remember } from '../../../src/common/collections';
import { IDS, type Sketch } from './graphs';

interface Step {
  dependent: string;
  dependency: string;
  factor: number;
  isImport: boolean;
  isIndirect: boolean;
}

const { weights, decay } = DEFAULT_SETTINGS;
const fileOf = (id: string) => id.split('#')[0];
const isTest = (id: string) => fileOf(id).includes('test');

export function referenceSteps({ edges: lines = [], unbound = [] }: Sketch, possible: boolean): Step[] {
  const edges = lines.map((line) => {
    const [from, kind, to, remark] = line.split(' ');
    const isIndirect = remark === 'indirect';
    return {
      from,
      kind: kind as EdgeKind,
      to,
      sure: isIndirect || remark === 'likely' ? 0.8 : 1,
      isSuperCall: remark === 'static',
      isIndirect,
    };
  });
  /** How surely `id` leads to each other symbol by edges of one kind. */
  const climb = (id: string, kind: EdgeKind) => {
    const found = new Map([[id, 1]]);
    for (let round = 0; round < 6; round++) {
      for (const edge of edges.filter((each) => each.kind === kind && found.has(each.from))) {
        found.set(edge.to, Math.max(found.get(edge.to) ?? 0, Math.min(found.get(edge.from)!, edge.sure)));
      }
    }
    return found;
  };
  const known = new Map<string, Map<string, number>>();
  const above = (id: string, kind: EdgeKind) => remember(known, `${id} ${kind}`, () => climb(id, kind));
  const steps: Step[] = [];
  const add = (dependent: string, dependency: string, weight: number, isImport = false, isIndirect = false) =>
    steps.push({ dependent, dependency, factor: weight * decay, isImport, isIndirect });

  for (const { from, kind, to, sure, isSuperCall, isIndirect } of edges) {
    add(from, kind === 'imports' ? fileOf(to) : to, weights[kind] * sure, kind === 'imports', isIndirect);
    for (const other of IDS) {
      const overriding = other !== to && above(other, 'overrides').get(to);
      if (overriding && kind !== 'overrides' && !isSuperCall && (isTest(from) || !isTest(other))) {
        add(from, other, weights[kind] * weights.overrides * Math.min(sure, overriding), false, isIndirect);
      }
      const inherited = kind === 'calls' && other.endsWith('#C') && above(to, 'extends').get(other);
      if (inherited) add(from, `${other}.x`, Math.min(sure, inherited));
      if (inherited && possible) add(from, `${other}.op`, 0.3);
    }
  }
  for (const id of IDS) if (id.endsWith('#f')) add(id, `${id}.inner`, weights.references);
  for (const use of possible ? unbound : []) {
    const [holder, written] = use.split(' ');
    const ending = { '.m()': '.m', '.x': '.x', 'f()': '#f' }[written];
    const weight = written.endsWith(')') ? weights.calls : weights.references;
    for (const id of IDS) if (ending && id.endsWith(ending)) add(holder, id, weight * 0.3);
  }
  return steps;
}

/** The best score of each node over every path of at most `depth` steps. */
export function referenceWalk(steps: Step[], seeds: string[], side: 'dependent' | 'dependency', depth: number) {
  const other = side === 'dependent' ? 'dependency' : 'dependent';
  const best = new Map<string, number>();
  let ends = new Map(seeds.map((seed) => [seed, 1]));
  for (let hop = 0; hop < depth; hop++) {
    const next = new Map<string, number>();
    for (const step of steps.filter((each) => ends.has(each[other]) && !seeds.includes(each[side]))) {
      // An indirect step stands only at the dependent end of a chain.
      if (step.isIndirect && side === 'dependency' && hop) continue;
      const score = ends.get(step[other])! * step.factor;
      for (const scores of step.isImport || (step.isIndirect && side === 'dependent') ? [best] : [best, next]) {
        scores.set(step[side], Math.max(scores.get(step[side]) ?? 0, score));
      }
    }
    ends = next;
  }
  return best;
}

export function referenceRadius(steps: Step[], seeds: string[], depth = IDS.length): number {
  const dependents = [...referenceWalk(steps, seeds, 'dependent', depth).keys()];
  const files = dependents.filter((id) => !isTest(id)).map(fileOf);
  return new Set(files.filter((file) => !seeds.map(fileOf).includes(file))).size;
}
