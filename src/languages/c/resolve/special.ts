// Evaluates the `special` expressions that the extractor makes (see `Special` in ../names.ts), and looks up members.
import { Flag, type Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { unknownIfItHoldsWorkspaceType } from '../../../linker/inference/library-types';
import {
  ABSENT,
  either,
  found,
  foundType,
  matchOf,
  OUTSIDE,
  type Resolution,
} from '../../../linker/inference/resolution';
import {
  isBuiltin,
  isVague,
  mapOptions,
  optionsOf,
  OUTSIDE_TYPE,
  UNKNOWN,
  type InstanceType,
  type Type,
} from '../../../linker/inference/types';
import { CONSTRUCTOR, ITEM_AT, POINTER, Special } from '../names';
import { ALL_CLASSES, inNamespace, MACRO_NAMESPACE, namespaceNamed, UNKNOWN_NAMESPACE } from './namespaces';
import { viewOf } from './view';

const YIELDS_ELEMENT = /^(operator(->|\*)|begin)$/;

export function special(operator: string, operands: readonly Expression[], inference: Inference): Type {
  const { values, written, names, hierarchy, generics } = inference;
  const first = operands[0]!;
  switch (operator) {
    case Special.const:
    case Special.rvalue:
      return written.of(first);
    case Special.cast:
      return values.of(first);
    case Special.scope:
      return scopeNamed(first, inference);
    case Special.nested:
      return generics.substitute(written.of(first), names.resolve(first, Flag.Type).matches[0]?.args ?? new Map());
    case Special.inside: {
      const holder = values.of(first);
      if (holder.kind !== 'class') return holder;
      return holder.instance.kind === 'instance' ? { kind: 'self', instance: holder.instance } : holder.instance;
    }
    case Special.arrow:
      return arrowFrom(values.of(first), inference);
    case Special.address: {
      const type = values.of(first);
      return type.kind === 'function' ? type : hierarchy.builtin(POINTER, [type]);
    }
    case Special.base: {
      const type = hierarchy.apparent(values.of(first));
      return type.kind === 'instance' ? { kind: 'super', instance: type, isStatic: false, skip: 1 } : OUTSIDE_TYPE;
    }
    case Special.anyClass:
      return names.resolve(first, Flag.Value).matches.length ? hierarchy.builtin('_void') : namespaceNamed(ALL_CLASSES);
    case Special.orAnyClass:
      return isVague(values.of(first)) || values.of(first).kind === 'outside'
        ? namespaceNamed(ALL_CLASSES)
        : values.of(first);
    default:
      return UNKNOWN;
  }
}

export function standsFor(operator: string, operands: readonly Expression[]): readonly Expression[] {
  if (operator === Special.cast) return operands.slice(1);
  const passesOn: readonly string[] = [
    Special.scope,
    Special.nested,
    Special.const,
    Special.rvalue,
    Special.address,
    Special.arrow,
  ];
  return passesOn.includes(operator) ? operands : [];
}

function scopeNamed(name: Expression, { names, written, generics }: Inference): Type {
  const { matches, rest } = names.resolve(name, Flag.Type);
  const [match] = matches;
  if (match?.type?.kind === 'module') return match.type;
  if (!match) return rest === 'outside' ? namespaceNamed(UNKNOWN_NAMESPACE) : UNKNOWN;
  const type = generics.substitute(written.of(name), match.args);
  return isVague(type) ? UNKNOWN : { kind: 'class', instance: type };
}

/** Undefined unless the type is a pointer or an array. */
export function pointeeOf(type: Type): Type | undefined {
  return type.kind === 'instance' && type.shape.name === POINTER
    ? (type.args.values().next().value ?? UNKNOWN)
    : undefined;
}

/** A class's `operator->` is applied until it gives a pointer. */
function arrowFrom(pointer: Type, inference: Inference): Type {
  return mapOptions(pointer, (type) => {
    const pointee = pointeeOf(type);
    // A `void *` has no members, so a macro must have hidden a cast.
    if (pointee) return pointee.kind === 'instance' && pointee.shape.name === '_void' ? UNKNOWN : pointee;
    if (type.kind === 'outside' || type.kind === 'nothing') return type;
    const next = inference.values.protocol(type, 'operator->');
    return next ? inference.nested(UNKNOWN, () => arrowFrom(next, inference)) : UNKNOWN;
  });
}

export function lookUp(
  receiver: Type,
  name: string,
  space: number,
  ordinary: (receiver: Type) => Resolution,
  inference: Inference,
): Resolution {
  if (name.startsWith(ITEM_AT)) {
    const position = Number(name.slice(ITEM_AT.length));
    return either(optionsOf(receiver).map((each) => itemAt(position, inference.hierarchy.apparent(each), inference)));
  }
  const resolution = ordinary(receiver);
  // The prelude may leave out overloads of a member, but none of these gives another type.
  if (YIELDS_ELEMENT.test(name) && resolution.matches[0]?.declarations.every(isBuiltin) && receiver.kind === 'instance')
    return { ...resolution, rest: 'absent' };
  if (resolution === ABSENT && receiver.kind === 'instance' && !name.includes(':')) {
    // A macro may stand for a path of members, as `#define size header.size` does.
    const macro = inNamespace(MACRO_NAMESPACE, name, space, viewOf(inference)).matches[0];
    if (macro) return found({ ...macro, type: UNKNOWN });
  }
  return name.includes(':') || name.startsWith('operator')
    ? resolution
    : unknownIfItHoldsWorkspaceType(resolution, receiver, inference);
}

/** What the item at a position of a list in braces initializes, or what a structured binding gives. */
function itemAt(position: number, type: Type, inference: Inference): Resolution {
  if (type.kind !== 'instance') return foundType(type.kind === 'outside' ? type : UNKNOWN);
  if (!isBuiltin(type.shape)) return fieldAt(position, type, inference);
  const args = [...type.args.values()];
  if (/^(pair|tuple)$/.test(type.shape.name)) return foundType(args[position] ?? UNKNOWN);
  return args.length ? foundType(pointeeOf(type) ?? inference.values.elementOf(type)) : OUTSIDE;
}

function fieldAt(position: number, type: InstanceType, { names }: Inference): Resolution {
  const scope = type.shape.members!;
  // The items are then a constructor's arguments.
  if (names.declared(scope, CONSTRUCTOR).length) return foundType(UNKNOWN);
  const fields = names
    .allNames(scope)
    .flatMap(
      (name) =>
        names.declared(scope, name).find(({ kind, flags }) => kind === 'variable' && !(flags & Flag.Static)) ?? [],
    );
  return fields[position] ? found(matchOf([fields[position]], type.args, type)) : foundType(UNKNOWN);
}
