// What the extractor and the rules agree on. No name in a program holds `:` or `#`, so none of these can clash with one.
import { fileNameOf } from '../../common/strings';
import { builtin } from '../../facts/expressions';
import type { Declaration, Expression, Scope } from '../../facts/facts';

export const SOURCE_EXTENSIONS = ['.c', '.cc', '.cpp', '.cxx', '.c++', '.cppm', '.ixx'];
export const HEADER_EXTENSIONS = ['.h', '.hh', '.hpp', '.hxx', '.h++', '.inl', '.ipp', '.tpp', '.tcc'];

export const isCSource = (path: string): boolean => path.endsWith('.c');
export const isHeader = (path: string): boolean => HEADER_EXTENSIONS.some((extension) => path.endsWith(extension));

/** Members. */
export const CONSTRUCTOR = 'constructor:';
export const DESTRUCTOR = 'destructor:';
export const POINTER = '_Pointer';

/** The entries of a file's `exports` that are no names: its includes, and a namespace's using-directives. */
export const INCLUDES = 'include:';
export const USING_DIRECTIVES = 'using:';
/** The namespaces of a file's `exports` that no program has. These two hold its macros, and the members of all its classes. */
export const MACROS = '#';
export const MEMBERS = '##';
/** This one holds the macros that define functions, all under the name `DEFINER`. */
export const DEFINERS = '###';
export const DEFINER = 'definer:';
/** This one holds the definitions whose qualifier ends in the name, as `Cart::total` does in `Cart`. */
export const qualifiedBy = (name: string): string => `#${name}`;

/** The path of a namespace is empty for the global one, and otherwise like `::shop::money`. It is its module's specifier too. */
export const qualify = (namespace: string, name: string): string => `${namespace}::${name}`;
export const namespaceSpecifier = (namespace: string): string => namespace || '::';

export const Provided = {
  name: (namespace: string, name: string): string => `c ${qualify(namespace, name)}`,
  namespace: (namespace: string): string => `c namespace ${namespace}`,
  /** The file has a function of this name in some namespace. */
  function: (name: string): string => `c function ${name}`,
  /** The file includes one that has the last name of this path. */
  include: (path: string): string => `c include ${fileNameOf(path)}`,
  /** A macro opens a namespace in the file, whose name is so not known. */
  unnamedNamespace: 'c namespace by macro',
};

/** What the rules must know of a function, or of a definition with a qualifier, beyond what all languages share. */
export interface Traits {
  /** The types of its parameters as they are written, such as `(const Item&,int)const`. It is empty for a variable. */
  key: string;
  /**
   * For a definition with a qualifier: the namespace that it stands in, and the qualifier as a path.
   * A macro has the patterns of the names that it pastes as its `key`, and of the functions that it defines as its `qualifier`.
   */
  namespace: string;
  qualifier: string;
  isVirtual: boolean;
  isExplicit: boolean;
}

/** A function has no value of its own, so its traits are kept there, where an outline covers them. */
export function traitsAsValue({ key, namespace, qualifier, isVirtual, isExplicit }: Traits): Expression {
  return { kind: 'text', text: [key, namespace, qualifier, isVirtual ? 'v' : '', isExplicit ? 'e' : ''].join('\n') };
}

export function traitsOf({ value }: Declaration): Traits {
  const [key = '', namespace = '', qualifier = '', virtual, explicit] =
    value?.kind === 'text' ? value.text.split('\n') : [];
  return { key, namespace, qualifier, isVirtual: !!virtual, isExplicit: !!explicit };
}

/** The path of the namespaces and classes that a scope is in. */
export function pathOf({ owner }: Scope): string {
  return owner ? qualify(pathOf(owner.scope), owner.name) : '';
}

export const isMacro = ({ scope }: Declaration): boolean => scope.owner?.name === MACROS;

/** An array is a pointer. A second type argument tells the two apart, for the code that makes an array's elements. */
export const arrayOf = (element: Expression): Expression => builtin(POINTER, element, builtin('_int'));

/** The written type without its array bounds. */
export function elementTypeOf(type: Expression): Expression {
  return type.kind === 'builtin' && type.name === POINTER && type.args.length > 1 ? elementTypeOf(type.args[0]!) : type;
}

/** The member that stands for the item at a position of an initializer list: a field, or an element of an array. */
export const ITEM_AT = 'at:';

/** The operators of the `special` expressions that the extractor makes, which resolve/special.ts evaluates. */
export const Special = {
  /** What stands before `::`: a namespace or a class. */
  scope: 'scope',
  /** The same, as the code of a member that is defined outside its class sees it. */
  inside: 'inside',
  /** A type that is a member of a class, in terms of that class's template arguments. */
  nested: 'nested',
  /** The object that `->` leads to. */
  arrow: 'arrow',
  /** The first base of an object's class. */
  base: 'base',
  address: 'address',
  /** A value of the written type, and the value that was cast to it. */
  cast: 'cast',
  /** The written types `const T` and `T&&`. */
  const: 'const',
  rvalue: 'rvalue',
  /** The class of a value, whose constructor a declaration runs. */
  classOf: 'classOf',
  /** What a constructor does before its body: the object, and the names in its list of initializers. */
  parts: 'parts',
  /** The callee of `a + b`, with the name of the operator. */
  operator: 'operator',
  /** Any class in sight, as the holder of a member that a macro is given by its bare name, if that name means nothing else. */
  anyClass: 'anyClass',
  /** An object in the body of a macro or, if its type is not known, any class in sight. */
  orAnyClass: 'orAnyClass',
} as const;

/** The prelude's classes for numbers, from the narrowest to the widest. */
export const ARITHMETIC_TYPES = '_bool _char _uchar _short _ushort _zero _int _unsigned _long _ulong _float _double';

export const NAMED_CAST = /^(static|dynamic|const|reinterpret)_cast$/;
