import type { Syntax } from '../../language';
import { Extractor } from './extractor';
import { isInert, tokenText } from './inert';
import { parse } from './parse';

export const syntax: Syntax = {
  parse,
  takesLeanTrees: true,
  extract: (path, tree) => new Extractor(path, tree).extract(),
  isInert,
  tokenText,
  isStatement: ({ type }) => /_(statement|declaration)$/.test(type),
};
