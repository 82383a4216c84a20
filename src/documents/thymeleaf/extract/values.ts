// Takes Thymeleaf's own syntax apart: the value of an attribute, in which `${…}`, `*{…}`, `@{…}`, `~{…}` and `#{…}` stand
// between literals and operators.
import type { Range } from '../../../common/ranges';
import { HOLE } from '../../../frameworks/keys';
import { closingBrace } from '../../jvm/extract/expressions';

/** One of the five kinds of expression, or a sign that stands outside all quotes and brackets. */
interface Piece {
  sign: string;
  range: Range;
}

export function piecesOf(source: string, [start, end]: Range): Piece[] {
  const pieces: Piece[] = [];
  let [isQuoted, isSubstituted, depth] = [false, false, 0];
  for (let at = start; at < end; at++) {
    const sign = source[at]!;
    if (sign === "'" && !isSubstituted && source[at - 1] !== '\\') isQuoted = !isQuoted;
    else if (isQuoted) continue;
    else if (sign === '|') isSubstituted = !isSubstituted;
    else if (source[at + 1] === '{' && '$*@~#'.includes(sign)) {
      const close = closingBrace(source, at + 1, end);
      pieces.push({ sign, range: [at + 2, close] });
      at = close;
    } else if (isSubstituted) continue;
    else if (sign === '(' || sign === ')') {
      if (sign === '(' ? !depth++ : !--depth) pieces.push({ sign, range: [at, at + 1] });
    } else if (!depth && ',=?:'.includes(sign)) pieces.push({ sign, range: [at, at + 1] });
  }
  return pieces;
}

export const isExpression = ({ sign }: Piece): boolean => '$*@~#'.includes(sign);

/** The parts of a list that commas separate. */
export function itemsOf(source: string, range: Range): Range[] {
  const commas = piecesOf(source, range).filter(({ sign }) => sign === ',');
  const starts = [range[0], ...commas.map((comma) => comma.range[1])];
  return starts
    .map((start, index): Range => [start, commas[index]?.range[0] ?? range[1]])
    .filter((item) => source.slice(...item).trim());
}

/** `total=${a + b}` has a name, and `${a} == 1` has none. */
export function assignmentIn(source: string, range: Range): { name: string | undefined; value: Range } {
  const match = /^\s*([\w-]+)\s*=(?!=)/.exec(source.slice(...range));
  return { name: match?.[1], value: [range[0] + (match?.[0].length ?? 0), range[1]] };
}

/** What stands before a closing list in parentheses, as in `/orders(page=1)`, and the items of that list. */
export function withArguments(source: string, range: Range): { head: Range; items: Range[] } {
  const [opening, closing] = piecesOf(source, range)
    .filter(({ sign }) => '()'.includes(sign))
    .slice(-2);
  const isLast = closing?.sign === ')' && !source.slice(closing.range[1], range[1]).trim();
  if (!opening || !isLast) return { head: range, items: [] };
  return { head: [range[0], opening.range[0]], items: itemsOf(source, [opening.range[1], closing.range[0]]) };
}

/** The text that literals and expressions make together, with `HOLE` for what is computed. */
export function textWithHoles(source: string, range: Range): string {
  let [text, position] = ['', range[0]];
  for (const piece of piecesOf(source, range).filter(isExpression)) {
    text += source.slice(position, piece.range[0] - 2) + HOLE;
    position = piece.range[1] + 1;
  }
  return (text + source.slice(position, range[1]))
    .replace(/\s*\+\s*|['|]/g, '')
    .replace(/\0+/g, HOLE)
    .trim();
}
