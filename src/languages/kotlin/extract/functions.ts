import { anyOf, builtin, call, declared, NO_VALUE, UNKNOWN_VALUE, special } from '../../../facts/expressions';
import { Flag, type Context, type Declaration, type Expression } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import type { SyntaxNode } from '../../../syntax/node';
import { IMPLICIT_METHOD, TEST_CASE, TEST_HOOK } from '../../jvm/extract/conventions';
import { isCalledByStandardBase } from '../../jvm/extract/standard-bases';
import { CONSTRUCTOR } from '../../jvm/names';
import { IT } from '../names';
import type { Extractor } from './extractor';
import {
  after,
  annotationsOf,
  bodyOf,
  contextOf,
  headerStart,
  modifiersOf,
  nameOf,
  parametersOf,
  receiverTypeOf,
  statementsOf,
  suffixOf,
  modifierFlags,
  type ParameterSyntax,
  takesReceiver,
} from './syntax';
import { annotationName } from './types';

/** Functions, secondary constructors and lambdas. */
export class Functions {
  constructor(private readonly x: Extractor) {}

  declaration(node: SyntaxNode): void {
    const { facts, types, statements, bridges } = this.x;
    const isConstructor = node.type === 'secondary_constructor';
    const owner = facts.scope.kind === 'members' ? facts.scope.owner : undefined;
    const [written, body, modifiers] = [
      node.child('name') ?? node.find('constructor') ?? node,
      bodyOf(node),
      modifiersOf(node),
    ];
    const name = isConstructor ? (owner?.name ?? '') : nameOf(written);
    const isBodiless = !body && !isConstructor;
    const flags =
      Flag.Method |
      modifierFlags(modifiers) |
      (isConstructor ? Flag.Constructor : 0) |
      (isBodiless ? Flag.Bodiless : 0);
    const declaration = statements.declare('function', isConstructor ? CONSTRUCTOR : name, flags);
    const bodyStart =
      (node.find('constructor_delegation_call') ?? node.find('function_body') ?? body)?.start ?? node.end;
    const symbol = facts.define(declaration, {
      kind: isConstructor ? 'constructor' : owner ? 'method' : 'function',
      name,
      at: written.start,
      span: node,
      bodyStart,
      shown: { start: headerStart(node), end: bodyStart },
      suffix: suffixOf(receiverTypeOf(node), parametersOf(node)),
      flags: (takesReceiver(node) ? SymbolFlag.Extension : 0) | (modifiers.has('abstract') ? SymbolFlag.Abstract : 0),
    });
    facts.within(facts.localScope(declaration), symbol, () => {
      facts.annotate(declaration, types.annotations(annotationsOf(node)));
      this.classify(declaration, owner, modifiers);
      this.fill(declaration, node, () => isConstructor && owner && this.delegate(owner, node));
    });
    if (!isConstructor) bridges.ofFunction(declaration);
  }

  /** `fun(order: Order) { … }` as a value. */
  anonymous(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts } = this.x;
    const declaration = facts.declare('function', '', Flag.Method, facts.localScope());
    declaration.context = context;
    facts.within(facts.localScope(declaration), undefined, () => this.fill(declaration, node));
    return declared(declaration);
  }

  /** @param label The name of the function that takes it, or its own label. */
  lambda(node: SyntaxNode, context: Context | undefined, label = ''): Expression {
    const { x } = this;
    const { facts, statements } = x;
    const declaration = facts.declare('function', '', Flag.Method, facts.localScope());
    declaration.context = context;
    const returns: Expression[] = [];
    const visit = (): void => {
      const written = node.find('lambda_parameters')?.children ?? [];
      const parameters = written.map((each) => statements.variable('parameter', each));
      if (!node.has('->')) parameters.push(facts.declare('parameter', IT, Flag.Value | Flag.Optional));
      for (const { name } of parameters) facts.narrowings.replace(name);
      written.forEach((each, index) => statements.destructure(each, declared(parameters[index]!)));
      returns.push(statements.sequence(statementsOf(node), { kind: 'result', function: declaration }));
      // The result is wrapped, so that no overload is chosen by it. Its names may depend on the overload's receiver.
      declaration.signature = { parameters, returns: special('result', anyOf(returns)), guard: undefined };
    };
    facts.narrowings.closure(facts.narrowings.current, () => {
      facts.narrowings.replace('this');
      x.inFrame({ declaration, label, isLambda: true, returns }, () =>
        facts.within(facts.localScope(declaration), undefined, visit),
      );
    });
    return declared(declaration);
  }

  /** Declares a parameter in the current scope. */
  parameter({ name, type, value, modifiers, annotations }: ParameterSyntax): Declaration {
    const { facts, types, expressions } = this.x;
    const isRest = modifiers.has('vararg');
    const parameter = facts.declare(
      'parameter',
      nameOf(name),
      Flag.Value | (isRest ? Flag.Rest : 0) | (value ? Flag.Optional : 0),
    );
    facts.narrowings.replace(parameter.name);
    facts.annotate(parameter, types.annotations(annotations));
    parameter.type = isRest ? builtin('_Array', types.of(type)) : types.of(type);
    if (value) expressions.of(value, { kind: 'type', type: parameter.type });
    return parameter;
  }

  /** Declares the receiver of an extension, whose members are then visible in the current scope. */
  receiver(extension: SyntaxNode): Declaration[] {
    const { facts, types } = this.x;
    const type = receiverTypeOf(extension);
    if (!type) return [];
    const receiver = Object.assign(facts.declare('parameter', '', Flag.Value | Flag.Receiver), {
      type: types.of(type),
    });
    facts.scope.wildcards = [declared(receiver)];
    return [receiver];
  }

  /** Declares the context parameters of a function or a property. One without a name is a further receiver. */
  context(owner: SyntaxNode): void {
    const { facts } = this.x;
    for (const { name, type, at } of contextOf(owner)) {
      const variable = facts.declare('variable', name ?? '', Flag.Value);
      variable.type = type ? facts.refer('type', facts.plainName(type), at) : UNKNOWN_VALUE;
      if (!name) (facts.scope.wildcards ??= []).push(declared(variable));
    }
  }

  /** Visits the body of a function or an accessor, and gives the values that it returns. */
  body(declaration: Declaration, body: SyntaxNode | undefined): Expression {
    const { x } = this;
    const returns: Expression[] = [];
    x.inFrame({ declaration, label: declaration.name, isLambda: false, returns }, () => {
      if (body?.type === 'block') x.statements.one(body);
      else if (body) returns.push(x.expressions.of(body, { kind: 'result', function: declaration }));
    });
    return anyOf(returns);
  }

  private fill(declaration: Declaration, node: SyntaxNode, beforeBody?: () => void): void {
    const { facts, types } = this.x;
    const [body, result] = [bodyOf(node), node.type === 'secondary_constructor' ? undefined : after(node, ':')];
    facts.narrowings.closure(facts.narrowings.current, () => {
      facts.narrowings.replace('this');
      declaration.typeParameters = types.parameters(node);
      const parameters = [...this.receiver(node), ...parametersOf(node).map((each) => this.parameter(each))];
      this.context(node);
      const isInferred = !result && body !== undefined && body.type !== 'block';
      declaration.type = result
        ? types.of(result)
        : isInferred || declaration.flags & Flag.Constructor
          ? undefined
          : NO_VALUE;
      declaration.signature = { parameters, returns: undefined, guard: undefined };
      beforeBody?.();
      const returns = this.body(declaration, body);
      // A text that is returned may be a name, such as that of a view.
      if (isInferred || (body && /^(?:String|Any)\??$/.test(result?.text ?? '')))
        declaration.signature.returns = returns;
    });
  }

  /** Says who runs a function besides its callers: a test runner, a framework or the language. */
  private classify(declaration: Declaration, owner: Declaration | undefined, modifiers: ReadonlySet<string>): void {
    const { facts } = this.x;
    const { name, annotations = [] } = declaration;
    const symbol = declaration.symbol!;
    const names = annotations.map(annotationName);
    const isInTestCase = owner?.bases?.some(({ type }) => 'name' in type && type.name === 'TestCase');
    if (names.some((each) => TEST_HOOK.test(each)) || (isInTestCase && /^(?:setUp|tearDown)$/.test(name)))
      symbol.flags |= SymbolFlag.TestHook;
    else if (names.some((each) => TEST_CASE.test(each)) || (isInTestCase && name.startsWith('test')))
      symbol.kind = 'test';
    else facts.markAnnotated(declaration);
    const isOverride = modifiers.has('override');
    const isImplicit =
      modifiers.has('operator') ||
      (isOverride && (IMPLICIT_METHOD.test(name) || (owner && isCalledByStandardBase(owner, declaration, true)))) ||
      // The runner calls an interface's tests and hooks for each class that implements it.
      (owner && owner.flags & Flag.Interface && (symbol.kind === 'test' || symbol.flags & SymbolFlag.TestHook));
    if (isImplicit) symbol.flags |= SymbolFlag.Implicit;
    if (owner && /^(?:get|set|is)\p{Lu}/u.test(name) && !(declaration.flags & (Flag.Private | Flag.Protected)))
      symbol.flags |= SymbolFlag.FoundByName;
  }

  /** `this(…)` or `super(…)` after a secondary constructor's parameters. Without either, it is `super()`. */
  private delegate(owner: Declaration, node: SyntaxNode): void {
    const { facts, calls } = this.x;
    const written = node.find('constructor_delegation_call');
    if (!written && !owner.bases?.length) return;
    const isOwn = written?.has('this') === true;
    const made = call({ kind: isOwn ? 'self' : 'super', owner, isStatic: isOwn }, 'new');
    calls.arguments(
      facts.refer('call', made, (written ?? node.find('constructor') ?? node).start),
      written?.find('value_arguments')?.children ?? [],
    );
  }
}
