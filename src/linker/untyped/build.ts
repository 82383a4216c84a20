// Constructors of terms. Undefined stands for a value that cannot hold anything of the workspace, or that is not followed.
import { ANY_ELEMENT, ANY_ENTRY, type Slot, type Term } from '../../graph/value-terms';
import type { Conversion } from './rules';

export type MaybeTerm = Term | undefined;

export function alternativesOf(term: MaybeTerm): readonly Term[] {
  return !term ? [] : term[0] === 'any' ? term[1] : [term];
}

export function anyOf(terms: readonly MaybeTerm[]): MaybeTerm {
  let only: MaybeTerm;
  let count = 0;
  for (const term of terms) if (term && count++ === 0) only = term;
  if (count < 2) return only;
  const options = [...new Set(terms.flatMap(alternativesOf))];
  return options.length > 1 ? ['any', options] : options[0];
}

/** Strings are followed only as keys, so no collection keeps them. */
export function put(term: MaybeTerm, slot: Slot): MaybeTerm {
  return term && term[0] !== 'text' ? ['put', term, slot] : undefined;
}

export function take(term: MaybeTerm, slot: Slot): MaybeTerm {
  if (!term || term[0] === 'text') return undefined;
  return term[0] === 'put' && term[2] === slot ? term[1] : ['take', term, slot];
}

export function converted(conversion: Conversion, args: readonly MaybeTerm[]): MaybeTerm {
  const [first] = args;
  const listOf = (element: MaybeTerm): MaybeTerm => put(element, ANY_ELEMENT);
  switch (conversion) {
    case 'same':
    case 'partial':
      return first;
    case 'subclass':
      return take(args[1], ANY_ELEMENT);
    case 'element':
      return take(first, ANY_ELEMENT);
    case 'list':
      return listOf(anyOf(args.map((arg) => take(arg, ANY_ELEMENT))));
    case 'dictionary':
      return first && ['dictionary', first];
    case 'values':
      return listOf(take(first, ANY_ENTRY));
    case 'pairs':
      return listOf(put(take(first, ANY_ENTRY), '1'));
    case 'numbered':
      return listOf(put(take(first, ANY_ELEMENT), '1'));
    case 'zipped':
      return listOf(anyOf(args.map((arg, position) => put(take(arg, ANY_ELEMENT), String(position)))));
  }
}

/** How much of `room` is left after the term's parts. Terms share parts, so a short function can make a huge one. */
export function roomAfter(term: Term, room: number): number {
  let left = room - 1;
  for (const part of term[0] === 'any' ? term[1] : term) {
    if (Array.isArray(part) && left >= 0) left = roomAfter(part as Term, left);
  }
  return left;
}
