// The variables that may put a URL together in steps, as in `let url = '/orders'; if (id) url += '/' + id`.
//
// A sum changes no type, so the extractor follows `+=` only for these, where the rules for requests need its text.
import type { Expression } from '../../../facts/facts';

/** @param value The variable's first value, or what is added to it. */
export function mayHoldUrl(name: string, value: Expression | undefined): boolean {
  return /(url|uri|path|endpoint|href)$/i.test(name) || (value?.kind === 'string' && /^\/\w/.test(value.text));
}
