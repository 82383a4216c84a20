// The cells of a table as people write them.

/** Whichever opens first wins: a comment in code is code, and code in a comment is comment. */
const CODE_OR_COMMENT = /(?<![`\\])(?<ticks>`+)(?!`)(?<code>.+?)(?<!`)\k<ticks>(?!`)|<!--[^]*?(?:(?<closed>-->)|$)/g;
const LINK = /\[([^\]]*)\]\([^)]*\)/g;

/** The cells of a row, with `\|` read as `|`. */
export function splitRow(line: string): string[] {
  const cells = line.trim().split(/(?<!\\)\|/);
  if (cells[0] === '') cells.shift();
  if (cells.at(-1) === '') cells.pop();
  return cells.map((cell) => cell.trim().replaceAll('\\|', '|'));
}

interface Piece {
  text: string;
  /** What a code span holds. */
  code?: string;
  isComment?: boolean;
}

/** Their texts add up to the whole. */
function piecesOf(markdown: string): Piece[] {
  const pieces: Piece[] = [];
  let done = 0;
  for (const { 0: text, index, groups } of markdown.matchAll(CODE_OR_COMMENT)) {
    pieces.push(
      { text: markdown.slice(done, index) },
      { text, code: groups!.code?.trim(), isComment: !!groups!.closed },
    );
    done = index + text.length;
  }
  return [...pieces, { text: markdown.slice(done) }];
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
  return piecesOf(markdown).flatMap(({ code }) => code ?? []);
}

export function withoutCode(markdown: string): string {
  return rewritten(markdown, ({ text, code }) => (code === undefined ? text : 'code'));
}

/** Without comments, and with code as it is written in the source. */
export function plainText(markdown: string): string {
  return rewritten(markdown, ({ text, code, isComment }) => (isComment ? '' : (code ?? text))).trim();
}

/** Replaces the first code span, and keeps the words around it. Undefined if there is none. */
export function replaceCode(markdown: string, replacement: string): string | undefined {
  const pieces = piecesOf(markdown);
  const first = pieces.find(({ code }) => code !== undefined);
  return first && pieces.map((piece) => (piece === first ? replacement : piece.text)).join('');
}

/** A name, path or signature: the first code span, or else the text without its markup. */
export function valueOf(cell: string): string {
  const plain = (): string =>
    withoutComments(cell)
      .replace(LINK, '$1')
      .replace(/^\*+(.+?)\*+$/, '$1')
      .replace(/\\(?=[^\w\s])|\\(?=_)/g, '');
  return codeSpansOf(cell)[0] ?? plain();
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

export interface Place {
  file: string;
  line: number;
}

export function placeOf(cell: string): Place | undefined {
  const [, file, line] = /^(.+?):(\d+)(?::\d+)?(?:\s+\(.*\))?$/.exec(valueOf(cell)) ?? [];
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
