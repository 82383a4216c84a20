// The calls in a class's body that define methods, and so have to be known while a file is parsed. Each is matched by its
// name as it is written. extract/macros.ts and extract/library-macros.ts apply them.

export interface Accessors {
  /** Patterns for the names of the methods, in which `*` is a name that is given. One that ends in `=` is a writer. */
  names: readonly string[];
  /** They are methods of the class too, and keep their value in a class variable. */
  isShared?: true;
  /** Only the first argument is a name. */
  takesOne?: true;
}

const READER = ['*'];
const WRITER = ['*='];
const BOTH = ['*', '*='];

export const ACCESSORS: ReadonlyMap<string, Accessors> = new Map<string, Accessors>([
  ['attr', { names: READER }],
  ['attr_reader', { names: READER }],
  ['attr_writer', { names: WRITER }],
  ['attr_accessor', { names: BOTH }],
  // Active Support and Active Model.
  ['attribute', { names: BOTH, takesOne: true }],
  ['class_attribute', { names: [...BOTH, '*?'], isShared: true }],
  ...['cattr', 'mattr', 'thread_mattr', 'thread_cattr'].flatMap((prefix): [string, Accessors][] => [
    [`${prefix}_reader`, { names: READER, isShared: true }],
    [`${prefix}_writer`, { names: WRITER, isShared: true }],
    [`${prefix}_accessor`, { names: BOTH, isShared: true }],
  ]),
]);

export interface Association {
  /** The method gives a query for several records, and its name is a plural. */
  isCollection: boolean;
  /** Patterns for the other methods, in which `*` is the name and `%` its singular. They share the reader's symbol. */
  others: readonly string[];
}

const ONE: Association = { isCollection: false, others: ['*=', 'build_*', 'create_*', 'create_*!', 'reload_*'] };
const MANY: Association = { isCollection: true, others: ['*=', '%_ids', '%_ids='] };

/** Active Record's associations. The class is `class_name`, or else is named after `source` or the association. */
export const ASSOCIATIONS: ReadonlyMap<string, Association> = new Map([
  ['belongs_to', ONE],
  ['has_one', ONE],
  ['has_many', MANY],
  ['has_and_belongs_to_many', MANY],
]);

/** The method of a model that gives a query for all its records. Associations and scopes give such a query. */
export const ALL_RECORDS = 'all';

/** The macros that register methods or blocks, which a framework then runs on an instance. */
export const CALLBACKS =
  /^((prepend_|append_)?(before|after|around)_\w+|validate|validates(_each|_with)?|rescue_from|layout)$/;
/** The macros that list methods for a framework without running them. */
export const LISTS_METHODS = /^(skip_(before|after|around)_action|helper_method)$/;

/** The macros whose block runs on the class. Those of other macros, such as callbacks, mostly run on an instance. */
export const CLASS_BLOCKS = /^(scope|default_scope|with_options|included|prepended|has_many|has_one|belongs_to)$/;
