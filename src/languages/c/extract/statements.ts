import { UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { hasSpecifier, loopMacroOf, sequenceOf, splitDeclarator, type Declarator } from './syntax';

export class Statements {
  constructor(private readonly x: Extractor) {}

  one(node: SyntaxNode): void {
    const { facts, expressions, declarations, functions, preprocessor } = this.x;
    preprocessor.readUpTo(node.start);
    switch (node.type) {
      case 'if_statement':
        if (loopMacroOf(node)) return this.loopMacro(node);
        return this.inScope(node);
      case 'compound_statement':
      case 'for_statement':
      case 'while_statement':
      case 'switch_statement':
      case 'catch_clause':
        return this.inScope(node);
      case 'for_range_loop':
        return facts.within(facts.scope, undefined, () => this.rangeLoop(node));
      case 'return_statement':
        return functions.returns(expressions.of(node.children[0]));
      case 'parameter_declaration':
        return this.locals(node, [splitDeclarator(node.child('declarator'))], undefined, UNKNOWN_VALUE);
      case 'condition_clause':
      case 'else_clause':
      case 'parameter_list':
      case 'ERROR':
        return this.all(node);
      case 'statement_identifier':
        return;
      default:
        if (node.type.endsWith('_statement') || node.type.endsWith('_clause')) this.all(node);
        else if (!declarations.one(node)) expressions.of(node);
    }
  }

  /**
   * A variable is seen from its declaration on, so each declaration starts a scope that lasts as long as the block.
   * @param given The value, where it is not written in the declarator.
   */
  locals(
    node: SyntaxNode,
    declarators: readonly Declarator[],
    defined: Expression | undefined,
    given?: Expression,
  ): void {
    const { facts, types, initializers } = this.x;
    const shared = defined ?? types.sharedBy(node);
    // A block's `extern` names the variable of the namespace.
    if (hasSpecifier(node, 'extern')) return;
    for (const declarator of declarators) {
      const { name, layers, value } = declarator;
      const type = types.wrapped(shared, layers);
      if (name?.type === 'structured_binding_declarator') {
        const whole = given ?? this.x.expressions.of(value);
        facts.scope = facts.localScope();
        name.children.forEach(
          ({ text }, position) => (this.declare(text).value = this.x.initializers.itemOf(whole, position)),
        );
        continue;
      }
      facts.scope = facts.localScope();
      const variable = this.declare(name?.text ?? '');
      variable.type = type;
      const first = given ?? initializers.variable(variable, declarator);
      // A function that a variable starts with is followed to where it is passed.
      if (!type || first?.kind === 'name' || first?.kind === 'declared') variable.value = first ?? UNKNOWN_VALUE;
    }
  }

  private declare(name: string): Declaration {
    return this.x.facts.declare('variable', name, Flag.Value | Flag.Method);
  }

  private all(node: SyntaxNode): void {
    for (const child of node.children) this.one(child);
    this.x.preprocessor.readUpTo(node.end);
  }

  private inScope(node: SyntaxNode): void {
    const { facts } = this.x;
    facts.within(facts.localScope(), undefined, () => this.all(node));
  }

  private rangeLoop(node: SyntaxNode): void {
    const [initializer, body] = [node.child('initializer'), node.child('body')];
    if (initializer) this.one(initializer);
    const element: Expression = { kind: 'element', of: this.x.expressions.of(node.child('right')) };
    this.locals(node, [splitDeclarator(node.child('declarator'))], undefined, element);
    if (body) this.one(body);
  }

  private loopMacro(node: SyntaxNode): void {
    const { facts, expressions } = this.x;
    const [condition, ...rest] = node.children;
    expressions.call(facts.plainName(loopMacroOf(node)!), node.start, sequenceOf(condition?.child('value')), true);
    for (const child of rest) this.one(child);
  }
}
