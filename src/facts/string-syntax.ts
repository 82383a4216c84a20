// The ways of spelling a string that several languages share: escapes, indented blocks and format strings.
import { UNKNOWN_VALUE } from './expressions';
import type { Expression } from './facts';
import type { StringPart } from './literals';

const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|u\{([\da-fA-F]+)\}|U([\da-fA-F]{8})|([0-7]{1,3})|([^]))/g;
const SIMPLE_ESCAPES = new Map(
  Object.entries({ n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v', '\n': '', '\\': '\\', "'": "'", '"': '"' }),
);
const MAX_CODE_POINT = 0x10ffff;

/** @param keepsUnknown Whether the backslash stays before a character that has no escape, as in Python's `"\d"`. */
export function unescaped(written: string, keepsUnknown = false): string {
  if (!written.includes('\\')) return written;
  return written.replace(ESCAPE, (whole, ...groups: (string | undefined)[]) => {
    const [byte, unit, braced, long, octal, other] = groups;
    if (other !== undefined) return SIMPLE_ESCAPES.get(other) ?? (keepsUnknown ? whole : other);
    const code = octal === undefined ? parseInt((byte ?? unit ?? braced ?? long)!, 16) : parseInt(octal, 8);
    return code <= MAX_CODE_POINT ? String.fromCodePoint(code) : whole;
  });
}

/** The lines of a text block after its first, without the indentation that they share with each other and its end. */
export function dedented(block: string): string {
  const lines = block.split('\n').slice(1);
  const counted = lines.filter((line, index) => line.trim() || index === lines.length - 1);
  const indentation = counted.reduce((least, line) => Math.min(least, line.search(/\S|$/)), Infinity);
  return lines.map((line) => line.slice(indentation)).join('\n');
}

/** In an interpolated string, `{{` stands for `{`. */
export const withSingleBraces = (text: string): string => text.replace(/([{}])\1/g, '$1');

/** The parts of a format such as `/users/%s`. A value that is padded, quoted or picked by its number is unknown. */
export function printfParts(format: string, args: readonly Expression[]): StringPart[] {
  const waiting = [...args];
  return format.split(/(%(?:\(\w+\)|\[\d+\])?[^a-zA-Z%]*[a-zA-Z%])/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    if (piece === '%%') return '%';
    // After a named, numbered or `*` placeholder, or `%n`, the arguments do not match the placeholders one to one.
    if (/[([$*<]|^%n$/.test(piece)) waiting.length = 0;
    const value = waiting.shift();
    return (/^%[svd]$/.test(piece) && value) || UNKNOWN_VALUE;
  });
}

/** The parts of a format such as `/users/{}/{tab}`. A value with a format of its own is unknown. */
export function braceParts(
  format: string,
  positional: readonly Expression[],
  named: (name: string) => Expression | undefined,
): StringPart[] {
  let next = 0;
  return format.split(/(\{\{|\}\}|\{[^{}]*\})/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    if (piece === '{{' || piece === '}}') return piece[0]!;
    const key = /^\{(\w*)/.exec(piece)![1]!;
    const value = !key ? positional[next++] : /^\d/.test(key) ? positional[Number(key)] : named(key);
    return (piece === `{${key}}` && value) || UNKNOWN_VALUE;
  });
}
