// What PHP adds to the shared lookup of members.
//
// A member that the class and its bases lack is looked for in these places, in order:
//
// 1. Under another spelling, since the case of a method's name does not count.
// 2. In the classes that use the trait, if the code is a trait's.
// 3. In what `@mixin`, `@method` and `@property` say of the class's magic methods.
//
// If it is still not found and the class has `__call` or `__get`, it is unresolved, and so a gap and never a broken use.
import { Flag } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { ABSENT, either, firstOf, UNRESOLVED, type Resolution } from '../../../linker/inference/resolution';
import { intersection, isBuiltin, optionsOf, type InstanceType, type Type } from '../../../linker/inference/types';
import { Builtin, CONSTRUCTOR, Hidden } from '../names';
import { inTraitUsers } from './traits';

type Lookup = (receiver: Type) => Resolution;

const NO_OBJECT = new Set(Object.values(Builtin));
/** By convention, these methods of a library's collection give one of its items. */
const GIVES_ITEM = /^(?:first|last|get|pop|shift|firstWhere|sole)$/;

const isNoObject = (type: Type): boolean =>
  type.kind === 'tuple' || (type.kind === 'instance' && NO_OBJECT.has(type.shape.name) && isBuiltin(type.shape));

export function lookUp(
  receiver: Type,
  name: string,
  space: number,
  ordinary: Lookup,
  inference: Inference,
): Resolution {
  const { members, hierarchy } = inference;
  if (receiver.kind === 'union') {
    // Of `Cart|string`, only the cart has methods.
    const objects = receiver.options.filter((option) => !isNoObject(option) || ordinary(option).matches.length);
    return objects.length ? either(objects.map((option) => members.lookUp(option, name, space))) : UNRESOLVED;
  }
  if (receiver.kind === 'super') return inParent(receiver.instance, name, space, inference);
  const own = ordinary(receiver);
  if (isNoObject(receiver)) return own.matches.length ? own : UNRESOLVED;
  const type = hierarchy.apparent(receiver.kind === 'class' ? receiver.instance : receiver);
  if (type.kind === 'intersection' && !own.matches.length)
    return firstOf(type.options, (option) => members.lookUp(option, name, space));
  if (type.kind !== 'instance' || name.includes(' ')) return own;
  if (isBuiltin(type.shape))
    return type.shape.name === '_Outside' && GIVES_ITEM.test(name) ? members.lookUp(type, 'current', space) : own;
  if (own.matches.length) return refinedByDoc(withReceiver(own, receiver), type, receiver, name, space, inference);
  return inference.nested(UNRESOLVED, () => ofMissing(own, type, receiver, name, space, inference));
}

/** A member that was reached through an alias, a parent or a mixin still gives `static` as the class that asked. */
function withReceiver(resolution: Resolution, receiver: Type): Resolution {
  if (resolution.matches.every((match) => match.receiver === receiver || match.type)) return resolution;
  return { ...resolution, matches: resolution.matches.map((match) => ({ ...match, receiver })) };
}

/** `parent::` passes over the class's traits. They are bases too, and the parent is the last that it extends. */
function inParent(instance: InstanceType, name: string, space: number, inference: Inference): Resolution {
  const ofUsers = inTraitUsers(instance.shape, (user) => inParent(user, name, space, inference), inference);
  if (ofUsers) return ofUsers;
  const parent = instance.shape.bases?.findLast(({ relation }) => relation === 'extends');
  if (!parent) return UNRESOLVED;
  const resolution = inference.members.lookUp(inference.written.of(parent.type), name, space);
  return withReceiver(resolution, { kind: 'self', instance });
}

/** A subclass may use `@method` or `@property` to give an inherited member a narrower type. */
function refinedByDoc(
  own: Resolution,
  type: InstanceType,
  receiver: Type,
  name: string,
  space: number,
  { members, values, hierarchy }: Inference,
): Resolution {
  const owner = own.matches[0]!.declarations[0]?.scope.owner;
  if (owner === type.shape) return own;
  const [documented] = members.lookUp(receiver, Hidden.documented(name), space).matches;
  const holder = documented?.declarations[0]?.scope.owner;
  if (!documented || !holder || holder === owner || (owner && !hierarchy.viewAs(hierarchy.instanceOf(holder), owner)))
    return own;
  return { ...own, matches: [{ ...own.matches[0]!, type: values.ofMatch(documented) }] };
}

function ofMissing(
  miss: Resolution,
  type: InstanceType,
  receiver: Type,
  name: string,
  space: number,
  inference: Inference,
): Resolution {
  const { members, hierarchy } = inference;
  const ancestors = hierarchy.ancestorsOf(type).filter((each) => each.kind === 'instance');
  const declaredAs = (key: string, wanted: number): Resolution =>
    firstOf(ancestors, ({ shape, args }) =>
      inference.names.follow(members.own(shape, key, wanted, 'both'), wanted, args, receiver),
    );
  // The shared lookup gives up on a constructor at the first outside base, which here may be only a trait.
  if (name === CONSTRUCTOR) return firstOf([declaredAs(name, space), miss], (each) => each);

  const isMethod = (space & Flag.Method) !== 0;
  const spelling = isMethod && miss.rest === 'absent' ? otherSpellingOf(name, ancestors, inference) : undefined;
  const respelled = spelling === undefined ? ABSENT : declaredAs(spelling, Flag.Method);
  if (respelled.matches.length) return respelled;

  const isOwnCode = (receiver.kind === 'class' ? receiver.instance : receiver).kind === 'self';
  const inUsers = isOwnCode
    ? inTraitUsers(type.shape, (user) => members.lookUp(user, name, space), inference)
    : undefined;
  if (inUsers?.matches.length) return inUsers;

  const mixedIn = inMixins(ancestors, receiver, name, space, inference);
  if (mixedIn.matches.length) return mixedIn;
  const documented = declaredAs(Hidden.documented(name), space);
  // The tag gives the type of the result. It does not say which code the magic method goes on to run.
  if (documented.matches.length) return { ...documented, rest: isMethod ? 'unknown' : 'absent' };
  const magic = isMethod ? ['__call', '__callStatic'] : ['__get', '__set'];
  return magic.some((each) => declaredAs(each, Flag.Method).matches.length) ? UNRESOLVED : (inUsers ?? miss);
}

function otherSpellingOf(name: string, ancestors: readonly InstanceType[], { names }: Inference): string | undefined {
  const lower = name.toLowerCase();
  return ancestors
    .flatMap(({ shape }) => names.allNames(shape.members!))
    .find((each) => each !== name && each.toLowerCase() === lower);
}

/**
 * Two classes may be each other's mixins, so each is searched once, without this file's other steps. Where a mixin
 * returns itself, an object that forwards to it usually returns itself too.
 */
function inMixins(
  ancestors: readonly InstanceType[],
  receiver: Type,
  name: string,
  space: number,
  inference: Inference,
): Resolution {
  const { names, members, written, generics, hierarchy } = inference;
  const seen = new Set(ancestors.map(({ shape }) => shape));
  const queue = [...ancestors];
  for (const { shape, args } of queue) {
    for (const { type } of names.declared(shape.members!, Hidden.mixin)) {
      for (const option of optionsOf(generics.substitute(written.of(type!), args))) {
        const mixin = hierarchy.apparent(option);
        const self = receiver.kind === 'class' ? mixin : intersection([receiver, mixin]);
        for (const each of mixin.kind === 'instance' ? hierarchy.ancestorsOf(mixin) : []) {
          if (each.kind !== 'instance' || seen.has(each.shape)) continue;
          const resolution = names.follow(members.own(each.shape, name, space, 'both'), space, each.args, self);
          if (declarationsOf(resolution.matches).some(({ flags }) => !(flags & Flag.Private))) return resolution;
          seen.add(each.shape);
          queue.push(each);
        }
      }
    }
  }
  return ABSENT;
}
