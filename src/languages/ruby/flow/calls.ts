// Calls, which in Ruby are also every read of an attribute, and the methods that reach code or variables by name.
import { wordSet } from '../../../common/words';
import { allBut, ANY, Bound, INERT, type Argument, type Value } from '../../../facts/flow/ir';
import { evaluate, spreadArgument } from '../../../facts/flow/lowering/calls';
import { addItem, entry } from '../../../facts/flow/lowering/expressions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { makerOf } from '../extract/classes';
import { SENDS } from '../extract/reflection';
import { argumentsOf, calleeOf, isConstant, keywordOf, methodNameOf, textOf, textStartOf } from '../extract/syntax';
import { BLOCK } from '../names';
import { KERNEL_FUNCTIONS } from '../standard-names';
import { BLOCK_VARIABLE, blockOf, FORWARDED, lowerMacro, madeClassOf } from './definitions';

/** The variable that takes what a `break` in a call's block gives. */
export const BROKEN = '<broken>';

const EVALUATES = wordSet('eval instance_eval class_eval module_eval binding local_variables');
const PAIRS = { pair: entry({ key: 'key', value: 'value' }) };

/** A call whose receiver has been evaluated. */
interface Site {
  name: string;
  at: number;
  /** Undefined if none is written. */
  receiver: Value | undefined;
}

export const callOf: Rule = (x, node, { holder }) => {
  const [method, object] = [node.child('method'), node.child('receiver')];
  if (method?.type === 'super') return superOf(x, node, {});
  if (makerOf(node)) return madeClassOf(x, node, holder);
  if (!object && lowerMacro(x, node)) return INERT;
  const site = {
    name: calleeOf(node),
    at: (method ?? node.child('arguments') ?? node).start,
    receiver: object && x.of(object),
  };
  return special(x, node, site) ?? withBreaks(x, node, () => invoke(x, site, argumentsIn(x, node, site)));
};

/** A name that is no local. */
export function bareCallOf(x: Lowering, node: SyntaxNode): Value {
  return node.text === 'binding'
    ? evaluate(x, node, [{ value: x.self }])
    : invoke(x, { name: node.text, at: node.start, receiver: undefined }, []);
}

export function invoke(x: Lowering, { name, at, receiver: written }: Site, args: Argument[]): Value {
  const { out } = x;
  const named = (): Value => out.make((to) => ({ kind: 'name', at, to, name, isOuter: true, isFree: true }));
  const receiver = written ?? x.self;
  if (name === 'new' && receiver !== INERT)
    return out.call({
      at,
      name,
      callee: out.anyOf(out.ifBound(named(), at, allBut(Bound.Nothing)), receiver),
      args,
      form: 'new',
    });
  if (written === undefined && (receiver === INERT || KERNEL_FUNCTIONS.has(name)))
    return out.call({
      at,
      name,
      callee: named(),
      receiver: receiver === INERT ? INERT : out.ifBound(receiver, at, Bound.InstanceMember),
      args,
    });
  // A number or nil has methods too, which may run a block.
  const object = receiver === INERT ? out.text('') : receiver;
  return out.call({ at, name, callee: out.load(object, name, at, { isCallee: true }), receiver: object, args });
}

export const yieldOf: Rule = (x, node) => {
  const args = valuesOf(x, node.children[0]?.children ?? []);
  return x.out.call({ at: node.start, name: 'yield', callee: x.out.read(BLOCK_VARIABLE, node.end), args });
};

/** A bare `super` passes the method's own arguments on, and any `super` its block. */
export const superOf: Rule = (x, node) => {
  const { out } = x;
  let method = node.parent;
  while (method && !method.type.endsWith('method')) method = method.parent;
  const [name, at] = [method ? methodNameOf(method.child('name') ?? node) : 'super', node.start];
  const own = (method?.child('parameters')?.children ?? []).flatMap((parameter): Argument[] => {
    const { type, text } = parameter.child('name') ?? parameter;
    if (parameter.type === 'block_parameter') return [];
    if (type !== 'identifier') return forwarded(x, node.end);
    const label = { splat_parameter: '*', hash_splat_parameter: '**', keyword_parameter: text }[parameter.type];
    return [{ value: out.read(text, node.end), label }];
  });
  const args = [...(node.child('arguments') ? [] : own), ...argumentsIn(x, node, { name, at, receiver: undefined })];
  if (method && !args.some(({ label }) => label === BLOCK))
    args.push({ value: out.read(BLOCK_VARIABLE, node.end), label: BLOCK });
  return out.call({
    at,
    name,
    callee: out.load(x.self, name, at, { isCallee: true }),
    receiver: x.self,
    args,
    form: 'super',
  });
};

/** The calls that are no ordinary ones. Gives undefined for any other. */
function special(x: Lowering, node: SyntaxNode, site: Site): Value | undefined {
  const { out } = x;
  const { name, at, receiver = x.self } = site;
  const [first, ...others] = argumentsOf(node);
  const [text, block] = [textOf(first), node.child('block')];
  if (site.receiver === undefined && (name === 'raise' || name === 'fail')) return raise(x, node);
  if (
    block &&
    (site.receiver === undefined
      ? /^(lambda|proc)$/.test(name)
      : name === 'new' && node.child('receiver')!.text === 'Proc')
  )
    return blockOf(x, block);
  if (EVALUATES.has(name) && !block)
    return evaluate(x, node.child('method')!, [{ value: receiver }, ...argumentsIn(x, node, site)]);
  if (!first || first.type === 'block_argument') return undefined;
  const member = (): { name: string; at: number; key?: Value } =>
    text === undefined ? { name: ANY, at: first.end, key: x.of(first) } : { name: text, at: textStartOf(first) };
  if (name === 'instance_variable_get' || name === 'method' || name === 'public_method' || name === 'const_get') {
    const { name: own, at: place, key } = member();
    return out.load(receiver, own, place, { key });
  }
  if (name === 'instance_variable_set') {
    const [{ name: own, at: place, key }, value] = [member(), x.of(others[0])];
    out.store(receiver, own, place, value, { key });
    return value;
  }
  if (!SENDS.has(name)) return undefined;
  if (text !== undefined && /^[^\s.:/]+$/.test(text)) {
    const named = { ...site, name: text, at: textStartOf(first) };
    return withBreaks(x, node, () => invoke(x, named, argumentsIn(x, node, named, others)));
  }
  // The method may be any, and a socket's own `send` takes the first argument as data.
  return out.call({ at, name, args: [{ value: receiver }, ...argumentsIn(x, node, site)], form: 'eval' });
}

function raise(x: Lowering, node: SyntaxNode): Value {
  const { out } = x;
  const [first, ...others] = argumentsOf(node);
  const type = first?.type === 'call' && calleeOf(first) === 'new' ? first.child('receiver') : first;
  const name = isConstant(type) && /[a-z]/.test(type!.text) ? (type!.child('name') ?? type!) : undefined;
  const error = x.of(first);
  const args = valuesOf(x, others);
  const made =
    name && type === first ? out.call({ at: name.start, name: name.text, callee: error, args, form: 'new' }) : error;
  if (first) out.throw(out.anyOf(made, ...args.map(({ value }) => value)), node.start, name ? [name.text] : []);
  // Without an argument it raises again what is being handled, which is otherwise the new error's cause.
  else out.emit({ kind: 'copy', from: x.caught, to: out.control.handler });
  out.control.leave();
  return INERT;
}

function withBreaks({ out }: Lowering, call: SyntaxNode, lower: () => Value): Value {
  if (!/\bbreak\b/.test(call.child('block')?.text ?? '')) return lower();
  return out.inScope('local', () => {
    out.scope.declare(BROKEN);
    return out.anyOf(lower(), out.read(BROKEN, call.end));
  });
}

function argumentsIn(x: Lowering, call: SyntaxNode, { name, receiver }: Site, nodes = argumentsOf(call)): Argument[] {
  const args = valuesOf(x, nodes);
  const block = call.child('block');
  if (!block) return args;
  const first = args[0]?.value ?? INERT;
  const given = name.endsWith('with_object') ? [INERT, first] : /^(inject|reduce)$/.test(name) ? [first] : [];
  const replacesSelf = receiver !== undefined && /^(instance|class|module)_(eval|exec)$/.test(name);
  const value = x.withSelf(replacesSelf ? receiver : x.self, () => blockOf(x, block, given));
  return [...args, { value, label: BLOCK }];
}

/** Pairs whose keys are not symbols make one hash. */
function valuesOf(x: Lowering, nodes: readonly SyntaxNode[]): Argument[] {
  const { out } = x;
  let hash: Value | undefined;
  return nodes.flatMap((node): Argument | Argument[] => {
    const keyword = keywordOf(node);
    if (keyword !== undefined) return { value: x.of(node), label: keyword };
    if (node.type === 'pair') {
      const isFirst = hash === undefined;
      addItem(x, PAIRS, node, (hash ??= out.literal()));
      return isFirst ? { value: hash } : [];
    }
    const [inner] = node.children;
    if (node.type === 'block_argument')
      return { value: inner ? blockArgumentOf(x, inner) : out.read(BLOCK_VARIABLE, node.end), label: BLOCK };
    if (node.type === 'forward_argument')
      return [...forwarded(x, node.end), { value: out.read(BLOCK_VARIABLE, node.end), label: BLOCK }];
    if (!node.type.endsWith('splat_argument')) return { value: x.of(node) };
    if (!inner) return forwarded(x, node.end);
    return node.type === 'splat_argument' ? spreadArgument(x, node) : { value: x.of(inner), label: '**' };
  });
}

function forwarded({ out }: Lowering, at: number): Argument[] {
  return Object.entries(FORWARDED).map(([label, name]) => ({
    value: out.scope.sees(name) ? out.read(name, at) : INERT,
    label,
  }));
}

/** `&:total` is a block that calls `total` on its first argument. */
function blockArgumentOf(x: Lowering, node: SyntaxNode): Value {
  const { out } = x;
  const name = textOf(node);
  if (name === undefined) return x.of(node);
  const { start, end } = node;
  return out.function({ name: '', at: start, start, end, hasSelf: false, isAsync: false }, () => {
    const receiver = out.parameter('', end, 'plain');
    const args = /^\w/.test(name) ? [] : [{ value: out.parameter('', end, 'plain') }];
    out.return(invoke(x, { name, at: textStartOf(node), receiver }, args), start);
  }).value;
}
