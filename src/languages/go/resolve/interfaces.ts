// A type satisfies an interface by having its methods, without naming it.
import { writtenParameters } from '../../../linker/inference/arguments';
import type { Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { folderOf } from '../../../linker/tracking/project';
import type { InstanceType, Type } from '../../../linker/inference/types';
import { announced, candidatesFor } from './candidates';
import { isInterface, select, withEmbedded } from './members';
import { interfacesAround, isExported, methodsOf } from '../names';
import { declaredInPackage, mainCopy } from './packages';
import { isAlike } from './signatures';

/** `part` is a type, or one file's methods for a type. */
export function impliedInterfaces(part: Declaration, inference: Inference): InstanceType[] {
  const { hierarchy } = inference;
  if (!part.name) return [];
  if (isInterface(part)) {
    const copies =
      part.scope.kind === 'file'
        ? declaredInPackage(part.scope.file, part.name, inference, true).filter(isInterface)
        : [];
    const main = copies.length > 1 ? mainCopy(copies, inference) : part;
    return main === part ? [] : [hierarchy.instanceOf(main)];
  }
  const prefix = methodsOf('');
  const shapes = part.name.startsWith(prefix)
    ? declaredInPackage(part.scope.file, part.name.slice(prefix.length), inference).filter(({ members }) => members)
    : [part];

  const satisfied = new Set<Declaration>();
  for (const shape of shapes) {
    const type = hierarchy.instanceOf(shape);
    const own = methodsIn(type, inference);
    const methods = new Set(own.map(({ name }) => name));
    const candidates = new Set(candidatesFor(shape, own, inference));
    for (const candidate of candidates) {
      const wanted = methodsIn(hierarchy.instanceOf(candidate), inference);
      if (!wanted.every(({ name }) => methods.has(name)) || !wanted.every((each) => has(type, each, inference)))
        continue;
      satisfied.add(candidate);
      for (const wider of announced(interfacesAround(candidate.name), inference))
        if (hierarchy.viewAs(hierarchy.instanceOf(wider), candidate)) candidates.add(wider);
    }
  }
  return [...satisfied].map((shape) => hierarchy.instanceOf(shape));
}

export function unmetMethod(
  type: Type,
  wanted: Type,
  inference: Inference,
): { name: string; isMissing: boolean } | undefined {
  for (const method of methodsIn(wanted, inference)) {
    const { matches, rest } = select(type, method.name, inference);
    // What the type embeds from outside may have the method.
    if ((matches.length || rest === 'absent') && !has(type, method, inference))
      return { name: method.name, isMissing: !matches.length };
  }
  return undefined;
}

function methodsIn(type: Type, inference: Inference): Declaration[] {
  const { hierarchy, names } = inference;
  return [...withEmbedded(type, inference)].flatMap((layer) => {
    if (layer.kind !== 'instance') return [];
    const scopes = (layer.isBare ? [layer.shape] : hierarchy.partsOf(layer.shape))
      .filter((part) => isInterface(part) || part !== layer.shape)
      .map(({ members }) => members!);
    return scopes.flatMap((scope) => names.allNames(scope).flatMap((name) => names.declared(scope, name)));
  });
}

function has(type: Type, wanted: Declaration, inference: Inference): boolean {
  return select(type, wanted.name, inference).matches.some(({ declarations: [own] }) => {
    if (own?.kind !== 'function') return false;
    const isReachable = isExported(own.name) || folderOf(own.scope.file.path) === folderOf(wanted.scope.file.path);
    const [ours, theirs] = [writtenParameters(own, true), writtenParameters(wanted, true)];
    return (
      isReachable &&
      ours.length === theirs.length &&
      ours.every((each, index) => isAlike(each.type!, theirs[index]!.type!, inference)) &&
      isAlike(own.type!, wanted.type!, inference)
    );
  });
}
