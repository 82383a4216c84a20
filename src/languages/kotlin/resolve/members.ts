// The members of a value or a class as Kotlin sees them: without bridges, and with Java's accessors as properties.
import { Flag, type Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { hasOutsideBase } from '../../../linker/inference/library-types';
import { declarationsOf } from '../../../linker/inference/names';
import {
  ABSENT,
  either,
  found,
  foundType,
  OUTSIDE,
  type Match,
  type Resolution,
} from '../../../linker/inference/resolution';
import { isBuiltin, optionsOf, union, type InstanceType, type Type } from '../../../linker/inference/types';
import { CONSTRUCTOR, FUNCTIONAL_METHOD } from '../../jvm/names';
import { functionalMethod } from '../../jvm/resolve/types';
import { accessorsOf, COMPANION, INSTANCE, receiverOf } from '../names';

/** The methods of `Object` that `Any` lacks. */
const ONLY_IN_JAVA = /^(?:wait|notify|notifyAll|getClass)$/;

/** A match without declarations only says what type an outside member may have. */
export const isFound = ({ matches }: Resolution): boolean =>
  matches.some(
    ({ declarations, type }) =>
      declarations.length || type?.kind === 'module' || (type?.kind === 'outside' && type.described),
  );

export function keeping(resolution: Resolution, test: (declaration: Declaration) => unknown): Resolution {
  if (resolution.matches.every(({ declarations }) => declarations.every(test))) return resolution;
  const matches = resolution.matches.flatMap((match): Match | [] => {
    const declarations = match.declarations.filter(test);
    return declarations.length ? { ...match, declarations } : [];
  });
  return { matches, rest: resolution.rest };
}

export const isOrdinary = (declaration: Declaration): boolean =>
  !(declaration.flags & Flag.Bridge) && !receiverOf(declaration);

export function isObject(shape: Declaration, { names }: Inference): boolean {
  return (
    shape.members !== undefined && names.declared(shape.members, INSTANCE, Flag.Bridge).some(({ symbol }) => !symbol)
  );
}

export function companionOf(type: Type, { names, hierarchy }: Inference): InstanceType | undefined {
  const instance = hierarchy.apparent(type);
  const scope = instance.kind === 'instance' ? instance.shape.members : undefined;
  const value = scope && names.declared(scope, COMPANION)[0]?.value;
  return value?.kind === 'declared' ? hierarchy.instanceOf(value.declaration) : undefined;
}

/** `MemberRules.lookUp`. Java's code and imports come here too, so bridges and extensions are kept. */
export function memberOfClass(
  receiver: Type,
  name: string,
  space: number,
  ordinary: (receiver: Type) => Resolution,
  inference: Inference,
): Resolution {
  if (name === FUNCTIONAL_METHOD) {
    const single = functionalMethod(receiver, inference);
    return single.matches.length ? single : ordinaryInvoke(receiver, inference);
  }
  const resolution = ordinary(receiver);
  if (name === CONSTRUCTOR) return resolution === ABSENT ? OUTSIDE : resolution;
  return resolution === ABSENT && space !== Flag.Type && hasOutsideBase(receiver, inference) ? OUTSIDE : resolution;
}

function ordinaryInvoke(receiver: Type, { members }: Inference): Resolution {
  const resolution = keeping(members.lookUp(receiver, 'invoke', Flag.Method), isOrdinary);
  return isFound(resolution) ? resolution : ABSENT;
}

/** @param isWritten The property is assigned to, which runs Java's setter and not its getter. */
export function memberOf(
  receiver: Type,
  name: string,
  space: number,
  isWritten: boolean,
  inference: Inference,
): Resolution {
  const { members } = inference;
  if (receiver.kind === 'union')
    return either(receiver.options.map((each) => memberOf(each, name, space, isWritten, inference)));
  if (receiver.kind === 'function' && name === 'invoke') return foundType(receiver);
  const isVisible = (each: Declaration): boolean =>
    isOrdinary(each) &&
    !(isBuiltin(each) && ONLY_IN_JAVA.test(name)) &&
    !(receiver.kind === 'super' && each.flags & Flag.Bodiless) &&
    !(each.flags & Flag.Private && each.scope.file.language !== 'kotlin');
  const own = keeping(members.lookUp(receiver, name, space), isVisible);
  if (space === Flag.Method) {
    // The stand-in for an outside generic base lists few members, and the base may have any.
    const isOpen =
      own.rest === 'absent' && hasOutsideBase(receiver.kind === 'super' ? receiver.instance : receiver, inference);
    return withInheritedDefaults(isOpen ? { ...own, rest: 'outside' } : own);
  }
  if (
    space !== Flag.Value ||
    declarationsOf(own.matches).some(({ scope, kind }) => kind === 'class' || scope.file.language === 'kotlin')
  )
    return own;
  // Whether a field of Java's is visible here is not known, so its accessors count too.
  const accessors = syntheticProperty(receiver, name, isWritten, inference);
  return !accessors ? own : isFound(own) ? { matches: [...own.matches, accessors], rest: 'absent' } : found(accessors);
}

/** `cart.total` for `cart.getTotal()`, and `page.url` for `page.getURL()`. */
function syntheticProperty(
  receiver: Type,
  name: string,
  isWritten: boolean,
  { members, calls, values }: Inference,
): Match | undefined {
  const method = (accessor: string, count: number): Match | undefined =>
    keeping(
      members.lookUp(receiver, accessor, Flag.Method),
      (each) => isOrdinary(each) && each.signature?.parameters.length === count,
    ).matches.find(({ declarations }) => declarations.length);
  for (const spelling of new Set([name, name.replace(/^\p{Ll}+/u, (word) => word.toUpperCase())])) {
    const names = accessorsOf(spelling);
    const getter = method(names.getter, 0);
    if (!getter) continue;
    const type = calls.resultWithoutArguments(values.ofMatch(getter));
    return { ...((isWritten && method(names.setter, 1)) || getter), type };
  }
  return undefined;
}

/** An override cannot repeat the default values of its parameters, and has those of the function that it overrides. */
function withInheritedDefaults(resolution: Resolution): Resolution {
  const { matches, rest } = resolution;
  const hasDefaults = ({ signature }: Declaration): boolean =>
    !!signature?.parameters.some(({ flags }) => flags & Flag.Optional);
  const bases = declarationsOf(matches.slice(1)).filter(hasDefaults);
  if (!bases.length) return resolution;
  const completed = (own: Declaration): Declaration => {
    const { parameters } = own.signature!;
    const isOverridden = ({ signature }: Declaration): boolean =>
      signature!.parameters.length === parameters.length &&
      signature!.parameters.every(({ name }, index) => name === parameters[index]!.name);
    const base = hasDefaults(own) ? undefined : bases.find(isOverridden);
    return base
      ? {
          ...own,
          signature: {
            ...own.signature!,
            parameters: parameters.map((each, index) => ({ ...each, flags: base.signature!.parameters[index]!.flags })),
          },
        }
      : own;
  };
  return {
    matches: matches.map((match) => ({
      ...match,
      declarations: match.declarations.map((each) => (each.signature ? completed(each) : each)),
    })),
    rest,
  };
}

/** The type that Kotlin gives a value which may be of several: their nearest common class. Unknown options stay beside it. */
export function commonType(type: Type, { hierarchy }: Inference): Type {
  if (type.kind !== 'union') return type;
  const options = optionsOf(type).map((each) => hierarchy.apparent(each));
  const known = options.filter((each) => each.kind === 'instance');
  if (known.length < 2) return type;
  const shared = hierarchy
    .ancestorsOf(known[0]!)
    .filter(
      (each): each is InstanceType =>
        each.kind === 'instance' && known.every((other) => hierarchy.viewAs(other, each.shape)),
    );
  const common = shared.find(({ shape }) => !isBuiltin(shape)) ?? shared[0];
  return common ? union([common, ...options.filter(({ kind }) => kind !== 'instance')]) : type;
}
