// The names that ./extract writes into facts and ./resolve reads.

/** The export that stands for the whole module: `module.exports = x`, `export = x`. */
export const WHOLE_EXPORT = '=';
/** The members of an object literal that is the whole export, under a name that no import spells. */
export const WHOLE_MEMBERS = '=.';
export const CALL_SIGNATURE = '()';
export const INDEX_SIGNATURE = '[]';

/** Keys under which a file offers what needs no import. */
export const Provided = {
  global: (name: string): string => `ts global ${name}`,
  /** Offered by each file that defines a global value. */
  anyGlobal: 'ts globals',
  /** Offered by each file that adds to a built-in's prototype. */
  prototypes: 'ts prototypes',
  /** `declare module 'name'`. */
  module: (name: string): string => `ts module ${name}`,
  /** An interface or namespace inside such a block, which may add to one declared elsewhere. */
  augmentation: (name: string): string => `ts augments ${name}`,
};

/** The names of the namespaces that hold `declare global` and `declare module` blocks. No identifier spells them. */
export const GLOBAL_BLOCK = '"global"';
export const MODULE_BLOCKS = '"modules"';
/** The same for what is added to a built-in's prototype. The value of each block is the name of that class. */
export const PROTOTYPE_BLOCKS = '"prototypes"';

/** The operators of `special` expressions, which ./resolve/rules.ts evaluates. */
export const Operator = {
  variants: 'variants',
  manualMock: 'manualMock',
  glob: 'glob',
  context: 'context',
  namedMembers: 'namedMembers',
  searchedObject: 'searchedObject',
  scripts: 'scripts',
  visibleModules: 'visibleModules',
  conditionalType: 'conditionalType',
  mappedType: 'mappedType',
  uniqueSymbol: 'uniqueSymbol',
} as const;

/** The name under which a component is registered for templates. No identifier spells it. */
export const componentName = (name: string): string => `<${name}>`;

/** The members of a component that hold its props and its events. */
export const PROPS = '"props"';
export const EVENTS = '"events"';

/** The operators of `special` expressions that take a value out of its container (./resolve/reactive.ts). */
export const Unwrap = { ref: 'unwrapRef', store: 'unwrapStore' } as const;
