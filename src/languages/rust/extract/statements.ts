import { NO_VALUE, special, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Context, Expression } from '../../../facts/facts';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { withCase } from './cases';
import type { Extractor } from './extractor';
import { isItem } from './items';
import { itemsOf } from './syntax';

/** All branches have one type, so the first few say all there is. */
const MAX_BRANCHES = 6;

/** Blocks and control flow, each of which has a value. */
export class Statements {
  /** What `break` gives in the innermost `loop`. */
  private broken: Expression[] = [];

  constructor(private readonly x: Extractor) {}

  block(node: SyntaxNode, context: Context | undefined): Expression {
    const { x } = this;
    const { facts } = x;
    const declares = (each: SyntaxNode): boolean =>
      (isItem(each) && each.type !== 'attribute_item') || x.macros.wrapsItems(each);
    const visit = (): Expression => {
      let value: Expression = NO_VALUE;
      for (const child of node.children) {
        if (!isItem(child) && !x.macros.wrapsItems(child))
          value = this.statement(child, child === node.children.at(-1) ? context : undefined);
      }
      return value;
    };
    if (!node.children.some(declares)) return x.scoped(visit);
    return facts.within(facts.localScope(), undefined, () => {
      const items = itemsOf(node.children).filter((item) => declares(item.node));
      // A macro that is defined here may use the variables around it, which then count as unknown.
      x.items.all(items.flatMap((item) => [...item.attributes, item.node]));
      return x.scoped(visit);
    });
  }

  conditional(node: SyntaxNode, context: Context | undefined): Expression {
    const { x } = this;
    x.facts.branch(node.child('consequence'));
    x.facts.branch(node.child('alternative'));
    const first = x.scoped(() => {
      const condition = node.child('condition');
      if (condition?.type === 'let_condition') {
        const [subject, pattern] = [x.expressions.of(condition.child('value')), condition.child('pattern')];
        withCase(x, subject, pattern, node.child('consequence'), () => x.patterns.bind(pattern, subject));
      } else x.expressions.of(condition);
      return x.expressions.of(node.child('consequence'), context);
    });
    return merge([first, x.expressions.of(node.child('alternative')?.children[0], context)]);
  }

  match(node: SyntaxNode, context: Context | undefined): Expression {
    const { x } = this;
    const subject = x.expressions.of(node.child('value'));
    const values = (node.child('body')?.children ?? []).map((arm) =>
      x.scoped(() => {
        x.facts.branch(arm.child('value'));
        for (const part of arm.child('pattern')?.children ?? []) {
          if (part.field === 'condition') x.expressions.of(part);
          else withCase(x, subject, part, arm.child('value'), () => x.patterns.bind(part, subject));
        }
        return x.expressions.of(arm.type === 'match_arm' ? arm.child('value') : arm, context);
      }),
    );
    return merge(values);
  }

  loop(node: SyntaxNode): Expression {
    const { x } = this;
    x.facts.loop(node);
    const outer = this.broken;
    const values = (this.broken = []);
    x.scoped(() => {
      x.expressions.of(node.child('condition'));
      const pattern = node.child('pattern');
      const items = x.expressions.of(node.child('value'));
      if (pattern) x.patterns.bind(pattern, { kind: 'element', of: items });
      x.expressions.of(node.child('body'));
    });
    this.broken = outer;
    return merge(values);
  }

  leave(node: SyntaxNode): Expression {
    const { frame, expressions } = this.x;
    const isReturn = node.type === 'return_expression';
    const given = node.children.find(({ type }) => type !== 'label');
    const value = given && expressions.of(given, isReturn ? frame.expected : undefined);
    if (value) (isReturn ? frame.returned : this.broken)?.push(value);
    return NO_VALUE;
  }

  private statement(node: SyntaxNode, context: Context | undefined): Expression {
    const { expressions, types, patterns } = this.x;
    if (node.type === 'expression_statement') {
      const value = expressions.of(node.children[0], context);
      return node.has(';') ? NO_VALUE : value;
    }
    if (node.type !== 'let_declaration') return expressions.of(node, context);
    const written = node.child('type');
    const type = written && types.of(written);
    const given = node.child('value')
      ? expressions.of(node.child('value'), type && { kind: 'type', type })
      : UNKNOWN_VALUE;
    expressions.of(node.child('alternative'));
    const isPartial = written !== undefined && /\b_\b/.test(codeOf(written));
    patterns.bind(
      node.child('pattern'),
      !type ? given : isPartial ? special('partial', typed(type), given) : typed(type),
    );
    if (type && node.child('pattern')?.type === 'identifier' && this.x.locals && node.child('value'))
      this.x.locals.value.declaration.initializer = given;
    return NO_VALUE;
  }
}

export function merge(values: readonly Expression[]): Expression {
  const given = values.filter(({ kind }) => kind !== 'nothing').slice(0, MAX_BRANCHES);
  return given.length > 1 ? special('merge', ...given) : (given[0] ?? NO_VALUE);
}
