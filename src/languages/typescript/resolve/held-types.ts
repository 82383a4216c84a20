// A library's generic that holds a type of the workspace.
//
// After `const useShop = create<Shop>()(…)`, the library's types cannot be read, but convention says what the value
// hands out. Each of these is then a `Shop`:
//
//   useShop((shop) => …)    the first parameter of a callback that is given to the holder, or to a method of it
//   useShop()               the result of calling the holder, or one of its methods, with no argument
//   useContext(context)     the result of a library's function that gets only the holder
//
// A convention proves nothing, so each type is joined with `UNKNOWN`. That makes an edge only `likely`, and gives one only
// where the held type has a member of the name that is used.
import { Flag, type Call, type Declaration, type Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { awaitsContext } from '../../../linker/inference/overloads';
import { isBuiltin, union, UNKNOWN, type Type } from '../../../linker/inference/types';

/** How many variables and calls may lie between a use and the type argument. */
const MAX_STEPS = 4;

export function heldParameter(parameter: Declaration, inference: Inference): Type | undefined {
  const { context, signature } = parameter.scope.owner ?? {};
  if (context?.kind !== 'argument' || signature?.parameters[0] !== parameter) return undefined;
  const { call } = context;
  return isToLibrary(call, inference) ? uncertain(heldByCallee(call, inference)) : undefined;
}

export function heldResult(call: Call, inference: Inference): Type | undefined {
  const { calls, values } = inference;
  const [argument] = call.args;
  if (call.args.length > 1 || !isToLibrary(call, inference)) return undefined;
  if (!argument) return uncertain(heldByCallee(call, inference));
  if (!awaitsContext(argument)) return uncertain(heldBy(argument, inference));
  // A hook gives what its selector returns.
  return heldBy(call.callee, inference) && uncertain(calls.resultWithoutArguments(values.of(argument)));
}

const uncertain = (type: Type | undefined): Type | undefined => type && union([type, UNKNOWN]);

function isToLibrary(call: Call, { calls }: Inference): boolean {
  return !calls.chosenFor(call).length;
}

function heldByCallee({ callee }: Call, inference: Inference): Type | undefined {
  return heldBy(callee, inference) ?? (callee.kind === 'member' ? heldBy(callee.object, inference) : undefined);
}

function heldBy(value: Expression, inference: Inference, steps = 0): Type | undefined {
  if (steps > MAX_STEPS) return undefined;
  if (value.kind === 'call') {
    // In `create<Shop>()(…)`, the first call is there only to take the type argument.
    if (!value.typeArgs) return value.callee.kind === 'call' ? heldBy(value.callee, inference, steps + 1) : undefined;
    return isToLibrary(value, inference) ? firstOfOurs(value.typeArgs, inference) : undefined;
  }
  if (value.kind !== 'name' && value.kind !== 'member') return undefined;
  const [holder] = declarationsOf(inference.names.resolve(value, Flag.Value).matches);
  if (!holder || isBuiltin(holder) || (holder.kind !== 'variable' && holder.kind !== 'parameter')) return undefined;
  const { type } = holder;
  const declaring = inference.at(holder);
  if (!type) return holder.value && heldBy(holder.value, declaring, steps + 1);
  const isLibrarys = type.kind === 'applied' && !declaring.names.resolve(type.base, Flag.Type).matches.length;
  return isLibrarys ? firstOfOurs(type.args, declaring) : undefined;
}

function firstOfOurs([first]: readonly Expression[], { written, generics }: Inference): Type | undefined {
  const type = first && written.of(first);
  return type && type.kind !== 'unknown' && generics.mayHoldOurs(type) ? type : undefined;
}
