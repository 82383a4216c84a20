import type { Syntax } from '../../language';
import { Extractor } from './extractor';
import { INCLUDE } from './masking/graft';
import { parse, type MaskedTree } from './parse';

export const syntax: Syntax = {
  parse,
  extract: (path, tree) => new Extractor(path, tree as MaskedTree).extract(),
  isInert: ({ type, parent }) =>
    type === ';'
      ? parent?.type !== 'for_statement'
      : type === ',' && /^(initializer|enumerator)_list$/.test(parent?.type ?? ''),
  tokenText: ({ type, text }) => (type === INCLUDE ? text.replace(/^#\s*(\w+)\s*/, '$1 ') : undefined),
  isStatement: ({ type }) => type === INCLUDE || /(_statement|declaration|_definition)$/.test(type),
  conditionalsIn: (tree) =>
    (tree as MaskedTree).branches.map(({ start, end, conditions }) => ({
      start,
      end,
      condition: conditions.flatMap(({ tokens }) => tokens.map(({ text }) => text)).join(' '),
    })),
  isFieldList: ({ type }) => type === 'field_declaration',
  isOneToken: ({ type }) => type === 'string_literal' || type === 'char_literal' || type === 'raw_string_literal',
};
