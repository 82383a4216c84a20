// Why a call may work although its arguments do not fit the parameters that we see.
import { overridesOf } from '../../symbols/relations';
import type { Snapshot } from '../../../indexing/snapshot';
import { assignArguments } from '../../../linker/inference/arguments';
import { Flag, type Call, type Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { parametersOf, type Candidate } from '../../../linker/inference/overloads';
import { isBuiltin, optionsOf } from '../../../linker/inference/types';

/** `isNew`: no older call of the same form shows that we read the callee rightly, so more is doubted. */
export function mayFitAnyway(call: Call, isNew: boolean, inference: Inference, snapshot: Snapshot): boolean {
  const { calls, traits } = inference;
  const candidates = optionsOf(calls.calleeOf(call)).flatMap((each) => calls.candidatesOf(each, call.form === 'new'));
  const isUnseen = (candidate: Candidate): boolean => !isPlainClass(candidate, inference);
  // The constructor of the root class is only what is left when no other was found.
  if (candidates.some((each) => isBuiltin(each.declaration) && isUnseen(each))) return true;
  if (hasPositionAfterName(call)) return true;
  if (!isNew) return false;
  // A variable may hold the function with some arguments already bound.
  const named = declarationsOf(calls.resolveCallee(call).matches);
  if (named.some(({ kind }) => kind === 'variable' || kind === 'parameter')) return true;
  if (traits.isCheckedBeforeRunning) return false;
  return candidates.some(
    (each) =>
      (each.makes && call.form !== 'new' && isUnseen(each)) ||
      mayRunAnother(each, call, snapshot) ||
      lacksOnlyVoid(each, call, inference),
  );
}

/** The receiver may be of a subclass whose method takes more, or an attribute may hold an instance and not its class. */
function mayRunAnother({ declaration, isBound, makes }: Candidate, { callee }: Call, { graph }: Snapshot): boolean {
  if (makes || callee.kind !== 'member' || callee.object.kind === 'super') return false;
  const takesReceiver = ((declaration.signature?.parameters[0]?.flags ?? 0) & Flag.Receiver) !== 0;
  if (takesReceiver && !isBound && callee.object.kind !== 'name') return true;
  const method = declaration.symbol && graph.node(declaration.symbol.id);
  return !!method && overridesOf(method).size > 0;
}

/** Whether all the ancestors of what a constructor makes are in sight, and nothing alters them. */
function isPlainClass({ makes, declaration }: Candidate, { hierarchy, rules }: Inference): boolean {
  if (makes?.kind !== 'instance') return false;
  return hierarchy.orderOf(makes.shape).every((ancestor) => {
    if (ancestor.kind !== 'instance') return false;
    const { shape } = ancestor;
    if (isBuiltin(shape)) return shape.name === rules.vocabulary.root;
    // A constructor without a symbol is the one that the class's own decorator writes.
    if (shape === declaration.scope.owner && !declaration.symbol) return true;
    // A decorator or a metaclass can replace how a class is constructed.
    return !!shape.symbol?.declarations.every(
      (each) => !each.annotations?.length && !(each.flags & Flag.HasClassOptions),
    );
  });
}

/** Some languages let a named argument in its own position be followed by unnamed ones. */
function hasPositionAfterName({ labels = [] }: Call): boolean {
  return labels.some((label, index) => !label && index > 0 && !!labels[index - 1]);
}

/** An argument of type `void` may be left out, and a type parameter may stand for that type. */
function lacksOnlyVoid(candidate: Candidate, call: Call, { written }: Inference): boolean {
  const all = parametersOf(candidate);
  const mayBeVoid = ({ type }: Declaration): boolean =>
    !!type && optionsOf(written.of(type)).some(({ kind }) => kind === 'nothing' || kind === 'variable');
  const relaxed = all.map((each) => (mayBeVoid(each) ? { ...each, flags: each.flags | Flag.Optional } : each));
  return assignArguments(relaxed, call).problem === undefined;
}
