import type { Language } from '../core/language';
import { Extractor } from './extractor';
import { PRELUDE } from './prelude';
import { rules } from './rules';
import { isInert, maskDirectives } from './syntax';

export const go: Language = {
  id: 'go',
  extensions: ['.go'],
  prelude: { path: '<builtin>/builtin.go', text: PRELUDE },
  rules,
  parse: (_path, text, parse) => parse('go', maskDirectives(text)),
  extract: (path, tree) => new Extractor(path, tree).extract(),
  isInert,
  checksArity: () => 'strict',
};
