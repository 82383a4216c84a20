import type { FactsBuilder } from '../../../facts/builder';
import { builtin } from '../../../facts/expressions';
import type { StringLiteral } from '../../../facts/facts';
import { unescaped } from '../../../facts/string-syntax';
import { POINTER } from '../names';

export const TEXT = builtin(POINTER, builtin('_char'));

/** The text of a string literal, raw or not, without its prefix and quotes. */
export function textOf(written: string): string {
  const quote = written.indexOf('"');
  if (written[quote - 1] !== 'R') return unescaped(written.slice(quote + 1, -1));
  return written.slice(written.indexOf('(') + 1, written.lastIndexOf(')'));
}

export function stringOf(
  facts: FactsBuilder,
  { text: written, start }: { text: string; start: number },
): StringLiteral {
  const text = textOf(written);
  const literal = facts.string([text], start, TEXT);
  facts.mention(text, start, literal);
  return literal;
}
