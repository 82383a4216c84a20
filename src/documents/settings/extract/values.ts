// What a value in configuration can name.
import type { Range } from '../../../common/ranges';
import type { FactsBuilder } from '../../../facts/builder';
import { asText, special } from '../../../facts/expressions';
import { HOLE } from '../../../frameworks/keys';
import { placeholdersIn } from '../../../frameworks/settings/rows';
import { PLACEHOLDER } from '../names';

const CLASS_NAME = /(?<![\w./$-])(?:[a-z][a-z\d_]*\.){2,}[A-Z][\w$]*(?:[.#][A-Za-z_][\w$]*)?(?![\w./-])/g;

export function referToKey(key: string, at: number, facts: FactsBuilder): void {
  facts.refer('value', special(PLACEHOLDER, asText(key)), at);
}

export function referToPlaceholders(range: Range, facts: FactsBuilder): void {
  for (const { key, index } of placeholdersIn(facts.text.slice(...range), HOLE))
    referToKey(key, range[0] + index, facts);
}

/** Whatever reads a qualified name there may load that class. */
export function mentionClasses(range: Range, facts: FactsBuilder): void {
  for (const { 0: name, index } of facts.text.slice(...range).matchAll(CLASS_NAME))
    facts.mention(name, range[0] + index);
}
