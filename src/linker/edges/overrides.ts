import { EdgeList, nodeOf, targetsOf } from './edge-list';
import { Flag, type Declaration } from '../../facts/facts';
import type { Ancestor } from '../inference/hierarchy';
import type { Inference } from '../inference/inference';
import { declarationsIn } from '../../facts/scopes';
import { isInterface, NO_ARGUMENTS, optionsOf, type InstanceType } from '../inference/types';

const MEMBER_SPACE = Flag.Value | Flag.Method;

/** The members of bases and interfaces that a member overrides or implements. */
export function overriddenMembersOf(member: Declaration, inference: Inference): Declaration[] {
  return new OverrideLinker(inference, new EdgeList(inference.file)).overriddenThroughAnyBase(member);
}

/** Adds an edge from each member of a class or object literal to the members that it overrides or implements. */
export class OverrideLinker {
  constructor(
    private readonly inference: Inference,
    private readonly edges: EdgeList,
  ) {}

  link(part: Declaration): void {
    if (!part.members || part.kind === 'namespace') return;
    const members = declarationsIn(part.members).filter((each) => nodeOf(each) && this.canOverride(each));
    if (!members.length && part.flags & Flag.Structural) return;
    const implied = this.inference.rules.inheritance.impliedInterfaces?.(part, this.inference) ?? [];
    for (const { shape } of implied) {
      const target = nodeOf(shape);
      if (target && part.symbol) this.edges.add('implements', part.symbol, target, part.symbol.at);
    }
    const bases = [...this.basesOf(part), ...implied];
    for (const base of bases) {
      for (const member of members) {
        for (const overridden of this.overriddenBy(member, NO_ARGUMENTS, base)) this.add(member, overridden);
      }
    }
    for (const member of members) {
      const others = this.inference.rules.inheritance.alsoOverriddenBy?.(member, this.inference) ?? [];
      for (const target of others.flatMap((each) => nodeOf(each) ?? []))
        this.edges.add('overrides', member.symbol!, target, member.symbol!.at);
    }
    // Where interfaces are implied, as in Go, a base only lends its members, and no call is dispatched through it.
    const dispatched = this.inference.rules.inheritance.impliedInterfaces ? implied : bases;
    if (part.symbol && bases.length > 1 && dispatched.length) this.linkInherited(part, dispatched);
  }

  overriddenThroughAnyBase(member: Declaration): Declaration[] {
    const part = member.scope.owner;
    if (!part?.members) return [];
    const implied = this.inference.rules.inheritance.impliedInterfaces?.(part, this.inference) ?? [];
    return [...this.basesOf(part), ...implied].flatMap((base) => this.overriddenBy(member, NO_ARGUMENTS, base));
  }

  /** A method that is defined apart from its class overrides what its declaration in the class does. */
  private add(member: Declaration, overridden: Declaration): void {
    const own = member.symbol!;
    const definitions = targetsOf(member, this.inference).filter((each) => each !== own);
    for (const target of targetsOf(overridden, this.inference)) {
      this.edges.add('overrides', own, target, own.at);
      for (const { id } of definitions)
        this.edges.add('overrides', own, target, own.at, { isLikely: false, isStatic: false, inherited: id });
    }
  }

  private canOverride({ flags, kind }: Declaration): boolean {
    return (kind === 'function' || kind === 'variable') && !(flags & (Flag.Constructor | Flag.Private));
  }

  private basesOf(part: Declaration): InstanceType[] {
    const { hierarchy, contexts } = this.inference;
    const isInstance = (type: { kind: string }): type is InstanceType => type.kind === 'instance';
    const expected = part.flags & Flag.Structural ? contexts.expected(part.context) : undefined;
    if (expected)
      return optionsOf(expected)
        .flatMap((each) => (each.kind === 'intersection' ? each.options : each))
        .filter(isInstance);
    const parts = part.bases ? [part] : hierarchy.partsOf(part);
    return parts.flatMap((each) => each.bases ?? []).flatMap((base) => hierarchy.basesOf(base).filter(isInstance));
  }

  /** The nearest members of `base` that `member` replaces. */
  private overriddenBy(member: Declaration, args: InstanceType['args'], base: InstanceType): Declaration[] {
    const { hierarchy, members, overloads, rules } = this.inference.at(member);
    const side = rules.members.mixesStatics ? 'both' : member.flags & Flag.Static ? 'static' : 'instance';
    const { fieldsOverride, staticsOverride } = rules.inheritance;
    if ((member.kind !== 'function' && !fieldsOverride) || (member.flags & Flag.Static && !staticsOverride)) return [];
    for (const ancestor of hierarchy.orderOf(base.shape)) {
      if (ancestor.kind !== 'instance') continue;
      // What hides a class's member still implements an interface's. A mixin is no such interface.
      if (member.flags & Flag.Hides && (rules.types.areDuckTyped || !isInterface(ancestor.shape))) continue;
      const found = members.own(ancestor.shape, member.name, MEMBER_SPACE, side).filter((other) => {
        // An explicit implementation is in no space, since no name finds it.
        const space = member.flags & MEMBER_SPACE;
        const isOtherKind = rules.members.keepsMethodsApart && space !== 0 && !(other.flags & space);
        if (other === member || isOtherKind || !this.canOverride(other)) return false;
        if (this.inference.at(other).rules.calls.overloads === 'first') return true;
        const theirs = { declaration: other, args: hierarchy.argumentsOf(ancestor, base), isBound: true };
        return (
          other.kind === 'function' && overloads.sameParameters({ declaration: member, args, isBound: true }, theirs)
        );
      });
      const { isOverridable } = this.inference.at(ancestor.shape).rules.inheritance;
      if (found.length) return found.filter((each) => nodeOf(each) && (isOverridable?.(each, this.inference) ?? true));
    }
    return [];
  }

  /** With several bases, a member that is inherited from one base can override or implement a member of another. */
  private linkInherited(part: Declaration, bases: readonly InstanceType[]): void {
    const { hierarchy, names, members } = this.inference;
    if (part.flags & Flag.Interface) return;
    const classes = (order: readonly Ancestor[]): InstanceType[] =>
      order.filter((each): each is InstanceType => each.kind === 'instance' && nodeOf(each.shape) !== undefined);
    const seen = new Set<string>();
    for (const ancestor of classes(hierarchy.orderOf(hierarchy.instanceOf(part).shape))) {
      const isOwn = hierarchy.partsOf(part).includes(ancestor.shape);
      const ownOrder = classes(hierarchy.orderOf(ancestor.shape)).map(({ shape }) => shape);
      const others = bases.filter((base) => !ownOrder.includes(base.shape) && !hierarchy.viewAs(base, ancestor.shape));
      for (const name of hierarchy
        .partsOf(ancestor.shape)
        .flatMap((each) => (each.members ? names.allNames(each.members) : []))) {
        const isHidden = seen.has(name) || isOwn;
        seen.add(name);
        if (isHidden || !others.length) continue;
        for (const member of members.own(ancestor.shape, name, MEMBER_SPACE, 'both')) {
          if (
            !nodeOf(member) ||
            member.kind !== 'function' ||
            member.flags & Flag.Bodiless ||
            !this.canOverride(member)
          )
            continue;
          for (const overridden of others.flatMap((base) => this.overriddenBy(member, ancestor.args, base))) {
            if (ownOrder.includes(overridden.scope.owner!)) continue;
            this.edges.add('overrides', part.symbol!, overridden.symbol!, part.symbol!.at, {
              isLikely: false,
              isStatic: false,
              inherited: member.symbol!.id,
            });
          }
        }
      }
    }
  }
}
