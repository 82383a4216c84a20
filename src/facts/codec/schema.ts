// The codec for facts: how a file's facts become bytes, for the cache and for passing between threads.
//
// Facts are a graph with cycles (a scope holds declarations, which point back at it), so JSON will not do. The tables
// in this file name the fields of every kind of object, and the type checker makes sure that they name them all.
// ./encoder.ts and ./decoder.ts generate their code from the tables, so a new field is added here and nowhere else in
// the codec, unless it belongs to `FileFacts` itself.
//
// A file has two sections: `FILE`, which other files can see, and `OWN_FACTS`, which only its own linking reads and
// which is decoded on demand. A section is the byte length of its texts, the texts as a JSON array, and a stream of
// tokens, each a variable-length integer. `FORMS` says what the tokens mean. The two are compressed together.
//
// For example, the expression `cart.sum` is the token that announces a `member`. Its fields come later, when its turn
// comes: a token that announces a `name`, a token for the text `sum`, and a 0 because nothing narrows it.
import type {
  Annotation,
  Base,
  BlindSpotFacts,
  Context,
  Declaration,
  Expression,
  FileFacts,
  RecordEntry,
  Reference,
  Scope,
  Signature,
  Span,
  Store,
  StringSpan,
  SymbolFacts,
  Test,
  ValueCall,
  Write,
} from '../facts';

/** The kinds of object that several others can point at, and that so must keep their identity. */
export type Family = 'file' | 'symbol' | 'scope' | 'declaration' | 'expression' | 'context';

/** How one field is stored. Any value but a number, a flag or a scope's names may be undefined. */
export type Field =
  | 'number'
  | 'flag'
  | 'text'
  /** Text that seldom repeats within a file. */
  | 'rareText'
  /** A symbol's id, which starts with the file's path. */
  | 'id'
  | 'names'
  | Family
  | { list: Field }
  | { record: Fields }
  | { oneOf: Readonly<Record<string, Fields>> };

export type Fields = Readonly<Record<string, Field>>;

type FieldsOf<T> = { readonly [Key in keyof T]-?: Field };
type KindsOf<T extends { kind: string }> = {
  readonly [Kind in T['kind']]: FieldsOf<Omit<Extract<T, { kind: Kind }>, 'kind'>>;
};

const record = <T>(fields: FieldsOf<T>): Field => ({ record: fields });
const expressions: Field = { list: 'expression' };
const declarations: Field = { list: 'declaration' };
const spans: Field = { list: record<Pick<Span, 'start' | 'end'>>({ start: 'number', end: 'number' }) };

const TESTS: KindsOf<Test> = {
  instance: { class: 'expression' },
  guard: { call: 'expression', position: 'number' },
  tag: { field: 'text', text: 'text' },
  assigned: { value: 'expression' },
  stale: { plain: 'expression', file: 'file', keysHere: { list: 'text' } },
};

const EXPRESSIONS: KindsOf<Expression> = {
  name: { name: 'text', scope: 'scope', narrowed: 'expression' },
  member: { object: 'expression', name: 'text', narrowed: 'expression', scope: 'scope' },
  call: {
    callee: 'expression',
    args: expressions,
    labels: { list: 'text' },
    at: { list: 'number' },
    typeArgs: expressions,
    form: 'text',
    hasTrailingLambda: 'flag',
    context: 'context',
  },
  string: {
    text: 'text',
    spans: { list: record<StringSpan>({ hole: 'expression', text: 'text' }) },
    at: 'number',
    from: 'symbol',
    inferredAs: 'expression',
    mayBeCalled: 'flag',
  },
  list: { items: expressions, inferredAs: 'expression' },
  record: {
    entries: { list: record<RecordEntry>({ key: 'expression', value: 'expression' }) },
    inferredAs: 'expression',
  },
  unknown: {},
  nothing: {},
  text: { text: 'text' },
  builtin: { name: 'text', args: expressions, truth: 'text' },
  tuple: { items: expressions },
  module: { specifier: 'text', file: 'file' },
  declared: { declaration: 'declaration' },
  self: { owner: 'declaration', isStatic: 'flag' },
  super: { owner: 'declaration', isStatic: 'flag', after: 'expression' },
  union: { options: expressions },
  intersection: { options: expressions },
  index: { object: 'expression', key: 'expression' },
  item: { of: 'expression', position: 'number' },
  element: { of: 'expression' },
  await: { of: 'expression' },
  typed: { type: 'expression' },
  typeOf: { value: 'expression' },
  applied: { base: 'expression', args: expressions },
  special: { operator: 'text', operands: expressions },
  refined: { of: 'expression', test: { oneOf: TESTS }, holds: 'flag' },
};

const CONTEXTS: KindsOf<Context> = {
  argument: { call: 'expression', position: 'number' },
  type: { type: 'expression' },
  target: { target: 'expression' },
  member: { object: 'declaration', name: 'text' },
  element: { collection: 'context' },
  result: { function: 'declaration' },
};

const DECLARATION: FieldsOf<Declaration> = {
  kind: 'text',
  name: 'text',
  scope: 'scope',
  flags: 'number',
  at: 'number',
  symbol: 'symbol',
  type: 'expression',
  value: 'expression',
  initializer: 'expression',
  annotations: { list: record<Annotation>({ call: 'expression', at: 'number', isForTools: 'flag' }) },
  typeParameters: declarations,
  signature: record<Signature>({
    parameters: declarations,
    returns: 'expression',
    receiver: 'expression',
    guard: record<NonNullable<Signature['guard']>>({ parameter: 'number', type: 'expression' }),
  }),
  members: 'scope',
  bases: { list: record<Base>({ relation: 'text', type: 'expression' }) },
  context: 'context',
};

const SCOPE: FieldsOf<Scope> = {
  kind: 'text',
  file: 'file',
  parent: 'scope',
  owner: 'declaration',
  names: 'names',
  wildcards: expressions,
};

const SYMBOL: FieldsOf<SymbolFacts> = {
  index: 'number',
  id: 'id',
  kind: 'text',
  name: 'text',
  parent: 'symbol',
  at: 'number',
  spans: { list: record<Span>({ start: 'number', bodyStart: 'number', end: 'number' }) },
  signature: 'rareText',
  flags: 'number',
  declarations,
};

/** The first section: what other files can see. The path comes before any id. */
export const FILE: FieldsOf<
  Omit<
    FileFacts,
    | 'references'
    | 'mentions'
    | 'stores'
    | 'records'
    | 'valueCalls'
    | 'writes'
    | 'tryBlocks'
    | 'branches'
    | 'cases'
    | 'loops'
    | 'blindSpots'
    | 'lineStarts'
  >
> = {
  path: 'text',
  language: 'text',
  isTest: 'flag',
  symbols: { list: 'symbol' },
  scope: 'scope',
  exports: 'scope',
  classes: declarations,
  provides: { list: 'text' },
};

export type OwnFacts = Omit<FileFacts, keyof typeof FILE>;

/** The second section: what only the file's own linking reads. */
export const OWN_FACTS: FieldsOf<OwnFacts> = {
  references: {
    list: record<Reference>({
      role: 'text',
      expression: 'expression',
      at: 'number',
      from: 'symbol',
      callback: 'declaration',
      receiver: record<NonNullable<Reference['receiver']>>({ at: 'number' }),
      binding: 'text',
      isMethod: 'flag',
    }),
  },
  mentions: expressions,
  stores: {
    list: record<Store>({
      object: 'expression',
      key: 'expression',
      field: 'text',
      value: 'expression',
      at: 'number',
      from: 'symbol',
    }),
  },
  records: { list: record<FileFacts['records'][number]>({ value: 'expression', at: 'number', from: 'symbol' }) },
  valueCalls: { list: record<ValueCall>({ at: 'number', from: 'symbol', call: 'expression' }) },
  writes: { list: record<Write>({ target: 'expression', value: 'expression', at: 'number', from: 'symbol' }) },
  tryBlocks: spans,
  branches: spans,
  cases: {
    list: record<FileFacts['cases'][number]>({
      subject: 'expression',
      labels: expressions,
      at: 'number',
      from: 'symbol',
      start: 'number',
      end: 'number',
    }),
  },
  loops: spans,
  blindSpots: {
    list: record<BlindSpotFacts>({
      kind: 'text',
      from: 'symbol',
      at: 'number',
      reason: 'text',
      receiver: 'expression',
      prefix: 'text',
    }),
  },
  lineStarts: { list: 'number' },
};

export interface Form {
  family: Family;
  /** Set only in the families that have a form for each kind: expressions and contexts. */
  kind?: string;
  fields: Fields;
}

const formsOf = (family: Family, kinds: Readonly<Record<string, Fields>>): Form[] =>
  Object.entries(kinds).map(([kind, fields]) => ({ family, kind, fields }));

/**
 * The layouts of the objects that keep their identity.
 *
 * Objects are written breadth first. A token announces an object, and its fields follow those of the objects that were
 * announced before it. So neither side recurses, and a cycle is just a reference to an announced object.
 *
 * - For an object, the token is 0 for undefined, or a form's index plus 1 to announce a new object. A token of
 *   `FIRST_REFERENCE` or more refers to an earlier object, by how far back it was announced.
 * - For a text, the token is 0 for undefined, 1 for the next new text, or an earlier text's index plus 2.
 * - A list starts with its length plus 1, or is 0 for undefined.
 */
export const FORMS: readonly Form[] = [
  { family: 'symbol', fields: SYMBOL },
  { family: 'scope', fields: SCOPE },
  { family: 'declaration', fields: DECLARATION },
  ...formsOf('expression', EXPRESSIONS),
  ...formsOf('context', CONTEXTS),
];

export const FIRST_REFERENCE = FORMS.length + 1;
