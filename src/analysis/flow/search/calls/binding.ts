// Which arguments of a call fill which parameters.
import {
  ANY,
  INERT,
  RESULTS,
  TRAILING,
  type Argument,
  type Call,
  type Parameter,
  type Value,
} from '../../../../facts/flow/ir';
import type { Routine } from '../../program/unit';
import { inMember, type Path, type Paths } from '../paths';

/**
 * How a call's arguments line up with the parameters.
 * - `direct`: as they are written.
 * - `shifted`: the first argument is the receiver.
 * - `applied`: the first argument is the receiver, and the second holds the other arguments.
 * - `loose`: the function was wrapped, so any argument may fill any parameter.
 */
export type Mode = 'direct' | 'shifted' | 'applied' | 'loose';

/** An argument that may fill a parameter. */
export interface Binding {
  argument: Argument;
  index: number;
  parameter: Parameter;
  /** If the argument is spread, the member of it that is passed. */
  taken?: string;
  /** If the parameter gathers several arguments, the member of it that receives this one. */
  put?: string;
}

/** A synthetic call that stands for reading or writing an accessor. */
export function accessorCall(at: number, receiver: Value, to: Value, handler: Value, values: Value[] = []): Call {
  return {
    kind: 'call',
    at,
    name: '',
    callee: INERT,
    receiver,
    args: values.map(positional),
    to,
    handler,
    form: undefined,
  };
}

/**
 * Copies a call with changes. A spread would give calls many hidden classes in V8, which slows all code that reads one.
 */
export function callWith(call: Call, changes: Partial<Pick<Call, 'receiver' | 'args' | 'form'>>): Call {
  const { at, name, callee, to, handler } = call;
  const { receiver = call.receiver, args = call.args, form = call.form } = changes;
  return { kind: 'call', at, name, callee, receiver, args, to, handler, form };
}

export const positional = (value: Value): Argument => ({ value, label: undefined });

export function receiverOf(call: Call, mode: Mode): Value {
  return mode === 'shifted' || mode === 'applied' ? (call.args[0]?.value ?? INERT) : call.receiver;
}

function argumentsOf({ args }: Call, mode: Mode): readonly Argument[] {
  if (mode === 'applied') return args.slice(1, 2).map(({ value }) => ({ value, label: '*' }));
  return mode === 'shifted' && !args[0]?.label ? args.slice(1) : args;
}

/** The bindings of a call's arguments. With `only`, just those of the arguments that are that value. */
export function bindingsOf(call: Call, mode: Mode, { parameters }: Routine, only?: Value): Binding[] {
  const bindings: Binding[] = [];
  const [first] = call.args;
  // Where the second parameter gathers the rest, a lone call may also have just one result.
  if (
    first?.label === RESULTS &&
    parameters.length === 2 &&
    parameters[1]!.kind === 'rest' &&
    (only ?? first.value) === first.value
  )
    bindings.push(bind(positional(first.value), parameters, 0));
  // After a spread argument, `position` is only a lower bound.
  let position = 0;
  let isExact = mode !== 'loose' && !(mode === 'shifted' && call.args[0]?.label);
  for (const written of argumentsOf(call, mode)) {
    const argument =
      written.label === RESULTS ? { value: written.value, label: parameters.length > 1 ? '*' : undefined } : written;
    const { label } = argument;
    const isMeant = only === undefined || argument.value === only;
    for (let index = 0; isMeant && index < parameters.length; index++) {
      const binding =
        label && label !== '*'
          ? byName(call, argument, parameters, index, position)
          : byPosition(argument, parameters, index, position, isExact);
      if (binding) bindings.push(binding);
    }
    if (label === '*') isExact = false;
    else if (!label && mode !== 'loose') position++;
  }
  return bindings;
}

function bind(argument: Argument, parameters: Parameter[], index: number, taken?: string, put?: string): Binding {
  return { argument, index, parameter: parameters[index]!, taken, put };
}

function byName(
  call: Call,
  argument: Argument,
  parameters: Parameter[],
  index: number,
  position: number,
): Binding | undefined {
  const { kind, name } = parameters[index]!;
  const { label } = argument;
  if (label === TRAILING)
    return index === parameters.length - 1
      ? bind(argument, parameters, index, undefined, kind === 'rest' ? ANY : undefined)
      : undefined;
  if (kind === 'keywordRest') {
    if (label === '**') return bind(argument, parameters, index);
    const isTaken = parameters.some((each, at) => each.name === label && at !== index);
    return isTaken ? undefined : bind(argument, parameters, index, undefined, label);
  }
  if (kind !== 'plain' && kind !== 'keywordOnly') return undefined;
  if (label !== '**') return name === label ? bind(argument, parameters, index) : undefined;
  const isFilled = (kind === 'plain' && index < position) || call.args.some((each) => each.label === name);
  return isFilled ? undefined : bind(argument, parameters, index, name);
}

function byPosition(
  argument: Argument,
  parameters: Parameter[],
  index: number,
  position: number,
  isExact: boolean,
): Binding | undefined {
  const { kind } = parameters[index]!;
  const isSpread = argument.label === '*';
  if (kind === 'plain') {
    if (index < position) return undefined;
    if (isSpread) return bind(argument, parameters, index, isExact ? `${index - position}` : ANY);
    return index === position || !isExact ? bind(argument, parameters, index) : undefined;
  }
  if (kind !== 'rest' && kind !== 'all') return undefined;
  // The plain parameters come first.
  const offset = position - (kind === 'rest' ? index : 0);
  if (isSpread && isExact && !offset) return bind(argument, parameters, index);
  if (isSpread || !isExact) return bind(argument, parameters, index, isSpread ? ANY : undefined, ANY);
  return offset >= 0 ? bind(argument, parameters, index, undefined, `${offset}`) : undefined;
}

function convert(paths: Paths, path: Path, take: string | undefined, put: string | undefined): Path | undefined {
  const inner = take === undefined ? path : inMember(path, take);
  return inner && put !== undefined ? paths.member(put, inner) : inner;
}

/** Where the traced value is in the parameter, given where it is in the argument. */
export function intoParameter(paths: Paths, { taken, put }: Binding, path: Path): Path | undefined {
  return convert(paths, path, taken, put);
}

/**
 * The reverse, for a mutation of the parameter. The caller does not see a change to a rest parameter's own collection.
 */
export function intoArgument(paths: Paths, { taken, put, parameter }: Binding, path: Path): Path | undefined {
  const isGathered = parameter.kind !== 'plain' && parameter.kind !== 'keywordOnly';
  if (isGathered && path.depth < 2) return undefined;
  const inner = convert(paths, path, put, undefined);
  return inner && taken !== undefined ? paths.changed(taken, inner) : inner;
}
