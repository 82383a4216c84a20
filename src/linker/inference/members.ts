// Member lookup: what `receiver.name` means, given the receiver's type.
//
// For an instance or a class, the lookup walks the class's order (./hierarchy.ts) and stops at the first class that
// declares the name. Where the best overload wins, as in Java and C#, it goes on and gathers the methods of all
// ancestors. The root class is tried last. A union gives the matches of all its options, and a module is left to its
// language's rules. A language can wrap all of this with `MemberRules.lookUp`, as for extension methods.
//
// A miss says why it missed. If `Cart` does not declare `save`, then `cart.save` is `absent` when all of Cart's bases
// are in the workspace, `outside` when a base is a library's, and `unknown` when a base could not be resolved.
import { remember } from '../../common/collections';
import { Flag, type Declaration, type Scope } from '../../facts/facts';
import type { Ancestor } from './hierarchy';
import type { Inference } from './inference';
import { ABSENT, either, firstOf, foundType, OUTSIDE, UNRESOLVED, type Match, type Resolution } from './resolution';
import {
  intersection,
  isBuiltin,
  isMethod,
  isVague,
  sameType,
  UNKNOWN,
  type ComputedType,
  type InstanceType,
  type Type,
} from './types';

type Side = 'instance' | 'static' | 'both';

const NONE: readonly Declaration[] = [];

export class Members {
  private readonly computed = new Map<Type, Map<string, Resolution>>();
  private readonly lacking = new Map<readonly Ancestor[], Map<string, number>>();

  constructor(private readonly inference: Inference) {}

  lookUp(receiver: Type, name: string, space: number): Resolution {
    const { inference } = this;
    if (!inference.rules.members.lookUp) return this.ordinary(receiver, receiver, name, space);
    return inference.rules.members.lookUp(
      receiver,
      name,
      space,
      (each) => this.ordinary(each, each, name, space),
      inference,
    );
  }

  /** Looks up a bare name that is written in the body of a class or namespace. */
  fromInside(scope: Scope, name: string, space: number): Resolution {
    const { hierarchy, rules } = this.inference;
    const owner = scope.owner!;
    if (owner.kind === 'namespace') {
      const parts = hierarchy.partsOf(owner).filter((part) => part.kind === 'namespace');
      return this.inference.names.follow(
        parts.flatMap((part) => this.inference.names.declared(part.members!, name, space)),
        space,
      );
    }
    if (!rules.members.hasImplicitReceiver) return ABSENT;
    const instance = hierarchy.instanceOf(owner);
    const self: Type = { kind: 'self', instance };
    return this.orRoot(this.inClass(instance, self, name, space, 'both', 0), self, name, space);
  }

  /** What the class itself declares, in all its parts. */
  own(shape: Declaration, name: string, space: number, side: Side): readonly Declaration[] {
    const parts = this.inference.hierarchy.partsOf(shape);
    if (parts.length === 1) return this.inPart(parts[0]!, name, space, side);
    return parts.flatMap((part) => this.inPart(part, name, space, side));
  }

  private inPart(part: Declaration, name: string, space: number, side: Side): readonly Declaration[] {
    const all = part.members ? this.inference.names.declared(part.members, name, space) : NONE;
    if (side === 'both' || !all.length) return all;
    const isOnSide = ({ flags }: Declaration): boolean =>
      (part.kind === 'namespace' || (flags & Flag.Static) !== 0) === (side === 'static');
    return all.every(isOnSide) ? all : all.filter(isOnSide);
  }

  private ordinary(type: Type, receiver: Type, name: string, space: number): Resolution {
    const { inference } = this;
    const { hierarchy, rules } = inference;
    // The asking language's own hook has run by now, so it can add to what the declaring language finds.
    const declaring = inference.atType(type);
    if (declaring !== inference)
      return declaring.members.lookUp(receiver.kind === 'self' ? receiver : type, name, space);
    switch (type.kind) {
      case 'instance': {
        const own = this.inClass(type, receiver, name, space, this.side(false), 0);
        // Any other member of an outside generic type may return the workspace object that the type holds.
        if (!own.matches.length && type.shape.name === rules.vocabulary.outside && name !== rules.vocabulary.call)
          return foundType(UNKNOWN);
        return this.orRoot(this.orFromLibrary(own, type, receiver, name, space), receiver, name, space, type);
      }
      case 'class':
        return this.orFromLibrary(this.ofClass(type.instance, receiver, name, space), type, receiver, name, space);
      case 'super': {
        const self: Type = { kind: 'self', instance: type.instance };
        const from: Type = type.isStatic ? { kind: 'class', instance: self } : self;
        return this.orRoot(
          this.inClass(type.instance, from, name, space, this.side(type.isStatic), type.skip),
          from,
          name,
          space,
        );
      }
      case 'module':
        return rules.modules.member(type, name, space, inference, false);
      case 'function':
        return this.ofFunction(receiver, name, space);
      case 'union':
        return either(type.options.map((option) => this.ordinary(option, option, name, space)));
      case 'intersection': {
        // The answer is kept because it has the types of fields, which may be conditional types that are slow to evaluate.
        if (receiver !== type) return this.ofIntersection(type.options, receiver, name, space);
        const known = remember(this.computed, type, () => new Map<string, Resolution>());
        return remember(known, `${space} ${name}`, () => this.ofIntersection(type.options, receiver, name, space));
      }
      case 'computed': {
        const known = remember(this.computed, type, () => new Map<string, Resolution>());
        return remember(known, `${space} ${name}`, () =>
          inference.nested(UNRESOLVED, () => this.ofComputed(type, receiver, name, space)),
        );
      }
      case 'outside':
        return type.described ? this.orFromLibrary(OUTSIDE, type, receiver, name, space) : OUTSIDE;
      case 'unknown':
      case 'nothing':
        return UNRESOLVED;
      default:
        return this.ordinary(hierarchy.apparent(type), receiver, name, space);
    }
  }

  private ofIntersection(parts: readonly Type[], receiver: Type, name: string, space: number): Resolution {
    const all = parts.map((part) => this.ordinary(part, part.kind === 'instance' ? receiver : part, name, space));
    const ours = all.filter(({ matches }) => matches.some((match) => !match.declarations.every(isBuiltin)));
    return ours.length ? this.combined(ours) : firstOf(all, (each) => each);
  }

  /** A field that several parts of an intersection declare is the first part's, and has the types of all. */
  private combined(parts: readonly Resolution[]): Resolution {
    const first = parts[0]!;
    const isField = ({ matches }: Resolution): boolean =>
      matches.length === 1 && matches[0]!.declarations[0]?.kind === 'variable';
    if (parts.length === 1 || !parts.every(isField)) return first;
    const types = parts.map((part) => this.inference.values.ofResolution(part));
    const type = intersection(
      types.filter((each, index) => types.findIndex((other) => sameType(each, other)) === index),
    );
    return { ...first, matches: [{ ...first.matches[0]!, type }] };
  }

  private ofComputed(type: ComputedType, receiver: Type, name: string, space: number): Resolution {
    const { operation, args } = type;
    const resolution = this.ordinary(this.inference.generics.boundOf(type), receiver, name, space);
    const isOurs = resolution.matches.some((match) => !match.declarations.every(isBuiltin));
    const own = isOurs ? operation.memberType?.(name, args) : undefined;
    if (!own || isVague(own)) return resolution;
    return { ...resolution, matches: resolution.matches.map((match) => ({ ...match, type: own })) };
  }

  /** A library's rules may know the member that is otherwise only said to be outside. */
  private orFromLibrary(own: Resolution, type: Type, receiver: Type, name: string, space: number): Resolution {
    if (own.matches.length || own.rest !== 'outside') return own;
    return this.inference.libraries?.member(type, receiver, name, space) ?? own;
  }

  private side(isStatic: boolean): Side {
    return this.inference.rules.members.mixesStatics ? 'both' : isStatic ? 'static' : 'instance';
  }

  private ofClass(instance: Type, receiver: Type, name: string, space: number): Resolution {
    const apparent = this.inference.hierarchy.apparent(instance);
    if (apparent.kind === 'union' || apparent.kind === 'intersection') {
      const all = apparent.options.map((each) => this.ofClass(each, { kind: 'class', instance: each }, name, space));
      return apparent.kind === 'union' ? either(all) : firstOf(all, (each) => each);
    }
    if (apparent.kind !== 'instance') return apparent.kind === 'outside' ? OUTSIDE : UNRESOLVED;
    const resolution = this.inClass(apparent, receiver, name, space, this.side(true), 0);
    if (resolution.matches.length || apparent.shape.kind === 'namespace') return resolution;
    const builtin = this.ofFunction(receiver, name, space);
    return builtin.matches.length ? builtin : resolution;
  }

  private ofFunction(receiver: Type, name: string, space: number): Resolution {
    const { hierarchy, rules } = this.inference;
    const builtin = hierarchy.builtin(rules.vocabulary.function);
    const resolution = builtin.kind === 'instance' ? this.ordinary(builtin, receiver, name, space) : ABSENT;
    return resolution.matches.length ? resolution : ABSENT;
  }

  /** @param part The part of the receiver that was searched, where that is an intersection. */
  private orRoot(resolution: Resolution, receiver: Type, name: string, space: number, part = receiver): Resolution {
    const { hierarchy, rules } = this.inference;
    if (resolution.matches.length)
      return rules.calls.overloads === 'best' && space === Flag.Method
        ? this.withRootStatics(resolution, name)
        : resolution;
    const { catchAll } = rules.vocabulary;
    const mayAnswer =
      resolution === ABSENT && catchAll && name !== catchAll && this.lookUp(part, catchAll, Flag.Value).matches.length;
    const root = hierarchy.builtin(rules.vocabulary.root);
    const inRoot = root.kind === 'instance' ? this.inClass(root, receiver, name, space, 'both', 0) : ABSENT;
    return inRoot.matches.length ? inRoot : mayAnswer ? UNRESOLVED : resolution;
  }

  /** No class overrides a static method of the root class, so that method is an overload in every class. */
  private withRootStatics(resolution: Resolution, name: string): Resolution {
    const { hierarchy, names, rules } = this.inference;
    const root = hierarchy.builtin(rules.vocabulary.root);
    const all = root.kind === 'instance' ? names.declared(root.shape.members!, name, Flag.Static) : [];
    return all.length
      ? { ...resolution, matches: [...resolution.matches, ...names.follow(all, Flag.Method).matches] }
      : resolution;
  }

  /**
   * How many classes at the start of an order certainly lack the name, and can be skipped. The last is never skipped.
   */
  private firstToAsk(order: readonly Ancestor[], name: string): number {
    if (order.length < 3) return 0;
    let known = this.lacking.get(order);
    if (!known) this.lacking.set(order, (known = new Map()));
    let count = known.get(name);
    if (count !== undefined) return count;
    for (count = 0; count < order.length - 1 && this.lacks(order[count]!, name);) count++;
    known.set(name, count);
    return count;
  }

  private lacks(ancestor: Ancestor, name: string): boolean {
    if (ancestor.kind !== 'instance' || isBuiltin(ancestor.shape)) return false;
    const { shape } = ancestor;
    if (shape.members && this.inference.names.wildcardsOf(shape.members)) return false;
    return this.inference.hierarchy.partsOf(shape).length > 0 && !this.own(shape, name, -1, 'both').length;
  }

  private inClass(
    type: InstanceType,
    receiver: Type,
    name: string,
    space: number,
    side: Side,
    skip: number,
  ): Resolution {
    const { hierarchy, names, rules } = this.inference;
    const isConstructor = rules.vocabulary.constructors.includes(name);
    const gathersOverloads = rules.calls.overloads === 'best' && !isConstructor;
    const overloads: Match[] = [];
    let rest: Resolution = ABSENT;
    // A class's own members are found without asking for its bases, since this lookup may be resolving those bases.
    const here = skip || (gathersOverloads && space !== Flag.Type) ? NONE : this.own(type.shape, name, space, side);
    if (here.length) return names.follow(here, space, type.args, receiver);

    const order = hierarchy.orderOf(type.shape);
    const { inheritsConstructors } = rules.inheritance;
    const start = skip || (isConstructor && !inheritsConstructors) ? skip : this.firstToAsk(order, name);
    for (let index = start; index < (order.length || 1); index++) {
      const ancestor = order[index] ?? type;
      if (ancestor.kind !== 'instance') {
        if (rest !== UNRESOLVED) rest = ancestor.kind === 'outside' ? OUTSIDE : UNRESOLVED;
        if (isConstructor) return rest;
        continue;
      }
      const theirs = this.inference.at(ancestor.shape).rules;
      const declarations = this.own(ancestor.shape, name, space, theirs.members.mixesStatics ? 'both' : side);
      const isInherited =
        theirs.inheritance.inheritsPrivateMembers || !index || !declarations.every(({ flags }) => flags & Flag.Private);
      if (!inheritsConstructors && index > skip && isConstructor) break;
      if (declarations.length && isInherited) {
        const resolution = names.follow(declarations, space, hierarchy.argumentsOf(ancestor, type), receiver);
        if (isConstructor || theirs.calls.overloads === 'first' || !isMethod(declarations[0]!)) {
          return overloads.length ? { matches: overloads, rest: rest.rest } : resolution;
        }
        overloads.push(...resolution.matches);
      } else if (ancestor.shape.members && side !== 'static') {
        const spread = names.throughWildcards(ancestor.shape.members, name, space);
        if (spread.matches.length) return spread;
        if (spread.rest !== 'absent') rest = spread;
      }
      // The prelude lists only some of a built-in class's members.
      if (rest === ABSENT && isBuiltin(ancestor.shape) && !(ancestor.shape.flags & Flag.Interface && index))
        rest = OUTSIDE;
    }
    return overloads.length ? { matches: overloads, rest: rest.rest === 'absent' ? 'absent' : 'outside' } : rest;
  }
}
