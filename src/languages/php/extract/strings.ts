import type { Expression } from '../../../facts/facts';
import { isPlainString, type StringPart } from '../../../facts/literals';
import { unescaped } from '../../../facts/string-syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { dotted } from '../names';
import type { Extractor } from './extractor';

const TEXT_PART = /^(?:string_content|escape_sequence|nowdoc_string)$/;
/** `App\Cart`, `Cart::total` or `App\Cart@total`. */
const CODE_NAME = /^(\\?[\p{L}_][\p{L}\p{N}_]*(?:\\[\p{L}\p{N}_]+)*)(?:(?:::|@)([\p{L}\p{N}_]+))?$/u;

/** Only the escapes that PHP has are decoded, so `"App\Cart"` and `"\bar"` keep their backslashes. */
function decoded(text: string): string {
  return text.replace(/\\(?:[$`]|[nrtvf\\"]|[0-7]{1,3}|x[\da-f]{2}|u\{[\da-f]+\})/g, (escape) => unescaped(escape));
}

/** The text of a string in quotes, if it has no variables. */
export function textOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== 'string' && node?.type !== 'encapsed_string') return undefined;
  const inside = node.text.replace(/^b?['"]|['"]$/gi, '');
  if (node.type === 'string') return inside.replace(/\\(['\\])/g, '$1');
  return node.children.every(({ type }) => TEXT_PART.test(type)) ? decoded(inside) : undefined;
}

/** The operands of `$a . $b . $c`, which may be thousands. */
export function operandsOfConcatenation(node: SyntaxNode): SyntaxNode[] {
  const operands: SyntaxNode[] = [];
  let rest: SyntaxNode | undefined = node;
  for (; rest?.type === 'binary_expression' && rest.child('operator')?.type === '.'; rest = rest.child('left'))
    operands.push(...rest.all('right'));
  return [...(rest ? [rest] : []), ...operands.reverse()];
}

export class Strings {
  constructor(private readonly x: Extractor) {}

  literal(node: SyntaxNode): Expression {
    const { facts, types } = this.x;
    const text = textOf(node);
    const literal = facts.string(text === undefined ? this.partsOf(node) : [text], node.start, types.string);
    if (!isPlainString(literal)) return literal;
    const [, holder, member] = /[\\:@]/.test(literal.text) ? (CODE_NAME.exec(literal.text) ?? []) : [];
    // A mention has dots for backslashes, and `#` before a member.
    if (holder) facts.mention(dotted(holder) + (member ? `#${member}` : ''), node.start);
    else facts.mention(literal.text, node.start, literal);
    if (holder && member && !holder.includes('\\')) facts.mention(member, node.start);
    return literal;
  }

  concatenation(node: SyntaxNode): Expression {
    const { facts, types, expressions } = this.x;
    const parts = operandsOfConcatenation(node).map((operand) => expressions.of(operand));
    return facts.string(parts, node.start, types.string);
  }

  private partsOf(node: SyntaxNode): StringPart[] {
    const { facts, expressions } = this.x;
    const isQuoted = node.type === 'encapsed_string';
    const body = isQuoted ? node : node.child('value');
    if (!body) return [''];
    // A heredoc loses the indentation of its closing line.
    const closing = isQuoted ? '' : facts.text.slice(body.end, node.child('end_tag')?.start);
    const indentation = `\n${/[ \t]*$/.exec(closing)![0]}`;
    const parts: StringPart[] = [];
    let start = isQuoted ? node.start + node.text.indexOf('"') + 1 : body.start;
    const addTextUpTo = (end: number): void => {
      const text = facts.text.slice(start, end).replaceAll(indentation, '\n');
      const inside = parts.length || isQuoted ? text : text.replace(/^\r?\n/, '');
      parts.push(node.type === 'nowdoc' ? inside : decoded(inside));
    };
    for (const part of body.parts) {
      const isHole = part.isNamed && !TEXT_PART.test(part.type) && !part.isExtra;
      if (!isHole && part.type !== '{' && part.type !== '}') continue;
      addTextUpTo(part.start);
      if (isHole) parts.push(expressions.of(part));
      start = part.end;
    }
    addTextUpTo(isQuoted ? node.end - 1 : body.end);
    return parts;
  }
}
