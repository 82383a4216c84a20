import type { Language } from '../core/language';
import { Extractor } from './extractor';
import { parse } from './parse';
import { PRELUDE } from './prelude';
import { rules } from './rules';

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
