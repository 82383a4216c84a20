// Which of the extensions that are in scope apply to a receiver.
import type { Declaration } from '../../../facts/facts';
import { Fit } from '../../../linker/inference/assignability';
import type { Inference } from '../../../linker/inference/inference';
import { ABSENT, UNRESOLVED, type Match, type Resolution } from '../../../linker/inference/resolution';
import { isBuiltin, isVague, merged, optionsOf, sameType, type Type } from '../../../linker/inference/types';
import { PRIMITIVES, unboxed } from '../../jvm/resolve/types';
import { receiverOf } from '../names';

/**
 * The extensions among `candidates` that take the receiver, the most specific first. They are only likely where the
 * receiver's type is unknown, or is an outside class that may or may not be the one that they extend.
 * @param isIntended The file imports or declares these extensions itself, which makes an outside receiver enough.
 */
export function extensionsOn(
  receiver: Type,
  candidates: Resolution,
  isIntended: boolean,
  inference: Inference,
): Resolution {
  const scored = candidates.matches
    .flatMap(({ declarations, args }) =>
      declarations.filter(receiverOf).map((each) => score(each, args, receiver, inference)),
    )
    // The standard library's extensions are so many that one must be known to fit.
    .filter(({ fit, match }) => fit > (isBuiltin(match.declarations[0]!) ? Fit.Unknown : Fit.No))
    .sort((a, b) => b.fit - a.fit);
  const [best] = scored;
  if (!best) return ABSENT;
  if (best.fit === Fit.Unknown && scored.some(({ wanted }) => !sameType(wanted, best.wanted))) return UNRESOLVED;
  const isKnown =
    !optionsOf(receiver).some(isVague) && (best.fit > Fit.Unknown || (isIntended && receiver.kind === 'outside'));
  const matches = scored.filter(({ fit }) => fit > Fit.Unknown || best.fit === Fit.Unknown).map(({ match }) => match);
  return { matches, rest: isKnown || isBuiltin(best.match.declarations[0]!) ? 'absent' : 'unknown' };
}

function score(
  extension: Declaration,
  outer: Match['args'],
  given: Type,
  inference: Inference,
): { fit: number; wanted: Type; match: Match } {
  const { written, generics } = inference;
  const wanted = generics.substitute(written.in(extension, receiverOf(extension)!.type!), outer);
  const receiver = asReceiverOf(wanted, given.kind === 'self' ? given.instance : given, extension, inference);
  const fit = fitOf(receiver, wanted, inference);
  const bound = new Map<Declaration, Type>();
  // A receiver that lacks an interface would be compared with it member by member, which may lead back to this lookup.
  if (fit > Fit.Unknown)
    generics.unify(wanted, receiver, (each) => extension.typeParameters?.includes(each) === true, bound);
  // A class as the receiver stands for its companion, and fills the parameter like any object.
  const match = {
    declarations: [extension],
    args: merged(outer, bound),
    receiver: receiver.kind === 'class' ? wanted : receiver,
  };
  return { fit, wanted, match };
}

/** The prelude declares the functions of collections once, for arrays too. */
function asReceiverOf(wanted: Type, given: Type, extension: Declaration, { hierarchy, rules }: Inference): Type {
  const isArray = given.kind === 'instance' && given.shape.name === rules.vocabulary.tuple;
  return isArray && wanted.kind === 'instance' && isBuiltin(extension)
    ? hierarchy.builtin('List', [...given.args.values()])
    : given;
}

function fitOf(receiver: Type, wanted: Type, inference: Inference): number {
  const { assignability, hierarchy } = inference;
  if (receiver.kind === 'nothing') return wanted.kind === 'variable' ? Fit.Anything : Fit.Unknown;
  // A receiver is never converted.
  if (PRIMITIVES.nameOf(wanted) && unboxed(receiver)) return unboxed(receiver) === unboxed(wanted) ? Fit.Same : Fit.No;
  const fit = assignability.of(receiver, wanted);
  const view = fit > Fit.Unknown && wanted.kind === 'instance' ? hierarchy.viewAs(receiver, wanted.shape) : undefined;
  if (!view || wanted.kind !== 'instance') return fit;
  // `List<Order>.total()` does not apply to a list of invoices.
  const isMismatch = ([key, type]: [Parameters<typeof view.args.get>[0], Type]): boolean => {
    const own = view.args.get(key);
    return own?.kind === 'instance' && type.kind === 'instance' && assignability.of(own, type) === Fit.No;
  };
  return [...wanted.args].some(isMismatch) ? Fit.No : fit;
}
