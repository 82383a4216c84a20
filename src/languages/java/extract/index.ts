import type { Syntax } from '../../language';
import { Extractor } from './extractor';
import { parse } from './parse';

export const syntax: Syntax = {
  parse,
  extract: (path, tree, extend) => new Extractor(path, tree).extract(extend),
  isInert: ({ type, parent }) =>
    type === ',' ||
    (type === ';' && parent?.type !== 'for_statement') ||
    ('()'.includes(type) && parent?.type === 'parenthesized_expression'),
  isStatement: ({ type }) => /_(statement|declaration|directive)$/.test(type),
  isFieldList: ({ type }) => type === 'field_declaration' || type === 'constant_declaration',
};
