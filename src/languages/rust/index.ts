import type { Language } from '../core/language';
import { Extractor } from './extractor';
import { withMacroArguments } from './macro-arguments';
import { PRELUDE } from './prelude';
import { rules } from './rules';
import { isInert } from './syntax';

export const rust: Language = {
  id: 'rust',
  extensions: ['.rs'],
  prelude: { path: '<builtin>/std.rs', text: PRELUDE },
  rules,
  parse: async (_path, _text, parse) => withMacroArguments(await parse('rust'), parse),
  extract: (path, tree) => new Extractor(path, tree).extract(),
  isInert,
  checksArity: () => 'strict',
};
