// The class hierarchy: a class's parts, type parameters, bases and order of member lookup.
//
// A *shape* is the declaration that stands for a class, an interface or an object literal. Its *parts* are all the
// declarations that merge into it, such as the halves of a C# partial class. Its *order* lists the class and then its
// ancestors, as ./members.ts searches them: the extended classes first, by C3 linearization, and then the interfaces.
//
// For `class D(B, C)`, where `B` and `C` both extend `A`, the order is D, B, C, A. A base that is outside or unknown
// keeps its position in the order, so a failed lookup can tell that the member may be there.
import { Flag, type Base, type Declaration } from '../../facts/facts';
import type { Inference } from './inference';
import {
  OUTSIDE_TYPE,
  NO_ARGUMENTS,
  UNKNOWN,
  union,
  type OutsideType,
  type InstanceType,
  type Type,
  type TypeArguments,
} from './types';

/** A class in a lookup order, or a base whose members are not known. */
export type Ancestor = InstanceType | OutsideType | { kind: 'unknown' };

const NO_PARTS: readonly Declaration[] = [];
const NO_TYPES: readonly Type[] = [];
const NO_ANCESTORS: readonly Ancestor[] = [];

export class Hierarchy {
  private readonly parts = new Map<Declaration, readonly Declaration[]>();
  private readonly generics = new Map<Declaration, InstanceType>();
  private readonly orders = new Map<Declaration, readonly Ancestor[]>();
  private readonly builtins = new Map<string, Declaration>();
  private readonly parameters = new Map<Declaration, readonly Declaration[]>();

  constructor(private readonly inference: Inference) {}

  /** All declarations that merge into this class, in an order that is the same from each of them. */
  partsOf(shape: Declaration): readonly Declaration[] {
    const { inference } = this;
    if (!shape.name || shape.flags & Flag.Structural) return [shape];
    return (
      this.parts.get(shape) ??
      inference.once(this.parts, shape, NO_PARTS, NO_PARTS, () => {
        const namesakes = inference.names.declared(shape.scope, shape.name).filter((each) => each.members);
        const nearby = namesakes.includes(shape) ? namesakes : [shape];
        const declaring = inference.at(shape);
        return declaring.rules.members.partsOf?.(shape, nearby, declaring) ?? nearby;
      })
    );
  }

  typeParametersOf(shape: Declaration): readonly Declaration[] {
    const { inference } = this;
    if (shape.typeParameters || !shape.bases || !inference.at(shape).rules.types.areValues)
      return shape.typeParameters ?? NO_PARTS;
    // Where type variables are ordinary values, a class is generic in those that its bases mention.
    return (
      this.parameters.get(shape) ??
      inference.once(this.parameters, shape, NO_PARTS, NO_PARTS, () => {
        if (shape.bases!.every(({ type }) => type.kind !== 'applied')) return [];
        const args = shape.bases!.flatMap(({ type }) => (type.kind === 'applied' ? type.args : []));
        const types = args.map((arg) => inference.written.in(shape, arg));
        return [...new Set(types.flatMap((type) => (type.kind === 'variable' ? [type.declaration] : [])))];
      })
    );
  }

  /** With no `args`, each type parameter stands for itself, as inside the class. */
  instanceOf(declaration: Declaration, args?: readonly Type[]): InstanceType {
    const generic = args ? undefined : this.generics.get(declaration);
    if (generic) return generic;
    const parts = this.partsOf(declaration);
    if (args && parts.length === 1 && parts[0] === declaration && !this.typeParametersOf(declaration).length)
      return { kind: 'instance', shape: declaration, args: NO_ARGUMENTS };
    const shape = parts.find((part) => part.kind === 'class') ?? declaration;
    let bound: Map<Declaration, Type> | undefined;
    for (const part of parts) {
      this.typeParametersOf(part).forEach((parameter, index) => {
        bound ??= new Map();
        const given = args ? args[index] : ({ kind: 'variable', declaration: parameter } as const);
        bound.set(parameter, given ?? this.inference.generics.fallbackOf(parameter, bound));
      });
    }
    const instance: InstanceType = { kind: 'instance', shape, args: bound ?? NO_ARGUMENTS };
    // While a class's parts or type parameters are still being computed, the instance is incomplete and is not cached.
    if (!args && parts.length && this.parameters.get(declaration) !== NO_PARTS)
      this.generics.set(declaration, instance);
    return instance;
  }

  builtin(name: string, args = NO_TYPES): Type {
    let shape = this.builtins.get(name);
    if (!shape) {
      shape = this.inference.names.builtin(name, Flag.Type).matches[0]?.declarations[0];
      if (shape) this.builtins.set(name, shape);
    }
    return shape?.members ? this.instanceOf(shape, args) : OUTSIDE_TYPE;
  }

  /** The type whose members a value has: a string's class, a type parameter's bound. */
  apparent(type: Type): Type {
    const { rules, generics } = this.inference;
    switch (type.kind) {
      case 'self':
        return type.instance;
      case 'text':
        return this.builtin(rules.vocabulary.text);
      case 'tuple':
        return this.builtin(rules.vocabulary.tuple, [union(type.items)]);
      case 'variable':
      case 'lookup':
      case 'computed':
        return this.inference.nested(UNKNOWN, () => this.apparent(generics.boundOf(type)));
      default:
        return type;
    }
  }

  basesOf(base: Base): Ancestor[] {
    return this.asAncestors(this.inference.written.of(base.type));
  }

  private asAncestors(type: Type): Ancestor[] {
    const apparent = this.apparent(type);
    if (apparent.kind === 'union' || apparent.kind === 'intersection')
      return apparent.options.flatMap((option) => this.asAncestors(option));
    if (apparent.kind === 'nothing') return [];
    return [apparent.kind === 'instance' || apparent.kind === 'outside' ? apparent : { kind: 'unknown' }];
  }

  /** The class and its supertypes in lookup order, with arguments in terms of the class's own type parameters. */
  orderOf(shape: Declaration): readonly Ancestor[] {
    const { inference } = this;
    return (
      this.orders.get(shape) ??
      inference.once(this.orders, shape, NO_ANCESTORS, NO_ANCESTORS, () => this.computeOrder(shape))
    );
  }

  /** Whether `orderOf` has finished computing the order of this class. */
  isOrdered(shape: Declaration): boolean {
    return Boolean(this.orders.get(shape)?.length);
  }

  private computeOrder(shape: Declaration): readonly Ancestor[] {
    const inherited: (readonly Ancestor[])[] = [];
    const implemented: (readonly Ancestor[])[] = [];
    for (const part of this.partsOf(shape))
      for (const written of part.bases ?? []) {
        for (const base of this.inference.at(part).hierarchy.basesOf(written)) {
          const chain = base.kind === 'instance' ? this.ancestorsOf(base) : [{ ...base }];
          (written.relation === 'extends' ? inherited : implemented).push(chain);
        }
      }
    const first = merge(inherited);
    const order: Ancestor[] = [this.instanceOf(shape)];
    return order.concat(
      first,
      merge(implemented).filter((each) => !first.some((other) => same(each, other))),
    );
  }

  ancestorsOf(instance: InstanceType): readonly Ancestor[] {
    const order = this.orderOf(instance.shape);
    if (!instance.args.size) return order;
    return order.map((each, index) => {
      if (each.kind !== 'instance') return each;
      return index ? { kind: 'instance', shape: each.shape, args: this.argumentsOf(each, instance) } : instance;
    });
  }

  /** The type arguments of an entry of `orderOf`, for one instance. */
  argumentsOf(ancestor: InstanceType, instance: InstanceType): TypeArguments {
    if (ancestor.shape === instance.shape) return instance.args;
    return this.inference.generics.substituteAll(ancestor.args, instance.args);
  }

  /** `type` seen as an instance of `shape`, if it is one. */
  viewAs(type: Type, shape: Declaration): InstanceType | undefined {
    const apparent = this.apparent(type);
    if (apparent.kind === 'intersection') return apparent.options.map((each) => this.viewAs(each, shape)).find(Boolean);
    if (apparent.kind !== 'instance') return undefined;
    if (apparent.shape === shape) return apparent;
    for (const each of this.orderOf(apparent.shape)) {
      if (each.kind === 'instance' && each.shape === shape)
        return { kind: 'instance', shape, args: this.argumentsOf(each, apparent) };
    }
    return undefined;
  }
}

function same(a: Ancestor, b: Ancestor): boolean {
  return a === b || (a.kind === 'instance' && b.kind === 'instance' && a.shape === b.shape);
}

/** C3 linearization: a class comes before its bases, and bases keep their written order. */
function merge(chains: readonly (readonly Ancestor[])[]): readonly Ancestor[] {
  if (chains.length < 2) return chains[0] ?? NO_ANCESTORS;
  const order: Ancestor[] = [];
  let pending = chains.filter((chain) => chain.length);
  while (pending.length) {
    const waits = (head: Ancestor): boolean => pending.some((chain) => chain.findIndex((each) => same(each, head)) > 0);
    const next = (pending.find((chain) => !waits(chain[0]!)) ?? pending[0]!)[0]!;
    order.push(next);
    pending = pending.map((chain) => chain.filter((each) => !same(each, next))).filter((chain) => chain.length);
  }
  return order;
}
