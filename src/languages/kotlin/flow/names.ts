// Names and members. What one means is often up to the linker, so several readings are lowered (`Bound`).
import { ANY, Bound, INERT, type Value } from '../../../facts/flow/ir';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { PlaceRule, Rule, TargetRule } from '../../../facts/flow/lowering/syntax';
import { toVariable } from '../../../facts/flow/lowering/targets';
import type { SyntaxNode } from '../../../syntax/node';
import { jumpOf, nameOf, startsUpper } from '../extract/syntax';

/** The properties of maps, their entries and pairs, which stand for elements. */
const ELEMENTS = /^(?:keys?|values?|entries|first|second|third)$/;

/** The property whose accessor is being lowered, which `field` stands for. */
export const backingFields = new WeakMap<
  Lowering,
  { read(at: number): Value; write(value: Value, at: number): void }
>();

export function jump(x: Lowering, node: SyntaxNode): boolean {
  const found = jumpOf(node);
  if (found) x.out.control.jump(found.keyword, found.label?.text);
  return found !== undefined;
}

/** The `val` or `var` that declares a name, if that is certainly a local one. */
export function localDeclarationOf(name: SyntaxNode): SyntaxNode | undefined {
  if (name.type !== 'identifier') return undefined;
  for (let holder = name.parent; holder && !holder.type.endsWith('_body'); holder = holder.parent) {
    const declaration = holder.children.findLast(
      (each) => each.end <= name.start && each.find('variable_declaration')?.children[0]?.text === name.text,
    );
    if (declaration) return declaration;
  }
  return undefined;
}

export const variable: Rule = (x, node) => {
  const { out } = x;
  const [name, at] = [nameOf(node), node.start];
  if (jump(x, node) || /^(?:true|false|null)$/.test(name)) return INERT;
  const field = name === 'field' && !out.scope.sees(name) && backingFields.get(x);
  if (field) return field.read(at);
  if (out.scope.sees(name) || out.implicitSelf === INERT || startsUpper(name)) return out.read(name, at);
  // What the linker does not bind may be a property of an outside receiver.
  const inherited = out.load(out.implicitSelf, name, at, { when: Bound.Nothing });
  return out.anyOf(out.read(name, at), inherited, runAccessor(x, out.implicitSelf, name, at));
};

export const place: PlaceRule = (x, node) => {
  const [object, name] = node.children;
  return { object: x.of(object), name: name ? nameOf(name) : ANY, at: name?.start ?? node.end };
};

export const property: Rule = (x, node) => {
  const { out } = x;
  const { object, name, at } = x.place(node);
  const whole = ELEMENTS.test(name) ? out.ifBound(object, at, Bound.Nothing) : INERT;
  return out.anyOf(out.load(object, name, at), runAccessor(x, object, name, at), whole);
};

export const toName: TargetRule = (x, node, value, binding) => {
  const { out } = x;
  const [name, at] = [nameOf(node), node.start];
  const isLocal = binding.scope !== undefined || out.scope.sees(name);
  const field = name === 'field' && !isLocal && backingFields.get(x);
  if (field) return field.write(value, at);
  toVariable(x, Object.create(node, { text: { value: name } }) as SyntaxNode, value, binding);
  if (isLocal) return;
  out.store(out.implicitSelf, name, at, value, { when: Bound.Nothing });
  runAccessor(x, out.implicitSelf, name, at, value);
};

export const toProperty: TargetRule = (x, node, value) => {
  const { object, name, at } = x.place(node);
  x.out.store(object, name, at, value);
  runAccessor(x, object, name, at, value);
};

/** `(id, name)`. A data class's `componentN` is bound to its property. A map's entry is taken for its value. */
export const toComponents: TargetRule = (x, node, value, binding) => {
  const { out } = x;
  node.children.forEach((part, index) => {
    const [name, at] = [`component${index + 1}`, part.start];
    const ofOutside = out.ifBound(out.anyOf(value, out.load(value, ANY, part.end)), at, Bound.Nothing);
    x.assign(
      part,
      out.anyOf(out.load(value, name, at, { when: Bound.Field }), ofOutside, runOperator(x, value, name, at, [])),
      binding,
    );
  });
};

/** Runs the getter or setter of Java's that a property stands for. */
function runAccessor(x: Lowering, receiver: Value, name: string, at: number, assigned?: Value): Value {
  return runIfBound(x, receiver, name, at, assigned === undefined ? [] : [assigned], Bound.Method);
}

/** Runs the function of the workspace that an operator stands for, if there is one. */
export function runOperator(x: Lowering, receiver: Value, name: string, at: number, values: readonly Value[]): Value {
  return runIfBound(x, receiver, name, at, values, Bound.Method | Bound.Extension);
}

function runIfBound(
  { out }: Lowering,
  receiver: Value,
  name: string,
  at: number,
  values: readonly Value[],
  when: number,
): Value {
  const callee = out.load(receiver, name, at, { isCallee: true, when });
  return out.call({ at, name, callee, receiver, args: values.map((value) => ({ value })), when });
}
