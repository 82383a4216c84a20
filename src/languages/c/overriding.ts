import { offsetsOfWord } from '../../common/words';
import type { OverridingRules } from '../overriding';

const MACRO_CALL = /\b[A-Z][A-Z\d_]+\s*\([^;{}]*/g;

// There is no `isRequired`, since macros often declare the overrides of a class without naming them there.
export const overriding: OverridingRules = {
  saysOverride: ({ header }) => /\).*\b(?:override|final)\b/s.test(header),
  mayGenerate: ({ source }, name) => !!source.match(MACRO_CALL)?.some((call) => offsetsOfWord(call, name).length),
};
