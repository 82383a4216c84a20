// Mends the trees that the grammar gets wrong without an error.
//
// The grammar's precedences are not Kotlin's. It reads `!cart.isEmpty()` as a call on `!cart`, `a ?: load<Cart>()` as a
// call of `a ?: load`, and `load<Cart>(id)` as two comparisons. So each tree of operators is laid out again as the row of
// operands and operators that was written, and that row is grouped by the language's own rules. The new nodes have the
// grammar's types, and these shapes:
//
// - A call has its callee, and then any of type arguments, arguments and a trailing lambda. The grammar makes two calls of
//   `f(a) { … }`.
// - A prefix or postfix operator, and each binary one, has the fields `operator` and `argument`, or `left` and `right`.
//
// In a string on one line, the grammar also misses `$name`, which becomes an interpolation here. And it hides the
// semicolons between statements, which become tokens, so that `diff` can tell that they are layout.
import type { SyntaxNode, SyntaxTree } from '../../../../syntax/node';
import { branch, fill, inField, leaf } from './nodes';

/** One element of a row. Its `parts` are the nodes that it adds to the operand before or after it. */
interface Item {
  /** `open` starts an expression that takes in all that follows, as `return` and `if (a) b else` do. */
  role: 'operand' | 'prefix' | 'open' | 'suffix' | 'binary' | 'typed';
  /** The type of the node that it makes. */
  type: string;
  parts: readonly SyntaxNode[];
}

const ROLES: Readonly<Record<string, Item['role']>> = {
  call_expression: 'suffix',
  navigation_expression: 'suffix',
  index_expression: 'suffix',
  unary_expression: 'prefix',
  binary_expression: 'binary',
  infix_expression: 'binary',
  range_expression: 'binary',
  in_expression: 'binary',
  is_expression: 'typed',
  as_expression: 'typed',
};
const OPEN_ENDED = /^(?:if|return|throw|annotated|labeled|spread)_expression$/;
/** From the loosest to the tightest. An infix function has the level of `identifier`. */
const LEVELS = new Map(
  [
    '||',
    '&&',
    '== != === !==',
    '< > <= >=',
    'in !in is !is',
    '?:',
    'identifier',
    '.. ..<',
    '+ -',
    '* / %',
    'as as?',
  ].flatMap((operators, level) => operators.split(' ').map((operator) => [operator, level] as const)),
);
export const HOLDS_STATEMENTS = /^(?:source_file|block|lambda_literal|(?:enum_)?class_body|when_entry)$/;
const TEMPLATE_NAME = /^[\p{L}_][\p{L}\p{N}_]*/u;

export function mended(tree: SyntaxTree): SyntaxTree {
  new Mender(tree.text).below(tree.root);
  return tree;
}

const codeIn = (parts: readonly SyntaxNode[]): SyntaxNode[] => parts.filter(({ isExtra }) => !isExtra);
const operatorOf = (item: Item | undefined): string | undefined => item && codeIn(item.parts)[0]?.type;

class Mender {
  constructor(private readonly text: string) {}

  below(node: SyntaxNode): void {
    if (node.type === 'string_literal') this.findTemplates(node);
    else if (HOLDS_STATEMENTS.test(node.type)) this.findSemicolons(node);
    let parts: SyntaxNode[] | undefined;
    node.parts.forEach((part, index) => {
      if (!Object.hasOwn(ROLES, part.type) || part.has('ERROR')) return this.below(part);
      const { field } = part;
      const row: Item[] = [];
      this.layOut(part, row);
      (parts ??= [...node.parts])[index] = inField(field, new Grouping(row, this).expression(0));
    });
    if (parts) fill(node, parts);
  }

  node(type: string, parts: readonly SyntaxNode[]): SyntaxNode {
    return branch(type, parts, this.text);
  }

  private layOut(node: SyntaxNode, row: Item[]): void {
    const { type, parts, children } = node;
    const [first, last] = [parts[0], parts.at(-1)];
    const isOpen =
      OPEN_ENDED.test(type) &&
      last?.isNamed &&
      !last.isExtra &&
      !last.field.match(/label|condition/) &&
      !/^(block|assignment)$/.test(last.type);
    const role =
      node.has('ERROR') || !children.length
        ? undefined
        : isOpen
          ? 'open'
          : Object.hasOwn(ROLES, type)
            ? ROLES[type]
            : undefined;
    if (!role) {
      this.below(node);
      return void row.push({ role: 'operand', type, parts: [inField('', node)] });
    }
    const isPostfix = role === 'prefix' && first!.isNamed;
    const hasLeft = isPostfix || (role !== 'prefix' && role !== 'open');
    const hasRight = !isPostfix && role !== 'suffix' && role !== 'typed';
    if (hasLeft) this.layOut(first!, row);
    const own = this.node(type, parts.slice(Number(hasLeft), hasRight ? -1 : undefined));
    this.below(own);
    row.push({ role: isPostfix ? 'suffix' : role, type, parts: own.parts });
    if (hasRight) this.layOut(last!, row);
  }

  private findSemicolons(holder: SyntaxNode): void {
    const { text } = this;
    const parts = holder.parts.flatMap((part, index) => {
      const gap = text.slice(part.end, holder.parts[index + 1]?.start ?? holder.end);
      const at = part.end + gap.indexOf(';');
      return gap.trim() === ';' ? [part, Object.assign(leaf(';', at, at + 1, text), { isNamed: false })] : part;
    });
    if (parts.length > holder.parts.length) fill(holder, parts);
  }

  private findTemplates(literal: SyntaxNode): void {
    if (!literal.text.includes('$')) return;
    const parts: SyntaxNode[] = [];
    for (const part of literal.parts) {
      const dollar = parts.at(-1);
      const name = dollar?.text === '$' && part.type === 'string_content' && TEMPLATE_NAME.exec(part.text)?.[0];
      if (!name) {
        parts.push(part);
        continue;
      }
      const end = part.start + name.length;
      const sign = Object.assign(dollar, { isNamed: false });
      parts[parts.length - 1] = this.node('interpolation', [
        sign,
        leaf(name === 'this' ? 'this_expression' : 'identifier', part.start, end, this.text),
      ]);
      if (end < part.end) parts.push(leaf('string_content', end, part.end, this.text));
    }
    fill(literal, parts);
  }
}

/** Groups a row by precedence climbing. */
class Grouping {
  private at = 0;

  constructor(
    private readonly row: Item[],
    private readonly mender: Mender,
  ) {}

  expression(lowest: number): SyntaxNode {
    const { row, mender } = this;
    let left = this.unary();
    for (let item = row[this.at]; item; item = row[this.at]) {
      // A suffix is left over after a type, as in `value as Cart\n.total()`.
      const level = item.role === 'suffix' ? LEVELS.size : (LEVELS.get(operatorOf(item)!) ?? 0);
      if (level < lowest) break;
      this.at++;
      const right = item.role === 'binary' ? [inField('right', this.expression(level + 1))] : [];
      if (item.role === 'binary') inField('operator', codeIn(item.parts)[0]!);
      left = mender.node(item.type, [inField('left', left), ...item.parts, ...right]);
    }
    return left;
  }

  private unary(): SyntaxNode {
    const { row, mender } = this;
    const { role, type, parts } = row[this.at++]!;
    if (role === 'open') return mender.node(type, [...parts, this.expression(0)]);
    if (role === 'prefix') return mender.node(type, [...parts, inField('argument', this.unary())]);
    let operand = parts[0]!;
    for (this.findTypeArguments(operand); row[this.at]?.role === 'suffix'; this.findTypeArguments(operand)) {
      const suffix = row[this.at++]!;
      const addsLambda =
        operatorOf(suffix) === 'annotated_lambda' &&
        operand.type === 'call_expression' &&
        !operand.has('annotated_lambda');
      const head = addsLambda
        ? operand.parts
        : [inField(suffix.type === 'unary_expression' ? 'argument' : '', operand)];
      operand = mender.node(suffix.type, [...head, ...suffix.parts]);
    }
    return operand;
  }

  /** Replaces the items of `< shop.Cart > (id)` after a name by the one of a call. */
  private findTypeArguments(callee: SyntaxNode): void {
    const { row, mender, at } = this;
    if (operatorOf(row[at]) !== '<' || row[at + 1]?.type !== 'identifier') return;
    if (callee.type !== 'identifier' && callee.type !== 'navigation_expression') return;
    let close = at + 2;
    while (row[close]?.type === 'navigation_expression') close++;
    const argument = row[close + 1];
    if (operatorOf(row[close]) !== '>' || !/^(?:parenthesized_expression|lambda_literal)$/.test(argument?.type ?? ''))
      return;
    const type = mender.node(
      'user_type',
      row.slice(at + 1, close).flatMap(({ parts }) => parts),
    );
    const [open, shut] = [at, close].map((index) => row[index]!.parts.map((part) => inField('', part)));
    const types = mender.node('type_arguments', [...open!, mender.node('type_projection', [type]), ...shut!]);
    const [given] = argument!.parts;
    const args =
      given!.type === 'lambda_literal'
        ? mender.node('annotated_lambda', [given!])
        : mender.node(
            'value_arguments',
            given!.parts.map((part) => (given!.children.includes(part) ? mender.node('value_argument', [part]) : part)),
          );
    row.splice(at, close + 2 - at, { role: 'suffix', type: 'call_expression', parts: [types, args] });
  }
}
