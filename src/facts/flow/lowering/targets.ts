// Rules for what stands left of an assignment, and for patterns.
import type { SyntaxNode } from '../../../syntax/node';
import { ANY } from '../ir';
import { partOf, type Part, type TargetRule } from './syntax';

export const toVariable: TargetRule = ({ out, syntax }, { text, start }, value, { scope, isImport, isSilent }) => {
  if (syntax.undeclared !== 'declares') scope?.declare(text, isImport);
  else if (!out.scope.sentOut.has(text)) out.scope.declare(text, isImport);
  out.write(text, start, value, isSilent);
};

/** Stores into one of the language's `places`. */
export const toPlace: TargetRule = (x, node, value) => {
  const { object, name, at, key } = x.place(node);
  x.out.store(object, name, at, value, { key });
};

export function toPart(part: Part): TargetRule {
  return (x, node, value, binding) => x.assign(partOf(node, part), value, binding);
}

/** Replaces what a pointer or reference points to. */
export function toPointee(pointer: Part): TargetRule {
  return (x, node, from) => x.out.emit({ kind: 'overwrite', at: node.start, from, to: x.part(node, pointer) });
}

/** A target with a default value. */
export function withDefault(parts: { target: Part; fallback: Part }): TargetRule {
  return (x, node, value, binding) =>
    x.assign(partOf(node, parts.target), x.out.anyOf(value, x.maybe(partOf(node, parts.fallback))), binding);
}

/** `...rest`, which gets a new collection. */
export const toRest: TargetRule = (x, node, value, binding) =>
  x.assign(node.children[0], x.out.combine('spread', node.start, [value]), binding);

/** Takes a collection apart by position. A part for which `isRest` holds gets all of it. */
export function toPositions(isRest?: (part: SyntaxNode) => boolean): TargetRule {
  return (x, node, value, binding) => {
    const items = x.iterable(value, node.start);
    // Commas are counted, since a position may be left empty.
    let position: number | undefined = 0;
    for (const part of node.parts) {
      if (part.type === ',' && position !== undefined) position++;
      if (!part.isNamed || part.isExtra) continue;
      if (isRest?.(part)) position = undefined;
      x.assign(part, isRest?.(part) ? items : x.out.load(items, `${position ?? ANY}`, part.start), binding);
    }
  };
}
