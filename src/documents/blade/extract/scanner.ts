// Splits a Blade template into the pieces that are code. Blade's own compiler works with regular expressions over the whole
// text too, so a piece counts wherever it stands: in an attribute, a script or an HTML comment.
import type { Range } from '../../../common/ranges';
import { finderIn } from '../../templating/extract/pieces';

export type Piece = { start: number; end: number } & (
  | { kind: 'comment' }
  /** `{{ … }}` or `{!! … !!}`. */
  | { kind: 'echo'; code: Range }
  /** The statements of `@php … @endphp` or of `<?php … ?>`. */
  | { kind: 'statements'; code: Range }
  /** `args` is what stands between its parentheses. */
  | { kind: 'directive'; name: string; args?: Range }
  /** The start of a tag such as `<x-alert`. The echoes and directives among its attributes follow as pieces of their own. */
  | { kind: 'component'; name: string; bound: BoundAttribute[] }
);

/** An attribute whose value is code: `:book="$book"`, or `:$book`. */
export interface BoundAttribute {
  name: string;
  code: Range;
}

const OPENER = /\{\{--|@?\{\{\{?|@?\{!!|<\?(?:php\b|=)|<\s*x[-:]([\w:.-]+)|\B@(@?\w+(?:::\w+)?)/g;
const CLOSERS: Record<string, string> = { '{{--': '--}}', '{{': '}}', '{{{': '}}}', '{!!': '!!}' };
const ATTRIBUTE = /\s+(?:\{\{.*?\}\}|@\w+\s*\([^]*?\)(?=\s|\/?>)|([\w:.@%$-]+)(?:=("[^"]*"|'[^']*'|[^\s"'>]+))?)/y;
/** A string is one token, so that a parenthesis in it closes nothing. */
const IN_ARGUMENTS = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[()]/gs;
const IN_PHP =
  /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|\/\*[^]{0,2000}?\*\/|(?:\/\/|#)(?:(?!\?>).){0,2000}|\?>/g;
const MAX_ARGUMENTS_LENGTH = 20_000;

export function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  const find = finderIn(text);
  const opener = new RegExp(OPENER);
  for (let match; (match = opener.exec(text));) {
    const { 0: all, 1: component, 2: directive, index: start } = match;
    const after = start + all.length;
    const isBlock =
      directive === 'verbatim' || (directive === 'php' && !/^[ \t]*\(/.test(text.slice(after, after + 9)));
    if (component) {
      pieces.push({ kind: 'component', name: component, bound: boundAttributesAt(text, after), start, end: after });
    } else if (directive && !isBlock) {
      if (directive.startsWith('@')) continue;
      const args = argumentsAt(text, after);
      pieces.push({ kind: 'directive', name: directive, args, start, end: args ? args[1] + 1 : after });
    } else {
      const closer = directive ? `@end${directive}` : (CLOSERS[all.replace('@', '')] ?? '?>');
      const found = closer === '?>' ? closingTagAfter(text, after) : find(closer, after);
      // PHP needs no closing tag at the end of a file.
      if (found === Infinity && closer !== '?>') continue;
      const code: Range = [after, Math.min(found, text.length)];
      const end = (opener.lastIndex = Math.min(found + closer.length, text.length));
      if (all === '{{--') pieces.push({ kind: 'comment', start, end });
      else if (all === '@php' || all === '<?php') pieces.push({ kind: 'statements', code, start, end });
      else if (!all.startsWith('@')) pieces.push({ kind: 'echo', code, start, end });
    }
    const last = pieces.at(-1);
    if (last?.start === start && last.kind === 'directive' && last.args && isCode(last, text))
      opener.lastIndex = last.end;
  }
  return pieces;
}

/**
 * Whether a directive's arguments are PHP. Blade leaves alone a directive that it does not know, such as `@media (…)` in a
 * style sheet, and code may register any name. So an unknown one counts only if its arguments start as a value does.
 */
export function isCode({ name, args }: Piece & { kind: 'directive' }, text: string): boolean {
  if (!args || /^(?:media|supports|container|import|layer|scope|page|apply|click|keyframes)$/.test(name)) return false;
  const written = text.slice(...args);
  return /^\s*(?:[$'"[!(\d]|new\b|[\w\\]+\s*(?:\(|::))/.test(written) && !/^[^'"]*\{\{/.test(written);
}

/** PHP's own tokenizer finds this tag, so one in a string or a block comment closes nothing. Infinity if there is none. */
function closingTagAfter(text: string, from: number): number {
  const token = new RegExp(IN_PHP);
  token.lastIndex = from;
  for (let match; (match = token.exec(text));) if (match[0] === '?>') return match.index;
  return Infinity;
}

function argumentsAt(text: string, from: number): Range | undefined {
  const open = /[ \t]*\(/y;
  open.lastIndex = from;
  if (!open.test(text)) return undefined;
  const start = open.lastIndex;
  let depth = 1;
  for (const { 0: token, index } of text.slice(start, start + MAX_ARGUMENTS_LENGTH).matchAll(IN_ARGUMENTS)) {
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
    if (!depth) return [start, start + index];
  }
  return undefined;
}

function boundAttributesAt(text: string, from: number): BoundAttribute[] {
  const bound: BoundAttribute[] = [];
  const attribute = new RegExp(ATTRIBUTE);
  attribute.lastIndex = from;
  for (let match; (match = attribute.exec(text));) {
    const [, name = '', value] = match;
    const end = attribute.lastIndex;
    // Two colons are Blade's escape for one.
    if (!/^:[^:]/.test(name)) continue;
    if (name[1] === '$') bound.push({ name: name.slice(2), code: [end - name.length + 1, end] });
    else if (value) {
      const quotes = /^["']/.test(value) ? 1 : 0;
      bound.push({ name: name.slice(1), code: [end - value.length + quotes, end - quotes] });
    }
  }
  return bound;
}
