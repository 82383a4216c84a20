import type { SyntaxNode } from '../../../syntax/node';
import { stringOf, unwrap } from '../extract/syntax';
import { ANY, INERT, MAYBE, type Argument, type Call, type Value } from '../../../facts/flow/ir';
import type { Lowering } from './lowering';

const TAKES_THIS = /^(forEach|map|flatMap|filter|some|every|find(Last)?(Index)?)$/;

/** Calls in all their forms: `new`, `require`, tagged templates and JSX elements. */
export class Calls {
  constructor(private readonly x: Lowering) {}

  call(node: SyntaxNode): Value {
    let callee = node.child('function') ?? node.child('constructor');
    if (!callee) return INERT;
    const list = node.child('arguments');
    const specifier = stringOf(list?.children[0]);
    if (specifier !== undefined && isLoader(callee)) return this.module(specifier, list!.children[0]!.start);
    // With type arguments, `await f<T>(x)` and `!f<T>(x)` parse with the operator inside the callee.
    let isAwaited = false;
    while (callee.type === 'await_expression' || callee.type === 'unary_expression') {
      isAwaited ||= callee.type === 'await_expression';
      callee = callee.children.at(-1) ?? callee.parts[0]!;
    }
    const result = this.invoke(callee, list, node.type === 'new_expression' ? 'new' : undefined);
    return isAwaited ? this.x.out.await(result) : result;
  }

  module(specifier: string, at: number, member?: string): Value {
    const name = [specifier.replace(/^node:/, '').replace(/\/promises$/, ''), member].filter(Boolean).join('.');
    return this.x.out.make((to) => ({ kind: 'import', at, to, name }));
  }

  /** `given` is the list of arguments, a template, or arguments that are not written. */
  invoke(written: SyntaxNode, given: SyntaxNode | Argument[] | undefined, form?: Call['form']): Value {
    const { out, expressions } = this.x;
    let node = unwrap(written);
    if (node.type === 'sequence_expression') node = unwrap(node.children.at(-1)!);
    let target: Pick<Call, 'at' | 'name' | 'callee' | 'receiver' | 'form'>;
    if (node.type === 'member_expression' || node.type === 'subscript_expression') {
      const { object, name, at, key } = expressions.place(node);
      const callee = out.load(object, name, at, { key, isCallee: true });
      const isSuper = node.child('object')?.type === 'super';
      target = { at, name: name === ANY ? '' : name, callee, receiver: object, form: isSuper ? 'super' : form };
    } else if (node.type === 'super') {
      const callee = out.read('super', node.start);
      target = { at: node.start, name: 'super', callee, receiver: this.x.self, form: 'super' };
    } else {
      const name = node.type === 'identifier' ? node.text : '';
      const at = name ? node.start : node.end;
      target = { at, name, callee: expressions.of(node), receiver: INERT, form };
    }
    let args: Argument[] = [];
    const lowerArguments = (): void => void (args = Array.isArray(given) ? given : this.arguments(given));
    // After `?.` they may not be evaluated.
    if (written.parent?.text.includes('?.')) out.control.maybe(lowerArguments);
    else lowerArguments();
    if (node.type === 'identifier' && (node.text === 'eval' || node.text === 'Function'))
      return out.call({ ...target, args: [...args, ...out.visibleVariables(written.end)], form: 'eval' });
    if (!Array.isArray(given) && given && hasThisArgument(target.name, given))
      this.callOn(args as [Argument, Argument], target.receiver, given.end);
    // An emitter throws its `error` event if nothing listens for it.
    if (target.name === 'emit' && !Array.isArray(given) && stringOf(given?.children[0]) === 'error')
      out.throw(args[1]?.value ?? INERT, target.at, [MAYBE]);
    return out.call({ ...target, args });
  }

  /** An element is a call of its component, with its attributes and children as one object. */
  element(node: SyntaxNode): Value {
    const { out, expressions } = this.x;
    const opening = node.child('open_tag') ?? node;
    const props = out.literal();
    for (const attribute of opening.all('attribute')) {
      const [name, value] = attribute.children;
      if (attribute.type !== 'jsx_attribute')
        out.emit({ kind: 'spread', at: attribute.start, from: expressions.of(attribute), to: props });
      else if (name) out.store(props, name.text, name.start, expressions.of(value), { isFresh: true });
    }
    for (const child of opening === node ? [] : node.children.filter(({ field }) => !field))
      out.store(props, 'children', child.start, expressions.of(child), { isFresh: true });
    const tag = opening.child('name');
    const isComponent = tag && (tag.type === 'member_expression' || !/^[a-z]/.test(tag.text));
    return isComponent ? out.anyOf(props, this.invoke(tag, [{ value: props }])) : props;
  }

  /** `items.forEach(function (item) {…}, self)` also runs `callback.call(self, item)`. */
  private callOn([callback, self]: [Argument, Argument], items: Value, at: number): void {
    const { out } = this.x;
    const callee = out.load(callback.value, 'call', at, { isCallee: true });
    out.call({ at, name: 'call', callee, receiver: callback.value, args: [self, { value: out.load(items, ANY, at) }] });
  }

  private arguments(list: SyntaxNode | undefined): Argument[] {
    const { expressions } = this.x;
    if (list?.type === 'template_string')
      return [INERT, ...expressions.substitutions(list)].map((value) => ({ value }));
    return (list?.children ?? []).map((node) =>
      node.type === 'spread_element'
        ? { value: expressions.iterable(expressions.of(node), node.start), label: '*' }
        : { value: expressions.of(node) },
    );
  }
}

function hasThisArgument(method: string, { children }: SyntaxNode): boolean {
  if (children.length !== 2 || !TAKES_THIS.test(method)) return false;
  return children[0]!.type === 'function_expression' || children[1]!.type === 'this';
}

function isLoader(callee: SyntaxNode | undefined): boolean {
  return callee?.type === 'import' || (callee?.type === 'identifier' && callee.text === 'require');
}

/** `require('x')`, `require('x').y` or `await import('x')`, which name what the linker knows. */
export function isImported(written: SyntaxNode | undefined): boolean {
  const node = written && unwrap(written);
  if (node?.type === 'member_expression') return isImported(node.child('object'));
  if (node?.type === 'await_expression') return isImported(node.children[0]);
  return node?.type === 'call_expression' && isLoader(node.child('function'));
}
