import { parseFile } from '../../languages/extract';
import { languageOf } from '../../languages/registry';
import type { SourceParser } from '../../languages/syntax/parser';
import { pack } from '../packed/pack';
import type { FlowLanguage } from './language';
import { python } from './python';
import { typescript } from './typescript';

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
