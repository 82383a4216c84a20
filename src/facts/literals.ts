// Strings, lists and records as the source writes them. See `Literal` in facts.ts for why each is kept in two views.
import { UNKNOWN_VALUE } from './expressions';
import type { Expression, RecordEntry, StringLiteral, StringSpan } from './facts';

/** Enough for any path, key or name. The rest of a longer string is kept as one hole. */
export const MAX_STRING_LENGTH = 256;
export const MAX_HOLES = 16;
/** Enough for a table of routes or providers. The rest of a longer list is kept as one unknown spread. */
export const MAX_ITEMS = 512;

/** Written text, or an expression whose text goes in its place. */
export type StringPart = string | Expression;

/** What a string literal is, apart from its text. */
export type StringOrigin = Pick<StringLiteral, 'at' | 'from' | 'inferredAs'>;

export function stringLiteral(parts: readonly StringPart[], { at, from, inferredAs }: StringOrigin): StringLiteral {
  // Nearly all strings are one short piece of text.
  const first = parts[0];
  const isPlain = parts.length === 1 && typeof first === 'string' && first.length <= MAX_STRING_LENGTH;
  const literal: StringLiteral = {
    kind: 'string',
    text: isPlain ? first : '',
    spans: undefined,
    at,
    from,
    inferredAs,
    mayBeCalled: false,
  };
  if (isPlain) return literal;
  let last: StringLiteral | StringSpan = literal;
  let room = MAX_STRING_LENGTH;
  for (const part of parts.some(isString) ? parts.flatMap(partsOf) : parts) {
    if (typeof part === 'string') {
      last.text += part.slice(0, room);
      room -= part.length;
      if (room >= 0) continue;
    }
    const spans = (literal.spans ??= []);
    const isCut = typeof part === 'string' || spans.length === MAX_HOLES - 1;
    spans.push((last = { hole: isCut ? UNKNOWN_VALUE : part, text: '' }));
    if (isCut) break;
  }
  return literal;
}

const isString = (part: StringPart): part is StringLiteral => typeof part !== 'string' && part.kind === 'string';

export function isPlainString(expression: Expression | undefined): expression is StringLiteral & { spans: undefined } {
  return expression?.kind === 'string' && !expression.spans;
}

/** The texts and holes of a string in their order. Anything else is its own only part. */
export function partsOf(part: StringPart): StringPart[] {
  return isString(part) ? [part.text, ...(part.spans ?? []).flatMap(({ hole, text }) => [hole, text])] : [part];
}

/** Whether `left + right` may join strings. Most sums with a number or a list in them do not, and are not kept. */
export function mayConcatenate(left: Expression, right: Expression): boolean {
  const isNamed = ({ kind }: Expression): boolean => kind === 'name' || kind === 'member' || kind === 'declared';
  return left.kind === 'string' || right.kind === 'string' || (isNamed(left) && isNamed(right));
}

export function listLiteral(items: Expression[], inferredAs: Expression): Expression {
  const rest: Expression = { kind: 'element', of: UNKNOWN_VALUE };
  return { kind: 'list', items: items.length > MAX_ITEMS ? [...items.slice(0, MAX_ITEMS), rest] : items, inferredAs };
}

export function recordLiteral(entries: RecordEntry[], inferredAs: Expression): Expression {
  const rest: RecordEntry = { key: UNKNOWN_VALUE, value: UNKNOWN_VALUE };
  return {
    kind: 'record',
    entries: entries.length > MAX_ITEMS ? [...entries.slice(0, MAX_ITEMS), rest] : entries,
    inferredAs,
  };
}

/** An entry whose key is written as a name, as a struct's field is. */
export function namedEntry(name: string, value: Expression): RecordEntry {
  return { key: { kind: 'text', text: name }, value };
}
