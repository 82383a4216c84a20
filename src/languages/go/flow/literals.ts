// Composite literals.
import { ANY, Bound, type Argument, type Value } from '../../../facts/flow/ir';
import { invoke } from '../../../facts/flow/lowering/calls';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { SyntaxNode } from '../../../syntax/node';
import { typeNameOf } from '../extract/syntax';

/** A literal of a named type is a call that makes one. Inside another literal, the type may be left out. */
export function literalOf(x: Lowering, written: SyntaxNode | undefined, body: SyntaxNode | undefined): Value {
  const { out } = x;
  const type = written?.type === 'pointer_type' ? written.children[0] : written;
  const elementType = type?.child('element') ?? type?.child('value');
  const valueOf = (element: SyntaxNode | undefined): Value =>
    element?.children[0]?.type === 'literal_value' ? literalOf(x, elementType, element.children[0]) : x.of(element);
  const items = (body?.children ?? []).map((item) => {
    const key = item.child('key');
    const field = !elementType && key?.children[0]?.type === 'identifier' ? key : undefined;
    const name = field?.text ?? x.syntax.textOf(key?.children[0]);
    // Only the linker knows whether a named type is a struct, or a map whose key is this variable.
    const variable = field && out.scope.sees(field.text) ? x.of(field) : undefined;
    return {
      variable: variable && out.ifBound(variable, field!.start, Bound.Nothing | Bound.Other),
      name,
      at: field?.start ?? item.end,
      key: key && !name ? valueOf(key) : undefined,
      value: valueOf(item.child('value') ?? item),
    };
  });
  if (type && typeNameOf(type)) {
    const args = items.flatMap(({ name, key, value }): Argument[] => [
      ...(key === undefined ? [] : [{ value: key }]),
      { value, label: name },
    ]);
    const keys = items.flatMap(({ variable }) => variable ?? []);
    const object = invoke(x, type, () => args, 'new');
    for (const key of keys) out.store(object, ANY, type.end, key, { isFresh: true });
    return object;
  }
  const made = out.literal();
  // Where the type is left out and not known here, the linker has bound the names of the fields.
  for (const { name, at, key, value } of items)
    out.store(made, name || ANY, at, value, { key, isFresh: type ? true : undefined });
  return made;
}
