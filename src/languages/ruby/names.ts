// The vocabulary that Ruby's extractor and resolver share.
//
// A class or module is declared under the name that is written, such as `Cart` or `Shop::Cart`. Its *full name*, such as
// `Store::Shop::Cart`, depends on what `Shop` means there, which only the resolver knows (./resolve/constants.ts). So a
// file provides every full name that a declaration may have.
import { Flag, type Declaration, type Expression } from '../../facts/facts';

/** Ruby has one namespace, in which a constant is both a value and a type. */
export const ANY_USE = Flag.Value | Flag.Type;

/** The keys under which other files find a file. */
export const Provided = {
  /** The file assigns this constant, or gives this class or module a method, a base or a constant. */
  constant: (fullName: string): string => `ruby constant ${fullName}`,
  /** The file opens this class or module only to nest others in it. Hundreds of files may do so, and one is enough. */
  namespace: (fullName: string): string => `ruby namespace ${fullName}`,
  /** The file has this name before a `::` in a declaration. An autoloader makes such a module from a folder. */
  folderModule: (fullName: string): string => `ruby folder ${fullName}`,
  /** A top-level method, or a global variable. */
  global: (name: string): string => `ruby global ${name}`,
  /** The file prepends or extends a module with this last name. */
  mixes: (lastName: string): string => `ruby mixes ${lastName}`,
};

/** The members that say something of a class and cannot be named by code. Each has an expression as its value. */
export const Hidden = {
  superclass: ' superclass',
  include: ' include',
  prepend: ' prepend',
  extend: ' extend',
  /** What a module makes its includers extend. */
  lends: ' lends',
  /** The class may have methods that are not written in it: it calls a macro, or defines them by computed names. */
  generates: ' generates',
  /** The protocols of the prelude's collections, as `Vocabulary` has them. */
  iterator: ' iterator',
  next: ' next',
  never: ' never',
} as const;

export type Mixin = 'include' | 'prepend' | 'extend';

/** The label of a call's block, which rules select as `do=`, and the name of the parameter that lists what a method yields. */
export const BLOCK = 'do';

/** The operators of `special` expressions. */
export const Operator = {
  /** `self` in a block, which the block's receiver may replace. The operands are what it may be, the likeliest first. */
  blockSelf: 'blockSelf',
  classOf: 'class',
  /** A method with a computed name. The operands are the receiver and the start of the name. */
  prefixed: 'prefixed',
  /** `a + b`, `a | b` */
  merged: 'merged',
  /** What a constant's class makes, in `rescue Problem => error`. */
  instance: 'instance',
} as const;

/** The module to which `RSpec.configure` adds helpers. Each group of examples includes it. */
export const EXAMPLE_HELPERS = 'Example helpers';
/** The module that stands for a group of shared examples. */
export const sharedGroupName = (title: string): string => `Shared ${title.replaceAll('::', '.')}`;

export const isConstantName = (name: string): boolean => /^(?:::)?\p{Lu}/u.test(name);
export const isModule = ({ flags }: Declaration): boolean => (flags & Flag.Interface) !== 0;
export const lastNameOf = (path: string): string => path.slice(path.lastIndexOf(':') + 1);
export const qualified = (outer: string, name: string): string => (outer ? `${outer}::${name}` : name);

/** The full names that a constant may have, the innermost first. `A::B` in `module M` is `M::A::B` or `A::B`. */
export function possibleNamesOf({ name, scope }: Declaration): string[] {
  if (name.startsWith('::')) return [name.slice(2)];
  const nesting = nestingOf(scope.owner);
  const outers = name.includes('::') ? [...nesting, undefined] : [nesting[0]];
  const names = outers.flatMap((outer) => (outer ? possibleNamesOf(outer) : ['']));
  return [...new Set(names.map((outer) => qualified(outer, name)))];
}

/** A class and those that it is written in, the innermost first. */
export function nestingOf(innermost: Declaration | undefined): Declaration[] {
  const nesting: Declaration[] = [];
  for (let owner = innermost; owner; owner = owner.scope.owner) nesting.push(owner);
  return nesting;
}

/** The last name of a constant or of a called method. */
export function nameIn(expression: Expression): string | undefined {
  if (expression.kind === 'call') return nameIn(expression.callee);
  return expression.kind === 'name' || expression.kind === 'member' ? expression.name : undefined;
}

export const selfOf = (owner: Declaration, isStatic: boolean): Expression => ({ kind: 'self', owner, isStatic });
