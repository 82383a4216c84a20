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
} from '../facts';

// The stored form of facts. `facts-encoder.ts` and `facts-decoder.ts` generate their code from these tables, and the
// type checker sees to it that the tables name every field.

/** Objects that several others can point at, and so keep their identity. */
export type Family = 'file' | 'symbol' | 'scope' | 'declaration' | 'expression' | 'context';

/** Any value but a number, a flag or a scope's names may be undefined. */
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

const TESTS: KindsOf<Test> = {
  instance: { class: 'expression' },
  guard: { call: 'expression', position: 'number' },
  tag: { field: 'text', text: 'text' },
  assigned: { value: 'expression' },
};

const EXPRESSIONS: KindsOf<Expression> = {
  name: { name: 'text', scope: 'scope', narrowed: 'expression' },
  member: { object: 'expression', name: 'text', narrowed: 'expression' },
  call: {
    callee: 'expression',
    args: expressions,
    labels: { list: 'text' },
    typeArgs: expressions,
    form: 'text',
    context: 'context',
  },
  string: {
    text: 'text',
    spans: { list: record<StringSpan>({ hole: 'expression', text: 'text' }) },
    at: 'number',
    from: 'symbol',
    inferredAs: 'expression',
  },
  list: { items: expressions, inferredAs: 'expression' },
  record: {
    entries: { list: record<RecordEntry>({ key: 'expression', value: 'expression' }) },
    inferredAs: 'expression',
  },
  unknown: {},
  nothing: {},
  text: { text: 'text' },
  builtin: { name: 'text', args: expressions },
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
  Omit<FileFacts, 'references' | 'mentions' | 'stores' | 'valueCalls' | 'tryBlocks' | 'blindSpots' | 'lineStarts'>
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
    }),
  },
  mentions: expressions,
  stores: { list: record<Store>({ object: 'expression', value: 'expression', at: 'number', from: 'symbol' }) },
  valueCalls: { list: record<FileFacts['valueCalls'][number]>({ at: 'number', from: 'symbol' }) },
  tryBlocks: { list: record<Pick<Span, 'start' | 'end'>>({ start: 'number', end: 'number' }) },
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
  /** For the families that have a form for each kind. */
  kind?: string;
  fields: Fields;
}

const formsOf = (family: Family, kinds: Readonly<Record<string, Fields>>): Form[] =>
  Object.entries(kinds).map(([kind, fields]) => ({ family, kind, fields }));

/**
 * Objects are written breadth first: a token announces one, and its fields follow those of the ones before it. So
 * neither side recurses, and a cycle is just a reference to something that has been announced.
 * Where an object belongs, the token is 0 for none, 1 more than the index of a form to announce one, and from
 * `FIRST_REFERENCE` on how far back it was announced. Text is 0 for none, 1 for the next new one, or 2 more than its
 * index. A list starts with 1 more than its length.
 */
export const FORMS: readonly Form[] = [
  { family: 'symbol', fields: SYMBOL },
  { family: 'scope', fields: SCOPE },
  { family: 'declaration', fields: DECLARATION },
  ...formsOf('expression', EXPRESSIONS),
  ...formsOf('context', CONTEXTS),
];

export const FIRST_REFERENCE = FORMS.length + 1;
