// What counts as a change to a template: an edit to its tags, or to what it writes out.
//
// Comments and the layout inside a tag never count. In HTML, one run of white space is as good as another, and the text of
// an HTML comment does not count, though the tags in it do. Any other text is compared exactly, since the lines of an
// e-mail or a CSV file matter.
import type { Range } from '../../../common/ranges';
import type { Token, Tokens } from '../../format';
import { TAG_MARK, withoutHtmlLayout } from '../../html-layout';
import { piecesOf, wordsOf, type Piece } from './pieces';

const HTML = /\.x?html?(?:\.\w+)?$/;
/** The text of these tags is the key of a translation, unless it is `trimmed`. */
const TRANSLATED = /^\{%[-+~]?\s*(?:blocktrans(?:late)?\b|trans\b(?!\s*["']))(?![^]*\btrimmed\b)/;

export function tokenize(path: string, text: string, pieces = piecesOf(text)): Tokens {
  const tokens: Token[] = [];
  const comments: Range[] = [];
  let output = '';
  let isTranslated = false;
  for (const piece of pieces) {
    const { kind, start, end } = piece;
    const source = text.slice(start, end);
    if (kind === 'comment') comments.push([start, end]);
    else if (kind === 'text' && !isTranslated) output += source;
    else {
      tokens.push({ start, text: kind === 'text' ? source : withoutLayout(text, piece) });
      output += TAG_MARK;
      if (kind === 'tag') isTranslated = TRANSLATED.test(source) || (isTranslated && /^\W*plural/.test(source));
    }
  }
  const compared = HTML.test(path) ? withoutHtmlLayout(output) : output;
  return { tokens: compared ? [{ start: 0, text: compared }, ...tokens] : tokens, comments, errors: [] };
}

/** Whether two words touch is kept, since Django reads `a b=c` and `a|b` by their spaces. */
function withoutLayout(text: string, piece: Piece): string {
  const words = wordsOf(text, piece);
  const marks = [text[piece.start + 2]!, text[piece.end - 3]!].map((mark) => (/[-+~]/.test(mark) ? mark : ''));
  const spelled = words.map(({ kind, text: word, at }, index) => {
    const space = index && words[index - 1]!.end < at ? ' ' : '';
    return space + (kind === 'string' ? JSON.stringify(word) : word);
  });
  return `${piece.kind} ${marks.join()} ${spelled.join('')}`;
}
