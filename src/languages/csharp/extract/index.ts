import type { Syntax } from '../../language';
import { Extractor } from './extractor';
import { parse } from './parse';

const FIELDS = /^(event_)?field_declaration$/;

export const syntax: Syntax = {
  parse,
  extract: (path, tree) => new Extractor(path, tree).extract(),
  isInert: ({ type, parent }) =>
    (type === ',' && parent?.type !== 'array_rank_specifier') ||
    ((type === '(' || type === ')') && parent?.type === 'parenthesized_expression'),
  isStatement: ({ type }) => /_(statement|declaration|directive)$/.test(type),
  // The type and the declarators are in a node of their own, after the modifiers.
  isFieldList: ({ type, parent }) => FIELDS.test(type === 'variable_declaration' ? (parent?.type ?? '') : type),
  isOneToken: ({ type }) => type.endsWith('_content'),
};
