import type { Language } from '../core/language';
import { Extractor } from './extractor';
import { parse } from './parse';
import { PRELUDE } from './prelude';
import { rules } from './rules';
import { isInert } from './syntax';

export const rust: Language = {
  id: 'rust',
  extensions: ['.rs'],
  prelude: { path: '<builtin>/std.rs', text: PRELUDE },
  rules,
  parse,
  extract: (path, tree) => new Extractor(path, tree).extract(),
  isInert,
  checksArity: () => 'strict',
};
