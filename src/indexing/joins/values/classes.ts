// Member lookup for the join. Unlike the linker, it knows every subclass, and so finds what a mixin leaves to others.
//
// What lookups have found is kept by the member's name, and the solver learns which cells looked a name up. So when a
// class gains or loses a member, only what was computed from that name is solved again. The solver also learns which
// cells looked at a class. Those are solved again when the class comes or goes, or gets other bases or constructors.
import { isDeepStrictEqual } from 'node:util';
import type { SymbolId } from '../../../graph/model';
import type { ClassDescription, ImplicitMembers, MemberKind } from '../../../graph/value-terms';
import { Input, Readable, type Solver } from './cells';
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

/** What an update of classes has altered. */
export interface ClassChanges {
  /** The names of members whose meaning has changed. */
  names: Set<string>;
  /** The classes on which a lookup of any other name, or of the constructors, may find something else. */
  classes: Set<SymbolId>;
}

/** A method of the class itself is also kept under its name with this mark before it. */
type Members = Map<string, ClassMember>;
const ON_CLASS = 'class ';

/** There is one for each id that was asked for or named as an ancestor. Without `declared`, no such class exists. */
class KnownClass extends Readable {
  declared: DeclaredClass | undefined = undefined;
  /** The class and its ancestors, in the order of lookup. */
  order: readonly KnownClass[] = [this];
  readonly members: Members = new Map();
  /** At any depth. */
  readonly subclasses: KnownClass[] = [];
  /** Of the class with its subclasses. */
  constructors: readonly SymbolId[] | undefined = undefined;
  /** What lookups found at an earlier version has to be looked up again. */
  version = 0;

  constructor(readonly id: SymbolId) {
    super();
  }

  /** The classes whose lookups can go through this one: its subclasses, and the ancestors of any of them. */
  relatives(): KnownClass[] {
    return this.family(true).flatMap(({ order }) => order);
  }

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

interface Found {
  readonly members: readonly ClassMember[];
  readonly version: number;
}

/** The members of all classes under one name. */
class Name extends Input<ClassMember> {
  holdsValues = false;
  found: Partial<Record<Lookup, Map<KnownClass, Found>>> = {};

  lookUp(lookup: Lookup, known: KnownClass, find: () => Iterable<ClassMember>): readonly ClassMember[] {
    const byClass = (this.found[lookup] ??= new Map<KnownClass, Found>());
    const earlier = byClass.get(known);
    if (earlier?.version === known.version) return earlier.members;
    const now = [...new Set(find())];
    // Cells are kept by the identity of this array, so it stays if it can.
    const members =
      earlier?.members.length === now.length && earlier.members.every((each, at) => each === now[at])
        ? earlier.members
        : now;
    byClass.set(known, { members, version: known.version });
    return members;
  }
}

export const isMethod = ({ kind }: ClassMember): boolean => kind === 'method' || kind === 'function';

export class Classes {
  private readonly byId = new Map<SymbolId, KnownClass>();
  private readonly byName = new Map<string, Name>();
  /** The prefixes of methods' names that were asked for. */
  private readonly prefixes = new Set<string>();

  constructor(
    private readonly solver: Solver,
    declared: readonly DeclaredClass[],
  ) {
    for (const each of declared) {
      const known = this.entryOf(each.id);
      this.declare(known, each);
      membersIn(each).forEach((member, name) => this.addMember(known, name, member));
    }
  }

  /** Takes in a class's new description, where undefined stands for a class that is gone, and adds to `changes` what that alters. */
  replace(id: SymbolId, after: DeclaredClass | undefined, changes: ClassChanges): void {
    const known = this.entryOf(id);
    const before = known.declared;
    const either = (after ?? before)!;
    const members: Members = after ? membersIn(after) : new Map<string, ClassMember>();
    const names = [...new Set([...known.members.keys(), ...members.keys()])].filter(
      (name) => !isDeepStrictEqual(known.members.get(name), members.get(name)),
    );
    for (const name of names) {
      this.replaceMember(known, name, members.get(name));
      changes.names.add(name.startsWith(ON_CLASS) ? name.slice(ON_CLASS.length) : name);
    }
    const hasUnnamed = names.some((name) => this.isFoundUnnamed(either.implicit, name));
    if (!hasUnnamed && before && after && hasSameLineage(before, after)) return;

    const isPlainLeaf = !hasUnnamed && !(before && after) && !known.subclasses.length && this.onlyExtends(either);
    const earlierRelatives = known.relatives();
    this.declare(known, after);
    for (const each of isPlainLeaf ? [known] : new Set([...earlierRelatives, ...known.relatives()])) {
      each.version++;
      each.constructors = undefined;
      if (!changes.classes.has(each.id)) this.solver.noteChange(each);
      changes.classes.add(each.id);
    }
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
    return this.classOf(id)?.declared?.implicit;
  }

  inherits(id: SymbolId, ancestor: SymbolId): boolean {
    const declared = this.classOf(id)?.declared;
    return !!declared && (id === ancestor || declared.description.ancestors.includes(ancestor));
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

  /** The cell that is being computed is computed again if the class, or one of its relatives, gets another lineage. */
  private classOf(id: SymbolId): KnownClass | undefined {
    const known = this.entryOf(id);
    this.solver.noteReader(known);
    return known.declared && known;
  }

  private entryOf(id: SymbolId): KnownClass {
    let known = this.byId.get(id);
    if (!known) this.byId.set(id, (known = new KnownClass(id)));
    return known;
  }

  /** The cell that is being computed is computed again if the name's meaning changes. */
  private named(name: string): Name {
    let named = this.byName.get(name);
    if (!named) this.byName.set(name, (named = new Name()));
    this.solver.watch(named);
    return named;
  }

  /** Sets a class's description and its place among the others, but not its members. */
  private declare(known: KnownClass, declared: DeclaredClass | undefined): void {
    for (const { subclasses } of known.order.slice(1)) subclasses.splice(subclasses.indexOf(known), 1);
    const ancestors = declared?.description.ancestors.map((id) => this.entryOf(id)) ?? NONE;
    for (const { subclasses } of ancestors) subclasses.push(known);
    known.declared = declared;
    known.order = [known, ...ancestors];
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

  /** Whether a lookup finds a member of this name without asking for the name. */
  private isFoundUnnamed({ constructors, call }: ImplicitMembers, name: string): boolean {
    return constructors.includes(name) || name === call || [...this.prefixes].some((prefix) => name.startsWith(prefix));
  }

  /** Whether a class finds what its first base finds, but for its own members. One with a mixin finds more. */
  private onlyExtends({ description: { ancestors, isFunction } }: DeclaredClass): boolean {
    const [first, ...others] = ancestors;
    if (first === undefined) return true;
    const base = this.byId.get(first)?.declared?.description;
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
  const { id, description, implicit } = known.declared!;
  return description.isFunction ? [id] : implicit.constructors.flatMap((name) => known.find(name)?.id ?? []);
}
