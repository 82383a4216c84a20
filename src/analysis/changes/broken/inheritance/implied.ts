// Where a type implements an interface just by having its methods, as in Go: the places that use a type as an interface
// which it fitted before the change, and does not fit after it.
//
// That a type stops fitting is no error in itself, since it may have fitted by chance. So the lost `implements` edges only
// say where to look. What is reported is a value of that type in a place whose written type is that interface.
import { append, remember } from '../../../../common/collections';
import { hostLanguageOf } from '../../../../documents/registry';
import { inferred } from '../../../../facts/expressions';
import type { Declaration, Expression, FileFacts, Reference } from '../../../../facts/facts';
import { declarationsIn, declarationsNamed } from '../../../../facts/scopes';
import type { GraphNode } from '../../../../graph/graph';
import type { Inference } from '../../../../linker/inference/inference';
import type { Type } from '../../../../linker/inference/types';
import { receiverType, subclassesOf } from '../../../symbols/relations';
import { isMember, labelOf } from '../../../symbols/symbols';
import { successorOf, type Comparison } from '../../compare/comparison';
import { namedBy, rootOf } from '../spelling';
import type { FailingUse } from '../uses';
import type { Lineages } from './lineage';

/** A value in a place that has a type of its own: an argument, a result, a variable, a field or an element. */
interface Placement extends Pick<Reference, 'at' | 'from'> {
  value: Expression;
  expected(): Type | undefined;
}

/** For each type of the new side, the interfaces that it fitted before the change, each with the changed method. */
type LostFits = Map<GraphNode, Map<GraphNode, GraphNode>>;

export function lostInterfaces(comparison: Comparison, now: Lineages): FailingUse[] {
  const { graph } = comparison.after;
  const lost = lostFits(comparison);
  const nodeOf = (type: Type | undefined): GraphNode | undefined =>
    type?.kind === 'instance' && type.shape.symbol ? graph.node(type.shape.symbol.id) : undefined;
  const found = new Map<string, FailingUse>();
  for (const path of filesThatMayHold(lost.keys())) {
    const inference = now.inferenceFor(path);
    const { unmetMethod } = inference.rules.inheritance;
    if (!unmetMethod) continue;
    for (const placement of placementsIn(inference)) {
      const actual = inference.values.of(placement.value);
      const type = nodeOf(actual);
      const expected = type && lost.has(type) ? placement.expected() : undefined;
      const wanted = nodeOf(expected);
      const target = wanted && lost.get(type!)!.get(wanted);
      const unmet = target && unmetMethod(actual, expected!, inference);
      if (!unmet) continue;
      const fault = unmet.isMissing
        ? `it has no method \`${unmet.name}\``
        : `its \`${unmet.name}\` has another signature`;
      const reason = `uses \`${labelOf(type!)}\` as \`${labelOf(wanted)}\`, but ${fault}`;
      const { at, from } = referenceTo(placement.value, inference.file) ?? placement;
      found.set(`${path} ${at}`, { holder: graph.nodeIn(path, from.index), at, target, reason });
    }
  }
  return [...found.values()];
}

function lostFits(comparison: Comparison): LostFits {
  const changedByOwner = new Map<GraphNode, GraphNode[]>();
  for (const { change, before, after } of comparison.changes) {
    const changed = (after ?? before)!;
    if (!hostLanguageOf(changed.file.path).rules.inheritance.unmetMethod) continue;
    // A type's own text says what it embeds.
    const isType = changed.symbol.kind === 'class' || changed.symbol.kind === 'interface';
    if (!isType && (change === 'body' || !isMember(changed))) continue;
    const { parent } = changed;
    const owner = isType ? before : parent?.parent ? parent : receiverType(changed);
    const oldOwner = owner && comparison.before.graph.node(owner.symbol.id);
    if (oldOwner) append(changedByOwner, oldOwner, changed);
  }
  const lost: LostFits = new Map();
  for (const [owner, changed] of changedByOwner) {
    const links = [owner, ...subclassesOf(owner).keys()].flatMap(({ incoming, outgoing }) => [
      ...incoming,
      ...outgoing,
    ]);
    for (const { from, to } of links.filter(({ kind }) => kind === 'implements')) {
      const [type, wanted] = [successorOf(comparison, from), successorOf(comparison, to)];
      if (!type || !wanted || type.outgoing.some((link) => link.kind === 'implements' && link.to === wanted)) continue;
      const isWanted = ({ symbol }: GraphNode): boolean =>
        wanted.children.some((each) => each.symbol.name === symbol.name);
      remember(lost, type, () => new Map<GraphNode, GraphNode>()).set(wanted, changed.find(isWanted) ?? changed[0]!);
    }
  }
  return lost;
}

/** The files that name one of the types, or use a function, field or variable that does. */
function filesThatMayHold(types: Iterable<GraphNode>): Set<string> {
  const usersOf = ({ incoming }: GraphNode): GraphNode[] =>
    incoming.filter(({ kind }) => kind === 'calls' || kind === 'references').map(({ from }) => from);
  const naming = [...new Set([...types].flatMap(usersOf))];
  return new Set([...naming, ...naming.flatMap(usersOf)].map(({ file }) => file.path));
}

function placementsIn({ file, values, contexts, written }: Inference): Placement[] {
  const placements: Placement[] = [];
  const add = (value: Expression, site: Pick<Reference, 'at' | 'from'>, expected: Placement['expected']): void => {
    placements.push({ value, at: site.at, from: site.from, expected });
    const items =
      value.kind === 'list' ? value.items : value.kind === 'record' ? value.entries.map((each) => each.value) : [];
    for (const item of items) add(item, site, () => values.elementOf(values.of(value)));
    addVariablesIn(value, site);
  };
  // Facts do not list the locals, but each is used somewhere.
  const addVariablesIn = (expression: Expression, site: Pick<Reference, 'at' | 'from'>): void => {
    const root = rootOf(expression);
    if (root.kind === 'name') for (const variable of declarationsNamed(root)) addVariable(variable, site);
    if (root.kind === 'special') for (const operand of root.operands) addVariablesIn(operand, site);
  };
  const variables = new Set<Declaration>();
  const addVariable = (variable: Declaration, site: Pick<Reference, 'at' | 'from'>): void => {
    if (variable.kind !== 'variable' || variables.has(variable)) return;
    variables.add(variable);
    const { initializer, type, value } = variable;
    if (initializer) add(initializer, site, () => (type ? written.of(type) : value && values.of(value)));
    else if (value) add(value, site, () => undefined);
  };
  for (const variable of declarationsIn(file.scope))
    addVariable(variable, { at: variable.symbol?.at ?? 0, from: variable.symbol ?? file.symbols[0]! });
  for (const reference of file.references) {
    const { role, expression: call } = reference;
    addVariablesIn(namedBy(reference), reference);
    if (role !== 'call' || call.kind !== 'call') continue;
    for (const [position, value] of call.args.entries())
      add(value, reference, () => contexts.expected({ kind: 'argument', call, position }));
  }
  for (const write of file.writes) {
    const { target } = write;
    // A function with several results has only its first one here.
    const result =
      target.kind === 'call' && target.callee.kind === 'declared' ? target.callee.declaration.type : undefined;
    const first = result?.kind === 'tuple' ? result.items[0] : result;
    add(write.value, write, () => (first ? written.of(first) : values.of(target)));
  }
  return placements;
}

/** The reference that a value is written with: its name, its call, or the type of its literal. */
function referenceTo(value: Expression, { references }: FileFacts): Reference | undefined {
  const plain = inferred(value);
  const written = plain.kind === 'typed' ? plain.type : plain.kind === 'item' ? plain.of : plain;
  const named = written.kind === 'applied' ? written.base : written;
  return references.find((each) => each.expression === named || namedBy(each) === named);
}
