import { NO_VALUE, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import type { Path } from '../../../facts/narrowings';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { stringOf, unwrap } from './syntax';

const DECLARES_IN_BLOCK = /_declaration$|^function_signature$/;

/** Statements, and the paths through them. */
export class Statements {
  constructor(private readonly x: Extractor) {}

  all(parent: SyntaxNode): void {
    const { docs, isJavaScript } = this.x;
    for (const node of parent.parts) {
      if (!node.isExtra) {
        if (node.isNamed) this.one(node);
      } else if (isJavaScript) docs.declareTypes(node);
    }
  }

  one(node: SyntaxNode | undefined): void {
    if (!node) return;
    const { x } = this;
    const { facts, expressions } = x;
    const { narrowings } = facts;
    switch (node.type) {
      case 'expression_statement':
        return node.children.forEach((child) => this.expressionStatement(child));
      case 'lexical_declaration':
      case 'variable_declaration':
        return x.variables.declaration(node);
      case 'statement_block':
        return node.children.some(({ type }) => DECLARES_IN_BLOCK.test(type))
          ? this.block(() => this.all(node))
          : this.all(node);
      case 'return_statement': {
        const { declaration, returns } = x.frame;
        returns.push(
          node.children[0]
            ? expressions.of(node.children[0], declaration && { kind: 'result', function: declaration })
            : NO_VALUE,
        );
        narrowings.current = undefined;
        return;
      }
      case 'throw_statement':
      case 'break_statement':
      case 'continue_statement':
        if (node.type === 'throw_statement') expressions.of(node.children[0]);
        narrowings.current = undefined;
        return;
      case 'if_statement': {
        const before = narrowings.current;
        const { whenTrue, whenFalse } = expressions.condition(node.child('condition'));
        this.noteBranches(node);
        const taken = narrowings.along(whenTrue, () => this.one(node.child('consequence')));
        const other = narrowings.along(whenFalse, () => this.one(node.child('alternative')?.children[0]));
        return narrowings.join(before, [taken, other]);
      }
      case 'for_statement':
      case 'while_statement':
      case 'do_statement':
        facts.loop(node);
        return this.block(() => this.loop(node));
      case 'for_in_statement':
        facts.loop(node);
        return this.block(() => this.forEach(node));
      case 'switch_statement':
        return this.block(() => this.switch(node));
      case 'try_statement':
        return this.try(node);
      case 'labeled_statement':
        // A `break` may leave it after any assignment.
        return narrowings.widen(narrowings.assignmentsIn(() => narrowings.maybe(() => this.one(node.child('body')))));
      case 'function_declaration':
      case 'generator_function_declaration':
      case 'function_signature':
        return void x.functions.declaration(node);
      case 'class_declaration':
      case 'abstract_class_declaration':
        return void x.classes.declaration(node);
      case 'interface_declaration':
        return x.types.interface(node);
      case 'type_alias_declaration':
        return x.types.alias(node);
      case 'enum_declaration':
        return x.types.enum(node);
      case 'import_statement':
      case 'import_alias':
        return x.modules.import(node);
      case 'export_statement':
        return x.modules.export(node);
      case 'internal_module':
      case 'module':
        return x.modules.namespace(node);
      case 'ambient_declaration':
        return node.has('global') ? x.modules.namespace(node) : this.all(node);
      case 'with_statement':
      case 'ERROR':
        return this.all(node);
      default:
        expressions.of(node);
    }
  }

  /** After `if (…) return`, the rest of the block is a branch too. */
  private noteBranches(node: SyntaxNode): void {
    const { facts } = this.x;
    const taken = node.child('consequence');
    facts.branch(taken);
    facts.branch(node.child('alternative'));
    const last = taken?.type === 'statement_block' ? taken.children.at(-1) : taken;
    if (last?.type === 'return_statement') facts.branch({ start: node.end, end: node.parent!.end });
  }

  private expressionStatement(node: SyntaxNode): void {
    if (node.type === 'internal_module') return this.one(node);
    const value = this.x.expressions.of(node);
    const { narrowings } = this.x.facts;
    // `assertIsUser(x)` narrows for the rest of the block. Only a call that is named so is tried.
    if (
      value.kind !== 'call' ||
      !value.args[0] ||
      !('name' in value.callee) ||
      !/^(assert|ensure|expect[A-Z])/.test(value.callee.name)
    )
      return;
    narrowings.current = narrowings.test(value.args[0], { kind: 'guard', call: value, position: 0 }).whenTrue;
  }

  /** Visits a block. The narrowings of the block's own names end with it. */
  private block(visit: () => void): void {
    const { facts } = this.x;
    const scope = facts.localScope();
    const before = facts.narrowings.current;
    facts.within(scope, undefined, visit);
    for (const name of scope.names.keys()) facts.narrowings.replace(name, before?.get(name));
  }

  private loop(node: SyntaxNode): void {
    const { expressions, facts } = this.x;
    const { narrowings } = facts;
    this.one(node.child('initializer'));
    narrowings.loop(() => {
      if (node.type === 'do_statement') narrowings.maybe(() => this.one(node.child('body')));
      const condition = node.child('condition');
      narrowings.current = expressions.condition(
        condition?.type === 'expression_statement' ? condition.children[0] : condition,
      ).whenTrue;
      if (node.type !== 'do_statement') narrowings.maybe(() => this.one(node.child('body')));
      expressions.of(node.child('increment'));
    });
  }

  private forEach(node: SyntaxNode): void {
    const { facts, expressions, variables, assignments } = this.x;
    const collection = expressions.of(node.child('right'));
    const element: Expression = node.has('of') ? { kind: 'element', of: collection } : expressions.string;
    const value: Expression = node.has('await') ? { kind: 'await', of: element } : element;
    const left = node.child('left');
    const kind = node.child('kind');
    facts.narrowings.loop(() => {
      if (left && kind) variables.bindLocal(left, value, kind.type === 'var');
      else if (left) assignments.assignTo(left, value);
      this.one(node.child('body'));
    });
  }

  private switch(node: SyntaxNode): void {
    const { expressions, facts } = this.x;
    const { narrowings } = facts;
    const subject = expressions.of(node.child('value'));
    const before = narrowings.current;
    let fallsThrough: Path;
    const assigned = new Set<string>();
    for (const clause of node.child('body')?.children ?? []) {
      narrowings.current = before;
      facts.branch(clause);
      const label = clause.child('value');
      const text = label && stringOf(unwrap(label));
      const isTag = text !== undefined && subject.kind === 'member';
      const entry = isTag
        ? narrowings.test(subject.object, { kind: 'tag', field: subject.name, text })
        : expressions.condition(label);
      narrowings.join(before, [entry.whenTrue, fallsThrough]);
      for (const statement of clause.type === 'ERROR' ? [clause] : clause.all('body')) {
        this.one(statement);
        for (const [key, value] of narrowings.current ?? []) if (before?.get(key) !== value) assigned.add(key);
      }
      fallsThrough = narrowings.current;
    }
    narrowings.current = before;
    for (const key of assigned) narrowings.replace(key);
  }

  private try(node: SyntaxNode): void {
    const { variables, facts } = this.x;
    const { narrowings } = facts;
    const { start, end } = node.child('body') ?? node;
    facts.file.tryBlocks.push({ start, end });
    const before = narrowings.current;
    const assignments = narrowings.assignmentsIn(() => this.one(node.child('body')));
    const ends = [narrowings.current];
    const handler = node.child('handler');
    facts.branch(handler);
    const visitHandler = (): void => {
      narrowings.widen(assignments);
      const parameter = handler?.child('parameter');
      if (parameter) variables.bindLocal(parameter, UNKNOWN_VALUE, false);
      this.one(handler?.child('body'));
    };
    const handled = narrowings.assignmentsIn(
      () => handler && ends.push(narrowings.along(before, () => this.block(visitHandler))),
    );
    narrowings.join(before, ends);
    const finalizer = node.child('finalizer');
    if (finalizer) narrowings.finally(before, [...assignments, ...handled], () => this.one(finalizer.child('body')));
  }
}
