// The rows with the role `explains`, which say that a rule accounts for a cause of exposure. Such a row is in the channel
// of its rule, and no join reads it. Its `owner` is the exposed symbol, and its `key` is one of these.

export const Explained = {
  /** A claim on whatever the call, annotation or string at the row's site exposes. linker/edges/explained.ts replaces it. */
  AtSite: 'site',
  /** All annotations of the symbol. */
  Annotations: 'annotations',
  /** All its annotations but those that are the workspace's own decorators. */
  OutsideAnnotations: 'outside annotations',
  /** Every place where `from` passes the symbol to outside code or names it in a string. Each place has a row. */
  Handover: 'handover',
  /** The symbol is declared inside an argument. */
  Declaration: 'declaration',
  /** Every place where `from` passes an instance of the class to outside code. */
  Instance: 'instance',
  /** The outside bases of a class, for it and its members. Or those of a member's class, for that member alone. */
  Base: 'base',
  /** The outside bases of the class `from`, for a member of a module that it mixes in. */
  Mixin: 'mixin',
  /** The class's outside bases run its members only for code that has the class. That leaves a radius open. */
  Held: 'held',
  /** The members of the class's instances run only with a request. That explains nothing, but bounds their tests. */
  View: 'view',
  /** The strings in the class's fields are data, which name no code. That explains nothing, but selects no tests by them. */
  Data: 'data',
  /** A framework calls the member by its name. That explains nothing: it stays exposed with its class although it is used. */
  Lifecycle: 'lifecycle',
  /** That something loads the symbol's file by its path. */
  Path: 'path',
  /** `from` only lists the symbol, as a router does a procedure. linker/edges/listings.ts takes such a row out. */
  Listing: 'listing',
} as const;
export type Explained = (typeof Explained)[keyof typeof Explained];

/** The `owner` of a claim that holds for every symbol at its site. */
export const ANY_SYMBOL = '*';

/** The `targetKey` of a row whose site only registers the symbol for an entry point, and does not run it. */
export const REGISTRATION = 'registration';

/**
 * The `targetKey` of a row whose site registers the symbol for routes that outside code serves. Those are no known entry
 * points, so the radius stays open, but only a test that sends a request can run the symbol.
 */
export const FOR_OUTSIDE_ROUTES = 'outside routes';
