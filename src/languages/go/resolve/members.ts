import { Flag, type Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import {
  ABSENT,
  either,
  found,
  foundType,
  OUTSIDE,
  UNRESOLVED,
  type Resolution,
} from '../../../linker/inference/resolution';
import { OUTSIDE_TYPE, isBuiltin, optionsOf, type InstanceType, type Type } from '../../../linker/inference/types';
import { assertedFor, CALL, ELEMENT, methodsOf } from '../names';
import { declaredInPackage, moduleMember } from './packages';

const MAX_DEPTH = 8;

export const isInterface = ({ flags }: Declaration): boolean => (flags & Flag.Interface) !== 0;

/** The parts of a type: its declaration, then its methods in each file of its package. */
export function partsOf(shape: Declaration, _nearby: readonly Declaration[], inference: Inference): Declaration[] {
  if (shape.scope.kind !== 'file' || isInterface(shape) || shape.name.includes(':')) return [shape];
  const blocks = declaredInPackage(shape.scope.file, methodsOf(shape.name), inference);
  // Where a type is declared once for each build, the methods beside another copy are not its own.
  const isForOtherCopy = ({ scope }: Declaration): boolean =>
    scope !== shape.scope && inference.names.declared(scope, shape.name).length > 0;
  return [shape, ...blocks.filter((block) => !isForOtherCopy(block))];
}

/** The underlying type of a named type: a struct, an interface, a function or a built-in type. */
export function underlying(type: Type, inference: Inference): Type {
  const { hierarchy, generics, written } = inference;
  let current = hierarchy.apparent(type);
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    if (current.kind === 'union') current = hierarchy.apparent(current.options[0]!);
    if (current.kind !== 'instance' || !current.shape.type) break;
    current = hierarchy.apparent(generics.substitute(written.of(current.shape.type), current.args));
  }
  return current;
}

/** The type arguments of a slice, map or channel: the last is its element. */
export function contentsOf(type: Type, inference: Inference): { kind: string; args: Type[] } | undefined {
  const base = underlying(type, inference);
  const isContainer = base.kind === 'instance' && isBuiltin(base.shape) && base.shape.name.startsWith('_');
  return isContainer ? { kind: base.shape.name, args: [...base.args.values()] } : undefined;
}

export function lookUp(receiver: Type, name: string, space: number, inference: Inference): Resolution {
  if (receiver.kind === 'union') return either(receiver.options.map((each) => lookUp(each, name, space, inference)));
  if (name === CALL || name === ELEMENT) {
    // Calling `handlers[i](x)` cannot be told from `F[T](x)`, so calling a slice calls its element.
    const inner = contentsOf(receiver, inference)?.args.at(-1) ?? underlying(receiver, inference);
    const isSame = inner.kind === 'instance' && !contentsOf(receiver, inference);
    return isSame ? ABSENT : foundType(inner);
  }
  const resolution =
    receiver.kind === 'module'
      ? moduleMember(receiver, name, space, inference, false)
      : select(receiver, name, inference);
  // Only a generic function can return a workspace type. Methods are never generic, and the prelude describes the
  // standard library's generic functions.
  const mayBeGeneric = receiver.kind === 'module' && /^[^/]*\./.test(receiver.key);
  if (resolution !== OUTSIDE || space !== (Flag.Value | Flag.Method) || mayBeGeneric) return resolution;
  const outside = inference.names.builtin('_outside', Flag.Value);
  // A workspace interface has this method from an outside interface that it embeds. Any workspace method of that name
  // may implement it.
  const type = inference.hierarchy.apparent(receiver);
  const isOurs = type.kind === 'instance' && isInterface(type.shape) && !isBuiltin(type.shape);
  return isOurs ? { ...outside, rest: 'unknown' } : outside;
}

/** The shallowest field or method of that name, through what the type embeds. */
export function select(receiver: Type, name: string, inference: Inference): Resolution {
  let rest = ABSENT;
  for (const type of withEmbedded(receiver.kind === 'class' ? receiver.instance : receiver, inference)) {
    if (type.kind !== 'instance') {
      if (type.kind === 'unknown' || type.kind === 'nothing') rest = UNRESOLVED;
      else if (rest === ABSENT && type.kind === 'outside') rest = OUTSIDE;
      continue;
    }
    const declarations = type.isBare
      ? inference.names.declared(type.shape.members!, name)
      : inference.members.own(type.shape, name, Flag.Value, 'both');
    if (declarations.length) {
      const matches = declarations.map((each) =>
        found({ declarations: [each], args: argumentsFor(each, type, inference), receiver }),
      );
      const resolution = either(matches);
      // An interface without a name has no node, and any method of that name may be behind it.
      const isUnnamed = isInterface(type.shape) && !type.shape.name;
      return isUnnamed ? { ...resolution, rest: 'unknown' } : resolution;
    }
    if (rest === ABSENT && isBuiltin(type.shape)) rest = OUTSIDE;
  }
  return rest;
}

/** `isBare`: seen through a named type that is made from it, which keeps its fields and drops its methods. */
type Layer = Exclude<Type, InstanceType> | (InstanceType & { isBare?: true });

/** The type and what it embeds, breadth first. */
export function* withEmbedded(start: Type, inference: Inference): Generator<Layer> {
  const { hierarchy, generics, written } = inference;
  const queue: Layer[] = [hierarchy.apparent(start)];
  const seen = new Set<Declaration>();
  for (const type of queue) {
    if (type.kind !== 'instance') {
      yield type;
      continue;
    }
    if (seen.has(type.shape)) continue;
    seen.add(type.shape);
    yield type;
    const base = type.shape.type && !isInterface(type.shape) ? underlying(type, inference) : undefined;
    if (base?.kind === 'instance' && !isBuiltin(base.shape)) queue.push({ ...base, isBare: true });
    else if (base?.kind === 'outside' || base?.kind === 'unknown')
      queue.push(base.kind === 'outside' ? OUTSIDE_TYPE : base);
    for (const embedded of type.shape.bases ?? [])
      queue.push(...optionsOf(generics.substitute(written.of(embedded.type), type.args)));
  }
}

/**
 * Whether a type may satisfy an interface whose methods we cannot list: it is declared to satisfy a library's, or it
 * embeds a library's type, whose methods may complete any.
 */
export function hasOutsideBase(type: Type, inference: Inference): boolean {
  if (type.kind !== 'instance') return false;
  const { scope, name } = type.shape;
  const bases = [...withEmbedded(type, inference)].flatMap(
    (each) => (each.kind === 'instance' && each.shape.bases) || [],
  );
  return [...bases, ...declaredInPackage(scope.file, assertedFor(name), inference)].some((base) =>
    /^(outside|unknown)$/.test(inference.written.of(base.type!).kind),
  );
}

/** A method has its own names for its receiver's type parameters. */
function argumentsFor({ signature }: Declaration, type: InstanceType, inference: Inference): InstanceType['args'] {
  const [first] = signature?.parameters ?? [];
  if (!type.args.size || !first || !(first.flags & Flag.Receiver)) return type.args;
  const bound = new Map<Declaration, Type>();
  inference.generics.unify(inference.written.of(first.type!), type, () => true, bound);
  return bound;
}
