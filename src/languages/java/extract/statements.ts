import { anyOf, member, NO_VALUE } from '../../../facts/expressions';
import { Flag, type Context, type Declaration, type Expression } from '../../../facts/facts';
import { contains, descendants } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { CLASS_KINDS } from './classes';
import type { Extractor } from './extractor';

const OPENS_SCOPE = new Set([
  'block',
  'constructor_body',
  'for_statement',
  'catch_clause',
  'try_with_resources_statement',
  'switch_rule',
]);

export class Statements {
  /** The values that the `switch` being visited yields. */
  private yields: Expression[] = [];

  constructor(private readonly x: Extractor) {}

  one(node: SyntaxNode | undefined): void {
    if (!node) return;
    const { expressions, classes, types, frame } = this.x;
    if (CLASS_KINDS.has(node.type)) return classes.declaration(node);
    switch (node.type) {
      case 'local_variable_declaration':
        return this.variables(node, node.all('declarator'));
      case 'resource':
        return node.child('name') ? this.variables(node, [node]) : this.all(node);
      case 'catch_formal_parameter':
        return void this.declare(
          node.child('name'),
          anyOf(node.find('catch_type')?.children.map((type) => types.of(type)) ?? []),
        );
      case 'enhanced_for_statement':
        return this.block(() => {
          const [type, of] = [this.writtenType(node), expressions.of(node.child('value'))];
          this.declare(node.child('name'), type).value = { kind: 'element', of };
          this.one(node.child('body'));
        });
      case 'return_statement': {
        const value = node.children[0]
          ? expressions.of(node.children[0], frame && { kind: 'result', function: frame.declaration })
          : NO_VALUE;
        return void frame?.returns.push(value);
      }
      case 'yield_statement':
        return void this.yields.push(expressions.of(node.children[0]));
      case 'if_statement':
      case 'while_statement':
        return keepsPatternsInside(node) ? this.block(() => this.all(node)) : this.all(node);
      case 'labeled_statement':
        return this.one(node.children.at(-1));
      case 'break_statement':
      case 'continue_statement':
        return;
      default:
        if (OPENS_SCOPE.has(node.type)) this.block(() => this.all(node));
        else if (/_(statement|clause|specification)$|^ERROR$/.test(node.type)) this.all(node);
        else expressions.of(node);
    }
  }

  /** A local is visible from its declaration on, so it starts a scope if earlier code used its name for something else. */
  declare(name: SyntaxNode | undefined, type: Expression | undefined): Declaration {
    const { facts, expressions } = this.x;
    const text = name?.text ?? '';
    if (facts.scope.kind !== 'local' || expressions.namesUsed.has(text) || facts.scope.names.has(text))
      facts.scope = facts.localScope();
    return Object.assign(facts.declare('variable', text, Flag.Value), { type });
  }

  switch(node: SyntaxNode, context: Context | undefined): Expression {
    const { expressions, facts } = this.x;
    const subject = expressions.of(node.child('condition'));
    const outer = this.yields;
    const yields: Expression[] = (this.yields = []);
    const visit = (clause: SyntaxNode): void => {
      for (const part of clause.children) {
        if (part.type === 'switch_label') {
          // A label is a constant in scope, or one of the enum that is switched on.
          for (const label of part.children) {
            if (label.type === 'identifier') facts.refer('value', member(subject, label.text), label.start);
            expressions.of(label);
          }
        } else if (clause.type === 'switch_rule' && part.type === 'expression_statement')
          yields.push(expressions.of(part.children[0], context));
        else this.one(part);
      }
    };
    this.block(() => node.child('body')?.children.forEach(visit));
    this.yields = outer;
    return anyOf(yields);
  }

  private all(node: SyntaxNode): void {
    for (const child of node.children) this.one(child);
  }

  private block(visit: () => void): void {
    const { facts } = this.x;
    facts.within(facts.localScope(), undefined, visit);
  }

  private writtenType(node: SyntaxNode): Expression | undefined {
    const { types } = this.x;
    types.annotations(node.find('modifiers'));
    return node.child('type')?.text === 'var' ? undefined : types.of(node.child('type'));
  }

  private variables(node: SyntaxNode, declarators: readonly SyntaxNode[]): void {
    const { types, expressions } = this.x;
    const written = this.writtenType(node);
    for (const declarator of declarators) {
      const type = written && types.withDimensions(written, declarator);
      const value = expressions.of(declarator.child('value'), type && { kind: 'type', type });
      const variable = this.declare(declarator.child('name'), type);
      // An assignment takes this back.
      variable.flags |= Flag.Constant;
      variable[type ? 'initializer' : 'value'] = value;
    }
  }
}

/**
 * Whether the variables that `instanceof` declares end with this statement. They outlive it only if the code after it
 * is reached through a match, as after `if (!(x instanceof Cat cat)) return`.
 */
function keepsPatternsInside(statement: SyntaxNode): boolean {
  const condition = statement.child('condition');
  if (!condition?.text.includes('instanceof') || !contains(condition, 'instanceof')) return false;
  const isNegation = (node: SyntaxNode): boolean => node.child('operator')?.type === '!';
  if (descendants(condition, isNegation).some((negation) => contains(negation, 'instanceof'))) return false;
  const otherwise = statement.child('alternative');
  const last = otherwise?.type === 'block' ? otherwise.children.at(-1) : otherwise;
  return !/^(return|throw|break|continue|yield)_statement$/.test(last?.type ?? '');
}
