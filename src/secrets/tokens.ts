// Splits code into words, strings, comments and marks. It needs no grammar, so it also reads a fragment, a file with
// syntax errors and a language that is not indexed, and it runs where no parser is loaded.

export interface Token {
  kind: 'word' | 'string' | 'comment' | 'mark';
  /** For a string, what stands between its quotes. `start` and `end` are of this text. */
  text: string;
  start: number;
  end: number;
  startsLine: boolean;
}

/** A pattern that matches one token, with a group for each kind. For a string it matches the opening quote alone. */
export type Syntax = RegExp;

function syntax(comment: RegExp, quote: RegExp, literal = /(?!)/): Syntax {
  const word = /[\w$\u0080-\uffff]+/;
  const mark = /[=!]==?|=>|::|(?:\|\||\?\?|[:+])=|\|\||\?\?|\?[.:]|\S/;
  return new RegExp(`(${comment.source})|(${quote.source})|(${literal.source}|${word.source})|${mark.source}`, 'g');
}

const SLASHES = /\/\/.*|\/\*[^]*?(?:\*\/|$)/;
const CHARACTER = /'(?:\\.[^'\n]{0,8}|[^\\'\n])'/;
const REGULAR_EXPRESSION = /\/(?<=(?:[(,=:[!&|?;>]|return) ?\/)(?:\\.|\[(?:\\.|[^\]\\\n]){0,80}\]|[^/\\[\n]){1,200}\//;

export const SYNTAXES = {
  javascript: syntax(SLASHES, /["'`]/, REGULAR_EXPRESSION),
  python: syntax(/#.*/, /[rbfutRBFUT]{0,2}(?:"""|'''|["'])/),
  /** Go, Java, C#, C and their like, where `'` encloses one character. `R"x(` starts a string that ends at `)x"`. */
  c: syntax(SLASHES, /(?:u8|[uUL])?R"\w{0,16}\(|[$@]{0,3}(?:"""|")|`/, CHARACTER),
  rust: syntax(SLASHES, /[bc]?r#{0,8}"|[bc]?"/, CHARACTER),
  /** `#[` starts an attribute, and `<<<TEXT` a string that ends at a line which starts with `TEXT`. */
  heredocs: syntax(/\/\/.*|#(?!\[).*|\/\*[^]*?(?:\*\/|$)/, /<<<[ \t]*["']?\w+["']?\r?\n|["']/),
  /** `<<~TEXT` starts a heredoc, and `%q(` a string that ends at the closing bracket. */
  ruby: syntax(/#.*/, /<<[~-]?["']?[A-Z]\w*["']?(?:[.),].{0,200})?\r?\n|%[qQ]?[([{]|["']/),
  /** Groovy, Dart and their like. */
  mixed: syntax(/\/\/.*|#.*|\/\*[^]*?(?:\*\/|$)/, /"""|'''|["']/),
  /** Samples of code in a comment or a document, where `'` after a letter is an apostrophe. */
  prose: syntax(/(?!)/, /"|(?<!\w)'/),
} satisfies Record<string, Syntax>;

export function tokenize(text: string, pattern: Syntax): Token[] {
  const tokens: Token[] = [];
  let lineEnd = -1;
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) {
    const { 0: matched, 1: comment, 2: opener, 3: word, index } = match;
    const startsLine = index > lineEnd;
    let [start, end] = [index, pattern.lastIndex];
    if (opener) {
      start = end;
      [end, pattern.lastIndex] = endOfString(text, start, opener, pattern === SYNTAXES.rust, pattern === SYNTAXES.c);
    }
    if (pattern.lastIndex > lineEnd) {
      lineEnd = text.indexOf('\n', pattern.lastIndex);
      if (lineEnd < 0) lineEnd = text.length;
    }
    const kind = comment ? 'comment' : opener ? 'string' : word ? 'word' : 'mark';
    tokens.push({ kind, text: opener ? text.slice(start, end) : matched, start, end, startsLine });
  }
  return tokens;
}

/** Where the content ends, and where the closing quote does. A string that is never closed ends with its line or text. */
function endOfString(text: string, start: number, opener: string, isRust: boolean, isC: boolean): [number, number] {
  if (opener.startsWith('<<')) return endOfHeredoc(text, start, /\w+/.exec(opener)![0]);
  if (opener.startsWith('%')) return endOfDelimited(text, start, ')]}'['([{'.indexOf(opener.at(-1)!)]!);
  if (opener.endsWith('(')) return endOfDelimited(text, start, `)${opener.slice(opener.indexOf('"') + 1, -1)}"`);
  const quote = /["'`]+$/.exec(opener)![0];
  const closer = quote + opener.replace(/[^#]/g, '');
  const isVerbatim = opener.includes('@');
  const isRaw = isVerbatim || (isRust && opener.includes('r')) || (isC && quote === '`');
  const spansLines = isRust || isVerbatim || quote === '`' || quote.length > 1;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if ((character === '\\' && !isRaw) || (isVerbatim && text.startsWith('""', at))) at++;
    else if (character === '\n' && !spansLines) return [at, at];
    else if (character === quote[0] && text.startsWith(closer, at)) return [at, at + closer.length];
  }
  return [text.length, text.length];
}

function endOfDelimited(text: string, start: number, closer: string): [number, number] {
  const end = text.indexOf(closer, start);
  return end < 0 ? [text.length, text.length] : [end, end + closer.length];
}

function endOfHeredoc(text: string, start: number, label: string): [number, number] {
  const closer = new RegExp(String.raw`\r?\n[ \t]*${label}\b`, 'g');
  // The line break before an empty text's label is the opener's own.
  closer.lastIndex = start - 1;
  const match = closer.exec(text);
  return match ? [Math.max(start, match.index), closer.lastIndex] : [text.length, text.length];
}
