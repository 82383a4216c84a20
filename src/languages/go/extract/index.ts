import type { Syntax } from '../../language';
import { Extractor } from './extractor';
import { parse } from './parse';
import { isInert } from './syntax';

export const syntax: Syntax = {
  parse,
  extract: (path, tree, extend) => new Extractor(path, tree).extract(extend),
  isInert,
  isStatement: ({ type }) => /_(statement|declaration)$/.test(type),
  isFieldList: ({ type }) => type === 'field_declaration',
  isOneToken: ({ type }) => type.endsWith('_content'),
};
