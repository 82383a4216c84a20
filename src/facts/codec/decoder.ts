// Turns bytes back into a file's facts. ./schema.ts describes the format.
//
// The decoder makes objects with constructors and `Array(n)`, never with a literal or `new Array`. For those two, V8
// learns during a cold index that the objects live long (allocation-site pretenuring). It then allocates the facts of
// every later edit in its old space, where they pile up as garbage.
import { expand } from '../../common/compression';
import type {
  BlindSpotFacts,
  Declaration,
  FileFacts,
  Reference,
  Scope,
  Store,
  StringLiteral,
  SymbolFacts,
} from '../facts';
import { FILE, FIRST_REFERENCE, FORMS, OWN_FACTS, type Field, type Fields, type OwnFacts } from './schema';

type Fill = (reader: Reader, object: object) => void;

/** The functions that generated code calls. Each is declared once. */
class Helpers {
  private readonly sources: string[] = [];
  private readonly makers: string[] = [];

  /** Declares a function, and returns its name. `source` starts at the parameter list. */
  function(source: string): string {
    if (!this.sources.includes(source)) this.sources.push(source);
    return `helper${this.sources.indexOf(source)}`;
  }

  /** An expression that makes a plain object. */
  object(fields: readonly (readonly [key: string, code: string])[]): string {
    const assignments = fields.map(([key], at) => `this.${key} = v${at};`);
    const maker = this.function(`(${fields.map((_, at) => `v${at}`).join()}) {${assignments.join('')}}`);
    if (!this.makers.includes(maker)) this.makers.push(maker);
    return `new ${maker}(${fields.map(([, code]) => code).join()})`;
  }

  declarations(): string {
    const functions = this.sources.map((source, index) => `function helper${index}${source}`);
    return [...functions, ...this.makers.map((maker) => `${maker}.prototype = Object.prototype;`)].join('\n');
  }
}

/** An expression that reads a field. */
function codeFor(field: Field, helpers: Helpers): string {
  if (field === 'file') return 'r.file';
  if (field === 'flag') return 'r.number() === 1';
  if (field === 'id') return 'r.file.path + r.text()';
  if (field === 'number' || field === 'names') return `r.${field}()`;
  if (typeof field === 'string') return field === 'text' || field === 'rareText' ? 'r.text()' : 'r.object()';
  const read = (fields: Fields): [string, string][] =>
    Object.entries(fields).map(([key, each]) => [key, codeFor(each, helpers)]);
  let body: string;
  if ('record' in field) return `(r.number() ? ${helpers.object(read(field.record))} : undefined)`;
  if ('list' in field) {
    const fill = `for (let i = 0; i < n - 1; i++) list[i] = ${codeFor(field.list, helpers)};`;
    body = `const list = Array(n - 1); ${fill} return list;`;
  } else {
    body = Object.entries(field.oneOf)
      .map(
        ([kind, fields], at) =>
          `if (n === ${at + 1}) return ${helpers.object([['kind', `'${kind}'`], ...read(fields)])};`,
      )
      .join('');
  }
  return `${helpers.function(`(r) { const n = r.number(); if (n === 0) return undefined; ${body} }`)}(r)`;
}

/** Generates the readers from the schema, so that each form has one hidden class with its fields inline. */
function generate(): { creators: (() => object)[]; fillers: Fill[]; sections: Fill[] } {
  const helpers = new Helpers();
  const filler = (fields: Fields): string => {
    const statements = Object.entries(fields).map(([key, field]) => `o.${key} = ${codeFor(field, helpers)};`);
    return `(r, o) => {${statements.join('')}}`;
  };
  const creators = FORMS.map(({ kind, fields }) => {
    const blanks = Object.entries(fields).map(([key, field]) => [key, field === 'number' ? '0' : 'undefined'] as const);
    return `() => ${helpers.object(kind ? [['kind', `'${kind}'`], ...blanks] : blanks)}`;
  });
  const fillers = FORMS.map(({ fields }) => filler(fields));
  const sections = [FILE, OWN_FACTS].map(filler);
  const result = `{creators: [${creators.join()}], fillers: [${fillers.join()}], sections: [${sections.join()}]}`;
  return new Function(`${helpers.declarations()}\nreturn ${result};`)();
}

/** Made on first use: a question on a warm cache decodes no facts. */
let code: ReturnType<typeof generate> | undefined;

const NO_NAMES = new Map<string, Declaration[]>();

/** Reads one section. The bytes are trusted, because the cache has verified their checksum. */
class Reader {
  private readonly creators = (code ??= generate()).creators;
  private readonly forms: number[] = [];
  readonly texts: string[];
  private nextText: number;
  position: number;

  constructor(
    private readonly bytes: Buffer,
    start: number,
    readonly file: FileFacts,
    private readonly objects: object[],
    earlierTexts: readonly string[],
  ) {
    this.position = start + 4 + bytes.readUInt32LE(start);
    this.texts = earlierTexts.concat(JSON.parse(bytes.toString('utf8', start + 4, this.position)) as string[]);
    this.nextText = earlierTexts.length;
  }

  read(section: number, into: object): void {
    const { fillers, sections } = code!;
    const { objects, forms } = this;
    const first = objects.length;
    sections[section]!(this, into);
    for (let i = 0; i < forms.length; i++) fillers[forms[i]!]!(this, objects[first + i]!);
  }

  number(): number {
    const { bytes } = this;
    let byte = bytes[this.position++]!;
    let value = byte & 0x7f;
    for (let shift = 7; byte > 0x7f; shift += 7) {
      byte = bytes[this.position++]!;
      value |= (byte & 0x7f) << shift;
    }
    return value;
  }

  text(): string | undefined {
    const token = this.number();
    return token === 0 ? undefined : this.texts[token === 1 ? this.nextText++ : token - 2];
  }

  object(): object | undefined {
    const token = this.number();
    if (token === 0) return undefined;
    const { objects } = this;
    if (token >= FIRST_REFERENCE) return objects[objects.length - 1 + FIRST_REFERENCE - token];
    const object = this.creators[token - 1]!();
    this.forms.push(token - 1);
    objects.push(object);
    return object;
  }

  names(): Map<string, Declaration[]> {
    let left = this.number();
    if (!left) return NO_NAMES;
    const names = new Map<string, Declaration[]>();
    for (; left > 0; left--) {
      const name = this.text()!;
      const declarations = Array<Declaration>(this.number());
      for (let i = 0; i < declarations.length; i++) declarations[i] = this.object() as Declaration;
      names.set(name, declarations);
    }
    return names;
  }
}

/** The inverse of `encodeFacts`. The second section, about half of the facts, is decoded on first use. */
export class StoredFacts implements FileFacts {
  path!: string;
  language!: string;
  isTest!: boolean;
  symbols!: SymbolFacts[];
  scope!: Scope;
  exports: Scope | undefined;
  classes!: Declaration[];
  provides!: string[];
  private readonly bytes: Buffer;
  /** The objects and texts of the first section, which the second section can refer to. */
  private readonly objects = Array<object>(0);
  private readonly texts: readonly string[];
  private readonly ownStart: number;
  private own: OwnFacts | undefined = undefined;

  constructor(encoded: Uint8Array) {
    this.bytes = expand(encoded);
    const reader = new Reader(this.bytes, 0, this, this.objects, []);
    reader.read(0, this);
    this.texts = reader.texts;
    this.ownStart = reader.position;
  }

  get references(): Reference[] {
    return this.ownFacts().references;
  }

  get mentions(): StringLiteral[] {
    return this.ownFacts().mentions;
  }

  get records(): FileFacts['records'] {
    return this.ownFacts().records;
  }

  get stores(): Store[] {
    return this.ownFacts().stores;
  }

  get valueCalls(): FileFacts['valueCalls'] {
    return this.ownFacts().valueCalls;
  }

  get writes(): FileFacts['writes'] {
    return this.ownFacts().writes;
  }

  get tryBlocks(): FileFacts['tryBlocks'] {
    return this.ownFacts().tryBlocks;
  }

  get branches(): FileFacts['branches'] {
    return this.ownFacts().branches;
  }

  get cases(): FileFacts['cases'] {
    return this.ownFacts().cases;
  }

  get loops(): FileFacts['loops'] {
    return this.ownFacts().loops;
  }

  get blindSpots(): BlindSpotFacts[] {
    return this.ownFacts().blindSpots;
  }

  get lineStarts(): number[] {
    return this.ownFacts().lineStarts;
  }

  /** Frees the decoded second section. It is decoded again if it is asked for. */
  trim(): void {
    this.own = undefined;
  }

  private ownFacts(): OwnFacts {
    if (this.own) return this.own;
    const own: OwnFacts = {
      references: [],
      mentions: [],
      stores: [],
      records: [],
      valueCalls: [],
      writes: [],
      tryBlocks: [],
      branches: [],
      cases: [],
      loops: [],
      blindSpots: [],
      lineStarts: [],
    };
    new Reader(this.bytes, this.ownStart, this, this.objects.slice(), this.texts).read(1, own);
    return (this.own = own);
  }
}
