import type { Language } from '../../linker/language';
import { Extractor } from './extract/extractor';
import { parse } from './extract/parse';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';
import { isInert } from './extract/syntax';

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
