import { anyOf, builtin, declared, special, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Context, type Declaration, type Expression, type SymbolFacts } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import type { SyntaxNode } from '../../../syntax/node';
import { Builtin, CONSTRUCTOR, Operator } from '../names';
import { eachDocumented, NO_DOC, type Doc } from './doc-comments';
import type { Extractor } from './extractor';
import { headerStart, modifierFlags, variableIn } from './syntax';
import { markTestMethod } from './tests';
import { isOpenType } from './types';

const MAGIC =
  /^__(?:destruct|call|callStatic|get|set|isset|unset|sleep|wakeup|(?:un)?serialize|toString|invoke|set_state|clone|debugInfo)$/i;
/** What PHP calls for `count`, `foreach`, `[]` and `json_encode`, in a class that implements the interface for that. */
const OF_INTERFACES = /^(?:count|getIterator|offset(?:Get|Set|Exists|Unset)|jsonSerialize)$/i;
const OF_ITERATORS = /^(?:current|key|next|rewind|valid)$/i;

/** Functions, methods, closures and the hooks of properties. */
export class Functions {
  constructor(private readonly x: Extractor) {}

  /** A named function is global wherever it is declared. */
  named(node: SyntaxNode, doc: Doc): void {
    const { x } = this;
    const { facts, enclosing } = x;
    const declaration = x.namespaces.declare('function', (node.child('name') ?? node).text, Flag.Method);
    const symbol = this.define(declaration, node, 'function');
    x.enclosing = undefined;
    facts.within(facts.file.scope, symbol, () => {
      x.attributes.of(node, doc, declaration);
      facts.markAnnotated(declaration);
      this.visit(declaration, node, doc);
    });
    x.enclosing = enclosing;
  }

  method(node: SyntaxNode, doc: Doc): void {
    const { x } = this;
    const { facts } = x;
    const name = (node.child('name') ?? node).text;
    const isConstructor = name.toLowerCase() === CONSTRUCTOR;
    const flags =
      Flag.Method |
      modifierFlags(node) |
      (isConstructor ? Flag.Constructor : 0) |
      (node.child('body') ? 0 : Flag.Bodiless);
    const declaration = facts.declare('function', isConstructor ? CONSTRUCTOR : name, flags);
    const symbol = this.define(declaration, node, isConstructor ? 'constructor' : 'method');
    if (flags & Flag.Static) symbol.flags |= SymbolFlag.Static;
    if (node.has('abstract_modifier')) symbol.flags |= SymbolFlag.Abstract;
    if (this.isImplicit(name, node)) symbol.flags |= SymbolFlag.Implicit;
    if (/^(?:get|is|has|set)\p{Lu}/u.test(name) && !(flags & (Flag.Private | Flag.Protected | Flag.Static)))
      symbol.flags |= SymbolFlag.FoundByName;
    facts.within(facts.scope, symbol, () => {
      const attributes = x.attributes.of(node, doc, declaration);
      if (!markTestMethod(x, declaration, attributes, doc)) facts.markAnnotated(declaration);
      this.visit(declaration, node, doc);
    });
  }

  closure(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts, attributes } = this.x;
    const declaration = facts.declare('function', '', Flag.Method, facts.localScope());
    declaration.context = context;
    attributes.of(node, NO_DOC, declaration);
    this.visit(declaration, node, NO_DOC);
    return declared(declaration);
  }

  /** A property's `get` and `set` are a part of its own symbol, so whatever uses the property depends on them. */
  hooks(holder: SyntaxNode, property: Declaration): void {
    const { facts, variables } = this.x;
    for (const hook of holder.find('property_hook_list')?.children ?? []) {
      const declaration = facts.declare('function', '', Flag.Method, facts.localScope());
      this.visit(declaration, hook, NO_DOC, () => variables.assign('value', typed(property.type ?? UNKNOWN_VALUE)));
    }
  }

  private define(declaration: Declaration, node: SyntaxNode, kind: 'function' | 'method' | 'constructor'): SymbolFacts {
    const { facts } = this.x;
    const name = node.child('name') ?? node;
    const bodyStart = node.child('body')?.start ?? node.end;
    return facts.define(declaration, {
      kind,
      name: name.text,
      parent: kind === 'function' ? facts.file.symbols[0] : undefined,
      at: name.start,
      span: node,
      bodyStart,
      shown: { start: headerStart(node), end: bodyStart },
      // Any suffix keeps a method from sharing the symbol of a property with its name.
      suffix: kind === 'function' ? undefined : '',
    });
  }

  private isImplicit(name: string, node: SyntaxNode): boolean {
    const { declaration, isTrait } = this.x.enclosing!;
    if (MAGIC.test(name)) return true;
    if (!isTrait && !declaration.bases!.length) return false;
    return OF_INTERFACES.test(name) || (OF_ITERATORS.test(name) && !node.child('parameters')?.children.length);
  }

  private visit(declaration: Declaration, node: SyntaxNode, doc: Doc, prepare?: () => void): void {
    const { types, variables, statements, expressions } = this.x;
    const body = node.child('body');
    variables.inFunction(declaration, node, (frame) => {
      declaration.typeParameters = types.declareTemplates(doc);
      const documented = types.ofVariables(doc, /^param$/);
      const parameters: Declaration[] = [];
      prepare?.();
      eachDocumented(node.child('parameters'), (each, own) => {
        if (each.type === 'ERROR') return;
        this.x.references.noteParameter(each, parameters.length);
        parameters.push(this.parameter(each, own, documented, declaration));
      });
      const result = types.inTag(doc, /^return$/);
      const type = types.combined(result, node.child('return_type'));
      for (const [name, global] of types.ofVariables(doc, /^global$/)) frame.globals.set(name, global);
      if (body?.type === 'compound_statement') statements.all(body);
      else if (body) frame.returns.push(expressions.of(body, { kind: 'result', function: declaration }));

      const { returns, yields } = frame;
      const value = yields.length ? builtin('Generator', UNKNOWN_VALUE, anyOf(yields)) : anyOf(returns);
      const known = body ? value : UNKNOWN_VALUE;
      declaration.type = type && isOpenType(type) ? this.orInherited(declaration, typed(type), type) : type;
      // Frameworks read the names and tables that a method returns.
      const isKept = isOpenType(type) || type?.kind === 'builtin';
      const kept = type ? known : this.orInherited(declaration, known, known);
      declaration.signature = { parameters, returns: isKept ? kept : undefined, guard: undefined };
    });
  }

  /** A method that says little of its types has those of the method that it overrides. */
  private orInherited(declaration: Declaration, value: Expression, otherwise: Expression): Expression {
    const method = declaration.kind === 'parameter' ? declaration.scope.owner! : declaration;
    const mayOverride = method.scope.owner?.bases?.length && !(method.flags & (Flag.Private | Flag.Constructor));
    return mayOverride ? special(Operator.inherited, declared(declaration), value) : otherwise;
  }

  private parameter(node: SyntaxNode, doc: Doc, documented: Map<string, Expression>, owner: Declaration): Declaration {
    const { facts, types, expressions, attributes, fields, variables } = this.x;
    const name = variableIn(node.child('name')) ?? '';
    const [isRest, fallback] = [node.type === 'variadic_parameter', node.child('default_value')];
    const flags = Flag.Value | Flag.Method | (isRest ? Flag.Rest | Flag.KeywordRest : fallback ? Flag.Optional : 0);
    const parameter = facts.declare('parameter', name, flags);
    const field = node.type === 'property_promotion_parameter' ? fields.promoted(node, parameter) : undefined;
    const type = facts.sharedBy(field ? [facts.owner, field.symbol!] : [facts.owner], () => {
      attributes.of(node, doc, parameter, ...(field ? [field] : []));
      return types.combined(types.inTag(doc, /^var$/) ?? documented.get(name), node.child('type'));
    });
    if (field) facts.markAnnotated(Object.assign(field, { type }));
    if (isRest) parameter.type = builtin(Builtin.array, type ?? UNKNOWN_VALUE);
    // A closure's context may know what is in an `array`.
    else if (isOpenType(type) && owner.context) parameter.type = undefined;
    else parameter.type = type && isOpenType(type) ? this.orInherited(parameter, typed(type), type) : type;
    parameter.value = fallback && expressions.of(fallback);
    variables.enter(parameter);
    return parameter;
  }
}
