import { anyOf, NO_VALUE, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import { negate, type Branches, type Path } from '../../../facts/narrowings';
import type { SyntaxNode } from '../../../syntax/node';
import { Operator } from '../names';
import type { Extractor } from './extractor';
import { argumentsOf, calleeOf, isConstant, textOf } from './syntax';

const TYPE_TESTS = /^(is_a|kind_of|instance_of)\?$/;
const CLAUSES = new Set(['rescue', 'else', 'ensure']);

/** Sequences, branches, loops and patterns. Each gives its value, and tells `Narrowings` where paths split and join. */
export class Control {
  constructor(private readonly x: Extractor) {}

  /** Statements, with the `rescue`, `else` and `ensure` that may follow them. */
  sequence(node: SyntaxNode | undefined): Expression {
    const { facts, expressions } = this.x;
    const { narrowings } = facts;
    const rescues = node?.children.filter(({ type }) => type === 'rescue') ?? [];
    const before = rescues.length ? narrowings.current : undefined;
    let last = NO_VALUE;
    for (const child of node?.children ?? [])
      if (!CLAUSES.has(child.type) || child.type === 'else') last = expressions.of(child);
    if (rescues.length) {
      facts.file.tryBlocks.push({ start: node!.start, end: rescues[0]!.start });
      const after = narrowings.current;
      narrowings.join(before, [before, after]);
      this.x.assignments.forgetAssignedIn(node!.children.filter(({ type }) => !CLAUSES.has(type)));
      const failed = narrowings.current;
      const handlers = rescues.map((clause): Way => [failed, () => this.rescue(clause)]);
      last = this.oneOf(before, [[after, () => last], ...handlers]);
    }
    const ensure = node?.children.at(-1);
    if (ensure?.type === 'ensure') narrowings.apart(narrowings.current, () => this.sequence(ensure));
    return last;
  }

  /** `if`, `unless`, their modifiers, and `a ? b : c`. */
  branch(node: SyntaxNode): Expression {
    const { facts, expressions } = this.x;
    const [taken, other] = [node.child('consequence') ?? node.child('body'), node.child('alternative')];
    const before = facts.narrowings.current;
    const tested = this.condition(node.child('condition'));
    const { whenTrue, whenFalse } = node.type.startsWith('unless') ? negate(tested) : tested;
    for (const way of [taken, other]) if (way) facts.file.branches.push({ start: way.start, end: way.end });
    return this.oneOf(before, [
      [whenTrue, () => (taken ? expressions.of(taken) : NO_VALUE)],
      [whenFalse, () => (other ? expressions.of(other) : NO_VALUE)],
    ]);
  }

  /** `a && b` and `a || b` as a value. */
  logical(node: SyntaxNode, isAnd: boolean): Expression {
    const { facts, expressions } = this.x;
    const before = facts.narrowings.current;
    const left = isAnd ? NO_VALUE : expressions.of(node.child('left'));
    const { whenTrue, whenFalse } = isAnd ? this.condition(node.child('left')) : facts.narrowings.either();
    return this.oneOf(before, [
      [whenFalse, () => left],
      [whenTrue, () => expressions.of(node.child('right'))],
    ]);
  }

  /** `a rescue b` */
  rescued(node: SyntaxNode): Expression {
    const { facts, expressions } = this.x;
    const before = facts.narrowings.current;
    const ways = ['body', 'handler'].map((field): Way => [before, () => expressions.of(node.child(field))]);
    return this.oneOf(before, ways);
  }

  /** `case … when` and `case … in` */
  choice(node: SyntaxNode): Expression {
    const { facts, expressions, assignments } = this.x;
    const written = node.child('value');
    const subject = written ? expressions.of(written) : UNKNOWN_VALUE;
    const before = facts.narrowings.current;
    const clause = (each: SyntaxNode): Expression => {
      if (each.type === 'else') return this.sequence(each);
      const patterns = each.all('pattern').map((pattern) => (each.type === 'when' ? pattern.children[0] : pattern));
      const values = patterns.map((one) => (each.type === 'when' ? expressions.of(one) : this.pattern(one, subject)));
      if (subject.kind === 'name' && written?.type === 'identifier' && patterns.every(isConstant))
        assignments.narrow(subject, anyOf(values));
      if (each.child('guard')) expressions.of(each.child('guard'));
      return this.sequence(each.child('body'));
    };
    const ways = node.children.filter((each) => each !== written).map((each): Way => [before, () => clause(each)]);
    return this.oneOf(before, node.has('else') ? ways : [...ways, [before, () => NO_VALUE]]);
  }

  /** Visits a pattern and declares its names. Gives the constant, if it is only one. */
  pattern(node: SyntaxNode | undefined, subject: Expression): Expression {
    const { expressions, assignments } = this.x;
    if (!node) return UNKNOWN_VALUE;
    const name = node.type === 'identifier' ? node : node.child('name');
    const value = node.child('value');
    if (node.type === 'as_pattern') {
      const tested = this.pattern(value, subject);
      assignments.local(name!.text, isConstant(value) ? special(Operator.instance, tested) : subject);
    } else if (node.type === 'keyword_pattern') {
      if (value) this.pattern(value, UNKNOWN_VALUE);
      else assignments.local(textOf(node.child('key')) ?? '', UNKNOWN_VALUE);
    } else if (node.type === 'identifier' || node.type.endsWith('splat_parameter')) {
      if (name) assignments.local(name.text, node === name ? subject : UNKNOWN_VALUE);
    } else if (node.type.endsWith('_pattern') && !node.type.endsWith('reference_pattern')) {
      for (const child of node.children) this.pattern(child, UNKNOWN_VALUE);
    } else return expressions.of(node);
    return UNKNOWN_VALUE;
  }

  /** `while`, `until`, their modifiers, and `for`. */
  loop(node: SyntaxNode): Expression {
    const { facts, expressions, assignments } = this.x;
    const pattern = node.child('pattern');
    assignments.forgetAssignedIn([node]);
    const source = expressions.of(pattern ? node.child('value')?.children[0] : node.child('condition'));
    if (pattern) assignments.assign(pattern, { kind: 'element', of: source });
    facts.loop(node);
    const visitBody = (): void => facts.narrowings.maybe(() => expressions.of(node.child('body')));
    this.x.inFrame({ blockResults: undefined }, () => facts.reassignments.inLoop(visitBody));
    return UNKNOWN_VALUE;
  }

  /** `return`, `next` and `break`. After the last two, what was assigned before still reaches the code after the loop. */
  jump(node: SyntaxNode): Expression {
    const { facts, expressions, frame } = this.x;
    const list = node.children[0];
    const value = !list
      ? NO_VALUE
      : list.children.length > 1
        ? expressions.list(list)
        : expressions.of(list.children[0]);
    if (node.type === 'next') frame.blockResults?.push(value);
    if (node.type !== 'return') return NO_VALUE;
    frame.method?.returns.push(value);
    facts.narrowings.current = undefined;
    return NO_VALUE;
  }

  private rescue(clause: SyntaxNode): Expression {
    const { expressions, assignments } = this.x;
    const classes = clause.child('exceptions')?.children.map((each) => expressions.of(each)) ?? [];
    const target = clause.child('variable')?.children[0];
    if (target) assignments.assign(target, classes.length ? special(Operator.instance, anyOf(classes)) : UNKNOWN_VALUE);
    return this.sequence(clause.child('body'));
  }

  private condition(node: SyntaxNode | undefined): Branches {
    const { facts, expressions } = this.x;
    const operator = node?.child('operator')?.type ?? '';
    if (node?.type === 'parenthesized_statements' && node.children.length === 1)
      return this.condition(node.children[0]);
    if (node?.type === 'unary' && /^(!|not)$/.test(operator)) return negate(this.condition(node.child('operand')));
    if (node?.type === 'binary' && /^(&&|and|\|\||or)$/.test(operator)) {
      const [left, right] = [node.child('left'), node.child('right')];
      const isAnd = operator === '&&' || operator === 'and';
      return facts.narrowings.combine(
        isAnd,
        () => this.condition(left),
        () => this.condition(right),
      );
    }
    const value = expressions.of(node);
    const isTypeTest = node?.type === 'call' && TYPE_TESTS.test(calleeOf(node)) && isConstant(argumentsOf(node)[0]);
    if (
      !isTypeTest ||
      value.kind !== 'call' ||
      value.callee.kind !== 'member' ||
      node.child('receiver')?.type !== 'identifier'
    )
      return facts.narrowings.either();
    return facts.narrowings.test(value.callee.object, { kind: 'instance', class: value.args[0]! });
  }

  private oneOf(before: Path, ways: readonly Way[]): Expression {
    const { narrowings } = this.x.facts;
    const values: Expression[] = [];
    narrowings.join(
      before,
      ways.map(([start, visit]) => narrowings.along(start, () => values.push(visit()))),
    );
    return anyOf(values);
  }
}

/** One way through a branch: what is known at its start, and what visits it. */
type Way = [start: Path, visit: () => Expression];
