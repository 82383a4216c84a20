import type { SyntaxTree } from '../../../syntax/node';
import type { Parse, Syntax } from '../../language';
import { Extractor } from './extractor';
import { withHeredocsAsCode } from './syntax';

/** The grammar lacks the symbols of the special globals, such as `:$'`. */
const SPECIAL_GLOBAL_SYMBOL = /(?<![\w:]):\$[^\w\s-]/g;

/** @param code The program to read, where that is a masked copy of the file's text. */
export async function parseRuby(code: string, parse: Parse): Promise<SyntaxTree> {
  const tree = await parse('ruby', code);
  const repaired = tree.errors.length ? code.replace(SPECIAL_GLOBAL_SYMBOL, ':$a') : code;
  const second = repaired === code ? tree : await parse('ruby', repaired);
  return withHeredocsAsCode(second.errors.length < tree.errors.length ? second : tree);
}

const SEQUENCES = new Set(['program', 'body_statement', 'block_body', 'then', 'else', 'do', 'begin']);

export const syntax: Syntax = {
  parse: (_path, text, parse) => parseRuby(text, parse),
  extract: (path, tree, extend) => new Extractor(path, tree).extract(extend),
  isInert: ({ type, parent, isNamed }) =>
    type === ';' ||
    type === 'empty_statement' ||
    (type === 'then' && !isNamed) ||
    (type === '"' && parent?.type === 'string') ||
    (type === ',' && parent?.type !== 'left_assignment_list' && parent?.type !== 'block_parameters'),
  isStatement: ({ parent }) => parent !== undefined && SEQUENCES.has(parent.type),
};
