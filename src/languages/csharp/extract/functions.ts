import { anyOf, builtin, declared, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Context, type Declaration, type Expression } from '../../../facts/facts';
import { contains } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { TASK } from '../names';
import { hasModifier, headerStart, textOf } from './syntax';

const CALLABLE = Flag.Value | Flag.Method;
/** The written types of the results whose values are kept too: a text may be a URL, and a builder is often one that was passed in. */
const FOLLOWED_RESULT = /^(string|Uri|\w+(Builder|Application))\??$/;

/** The signatures and bodies of methods, local functions and lambdas. */
export class Functions {
  constructor(private readonly x: Extractor) {}

  local(node: SyntaxNode): void {
    const { facts } = this.x;
    const name = node.child('name') ?? node;
    const declaration = facts.declare('function', textOf(name), CALLABLE, this.x.statements.blockScope());
    const bodyStart = node.child('body')?.start ?? node.end;
    facts.define(declaration, {
      kind: 'function',
      at: name.start,
      span: node,
      bodyStart,
      shown: { start: headerStart(node), end: bodyStart },
    });
    this.fill(declaration, node, true, () => this.x.types.attributes(node, declaration));
  }

  lambda(node: SyntaxNode, context: Context | undefined): Expression {
    const { facts } = this.x;
    const declaration = facts.declare('function', '', CALLABLE, facts.localScope());
    declaration.context = context;
    const returned = anyOf(this.fill(declaration, node, false));
    const isNull = returned.kind === 'nothing' && contains(node.child('body'), 'null_literal');
    declaration.signature!.returns = hasModifier(node, 'async')
      ? returned.kind === 'nothing' && !isNull
        ? builtin('Task')
        : builtin(TASK, returned)
      : isNull
        ? UNKNOWN_VALUE
        : returned;
    return declared(declaration);
  }

  /** Returns what the body returns. `beforeBody` runs with the parameters in scope. */
  fill(declaration: Declaration, node: SyntaxNode, ownsTypeParameters: boolean, beforeBody?: () => void): Expression[] {
    const { x } = this;
    const { facts, types, statements, expressions } = x;
    const outer = x.frame;
    const { returns } = (x.frame = { declaration, returns: [] as Expression[] });
    facts.within(facts.localScope(declaration), declaration.symbol, () => {
      if (ownsTypeParameters) declaration.typeParameters = types.parameters(node);
      declaration.type = types.written(node.child('returns') ?? node.child('type'));
      declaration.signature = {
        parameters: this.parameters(node.child('parameters')),
        returns: undefined,
        guard: undefined,
      };
      beforeBody?.();
      const body = node.child('body') ?? node.find('block');
      if (!body) declaration.flags |= Flag.Bodiless;
      else if (body.type === 'block') statements.one(body);
      else returns.push(expressions.of(body, { kind: 'result', function: declaration }));
    });
    x.frame = outer;
    if (FOLLOWED_RESULT.test((node.child('returns') ?? node.child('type'))?.text ?? '') && returns.length)
      declaration.signature!.returns = anyOf(returns);
    return returns;
  }

  /** Declares parameters in the current scope. */
  parameters(list: SyntaxNode | undefined): Declaration[] {
    const { facts, types, expressions } = this.x;
    if (list?.type === 'implicit_parameter') return [facts.declare('parameter', textOf(list), CALLABLE)];
    // The grammar puts the type and name of a `params` array straight into the list.
    const nodes = [
      ...(list?.children.filter(({ type }) => type === 'parameter') ?? []),
      ...(list?.has('params') ? [list] : []),
    ];
    return nodes.map((node) => {
      const isRest = node === list || node.child('type')?.find('scoped')?.text === 'params';
      const fallback = node.has('=') ? node.children.at(-1) : undefined;
      const parameter = facts.declare(
        'parameter',
        textOf(node.child('name') ?? node),
        CALLABLE | (isRest ? Flag.Rest : fallback ? Flag.Optional : 0),
      );
      types.attributes(node, parameter);
      parameter.type = types.written(node.child('type'));
      const isByReference = hasModifier(node, 'out') || (hasModifier(node, 'ref') && !hasModifier(node, 'readonly'));
      if (isByReference && parameter.type) parameter.value = special('ref');
      expressions.of(fallback);
      return parameter;
    });
  }
}
