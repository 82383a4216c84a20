import type { FactsBuilder } from '../facts/builder';
import { DOCUMENT_FORMATS } from './registry';
import { platformOf } from '../languages/registry';

/** Lets each format add the documents that are written inline in a source file to that file's facts. */
export function extendHost(facts: FactsBuilder): void {
  for (const { host, syntax } of DOCUMENT_FORMATS)
    if (host === platformOf(facts.file.language)) syntax.extendHost?.(facts);
}

/** The keys that the formats have a program provide. */
export function keysOfInlineDocuments(text: string): string[] {
  return DOCUMENT_FORMATS.flatMap(({ syntax }) => syntax.keysOfProgram?.(text) ?? []);
}
