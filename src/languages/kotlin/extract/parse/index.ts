// Parsing Kotlin. The grammar rejects some valid code, and gives a wrong tree for more without reporting an error. So the
// text is masked before it is parsed (./masks.ts), and the tree is mended afterwards (./mend.ts). The extractor, `diff`
// and data flow all read the mended tree.
import type { SyntaxTree } from '../../../../syntax/node';
import { MaskedSource, parseWithRepairs } from '../../../../syntax/repairs';
import type { Parse } from '../../../language';
import { mayAnnotateAccessor, misreadsAnnotation, parseAnnotationsApart } from './annotations';
import { MASKS, NON_CODE, REPAIRS, RESERVED_NAME, withoutDollarPrefixes } from './masks';
import { mended } from './mend';

export async function parse(_path: string, text: string, parseWith: Parse): Promise<SyntaxTree> {
  const source = new MaskedSource(text, NON_CODE);
  const unreserved = withoutDollarPrefixes(text).replace(RESERVED_NAME, (name) => '_'.repeat(name.length));
  const masked = MASKS.reduce((each, mask) => source.apply(mask, each), unreserved);
  // Without a last line break, the grammar's scanner never returns from an annotation at the end of the text.
  const parseLines = (each: string): Promise<SyntaxTree> => parseWith('kotlin', `${each}\n`);
  const parseMasked = async (each: string): Promise<SyntaxTree> =>
    (await parseWithRepairs(each, NON_CODE, REPAIRS, parseLines)).tree;
  const whole = mayAnnotateAccessor(source) ? undefined : await parseMasked(masked);
  return mended(whole && !misreadsAnnotation(whole) ? whole : await parseAnnotationsApart(source, masked, parseMasked));
}
