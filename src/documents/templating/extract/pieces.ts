// Splits a template into text, tags and comments. No library does this for both dialects: those that read Jinja reject
// Django's `{% load %}` and `x|date:"Y"`.

export interface Piece {
  /** `{{ … }}` is an `output`, and `{% … %}` a `tag`. */
  kind: 'text' | 'comment' | 'output' | 'tag';
  start: number;
  end: number;
}

const CLOSERS: Record<string, [closer: string, kind: Piece['kind']]> = {
  '{': ['}}', 'output'],
  '%': ['%}', 'tag'],
  '#': ['#}', 'comment'],
};
/** What Django cannot read, so that a file with any of it is Jinja's. */
const JINJA_ONLY = /\{[%{]-|\{%\s*(?:macro|set|import|from)\s|\{\{\s*[\w.]+\(/;
/** The tags whose content is not read as a template. */
const OPAQUE = /^\{%[-+~]?\s*(comment|verbatim|raw)\b/;

/**
 * Gives where a closer comes next, or infinity. It remembers that, so a text of openers alone is not searched again for each
 * of them. The offsets that it is asked from must not go back.
 */
export function finderIn(text: string): (sought: string, from: number) => number {
  const next = new Map<string, number>();
  return (sought, from) => {
    let at = next.get(sought) ?? -1;
    if (at < from) next.set(sought, (at = (text.indexOf(sought, from) + 1 || Infinity) - 1));
    return at;
  };
}

/** @param hasLongComments Whether a comment may go on over several lines, which in Django it does not. */
export function piecesOf(text: string, hasLongComments = JINJA_ONLY.test(text)): Piece[] {
  const pieces: Piece[] = [];
  const find = finderIn(text);
  let done = 0;
  const add = (kind: Piece['kind'], start: number, end: number): void => {
    if (start > done) pieces.push({ kind: 'text', start: done, end: start });
    if (end > start) pieces.push({ kind, start, end });
    done = end;
  };
  for (const { 1: mark, index: start } of text.matchAll(/\{(?=([{%#]))/g)) {
    if (start < done) continue;
    const [closer, kind] = CLOSERS[mark!]!;
    let end = find(closer, start + 2) + 2;
    // Django's comment ends with its line, and what follows on later lines is live.
    if (end === Infinity || (kind === 'comment' && !hasLongComments && find('\n', start) < end)) continue;
    // An opener that is never closed, as in a script's `{{`, must not swallow the tag after it.
    if (kind !== 'comment' && find('{%', start + 2) < end && find('\n', start) < end) continue;
    if (kind === 'output') end = pastBraces(text, start, end);
    add(kind, start, end);
    const opaque = kind === 'tag' ? OPAQUE.exec(text.slice(start, end))?.[1] : undefined;
    if (!opaque) continue;
    const closing = new RegExp(`\\{%[-+~]?\\s*end${opaque}\\b[^%]*%\\}|$`, 'g');
    closing.lastIndex = end;
    const { 0: closingTag, index } = closing.exec(text)!;
    if (opaque !== 'comment') add('text', end, index);
    else pieces.splice(-1, 1, { kind: 'comment', start, end: (done = index + closingTag.length) });
  }
  add('text', text.length, text.length);
  return pieces;
}

const MAX_OUTPUT_LENGTH = 2000;

/** In `{{ f({"a": {"b": 1}}) }}`, the first `}}` closes two records and not the output. */
function pastBraces(text: string, start: number, end: number): number {
  if (!text.slice(start + 2, end).includes('{')) return end;
  let depth = 0;
  for (const { 0: token, index } of text.slice(start, start + MAX_OUTPUT_LENGTH).matchAll(/"[^"]*"|'[^']*'|[{}]/g)) {
    depth += token === '{' ? 1 : token === '}' ? -1 : 0;
    if (!depth) return Math.max(end, start + index + 1);
  }
  return end;
}

export interface Word {
  kind: 'string' | 'name' | 'other';
  /** Of a string, without its quotes. */
  text: string;
  at: number;
  end: number;
}

const WORD = /"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|([\p{L}_][\p{L}\p{N}_]*)|\d\w*|[=!<>]=|\S/gsu;

/** The words between the brackets of a tag or an output. */
export function wordsOf(text: string, { start, end }: Piece): Word[] {
  const first = start + (/[-+~]/.test(text[start + 2]!) ? 3 : 2);
  const last = end - (/[-+~]/.test(text[end - 3]!) ? 3 : 2);
  return wordsIn(text, first, last);
}

export function wordsIn(text: string, first: number, last: number): Word[] {
  return Array.from(text.slice(first, last).matchAll(WORD), ({ 0: all, 1: double, 2: single, 3: name, index }) => {
    const string = double ?? single;
    const kind = string !== undefined ? 'string' : name ? 'name' : 'other';
    return { kind, text: string ?? all, at: first + index, end: first + index + all.length };
  });
}
