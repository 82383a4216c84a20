import { lastNameOf } from '../../../facts/expressions';
import { Flag, type Declaration } from '../../../facts/facts';
import { PRELUDE } from '../prelude';

const wordsAt = (pattern: RegExp): ReadonlySet<string> =>
  new Set(Array.from(PRELUDE.matchAll(pattern), (match) => match[1]!));

/** Types without methods to override are left out. */
const STANDARD_TYPES = wordsAt(/\b(?:class|interface) (?!Object|Serializable|Cloneable)(\w+)/g);
const STANDARD_METHODS = wordsAt(/(\w+)\(/g);

/**
 * Whether the standard library may call a method through a base that the prelude describes, as it calls a `Runnable`'s
 * `run`. Such a base is not outside to the linker, and its methods are no symbols that a call could point at.
 */
export function isCalledByStandardBase(owner: Declaration, method: Declaration, saysOverride: boolean): boolean {
  if (method.flags & (Flag.Static | Flag.Private) || !(saysOverride || STANDARD_METHODS.has(method.name))) return false;
  const standard = owner.bases?.filter(({ type }) => STANDARD_TYPES.has(lastNameOf(type))).length ?? 0;
  // With another base beside it, `@Override` may be about that one.
  return standard > 0 && (STANDARD_METHODS.has(method.name) || standard === owner.bases!.length);
}
