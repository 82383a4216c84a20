// Where several `impl` blocks have a method, the call itself tells which is meant.
import { Flag, type Call, type Declaration, type Expression, type Member } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { isBuiltin, isVague, UNKNOWN, type Type } from '../../../linker/inference/types';
import { isTrait } from './impls';
import { Key, provided } from '../keys';
import { RustMembers } from './members';

/** `Trait::method(x)`, `Default::default()` and `Type::from(x)`. Returns what to look the name up in. */
export function dispatch(qualifier: Type, call: Call, inference: Inference): Type {
  if (qualifier.kind !== 'class') return qualifier;
  const named = ofOutsideTrait(qualifier.instance, call, inference);
  if (named) return { kind: 'class', instance: named };
  if (qualifier.instance.kind !== 'instance') return qualifier;
  const { values, contexts, names } = inference;
  const { instance } = qualifier;
  const { name } = call.callee as Member;
  const members = RustMembers.of(inference);
  if (name === 'clone' && isBuiltin(instance.shape) && !isTrait(instance.shape) && call.args[0])
    return { kind: 'class', instance: values.of(call.args[0]) };
  if (!isTrait(instance.shape)) {
    const blocks = members.blocksWith(instance, name);
    const block =
      blocks.length > 1 &&
      blocks.every(({ bases }) => bases?.length) &&
      byArgument(blocks, name, call.args[0], 0, inference);
    return block ? { kind: 'class', instance: members.impls.applied(block, instance) } : qualifier;
  }
  const [method] = names.declared(instance.shape.members!, name);
  if (!method) return qualifier;
  const subject =
    method.flags & Flag.Static ? contexts.expected(call.context) : call.args[0] && values.of(call.args[0]);
  if (!subject || isVague(subject)) return isBuiltin(method) ? UNKNOWN : qualifier;
  const chosen = asTrait(subject, instance, inference, (blocks) =>
    byArgument(blocks, name, call.args[0], 0, inference),
  );
  return { kind: 'class', instance: chosen };
}

/** `fmt::Debug::fmt(x, f)`: a trait that the prelude does not describe is known by its name. */
function ofOutsideTrait(trait: Type, call: Call, inference: Inference): Type | undefined {
  const { object, name } = call.callee as Member;
  const isOutside =
    trait.kind === 'outside' || (trait.kind === 'instance' && isBuiltin(trait.shape) && !isTrait(trait.shape));
  if (
    !isOutside ||
    !call.args[0] ||
    !('name' in object) ||
    !inference.project.providerPaths(provided(Key.implOf(object.name))).length
  )
    return undefined;
  const members = RustMembers.of(inference);
  const subject = inference.values.of(call.args[0]);
  if (isVague(subject)) return UNKNOWN;
  const blocks = members
    .blocksWith(subject, name)
    .filter(
      (block) =>
        members.impls.traitName(block) === object.name &&
        inference.names.declared(block.members!, name, Flag.Method).length,
    );
  return blocks.length > 1 ? UNKNOWN : blocks[0] && members.impls.applied(blocks[0], subject);
}

/** `<type as trait>`: the block that joins them, or as much as is known. */
export function asTrait(
  type: Type,
  trait: Type,
  inference: Inference,
  choose?: (blocks: readonly Declaration[]) => Declaration | undefined,
): Type {
  if (trait.kind !== 'instance') return type;
  const members = RustMembers.of(inference);
  const { impls } = members;
  if (type.kind === 'variable' || type.kind === 'self' || type.kind === 'lookup')
    return inference.hierarchy.viewAs(type, trait.shape) || isBuiltin(trait.shape) ? type : trait;
  const apparent = inference.hierarchy.apparent(type);
  const blocks = (apparent.kind === 'instance' ? impls.forShape(apparent.shape) : []).filter((block) => {
    const own = impls.traitOf(block);
    return (
      own?.shape === trait.shape &&
      impls.mayBe(impls.subjectOf(block), type) &&
      [...own.args].every(([key, arg]) => impls.mayBe(arg, trait.args.get(key) ?? UNKNOWN))
    );
  });
  const block = blocks.length > 1 ? choose?.(blocks) : blocks[0];
  return block ? impls.applied(block, type) : isBuiltin(trait.shape) ? type : trait;
}

/** `x.fmt(f)` inside `impl Display`, where `x` has the method from several traits. */
export function withinBlock(receiver: Type, around: Declaration, call: Call, inference: Inference): Type {
  const members = RustMembers.of(inference);
  const { impls } = members;
  const { name } = call.callee as Member;
  const holder = members.derefsOf(receiver).find((type) => members.blocksWith(type, name).length);
  const blocks = holder ? members.blocksWith(holder, name) : [];
  const isTaken = ({ bases, members }: Declaration): boolean =>
    !bases?.length &&
    inference.names.declared(members!, name)[0]!.signature?.parameters.length === call.args.length + 1;
  if (blocks.length < 2 || blocks.some(isTaken)) return receiver;

  const same = blocks.filter((block) => impls.traitName(block) === impls.traitName(around));
  const block = same.length > 1 ? byArgument(same, name, call.args[0], 1, inference) : same[0];
  return block ? impls.applied(block, holder!) : receiver;
}

/** `object[key]`, for a type that may be indexed by several types of key. */
export function indexed(object: Type, key: Expression, inference: Inference): Type {
  const members = RustMembers.of(inference);
  const blocks = members.blocksWith(object, 'index');
  const block = blocks.length > 1 ? byArgument(blocks, 'index', key, 1, inference) : undefined;
  return inference.values.protocol(block ? members.impls.applied(block, object) : object, 'index') ?? UNKNOWN;
}

/** The one block whose parameter at `position` can take the argument. */
function byArgument(
  blocks: readonly Declaration[],
  name: string,
  argument: Expression | undefined,
  position: number,
  inference: Inference,
): Declaration | undefined {
  const { names, values, written } = inference;
  const { impls } = RustMembers.of(inference);
  const given = argument ? values.of(argument) : UNKNOWN;
  const applicable = blocks.filter((block) => {
    const type = names.declared(block.members!, name)[0]?.signature?.parameters[position]?.type;
    return !type || impls.mayBe(written.of(type), given);
  });
  return applicable.length === 1 ? applicable[0] : undefined;
}
