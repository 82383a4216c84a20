import { SymbolFlag, type SymbolKind } from '../../../graph/model';
import { anyOf, builtin, declared, special, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Context, type Declaration, type Expression, type Signature } from '../../../facts/facts';
import { NO_KNOWLEDGE } from '../../../facts/narrowings';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor, Frame } from './extractor';
import type { Doc } from './jsdoc';
import { keyOf, statementOf } from './syntax';

/** Members that the language calls without naming them. */
const IMPLICIT_MEMBER = /^(\[Symbol\.\w+\]|toString|valueOf|toJSON|then)$/;

interface Surroundings {
  /** What `this` is, unless the function is an arrow. */
  self?: Expression;
  /** The node whose doc comment describes the function. */
  documented?: SyntaxNode;
}

/** Functions, methods and their signatures. */
export class Functions {
  constructor(private readonly x: Extractor) {}

  declaration(node: SyntaxNode, name = node.child('name')?.text ?? ''): Declaration {
    const { facts } = this.x;
    const declaration = facts.declare('function', name, Flag.Value);
    const span = statementOf(node);
    facts.define(declaration, {
      kind: 'function',
      at: (node.child('name') ?? node).start,
      span,
      bodyStart: node.child('body')?.start,
    });
    this.fill(declaration, node, { self: this.constructedBy(declaration, node), documented: span });
    return declaration;
  }

  /**
   * Visits a function that is not the value of a variable or member. It is a symbol if it has its own name. Otherwise
   * its code belongs to the enclosing symbol.
   */
  expression(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts } = this.x;
    const name = node.child('name');
    const scope = name ? facts.localScope() : facts.scope;
    const declaration = facts.declare('function', name?.text ?? '', Flag.Value, scope);
    declaration.context = context;
    if (name) {
      // The enclosing symbol passes the function on, and so depends on it.
      facts.refer('value', declared(declaration), name.start);
      facts.define(declaration, { kind: 'function', at: name.start, span: node, bodyStart: node.child('body')?.start });
    }
    facts.within(scope, undefined, () =>
      this.fill(declaration, node, { self: context && special('this', declared(declaration)) }),
    );
    return declared(declaration);
  }

  /** A function that is the value of a variable or member, and goes by that name. */
  held(declaration: Declaration, node: SyntaxNode, surroundings: Surroundings): void {
    const { facts } = this.x;
    const name = node.child('name');
    const scope = name ? facts.localScope() : facts.scope;
    if (name) facts.alias(name.text, declared(declaration), scope);
    const self =
      surroundings.self ?? (node.type === 'arrow_function' ? undefined : this.constructedBy(declaration, node));
    facts.within(scope, undefined, () => this.fill(declaration, node, { self, documented: surroundings.documented }));
  }

  /** A method, accessor or signature of a class, interface or object literal. */
  method(node: SyntaxNode, owner: Declaration, decorators: readonly SyntaxNode[], hasSymbol: boolean): Declaration {
    const { facts, calls } = this.x;
    const key = node.child('name');
    if (key?.type === 'computed_property_name') this.x.expressions.of(key.children[0]);
    const name = keyOf(key) ?? '';
    const isConstructor = name === 'constructor' && !(owner.flags & (Flag.Structural | Flag.Interface));
    const isStatic = node.has('static');
    const accessor = node.has('get') ? Flag.Getter : node.has('set') ? Flag.Setter : 0;
    const flags =
      Flag.Value |
      accessor |
      (isStatic ? Flag.Static : 0) |
      (isConstructor ? Flag.Constructor : 0) |
      privacyOf(node, name);
    const declaration = facts.declare('function', name, flags, owner.members);
    if (hasSymbol && key && name) {
      const kind: SymbolKind = isConstructor ? 'constructor' : accessor ? 'property' : 'method';
      const bodyStart = node.child('body')?.start;
      facts.define(declaration, {
        kind,
        at: key.start,
        span: { start: (decorators[0] ?? node).start, end: node.end },
        bodyStart,
        shown: { start: node.start, end: bodyStart ?? node.end },
        flags:
          (isStatic ? SymbolFlag.Static : 0) |
          (IMPLICIT_MEMBER.test(name) ? SymbolFlag.Implicit : 0) |
          obligationOf(node),
      });
    }
    if (owner.flags & Flag.Structural) declaration.context = { kind: 'member', object: owner, name };
    if (decorators.length)
      facts.within(facts.scope, declaration.symbol, () => facts.annotate(declaration, calls.decorators(decorators)));
    this.fill(declaration, node, { self: { kind: 'self', owner, isStatic }, documented: decorators[0] ?? node });
    return declaration;
  }

  /** Visits the type parameters, parameters, return type and body of any function-like node. */
  fill(declaration: Declaration, node: SyntaxNode, { self, documented = node }: Surroundings): void {
    const { x } = this;
    const { facts } = x;
    const scope = facts.localScope(declaration);
    const body = node.child('body');
    if (!body) declaration.flags |= Flag.Bodiless;
    const keepsThis = node.type === 'arrow_function' || !body;
    const frame: Frame = {
      declaration,
      scope,
      self: self && node.type !== 'arrow_function' ? self : keepsThis ? x.frame.self : UNKNOWN_VALUE,
      returns: [],
      yields: [],
    };
    const signature: Signature = { parameters: [], returns: undefined, guard: undefined };
    declaration.signature = signature;
    const visit = (): void => {
      const doc = x.isJavaScript ? x.docs.of(documented) : undefined;
      declaration.typeParameters = x.types.parameters(node.child('type_parameters')) ?? doc?.typeParameters();
      this.parameters(node, declaration, doc);
      this.returnType(
        node.child('return_type') ?? (node.type === 'arrow_function' ? undefined : node.child('type')),
        declaration,
        doc,
      );
      if (body?.type === 'statement_block') x.statements.all(body);
      else if (body) frame.returns.push(x.expressions.of(body, { kind: 'result', function: declaration }));
    };
    const known =
      node.type === 'arrow_function' || node.type === 'function_expression' ? facts.narrowings.current : NO_KNOWLEDGE;
    facts.narrowings.closure(known, () => facts.within(scope, declaration.symbol, () => x.inFrame(frame, visit)));
    // The text that a function returns may be a URL or a key, which a framework's rules read.
    const returnsText = node.child('return_type')?.children[0]?.text === 'string';
    if ((declaration.type && !returnsText) || !body) return;
    const returned = anyOf(frame.returns);
    if (node.has('*')) signature.returns = builtin('Generator', anyOf(frame.yields));
    else signature.returns = node.has('async') ? builtin('Promise', { kind: 'await', of: returned }) : returned;
  }

  /** In JavaScript, a function with a capital initial that uses `this` is a class. */
  private constructedBy(declaration: Declaration, node: SyntaxNode): Expression | undefined {
    if (!this.x.isJavaScript || !/^[A-Z]/.test(declaration.name) || !node.text.includes('this.')) return undefined;
    declaration.flags |= Flag.Constructor | Flag.Type;
    this.x.facts.membersOf(declaration);
    return { kind: 'self', owner: declaration, isStatic: false };
  }

  private parameters(node: SyntaxNode, owner: Declaration, doc: Doc | undefined): void {
    const { facts, types, expressions, variables, calls } = this.x;
    const lone = node.child('parameter');
    const thisType = doc?.type('this');
    if (thisType) this.x.frame.self = typed(thisType);
    const list = lone ? [lone] : (node.child('parameters')?.children ?? []);
    list.forEach((parameter, position) => {
      let pattern = parameter.child('pattern') ?? parameter;
      const decorators = calls.decorators(parameter.all('decorator'));
      const isRest = pattern.type === 'rest_pattern';
      if (isRest) pattern = pattern.children[0] ?? pattern;
      const name = pattern.type === 'identifier' ? pattern.text : '';
      const annotation = parameter.child('type');
      const type = annotation ? types.of(annotation) : doc?.parameterType(name, position, isRest);
      if (pattern.type === 'this') {
        owner.signature!.receiver = type;
        this.x.frame.self = typed(type ?? UNKNOWN_VALUE);
        return;
      }

      const initializer = parameter.child('value');
      const isOptional =
        initializer !== undefined ||
        parameter.type === 'optional_parameter' ||
        /^:\s*void$|\|\s*void$/.test(annotation?.text ?? '');
      const declaration = facts.declare(
        'parameter',
        name,
        Flag.Value | (isRest ? Flag.Rest : 0) | (isOptional ? Flag.Optional : 0),
      );
      facts.narrowings.replace(name);
      facts.annotate(declaration, decorators);
      declaration.type = type;
      if (initializer) declaration.value = expressions.of(initializer, type && { kind: 'type', type });
      else if (isRest) declaration.value = builtin('Array', UNKNOWN_VALUE);
      // TypeScript takes the type of a default for the parameter's own.
      if (initializer && !type && !this.x.isJavaScript && !owner.context)
        declaration.type = { kind: 'typeOf', value: declaration.value! };
      owner.signature!.parameters.push(declaration);
      if (!name) variables.bindLocal(pattern, declared(declaration), false);
      else if (owner.flags & Flag.Constructor) this.parameterProperty(parameter, pattern, declaration, owner);
    });
  }

  private parameterProperty(
    node: SyntaxNode,
    name: SyntaxNode,
    parameter: Declaration,
    constructor: Declaration,
  ): void {
    if (!node.has('accessibility_modifier') && !node.has('readonly') && !node.has('override_modifier')) return;
    const { facts } = this.x;
    const field = facts.declare(
      'variable',
      parameter.name,
      Flag.Value | privacyOf(node, parameter.name),
      constructor.scope,
    );
    field.value = declared(parameter);
    field.type = parameter.type;
    const parent = constructor.symbol?.parent;
    if (parent)
      facts.define(field, {
        kind: 'field',
        at: name.start,
        span: node,
        parent,
        flags: SymbolFlag.Assigned | obligationOf(node),
      });
  }

  private returnType(annotation: SyntaxNode | undefined, declaration: Declaration, doc: Doc | undefined): void {
    const { types } = this.x;
    const signature = declaration.signature!;
    let inner = annotation?.type.endsWith('_annotation') ? annotation.children[0] : annotation;
    if (inner?.type === 'asserts') inner = inner.children[0];
    if (inner?.type !== 'type_predicate') {
      declaration.type = inner ? types.of(inner) : doc?.type('returns');
      return;
    }
    const subject = inner.child('name')?.text;
    const parameter = signature.parameters.findIndex(({ name }) => name === subject);
    signature.guard = { parameter, type: types.of(inner.child('type')) };
    declaration.type = builtin('Boolean');
  }
}

export function privacyOf(node: SyntaxNode, name: string): number {
  const modifier = node.find('accessibility_modifier')?.text;
  return name.startsWith('#') || modifier === 'private' ? Flag.Private : modifier === 'protected' ? Flag.Protected : 0;
}

/** The symbol flags for a member that may be left out, or that a subclass must give. */
export function obligationOf(member: SyntaxNode): number {
  return (member.has('?') ? SymbolFlag.Optional : 0) | (member.has('abstract') ? SymbolFlag.Abstract : 0);
}
