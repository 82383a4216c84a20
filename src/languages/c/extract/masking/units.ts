// Reads the names and attributes that both declarations and statements start with.
import type { Masks } from './masks';
import { ASSEMBLY, ATTRIBUTES } from './words';

/** A word of a head, with what belongs to it. */
export interface Unit {
  /** A `declarator` is certainly one: an operator, a destructor or `(*name)`. A `name` may be anything. */
  kind: 'specifier' | 'type' | 'pointer' | 'name' | 'declarator';
  from: number;
  /** Where its parentheses open, if it has any. */
  open?: number;
  to: number;
  isMacro?: boolean;
}

/** The position after the attribute that starts here, or 0 if none does. */
export function afterAttribute(m: Masks, position: number): number {
  const text = m.text(position);
  if (text === '[') return m.text(position + 1) === '[' ? m.after(position) : 0;
  if (text === '__extension__') return position + 1;
  return ATTRIBUTES.has(text) || ASSEMBLY.has(text) ? m.afterCall(position) : 0;
}

/** A name with its qualifiers and template arguments. */
export function readName(m: Masks, from: number): Unit | undefined {
  let position = m.text(from) === '::' ? from + 1 : from;
  for (;;) {
    if (m.text(position) === 'template' && position > from) position++;
    const text = m.text(position);
    if (text === '~' && m.isName(position + 1)) return { kind: 'declarator', from, to: position + 2 };
    if (text === 'operator') {
      let open = position + (m.text(position + 1) === '(' ? 3 : 2);
      while (m.text(open) && m.text(open) !== '(' && m.text(open) !== ';') open++;
      return { kind: 'declarator', from, to: open };
    }
    if (text !== 'decltype' && !m.isName(position)) return undefined;
    const isPlain = position === from;
    const next = text === 'decltype' ? m.afterCall(position) : position + 1;
    if (m.find(',', position + 2, next - 1) < next - 1) m.hideAsValue(position + 2, next - 1);
    position = next;
    if (m.isCpp && m.text(position) === '<') position = m.afterAngles(position) ?? position;
    const isMacro = isPlain && position === from + 1 && m.isMacro(from);
    // In `API ::std::string`, a space comes before the qualifier.
    const isApart = isMacro && m.tokens[position]?.start !== m.tokens[from]!.end;
    if (m.text(position) !== '::' || m.text(position + 1) === '*' || isApart)
      return { kind: text === 'decltype' ? 'type' : 'name', from, to: position, isMacro };
    position++;
  }
}
