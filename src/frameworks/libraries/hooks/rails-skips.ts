// The callbacks that a controller skips. While Rails loads the class, `skip_before_action :sign_in` raises an error unless
// the class has a `before_action :sign_in` of its own or from an ancestor. Whether there is a method `sign_in` does not matter.
import type { Call, Declaration } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import type { Inference } from '../../../linker/inference/inference';
import type { NamedUse } from '../../../linker/libraries';
import { Entry } from '../../../linker/tracking/outline';
import { ancestorsOf } from '../../classes';

const MOMENTS = ['before', 'around', 'after'];

/** One use for each name in the file's skips, whose declarations are the callbacks of that name. */
export function skippedCallbacks(inference: Inference): NamedUse[] {
  return inference.file.classes.flatMap((shape) => MOMENTS.flatMap((moment) => skipsIn(shape, moment, inference)));
}

function skipsIn(shape: Declaration, moment: string, inference: Inference): NamedUse[] {
  const skips = shape.members?.names.get(`skip_${moment}_action`);
  if (!skips || !shape.symbol) return [];
  const holder = shape.symbol.id;
  const callbacks = callbacksOf(shape, moment, inference);
  return skips.flatMap((skip) => {
    const from = skip.symbol;
    // With `raise: false`, a callback that is not there is no error.
    if (!from || callOf(skip)?.labels?.includes('raise')) return [];
    return namesIn(skip).map(({ text: name, at }): NamedUse => {
      const declarations = callbacks.filter((callback) => namesIn(callback).some(({ text }) => text === name));
      const outcome = declarations.length ? 'exact' : callbacks.some(hasComputedName) ? 'unknown' : 'missing';
      return { kind: 'references', from, at, name, holder, declarations, outcome, isOfRegistration: true };
    });
  });
}

function callbacksOf(shape: Declaration, moment: string, inference: Inference): Declaration[] {
  const { hierarchy, names, project } = inference;
  return ancestorsOf(shape, inference)
    .flatMap((ancestor) => hierarchy.partsOf(ancestor))
    .flatMap(({ members }) => {
      project.read(members!.file, Entry.contents);
      return ['', 'prepend_', 'append_'].flatMap((how) => names.declared(members!, `${how}${moment}_action`));
    });
}

/** The extractor declares each call of such a macro as a method of the macro's name, whose annotation is the call. */
const callOf = ({ annotations }: Declaration): Call | undefined => annotations?.[0]?.call;

function hasComputedName(macro: Declaration): boolean {
  const { args = [], labels = [] } = callOf(macro) ?? {};
  return args.some(
    (argument, index) =>
      labels[index] === '*' || (!labels[index] && !isPlainString(argument) && argument.kind !== 'declared'),
  );
}

function namesIn(macro: Declaration): { text: string; at: number }[] {
  const { args = [], labels = [] } = callOf(macro) ?? {};
  return args.filter((_, index) => !labels[index]).filter(isPlainString);
}
