// Finds the ends of the pieces of C# that stand in markup, without parsing them.

const COMMENT_OR_CHARACTER = /\/\/.*|\/\*[^]*?(?:\*\/|$)|'(?:\\.[^'\n]{0,8}|[^'\\\n])'/y;
const STRING_START = /(\$+@?|@\$?)?("{3,}|")/y;
const NAME = /[\p{L}_][\p{L}\p{N}_]*/uy;
const MEMBER = /[?!]?\.[\p{L}_][\p{L}\p{N}_]*/uy;
const OPENER = /[?!]?\[|\(/y;
/** Strings in the holes of strings are followed no deeper. */
const MAX_NESTING = 16;

/** The match of a sticky pattern at an offset. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The end of the comment, string or character that starts at the offset. Undefined if none does. */
export function endOfLiteral(text: string, start: number, nesting = 0): number | undefined {
  if (!'/\'"$@'.includes(text[start]!)) return undefined;
  const plain = matchAt(COMMENT_OR_CHARACTER, text, start);
  if (plain) return start + plain[0].length;
  const [opening, prefix = '', quotes] = matchAt(STRING_START, text, start) ?? [];
  if (opening === undefined) return undefined;
  const isVerbatim = prefix.includes('@');
  if (quotes!.length > 1 && !isVerbatim) {
    const end = text.indexOf(quotes!, start + opening.length);
    return end < 0 ? text.length : end + quotes!.length;
  }
  const hasHoles = prefix.includes('$') && nesting < MAX_NESTING;
  for (let at = start + prefix.length + 1; at < text.length; at++) {
    const character = text[at];
    const isDoubled = text[at + 1] === character && (character === '"' ? isVerbatim : character === '{');
    if (isDoubled || (character === '\\' && !isVerbatim)) at++;
    else if (character === '"' || (character === '\n' && !isVerbatim)) return at + 1;
    else if (character === '{' && hasHoles) at = endOfBrackets(text, at, nesting + 1) - 1;
  }
  return text.length;
}

/** The offset after the bracket that closes the one at `start`, or the end of the text if none does. */
export function endOfBrackets(text: string, start: number, nesting = 0): number {
  for (let at = start, depth = 0; at < text.length;) {
    if ('([{'.includes(text[at]!)) depth++;
    else if (')]}'.includes(text[at]!) && --depth === 0) return at + 1;
    at = endOfLiteral(text, at, nesting) ?? at + 1;
  }
  return text.length;
}

/** The end of `order.Lines[0].Total()`, which is all that an `@` without parentheses takes. It is `start` if no name is there. */
export function endOfImplicitExpression(text: string, start: number): number {
  let at = start + (matchAt(NAME, text, start)?.[0].length ?? 0);
  while (at > start) {
    const [member, opener] = [matchAt(MEMBER, text, at), matchAt(OPENER, text, at)];
    if (member) at += member[0].length;
    else if (opener) at = endOfBrackets(text, at + opener[0].length - 1);
    else break;
  }
  return at;
}
