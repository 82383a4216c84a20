// Narrowing: the type of a variable after a type test or an assignment.
//
// The extractor follows the control flow (../../facts/narrowings.ts), and wraps each use of a variable in a `refined`
// expression for each test that applies there. This module evaluates one such test. With `pet: Cat | Dog`, the use in
// `if (pet instanceof Dog) pet.bark()` is a `Dog`, and a use in the `else` branch is a `Cat`.
//
// A failed test or a tag that would rule out every option leaves the type as it was, so the use can still be linked.
import { Flag, type Expression, type Test } from '../../facts/facts';
import type { Inference } from './inference';
import { declarationsOf } from './names';
import { afterCalls } from './reassigned-fields';
import { intersection, isInterface, isVague, mapOptions, NOTHING, optionsOf, union, type Type } from './types';

/** The type of `subject` on a path where `test` came out as `holds`. */
export function narrow(subject: Expression, test: Test, holds: boolean, inference: Inference): Type {
  const { values, calls } = inference;
  if (test.kind === 'assigned') return afterAssignment(subject, values.of(test.value), inference);
  const type = values.of(subject);
  if (test.kind === 'stale') return afterCalls(type, test, inference);
  if (test.kind === 'tag') return byTag(type, test, holds, inference);
  const proven =
    test.kind === 'guard' ? calls.guardOf(test.call, test.position) : instancesOf(values.of(test.class), inference);
  if (!proven || proven.kind === 'unknown') return type;
  if (holds) return union(optionsOf(proven).map((target) => restrict(type, target, inference)));
  const others = optionsOf(type).filter(
    (option) => !optionsOf(proven).some((target) => isA(option, target, inference)),
  );
  return others.length ? union(others) : type;
}

function instancesOf(classes: Type, inference: Inference): Type {
  return mapOptions(classes, (type) => {
    if (type.kind === 'tuple') return union(type.items.map((item) => instancesOf(item, inference)));
    return type.kind === 'outside' ? type : inference.calls.instanceMadeBy(type);
  });
}

function isA(type: Type, target: Type, inference: Inference): boolean {
  const apparent = inference.hierarchy.apparent(target);
  if (apparent.kind === 'function') return type.kind === 'function';
  if (apparent.kind === 'class') return type.kind === 'class' && isA(type.instance, apparent.instance, inference);
  return apparent.kind === 'instance' && inference.hierarchy.viewAs(type, apparent.shape) !== undefined;
}

/** The type of a value of `type` that has been proved to be a `target`. */
function restrict(type: Type, target: Type, inference: Inference): Type {
  const assignable = optionsOf(type).filter((option) => isA(option, target, inference));
  if (assignable.length) return union(assignable);
  const apparent = inference.hierarchy.apparent(type);
  // A value can be of its own class and of an unrelated interface at once.
  const keepsBoth = apparent.kind === 'instance' && !isA(target, apparent, inference);
  if (!keepsBoth) return target;
  const isOwnMemberFirst = target.kind !== 'instance' || isInterface(target.shape) || inference.rules.types.areValues;
  return intersection(isOwnMemberFirst ? [type, target] : [target, type]);
}

function byTag(type: Type, { field, text }: Test & { kind: 'tag' }, holds: boolean, inference: Inference): Type {
  if (type.kind !== 'union') return type;
  const kept = type.options.filter((option) => {
    const tags = optionsOf(inference.values.ofResolution(inference.members.lookUp(option, field, Flag.Value)));
    return tags.some((tag) => tag.kind !== 'text' || (tag.text === text) === holds);
  });
  return kept.length ? union(kept) : type;
}

function afterAssignment(subject: Expression, assigned: Type, inference: Inference): Type {
  const { names, values, rules } = inference;
  const resolution = names.resolve(subject, Flag.Value);
  const declarations = declarationsOf(resolution.matches);
  if (declarations.some((each) => each.kind === 'function')) return NOTHING;
  const first = declarations[0];
  const isDeclared =
    declarations.some((each) => each.type) || (!rules.types.assignmentsNarrow && first?.value !== undefined);
  if (!isDeclared) return assigned;
  if (rules.types.assignmentsNarrow && !isVague(assigned)) return assigned;
  const declared = values.ofResolution(resolution);
  if (isVague(declared) && !first?.type) return assigned;
  const assignable = optionsOf(declared).filter((option) =>
    optionsOf(assigned).some((each) => isA(each, option, inference)),
  );
  return assignable.length && !optionsOf(assigned).some(isVague) ? union(assignable) : declared;
}
