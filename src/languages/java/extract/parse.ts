import type { Parse } from '../../language';
import type { SyntaxTree } from '../../../syntax/node';
import { masking, parseWithRepairs, type MaskedSource, type Repair } from '../../../syntax/repairs';

export const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const NON_CODE = new RegExp(
  String.raw`${COMMENT.source}|"""(?:\\[^]|[^\\])*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.[^'\n]{0,5}|[^'\\\n])'`,
  'g',
);
const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/uy;
const QUALIFIED_NAME = new RegExp(String.raw`${NAME.source}(?:\s*\.\s*${NAME.source})*`, 'uy');
const NAMES_NO_CLASS = /^(_|var|final|extends|super|boolean|char|byte|short|int|long|float|double)$/;
const MAX_PATTERN_DEPTH = 32;

const REPAIRS: readonly Repair[] = [
  maskPatterns,
  maskLateConstructorCalls,
  maskAnnotatedVarargs,
  masking(/\bmodule(?=\s+[\p{L}_$])/gu, '', (source, at) => /\bimport$/.test(source.before(at))),
  // An octal number with an underscore after its zero, and a Unicode escape in a name.
  masking(/(?<![\w$.])0_(?=[\d_])/g, '00'),
  masking(/\\(?=u+[\da-fA-F]{4})/g, '_'),
];

export async function parse(_path: string, text: string, parseWith: Parse): Promise<SyntaxTree> {
  return (await parseWithRepairs(text, NON_CODE, REPAIRS, (masked) => parseWith('java', masked))).tree;
}

/** The grammar takes `super(…)` and `this(…)` only as a constructor's first statement. Later ones become plain calls. */
function maskLateConstructorCalls(source: MaskedSource): void {
  for (const { 1: typeArguments = '', 2: keyword, index } of source.code.matchAll(
    /(<[^;(){}]{1,200}>\s*)?\b(super|this)(?=\s*\()/g,
  )) {
    if (!source.before(index).endsWith('{'))
      source.put(index, ' '.repeat(typeArguments.length) + '_'.repeat(keyword!.length));
  }
}

/** `String @Nullable ... names` */
function maskAnnotatedVarargs(source: MaskedSource): void {
  let skipped = 0;
  for (const { index } of source.code.matchAll(/@/g)) {
    if (index < skipped) continue;
    skipped = afterModifiers(source, index);
    if (source.code.startsWith('...', skipped)) source.blank(index, skipped);
  }
}

function maskPatterns(source: MaskedSource): void {
  for (const { 0: keyword, index } of source.code.matchAll(/\b(?:case|instanceof)\b/g)) {
    const start = index + keyword.length;
    const ends: number[] = [];
    for (let end = endOfPattern(source, start); end !== undefined; end = endOfPattern(source, end + 1)) {
      ends.push(end);
      if (keyword !== 'case' || source.code[end] !== ',') break;
    }
    if (ends.length > 1) listTypes(source, start, ends.at(-1)!);
    else if (ends.length) maskPattern(source, start, ends[0]!, keyword === 'case');
  }
}

/** A record's qualified name becomes one name, and the modifiers that the grammar lacks go. */
function maskPattern(source: MaskedSource, start: number, end: number, isLabel: boolean): void {
  const own = source.skipSpace(start);
  for (let at = own; at < end;) {
    const next = afterModifiers(source, at);
    if (next > at && (isLabel || at > own)) source.blank(at, next);
    const name = source.read(QUALIFIED_NAME, next) ?? ' ';
    at = source.skipSpace(next + name.length);
    const following = source.code[at] === '<' ? source.skipSpace(source.endOf(at)) : at;
    if (source.code[following] === '(' && name.includes('.')) source.put(next, '_'.repeat(name.length));
  }
}

/** `case Cat _, Box(Dog _)` declares nothing, so it can stand as the list of its types: `case Cat, Box, Dog`. */
function listTypes(source: MaskedSource, start: number, end: number): void {
  const names = [...source.code.slice(start, end).matchAll(new RegExp(QUALIFIED_NAME.source, 'gu'))];
  const classes = names.filter(([name]) => !NAMES_NO_CLASS.test(name));
  let masked = classes.length ? '' : ' 0';
  for (const each of classes) masked = masked.padEnd(each.index) + each[0] + (each === classes.at(-1) ? '' : ',');
  source.put(start, masked.padEnd(end - start));
}

/** Undefined if what starts here is no pattern, as a constant is not. The space after the pattern is skipped. */
function endOfPattern(source: MaskedSource, start: number, depth = 0): number | undefined {
  const { code } = source;
  let at = afterModifiers(source, source.skipSpace(start));
  const type = source.read(QUALIFIED_NAME, at);
  if (!type || depth > MAX_PATTERN_DEPTH) return undefined;
  at = source.skipSpace(at + type.length);
  if (type === '_') return at;
  while (code[at] === '<' || code[at] === '[') at = source.skipSpace(source.endOf(at));
  if (code[at] !== '(') {
    const variable = source.read(NAME, at);
    return variable ? source.skipSpace(at + variable.length) : undefined;
  }
  let next: number | undefined = source.after(at + 1).startsWith(')') ? source.skipSpace(at + 1) : at;
  while (next !== undefined && (next === at || code[next] === ',')) next = endOfPattern(source, next + 1, depth + 1);
  return next !== undefined && code[next] === ')' ? source.skipSpace(next + 1) : undefined;
}

/** Skips `final` and annotations. */
function afterModifiers(source: MaskedSource, start: number): number {
  let at = start;
  for (let word; (word = source.read(/final\b|@\s*[\w$]+(?:\.[\w$]+)*/y, at));) {
    at = source.skipSpace(at + word.length);
    if (word !== 'final' && source.code[at] === '(') at = source.skipSpace(source.endOf(at));
  }
  return at;
}
