// What the parser threads do with one file's text.
import type { FactsBuilder } from '../facts/builder';
import type { Constructs } from '../facts/constructs/constructs';
import { descendantsOf } from '../facts/constructs/syntax';
import type { FileFacts } from '../facts/facts';
import { lower } from '../facts/flow/lowering/lowering';
import { pack } from '../facts/flow/packed/pack';
import type { SyntaxTree } from '../syntax/node';
import type { SourceParser } from '../syntax/parser';
import type { Language, Parse } from './language';
import { languageOf } from './registry';

function requireLanguage(path: string): Language {
  const language = languageOf(path);
  if (!language) throw new Error(`${path} is in no language that is indexed`);
  return language;
}

export function parseFile(parser: SourceParser, path: string, text: string): Promise<SyntaxTree> {
  return requireLanguage(path).syntax.parse(path, text, (grammar, masked) => parser.parse(grammar, text, masked));
}

export async function extractFile(
  parser: SourceParser,
  path: string,
  text: string,
  extend?: (facts: FactsBuilder) => void,
): Promise<FileFacts> {
  const { syntax } = requireLanguage(path);
  const parse: Parse = (grammar, masked) => parser.parse(grammar, text, masked, syntax.takesLeanTrees);
  return syntax.extract(path, await syntax.parse(path, text, parse), extend);
}

/** The file in data flow's IR, packed. */
export async function lowerFile(parser: SourceParser, path: string, text: string): Promise<Uint8Array> {
  const { flow } = requireLanguage(path);
  if (!flow) throw new Error(`data flow does not cover the language of ${path}`);
  return pack(lower(await parseFile(parser, path, text), flow.syntax));
}

export function noConstructs(): Constructs {
  return {
    enumerations: [],
    sealedTypes: [],
    matches: [],
    enumerated: [],
    structs: [],
    literals: [],
    typeOnly: { imports: [], exports: [], modules: [] },
    erased: [],
    excused: [],
  };
}

export function readConstructs({ constructs }: Language, { root }: SyntaxTree): Constructs {
  const found = noConstructs();
  const readers = new Map(Object.entries(constructs.nodes));
  for (const node of descendantsOf(root)) if (node.isNamed) readers.get(node.type)?.(node, found);
  return found;
}
