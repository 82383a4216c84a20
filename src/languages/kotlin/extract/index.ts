import type { Syntax } from '../../language';
import { Extractor } from './extractor';
import { parse } from './parse';
import { HOLDS_STATEMENTS } from './parse/mend';

export const syntax: Syntax = {
  parse,
  extract: (path, tree, extend) => new Extractor(path, tree).extract(extend),
  isInert: ({ type, text, parent }) =>
    type === ',' ||
    type === ';' ||
    ((type === '(' || type === ')') && parent?.type === 'parenthesized_expression') ||
    // A mask may put a bracket where the text has a space.
    (type === ')' && !text.trim()),
  isStatement: ({ isNamed, parent }) => isNamed && HOLDS_STATEMENTS.test(parent?.type ?? ''),
};
