import type { Language } from '../core/language';
import { Extractor } from './extractor';
import { withMacroArguments } from './macro-arguments';
import { PRELUDE } from './prelude';
import { rules } from './rules';
import { isInert, maskUnparsable } from './syntax';

export const rust: Language = {
  id: 'rust',
  extensions: ['.rs'],
  prelude: { path: '<builtin>/std.rs', text: PRELUDE },
  rules,
  async parse(_path, text, parse) {
    const tree = await parse('rust');
    const masked = tree.errors.length ? maskUnparsable(text) : text;
    const second = masked === text ? tree : await parse('rust', masked);
    return withMacroArguments(second.errors.length < tree.errors.length ? second : tree, parse);
  },
  extract: (path, tree) => new Extractor(path, tree).extract(),
  isInert,
  checksArity: () => 'strict',
};
