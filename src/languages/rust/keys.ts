// What the extractor and the rules agree on. No Rust name holds a colon, so none of these can clash with one.

/** Names in a file's scope under which it announces a declaration to files that do not import it. */
export const Key = {
  /** The `impl` blocks for a type of this name. */
  implFor: (type: string): string => `impl:${type}`,
  /** The `impl` blocks of a trait of this name. */
  implOf: (trait: string): string => `of:${trait}`,
  /** The traits that have a method of this name. */
  traitWith: (method: string): string => `method:${method}`,
  /** The modules that may declare the file at this path as their child. */
  parentOf: (path: string): string => `parent:${path}`,
  /** The files that have an `include!`. */
  includer: 'include:',
  macro: (name: string): string => `${name}!`,
};

export const provided = (key: string): string => `rs ${key}`;

/** Imports that bring a trait into scope, but not under its name at the top of the file. */
export const innerImport = (name: string): string => `use:${name}`;
export const INNER_GLOBS = 'use:*';

export const ASSOCIATED = 'type:';
/** An associated type, as a member. */
export const associated = (name: string): string => ASSOCIATED + name;
/** A variant's field, as a member of the enum. */
export const variantField = (variant: string, field: string): string => `${variant}:${field}`;
/** The constructor of a tuple struct. */
export const CONSTRUCTOR = 'new:';
export const CALL = 'call:';

/** A `mod name;` declaration as a specifier. Several paths are tried in turn. */
export const childSpecifier = (name: string, paths: readonly string[]): string => `mod ${name}: ${paths.join(' or ')}`;
export const pathsOfChild = (specifier: string): string[] | undefined =>
  /^mod \S+: (.*)$/s.exec(specifier)?.[1]!.split(' or ');
