// Helpers for the `members.lookUp` hook of a language whose prelude describes libraries' generic types only in part.
import type { Inference } from './inference';
import { foundType, type Resolution } from './resolution';
import { isBuiltin, UNKNOWN, type Type } from './types';

/**
 * A member that the prelude leaves out of a standard generic type may return a workspace object that the type holds.
 * Its type is then unknown, and not outside.
 */
export function unknownIfItHoldsWorkspaceType(
  resolution: Resolution,
  receiver: Type,
  { hierarchy, generics }: Inference,
): Resolution {
  if (resolution.matches.length || resolution.rest !== 'outside') return resolution;
  const type = hierarchy.apparent(receiver);
  const holdsOurs = (each: Type): boolean =>
    each.kind === 'instance' && isBuiltin(each.shape) && generics.mayHoldOurs(each);
  return type.kind === 'instance' && hierarchy.ancestorsOf(type).some(holdsOurs) ? foundType(UNKNOWN) : resolution;
}

/** Whether the receiver extends an outside generic class, which may have any member, though its stand-in lists few. */
export function hasOutsideBase(receiver: Type, inference: Inference): boolean {
  const { hierarchy } = inference;
  const type = hierarchy.apparent(receiver);
  const isOutside = (each: Type): boolean =>
    each.kind === 'instance' && each.shape.name === inference.at(each.shape).rules.vocabulary.outside;
  return type.kind === 'instance' && hierarchy.orderOf(type.shape).some(isOutside);
}
