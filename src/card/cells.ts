// Reads and edits the Markdown in one table cell or field.
//
// A cell may hold both a generated value, which is a code span, and the author's own words, which may include other code
// spans in any position. So the generated span is never found by position alone. The caller says what its value looks
// like (a `path:line`, a commit hash), and where that leaves a doubt, a refresh adds its value and replaces nothing.
// In a cell with other spans, the span that a refresh writes is followed by a seal: an HTML comment that holds the span's
// hash. The seal identifies the span from then on, and stops matching if the author edits the span. A saved table has no
// seals in its cells: seal-list.ts takes them out and puts them back.
import { code } from '../analysis/changes/markdown-text';
import { hashOf } from '../common/hash';
import type { Place } from '../graph/model';

/** Whichever opens first wins: a comment in code is code, and code in a comment is comment. */
const CODE_OR_COMMENT = /(?<![`\\])(?<ticks>`+)(?!`)(?<code>.+?)(?<!`)\k<ticks>(?!`)|<!--[^]*?(?:(?<closed>-->)|$)/g;
const LINK = /\[([^\]]*)\]\([^)]*\)/g;
const PLACE = /^(.+?):(\d+)(?::\d+)?(?:\s+\(.*\))?$/;

/** The cells of a row, with `\|` read as `|`. */
export function splitRow(line: string): string[] {
  const cells = line.trim().split(/(?<!\\)\|/);
  if (cells[0] === '') cells.shift();
  if (cells.at(-1) === '') cells.pop();
  return cells.map((cell) => cell.trim().replaceAll('\\|', '|'));
}

/** A code span, a comment, or the text between two of them. */
interface Piece {
  text: string;
  /** The offset of `text` in the cell. */
  start: number;
  /** The content of a code span. */
  code?: string;
  isComment?: boolean;
}

/** Tells from a code span's content whether it can be the value that a column or field is for. */
export type SpanTest = (content: string) => boolean;

/** Joining the pieces' texts gives the input. */
function piecesOf(markdown: string): Piece[] {
  const pieces: Piece[] = [];
  let done = 0;
  for (const { 0: text, index, groups } of markdown.matchAll(CODE_OR_COMMENT)) {
    pieces.push(
      { text: markdown.slice(done, index), start: done },
      { text, start: index, code: groups!.code?.trim(), isComment: !!groups!.closed },
    );
    done = index + text.length;
  }
  return [...pieces, { text: markdown.slice(done), start: done }];
}

function spansOf(markdown: string): Piece[] {
  return piecesOf(markdown).filter((piece) => piece.code !== undefined);
}

function rewritten(markdown: string, rewrite: (piece: Piece) => string): string {
  return piecesOf(markdown).map(rewrite).join('');
}

export function withoutComments(markdown: string): string {
  return rewritten(markdown, ({ text, isComment }) => (isComment ? '' : text)).trim();
}

export function commentsOf(markdown: string): string[] {
  return piecesOf(markdown).flatMap(({ text, isComment }) => (isComment ? [text] : []));
}

export function codeSpansOf(markdown: string): string[] {
  return spansOf(markdown).map((span) => span.code!);
}

/** With the word "code" in place of each code span. */
export function withoutCode(markdown: string): string {
  return rewritten(markdown, (piece) => (piece.code === undefined ? piece.text : 'code'));
}

/** Without comments, and with code as it is written in the source. */
export function plainText(markdown: string): string {
  return rewritten(markdown, (piece) => (piece.isComment ? '' : (piece.code ?? piece.text))).trim();
}

export function sealed(markdown: string): string {
  return markdown && `${markdown} <!-- ${hashOf(markdown).slice(0, 6)} -->`;
}

/** The parts of a cell that a seal may follow: its code spans, and the word that it starts with, such as "removed". */
export function sealableIn(cell: string): Pick<Piece, 'text' | 'start'>[] {
  const word = /^\w+/.exec(cell)?.[0];
  return [...spansOf(cell), ...(word ? [{ text: word, start: 0 }] : [])];
}

function sealedSpan(cell: string, spans: readonly Piece[]): Piece | undefined {
  return spans.find(({ text, start }) => cell.includes('<!--', start) && cell.startsWith(sealed(text), start));
}

/** Whether the cell starts with a code span and has no other, which is how a generated cell starts out. */
export function opensWithOnlySpan(cell: string): boolean {
  const spans = spansOf(cell);
  return spans.length === 1 && spans[0]!.start === 0;
}

/**
 * Brings the generated code span of a cell up to date. That is the sealed span, or else the only one that passes
 * `isGenerated`. If there is no such span, the value goes in front and the whole cell is kept after it.
 */
export function withValue(cell: string, value: string, isGenerated: SpanTest): string {
  const spans = spansOf(cell);
  const marked = sealedSpan(cell, spans);
  if (cell === value || (marked ? [marked] : spans).some((span) => span.code === value)) return cell;
  const candidates = spans.filter((span) => isGenerated(span.code!));
  const old = marked ?? (candidates.length === 1 ? candidates[0] : undefined);
  const span = spans.some((each) => each !== old) ? sealed(code(value)) : code(value);
  if (!old) return `${span} ${cell}`.trim();
  return cell.slice(0, old.start) + span + cell.slice(old.start + (marked ? sealed(old.text) : old.text).length);
}

/**
 * The name, path or signature in a cell: the sealed code span, else the first that passes `isLikely`, else the first of
 * all. Without a code span, it is the text without its markup.
 */
export function valueOf(cell: string, isLikely?: SpanTest): string {
  const spans = spansOf(cell);
  if (spans.length === 1) return spans[0]!.code!;
  const span = sealedSpan(cell, spans) ?? spans.find((each) => isLikely?.(each.code!)) ?? spans[0];
  return (
    span?.code ??
    withoutComments(cell)
      .replace(LINK, '$1')
      .replace(/^\*+(.+?)\*+$/, '$1')
      .replace(/\\(?=[^\w\s])|\\(?=_)/g, '')
  );
}

/** For comparing labels and keywords: lower case, no markup, either spelling of "behaviour". */
export function normalized(markdown: string): string {
  return withoutComments(markdown)
    .toLowerCase()
    .replace(/[*_`:\\]/g, '')
    .replace(/[\s-]+/g, ' ')
    .replace('behavior', 'behaviour')
    .trim();
}

/** Whether the author has yet to write something here. */
export function isBlank(markdown: string): boolean {
  return /^(todo|tbd|[.…?–—]*)$/.test(normalized(markdown));
}

export function placeOf(cell: string): Place | undefined {
  return parsePlace(valueOf(cell, (span) => PLACE.test(span)));
}

export function parsePlace(text: string): Place | undefined {
  const [, file, line] = PLACE.exec(text) ?? [];
  return file ? { file: pathOf(file), line: Number(line) } : undefined;
}

/** The file in a path, a symbol's id, or a test's name for a runner (`test_cart.py::test_total`). A folder may be `c#`. */
export function pathOf(value: string): string {
  return value
    .replace(/((?<=\.\w+)#|::|:\d+$).*/, '')
    .replaceAll('\\', '/')
    .replace(/^\.\//, '')
    .trim();
}
