// Which symbols a use depends on, given what its receiver or callee may hold.
import { remember } from '../../../common/collections';
import type { SymbolId } from '../../../graph/model';
import { isMemberTerm, type MemberTerm, type Term } from '../../../graph/value-terms';
import type { Classes } from './classes';
import type { Flows } from './flows';
import { each, gather, NONE, type Item } from './sets';
import type { Value } from './values';

/**
 * - `member`: the use names it, on some receiver.
 * - `super`: the use names it, and no override can take its place.
 * - `made`: a class or constructor that runs when a class is called through a variable or field.
 * - `passed`: a function that is called through a variable or field, or a class that is called through a parameter.
 *   Which of them runs depends on the caller, so the edge is indirect.
 */
export type Reach = 'member' | 'super' | 'made' | 'passed';

/** Equal targets are the same object. */
export interface Target extends Item {
  readonly id: SymbolId;
  readonly reach: Reach;
}

export class Targets {
  private readonly known: Partial<Record<Reach, Map<SymbolId, Target>>> = {};

  constructor(
    private readonly flows: Flows,
    private readonly classes: Classes,
  ) {}

  /**
   * The ways in which a use has targets. Each is to be a cell, so that too many values on one leave the others alone.
   */
  waysOf(term: Term, isCall: boolean): (() => readonly Target[])[] {
    if (!isMemberTerm(term)) return [() => this.calledThrough(term)];
    const named = (): readonly Target[] => this.namedBy(term);
    return isCall && this.classes.holdsValues(term[2]) ? [named, () => this.calledThrough(term)] : [named];
  }

  private namedBy(term: MemberTerm): readonly Target[] {
    const [, , name] = term;
    if (term[0] === 'super') return this.classes.foundBySuper(term[1], name).map(({ id }) => this.get(id, 'super'));
    return gather(this.flows.of(term[1]), (receiver) => this.membersOf(receiver, name));
  }

  /** What runs when the value of a variable, field or expression is called. */
  private calledThrough(callee: Term): Target[] {
    const targets: Target[] = [];
    const isParameter = callee[0] === 'argument';
    for (const { kind, id, isOpen } of this.flows.of(callee)) {
      if (kind === 'class') {
        const constructors = this.classes.constructorsIn(id, isOpen);
        for (const target of [id, ...constructors]) targets.push(this.get(target, isParameter ? 'passed' : 'made'));
      } else if (kind === 'instance') {
        const name = this.classes.implicitMembersOf(id)?.call;
        const member = name === undefined ? undefined : this.classes.find(id, name);
        if (member) targets.push(this.get(member.id, 'passed'));
      } else if (kind === 'function' || kind === 'unbound') {
        // The `callback` channel has the functions that a parameter is given, and `namedBy` the methods that are named.
        const isNamed = isMemberTerm(callee) && id.endsWith(`.${callee[2]}`);
        if (!isParameter && !isNamed) targets.push(this.get(id, 'passed'));
      }
    }
    return targets;
  }

  private membersOf(receiver: Value, name: string): readonly Target[] {
    const { kind, id, isOpen } = receiver;
    if (kind !== 'instance' && kind !== 'class') return NONE;
    return each(this.classes.namedBy(id, isOpen, this.classes.nameOn(receiver, name)), (member) =>
      this.get(member.id, 'member'),
    );
  }

  private get(id: SymbolId, reach: Reach): Target {
    return remember((this.known[reach] ??= new Map<SymbolId, Target>()), id, () => ({ id, reach, mark: 0 }));
  }
}
