import type { Language } from '../core/language';
import { Extractor } from './extractor';
import { parse } from './parse';
import { PRELUDE } from './prelude';
import { rules } from './rules';

export const java: Language = {
  id: 'java',
  extensions: ['.java'],
  prelude: { path: '<builtin>/Prelude.java', text: PRELUDE },
  rules,
  parse,
  extract: (path, tree) => new Extractor(path, tree).extract(),
  isInert: ({ type, parent }) =>
    type === ',' ||
    (type === ';' && parent?.type !== 'for_statement') ||
    ('()'.includes(type) && parent?.type === 'parenthesized_expression'),
  checksArity: () => 'strict',
};
