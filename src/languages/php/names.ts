// The names that PHP's extractor and its rules agree on. A qualified name is written with dots: `App.Models.User`.
export const CONSTRUCTOR = '__construct';

export const qualify = (namespace: string, name: string): string => (namespace ? `${namespace}.${name}` : name);

/** The namespace and the last part of a qualified name. */
export function split(qualified: string): [namespace: string, name: string] {
  const dot = qualified.lastIndexOf('.');
  return [qualified.slice(0, Math.max(dot, 0)), qualified.slice(dot + 1)];
}

/** `\App\Models\User` gives `App.Models.User`. */
export const dotted = (written: string): string => written.replace(/^\\/, '').replaceAll('\\', '.');

/** PHP ignores the case of every name here, except for the last part of a constant's. */
export const Provided = {
  class: (qualified: string): string => `php class ${qualified.toLowerCase()}`,
  function: (qualified: string): string => `php function ${qualified.toLowerCase()}`,
  constant: (qualified: string): string => `php constant ${qualified.replace(/^.*\./, (start) => start.toLowerCase())}`,
  namespace: (name: string): string => `php namespace ${name.toLowerCase()}`,
  /** A file that declares a class in this namespace, or in one below it. */
  classBelow: (namespace: string): string => `php class below ${namespace.toLowerCase()}`,
  /** The file `Pest.php`, which says what other files' tests run on. */
  pestSetUp: 'php Pest.php',
  /** A file with a class that extends or uses one of this name, which is given without its namespace. */
  heirOf: (name: string): string => `php heir of ${name.toLowerCase()}`,
  /** A file with a class that uses this trait. */
  traitUser: (trait: string): string => `php user of ${trait.toLowerCase()}`,
  /** A file that assigns to this property of its own class, or with no class, of any other object. */
  writer: (property: string, ownClass = ''): string => `php writer of ${ownClass}.${property}`,
  /** Like `writer`, for a file that passes the property to a call. `Hidden.passed` says to which. */
  passer: (property: string, ownClass = ''): string => `php passer of ${ownClass}.${property}`,
  /** A file with a function that assigns to this variable after `global`. */
  globalWriter: (variable: string): string => `php writer of global ${variable}`,
  /** A file with a function or method of this name that takes an argument by reference: by its position, or its name. */
  takerByReference: (callee: string, parameter: number | string): string =>
    `php reference ${callee.toLowerCase()} ${parameter}`,
};

/** Entries of a scope that no code can name. */
export const Hidden = {
  /** In a file's scope, one for each class or trait that it gives to Pest's `uses`, with that as its `type`. */
  testCase: 'test case',
  /** In a file's scope, one for each parameter that a property is passed to. Its `value` is the `takerByReference` key. */
  passed: (property: string, ownClass = ''): string => `passed ${ownClass}.${property}`,
  /** Only a trait has it. Its `type` is the trait's qualified name, as a text. */
  trait: 'trait name',
  /** One for each `@mixin`, with that class as its `type`. */
  mixin: 'mixin class',
  /** What `@method` or `@property` says of a member. */
  documented: (name: string): string => `documented ${name}`,
};

/** The operators of `special` expressions, which resolve/operators.ts evaluates. */
export const Operator = {
  /** The function or method that the first operand names, as a value. */
  callable: 'callable',
  /** The operand, where a bare member would be taken for a method: `($this->handler)()`. */
  value: 'value',
  /** The class of the operand's value, or the operand itself if that is a class. */
  classOf: 'classOf',
  /** The files with a class in or below the namespace that the operand spells. */
  classesBelow: 'classesBelow',
  /** What `new static` constructs: the operand, or any class below it that has a constructor of its own. */
  orSubclasses: 'orSubclasses',
  /** A type from a doc comment, and then the type that the code declares. */
  documented: 'documented',
  /** What the bases say of the declaration that is the first operand, or else the second operand. */
  inherited: 'inherited',
  /** The object on which Pest runs the tests of the file that is being linked. */
  testCase: 'testCase',
  /** A value of outside code. */
  outside: 'outside',
};

/** The prelude's classes for values that are no objects. */
export const Builtin = { array: '_array', string: '_string', scalar: '_scalar' };

/** Starts the specifier of a file that is included. The path after it starts with `*` if its start is computed. */
export const INCLUDED = 'file ';
