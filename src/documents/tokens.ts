// The tokens by which `diff` compares two versions of a document (`DocumentSyntax.tokenize`).
import type { Range } from '../common/ranges';
import type { Token } from './format';

export const endOf = ({ start, text }: Token): number => start + text.length;

/** The matches of a global pattern in a part of a text. By default they are the runs between white space. */
export function tokensIn(text: string, [start, end]: Range, pattern = /\S+/g): Token[] {
  return Array.from(text.slice(start, end).matchAll(pattern), ({ 0: match, index }) => ({
    start: start + index,
    text: match,
  }));
}

/** Like `tokensIn`, for all of a text but its comments, which must be in source order. */
export function tokensOutside(text: string, comments: readonly Range[], pattern?: RegExp): Token[] {
  const starts = [0, ...comments.map(([, end]) => end)];
  return starts.flatMap((start, index) => tokensIn(text, [start, comments[index]?.[0] ?? text.length], pattern));
}
