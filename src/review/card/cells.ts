// The cells of a table as people write them.

const CODE_SPAN = /(?<![`\\])(`+)(?!`)(.+?)(?<!`)\1(?!`)/;
const LINK = /\[([^\]]*)\]\([^)]*\)/g;

/** The cells of a row, with `\|` read as `|`. */
export function splitRow(line: string): string[] {
  const cells = line.trim().split(/(?<!\\)\|/);
  if (cells[0] === '') cells.shift();
  if (cells.at(-1) === '') cells.pop();
  return cells.map((cell) => cell.trim().replaceAll('\\|', '|'));
}

export function withoutComments(markdown: string): string {
  const [first, ...rest] = markdown.split('<!--');
  return [first, ...rest.map((part) => (part.includes('-->') ? part.slice(part.indexOf('-->') + 3) : `<!--${part}`))]
    .join('')
    .trim();
}

export function codeSpansOf(markdown: string): string[] {
  return Array.from(markdown.matchAll(new RegExp(CODE_SPAN, 'g')), (match) => match[2]!.trim());
}

export function withoutCode(markdown: string): string {
  return markdown.replace(new RegExp(CODE_SPAN, 'g'), 'code');
}

/** Replaces the first code span, and keeps the words around it. Undefined if there is none. */
export function replaceCode(markdown: string, replacement: string): string | undefined {
  return CODE_SPAN.test(markdown) ? markdown.replace(CODE_SPAN, () => replacement) : undefined;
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

/** The file in a path, a symbol's id, or a test's name for a runner (`test_cart.py::test_total`). */
export function pathOf(value: string): string {
  return value
    .replace(/(#|::|:\d+$).*/, '')
    .replaceAll('\\', '/')
    .replace(/^\.\//, '')
    .trim();
}
