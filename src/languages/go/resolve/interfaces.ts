// A type satisfies an interface by having its methods, without naming it.
import { writtenParameters } from '../../../linker/inference/arguments';
import type { Declaration, Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { folderOf } from '../../../linker/tracking/project';
import { UNKNOWN, type InstanceType, type Type } from '../../../linker/inference/types';
import { isInterface, select, withEmbedded } from './members';
import { interfacesAround, interfacesWith, isExported, methodsOf, Provided } from '../names';
import { declaredInPackage, mainCopy } from './packages';

const MAX_COMPARED_DEPTH = 3;

/** `part` is a type, or one file's methods for a type. */
export function impliedInterfaces(part: Declaration, inference: Inference): InstanceType[] {
  const { hierarchy, project, names } = inference;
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
  const announced = (entry: string): Declaration[] =>
    project.providers(Provided.anywhere(entry)).flatMap(({ scope }) => names.declared(scope, entry));

  const satisfied = new Set<Declaration>();
  for (const shape of shapes) {
    const type = hierarchy.instanceOf(shape);
    const methods = new Set(methodsIn(type, inference).map(({ name }) => name));
    const candidates = new Set([...methods].flatMap((name) => announced(interfacesWith(name))));
    for (const candidate of candidates) {
      const wanted = methodsIn(hierarchy.instanceOf(candidate), inference);
      if (!wanted.every(({ name }) => methods.has(name)) || !wanted.every((each) => has(type, each, inference)))
        continue;
      satisfied.add(candidate);
      for (const wider of announced(interfacesAround(candidate.name)))
        if (hierarchy.viewAs(hierarchy.instanceOf(wider), candidate)) candidates.add(wider);
    }
  }
  return [...satisfied].map((shape) => hierarchy.instanceOf(shape));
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

/** False only if two written types certainly differ. Those from outside are compared by their names. */
function isAlike(a: Expression, b: Expression, inference: Inference): boolean {
  if (a.kind === 'tuple' || b.kind === 'tuple') {
    return (
      a.kind === 'tuple' &&
      b.kind === 'tuple' &&
      a.items.length === b.items.length &&
      a.items.every((item, index) => isAlike(item, b.items[index]!, inference))
    );
  }
  const [left, right] = [inference.written.of(a), inference.written.of(b)];
  if (left.kind === 'outside' && right.kind === 'outside' && a.kind === 'member' && b.kind === 'member') {
    const isAlias = (type: Expression): boolean => inference.names.resolve(type, -1).matches.length > 0;
    return a.name === b.name || isAlias(a) || isAlias(b);
  }
  return mayBeSame(left, right, 0);
}

function mayBeSame(a: Type, b: Type, depth: number): boolean {
  const isOpen = ({ kind }: Type): boolean =>
    kind === 'unknown' || kind === 'variable' || kind === 'union' || kind === 'nothing';
  if (depth > MAX_COMPARED_DEPTH || isOpen(a) || isOpen(b)) return true;
  if (a.kind !== 'instance' || b.kind !== 'instance') return a.kind === b.kind;
  if (a.shape !== b.shape) return !a.shape.name && !b.shape.name;
  return [...a.args].every(([key, arg]) => mayBeSame(arg, b.args.get(key) ?? UNKNOWN, depth + 1));
}
