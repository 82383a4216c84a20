// Masks for the valid Kotlin that the grammar misreads (syntax/repairs.ts). A mask puts other tokens in the place of the
// written ones and hides no code, so that `diff` still sees every edit.
import { masking, type MaskedSource, type Repair } from '../../../../syntax/repairs';

const COMMENT = String.raw`\/\/.*|\/\*(?:\/\*[^]*?\*\/|[^])*?(?:\*\/|$)`;
const PLAIN_STRING = String.raw`"(?:\\.|[^"\\\n])*"`;
const TEMPLATE = String.raw`\$\{(?:[^{}"]|${PLAIN_STRING}|\{[^{}]{0,400}\}){0,400}\}`;
const STRING = String.raw`"""[^]*?(?:"{3,}|$)|"(?:\\.|${TEMPLATE}|[^"\\\n])*"?`;
export const NON_CODE = new RegExp(
  String.raw`${COMMENT}|${STRING}|'(?:\\.[^'\n]{0,4}|[^'\\\n])'|\x60[^\x60\n]+\x60`,
  'g',
);

/** Words that are keywords only before a declaration, and that the grammar reserves. */
const SOFT_KEYWORD =
  /\b(?:open|final|abstract|sealed|override|lateinit|public|private|protected|internal|inline|infix|external|tailrec|suspend|vararg|noinline|crossinline|companion|out|where|by|file|field|property|receiver|param|delegate)\b/g;
const LOOKBACK = 300;
/** Code that ends in a keyword or an infix function, which an operand must follow. */
const ENDS_IN_INFIX = /(?:\b(?:else|do|in|throw)|[\w")\]] +[a-z]\w*)$/;

/** The names, and the starts of names, that the grammar takes for keywords. They are masked in templates of strings too. */
export const RESERVED_NAME = new RegExp(
  String.raw`\bdynamic\b|\b(?:in|as|by|else|where|[gs]et)(?=[\d_])|(?<=\$\{?)${SOFT_KEYWORD.source}`,
  'g',
);

/** These apply to every file, since the tree would be wrong without an error. */
export const MASKS: readonly Repair[] = [
  maskSoftKeywords,
  maskAccessorNames,
  maskClassDelegates,
  maskConstructorLines,
  maskLastMembers,
  maskGuards,
  maskLoopsAsBranches,
  maskContextParameters,
  maskBackingFields,
  maskLeadingOperators,
];

/** These apply to a file that has errors. */
export const REPAIRS: readonly Repair[] = [
  // An empty array in an annotation.
  masking(/(?<=[=(,]\s{0,40})\[\]/g, '__'),
  // `{ (check)(order) }` starts as if it took its parameter apart.
  (source) => {
    for (const { 0: callee, index } of source.code.matchAll(/(?<=\{\s{0,40})\([\w.!]+\)(?=\()/g))
      source.put(index, ` ${callee.slice(1, -1)} `);
  },
  maskAnnotatedFunctionTypes,
];

/** A keyword is followed by a word, an annotation or a function's type. Before anything else it is a name. */
function maskSoftKeywords(source: MaskedSource): void {
  for (const { 0: word, index } of source.code.matchAll(SOFT_KEYWORD)) {
    const end = index + word.length;
    const next = source.after(end);
    const isTarget = source.code[index - 1] === '@';
    const takesAnything = word === 'by' || word === 'out' || word === 'suspend';
    const isName =
      /(?:\.|::|\bva[lr]|\bfun)$/.test(source.before(index)) ||
      /^(?:is|as|in|else|to)\b/.test(next) ||
      (takesAnything ? /^(?:[.,)=?[\]}]|:[^:]|!!|->)/ : /^[^\p{L}_@"]/u).test(next) ||
      (word === 'suspend' && next.startsWith('{')) ||
      // A modifier stands on the line of its declaration.
      (word !== 'by' && word !== 'where' && !!source.read(/[ \t]*\r?\n/y, end) && !startsLine(source, index));
    if (isName && !isTarget) source.put(index, '_'.repeat(word.length));
  }
}

const startsLine = ({ code }: MaskedSource, at: number): boolean =>
  /(?:^|\n)\s*$/.test(code.slice(Math.max(0, at - 80), at));

/** After a property, the grammar takes any `get` or `set` for an accessor, even in `get("/orders") { … }`. */
function maskAccessorNames(source: MaskedSource): void {
  for (const { 0: word, index } of source.code.matchAll(/(?<![\w.@])[gs]et\b/g)) {
    const open = index + source.read(/\w+[ \t]*/y, index)!.length;
    if (source.code[open] === '(') {
      const close = source.endOf(open);
      const form = word === 'get' ? /^\(\s*\)$/ : /^\(\s*(?:@[^]*|[\w"]+\s*(?::[^]*)?)\)$/;
      const isAccessor = form.test(source.code.slice(open, Math.min(close, open + LOOKBACK)));
      if (isAccessor && /^[{=:]/.test(source.after(close)) && !source.before(index).endsWith('fun')) continue;
    } else if (/(?:\b(?:private|protected|internal|public)|@[\w.]+(?:\([^()]*\))?)$/.test(source.before(index))) {
      if (source.read(/[\r\n;}]|$/y, open) !== undefined) continue;
    }
    source.put(index, '___');
  }
}

/**
 * In `class Log : Sink by sink { … }`, the grammar takes the class's body for a lambda of `sink`. The delegate becomes an
 * argument, as in `Sink ( sink){ … }`, where the text of the opening bracket still starts the word `by`.
 */
function maskClassDelegates(source: MaskedSource): void {
  const { code } = source;
  for (const { index } of code.matchAll(/\bby\b/g)) {
    const before = code.slice(Math.max(0, index - LOOKBACK), index);
    const followsType = /[:,]\s*[\w.]+(?:<[^=;{}]*>)?\s+$/.test(before);
    if (
      !followsType ||
      /\bva[lr]\s+[^=;(){}\n]*:[^=;{}\n]*\s+$|\bva[lr]\s+[\w."]+\s*:\s*[^=;(){}\n]*\s+$/.test(
        before.replace(/\([^()]*\)/g, ''),
      )
    )
      continue;
    let end = source.skipSpace(index + 2);
    if (source.read(/object\b/y, end)) continue;
    while (end < code.length && !/[\s,{)}]/.test(code[end]!))
      end = /[(<[]/.test(code[end]!) ? source.endOf(end) : end + 1;
    if (!/\s/.test(code[end] ?? '') || !source.after(end).startsWith('{')) continue;
    source.put(index, '( ');
    source.put(end, ')');
  }
}

/** A primary constructor may start on a later line than the name of its class. */
function maskConstructorLines(source: MaskedSource): void {
  const { code } = source;
  for (const { 0: head, index } of code.matchAll(/(?<!::)\bclass +[\p{L}\p{N}_"]+/gu)) {
    const named = index + head.length;
    const start = code[named] === '<' ? source.endOf(named) : named;
    const gaps: [number, number][] = [];
    for (let at = start; ;) {
      const next = source.skipSpace(at);
      gaps.push([at, next]);
      const word = source.read(/@[\w.:]+|(?:public|private|protected|internal|actual|constructor)\b|\(/y, next);
      if (!word) break;
      if (word === 'constructor' || word === '(') {
        for (const gap of gaps) source.blank(...gap);
        break;
      }
      at = next + word.length;
      if (code[at] === '(') at = source.endOf(at);
    }
  }
}

/** The grammar wants the end of a line after the last member of a class. */
function maskLastMembers(source: MaskedSource): void {
  for (const { index } of source.code.matchAll(/(?<=[^\s{]) \}/g)) source.put(index, '\n');
}

/** In the grammar no branch of an `if` can be a loop. So the condition becomes a statement, and the loop the next one. */
function maskLoopsAsBranches(source: MaskedSource): void {
  for (const { 0: head, index } of source.code.matchAll(/\bif\s*\(|\belse\b/g)) {
    const end = head === 'else' ? index + head.length : source.endOf(index + head.length - 1);
    if (!source.read(/\s+(?:for|while)\s*\(/y, end)) continue;
    source.put(index, head === 'else' ? '    ' : '  ');
    source.put(end, '\n');
  }
}

/** `is Cat if cat.isOld ->` becomes a list of two conditions, and `else if cat.isOld ->` one. */
function maskGuards(source: MaskedSource): void {
  for (const { 0: line, index } of source.code.matchAll(
    /(?<=^|[{;])[ \t]*(?:!?i[sn] +)?[\w.<>*?", ]+? if\b(?=.*->)/gm,
  )) {
    const at = index + line.length - 2;
    const open = source.skipSpace(at + 2);
    if (source.code[open] === '(' && !/^(?:->|&&|\|\|)/.test(source.after(source.endOf(open)))) continue;
    if (line.endsWith('else if')) source.put(at - 'else '.length, '____ &&');
    else source.put(at, ', ');
  }
}

/** `context(log: Logger)` becomes an annotation, `@ontext(___________)`. */
function maskContextParameters(source: MaskedSource): void {
  for (const { 0: head, index } of source.code.matchAll(
    /(?<![\w.]|(?:fun|>) )context\((?=\s*(?:\w+\s*:|(?:\w+\.)*[A-Z]))/g,
  )) {
    const end = source.endOf(index + head.length - 1);
    if (!source.read(/\s*(?:(?:@\w+|[a-z]+)\s+){0,6}(?:fun|val|var|class)\b/y, end)) continue;
    source.put(index, `@ontext(${'_'.repeat(end - index - head.length - 1)})`);
  }
}

/**
 * An explicit backing field becomes the property's initializer. `field = value` is read as `= value`, and
 * `field: Type = value` as `= 0 as Type ?: value`.
 */
function maskBackingFields(source: MaskedSource): void {
  const { code } = source;
  for (const { 0: head, index } of code.matchAll(/\bfield(?::[^={}\n;]+ | ?)=(?!=)/g)) {
    const before = code.slice(Math.max(0, index - LOOKBACK), index).trimEnd();
    if (!/\bval +[\p{L}\p{N}_"]+ ?:[^={}\n;]*[\p{L}\p{N}_>?)]$/u.test(before) || /\bva[lr]$/.test(before)) continue;
    const isTyped = head.startsWith('field:');
    source.put(index, isTyped ? '=0 as ' : '='.padEnd(head.length));
    if (isTyped) source.put(index + head.length - 2, '?:');
  }
}

/**
 * Outside round and square brackets, a line that starts with `+`, `-` or `::` starts a statement, as `+"text"` does in
 * a builder of HTML. The grammar joins it to the line before, so a semicolon is put between them.
 */
function maskLeadingOperators(source: MaskedSource): void {
  const { code } = source;
  if (!/\n[ \t]+(?:[+-]|::)/.test(code)) return;
  const open: number[] = [];
  let lastClosed = 0;
  for (const { 0: mark, index } of code.matchAll(/[()[\]{}]|(?:[+-](?![=>])|::)(?<=\n[ \t]{1,200}(?:[+-]|::))/g)) {
    if ('([{'.includes(mark)) open.push(index);
    else if (')]}'.includes(mark)) lastClosed = open.pop() ?? 0;
    else if (code[open.at(-1) ?? -1] === '{') {
      const before = source.before(index);
      const awaitsOperand = before.endsWith(')')
        ? /\b(?:if|for|while)$/.test(source.before(lastClosed))
        : !/(?:[\p{L}\p{N}_"\]}]|!!)$/u.test(before) || ENDS_IN_INFIX.test(before);
      if (!awaitsOperand) source.put(index - 1, ';');
    }
  }
}

/** In `@Composable (() -> Unit)`, the grammar takes the outer brackets for the annotation's arguments. */
function maskAnnotatedFunctionTypes(source: MaskedSource): void {
  for (const { 0: head, index } of source.code.matchAll(/@[\w.]+ +\((?=(?:suspend +)?(?:[\w.<>]+\.)?\()/g)) {
    const open = index + head.length - 1;
    if (!source.after(source.endOf(source.code.indexOf('(', open + 1))).startsWith('->')) continue;
    for (const at of [open, source.endOf(open) - 1]) source.put(at, ' ');
  }
}

/**
 * In `$$"…"`, a template starts with two dollar signs, and fewer are text. The prefix is blanked, and every dollar sign
 * is masked but the last of each template.
 */
export function withoutDollarPrefixes(text: string): string {
  if (!text.includes('$"')) return text;
  return text.replace(
    new RegExp(String.raw`(?<!\$)(\$+)(${STRING})|${NON_CODE.source}`, 'g'),
    (whole, prefix?: string, literal?: string) => {
      if (!prefix || !literal) return whole;
      const masked = literal.replace(
        /(\$+)([{\p{L}_]?)/gu,
        (_, signs: string, next: string) =>
          (next && signs.length >= prefix.length ? '$' : '').padStart(signs.length, '_') + next,
      );
      return ' '.repeat(prefix.length) + masked;
    },
  );
}
