// Constructors do not override each other, so the ones that `new static` may run are found from the base class down.
import { Flag, type Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { union, UNKNOWN, type Type } from '../../../linker/inference/types';
import { CONSTRUCTOR, Provided } from '../names';

/** The class, and each class below it whose constructor is another one. With any of those, the edges are `likely`. */
export function orSubclasses(base: Type, inference: Inference): Type {
  const { hierarchy, members } = inference;
  const own = base.kind === 'class' ? hierarchy.apparent(base.instance) : base;
  if (own.kind !== 'instance') return base;
  const seen = new Set<Declaration | undefined>([undefined]);
  const [, ...others] = [...familyOf(own.shape, inference)].flatMap((shape): Type[] => {
    const instance = hierarchy.instanceOf(shape);
    const [constructor] = declarationsOf(members.lookUp(instance, CONSTRUCTOR, Flag.Method).matches);
    const isNew = shape === own.shape || !seen.has(constructor);
    seen.add(constructor);
    return isNew ? [{ kind: 'class', instance }] : [];
  });
  return others.length ? union([base, ...others, UNKNOWN]) : base;
}

/** The class first, and then all that extend or use it. Product code does not construct a test's class. */
export function familyOf(base: Declaration, { names, project, hierarchy }: Inference): Set<Declaration> {
  const family = new Set([base]);
  for (const each of family) {
    for (const file of project.providerPaths(Provided.heirOf(each.name)).flatMap((path) => project.facts(path) ?? [])) {
      if (file.isTest && !base.scope.file.isTest) continue;
      for (const type of names.allNames(file.scope).flatMap((key) => names.declared(file.scope, key, Flag.Type)))
        if (type.kind === 'class' && hierarchy.viewAs(hierarchy.instanceOf(type), each)) family.add(type);
    }
  }
  return family;
}
