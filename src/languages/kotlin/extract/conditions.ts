// Conditions and the branches that they guard. This is where smart casts come from (facts/narrowings.ts).
import { anyOf, NO_VALUE, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Context, Expression } from '../../../facts/facts';
import { negate, type Branches, type Path } from '../../../facts/narrowings';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { after, branchesOf, statementsOf } from './syntax';

/** The operands of `!` that need not be a `Boolean`, and may have an operator `not`. None of them narrows a type. */
const MAY_BE_OBJECT = /^(?:identifier|(?:call|navigation|index|this)_expression)$/;

export class Conditions {
  constructor(private readonly x: Extractor) {}

  /** Visits a condition, and gives what is known on each of its outcomes. */
  of(node: SyntaxNode | undefined): Branches {
    const { facts, expressions, types } = this.x;
    const operator = node?.child('operator')?.type;
    if (node?.type === 'parenthesized_expression') return this.of(node.children[0]);
    if (node && operator === '!') {
      const argument = node.child('argument');
      if (!MAY_BE_OBJECT.test(argument?.type ?? '')) return negate(this.of(argument));
      this.x.calls.operator(expressions.of(argument), 'not', [], node.start);
      return facts.narrowings.either();
    }
    if (node && (operator === '&&' || operator === '||'))
      return facts.narrowings.combine(
        operator === '&&',
        () => this.of(node.child('left')),
        () => this.of(node.child('right')),
      );
    if (node?.type === 'is_expression') {
      const branches = this.isInstance(this.subject(node.child('left')), types.of(node.child('right')));
      return node.has('is') ? branches : negate(branches);
    }
    expressions.of(node);
    return facts.narrowings.either();
  }

  /** A condition whose outcome is only a value. */
  asValue(node: SyntaxNode): Expression {
    const { facts, types } = this.x;
    const before = facts.narrowings.current;
    this.of(node);
    facts.narrowings.current = before;
    return types.primitive('boolean');
  }

  /** The value that a test or a cast is about. `this` is a name here, since only names can be narrowed. */
  subject(node: SyntaxNode | undefined): Expression {
    return node?.text === 'this' ? this.x.facts.name('this') : this.x.expressions.of(node);
  }

  isInstance(subject: Expression, type: Expression): Branches {
    return this.x.facts.narrowings.test(subject, { kind: 'instance', class: special('class', type) });
  }

  branch(node: SyntaxNode, context: Context | undefined): Expression {
    const { narrowings } = this.x.facts;
    const { then, otherwise } = branchesOf(node);
    const before = narrowings.current;
    const { whenTrue, whenFalse } = this.of(node.child('condition'));
    const values: Expression[] = [];
    narrowings.join(before, [
      this.arm(whenTrue, then, context, values),
      this.arm(whenFalse, otherwise, context, values),
    ]);
    return otherwise ? anyOf(values) : NO_VALUE;
  }

  when(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts, statements } = this.x;
    const { narrowings } = facts;
    return statements.block(() => {
      const header = node.find('when_subject');
      const variable = header?.has('val') ? statements.local(header, header.children.at(-1)) : undefined;
      const subject = variable ? facts.name(variable.name) : header && this.subject(header.children.at(-1));
      const before = narrowings.current;
      const [values, paths]: [Expression[], Path[]] = [[], []];
      for (const entry of node.children.filter((each) => each !== header)) {
        if (entry.type !== 'when_entry') {
          statements.one(entry);
          continue;
        }
        const { whenTrue, whenFalse } = this.cases(entry, subject);
        paths.push(this.arm(whenTrue, after(entry, '->'), context, values));
        narrowings.current = whenFalse;
      }
      narrowings.join(before, [...paths, narrowings.current]);
      return anyOf(values);
    });
  }

  loop(node: SyntaxNode): void {
    const { facts, statements } = this.x;
    const condition = node.child('condition');
    const body = node.children.find((each) => each !== condition && each.type !== 'label');
    const before = facts.narrowings.current;
    if (node.type === 'while_statement') this.arm(this.of(condition).whenTrue, body, undefined, []);
    else {
      // The condition sees the variables of the body.
      statements.sequence(body?.type === 'block' ? statementsOf(body) : body ? [body] : [], undefined);
      this.of(condition);
    }
    facts.narrowings.current = before;
  }

  private arm(start: Path, node: SyntaxNode | undefined, context: Context | undefined, values: Expression[]): Path {
    const { facts, statements } = this.x;
    facts.branch(node);
    return facts.narrowings.along(start, () => values.push(statements.block(() => statements.one(node, context))));
  }

  /** The conditions of one entry of a `when`. A guard is masked as one more condition, after a comma that spells `i`. */
  private cases(entry: SyntaxNode, subject: Expression | undefined): Branches {
    const { narrowings } = this.x.facts;
    const isGuard = ({ start }: SyntaxNode): boolean =>
      entry.parts.some((part) => part.type === ',' && part.text !== ',' && part.start < start);
    const [first, ...others] = entry.all('condition');
    if (!first) return { whenTrue: narrowings.current, whenFalse: undefined };
    return others.reduce(
      (earlier, node) => () =>
        narrowings.combine(isGuard(node), earlier, () => this.case(node, isGuard(node) ? undefined : subject)),
      () => this.case(first, subject),
    )();
  }

  private case(node: SyntaxNode, subject: Expression | undefined): Branches {
    const { facts, types, expressions, calls } = this.x;
    if (node.type === 'type_test') {
      const branches = this.isInstance(subject ?? UNKNOWN_VALUE, types.of(node.children[0]));
      return node.has('is') ? branches : negate(branches);
    }
    if (node.type === 'range_test')
      calls.operator(expressions.of(node.children[0]), 'contains', [subject ?? UNKNOWN_VALUE], node.start);
    else if (subject) expressions.of(node);
    else return this.of(node);
    return facts.narrowings.either();
  }
}
