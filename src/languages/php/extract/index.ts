import type { Syntax } from '../../language';
import { Extractor } from './extractor';
import { parse } from './parse';

export const syntax: Syntax = {
  parse,
  extract: (path, tree, extend) => new Extractor(path, tree).extract(extend),
  isInert: ({ type, parent }) =>
    (type === ',' && parent?.type !== 'list_literal') ||
    (type === ';' && parent?.type !== 'for_statement') ||
    ('()'.includes(type) && parent?.type === 'parenthesized_expression'),
  // The text between `?>` and `<?php` is printed.
  isCode: ({ type }) => type === 'text_interpolation',
  isStatement: ({ type }) => /_(statement|declaration|definition)$/.test(type),
  isFieldList: ({ type }) => type === 'property_declaration' || type === 'const_declaration',
  isOneToken: ({ type }) => /^(string|encapsed_string|heredoc|nowdoc)$/.test(type),
};
