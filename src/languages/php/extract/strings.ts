import { member as memberOf } from '../../../facts/expressions';
import type { Expression, StringLiteral } from '../../../facts/facts';
import { isPlainString, type StringPart } from '../../../facts/literals';

import type { SyntaxNode } from '../../../syntax/node';
import { dotted, qualify } from '../names';
import { mayBeCalled } from './called-strings';
import type { Extractor } from './extractor';
import { decoded, namesClass, operandsOfConcatenation, TEXT_PART, textOf } from './syntax';

/** `App\Cart`, `Cart::total` or `App\Cart@total`. */
const CODE_NAME = /^(\\?[\p{L}_][\p{L}\p{N}_]*(?:\\[\p{L}\p{N}_]+)*)(?:(?:::|@)([\p{L}\p{N}_]+))?$/u;

export class Strings {
  constructor(private readonly x: Extractor) {}

  literal(node: SyntaxNode): Expression {
    const { facts, types } = this.x;
    const text = textOf(node);
    const literal = facts.string(text === undefined ? this.partsOf(node) : [text], node.start, types.string);
    if (!isPlainString(literal)) return literal;
    const [, holder, member] = /[\\:@]/.test(literal.text) ? (CODE_NAME.exec(literal.text) ?? []) : [];
    // A mention has dots for backslashes, and `#` before a member.
    if (holder && member && /^(?:self|static|parent)$/.test(holder))
      this.x.calls.referIfMethod(memberOf(this.x.expressions.ownClass(holder), member), node.start + holder.length + 3);
    else if (holder && member) facts.mention(`${dotted(holder)}#${member}`, node.start);
    else if (holder) this.mentionCalled(dotted(holder), node);
    else facts.mention(literal.text, node.start, literal);
    literal.mayBeCalled = mayBeCalled(node, literal.text);
    if (holder && member && !holder.includes('\\')) facts.mention(member, node.start);
    return literal;
  }

  concatenation(node: SyntaxNode): Expression {
    const { facts, types, expressions } = this.x;
    const operands = operandsOfConcatenation(node);
    const parts = operands.map((operand) => expressions.of(operand));
    if (parts.length === 2 && isPlainString(parts[1])) this.referToJoinedName(operands[0]!, parts[0]!, parts[1]);
    return facts.string(parts, node.start, types.string);
  }

  /** `__NAMESPACE__ . '\total'`, `__CLASS__ . '::total'` or `Cart::class . '@total'`. */
  private referToJoinedName(first: SyntaxNode, start: Expression, rest: StringLiteral): void {
    const { namespaces, calls } = this.x;
    const [, separator, name] = /^(\\|::|@)([\p{L}\p{N}_\\:]+)$/u.exec(rest.text) ?? [];
    if (!separator || !name) return;
    if (separator === '\\' && first.text === '__NAMESPACE__')
      this.mentionCalled(qualify(namespaces.current, dotted(name).replace('::', '#')), { start: rest.at });
    else if (separator !== '\\' && namesClass(first))
      calls.referIfMethod(memberOf(start, name), rest.at + 1 + separator.length);
  }

  private mentionCalled(name: string, { start }: { start: number }): void {
    const { facts, types } = this.x;
    facts.mention(name, start, { ...facts.string([name], start, types.string), mayBeCalled: true });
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
