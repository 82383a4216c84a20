// Calls in all their forms: `new`, `require`, tagged templates and JSX elements.
import { ANY, INERT, MAYBE, type Argument, type Call, type Value } from '../../../facts/flow/ir';
import { evaluate, invoke } from '../../../facts/flow/lowering/calls';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { stringOf, unwrap } from '../extract/syntax';
import { isLoader, moduleOf } from './modules';

const TAKES_THIS = /^(forEach|map|flatMap|filter|some|every|find(Last)?(Index)?)$/;

export const callOf: Rule = (x, node) => {
  let callee = node.child('function') ?? node.child('constructor');
  if (!callee) return INERT;
  const list = node.child('arguments');
  const specifier = stringOf(list?.children[0]);
  if (specifier !== undefined && isLoader(callee)) return moduleOf(x, specifier, list!.children[0]!.start);
  // With type arguments, `await f<T>(x)` and `!f<T>(x)` parse with the operator inside the callee.
  let isAwaited = false;
  while (callee.type === 'await_expression' || callee.type === 'unary_expression') {
    isAwaited ||= callee.type === 'await_expression';
    callee = callee.children.at(-1) ?? callee.parts[0]!;
  }
  const result = invokeWith(x, callee, list, node.type === 'new_expression' ? 'new' : undefined);
  return isAwaited ? x.out.await(result) : result;
};

/** `list` is the list of arguments, or a template. */
export function invokeWith(x: Lowering, written: SyntaxNode, list: SyntaxNode | undefined, form?: Call['form']): Value {
  const { out } = x;
  const callee = x.callee(written);
  let args: Argument[] = [];
  const lowerArguments = (): void => void (args = argumentsIn(x, list));
  // After `?.` they may not be evaluated.
  if (written.parent?.text.includes('?.')) out.control.maybe(lowerArguments);
  else lowerArguments();
  const { type, text } = unwrap(written);
  if (type === 'identifier' && (text === 'eval' || text === 'Function')) return evaluate(x, unwrap(written), args);
  if (list && hasThisArgument(callee.name, list)) callOn(x, args as [Argument, Argument], callee.receiver, list.end);
  // An emitter throws its `error` event if nothing listens for it.
  if (callee.name === 'emit' && stringOf(list?.children[0]) === 'error')
    out.throw(args[1]?.value ?? INERT, callee.at, [MAYBE]);
  return out.call({ ...callee, args, form: callee.form ?? form });
}

/** An element is a call of its component, with its attributes and children as one object. */
export const elementOf: Rule = (x, node) => {
  const { out } = x;
  const opening = node.child('open_tag') ?? node;
  const props = out.literal();
  for (const attribute of opening.all('attribute')) {
    const [name, value] = attribute.children;
    if (attribute.type !== 'jsx_attribute')
      out.emit({ kind: 'spread', at: attribute.start, from: x.of(attribute), to: props });
    else if (name) out.store(props, name.text, name.start, x.of(value), { isFresh: true });
  }
  for (const child of opening === node ? [] : node.children.filter(({ field }) => !field))
    out.store(props, 'children', child.start, x.of(child), { isFresh: true });
  const tag = opening.child('name');
  const isComponent = tag && (tag.type === 'member_expression' || !/^[a-z]/.test(tag.text));
  return isComponent
    ? out.anyOf(
        props,
        invoke(x, tag, () => [{ value: props }]),
      )
    : props;
};

function argumentsIn(x: Lowering, list: SyntaxNode | undefined): Argument[] {
  if (list?.type !== 'template_string') return x.arguments(list?.children ?? []);
  return [{ value: INERT }, ...x.arguments(list.children.filter(({ type }) => type === 'template_substitution'))];
}

/** `items.forEach(function (item) {…}, self)` also runs `callback.call(self, item)`. */
function callOn({ out }: Lowering, [callback, self]: [Argument, Argument], items: Value, at: number): void {
  const callee = out.load(callback.value, 'call', at, { isCallee: true });
  out.call({ at, name: 'call', callee, receiver: callback.value, args: [self, { value: out.load(items, ANY, at) }] });
}

function hasThisArgument(method: string, { type, children }: SyntaxNode): boolean {
  if (type !== 'arguments' || children.length !== 2 || !TAKES_THIS.test(method)) return false;
  return children[0]!.type === 'function_expression' || children[1]!.type === 'this';
}
