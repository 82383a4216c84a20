import type { FileFacts } from '../facts/facts';
import type { Language, Parse } from '../linker/language';
import { languageOf } from './registry';
import type { SyntaxTree } from '../syntax/node';
import type { SourceParser } from '../syntax/parser';

function requireLanguage(path: string): Language {
  const language = languageOf(path);
  if (!language) throw new Error(`${path} is in no language that is indexed`);
  return language;
}

export function parseFile(parser: SourceParser, path: string, text: string): Promise<SyntaxTree> {
  return requireLanguage(path).parse(path, text, (grammar, masked) => parser.parse(grammar, text, masked));
}

export async function extractFile(parser: SourceParser, path: string, text: string): Promise<FileFacts> {
  const language = requireLanguage(path);
  const parse: Parse = (grammar, masked) => parser.parse(grammar, text, masked, language.takesLeanTrees);
  return language.extract(path, await language.parse(path, text, parse));
}
