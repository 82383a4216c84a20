import type { Language } from '../../linker/language';
import { Extractor } from './extract/extractor';
import { parse } from './extract/parse';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';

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
