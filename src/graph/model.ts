import type { Channel, Row } from './rows';

/** `<file>#<dotted path of enclosing named declarations>`, or `<file>` for the file's own symbol. */
export type SymbolId = string;

export const SYMBOL_KINDS = [
  'file',
  'namespace',
  'class',
  'interface',
  'enum',
  'type',
  'function',
  'method',
  'constructor',
  'property',
  'field',
  'variable',
  'suite',
  'test',
] as const;
export type SymbolKind = (typeof SYMBOL_KINDS)[number];

/**
 * The kinds of edge, each with its family. Walks go by the family: a `use` is followed and dispatches to overrides, an
 * `import` ends its path, and `inheritance` is part of a file's outline. To add a kind, add it here. The compiler then
 * asks for its weight and its verb.
 */
export const EDGE_FAMILIES = {
  calls: 'use',
  references: 'use',
  imports: 'import',
  extends: 'inheritance',
  implements: 'inheritance',
  overrides: 'inheritance',
  triggers: 'use',
} as const;
export type EdgeKind = keyof typeof EDGE_FAMILIES;
export type EdgeFamily = (typeof EDGE_FAMILIES)[EdgeKind];
export const EDGE_KINDS = Object.keys(EDGE_FAMILIES) as readonly EdgeKind[];

export function kindsIn(family: EdgeFamily): EdgeKind[] {
  return EDGE_KINDS.filter((kind) => EDGE_FAMILIES[kind] === family);
}

export type Confidence = 'exact' | 'likely' | 'possible';

/** Lines and columns count from 1, columns in UTF-16 units. */
export interface Site {
  line: number;
  column: number;
}

/** A line of a file, whose path is relative to the root. The column is given where it is known. */
export interface Place {
  file: string;
  line: number;
  column?: number;
}

/** A place or, without a line, a whole file. */
export type PlaceOrFile = Pick<Place, 'file'> & Partial<Place>;

export const SymbolFlag = {
  Static: 1,
  /**
   * Run by the language without being named (operators, iteration, conversion), so any code with an instance may run
   * it.
   */
  Implicit: 2,
  /** Declared by an assignment inside another symbol (`self.x = 1`). Those lines belong to that other symbol. */
  Assigned: 4,
  /** Run by the test framework for every test in its parent: set-up, tear-down, an automatic fixture. */
  TestHook: 8,
  /** Sits in test code although its file is not a test file, as in an inline test module. */
  InTest: 16,
  /** A class with a base class outside the workspace, or a member of such a class. The base class may use it. */
  ForLibrary: 32,
  /** Bears an annotation, attribute or decorator by which a framework may find and call it. */
  Annotated: 64,
  /** Decorated only by functions of the workspace, which may keep it in a registry. */
  Wrapped: 128,
  /** Declared inside an argument of a call into outside code. */
  Handed: 256,
  /** Visible to any code that loads its module, in a language that can load a module by its path. */
  Exported: 512,
  Private: 1024,
  /** A class that is notified when each of its subclasses is defined, and may keep them in a registry. */
  Registers: 2048,
  /** A field whose declaration gives it a value. */
  HasValue: 1 << 12,

  // Walks do not need the rest, so they are in a symbol's `flags` but not in its packed bits. `hasFlag` reads either.
  Protected: 1 << 13,
  /** A member that values of the enclosing type may lack. */
  Optional: 1 << 14,
  /** A class that cannot be instantiated, or a member of a class that its subclasses must give. */
  Abstract: 1 << 15,
  /** The type of an annotation or attribute. */
  AnnotationType: 1 << 16,
  /** An annotation type that turns the annotated method into a test. */
  MarksTests: 1 << 17,
  /** A method of a kind that libraries and templates look up by name, such as a getter, or a field that stands for one. */
  FoundByName: 1 << 18,
  /** A variable whose value is a type, such as `Callable[[], int]`. */
  NamesType: 1 << 19,
  /** A key of a settings file. With `ForLibrary`, the framework reads it too. */
  Setting: 1 << 20,
  /** A document whose format does not account for all that it names, so that it is searched as text too. */
  PartlyRead: 1 << 21,
  /** A property that only keeps a value, as a field does. */
  Stored: 1 << 26,
  /** A function or property that is used as a member of another type than the one, if any, which declares it. */
  Extension: 1 << 27,
  /** It only declares a function or variable. The definition, if the workspace has it, is another symbol with an edge to this. */
  Prototype: 1 << 28,
  /** A function that a program's linker finds by its plain name, so that code in another language can call it. */
  Linkable: 1 << 29,
  /** Its library exports it, or a loader finds it by its name or by an attribute. */
  ForLoader: 1 << 30,
} as const;

/** The API paths of the outside code that may run a symbol, where they could be traced. Only the first few are kept. */
export interface OutsideUsers {
  /** The annotations of an `Annotated` symbol. */
  annotations?: string[];
  /** The outside base classes of a class that is `ForLibrary`, or whose members are. */
  bases?: string[];
}

export interface CodeSymbol {
  id: SymbolId;
  kind: SymbolKind;
  name: string;
  file: string;
  /** Position of the name. */
  line: number;
  column: number;
  startLine: number;
  endLine: number;
  /** First and last lines of further declarations of the same symbol: a setter, a merged namespace. */
  otherRanges?: [number, number][];
  outsideUsers?: OutsideUsers;
  /** The declaration up to its body, on one line and clipped. It is for display: what analysis needs is in `flags`. */
  signature: string;
  flags: number;
}

/**
 * Points from the dependent to what it depends on; the sites are in the file of `from`.
 * - An import statement gives an `imports` edge from its file to the imported file, and one to each symbol it names.
 * - Construction gives a `calls` edge to the class, and one to the constructor that runs if there is one.
 */
export interface Edge {
  kind: EdgeKind;
  from: SymbolId;
  to: SymbolId;
  confidence: Confidence;
  sites: Site[];
  /** Only in a walk's answer: `from` constructs a class, and so runs the initializer of the field `to`. */
  initializes?: true;
  /** For an edge that a join made, the channel by which `from` reaches `to`. */
  channel?: Channel;
}

/** Something that the analysis could not see, so that an answer may be incomplete. */
export interface Gap {
  file: string;
  line?: number;
  reason: string;
}

/** A use of a name that the linker could not bind. It counts as a `possible` edge to each symbol of that name. */
export interface UnresolvedUse extends Site {
  /** Index into the file's symbols. */
  from: number;
  name: string;
  isCall: boolean;
  /** `x.name` on a receiver of unknown type, as opposed to a bare name that nothing in scope declares. */
  isMember: boolean;
}

/** A name that no compiler would bind to a workspace symbol, but through which the running program may reach one. */
export interface Mention extends UnresolvedUse {
  /**
   * - `string`: the text of a string literal.
   * - `outsideValue`: a member of a value from outside the workspace.
   * - `import`: the package of an outside module that is imported.
   * - `handedInstance`: the id of a class, an instance of which is passed to outside code.
   * - `passedFunction`: the id of a function that is passed to another of the workspace, or stored in one of its objects.
   * - `valueCall`: a parameter or local variable that is called, and may hold any function. An expression has no name.
   *   Without `isCall`, it is passed to outside code, which may call it.
   */
  source: 'string' | 'outsideValue' | 'import' | 'handedInstance' | 'passedFunction' | 'valueCall';
}

/** Code that can reach symbols without naming them, or that was not read. Users see the relevant ones as gaps. */
export interface BlindSpot {
  kind:
    | 'syntaxError'
    | 'dynamicImport'
    | 'unresolvedImport'
    | 'reflection'
    | 'handedModule'
    | 'generatedCode'
    | 'subclasses';
  /** Index into the file's symbols. */
  from: number;
  line: number;
  reason: string;
  /** The files and symbols whose members the code can reach, where that is known: `getattr(handlers, name)`. */
  within?: SymbolId[];
  /** What the reached name or path starts with, where that is known: `getattr(self, 'visit_' + kind)`. */
  prefix?: string;
}

export interface FileEdge {
  kind: EdgeKind;
  /** Index into the file's symbols. */
  from: number;
  /**
   * Set where the class `from` makes a member that it inherits override one of another base, as a mixin does.
   * The edge then starts at that member, which may be in another file, and has no sites.
   */
  inherited?: SymbolId;
  /** Every site names exactly the member that runs (`super.save()`), so the call is not dispatched to overrides. */
  isStatic?: true;
  /** At some site, outside code may run `to`: it is passed to outside code, or used by a callback that is. */
  isHanded?: true;
  /** Some site is in a function without a symbol, which may be passed on and run by other code than `from`. */
  isInCallback?: true;
  /** Every site names `to` only for its type, as `typeof load` and an import of types do. */
  isTypeQuery?: true;
  /** No site can bear on the type of `from`. Set only in a language that has type queries. */
  isBehindType?: true;
  to: SymbolId;
  confidence: Exclude<Confidence, 'possible'>;
  /** Line, column, line, column, ... */
  sites: number[];
}

/** One file's part of the graph: the unit of linking, of storage and of updates. */
export interface LinkedFile {
  path: string;
  language: string;
  isTest: boolean;
  /** In source order. The first is the symbol of the file itself. */
  symbols: CodeSymbol[];
  /** For each symbol, the index of the enclosing symbol, or -1 for the file itself. */
  parents: number[];
  edges: FileEdge[];
  unresolved: UnresolvedUse[];
  mentions: Mention[];
  blindSpots: BlindSpot[];
  /** The rows that the file contributes to the joins. */
  rows?: Row[];
  /** Only in a workspace of several folders: the top of its own, then those of the folders that it sees or uses. */
  folders?: string[];
}

export function toSites(flat: readonly number[]): Site[] {
  const sites: Site[] = [];
  for (let i = 0; i < flat.length; i += 2) sites.push({ line: flat[i]!, column: flat[i + 1]! });
  return sites;
}
