// Finds the places where a file passes a class on as a value, in the languages where classes are values.
//
// After `make(Cart)` or `const kinds = { cart: Cart }`, some other code constructs the class without naming it, and that
// call often cannot be bound. Whoever passes a function depends on that function. In the same way, whoever passes a class
// depends on its constructor and its fields' initializers, which would otherwise seem to have no dependents.
//
// A class that is only tested for, caught or exported is not passed on. One that is given to outside code is a handover
// (./handovers.ts), which exposes the constructor instead.
import type { Call, Declaration, Expression } from '../../facts/facts';
import { declarationsIn } from '../../facts/scopes';
import { SymbolFlag } from '../../graph/model';
import type { Inference } from '../inference/inference';
import { declarationsOf } from '../inference/names';
import { isOutsideName } from '../inference/resolution';
import { isBuiltin, optionsOf, type Type } from '../inference/types';
import { runsForCaller } from './callback-names';
import { nodeOf } from './edge-list';

/** How deep a name is looked for in nested literals. */
const MAX_DEPTH = 6;

export class ClassValues {
  /** The names whose values are passed on, each with the call that takes it. One that is stored or returned has none. */
  private passed: Map<Expression, Call | undefined> | undefined;

  constructor(private readonly inference: Inference) {}

  /** The constructors and initializers that may run because of this name of a class. Empty unless the class is passed on here. */
  runByPassing(name: Expression): Declaration[] {
    const { calls, traits, values } = this.inference;
    if (!traits.classesAreValues) return [];
    const passed = this.passed ?? this.collect();
    if (!passed.has(name)) return [];
    const taker = passed.get(name);
    if (taker && !this.mayConstruct(taker)) return [];
    return optionsOf(values.of(name)).flatMap((type) =>
      type.kind === 'class'
        ? [
            ...calls.candidatesOf(type, true).map(({ declaration }) => declaration),
            ...this.initializersOf(type.instance),
          ]
        : [],
    );
  }

  /** The fields whose values are computed for each instance. Where a class shares its fields with them, none is. */
  private initializersOf(instance: Type): Declaration[] {
    const { hierarchy, names, rules } = this.inference.atType(instance);
    if (instance.kind !== 'instance' || rules.members.mixesStatics) return [];
    return hierarchy
      .orderOf(instance.shape)
      .flatMap((each) => (each.kind === 'instance' && nodeOf(each.shape) && each.shape.members) || [])
      .flatMap((members) => names.allNames(members).flatMap((name) => names.declared(members, name)))
      .filter(
        ({ symbol }) => symbol && (symbol.flags & (SymbolFlag.HasValue | SymbolFlag.Static)) === SymbolFlag.HasValue,
      );
  }

  /** A standard collection keeps a class for the workspace's code, but a standard function such as `isinstance` does not. */
  private mayConstruct(taker: Call): boolean {
    const { calls, rules } = this.inference;
    const { callee } = taker;
    if (callee.kind !== 'name' && callee.kind !== 'member') return true;
    const resolution = calls.resolveCallee(taker);
    const callees = declarationsOf(resolution.matches);
    if (callees.some(nodeOf)) return true;
    if (isOutsideName(resolution, callee.name) || runsForCaller(callee.name, rules.calls)) return false;
    return callee.kind === 'member' || !callees.some(isBuiltin);
  }

  private collect(): Map<Expression, Call | undefined> {
    const { references, symbols, stores, writes } = this.inference.file;
    const passed = new Map<Expression, Call | undefined>();
    const note = (value: Expression | undefined, taker?: Call, depth = 0): void => {
      if (!value || depth > MAX_DEPTH) return;
      if (value.kind === 'name' || value.kind === 'member') passed.set(value, taker);
      else for (const part of heldBy(value)) note(part, taker, depth + 1);
    };
    for (const { role, expression } of references)
      if (role === 'call' && expression.kind === 'call') for (const arg of expression.args) note(arg, expression);
    for (const { value } of [...stores, ...writes]) note(value);
    for (const { kind, value, initializer, signature } of symbols.flatMap(({ declarations }) => declarations)) {
      if (kind === 'variable') note(value ?? initializer);
      note(signature?.returns);
      for (const parameter of signature?.parameters ?? []) note(parameter.value ?? parameter.initializer);
    }
    return (this.passed = passed);
  }
}

/** The values in a literal, or the alternatives of a choice. */
function heldBy(value: Expression): readonly (Expression | undefined)[] {
  switch (value.kind) {
    case 'list':
    case 'tuple':
      return value.items;
    case 'record':
      return value.entries.map((entry) => entry.value);
    case 'builtin':
      return value.args;
    case 'union':
      return value.options;
    case 'declared': {
      const { members, signature } = value.declaration;
      return members ? declarationsIn(members).map((member) => member.value) : [signature?.returns];
    }
    default:
      return [];
  }
}
