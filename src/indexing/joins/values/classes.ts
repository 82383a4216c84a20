// Member lookup for the join. Unlike the linker, it knows every subclass, and so finds what a mixin leaves to others.
import { append, remember } from '../../../common/collections';
import type { SymbolId } from '../../../graph/model';
import type { ClassDescription, ImplicitMembers, MemberKind } from '../../../graph/value-terms';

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

type Found = Map<string, readonly ClassMember[]>;

interface KnownClass {
  /** The class and its ancestors, in the order of lookup. */
  readonly order: SymbolId[];
  /** The members of each class in that order. */
  tables?: readonly ReadonlyMap<string, ClassMember>[];
  readonly members: Map<string, ClassMember>;
  readonly implicit: ImplicitMembers;
  readonly isFunction: boolean;
  /** At any depth. */
  readonly subclasses: SymbolId[];
  /** By name, what lookups have found in the class, in the class with its subclasses, and by `super`. */
  found?: Found;
  foundInFamily?: Found;
  foundBySuper?: Found;
  /** Of the class with its subclasses. */
  constructors?: readonly SymbolId[];
}

const NONE: readonly SymbolId[] = [];
const NO_MEMBERS: readonly ClassMember[] = [];

export const isMethod = ({ kind }: ClassMember): boolean => kind === 'method' || kind === 'function';

export class Classes {
  private readonly byId = new Map<SymbolId, KnownClass>();
  private readonly byName = new Map<string, ClassMember[]>();
  private readonly namesOfValues = new Set<string>();

  /** Of several classes with one id, as in the branches of an `if`, the last counts. They are all in one file. */
  constructor(declared: readonly DeclaredClass[]) {
    for (const { id, description, implicit } of declared) {
      const members = new Map<string, ClassMember>();
      for (const [name, kind] of description.members) {
        const member = { id: `${id}.${name}`, kind, isAssigned: description.assigned.includes(name) };
        members.set(name, member);
        append(this.byName, name, member);
        if (!isMethod(member)) this.namesOfValues.add(name);
      }
      this.byId.set(id, {
        order: [id, ...description.ancestors],
        members,
        implicit,
        isFunction: !!description.isFunction,
        subclasses: [],
      });
    }
    for (const [id, { order }] of this.byId)
      for (const ancestor of order.slice(1)) this.byId.get(ancestor)?.subclasses.push(id);
  }

  declares(name: string): boolean {
    return this.byName.has(name);
  }

  /** Whether some class declares the name as something other than a method. */
  holdsValues(name: string): boolean {
    return this.namesOfValues.has(name);
  }

  methodsNamed(name: string): ClassMember[] {
    return this.byName.get(name)?.filter(isMethod) ?? [];
  }

  implicitMembersOf(id: SymbolId): ImplicitMembers | undefined {
    return this.byId.get(id)?.implicit;
  }

  /** The class, and with `isOpen` its subclasses at any depth. */
  family(id: SymbolId, isOpen: boolean): readonly SymbolId[] {
    return isOpen ? [id, ...(this.byId.get(id)?.subclasses ?? NONE)] : [id];
  }

  inherits(id: SymbolId, ancestor: SymbolId): boolean {
    return this.byId.get(id)?.order.includes(ancestor) ?? false;
  }

  /** The member that an instance of exactly this class has under a name. With `after`, as `super` finds it there. */
  find(id: SymbolId, name: string, after?: SymbolId): ClassMember | undefined {
    const tables = this.tablesOf(id);
    const start = after === undefined ? 0 : (this.byId.get(id)?.order.indexOf(after) ?? 0) + 1;
    for (let index = start; index < tables.length; index++) {
      const member = tables[index]!.get(name);
      if (member) return member;
    }
    return undefined;
  }

  /** All members whose value a read of the name may give. */
  readBy(id: SymbolId, isOpen: boolean, name: string): readonly ClassMember[] {
    const known = this.byId.get(id);
    if (!known || !this.declares(name)) return NO_MEMBERS;
    const isFamily = isOpen && known.subclasses.length > 0;
    const earlier: Found = isFamily ? (known.foundInFamily ??= new Map()) : (known.found ??= new Map());
    return remember(earlier, name, () => {
      const found = new Set<ClassMember>();
      for (const each of this.family(id, isFamily)) {
        let isHidden = false;
        for (const table of this.tablesOf(each)) {
          const member = table.get(name);
          if (!member) continue;
          if (!isHidden || member.isAssigned) found.add(member);
          isHidden ||= member.kind !== 'assigned';
        }
      }
      return [...found];
    });
  }

  /** The names of the methods that start with a prefix. */
  methodNames(id: SymbolId, isOpen: boolean, prefix: string): string[] {
    const names = new Set<string>();
    for (const each of new Set(this.family(id, isOpen).flatMap((each) => this.byId.get(each)?.order ?? NONE))) {
      this.byId.get(each)?.members.forEach((member, name) => {
        if (isMethod(member) && name.startsWith(prefix)) names.add(name);
      });
    }
    return [...names];
  }

  /** The members that `super` finds in a method of `owner`, for each class that inherits that method. */
  foundBySuper(owner: SymbolId, name: string): readonly ClassMember[] {
    const known = this.byId.get(owner);
    if (!known) return NO_MEMBERS;
    const find = (each: SymbolId): ClassMember | [] => this.find(each, name, owner) ?? [];
    const earlier: Found = (known.foundBySuper ??= new Map());
    return remember(earlier, name, () => [...new Set(this.family(owner, true).flatMap(find))]);
  }

  /** The functions that run when the class is constructed or, with `isOpen`, any of its subclasses. */
  constructorsIn(id: SymbolId, isOpen: boolean): readonly SymbolId[] {
    const known = this.byId.get(id);
    if (!known || !isOpen) return this.constructorsOf(id);
    return (known.constructors ??= [...new Set(this.family(id, true).flatMap((each) => this.constructorsOf(each)))]);
  }

  private constructorsOf(id: SymbolId): SymbolId[] {
    const known = this.byId.get(id);
    if (!known) return [];
    return known.isFunction ? [id] : known.implicit.constructors.flatMap((name) => this.find(id, name)?.id ?? []);
  }

  private tablesOf(id: SymbolId): readonly ReadonlyMap<string, ClassMember>[] {
    const known = this.byId.get(id);
    if (!known) return [];
    return (known.tables ??= known.order.map((each) => this.byId.get(each)?.members ?? new Map<string, ClassMember>()));
  }
}
