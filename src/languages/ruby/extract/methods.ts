import { anyOf, builtin, declared, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Scope, type SymbolFacts } from '../../../facts/facts';
import { SymbolFlag, type SymbolKind } from '../../../graph/model';
import type { SyntaxNode } from '../../../syntax/node';
import { ANY_USE, BLOCK, Provided, selfOf } from '../names';
import { IMPLICIT_METHODS } from '../standard-names';
import type { Extractor, Frame, MethodFrame } from './extractor';
import { blockParametersOf, methodNameOf, spanOf } from './syntax';

/** A method that `def` or a macro makes. */
export interface Method {
  name: string;
  at: number;
  span: { start: number; end: number };
  bodyStart?: number;
  /** The default is the class whose body is being visited. */
  owner?: Declaration;
  isStatic?: boolean;
  kind?: SymbolKind;
  symbolFlags?: number;
  /** The symbol of another method of the same macro. */
  twin?: SymbolFacts;
  /** It has a symbol of its own beside any namesake, whose id then ends in this. */
  suffix?: string;
}

/** The parameters of a method that takes any arguments. */
export const ANY_ARGUMENTS: [string, number][] = [
  ['args', Flag.Rest],
  ['options', Flag.KeywordRest],
];

const PARAMETER_FLAGS: Readonly<Record<string, number>> = {
  optional_parameter: Flag.Optional,
  splat_parameter: Flag.Rest,
  forward_parameter: Flag.Rest,
  hash_splat_parameter: Flag.KeywordRest,
  keyword_parameter: Flag.KeywordOnly,
};

/** Methods and their parameters. */
export class Methods {
  constructor(private readonly x: Extractor) {}

  /** `def total … end` and `def self.total … end` */
  definition(node: SyntaxNode): Expression {
    const { x } = this;
    const [name, parameters, object] = [node.child('name'), node.child('parameters'), node.child('object')];
    if (!name) return x.control.sequence(node);
    const holder = object && x.classes.named(object);
    const declaration = this.declare({
      name: methodNameOf(name),
      at: name.start,
      span: spanOf(node),
      bodyStart: (parameters ?? name).end,
      ...(object && { owner: holder ?? x.classes.anonymous(false), isStatic: !!holder }),
      ...(!object && x.tests.roleOf(name.text)),
    });
    const scope = x.facts.newScope('local', declaration, declaration.scope);
    const method: MethodFrame = { declaration, returns: [], yields: [] };
    x.inBody(declaration, scope, frameOf(method), () => this.body(method, parameters, node.child('body')));
    return builtin('Symbol');
  }

  /** A method whose body is a block, as `define_method` makes. It sees the locals around it. */
  fromBlock(written: Method, block: SyntaxNode): Declaration {
    const { facts } = this.x;
    const declaration = this.declare(written);
    const method: MethodFrame = { declaration, returns: [], yields: [] };
    const frame = { ...frameOf(method), otherSelves: undefined, blockResults: method.returns };
    facts.narrowings.closure(facts.narrowings.current, () =>
      facts.within(facts.localScope(declaration), declaration.symbol, () =>
        this.x.inFrame(frame, () => this.body(method, blockParametersOf(block), block.child('body'))),
      ),
    );
    return declaration;
  }

  /** Declares a method without parameters. */
  declare(method: Method): Declaration {
    const { facts, frame } = this.x;
    const { name, owner = frame.owner, isStatic = frame.isSingleton } = method;
    const scope = owner?.members ?? facts.file.scope;
    const isConstructor = name === 'initialize' && !isStatic && !!owner;
    // A private method is inherited and overridden like any other, which is what the flag `Protected` says.
    const visibility = isConstructor ? Flag.Constructor : isStatic === frame.isSingleton ? frame.visibility : 0;
    const twin = method.suffix ? undefined : (method.twin ?? namesakeIn(scope, name, isStatic)?.symbol);
    const declaration = facts.declare('function', name, ANY_USE | visibility | (isStatic ? Flag.Static : 0), scope);
    declaration.signature = { parameters: [], returns: undefined, guard: undefined };
    const isImplicit = !!owner && (IMPLICIT_METHODS.has(name) || !/^[\p{L}_]/u.test(name));
    facts.define(declaration, {
      ...method,
      kind: method.kind ?? (isConstructor ? 'constructor' : owner ? 'method' : 'function'),
      parent: owner?.symbol,
      qualifier: owner?.name && !owner.symbol ? owner.name.split('::').filter(Boolean).join('.') : undefined,
      suffix: method.suffix ?? (isStatic ? '~class' : undefined),
      twin,
      flags: (method.symbolFlags ?? 0) | (isStatic ? SymbolFlag.Static : 0) | (isImplicit ? SymbolFlag.Implicit : 0),
    });
    if (!owner) facts.file.provides.push(Provided.global(name));
    return declaration;
  }

  /** Gives a method that a macro makes its parameters, and visits the code that stands for its body. */
  generate(
    declaration: Declaration,
    parameters: readonly [name: string, flags: number][],
    body: (values: Expression[]) => Expression,
  ): void {
    const { facts } = this.x;
    const signature = declaration.signature!;
    const scope = facts.newScope('local', declaration, declaration.scope);
    signature.parameters = parameters.map(([name, flags]) => facts.declare('parameter', name, ANY_USE | flags, scope));
    this.x.inBody(declaration, scope, frameOf({ declaration, returns: [], yields: [] }), () => {
      signature.returns = body(parameters.map(([name]) => facts.plainName(name)));
    });
  }

  /** Declares the parameters of a method or block in the current scope. */
  parameters(list: SyntaxNode | undefined): Declaration[] {
    const { facts, assignments, expressions } = this.x;
    const parameters: Declaration[] = [];
    const add = (name: string, flags: number, fallback?: SyntaxNode): void => {
      const value = fallback && expressions.of(fallback);
      const parameter = facts.declare('parameter', name, ANY_USE | flags | (value ? Flag.Optional : 0));
      if (flags & Flag.Rest) parameter.value = builtin('Array', UNKNOWN_VALUE);
      else if (flags & Flag.KeywordRest) parameter.value = builtin('Hash', builtin('Symbol'), UNKNOWN_VALUE);
      else parameter.value = value;
      if (name) facts.narrowings.replace(name, declared(parameter));
      parameters.push(parameter);
    };
    for (const node of list?.children ?? []) {
      const name = node.type === 'identifier' ? node : node.child('name');
      if (node.field === 'locals' || node.type === 'block_parameter') {
        if (name) assignments.shadow(name.text, node.field === 'locals' ? UNKNOWN_VALUE : builtin('Proc'));
      } else if (node.type !== 'hash_splat_nil') {
        add(name?.text ?? '', PARAMETER_FLAGS[node.type] ?? 0, node.child('value'));
        if (node.type === 'forward_parameter') add('', Flag.KeywordRest);
        if (node.type === 'destructured_parameter') assignments.shadowAll(node, UNKNOWN_VALUE);
      }
    }
    return parameters;
  }

  private body(method: MethodFrame, parameters: SyntaxNode | undefined, body: SyntaxNode | undefined): void {
    const { facts, control, expressions } = this.x;
    const signature = method.declaration.signature!;
    signature.parameters = this.parameters(parameters);
    const last = body ? expressions.of(body) : control.sequence(undefined);
    const returned = anyOf([...method.returns, last]);
    // A body that is empty or only raises is meant to be overridden, and the override's result is unknown.
    signature.returns = returned.kind === 'nothing' ? UNKNOWN_VALUE : returned;
    const count = Math.max(0, ...method.yields.map(({ length }) => length));
    if (!count) return;
    const items = Array.from({ length: count }, (_, index) =>
      anyOf(method.yields.flatMap((args) => args[index] ?? [])),
    );
    const block = facts.declare('parameter', BLOCK, ANY_USE | Flag.Optional | Flag.KeywordOnly);
    block.value = { kind: 'tuple', items };
    signature.parameters.push(block);
  }
}

/** The method of this name that the class has so far in this file. */
export function namesakeIn(scope: Scope, name: string, isStatic: boolean): Declaration | undefined {
  return scope.names
    .get(name)
    ?.findLast(({ kind, flags }) => kind === 'function' && !(flags & Flag.Static) !== isStatic);
}

function frameOf(method: MethodFrame): Partial<Frame> {
  const { scope, flags } = method.declaration;
  const { owner } = scope;
  return { method, isBody: false, self: owner && selfOf(owner, (flags & Flag.Static) !== 0) };
}
