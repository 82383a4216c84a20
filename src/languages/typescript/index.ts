import type { Language } from '../core/language';
import { Extractor } from './extractor';
import { SOURCE_EXTENSIONS } from './files';
import { isInert, tokenText } from './inert';
import { parse } from './parse';
import { PRELUDE } from './prelude';
import { rules } from './rules';

/** TypeScript and JavaScript import each other, so they are one language here. */
export const typescript: Language = {
  id: 'typescript',
  extensions: SOURCE_EXTENSIONS,
  prelude: { path: '<builtin>/lib.d.ts', text: PRELUDE },
  rules,
  parse,
  takesLeanTrees: true,
  extract: (path, tree) => new Extractor(path, tree).extract(),
  isInert,
  tokenText,
  checksArity: (path) => (/\.[cm]?tsx?$/.test(path) ? 'strict' : 'none'),
};
