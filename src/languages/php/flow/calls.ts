// Calls, callables, and the standard functions that reach variables or take them by reference.
import { allBut, ANY, Bound, INERT, type Argument, type Value } from '../../../facts/flow/ir';
import { construct, evaluate } from '../../../facts/flow/lowering/calls';
import { define } from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { ArgumentRule, Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { callbackPositionOf } from '../extract/calls';
import { argumentsOf, functionCalledBy, isName, lastPartOf, textOf } from '../extract/syntax';
import { ALL_ARGUMENTS, membersOf, namedValue, outerName, ownClass } from './definitions';
import { toAnyVariable } from './variables';

/** Calls something with these arguments. */
type Invoke = (args: Argument[]) => Value;

/** They rearrange the array that is their first argument, and may add their other arguments to it. */
const CHANGES_ARRAY = /^(?:u?[ak]?r?sort|nat(?:case)?sort|shuffle|array_(?:push|unshift|shift|splice|multisort))$/;
/** The position of the argument in which each leaves a result. */
const FILLS = new Map(
  Object.entries({
    preg_match: 2,
    preg_match_all: 2,
    parse_str: 1,
    mb_parse_str: 1,
    exec: 1,
    sscanf: 2,
    fscanf: 2,
    socket_recv: 1,
    openssl_sign: 1,
    openssl_public_encrypt: 1,
    openssl_public_decrypt: 1,
    openssl_private_encrypt: 1,
    openssl_private_decrypt: 1,
  }),
);
const OWN_CLASS = /^(?:self|static|parent)$/i;

export const argumentOf: ArgumentRule = (x, node) => {
  const [value, name] = [node.children.at(-1), node.child('name')];
  if (value?.type === 'variadic_unpacking') return { value: x.iterable(x.part(value, 0), value.start), label: '*' };
  return { value: x.of(value), label: name && `$${name.text}` };
};

const argumentsIn = (x: Lowering, node: SyntaxNode): Argument[] => x.arguments(node.find('arguments')?.children ?? []);

/** A call of outside code that PHP writes as a keyword or an operator, such as `echo`. */
export function callConstruct(x: Lowering, name: string, at: number, values: readonly Value[]): Value {
  return x.out.call({ at, name, callee: outerName(x, name, at), args: values.map((value) => ({ value })) });
}

/** A function that passes its arguments on. */
function forwarding({ out }: Lowering, { start, end }: SyntaxNode, invoke: Invoke): Value {
  return out.function({ name: '', at: start, start, end, hasSelf: false, isAsync: false }, () => {
    const first = ['a', 'b', 'c'].map(() => ({ value: out.parameter('', end, 'plain') }));
    out.return(invoke([...first, { value: out.parameter('', end, 'rest'), label: '*' }]), start);
  }).value;
}

/** Makes the call, or for `total(...)` a function that does. */
function finish(x: Lowering, node: SyntaxNode, invoke: Invoke): Value {
  return node.find('arguments')?.has('variadic_placeholder')
    ? forwarding(x, node, invoke)
    : invoke(argumentsIn(x, node));
}

/** The string in `[$object, 'method']`. */
function methodInPair({ type, children }: SyntaxNode): { name: string; at: number } | undefined {
  const isPair = type === 'array_creation_expression' && children.length === 2 && children[1]!.children.length === 1;
  const written = isPair ? children[1]!.children[0] : undefined;
  const name = /^\w+$/.exec(textOf(written) ?? '')?.[0];
  return name === undefined ? undefined : { name, at: written!.start + 1 };
}

function invokerOfValue(x: Lowering, node: SyntaxNode): Invoke {
  const method = methodInPair(node);
  if (method) return invokerOfMethod(x, x.part(node, 0), method.name, method.at);
  const name = /^\w+$/.exec(textOf(node) ?? '')?.[0];
  const callee = name ? INERT : x.of(node);
  // No name stands at the end, so no site of the graph is taken for this one.
  if (!name) return (args) => x.out.call({ at: node.end, name: '', callee, args });
  return (args) => x.out.call({ at: node.start + 1, name, callee: outerName(x, name, node.start + 1), args });
}

function invokerOfMethod({ out }: Lowering, receiver: Value, name: string, at: number, form?: 'super'): Invoke {
  return (args) => {
    const result = out.call({
      at,
      name,
      callee: out.load(receiver, name, at, { isCallee: true }),
      receiver,
      args,
      form,
    });
    const all = out.literal();
    for (const { value } of args) out.store(all, ANY, at, value, { isFresh: true });
    const magic = [{ value: out.text(name) }, { value: all }];
    return out.anyOf(
      result,
      out.call({ at, name: '__call', receiver, args: magic, form: 'protocol', when: Bound.Nothing }),
    );
  };
}

/** What stands before `::`. */
export function classIn(x: Lowering, scope: SyntaxNode | undefined): Value {
  return scope && OWN_CLASS.test(scope.text) ? ownClass(x, scope) : x.of(scope);
}

export const methodCall: Rule = (x, node) => {
  const { out } = x;
  const [scope, name] = [node.child('scope'), node.child('name')];
  const isOnThis = scope && OWN_CLASS.test(scope.text) && x.self !== INERT;
  const receiver = isOnThis ? x.self : scope ? classIn(x, scope) : x.part(node, 'object');
  const form = scope?.text.toLowerCase() === 'parent' ? 'super' : undefined;
  if (name?.type === 'name') return finish(x, node, invokerOfMethod(x, receiver, name.text, name.start, form));
  const at = name?.end ?? node.end;
  const callee = out.load(receiver, ANY, at, { key: x.of(name), isCallee: true });
  return finish(x, node, (args) => out.call({ at, name: '', callee, receiver, args }));
};

/** The function that `[$object, 'method']` stands for, where the linker finds such a method. */
export function callableIn(x: Lowering, array: SyntaxNode, object: Value): Value {
  const method = methodInPair(array);
  if (!method || object === INERT) return INERT;
  const { name, at } = method;
  return x.out.ifBound(
    forwarding(x, array, invokerOfMethod(x, object, name, at)),
    at,
    allBut(Bound.Nothing | Bound.Field),
  );
}

export const creationOf: Rule = (x, node) => {
  const { out } = x;
  const [written] = node.children;
  if (!written) return INERT;
  if (isName(written)) return construct(x, lastPartOf(written), argumentsIn(x, node), 'new');
  if (written.type !== 'anonymous_class')
    return out.call({ at: written.end, name: '', callee: x.of(written), args: argumentsIn(x, node), form: 'new' });
  const args = argumentsIn(x, written);
  const made = out.literal();
  const methods = membersOf(x, written.child('body'), made);
  // The linker gives the constructor, and no class.
  out.call({ at: written.start, name: 'class', callee: outerName(x, 'class', written.start), receiver: made, args });
  return out.anyOf(made, ...methods);
};

export const functionCall: Rule = (x, node) => {
  const written = node.child('function');
  if (!written) return INERT;
  if (!isName(written)) return finish(x, node, invokerOfValue(x, written));
  const { text: name, start: at } = lastPartOf(written);
  const invoke: Invoke = (args) => x.out.call({ at, name, callee: namedValue(x, written), args });
  if (node.find('arguments')?.has('variadic_placeholder')) return forwarding(x, node, invoke);
  return ofLanguage(x, node, written) ?? ofStandardFunction(x, node, invoke);
};

/** The functions that are a part of the language in all but their syntax. Undefined for any other. */
function ofLanguage(x: Lowering, node: SyntaxNode, callee: SyntaxNode): Value | undefined {
  const { out } = x;
  const nodes = argumentsOf(node);
  const [first, second] = nodes;
  switch (functionCalledBy(node)) {
    case 'isset':
    case 'empty':
      x.each(nodes);
      return INERT;
    case 'die':
    case 'exit':
      return callConstruct(x, 'echo', callee.start, x.each(nodes));
    case 'eval':
    case 'get_defined_vars':
      return evaluate(x, callee, argumentsIn(x, node));
    case 'func_get_args':
      return out.read(ALL_ARGUMENTS, callee.end);
    case 'func_get_arg':
      return out.load(out.read(ALL_ARGUMENTS, callee.end), ANY, callee.end);
    case 'compact':
      return nodes.every(textOf) ? compacted(x, nodes) : evaluate(x, callee, argumentsIn(x, node));
    case 'extract': {
      const [array = INERT] = x.each(nodes);
      toAnyVariable(x, callee, (name) => out.load(array, nodes.length > 2 ? ANY : name, callee.end));
      return INERT;
    }
    case 'define': {
      const name = textOf(first)?.split('\\').at(-1);
      if (name) define(x, { name, at: first!.end - 1 - name.length }, x.of(second));
      return name ? INERT : undefined;
    }
    case 'call_user_func':
      return first && invokerOfValue(x, first)(x.arguments(node.find('arguments')!.children.slice(1)));
    case 'call_user_func_array':
      return first && invokerOfValue(x, first)([{ value: x.of(second), label: '*' }]);
    case 'fwrite':
    case 'fputs':
    case 'fprintf':
      return /^\\?STD(?:OUT|ERR)$/.test(first?.text ?? '')
        ? callConstruct(x, 'STDERR.write', callee.start, x.each(nodes))
        : undefined;
    default:
      return undefined;
  }
}

function compacted({ out }: Lowering, names: readonly SyntaxNode[]): Value {
  const made = out.literal();
  for (const node of names)
    out.store(made, textOf(node)!, node.end, out.read(`$${textOf(node)}`, node.start), { isFresh: true });
  return made;
}

function ofStandardFunction(x: Lowering, node: SyntaxNode, invoke: Invoke): Value {
  const { out } = x;
  const name = functionCalledBy(node)!;
  const callback = callbackPositionOf(name);
  const args = (node.find('arguments')?.children ?? []).map((each, position): Argument => {
    const [value] = each.children;
    // The callback may be a function's name.
    const isIndirect = position === callback && each.children.length === 1 && !/_function$|^null$/.test(value!.type);
    return isIndirect ? { value: forwarding(x, value!, invokerOfValue(x, value!)) } : argumentOf(x, each);
  });
  const result = invoke(args);
  const nodes = argumentsOf(node);
  if (CHANGES_ARRAY.test(name) && args[0]) {
    const changed = out.literal();
    const added = name.startsWith('array_') ? args.slice(1).map(({ value }) => value) : [];
    const elements = [args[0].value, ...added].map((value) => out.load(value, ANY, node.end));
    out.store(changed, ANY, node.end, out.anyOf(...elements, ...added), { isFresh: true });
    x.assign(nodes[0], changed);
  }
  const filled = FILLS.get(name) ?? nodes.length;
  const inputs = args.slice(0, filled).map(({ value }) => value);
  for (const target of nodes.slice(filled).filter(({ type }) => /variable|access|subscript/.test(type)))
    x.assign(target, out.combine('derive', node.start, [result, ...inputs]));
  return result;
}
