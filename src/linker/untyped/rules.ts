import type { Operation } from '../../graph/value-terms';

/** What a language without written types tells the `value` join. See indexing/joins/values/join.ts. */
export interface UntypedRules {
  /** Whether values are followed through this file. */
  appliesTo(path: string): boolean;
  /** The methods of the language's collections that give what the collection holds. */
  readonly readers: ReadonlyMap<string, Operation>;
  /**
   * The methods that change a collection. An `element` or an `entry` is the call's last argument, and `all` adds what
   * another collection holds.
   */
  readonly writers: ReadonlyMap<string, 'element' | 'entry' | 'all'>;
  /** The methods of a collection that pass each element to the first parameter of a callback. */
  readonly visitors: ReadonlySet<string>;
  /** The standard functions that give back what their arguments hold. A name may have its class before it. */
  readonly functions: ReadonlyMap<string, Conversion>;
  /** A class and its instances may each have a method of one name, and a call on the class runs the class's. */
  readonly keepsClassMethodsApart?: boolean;
  /** The `special` operator that gives the class of its operand. */
  readonly classOperator?: string;
  /** The `special` operator that reads a member by a computed name. Its operands are the object and the name's start. */
  readonly prefixOperator?: string;
  /** The `special` operators whose result holds what the collections on both sides hold. */
  readonly mergingOperators: ReadonlySet<string>;
}

/**
 * - `same`: the first argument.
 * - `partial`: the first argument, which is a function that also gets the other arguments.
 * - `subclass`: a new class with the bases that the second argument lists. It is followed as any of those.
 * - `element`: one of its elements.
 * - `list`: a list of the elements of all arguments.
 * - `dictionary`: a dictionary with its entries or pairs.
 * - `values`, `pairs`: a list of its values, or of its keys with their values.
 * - `numbered`: a list of pairs with its elements in second place.
 * - `zipped`: a list of tuples with an element of each argument.
 */
export type Conversion =
  | 'same'
  | 'partial'
  | 'subclass'
  | 'element'
  | 'list'
  | 'dictionary'
  | 'values'
  | 'pairs'
  | 'numbered'
  | 'zipped';

/** A table from lists of names, each separated by spaces. */
export function tableOf<Meaning extends string>(names: Partial<Record<Meaning, string>>): Map<string, Meaning> {
  const lists = Object.entries(names) as [Meaning, string][];
  return new Map(lists.flatMap(([meaning, list]) => list.split(' ').map((name) => [name, meaning] as const)));
}
