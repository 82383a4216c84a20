// The names that Java and Kotlin agree on. Both list their classes under the same keys, so each finds the other's.
export const CONSTRUCTOR = '<init>';
/** The one abstract method of an interface, which a lambda implements. */
export const FUNCTIONAL_METHOD = '()';

/** The prelude's class for a primitive type. */
export const primitive = (keyword: string): string => `_${keyword}`;

export const Provided = {
  type: (qualifiedName: string): string => `java type ${qualifiedName}`,
  package: (name: string): string => `java package ${name}`,
  module: (name: string): string => `java module ${name}`,
  /** A package, or the start of the name of one. */
  prefix: (name: string): string => `java prefix ${name}`,
};

export const qualify = (packageName: string, name: string): string => (packageName ? `${packageName}.${name}` : name);

export const isTestFile = (path: string): boolean =>
  /(^|\/)src\/\w*([tT]est\w*|it)\//.test(path) ||
  (!/(^|\/)src\/main\//.test(path) && /(^|\/)tests?\/|(Tests?|IT)\.(java|kt)$/.test(path));

/** A module's name as a specifier. No package's name holds a space. */
export const MODULE_PREFIX = 'module ';
/** The entry of a `module-info.java` that lists what an import of the module brings. */
export const MODULE_EXPORTS = 'module exports';

export const GRADLE_SETTINGS = ['settings.gradle', 'settings.gradle.kts'];
