// Rules for calls, their callees and their arguments.
import type { SyntaxNode } from '../../../syntax/node';
import { ANY, Bound, INERT, type Argument, type Call, type Value } from '../ir';
import type { Lowering } from './lowering';
import { partOf, type ArgumentRule, type CalleeRule, type Part, type Rule } from './syntax';

export const named: CalleeRule = (x, node) => {
  const { out } = x;
  const { text: name, start: at } = node;
  if (out.implicitSelf === INERT || out.scope.sees(name)) return { at, name, callee: x.of(node), receiver: INERT };
  // What the linker does not bind may be inherited from an outside class.
  const receiver = out.ifBound(out.implicitSelf, at, Bound.InstanceMember | Bound.Nothing);
  return { at, name, callee: out.read(name, at, true), receiver };
};

/** A call that makes an object of the type with this name. With `super`, it runs a constructor on the receiver. */
export function construct(
  x: Lowering,
  name: Pick<SyntaxNode, 'text' | 'start'>,
  args: Argument[],
  form: 'new' | 'super',
  when?: number,
): Value {
  const { text, start: at } = name;
  const callee = x.out.linked(text, at);
  return x.out.call({ at, name: text, callee, receiver: form === 'super' ? x.self : INERT, args, form, when });
}

/** A callee that is one of the language's `places`. Where `isSuper` holds, it is a member of a base class. */
export function method(isSuper?: (node: SyntaxNode) => boolean): CalleeRule {
  return (x, node) => {
    const { object, name, at, key, isAttribute } = x.place(node);
    const callee = x.out.load(object, name, at, { key, isCallee: true, isAttribute });
    return {
      at,
      name: name === ANY ? '' : name,
      callee,
      receiver: object,
      form: isSuper?.(node) ? 'super' : undefined,
    };
  };
}

/** The callee is evaluated before the arguments. */
export function invoke(x: Lowering, written: SyntaxNode, args: () => Argument[], form?: Call['form']): Value {
  const callee = x.callee(written);
  return x.out.call({ ...callee, args: args(), form: callee.form ?? form });
}

export function call(parts: { callee: Part; arguments: Part; form?: 'new' }): Rule {
  return (x, node) => {
    const callee = partOf(node, parts.callee);
    return callee && invoke(x, callee, () => x.arguments(partOf(node, parts.arguments)?.children ?? []), parts.form);
  };
}

/** A call that runs text as code, and so can read every variable in scope. */
export function evaluate({ out }: Lowering, callee: SyntaxNode, args: readonly Argument[]): Value {
  const visible = out.visibleVariables(callee.end);
  return out.call({ at: callee.start, name: callee.text, args: [...args, ...visible], form: 'eval' });
}

/** The text of some values is written to a stream, by a function that calls this method of it. No name may stand at `at`. */
export function writeTo({ out }: Lowering, stream: Value, name: string, values: readonly Value[], at: number): void {
  const args = [{ value: out.combine('derive', at, values) }];
  out.call({ at, name, callee: out.load(stream, name, at, { isCallee: true }), receiver: stream, args });
}

export const spreadArgument: ArgumentRule = (x, node) => ({
  value: x.iterable(x.part(node, 0), node.start),
  label: '*',
});
export const spreadKeywords: ArgumentRule = (x, node) => ({ value: x.part(node, 0), label: '**' });

export function keywordArgument(parts: { name: Part; value: Part }): ArgumentRule {
  return (x, node) => ({ value: x.part(node, parts.value), label: partOf(node, parts.name)?.text });
}

/** The value of an imported module, or of a name in it. `at` is where the module is written. */
export function imported({ out }: Lowering, name: string, at: number): Value {
  return out.make((to) => ({ kind: 'import', at, to, name }));
}
