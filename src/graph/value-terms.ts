// What the rows of the `value` channel hold. linker/untyped writes them, and indexing/joins/values reads them.
//
// A *term* says where a value comes from, without saying what the value is. In `def store(shop): shop.shelf.save()`, the
// receiver of `save` is "the member `shelf` of the first argument of `store`":
//
//   ['member', ['argument', 'shop.py#store', 0, 'shop'], 'shelf']
//
// Local variables are replaced by what they are assigned, so a term names only things that other files can reach. Terms
// are stored in a row's keys as JSON, and are arrays to keep that short.
import type { SymbolId } from './model';

export type Term =
  /** With `isOpen`, any subclass will do as well. That is so for `self`, and for a written type. */
  | readonly [kind: 'instance' | 'class', id: SymbolId, isOpen: boolean]
  | readonly [kind: 'function', id: SymbolId]
  /** A string that may be the key of a registry. */
  | readonly [kind: 'text', text: string]
  /** What the callers of a function pass at a position or under a keyword. -1 and the empty string stand for none. */
  | readonly [kind: 'argument', id: SymbolId, position: number, keyword: string]
  /** What a variable of a module holds. */
  | readonly [kind: 'variable', id: SymbolId]
  | MemberTerm
  /** Any method whose name starts with a prefix, as in `getattr(self, "visit_" + kind)`. */
  | readonly [kind: 'prefixed', object: Term, prefix: string]
  /** `key` is the call's first argument, if that may be the key of a registry. */
  | readonly [kind: 'result', callee: Term, key?: Term | null, holder?: Holder]
  /** A call of a member that is also a method of the language's collections, for receivers that are collections. */
  | readonly [kind: 'collectionResult', callee: MemberTerm, operation: Operation, slot: Slot]
  | readonly [kind: 'classOf', of: Term]
  /** A collection that has `of` in a slot. */
  | readonly [kind: 'put', of: Term, slot: Slot]
  /** What the collection `of` has in a slot. */
  | readonly [kind: 'take', of: Term, slot: Slot]
  /** The dictionary with the entries of another, or of a list of pairs. */
  | readonly [kind: 'dictionary', of: Term]
  /** A function or class that is passed behind a string, as in `register("save", on_save)`. */
  | readonly [kind: 'labelled', of: Term, key: Term]
  /** A function or class that is passed to a method of a module's variable, as in `admins.register(Shop)`. */
  | readonly [kind: 'entrusted', of: Term, holder: Holder]
  | readonly [kind: 'any', options: readonly Term[]];

export type MemberTerm =
  | readonly [kind: 'member', object: Term, name: string]
  /** The member as `super` finds it in a method of the class `owner`. */
  | readonly [kind: 'super', owner: SymbolId, name: string];

/** A variable of a module that holds an instance: the id of the class's topmost base, a line break, and its own id. */
export type Holder = string;

/**
 * A place in a collection: `*` is any element of a list or set, a digit is a position in a tuple, `:` is the entry under
 * any key, `:name` is the entry under that key, and `.name` is a property of an object literal.
 */
export type Slot = string;
export const ANY_ELEMENT = '*';
export const ANY_ENTRY = ':';

/** What a method of a collection gives: one entry, the collection again, a list of its values, or one of its pairs. */
export type Operation = 'entry' | 'copy' | 'values' | 'pairs';

/** The arguments of a call, by position and by keyword. */
export interface Arguments {
  named: Record<string, Term>;
  /** Dictionaries that are spread into keywords. */
  spread?: Term;
  /** The function whose remaining keyword arguments are passed on, as `**kwargs` does. */
  keywordsOf?: SymbolId;
  /** The function whose remaining arguments are passed on, the position of its first, and the position that it gets. */
  restOf?: readonly [id: SymbolId, from: number, to: number];
}

/** The kind of the edges that a use gets, and then what the linker has bound there, which the join so need not. */
export type UseSite = readonly [kind: 'calls' | 'references', ...linked: SymbolId[]];

/** A `method` takes its receiver as a written parameter when it is read from its class, and a `function` does not. */
export type MemberKind = 'method' | 'function' | 'getter' | 'class' | 'field' | 'assigned';

/** A member's id is that of its class, a dot, and its name. */
export interface ClassDescription {
  /** The workspace's classes that it inherits from, in the order of lookup. */
  ancestors: SymbolId[];
  /** An `assigned` member is declared only by assignments in methods. */
  members: [name: string, kind: MemberKind][];
  /** The members that methods assign, whatever else declares them. */
  assigned: string[];
  /** The methods of the class itself, where instances may have others of the same names. Each has the end of its id. */
  classMethods?: [name: string, idEnd: string][];
  /** The class is a function with a prototype, and so its own constructor. */
  isFunction?: true;
}

/** The members that a class's language runs without their being named. */
export interface ImplicitMembers {
  constructors: readonly string[];
  call: string;
  index: string;
  iterate: readonly string[];
}

export function isMemberTerm(term: Term): term is MemberTerm {
  return term[0] === 'member' || term[0] === 'super';
}

export function lastNameOf(id: SymbolId): string {
  const name = id.slice(Math.max(id.lastIndexOf('.'), id.lastIndexOf('#')) + 1);
  // What follows a `~` only tells namesakes apart.
  const end = name.indexOf('~', 1);
  return end < 0 ? name : name.slice(0, end);
}

/**
 * A term as the key of a row. It starts with what the join needs to skip or put off the row without parsing the rest: a
 * dot and the name for a member, a colon and the name for a function.
 */
export function headedKey(term: Term): string {
  const head = isMemberTerm(term) ? `.${term[2]}` : term[0] === 'function' ? `:${lastNameOf(term[1])}` : '';
  return `${head}\0${JSON.stringify(term)}`;
}

export interface Head {
  member?: string;
  function?: string;
}

export function headOf(key: string): Head {
  const name = key.slice(1, key.indexOf('\0'));
  return key[0] === '.' ? { member: name } : key[0] === ':' ? { function: name } : {};
}

/** The key may be plain JSON too. */
export function termOf(key: string): Term {
  return JSON.parse(key.slice(key.indexOf('\0') + 1)) as Term;
}
