// What the rules of frameworks ask about a class of the workspace. Every read of another file is recorded.
import type { Declaration } from '../facts/facts';
import type { Inference } from '../linker/inference/inference';
import { isBuiltin } from '../linker/inference/types';

/** The class and those of the workspace that it inherits from, in the order of lookup. */
export function ancestorsOf(shape: Declaration, { hierarchy }: Inference): Declaration[] {
  return hierarchy
    .orderOf(shape)
    .flatMap((each) => (each.kind === 'instance' && !isBuiltin(each.shape) ? each.shape : []));
}

/** Whether the class itself names a base that is outside or not known. An interface does not count. */
export function extendsOutside({ bases = [] }: Declaration, { hierarchy, rules }: Inference): boolean {
  return bases
    .filter(({ relation }) => relation === 'extends')
    .flatMap((base) => hierarchy.basesOf(base))
    .some(
      (each) => each.kind !== 'instance' || (isBuiltin(each.shape) && each.shape.name === rules.vocabulary.outside),
    );
}

/** The members that an instance has, without those that are overridden. */
export function membersOf(shape: Declaration, inference: Inference): Declaration[] {
  const { names } = inference;
  const byName = new Map<string, readonly Declaration[]>();
  for (const { members } of ancestorsOf(shape, inference)) {
    for (const name of members ? names.allNames(members) : [])
      if (!byName.has(name)) byName.set(name, names.declared(members!, name));
  }
  return [...byName.values()].flat();
}
