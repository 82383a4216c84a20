// What the parser threads do with a document's text.
import type { FileFacts } from '../facts/facts';
import type { SourceParser } from '../syntax/parser';
import type { DocumentFormat } from './format';

export async function extractDocument(
  { syntax }: DocumentFormat,
  parser: SourceParser,
  path: string,
  text: string,
): Promise<FileFacts> {
  return syntax.extract(path, text, (grammar, masked) => parser.parse(grammar, text, masked));
}
