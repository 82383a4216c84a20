// What the parser threads do with a document's text.
import type { Range } from '../common/ranges';
import type { FileFacts } from '../facts/facts';
import type { SourceParser } from '../syntax/parser';
import type { DocumentFormat, Token } from './format';

export async function extractDocument(
  { syntax }: DocumentFormat,
  parser: SourceParser,
  path: string,
  text: string,
): Promise<FileFacts> {
  return syntax.extract(path, text, (grammar, masked) => parser.parse(grammar, text, masked));
}

/** The runs of characters between white space in a part of a text, for a format in which layout means nothing there. */
export function wordsIn(text: string, [start, end]: Range): Token[] {
  return Array.from(text.slice(start, end).matchAll(/\S+/g), ({ 0: word, index }) => ({
    start: start + index,
    text: word,
  }));
}
