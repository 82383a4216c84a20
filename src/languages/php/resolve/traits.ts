// A trait's code runs as a part of each class that uses the trait, so what the trait lacks is looked for in those classes.
import { Flag, type Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { OUTSIDE, UNRESOLVED, type Resolution } from '../../../linker/inference/resolution';
import type { InstanceType } from '../../../linker/inference/types';
import { Hidden, Provided } from '../names';

/** A trait that more files use than this is not searched through its users. */
const MAX_USERS = 64;

function nameOfTrait({ members }: Declaration, { names }: Inference): string | undefined {
  const type = members && names.declared(members, Hidden.trait)[0]?.type;
  return type?.kind === 'text' ? type.text : undefined;
}

/** Undefined unless the shape is a trait. The edges are exact if every user has the same member. */
export function inTraitUsers(
  shape: Declaration,
  lookUp: (user: InstanceType) => Resolution,
  inference: Inference,
): Resolution | undefined {
  if (nameOfTrait(shape, inference) === undefined) return undefined;
  const all = usersOf(shape, inference).map((user) => lookUp(inference.hierarchy.instanceOf(user)));
  if (!all.length) return UNRESOLVED;
  if (all.every(({ matches, rest }) => !matches.length && rest === 'outside')) return OUTSIDE;
  const matches = [
    ...new Map(all.flatMap((each) => each.matches).map((each) => [each.declarations[0], each])).values(),
  ];
  const isSame = matches.length === 1 && all.every((each) => each.matches.length && each.rest !== 'unknown');
  return { matches, rest: isSame ? 'absent' : 'unknown' };
}

/** The classes that use a trait, directly or through other traits. Empty if there are too many. */
function usersOf(trait: Declaration, inference: Inference): Declaration[] {
  const { names, project, hierarchy } = inference;
  const reached = new Set([trait]);
  const classes: Declaration[] = [];
  for (const each of reached) {
    const name = nameOfTrait(each, inference);
    if (name === undefined) classes.push(each);
    const paths = name === undefined ? [] : project.providerPaths(Provided.traitUser(name));
    if (paths.length && paths.length + reached.size > MAX_USERS) return [];
    for (const file of paths.flatMap((path) => project.facts(path) ?? [])) {
      // What a test's class supplies says nothing about the product.
      if (file.isTest && !trait.scope.file.isTest) continue;
      for (const type of names.allNames(file.scope).flatMap((key) => names.declared(file.scope, key, Flag.Type)))
        if (hierarchy.viewAs(hierarchy.instanceOf(type), each)) reached.add(type);
    }
  }
  return classes;
}
