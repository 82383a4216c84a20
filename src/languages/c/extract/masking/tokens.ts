// Splits a file into the tokens that the preprocessor sees, and tells its directives from its code.

export interface Token {
  readonly kind: 'word' | 'number' | 'string' | 'character' | 'sign';
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly startsLine: boolean;
}

export interface Directive {
  /** Such as `define`. It is empty for a lone `#`. */
  readonly name: string;
  /** All of its tokens, from the `#` on. */
  readonly tokens: Token[];
  /** How many tokens of code come before it. */
  readonly position: number;
}

export interface Lexed {
  code: Token[];
  directives: Directive[];
  /** The offsets of the backslashes that join two lines. */
  splices: number[];
}

const PIECES = [
  /(\/\/(?:\\\r?\n|[^\n])*|\/\*[^]*?(?:\*\/|$))/,
  /((?:u8|[uUL])?(?:R"(?<delimiter>[^\s()\\]{0,16})\([^]*?\)\k<delimiter>"|"(?:[^"\\\n]|\\\r?[^])*"))/,
  /((?:u8|[uUL])?'(?:[^'\\\n]|\\.){1,16}')/,
  /(\.?\d(?:[eEpP][-+]|'\w|[\w.])*)/,
  /([A-Za-z_$\u00aa-\ufefe\uff00-\uffff][\w$\u00aa-\ufefe\uff00-\uffff]*)/,
  /\\[ \t]*\r?\n|\n|::|->\*?|\.\.\.|\.\*|##|&&|\|\||\+\+|--|<<=?|[-+*/%&|^=!<>]=|\S/,
];
const TOKEN = new RegExp(PIECES.map(({ source }) => source).join('|'), 'g');
/** The rest of an `#include <…>`, in which `//` and quotes mean nothing. */
const SYSTEM_HEADER = /<[^>\n]*>/y;

export function tokenize(source: string): Lexed {
  const lexed: Lexed = { code: [], directives: [], splices: [] };
  let directive: Token[] | undefined;
  let startsLine = true;
  const endDirective = (): void => {
    if (directive)
      lexed.directives.push({ name: directive[1]?.text ?? '', tokens: directive, position: lexed.code.length });
    directive = undefined;
  };
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(source); match; match = TOKEN.exec(source)) {
    let [text] = match;
    const start = match.index;
    if (match[1]) continue;
    if (text === '\n') {
      endDirective();
      startsLine = true;
      continue;
    }
    if (text[0] === '\\' && text.length > 1) {
      lexed.splices.push(start);
      continue;
    }
    let kind: Token['kind'] = match[6]
      ? 'word'
      : match[2]
        ? 'string'
        : match[5]
          ? 'number'
          : match[4]
            ? 'character'
            : 'sign';
    if (text === '#' && startsLine) directive = [];
    else if (text === '<' && directive?.length === 2 && isInclude(directive[1]!.text)) {
      SYSTEM_HEADER.lastIndex = start;
      [text, kind] = [SYSTEM_HEADER.exec(source)?.[0] ?? text, 'string'];
      TOKEN.lastIndex = start + text.length;
    }
    (directive ?? lexed.code).push({ kind, text, start, end: start + text.length, startsLine });
    startsLine = false;
  }
  endDirective();
  return lexed;
}

export const isInclude = (directive: string): boolean => /^(include|include_next|import)$/.test(directive);

const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

export const isOpener = (text: string): boolean => text === '(' || text === '[' || text === '{';
export const isCloser = (text: string): boolean => text === ')' || text === ']' || text === '}';

/** For the position of each opening bracket, that of the bracket which closes it. One that is never closed has 0. */
export function pairBrackets(tokens: readonly Token[]): { closers: Int32Array; depth: number } {
  const closers = new Int32Array(tokens.length);
  const open: number[] = [];
  let depth = 0;
  tokens.forEach(({ kind, text }, position) => {
    if (kind !== 'sign') return;
    if (isOpener(text)) depth = Math.max(depth, open.push(position));
    if (!isCloser(text)) return;
    // A brace ends whatever was left open inside it.
    while (text === '}' && open.length && tokens[open.at(-1)!]!.text !== '{') open.pop();
    if (open.length && CLOSERS[tokens[open.at(-1)!]!.text] === text) closers[open.pop()!] = position;
  });
  return { closers, depth };
}
