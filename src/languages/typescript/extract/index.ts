import type { Syntax } from '../../language';
import { Extractor } from './extractor';
import { isInert, tokenText } from './inert';
import { parse } from './parse';

export const syntax: Syntax = {
  parse,
  takesLeanTrees: true,
  extract: (path, tree, extend) => new Extractor(path, tree).extract(extend),
  isInert,
  tokenText,
  isStatement: ({ type }) => /_(statement|declaration)$/.test(type),
};
