// A bundle of its own, because its tables take a third of a second to load. Only tokens.ts loads it.
import { countTokens as count } from 'gpt-tokenizer/encoding/o200k_base';

/** Source may spell out a special token, which is then text like any other. */
const AS_PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

export function countTokens(text: string): number {
  return count(text, AS_PLAIN_TEXT);
}
