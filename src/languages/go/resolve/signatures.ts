// Compares the types that are written in the signatures of methods.
import type { Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { UNKNOWN, type Type } from '../../../linker/inference/types';

const MAX_COMPARED_DEPTH = 3;

const isOpen = ({ kind }: Type): boolean =>
  kind === 'unknown' || kind === 'variable' || kind === 'union' || kind === 'nothing';

/** For a type that is known to be outside: whether this is the workspace's own name for it. */
const isAlias = (type: Expression, { names }: Inference): boolean => names.resolve(type, -1).matches.length > 0;

/** False only if two written types certainly differ. Those from outside are compared by their names. */
export function isAlike(a: Expression, b: Expression, inference: Inference): boolean {
  if (a.kind === 'tuple' || b.kind === 'tuple') {
    return (
      a.kind === 'tuple' &&
      b.kind === 'tuple' &&
      a.items.length === b.items.length &&
      a.items.every((item, index) => isAlike(item, b.items[index]!, inference))
    );
  }
  const [left, right] = [inference.written.of(a), inference.written.of(b)];
  if (left.kind === 'outside' && right.kind === 'outside' && a.kind === 'member' && b.kind === 'member') {
    return a.name === b.name || isAlias(a, inference) || isAlias(b, inference);
  }
  return mayBeSame(left, right, 0);
}

function mayBeSame(a: Type, b: Type, depth: number): boolean {
  if (depth > MAX_COMPARED_DEPTH || isOpen(a) || isOpen(b)) return true;
  if (a.kind !== 'instance' || b.kind !== 'instance') return a.kind === b.kind;
  if (a.shape !== b.shape) return !a.shape.name && !b.shape.name;
  return [...a.args].every(([key, arg]) => mayBeSame(arg, b.args.get(key) ?? UNKNOWN, depth + 1));
}

/** A text for a written type. Two types whose texts differ are not alike. Undefined if the type is not known well enough. */
export function describeWritten(written: Expression, inference: Inference): string | undefined {
  const type = inference.written.of(written);
  if (type.kind !== 'outside') return describe(type, 0);
  return written.kind === 'member' && !isAlias(written, inference) ? `outside ${written.name}` : undefined;
}

function describe(type: Type, depth: number): string | undefined {
  if (depth > MAX_COMPARED_DEPTH) return '';
  if (isOpen(type)) return undefined;
  if (type.kind !== 'instance') return type.kind;
  const { name, typeParameters = [] } = type.shape;
  const args = name ? typeParameters.map((each) => describe(type.args.get(each) ?? UNKNOWN, depth + 1)) : [];
  return args.includes(undefined) ? undefined : `${name}[${args.join()}]`;
}
