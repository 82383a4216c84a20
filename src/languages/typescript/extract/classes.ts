import { SymbolFlag } from '../../../graph/model';
import { applied, declared } from '../../../facts/expressions';
import { Flag, type Base, type Declaration, type Expression } from '../../../facts/facts';
import { NO_KNOWLEDGE } from '../../../facts/narrowings';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { obligationOf, privacyOf } from './functions';
import { isFunction, keyOf, statementOf, unwrap } from './syntax';

export class Classes {
  constructor(private readonly x: Extractor) {}

  declaration(node: SyntaxNode, name = node.child('name')?.text ?? ''): Declaration {
    const declaration = this.x.facts.declare('class', name, Flag.Value | Flag.Type);
    this.define(declaration, node, statementOf(node));
    this.fill(declaration, node, statementOf(node));
    return declaration;
  }

  /** Visits a class that is not the value of a variable or member, such as a mixin's result or an argument. */
  expression(node: SyntaxNode): Expression {
    const { facts } = this.x;
    const name = node.child('name');
    const scope = name ? facts.localScope() : facts.scope;
    const declaration = facts.declare('class', name?.text ?? '', Flag.Value | Flag.Type, scope);
    if (name) {
      facts.refer('value', declared(declaration), name.start);
      this.define(declaration, node, node);
    }
    facts.within(scope, undefined, () => this.fill(declaration, node, node));
    return declared(declaration);
  }

  /** A class that is the value of a variable or member, and goes by that name. */
  held(declaration: Declaration, node: SyntaxNode, documented: SyntaxNode): void {
    const { facts } = this.x;
    const name = node.child('name');
    const scope = name ? facts.localScope() : facts.scope;
    if (name) facts.alias(name.text, declared(declaration), scope);
    facts.within(scope, undefined, () => this.fill(declaration, node, documented));
  }

  private define(declaration: Declaration, node: SyntaxNode, span: SyntaxNode): void {
    const bodyStart = node.child('body')?.start ?? node.end;
    const lastDecorator = [...span.all('decorator'), ...node.all('decorator')].at(-1);
    const start = lastDecorator
      ? lastDecorator.end + /^\s*/.exec(this.x.facts.text.slice(lastDecorator.end, bodyStart))![0].length
      : span.start;
    const at = (node.child('name') ?? node).start;
    this.x.facts.define(declaration, { kind: 'class', at, span, bodyStart, shown: { start, end: bodyStart } });
  }

  private fill(declaration: Declaration, node: SyntaxNode, outer: SyntaxNode): void {
    const { facts, calls, types, docs, isJavaScript } = this.x;
    facts.membersOf(declaration);
    facts.within(facts.localScope(), declaration.symbol, () => {
      const decorators = new Set([...outer.all('decorator'), ...node.all('decorator')]);
      facts.annotate(declaration, calls.decorators([...decorators]));
      const doc = isJavaScript ? docs.of(outer) : undefined;
      declaration.typeParameters = types.parameters(node.child('type_parameters')) ?? doc?.typeParameters();
      declaration.bases = this.bases(node.find('class_heritage'));
      const extended = doc?.type('extends');
      const implemented = doc?.type('implements', 'implements');
      if (extended?.kind === 'applied' && declaration.bases[0])
        declaration.bases[0].type = applied(declaration.bases[0].type, extended.args);
      if (implemented) declaration.bases.push({ relation: 'implements', type: implemented });
      facts.narrowings.apart(NO_KNOWLEDGE, () => this.members(declaration, node.child('body')));
    });
  }

  private bases(heritage: SyntaxNode | undefined): Base[] {
    const { facts, expressions, types } = this.x;
    const bases: Base[] = [];
    const clause = heritage?.find('extends_clause');
    const value = clause?.child('value');
    if (clause && value) {
      const args = types.argumentsOf(clause.child('type_arguments')) ?? [];
      if (value.type === 'identifier' || value.type === 'member_expression') {
        const { expression, at } = expressions.reference(value);
        bases.push({ relation: 'extends', type: applied(facts.refer('extends', expression, at), args) });
      } else {
        bases.push({
          relation: 'extends',
          type: { kind: 'special', operator: 'instance', operands: [expressions.of(value)] },
        });
      }
    }
    for (const type of heritage?.find('implements_clause')?.children ?? []) {
      bases.push({ relation: 'implements', type: types.of(type, 'implements') });
    }
    return bases;
  }

  private members(owner: Declaration, body: SyntaxNode | undefined): void {
    const { x } = this;
    let decorators: SyntaxNode[] = [];
    for (const node of body?.children ?? []) {
      if (node.type === 'decorator') {
        decorators.push(node);
        continue;
      }
      const self: Expression = { kind: 'self', owner, isStatic: node.has('static') };
      const inClass = (visit: () => void): void =>
        x.inFrame({ ...x.frame, declaration: owner, self, returns: [] }, visit);
      if (node.type.includes('method')) x.functions.method(node, owner, decorators, true);
      else if (node.type === 'public_field_definition') inClass(() => this.field(node, owner, self));
      else if (node.type === 'index_signature') x.types.member(node, owner, false);
      else inClass(() => x.statements.one(node.child('body') ?? node));
      decorators = [];
    }
  }

  private field(node: SyntaxNode, owner: Declaration, self: Expression): void {
    const { facts, calls, types, expressions, functions, docs, isJavaScript } = this.x;
    const key = node.child('name');
    const annotation = node.child('type');
    const value = node.child('value');
    const name = keyOf(key) ?? '';
    const held = value && isFunction(unwrap(value)) ? unwrap(value) : undefined;
    const isStatic = node.has('static');
    const flags =
      Flag.Value | (isStatic ? Flag.Static : 0) | (node.has('readonly') ? Flag.Constant : 0) | privacyOf(node, name);
    const declaration = facts.declare(held && !annotation ? 'function' : 'variable', name, flags, owner.members);
    if (key && name) {
      const start = node.parts.find(({ type, isExtra }) => type !== 'decorator' && !isExtra)!.start;
      const bodyStart = (held?.child('body') ?? value)?.start;
      const shown = {
        start,
        end: held ? (bodyStart ?? node.end) : Math.min(node.end, (value?.start ?? node.end) + 60),
      };
      facts.define(declaration, {
        kind: held ? 'method' : 'field',
        at: key.start,
        span: node,
        bodyStart,
        shown,
        flags: (isStatic ? SymbolFlag.Static : 0) | (value && !held ? SymbolFlag.HasValue : 0) | obligationOf(node),
      });
    }
    facts.within(facts.scope, declaration.symbol, () => {
      facts.annotate(declaration, calls.decorators(node.all('decorator')));
      if (key?.type === 'computed_property_name') expressions.of(key.children[0]);
      if (held && !annotation) {
        types.castsAround(value!);
        return functions.held(declaration, held, { self, documented: node });
      }
      const type = annotation ? types.of(annotation) : isJavaScript ? docs.of(node)?.type('type') : undefined;
      declaration.type = type;
      if (value) declaration.value = expressions.of(value, type && { kind: 'type', type });
    });
  }
}
