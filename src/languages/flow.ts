import { parseFile } from './extract';
import { languageOf } from './registry';
import type { SourceParser } from '../syntax/parser';
import { pack } from '../facts/flow/packed/pack';
import type { FlowLanguage } from '../facts/flow/language';
import { python } from './python/flow';
import { typescript } from './typescript/flow';

export const FLOW_LANGUAGES: readonly FlowLanguage[] = [typescript, python];

export function flowLanguageOf(path: string): FlowLanguage | undefined {
  const id = languageOf(path)?.id;
  return FLOW_LANGUAGES.find((language) => language.id === id);
}

/** The file's form, packed. */
export async function lowerFile(parser: SourceParser, path: string, text: string): Promise<Uint8Array> {
  const language = flowLanguageOf(path);
  if (!language) throw new Error(`data flow does not cover the language of ${path}`);
  return pack(language.lower(await parseFile(parser, path, text)));
}
