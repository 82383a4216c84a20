import { anyOf, declared, NO_VALUE, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Context, type Declaration, type DeclarationKind, type Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { after, annotationsOf, nameOf, statementsOf } from './syntax';

/** Statements, and the local names that they declare. Most statements have a value. */
export class Statements {
  /** The bare names that have been read so far. */
  readonly namesUsed = new Set<string>();

  constructor(private readonly x: Extractor) {}

  /** A node at the top level or in the body of a class. */
  declaration(node: SyntaxNode): void {
    const { facts, properties } = this.x;
    if (node.type === 'property_declaration') properties.declaration(node);
    else if (node.type === 'ERROR') node.children.forEach((child) => this.declaration(child));
    else if (!this.definition(node)) facts.narrowings.apart(undefined, () => this.block(() => this.one(node)));
  }

  one(node: SyntaxNode | undefined, context?: Context): Expression {
    if (!node || this.definition(node)) return NO_VALUE;
    const { facts, expressions, conditions } = this.x;
    switch (node.type) {
      case 'block':
        return this.block(() => this.sequence(statementsOf(node), context));
      case 'property_declaration':
        this.local(node, after(node, '='));
        return NO_VALUE;
      case 'assignment':
        expressions.assignment(node);
        return NO_VALUE;
      case 'for_statement':
        this.block(() => this.forEach(node));
        return NO_VALUE;
      case 'while_statement':
      case 'do_while_statement':
        facts.loop(node);
        this.block(() => conditions.loop(node));
        return NO_VALUE;
      default:
        return expressions.of(node, context);
    }
  }

  /** Visits statements in the current scope, and gives the value of the last. */
  sequence(nodes: readonly SyntaxNode[], context: Context | undefined): Expression {
    return nodes.reduce((_, node, index) => this.one(node, index === nodes.length - 1 ? context : undefined), NO_VALUE);
  }

  block<T>(visit: () => T): T {
    const { facts } = this.x;
    return facts.within(facts.localScope(), undefined, visit);
  }

  /** A local is visible from its declaration on, so it starts a scope if earlier code used its name for something else. */
  declare(kind: DeclarationKind, name: string, flags: number): Declaration {
    const { facts } = this.x;
    if (facts.scope.kind === 'local' && kind !== 'parameter') {
      const isOverload = kind === 'function' && facts.scope.names.get(name)?.[0]?.kind === 'function';
      if (!isOverload && (this.namesUsed.has(name) || facts.scope.names.has(name))) facts.scope = facts.localScope();
      facts.narrowings.replace(name);
    }
    return facts.declare(kind, name, flags);
  }

  /** Declares `name: Type`. A pattern, `(a, b)`, gives a declaration without a name. */
  variable(kind: 'variable' | 'parameter', node: SyntaxNode, type = this.typeOf(node)): Declaration {
    const name = node.find('identifier');
    return Object.assign(this.declare(kind, name && name.text !== '_' ? nameOf(name) : '', Flag.Value), { type });
  }

  /** Declares the names of a pattern, each of which calls a `componentN` of the value. */
  destructure(pattern: SyntaxNode, value: Expression): void {
    if (pattern.type !== 'multi_variable_declaration') return;
    pattern.children.forEach((node, index) => {
      if (node.text === '_') return;
      const part = this.x.calls.operator(value, `component${index + 1}`, [], node.start);
      this.variable('variable', node).value = part;
    });
  }

  /** A local `val` or `var`, or the subject of a `when` that has a name. */
  local(node: SyntaxNode, written: SyntaxNode | undefined): Declaration | undefined {
    const { expressions, properties, types } = this.x;
    const [target, delegate] = [
      node.find('variable_declaration') ?? node.find('multi_variable_declaration'),
      node.find('property_delegate'),
    ];
    types.annotations(annotationsOf(node));
    const type = target && this.typeOf(target);
    const value = delegate
      ? properties.delegated(delegate, node.has('var'))
      : expressions.of(written, type && { kind: 'type', type });
    if (!target) return undefined;
    const variable = this.variable('variable', target, type);
    if (node.has('val')) variable.flags |= Flag.Constant;
    variable[type ? 'initializer' : 'value'] = value;
    this.destructure(target, declared(variable));
    return variable;
  }

  private typeOf(variable: SyntaxNode): Expression | undefined {
    return variable.has(':') ? this.x.types.of(after(variable, ':')) : undefined;
  }

  /** Visits the node if it declares a class, a function or a type, which it may do anywhere. */
  private definition(node: SyntaxNode): boolean {
    const { classes, functions } = this.x;
    if (/^(?:class_declaration|object_declaration|companion_object)$/.test(node.type)) classes.declaration(node);
    else if (node.type === 'function_declaration') functions.declaration(node);
    else if (node.type === 'type_alias') classes.alias(node);
    else return false;
    return true;
  }

  private forEach(node: SyntaxNode): void {
    const { facts, expressions, calls } = this.x;
    const [target, written] = [
      node.find('variable_declaration') ?? node.find('multi_variable_declaration'),
      after(node, 'in'),
    ];
    const collection = expressions.of(written);
    facts.loop(node);
    const iterator = calls.operator(collection, 'iterator', [], (node.find('in') ?? node).start);
    const variable = target && this.variable('variable', target);
    if (variable) variable.value = { kind: 'element', of: collection.kind === 'list' ? collection : iterator };
    if (target) this.destructure(target, variable ? declared(variable) : UNKNOWN_VALUE);
    facts.narrowings.maybe(() => this.one(after(node, ')')));
  }

  /** `try`, whose value is that of its block or of a handler. */
  attempt(node: SyntaxNode, context: Context | undefined): Expression {
    const { narrowings } = this.x.facts;
    const before = narrowings.current;
    const values: Expression[] = [];
    const paths = node.children
      .filter(({ type }) => type !== 'finally_block')
      .map((part) =>
        narrowings.along(before, () =>
          this.block(() => {
            if (part.type === 'catch_block') this.variable('variable', part);
            values.push(this.one(part.find('block') && part.type !== 'block' ? part.find('block') : part, context));
          }),
        ),
      );
    narrowings.along(before, () => this.one(node.find('finally_block')?.find('block')));
    narrowings.join(before, paths);
    return anyOf(values);
  }
}
