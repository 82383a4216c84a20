import type { SyntaxTree } from '../../../syntax/node';
import type { Parse } from '../../language';

/** What the grammar lacks: `private(set)` on a promoted property, the cast `(void)`, and the `>` of the pipe `|>`. */
const NEWER_SYNTAX = /(?<=\b(?:private|protected|public))\(set\)|\(void\)|(?<=\s\|)>(?=\s)/g;
/** The first of two visibilities, as in `public private(set)`. */
const READ_VISIBILITY = /\b(?:public|protected)(?=\s+(?:private|protected)\(set\))/g;

const SHORT_ECHO = /<\?=[^]*?(?:\?>|$)/g;
const STRING_OR_MARK = /'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"|[()[\]{},]/g;

/** The grammar takes only one expression after `<?=`, so it is shown `$a, $b` as `$a. $b`, which prints the same. */
function joinEchoed(code: string): string {
  let depth = 0;
  return code.replace(STRING_OR_MARK, (token) => {
    depth += Number('([{'.includes(token)) - Number(')]}'.includes(token));
    return token === ',' && !depth ? '.' : token;
  });
}

const blank = (text: string): string => ' '.repeat(text.length);

export async function parse(_path: string, text: string, parseAs: Parse): Promise<SyntaxTree> {
  const tree = await parseAs('php');
  if (!tree.errors.length) return tree;
  const masked = text.replace(READ_VISIBILITY, blank).replace(NEWER_SYNTAX, blank).replace(SHORT_ECHO, joinEchoed);
  return masked === text ? tree : parseAs('php', masked);
}
