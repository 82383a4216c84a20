// Functions and classes.
import type { FlowFunction, Parameter, Value } from '../../../facts/flow/ir';
import { invoke } from '../../../facts/flow/lowering/calls';
import { classValue, inherit, lowerFunction, type WrittenParameter } from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import { holderAt, type Holder, type Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { lastName } from '../extract/syntax';
import { TAKES_CLASS } from '../names';

const GATHERING: Partial<Record<string, Parameter['kind']>> = {
  list_splat_pattern: 'rest',
  dictionary_splat_pattern: 'keywordRest',
};

export const definitionOf: Rule = (x, outer) => {
  const node = outer.child('definition') ?? outer;
  const holder = holderAt(node.child('name'));
  if (!holder) return void x.all(node);
  const decorators = outer.children.flatMap((each) => (each.type === 'decorator' ? each.children.slice(0, 1) : []));
  const made = node.type === 'function_definition' ? functionOf(x, node, holder, decorators.map(lastName)) : undefined;
  let value = made?.value ?? classOf(x, node, holder);
  for (const decorator of decorators.toReversed()) {
    if (/^(setter|getter|deleter)$/.test(lastName(decorator))) continue;
    // Whatever else a decorator does, what it gives is taken to run the original too.
    const args = [{ value }];
    value = x.out.anyOf(
      value,
      invoke(x, decorator, () => args, 'decorator'),
    );
    if (made) made.decorated = value;
  }
  x.declare(node.child('name'), value);
};

function classOf(x: Lowering, node: SyntaxNode, holder: Holder): Value {
  const { out } = x;
  for (const base of node.child('superclasses')?.children ?? []) {
    const value = x.of(base.child('value') ?? base);
    const label = base.type === 'dictionary_splat' ? '**' : base.child('name')?.text;
    if (label === undefined || label === 'metaclass') inherit(x, holder, value, label);
    // A receiver of which nothing is known stands for whichever base takes the keyword.
    else
      out.call({
        at: base.end,
        name: '__init_subclass__',
        receiver: out.newValue(),
        args: [{ value, label }],
        form: 'protocol',
      });
  }
  out.inScope('class', () => x.all(node.child('body')));
  return classValue(x, holder);
}

export function functionOf(
  x: Lowering,
  node: SyntaxNode,
  holder: Holder | undefined,
  decorators: readonly string[],
): FlowFunction {
  const { out } = x;
  const parameters = parametersOf(x, node);
  const isMethod = out.scope.kind === 'class' && !decorators.includes('staticmethod');
  const self = isMethod && parameters[0]?.kind === 'plain' ? parameters.shift()!.target : undefined;
  const made = lowerFunction(x, node, {
    holder,
    self,
    isAsync: node.has('async'),
    parameters,
    prologue: () => {
      if (self && keepsArguments(node))
        for (const { value } of out.current.parameters) out.store(x.self, 'args', node.start, value);
    },
    body: node.child('body'),
    returnsBody: node.type === 'lambda',
  });
  if (self && !decorators.includes('classmethod') && !TAKES_CLASS.test(made.name)) made.hasExplicitSelf = true;
  return made;
}

/** The defaults are evaluated now, outside the function. */
function parametersOf(x: Lowering, node: SyntaxNode): WrittenParameter[] {
  let later: Parameter['kind'] = 'plain';
  return (node.child('parameters')?.children ?? []).flatMap((parameter) => {
    if (parameter.type === 'keyword_separator') later = 'keywordOnly';
    if (parameter.type.endsWith('_separator')) return [];
    const pattern =
      parameter.child('name') ?? ((parameter.type === 'typed_parameter' && parameter.children[0]) || parameter);
    const kind = GATHERING[pattern.type] ?? later;
    if (kind === 'rest') later = 'keywordOnly';
    // A framework may fill a parameter from a call in its annotation: `Annotated[User, Depends(current_user)]`.
    const fallback = x.oneOf(x.each([...parameter.all('value'), ...callsIn(parameter.child('type'))]));
    return { target: pattern.children[0] ?? pattern, kind, fallback: () => fallback };
  });
}

/** An exception has its constructor's arguments as `args`, until a base's `__init__` replaces them. */
function keepsArguments(method: SyntaxNode): boolean {
  if (method.child('name')?.text !== '__init__' || method.child('body')?.text.includes('.__init__(')) return false;
  const bases = method.parent?.parent?.child('superclasses')?.children ?? [];
  return bases.some((base) => /(Error|Exception|Warning)$/.test(lastName(base)));
}

function callsIn(node: SyntaxNode | undefined): SyntaxNode[] {
  if (!node?.text.includes('(')) return [];
  return node.type === 'call' ? [node] : node.children.flatMap(callsIn);
}
