// Implicit receivers: the objects whose members and extensions can be named without a dot.
//
// In `class Studio { fun prepare() = Brush().apply { clean() } }`, `clean` is first looked for on the brush, which is the
// receiver of the lambda, then on the studio, and then on the companions of its class and of that class's bases.
import { Flag, type Declaration, type Scope } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { awaitsContext, parametersOf, type Candidate } from '../../../linker/inference/overloads';
import { optionsOf, OUTSIDE_TYPE, UNKNOWN, type Type } from '../../../linker/inference/types';
import { commonType, companionOf, isObject } from './members';

export interface Receiver {
  type: Type;
  /**
   * - `instance` is `this`, of a class or an extension, and `lambda` that of a lambda.
   * - `guess` is that of a lambda which is given to code that we cannot read, and which may have no receiver at all.
   * - `static` is a companion, or a class for its nested classes and Java's static members.
   */
  origin: 'instance' | 'lambda' | 'guess' | 'static';
}

/** The receivers that one scope adds to those around it. */
export function receiversAddedBy(scope: Scope, hasInstance: boolean, inference: Inference): Receiver[] {
  const { hierarchy, values } = inference;
  const { kind, owner, wildcards } = scope;
  if (kind === 'local') {
    if (wildcards)
      return wildcards.map((each) => ({ type: commonType(values.of(each), inference), origin: 'instance' }));
    const receiver = owner?.context && !owner.symbol ? receiverOfLambda(owner, inference) : undefined;
    return receiver ? [receiver] : [];
  }
  if (kind === 'file' || !owner) return [];
  const instance = hierarchy.instanceOf(owner);
  const companions = hierarchy.orderOf(instance.shape).flatMap((each) => companionOf(each, inference) ?? []);
  const own: Receiver =
    hasInstance || isObject(owner, inference)
      ? { type: { kind: 'self', instance }, origin: 'instance' }
      : { type: { kind: 'class', instance }, origin: 'static' };
  return [own, ...companions.map((type) => ({ type, origin: 'static' as const }))];
}

/** Whether the code in a scope has an instance of the class around the scope's own class. */
export const seesOuterInstance = ({ kind, owner }: Scope): boolean =>
  kind !== 'members' || !(owner!.flags & Flag.Static);

export function receiverOfLambda(lambda: Declaration, inference: Inference): Receiver | undefined {
  const expected = expectedSignature(lambda, inference);
  if (!expected) return { type: mayHaveOurReceiver(lambda, inference) ? UNKNOWN : OUTSIDE_TYPE, origin: 'guess' };
  const { declaration, args } = expected;
  // The method of a `fun interface` may be an extension.
  const first = declaration.signature?.parameters[0];
  const written = declaration.signature?.receiver ?? (first && first.flags & Flag.Receiver ? first.type : undefined);
  if (!written) return undefined;
  const type = inference.generics.substitute(inference.written.in(declaration, written), args);
  return { type: commonType(type, inference), origin: 'lambda' };
}

/** A lambda that lists no parameters has `it` only if it is expected to take one. */
export function hasIt(lambda: Declaration, inference: Inference): boolean {
  const expected = expectedSignature(lambda, inference);
  return expected ? parametersOf(expected).length > 0 : lambda.context !== undefined;
}

function expectedSignature({ context }: Declaration, { contexts, calls }: Inference): Candidate | undefined {
  const expected = contexts.expected(context);
  return expected && optionsOf(expected).flatMap((option) => calls.candidatesOf(option, false))[0];
}

/** Outside code can run a lambda on an object of the workspace only if the call gives it one, or its type. */
function mayHaveOurReceiver({ context }: Declaration, { calls, values, written, generics }: Inference): boolean {
  if (context?.kind !== 'argument') return false;
  const { call } = context;
  if (calls.resolveCallee(call).rest !== 'outside') return true;
  const isOurs = (type: Type): boolean => type.kind !== 'unknown' && generics.mayHoldOurs(type);
  return (
    call.args.some((arg) => !awaitsContext(arg) && isOurs(values.of(arg))) ||
    !!call.typeArgs?.some((arg) => isOurs(written.of(arg)))
  );
}
