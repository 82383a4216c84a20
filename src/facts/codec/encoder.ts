// Turns a file's facts into bytes. ./schema.ts describes the format.
import { compress } from '../../common/compression';
import type { Declaration, FileFacts } from '../facts';
import { FILE, FIRST_REFERENCE, FORMS, OWN_FACTS, type Field, type Fields } from './schema';

type Write = (writer: Writer, object: never) => void;

const formOf = (family: string): number => FORMS.findIndex((form) => form.family === family);
const DECLARATION_FORM = formOf('declaration');
const kindsOf = (family: string): Map<string | undefined, number> =>
  new Map(FORMS.flatMap((form, index) => (form.family === family ? [[form.kind, index]] : [])));
const EXPRESSION_FORMS = kindsOf('expression');
const CONTEXT_FORMS = kindsOf('context');

/** Statements that write `value`. The variables are named by depth. */
function codeFor(field: Field, value: string, depth: number): string {
  if (field === 'file') return '';
  if (field === 'symbol' || field === 'scope' || field === 'declaration')
    return `w.object(${value}, ${formOf(field)});`;
  if (typeof field === 'string')
    return `w.${field === 'flag' ? 'number' : field}(${field === 'flag' ? '+' : ''}${value});`;
  const [held, index] = [`v${depth}`, `i${depth}`];
  const inner = (fields: Fields): string => codeForAll(fields, held, depth + 1);
  let present: string;
  if ('list' in field) {
    const item = codeFor(field.list, `${held}[${index}]`, depth + 1);
    present = `w.number(${held}.length + 1); for (let ${index} = 0; ${index} < ${held}.length; ${index}++) {${item}}`;
  } else if ('record' in field) {
    present = `w.number(1); ${inner(field.record)}`;
  } else {
    present = Object.entries(field.oneOf)
      .map(([kind, fields], at) => `if (${held}.kind === '${kind}') {w.number(${at + 1}); ${inner(fields)}}`)
      .join(' else ');
  }
  return `{const ${held} = ${value}; if (${held} === undefined) w.number(0); else {${present}}}`;
}

function codeForAll(fields: Fields, object: string, depth: number): string {
  return Object.entries(fields)
    .map(([key, field]) => codeFor(field, `${object}.${key}`, depth))
    .join('');
}

/** Generates a writer for one form. Each writer then meets objects of only one hidden class, which keeps it fast. */
const writerFor = (fields: Fields): Write => new Function('w', 'o', codeForAll(fields, 'o', 0)) as Write;

const WRITERS = FORMS.map(({ fields }) => writerFor(fields));
const SECTIONS = [FILE, OWN_FACTS].map(writerFor);

let scratch = new Uint8Array(1 << 16);

class Writer {
  private readonly objects: object[] = [];
  private readonly forms: number[] = [];
  private written = 0;
  private readonly indices = new Map<object, number>();
  private readonly textIndices = new Map<string, number>();
  private newTexts: string[] = [];
  private texts = 0;
  private bytes = scratch;
  private length = 0;

  constructor(private readonly file: FileFacts) {}

  /** A section is the length of its texts, the texts as JSON, and the tokens. */
  encode(): Uint8Array {
    const sections = SECTIONS.map((write) => {
      const start = this.length;
      write(this, this.file as never);
      this.writeAnnounced();
      const json = JSON.stringify(this.newTexts);
      this.newTexts = [];
      return { json, jsonBytes: Buffer.byteLength(json), start, end: this.length };
    });
    const encoded = Buffer.allocUnsafe(sections.reduce((sum, each) => sum + 4 + each.jsonBytes, this.length));
    let at = 0;
    for (const { json, jsonBytes, start, end } of sections) {
      at = encoded.writeUInt32LE(jsonBytes, at);
      at += encoded.write(json, at);
      encoded.set(this.bytes.subarray(start, end), at);
      at += end - start;
    }
    return encoded;
  }

  private writeAnnounced(): void {
    const { objects, forms } = this;
    for (; this.written < objects.length; this.written++)
      WRITERS[forms[this.written]!]!(this, objects[this.written] as never);
  }

  number(value: number): void {
    if (this.length + 5 > this.bytes.length) {
      scratch = new Uint8Array(this.bytes.length * 2);
      scratch.set(this.bytes);
      this.bytes = scratch;
    }
    const { bytes } = this;
    let { length } = this;
    let rest = value | 0;
    for (; rest & ~0x7f; rest >>>= 7) bytes[length++] = rest | 0x80;
    bytes[length] = rest;
    this.length = length + 1;
  }

  text(text: string | undefined): void {
    if (text === undefined) return this.number(0);
    const index = this.textIndices.get(text);
    if (index !== undefined) return this.number(index + 2);
    this.textIndices.set(text, this.texts);
    this.rareText(text);
  }

  rareText(text: string): void {
    this.newTexts.push(text);
    this.texts++;
    this.number(1);
  }

  id(id: string): void {
    this.rareText(id.slice(this.file.path.length));
  }

  names(names: ReadonlyMap<string, readonly Declaration[]>): void {
    this.number(names.size);
    names.forEach((declarations, name) => {
      this.text(name);
      this.number(declarations.length);
      for (let i = 0; i < declarations.length; i++) this.object(declarations[i], DECLARATION_FORM);
    });
  }

  expression(expression: { kind: string } | undefined): void {
    if (expression === undefined) this.number(0);
    else if (!this.repeat(expression)) this.announce(expression, EXPRESSION_FORMS.get(expression.kind)!);
  }

  context(context: { kind: string } | undefined): void {
    if (context === undefined) this.number(0);
    else if (!this.repeat(context)) this.announce(context, CONTEXT_FORMS.get(context.kind)!);
  }

  object(object: object | undefined, form: number): void {
    if (object === undefined) this.number(0);
    else if (!this.repeat(object)) this.announce(object, form);
  }

  private repeat(object: object): boolean {
    const index = this.indices.get(object);
    if (index === undefined) return false;
    this.number(FIRST_REFERENCE + this.objects.length - 1 - index);
    return true;
  }

  private announce(object: object, form: number): void {
    this.indices.set(object, this.objects.push(object) - 1);
    this.forms.push(form);
    this.number(form + 1);
  }
}

export function encodeFacts(file: FileFacts): Uint8Array {
  return compress(new Writer(file).encode());
}
