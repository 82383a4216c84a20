// What the extractor and the rules agree on. No Go name holds a colon, so none of these can clash with one.
import { Flag } from '../../facts/facts';

/** Go has one space of names. */
export const ANY_USE = Flag.Value | Flag.Type;

/** The keys of special entries in a file's scope. This one holds the package's name. */
export const PACKAGE = 'package:';
export const BUILD = 'build:';
/** The imports that are not given a name. */
export const IMPORTS = 'import:';
/** The file's methods for a type, which are the members of one class. */
export const methodsOf = (type: string): string => `methods:${type}`;
/** The interfaces that `var _ Interface = (*Type)(nil)` says a type satisfies. */
export const assertedFor = (type: string): string => `asserted:${type}`;
/** The interfaces whose first method has this name. A type without it cannot satisfy them. */
export const interfacesWith = (method: string): string => `interface:${method}`;
/** The interfaces that have no method of their own, and embed one of this name. */
export const interfacesAround = (embedded: string): string => `around:${embedded}`;

/** Members. */
export const FILES = 'files:';
export const CALL = 'call:';
export const ELEMENT = 'element:';

export const Provided = {
  folder: (folder: string): string => `go folder ${folder}`,
  inFolder: (folder: string, entry: string): string => `go in ${folder} ${entry}`,
  anywhere: (entry: string): string => `go ${entry}`,
};

/** The specifier of a file's own package. */
export const OWN_PACKAGE = '.';

export const isExported = (name: string): boolean => /^\p{Lu}/u.test(name);
