import type { Language } from '../../linker/language';
import { Extractor } from './extract/extractor';
import { parse } from './extract/parse';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';

export const csharp: Language = {
  id: 'csharp',
  extensions: ['.cs'],
  prelude: { path: '<builtin>/Prelude.cs', text: PRELUDE },
  rules,
  parse,
  extract: (path, tree) => new Extractor(path, tree).extract(),
  isInert: ({ type, parent }) =>
    (type === ',' && parent?.type !== 'array_rank_specifier') ||
    ((type === '(' || type === ')') && parent?.type === 'parenthesized_expression'),
  checksArity: () => 'strict',
};
