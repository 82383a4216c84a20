// Functions, classes and object literals.
import { ANY, INERT, type FlowFunction, type Value } from '../../../facts/flow/ir';
import { collection, spreadMembers, type ItemRule } from '../../../facts/flow/lowering/expressions';
import {
  classValue,
  define,
  inherit,
  initializeField,
  lowerFunction,
  type WrittenParameter,
} from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import { holderAt, type Holder, type Rule, type TargetRule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { isFunction, keyOf, unwrap } from '../extract/syntax';

const FIELD_MODIFIERS = ['accessibility_modifier', 'readonly', 'override_modifier'];
const decoratorsOf = (node: SyntaxNode): SyntaxNode[] => node.children.filter(({ type }) => type === 'decorator');

/** A method of a literal has that `object` as its `this`, whoever calls it. */
export function functionOf(x: Lowering, node: SyntaxNode, holder?: Holder, object = INERT): FlowFunction {
  const { out } = x;
  const ownName = node.type === 'method_definition' ? undefined : node.child('name');
  const isExportedWhole = holder?.name === 'exports' || holder?.name === 'default';
  const body = node.child('body');
  return lowerFunction(x, node, {
    holder: ownName && (!holder || isExportedWhole) ? holderAt(ownName) : holder,
    self: node.type !== 'arrow_function' || holder?.isField,
    object,
    isAsync: node.has('async'),
    parameters: parametersOf(x, node),
    prologue: () => {
      const namesItself = ownName && !node.type.endsWith('declaration') && !out.scope.variables.has(ownName.text);
      if (namesItself) x.declare(ownName, out.current.value);
      if (node.type !== 'arrow_function' && body?.text.includes('arguments')) declareArguments(x, node, body);
    },
    body,
    returnsBody: body?.type !== 'statement_block',
  });
}

function parametersOf(x: Lowering, node: SyntaxNode): WrittenParameter[] {
  const lone = node.child('parameter');
  return (lone ? [lone] : (node.child('parameters')?.children ?? [])).flatMap((parameter) => {
    const pattern = parameter.child('pattern') ?? parameter;
    if (pattern.type === 'this') return [];
    const isRest = pattern.type === 'rest_pattern';
    return {
      target: (isRest && pattern.children[0]) || pattern,
      kind: isRest ? 'rest' : 'plain',
      fallback: () => x.maybe(parameter.child('value')),
      isField: FIELD_MODIFIERS.some((type) => parameter.has(type)),
    };
  });
}

function declareArguments({ out }: Lowering, node: SyntaxNode, body: SyntaxNode): void {
  out.scope.declare('arguments');
  out.write('arguments', node.start, out.parameter('arguments', node.start, 'all'), true);
  // Outside strict mode, an assignment to a parameter shows in `arguments` and the reverse. That is left as a gap.
  const names = out.current.parameters.map(({ name }) => name).filter((name) => /^\w+$/.test(name));
  const assignment = new RegExp(`(?<![.\\w])(${names.join('|')})(\\[[^\\]]*\\])?\\s*\\+?=(?![=>])`);
  if (names.length < 2 || !assignment.test(body.text)) return;
  const { start, end } = body;
  // A closure sees every assignment.
  out.function({ name: '', at: start, start, end: start, hasSelf: false, isAsync: false }, () => {
    const args = names.map((name) => ({ value: out.read(name, end) }));
    out.call({ at: start, name: 'arguments', args, form: 'eval' });
  });
}

export function classOf(x: Lowering, node: SyntaxNode, given?: Holder): Value {
  const holder = given ?? holderAt(node.child('name')) ?? { name: '', at: node.start };
  const value = classValue(x, holder);
  const base = node.find('class_heritage')?.find('extends_clause')?.child('value');
  if (base) inherit(x, holder, x.of(base));
  const reached = [value];
  // Those of a method stand before it, and those of a field inside it.
  let before: SyntaxNode[] = [];
  for (const member of node.child('body')?.children ?? []) {
    if (member.type === 'decorator') {
      before.push(member);
      continue;
    }
    const made = memberOf(x, member, value);
    const ports = made ? [made.self, made.result, made.thrown, ...made.parameters.map((each) => each.value)] : [];
    const parameters = member.child('parameters')?.children ?? [];
    const decorators = [...before, ...[member, ...parameters].flatMap(decoratorsOf)];
    decorate(x, decorators, (member.child('name') ?? member).start, undefined, ports);
    reached.push(...ports);
    before = [];
  }
  const outside = node.parent?.type === 'export_statement' ? decoratorsOf(node.parent) : [];
  decorate(x, [...outside, ...decoratorsOf(node)], holder.at, value, reached);
  return value;
}

/** A decorator can replace what is named at `at`, by changing what it is given or by what it returns. */
function decorate(x: Lowering, decorators: SyntaxNode[], at: number, owner: Value | undefined, reached: Value[]): void {
  const { out } = x;
  for (const written of decorators.flatMap(({ children }) => children.slice(0, 1))) {
    const callee = x.of(written);
    const args = [owner ?? out.literal(), out.literal(), out.literal()].map((value) => ({ value }));
    const result = out.call({ at: written.end, name: '', callee, args, form: 'decorator' });
    const name = (written.child('function') ?? written).text;
    out.call({ at, name, callee, args: [...args, ...[result, ...reached].map((value) => ({ value }))], form: 'patch' });
  }
}

/** Returns the function that the member is, if it is one. */
function memberOf(x: Lowering, node: SyntaxNode, owner: Value): FlowFunction | undefined {
  const key = node.child('name');
  const holder = { name: keyOf(key) ?? '', at: (key ?? node).start, isField: true };
  const initializer = node.child('value');
  const computed = key && nameOf(x, key).key;
  if (computed !== undefined) x.out.call({ at: key!.end, name: key!.text, args: [{ value: computed }], form: 'eval' });
  const written = node.type === 'method_definition' ? node : initializer && unwrap(initializer);
  if (written === node || (written && isFunction(written))) {
    const made = functionOf(x, written, holder);
    define(x, holder, made.value);
    return made;
  }
  if (node.type === 'class_static_block') x.withSelf(owner, () => x.part(node, 'body'));
  else if (initializer && node.has('static')) x.withSelf(owner, () => define(x, holder, x.of(initializer)));
  else if (initializer) initializeField(x, holder, initializer, node);
  return undefined;
}

export const enumOf: Rule = (x, node) => {
  for (const member of node.child('body')?.children ?? []) {
    const holder = holderAt(member.child('name'));
    if (holder) define(x, holder, x.part(member, 'value'));
  }
};

/** The name of a member in a class, a literal or a pattern. */
function nameOf(x: Lowering, node: SyntaxNode): { name: string; key?: Value } {
  if (node.type !== 'computed_property_name') return { name: keyOf(node) ?? ANY };
  return /^\[Symbol\.\w+\]$/.test(node.text) ? { name: node.text } : { name: ANY, key: x.part(node, 0) };
}

const property: ItemRule = (x, node, object) => {
  const written = node.child('key') ?? node.child('name') ?? node;
  const { name, key } = nameOf(x, written);
  const holder = { name, at: written.start };
  let value =
    node.type === 'method_definition'
      ? functionOf(x, node, holder, object).value
      : x.of(node.child('value') ?? node, { holder });
  if (node.type === 'method_definition' && node.has('get'))
    value = x.out.call({ at: node.start, name, callee: value, args: [] });
  x.out.store(object, name, written.start, value, { key, isFresh: true });
};

export const objectOf = collection({ spread_element: spreadMembers, '*': property });

export const toMembers: TargetRule = (x, node, object, binding) => {
  for (const part of node.children) {
    if (part.type === 'rest_pattern') {
      x.assign(part, object, binding);
      continue;
    }
    const written = part.child('key') ?? part.child('left') ?? part;
    const { name, key } = nameOf(x, written);
    x.assign(part.child('value') ?? part, x.out.load(object, name, written.start, { key }), binding);
  }
};
