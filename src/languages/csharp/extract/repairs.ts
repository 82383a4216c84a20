// The valid C# that the grammar lacks, apart from `#if`.
import { MaskedSource, masking, type Repair } from '../../../syntax/repairs';

/** A directive other than `#:` counts as a literal, because an apostrophe in its text opens none. */
export const NON_CODE =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|("{3,})[^]*?(?:\1|$)|@\$?"(?:""|[^"])*"?|"(?:\\.|[^"\\\n])*"?|'(?:\\.[^'\n]{0,8}|[^'\\\n])'|#(?!:).*/g;
const ASSIGNMENT = /^(?:[-+*/%&|^]|\?\?|<<|>>>?)?=(?![=>])/;

export const REPAIRS: readonly Repair[] = [
  // The directives of a file-based program. An empty statement keeps the line inside the tree, so that an edit counts.
  masking(/^#:.*/gm, ';'),
  maskConditionalAssignments,
  maskLambdaModifiers,
  maskPositionalPatterns,
  // Modifiers and constraints that decide nothing about names.
  masking(/\bref(?=\s+partial\s+(struct|record)\b)/g, ''),
  masking(/\ballows\s+ref\s+struct\b/g, 'notnull'),
  masking(/\bscoped\b/g, '', (source, at) => /\bparams$/.test(source.before(at))),
  // `params` before anything but an array becomes another modifier, whose text is still `params`.
  masking(/(?<!@)\bparams\b(?![^=;{}]{0,200}?\]\s*\??\s*@?\w+\s*[)\]])/g, 'scoped'),
  // A compound assignment operator's declaration.
  masking(/=(?=\s*\()/g, '', (source, at) => /\boperator\s*(checked\s*)?([-+*/%&|^]|<<|>>>?)$/.test(source.before(at))),
  // `ready ? [] : items` would be an array of a nullable type.
  masking(/\[\s*\](?=\s*:)/g, '__', (source, at) => /[^?]\?$/.test(source.before(at))),
  // A slice pattern with a pattern of its own.
  masking(/\.\.(?=\s*(\{|(?!(new|await|from)\b)[\w.]+(\[\])?\s+\w+\s*[,\]]))/g, '', (source, at) =>
    /[[,]$/.test(source.before(at)),
  ),
  // A pointer that is computed and then followed.
  masking(/\*(\s*\([\w.<>\s]+\*+\s*\)|(?=\s*[(&]))/g, '', (source, at) =>
    /([-+/=;{}(,[?:&|^<>!~"]|\breturn|\*\))$/.test(source.before(at)),
  ),
  masking(/(\+\+|--)(?=\s*[-+|&^]?=[^=>])/g, ''),
  // Contextual keywords as names.
  masking(/\basync(?=\s*[=,;)?.:&|\]}])/g, '_____'),
  masking(/\b(?=(type|typevar|field|method|param|property|assembly|module)\b(?!\s*:))\w/g, '_', (source, at) =>
    source.before(at).endsWith('['),
  ),
  masking(/\bwith\b(?!\s*\{)/g, '____'),
];

/** `order?.Total = 1` and `items?[0] += 1` bind the same names without the question mark. */
function maskConditionalAssignments(source: MaskedSource): void {
  for (const { 0: access, index } of source.code.matchAll(/\?\s*(?:\[|\.\s*@?[\p{L}_][\p{L}\p{N}_]*)/gu)) {
    const end = index + access.length;
    if (ASSIGNMENT.test(source.after(access.endsWith('[') ? source.endOf(end - 1) : end))) source.put(index, ' ');
  }
}

/** `(text, out result) => …` */
function maskLambdaModifiers(source: MaskedSource): void {
  for (const { 0: list, index } of source.code.matchAll(/\([\w\s,@]+\)(?=\s*=>)/g)) {
    if (/[\w>]$/.test(source.before(index).replace(/(\b(async|static|return)|=>)$/, ';'))) continue;
    for (const modifiers of list.matchAll(/\b(?:(?:scoped|ref|readonly|out|in)\s+)+(?=@?\w+\s*[,)])/g)) {
      if (/[(,]$/.test(source.before(index + modifiers.index)))
        source.put(index + modifiers.index, ' '.repeat(modifiers[0].length));
    }
  }
}

/** `Point(1, _) { Z: 0 } p` becomes `Point{1, _,  Z: 0 } p`, because a name or braces may follow only that form. */
function maskPositionalPatterns(source: MaskedSource): void {
  const { code } = source;
  for (const { 0: start, 1: keyword, index } of code.matchAll(
    /(?:\b(is|case|or|and|not)\s|[{,])\s*[A-Z][\w.]*(?:<[\w.,<>?\s]*>)?\s*(?=\()/g,
  )) {
    const open = index + start.length;
    const close = source.endOf(open) - 1;
    const next = source.skipSpace(close + 1);
    const hasBraces = code[next] === '{';
    const rest = source.after(hasBraces ? source.endOf(next) : next);
    const name = /^(?!(when|and|or|is|as|switch|with)\b)\w+\s*/.exec(rest)?.[0] ?? '';
    if ((!hasBraces && !name) || (!keyword && !/^(=>|when\b)/.test(rest.slice(name.length)))) continue;
    source.put(open, '{');
    source.put(close, hasBraces ? ',' : '}');
    if (hasBraces) source.put(next, ' ');
  }
}

/**
 * An `extension(Cart cart) { … }` block becomes a class with a primary constructor, or with a base if its receiver has no
 * name. It cannot wait for an error, because the grammar takes some blocks for a constructor with local functions.
 */
export function maskExtensionBlocks(text: string): string {
  if (!/\bextension\s*[(</]/.test(text)) return text;
  return new MaskedSource(text, NON_CODE).apply((source) => {
    for (const { 0: keyword, index } of source.code.matchAll(/\bextension\s*(?=[(<])/g)) {
      let open = index + keyword.length;
      if (source.code[open] === '<') open = source.skipSpace(source.endOf(open));
      if (source.code[open] !== '(' || !/[{};"]$/.test(source.before(index))) continue;
      const end = source.endOf(open);
      if (!/^(\{|where\b)/.test(source.after(end))) continue;
      source.put(index, 'class ___');
      if (/([\w>\])?]\s+|[>\])?])@?\w+$/.test(source.code.slice(open + 1, end - 1).trim())) continue;
      source.put(open, ':');
      source.put(end - 1, ' ');
    }
  }, text);
}
