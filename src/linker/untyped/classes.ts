// A class as the `value` join sees it. The join reads no facts, so it looks members up in these descriptions.
import { Flag, type Declaration } from '../../facts/facts';
import type { ClassDescription, ImplicitMembers, MemberKind } from '../../graph/value-terms';
import type { Inference } from '../inference/inference';
import type { Terms } from './terms';

export function describeClass(
  declaration: Declaration,
  { hierarchy, rules }: Inference,
  terms: Terms,
): ClassDescription {
  const { id } = declaration.symbol!;
  // Each part of a class that several files declare has an id of its own, and has the other parts among its ancestors.
  const ids = hierarchy
    .orderOf(declaration)
    .flatMap((ancestor) => (ancestor.kind === 'instance' ? hierarchy.partsOf(ancestor.shape) : []))
    .flatMap((part) => terms.idOfNode(part) ?? []);
  const ancestors = [...new Set(ids)].filter((each) => each !== id);
  const description: ClassDescription = { ancestors, members: [], assigned: [] };
  if (declaration.kind === 'function') description.isFunction = true;
  declaration.members?.names.forEach((all, name) => {
    const classMethod = rules.untyped?.keepsClassMethodsApart && all.find(isClassMethod)?.symbol;
    if (classMethod && classMethod.id.startsWith(`${id}.`))
      (description.classMethods ??= []).push([name, classMethod.id.slice(id.length + 1)]);
    const parts = all.filter(({ symbol }) => symbol?.id === `${id}.${name}`);
    if (!parts.length) return;
    const declared = parts.filter(({ flags }) => !(flags & Flag.Assigned));
    description.members.push([name, kindOf(declared)]);
    if (declared.length < parts.length) description.assigned.push(name);
  });
  return description;
}

const isClassMethod = ({ kind, flags }: Declaration): boolean => kind === 'function' && (flags & Flag.Static) !== 0;

export function implicitMembersOf({ rules }: Inference): ImplicitMembers {
  const { constructors, call, index, iterate } = rules.vocabulary;
  return { constructors, call, index, iterate };
}

function kindOf(declarations: readonly Declaration[]): MemberKind {
  const last = declarations.at(-1);
  if (!last) return 'assigned';
  if (declarations.some(({ flags }) => flags & (Flag.Getter | Flag.Setter))) return 'getter';
  if (last.kind !== 'function') return last.kind === 'class' ? 'class' : 'field';
  const takesReceiver = (last.signature?.parameters[0]?.flags ?? 0) & Flag.Receiver && !(last.flags & Flag.Static);
  return takesReceiver ? 'method' : 'function';
}
