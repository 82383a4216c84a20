import { call, member, NO_VALUE, special, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import type { Path } from '../../../facts/narrowings';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { stringOf } from './syntax';

/** Statements, and the paths through them. */
export class Statements {
  constructor(private readonly x: Extractor) {}

  all(block: SyntaxNode | undefined): void {
    for (const node of block?.children ?? []) this.one(node);
  }

  one(node: SyntaxNode): void {
    const { x } = this;
    const { expressions, facts } = x;
    const { narrowings } = facts;
    switch (node.type) {
      case 'expression_statement':
        for (const child of node.children) {
          if (child.type === 'assignment') x.assignments.assignment(child, node);
          else if (child.type === 'augmented_assignment') x.assignments.augmented(child);
          // A string on its own is a docstring, and names nothing.
          else if (stringOf(child) === undefined) expressions.of(child);
        }
        return;
      case 'return_statement':
        x.frame.returns.push(node.children[0] ? expressions.of(node.children[0]) : NO_VALUE);
        narrowings.current = undefined;
        return;
      case 'raise_statement':
      case 'break_statement':
      case 'continue_statement':
        for (const child of node.children) x.calls.raised(child);
        narrowings.current = undefined;
        return;
      case 'assert_statement': {
        const { whenTrue } = expressions.condition(node.children[0]);
        expressions.of(node.children[1]);
        narrowings.current = whenTrue;
        return;
      }
      case 'if_statement':
        return this.if(node);
      case 'for_statement':
      case 'while_statement':
        return this.loop(node);
      case 'try_statement':
        return this.try(node);
      case 'with_statement':
        for (const item of node.find('with_clause')?.children ?? [])
          this.withItem(item.child('value') ?? item, node.has('async'));
        // A context manager's code runs before and after the body.
        facts.reassignments.noteCall();
        this.all(node.child('body'));
        return facts.reassignments.noteCall();
      case 'match_statement':
        return this.match(node);
      case 'function_definition':
      case 'class_definition':
      case 'decorated_definition':
        return x.definitions.definition(node);
      case 'import_statement':
        return x.imports.modules(node);
      case 'import_from_statement':
        return x.imports.names(node);
      case 'global_statement':
      case 'nonlocal_statement':
        return x.assignments.sendOut(node);
      case 'type_alias_statement':
        return x.annotations.alias(node);
      case 'future_import_statement':
        return;
      case 'block':
      case 'ERROR':
        return this.all(node);
      default:
        expressions.of(node);
    }
  }

  private if(node: SyntaxNode): void {
    const { narrowings } = this.x.facts;
    const before = narrowings.current;
    const ends: Path[] = [];
    for (const clause of [node, ...node.all('alternative')]) {
      const condition = clause.child('condition');
      const { whenTrue, whenFalse } = condition
        ? this.x.expressions.condition(condition)
        : { whenTrue: narrowings.current, whenFalse: undefined };
      const body = clause.child('consequence') ?? clause.child('body');
      this.x.facts.branch(body);
      if (body?.children.at(-1)?.type === 'return_statement')
        this.x.facts.branch({ start: node.end, end: node.parent!.end });
      ends.push(narrowings.along(whenTrue, () => this.all(body)));
      narrowings.current = whenFalse;
    }
    narrowings.join(before, [...ends, narrowings.current]);
  }

  private loop(node: SyntaxNode): void {
    const { expressions, assignments, facts } = this.x;
    const { narrowings } = facts;
    const collection = node.child('right') && expressions.of(node.child('right'));
    const body = node.child('body');
    facts.loop(node);
    narrowings.loop(() => {
      if (collection) assignments.bind(node.child('left'), { kind: 'element', of: collection }, node.child('left'));
      else narrowings.current = expressions.condition(node.child('condition')).whenTrue;
      this.all(body);
    });
    narrowings.maybe(() => this.all(node.child('alternative')?.child('body')));
  }

  private try(node: SyntaxNode): void {
    const { facts } = this.x;
    const { narrowings } = facts;
    const { start, end } = node.child('body') ?? node;
    facts.file.tryBlocks.push({ start, end });
    const before = narrowings.current;
    const inBody = narrowings.assignmentsIn(() => this.all(node.child('body')));
    let completed = narrowings.current;
    const ends: Path[] = [];
    const inClauses = narrowings.assignmentsIn(() => {
      for (const clause of node.children) {
        if (clause.type === 'else_clause')
          completed = narrowings.along(completed, () => this.all(clause.child('body')));
        if (!clause.type.startsWith('except')) continue;
        narrowings.current = before;
        narrowings.widen(inBody);
        this.handler(clause);
        ends.push(narrowings.current);
      }
    });
    narrowings.join(before, [completed, ...ends]);
    const last = node.find('finally_clause');
    if (last) narrowings.finally(before, [...inBody, ...inClauses], () => this.all(last.find('block')));
  }

  private handler(clause: SyntaxNode): void {
    const { expressions, assignments, facts } = this.x;
    facts.branch(clause);
    for (const caught of clause.children.filter(({ type }) => type !== 'block')) {
      const classes = expressions.of(caught.type === 'as_pattern' ? caught.children[0] : caught);
      assignments.bind(caught.child('alias')?.children[0], special('instance', classes), undefined);
    }
    this.all(clause.find('block'));
  }

  private withItem(item: SyntaxNode, isAsync: boolean): void {
    const { expressions, assignments } = this.x;
    const inner = item.type === 'parenthesized_expression' ? (item.children[0] ?? item) : item;
    if (inner.type !== 'as_pattern') return void expressions.of(inner);
    const entered = call(member(expressions.of(inner.children[0]), isAsync ? '__aenter__' : '__enter__'), 'implied');
    assignments.bind(inner.child('alias')?.children[0], isAsync ? { kind: 'await', of: entered } : entered, inner);
  }

  private match(node: SyntaxNode): void {
    const { expressions, facts } = this.x;
    const { narrowings } = facts;
    const subject = node.all('subject').map((each) => expressions.of(each))[0] ?? UNKNOWN_VALUE;
    const before = narrowings.current;
    const ends = (node.child('body')?.children ?? []).map((clause) =>
      narrowings.along(before, () => {
        facts.branch(clause);
        for (const pattern of clause.children) if (pattern.type === 'case_pattern') this.pattern(pattern, subject);
        narrowings.current = expressions.condition(clause.child('guard')?.children[0]).whenTrue;
        this.all(clause.child('consequence'));
      }),
    );
    narrowings.join(before, [before, ...ends]);
  }

  /** Binds what a pattern captures, and returns what is known of a value that matches it. */
  private pattern(node: SyntaxNode, subject: Expression): Expression {
    const { facts, assignments, annotations } = this.x;
    const [first, ...rest] = node.children;
    switch (node.type) {
      case 'dotted_name':
        if (rest.length) annotations.dotted(node, 'value');
        else assignments.bind(first, subject, undefined);
        return subject;
      case 'class_pattern': {
        const type = annotations.dotted(first!, 'value');
        facts.narrowings.current = facts.narrowings.test(subject, { kind: 'instance', class: type }).whenTrue;
        for (const part of rest)
          this.pattern(part, part.children[0]?.type === 'keyword_pattern' ? typed(type) : UNKNOWN_VALUE);
        return typed(type);
      }
      case 'keyword_pattern':
        return rest[0]
          ? this.pattern(rest[0], facts.refer('value', member(subject, first!.text), first!.start))
          : subject;
      case 'as_pattern': {
        const matched = first ? this.pattern(first, subject) : subject;
        assignments.bind(rest[0], matched, undefined);
        return matched;
      }
      case 'case_pattern':
        return first ? this.pattern(first, subject) : subject;
      case 'string':
        this.x.strings.literal(node);
        return subject;
      case 'splat_pattern':
        assignments.bind(first, UNKNOWN_VALUE, undefined);
        return subject;
      default:
        for (const part of node.children) this.pattern(part, UNKNOWN_VALUE);
        return subject;
    }
  }
}
