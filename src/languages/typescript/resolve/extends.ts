// The test of a conditional type. Inference keeps less of a type than the compiler does, so the answer may be undefined,
// for "cannot tell". It is false only for a required member that is missing, or for two strings that differ.
import { Flag } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { isBuiltin, isPending, type InstanceType, type Type } from '../../../linker/inference/types';
import { CALL_SIGNATURE } from '../names';

type Verdict = boolean | undefined;

/** The first verdict that is `decisive` settles it: false for "all of them", and true for "some". */
function combined(options: readonly Type[], decisive: boolean, judge: (option: Type) => Verdict): Verdict {
  let result: Verdict = !decisive;
  for (const option of options) {
    const verdict = judge(option);
    if (verdict === decisive) return decisive;
    if (verdict === undefined) result = undefined;
  }
  return result;
}

export function isExtending(given: Type, wanted: Type, inference: Inference): Verdict {
  const inner = (a: Type, b: Type): Verdict => isExtending(a, b, inference);
  if (wanted.kind === 'variable') return undefined;
  if (wanted.kind === 'intersection') return combined(wanted.options, false, (option) => inner(given, option));
  if (given.kind === 'union') {
    const verdicts = new Set(given.options.map((option) => inner(option, wanted)));
    return verdicts.size === 1 ? [...verdicts][0] : undefined;
  }
  if (wanted.kind === 'union') return combined(wanted.options, true, (option) => inner(given, option));
  if (isPending(given) || /^(unknown|outside|nothing|module)$/.test(given.kind)) return undefined;
  if (wanted.kind === 'text') return given.kind === 'text' ? given.text === wanted.text : undefined;
  if (wanted.kind === 'function') {
    const call = inference.members.lookUp(given, CALL_SIGNATURE, Flag.Value);
    return given.kind === 'instance' && !call.matches.length && call.rest === 'absent' ? false : undefined;
  }
  return wanted.kind === 'instance' ? hasMembersOf(given, wanted, inference) : undefined;
}

function hasMembersOf(given: Type, wanted: InstanceType, inference: Inference): Verdict {
  const { hierarchy, members, names, values, written } = inference;
  if (hierarchy.viewAs(given, wanted.shape) && !wanted.args.size && !(wanted.shape.flags & Flag.Structural))
    return true;
  if (isBuiltin(wanted.shape)) return undefined;
  const isMisfit = names.allNames(wanted.shape.members!).some((name) => {
    const [required] = members.own(wanted.shape, name, Flag.Value, 'instance');
    if (required?.kind !== 'variable' || required.flags & Flag.Optional || !/^[\w$]+$/.test(name)) return false;
    const found = members.lookUp(given, name, Flag.Value);
    if (!found.matches.length) return found.rest === 'absent';
    const tag = required.type && written.in(required, required.type);
    return tag?.kind === 'text' && isExtending(values.ofResolution(found), tag, inference) === false;
  });
  return isMisfit ? false : undefined;
}
