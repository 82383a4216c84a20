// Member lookup for the join. Unlike the linker, it knows every subclass, and so finds what a mixin leaves to others.
//
// What lookups have found is kept by the member's name, and the solver learns which cells looked a name up. So when a
// class gains or loses a member, only what was computed from that name is solved again.
import { isDeepStrictEqual } from 'node:util';
import { remember } from '../../../common/collections';
import type { SymbolId } from '../../../graph/model';
import type { ClassDescription, ImplicitMembers, MemberKind } from '../../../graph/value-terms';
import { Input, type Solver } from './cells';
import { NONE, withItem } from './sets';
import type { Value } from './values';

export interface ClassMember {
  readonly id: SymbolId;
  readonly kind: MemberKind;
  /** A method assigns it, so an instance may hold that value although a subclass declares the name again. */
  readonly isAssigned: boolean;
}

export interface DeclaredClass {
  id: SymbolId;
  description: ClassDescription;
  implicit: ImplicitMembers;
}

/** A method of the class itself is also kept under its name with this mark before it. */
type Members = Map<string, ClassMember>;
const ON_CLASS = 'class ';

class KnownClass {
  /** The class and its ancestors, in the order of lookup. It is filled once all classes are known. */
  readonly order: KnownClass[] = [this];
  readonly members: Members = new Map();
  /** At any depth. */
  readonly subclasses: KnownClass[] = [];
  /** Of the class with its subclasses. */
  constructors: readonly SymbolId[] | undefined = undefined;
  /** Some value has been of this class. */
  wasAsked = false;

  constructor(readonly declared: DeclaredClass) {}

  /** The class, and with `isOpen` its subclasses. */
  family(isOpen: boolean): readonly KnownClass[] {
    return isOpen ? [this, ...this.subclasses] : [this];
  }

  /** The member that an instance of exactly this class has under a name. With `after`, as `super` finds it there. */
  find(name: string, after?: KnownClass): ClassMember | undefined {
    const { order } = this;
    for (let index = after ? order.indexOf(after) + 1 : 0; index < order.length; index++) {
      const member = order[index]!.members.get(name);
      if (member) return member;
    }
    return undefined;
  }
}

type Lookup = 'read' | 'readInFamily' | 'namedInFamily' | 'super';

/** The members of all classes under one name. */
class Name extends Input<ClassMember> {
  holdsValues = false;
  found: Partial<Record<Lookup, Map<KnownClass, readonly ClassMember[]>>> = {};

  lookUp(lookup: Lookup, known: KnownClass, find: () => Iterable<ClassMember>): readonly ClassMember[] {
    const earlier = (this.found[lookup] ??= new Map<KnownClass, readonly ClassMember[]>());
    return remember(earlier, known, () => [...new Set(find())]);
  }
}

export const isMethod = ({ kind }: ClassMember): boolean => kind === 'method' || kind === 'function';

export class Classes {
  private readonly byId = new Map<SymbolId, KnownClass>();
  private readonly byName = new Map<string, Name>();
  /** The ids that were asked for and are of no class, and the prefixes that were asked for. */
  private readonly missed = new Set<SymbolId>();
  private readonly prefixes = new Set<string>();

  constructor(
    private readonly solver: Solver,
    declared: readonly DeclaredClass[],
  ) {
    for (const each of declared) this.byId.set(each.id, new KnownClass(each));
    for (const known of this.byId.values()) {
      this.addToAncestors(known);
      membersIn(known.declared).forEach((member, name) => this.addMember(known, name, member));
    }
  }

  /**
   * Takes in a class's new description, where undefined stands for a class that is gone. Returns the names whose meaning
   * has changed. Where more may have changed than what those names mean, it returns undefined, and is of no further use.
   */
  replace(id: SymbolId, declared: DeclaredClass | undefined): string[] | undefined {
    const known = this.byId.get(id) ?? this.addLeaf(declared!);
    if (!known || !(declared ? hasSameLineage(known.declared, declared) : this.removeLeaf(known))) return undefined;
    const members: Members = declared ? membersIn(declared) : new Map<string, ClassMember>();
    const names = [...new Set([...known.members.keys(), ...members.keys()])].filter(
      (name) => !isDeepStrictEqual(known.members.get(name), members.get(name)),
    );
    const { constructors, call } = known.declared.implicit;
    const isFoundUnnamed = (name: string): boolean =>
      constructors.includes(name) || name === call || [...this.prefixes].some((prefix) => name.startsWith(prefix));
    if (names.some(isFoundUnnamed)) return undefined;
    for (const name of names) this.replaceMember(known, name, members.get(name));
    return names.map((name) => (name.startsWith(ON_CLASS) ? name.slice(ON_CLASS.length) : name));
  }

  /** The name to look up on a value. On a class, its own method comes before that of its instances. */
  nameOn({ kind, id, isOpen }: Value, name: string): string {
    const isClassMethod = kind === 'class' && this.readBy(id, isOpen, ON_CLASS + name).length;
    return isClassMethod ? ON_CLASS + name : name;
  }

  declares(name: string): boolean {
    return this.named(name).items.length > 0;
  }

  /** Whether some class declares the name as something other than a method. */
  holdsValues(name: string): boolean {
    return this.named(name).holdsValues;
  }

  methodsNamed(name: string): ClassMember[] {
    return [...this.named(name).items.filter(isMethod), ...this.named(ON_CLASS + name).items];
  }

  implicitMembersOf(id: SymbolId): ImplicitMembers | undefined {
    return this.classOf(id)?.declared.implicit;
  }

  inherits(id: SymbolId, ancestor: SymbolId): boolean {
    const known = this.classOf(id);
    return !!known && (id === ancestor || known.declared.description.ancestors.includes(ancestor));
  }

  /** The member that an instance of exactly this class has under a name. */
  find(id: SymbolId, name: string): ClassMember | undefined {
    return this.declares(name) ? this.classOf(id)?.find(name) : undefined;
  }

  /** The members that a use names. One stands for its overrides, so subclasses count only if the class has none. */
  namedBy(id: SymbolId, isOpen: boolean, name: string): readonly ClassMember[] {
    const [known, named] = [this.classOf(id), this.named(name)];
    const own = known?.find(name);
    if (own || !known || !isOpen) return own ? [own] : NONE;
    return named.lookUp('namedInFamily', known, () => known.subclasses.flatMap((each) => each.find(name) ?? []));
  }

  /** All members whose value a read of the name may give. */
  readBy(id: SymbolId, isOpen: boolean, name: string): readonly ClassMember[] {
    const named = this.named(name);
    const known = named.items.length ? this.classOf(id) : undefined;
    if (!known) return NONE;
    const isFamily = isOpen && known.subclasses.length > 0;
    return named.lookUp(isFamily ? 'readInFamily' : 'read', known, () => readIn(known.family(isFamily), name));
  }

  /** The names of the methods that start with a prefix. */
  methodNames(id: SymbolId, isOpen: boolean, prefix: string): string[] {
    this.prefixes.add(prefix);
    const names = new Set<string>();
    const family = this.classOf(id)?.family(isOpen) ?? NONE;
    for (const { members } of new Set(family.flatMap(({ order }) => order))) {
      members.forEach((member, name) => {
        if (isMethod(member) && name.startsWith(prefix) && !name.startsWith(ON_CLASS)) names.add(name);
      });
    }
    return [...names];
  }

  /** The members that `super` finds in a method of `owner`, for each class that inherits that method. */
  foundBySuper(owner: SymbolId, name: string): readonly ClassMember[] {
    const [known, named] = [this.classOf(owner), this.named(name)];
    if (!known) return NONE;
    return named.lookUp('super', known, () => known.family(true).flatMap((each) => each.find(name, known) ?? []));
  }

  /** The functions that run when the class is constructed or, with `isOpen`, any of its subclasses. */
  constructorsIn(id: SymbolId, isOpen: boolean): readonly SymbolId[] {
    const known = this.classOf(id);
    if (!known || !isOpen) return known ? constructorsOf(known) : NONE;
    return (known.constructors ??= [...new Set(known.family(true).flatMap(constructorsOf))]);
  }

  private classOf(id: SymbolId): KnownClass | undefined {
    const known = this.byId.get(id);
    if (known) known.wasAsked = true;
    else this.missed.add(id);
    return known;
  }

  /** The cell that is being computed is computed again if the name's meaning changes. */
  private named(name: string): Name {
    let named = this.byName.get(name);
    if (!named) this.byName.set(name, (named = new Name()));
    this.solver.watch(named);
    return named;
  }

  private addToAncestors(known: KnownClass): void {
    for (const id of known.declared.description.ancestors) {
      const ancestor = this.byId.get(id);
      if (ancestor) known.order.push(ancestor);
      else this.missed.add(id);
      ancestor?.subclasses.push(known);
    }
  }

  private addMember(known: KnownClass, name: string, member: ClassMember): void {
    const named = this.named(name);
    known.members.set(name, member);
    named.items = withItem(named.items, member);
    named.holdsValues ||= !isMethod(member);
  }

  private replaceMember(known: KnownClass, name: string, member: ClassMember | undefined): void {
    const named = this.named(name);
    named.items = named.items.filter((each) => each !== known.members.get(name));
    named.holdsValues = !named.items.every(isMethod);
    named.found = {};
    known.members.delete(name);
    if (member) this.addMember(known, name, member);
    this.solver.noteChange(named);
  }

  /** Adds a class without its members, unless that alone could change what a lookup has found. */
  private addLeaf(declared: DeclaredClass): KnownClass | undefined {
    if (this.missed.has(declared.id) || !this.onlyExtends(declared)) return undefined;
    const known = new KnownClass(declared);
    this.byId.set(declared.id, known);
    this.addToAncestors(known);
    return known;
  }

  /** Returns false if the class has had an effect beside that of its members. */
  private removeLeaf(known: KnownClass): boolean {
    if (known.wasAsked || known.subclasses.length || !this.onlyExtends(known.declared)) return false;
    this.byId.delete(known.declared.id);
    for (const { subclasses } of known.order.slice(1)) subclasses.splice(subclasses.indexOf(known), 1);
    return true;
  }

  /** Whether a class finds what its first base finds, but for its own members. One with a mixin finds more. */
  private onlyExtends({ description: { ancestors, isFunction } }: DeclaredClass): boolean {
    const [first, ...others] = ancestors;
    if (first === undefined) return true;
    const base = this.byId.get(first)?.declared.description;
    return !isFunction && !base?.isFunction && isDeepStrictEqual(others, base?.ancestors);
  }
}

function hasSameLineage({ description: before }: DeclaredClass, { description: after }: DeclaredClass): boolean {
  return before.isFunction === after.isFunction && isDeepStrictEqual(before.ancestors, after.ancestors);
}

function membersIn({ id, description: { members, assigned, classMethods = [] } }: DeclaredClass): Members {
  const all: Members = new Map(
    members.map(([name, kind]) => [name, { id: `${id}.${name}`, kind, isAssigned: assigned.includes(name) }]),
  );
  for (const [name, idEnd] of classMethods)
    all.set(ON_CLASS + name, { id: `${id}.${idEnd}`, kind: 'function', isAssigned: false });
  return all;
}

function readIn(family: readonly KnownClass[], name: string): ClassMember[] {
  const found: ClassMember[] = [];
  for (const { order } of family) {
    let isHidden = false;
    for (const { members } of order) {
      const member = members.get(name);
      if (!member) continue;
      if (!isHidden || member.isAssigned) found.push(member);
      isHidden ||= member.kind !== 'assigned';
    }
  }
  return found;
}

function constructorsOf(known: KnownClass): SymbolId[] {
  const { id, description, implicit } = known.declared;
  return description.isFunction ? [id] : implicit.constructors.flatMap((name) => known.find(name)?.id ?? []);
}
