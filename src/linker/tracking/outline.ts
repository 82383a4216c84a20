// Outlines: which of a file's names an edit has changed, as other files see them.
//
// An outline has an entry for each name that another file can look up: the top-level names, the exports and the members
// of named classes. An entry is a hash of all the facts that can be reached from the name's declarations without
// another recorded lookup. Positions are left out, so moving code changes nothing. After an edit the old and new
// outlines are compared, and only the files that read a changed entry are linked again (./lookups.ts).
//
// For `def total(cart): return cart.sum()`, the entry `total` covers the parameters and flags, and the entry
// `total result` covers the returned expression. A file that only calls `total` reads the first. A file that goes on to
// `total(cart).round()` reads both, so only that file is linked again when the returned expression changes.
//
// Namesakes in one file share the entry of their bare name. A member also has an entry with its class's name, which is
// what a lookup in that class reads. So renaming a function `dispose` leaves alone the callers of a method `dispose`.
import { remember } from '../../common/collections';
import { callsByFunction } from '../../facts/function-calls';
import {
  Flag,
  type Declaration,
  type FileFacts,
  type Literal,
  type Name,
  type Scope,
  type Signature,
  type SymbolFacts,
} from '../../facts/facts';
import { returnedParameters } from '../../facts/returned-parameters';

/** The special entries of an outline. Each key holds a space, so it cannot collide with a declared name. */
export const Entry = {
  wildcards: ' wildcards',
  /**
   * The content of all the file's literals, and its initializers and annotations. Inference reads none of these, so an
   * edit to a string relinks only the files that have read a text or an API path here.
   */
  contents: ' contents',
  /** What one scope has under a name. */
  declared: ({ kind, owner }: Scope, name: string): string => (kind === 'file' ? name : `${owner?.name ?? ''} ${name}`),
  result: (name: string): string => `${name} result`,
  /** Which parameters a function returns. Unlike its result, few edits of the body change that. */
  returnedParameters: (name: string): string => `${name} returned`,
  allNames: (scope: Scope): string => `${scope.owner?.name ?? ''} names`,
};

/** The digest of each entry. An edit that leaves an entry equal cannot alter an edge of a file that read it. */
export type Outline = Map<string, Digest>;

/** Separators in the hashed stream: before an object's number, after its content, and before each kind of primitive. */
const enum Mark {
  Object = 1,
  End,
  Text,
  Number,
  True,
  False,
  Nothing,
}

/** A 64-bit hash of a series of integers. Keeping the integers would take most of the memory that an edit needs. */
class Digest {
  private low = 0x811c9dc5 | 0;
  private high = 0x9e3779b9 | 0;

  add(word: number): void {
    const low = Math.imul(this.low ^ word, 0x85ebca6b);
    const high = Math.imul(this.high ^ word, 0x5bd1e995);
    this.low = low ^ (low >>> 13);
    this.high = high ^ (high >>> 15);
  }

  addPrimitive(value: unknown): void {
    if (typeof value === 'string') {
      this.add(Mark.Text);
      this.add(value.length);
      for (let i = 0; i < value.length; i++) this.add(value.charCodeAt(i));
    } else if (typeof value === 'number') {
      this.add(Mark.Number);
      this.add(value);
    } else {
      this.add(value === true ? Mark.True : value === false ? Mark.False : Mark.Nothing);
    }
  }

  addDigest({ low, high }: Digest): void {
    this.add(low);
    this.add(high);
  }

  copy(): Digest {
    return Object.assign(new Digest(), this);
  }

  equals(other: Digest | undefined): boolean {
    return this.low === other?.low && this.high === other.high;
  }
}

export function outlineOf(file: FileFacts): Outline {
  const outline: Outline = new Map();
  const contents: unknown[] = [];
  const digestOf = (entry: string): Digest => remember(outline, entry, () => new Digest());
  const add = (entry: string, roots: readonly unknown[]): Digest => {
    const digest = digestOf(entry);
    new Describer(digest, (holder, content) => contents.push(entry, holder, content)).describe(roots);
    return digest;
  };
  const scopes = file.exports ? [file.scope, file.exports] : [file.scope];
  for (const scope of scopes) {
    if (scope.wildcards) add(Entry.wildcards, [scope, scope.wildcards]);
    add(Entry.allNames(scope), [scope.owner?.symbol?.id, [...scope.names.keys()]]);
    scope.names.forEach((declarations, name) => {
      const digest = add(Entry.declared(scope, name), declarations);
      if (scope.kind !== 'file') digestOf(name).addDigest(digest);
      for (const declaration of declarations) {
        const { signature, members } = declaration;
        if (signature) add(Entry.result(name), [signature.returns]);
        const returned = returnedParameters(declaration).map((parameter) => parameter.name);
        if (returned.length) add(Entry.returnedParameters(name), [declaration.symbol?.id, returned]);
        if (members?.owner === declaration && isOutlined(members)) scopes.push(members);
      }
    });
  }
  const digest = new Digest();
  new Describer(digest, undefined).describe(contents);
  return outline.set(Entry.contents, digest);
}

/** Like an outline, with an entry for the calls in each function, by its id. Each also covers what the file imports. */
export function outlineOfCalls(file: FileFacts): Outline {
  const outline: Outline = new Map();
  const header = new Digest();
  const imports = file.references.flatMap(({ role, expression }) => (role === 'import' ? expression : []));
  new Describer(header, undefined).describe([file.isTest, imports]);
  for (const [{ symbol }, calls] of callsByFunction(file))
    if (symbol)
      new Describer(
        remember(outline, symbol.id, () => header.copy()),
        undefined,
      ).describe(calls);
  return outline;
}

export function changedEntries(before: Outline, after: Outline): string[] {
  const changed = [...before.keys()].filter((entry) => !after.has(entry));
  for (const [entry, now] of after) if (!now.equals(before.get(entry))) changed.push(entry);
  return changed;
}

/** Whether the scope's names have entries of their own. Any other scope is hashed into the entries that lead to it. */
function isOutlined({ kind, owner }: Scope): boolean {
  return kind === 'file' || (kind === 'members' && owner !== undefined && hasEntry(owner));
}

function hasEntry(declaration: Declaration): boolean {
  const { scope, name, flags } = declaration;
  return !(flags & Flag.Structural) && scope.names.get(name)?.includes(declaration) === true && isOutlined(scope);
}

const DESCRIBED_APART = new Set(['signature', 'initializer', 'annotations']);

/** Hashes a graph of facts. Objects are numbered in the order in which they are met, so cycles are safe. */
class Describer {
  private readonly numbers = new Map<object, number>();
  private readonly queue: object[] = [];

  /**
   * @param setAside Receives the parts that belong to `Entry.contents`, each with the number of the object that holds
   * it. If it is undefined, those parts are hashed with the rest.
   */
  constructor(
    private readonly digest: Digest,
    private readonly setAside: ((holder: number | undefined, content: unknown) => void) | undefined,
  ) {}

  /** Breadth first, because chains of locals can be thousands long. */
  describe(roots: readonly unknown[]): void {
    const { queue } = this;
    queue.push(roots);
    for (let i = 0; i < queue.length; i++) {
      this.content(queue[i]!);
      this.digest.add(Mark.End);
    }
  }

  private value(value: unknown): void {
    if (typeof value !== 'object' || value === null) return this.digest.addPrimitive(value);
    let number = this.numbers.get(value);
    if (number === undefined) this.numbers.set(value, (number = this.queue.push(value)));
    this.digest.add(Mark.Object);
    this.digest.add(number);
  }

  private content(object: object): void {
    if (Array.isArray(object)) {
      for (let i = 0; i < object.length; i++) this.value(object[i]);
    } else if ('typeParameters' in object) {
      this.declaration(object as Declaration);
    } else if ('names' in object) {
      this.scope(object as Scope);
    } else if ('inferredAs' in object && this.setAside) {
      this.value((object as Literal).inferredAs);
      this.setAside(this.numbers.get(object), object);
    } else if ('parent' in object) {
      this.value((object as SymbolFacts).id);
    } else if (!('symbols' in object)) {
      for (const key in object) if (key !== 'at') this.value(object[key as never]);
      if ('scope' in object) this.unlisted(object as Name);
    }
  }

  private scope(scope: Scope): void {
    this.value(scope.kind);
    this.value(scope === scope.file.exports);
    this.value(scope.owner);
    this.value(scope.parent);
    this.value(!isOutlined(scope) && scope.wildcards);
  }

  private declaration(declaration: Declaration): void {
    const { signature, members, initializer, annotations } = declaration;
    for (const key in declaration)
      if (key !== 'at' && !DESCRIBED_APART.has(key)) this.value(declaration[key as keyof Declaration]);
    if (!this.setAside) this.value([initializer, annotations]);
    else if (initializer || annotations) this.setAside(this.numbers.get(declaration), [initializer, annotations]);
    this.value(signature !== undefined);
    // The returned values of a function with an entry are hashed in `Entry.result`.
    for (const key in signature)
      if (key !== 'returns' || !hasEntry(declaration)) this.value(signature[key as keyof Signature]);
    this.value(members && !isOutlined(members) ? [...members.names] : undefined);
    this.unlisted(declaration);
  }

  /** Hashes what the name means in the enclosing scopes that have no entries, such as a function's locals. */
  private unlisted({ name, scope: innermost }: { name: string; scope: Scope }): void {
    for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
      if (!isOutlined(scope)) this.value(scope.names.get(name));
    }
  }
}
