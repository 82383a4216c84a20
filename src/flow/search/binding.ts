// Which arguments of a call fill which parameters.
import { ANY, INERT, type Argument, type Call, type Parameter, type Value } from '../form';
import type { Routine } from '../program/unit';
import { inMember, type Path, type Paths } from './paths';

/**
 * How a call's arguments line up. `shifted`: the first is the receiver. `applied`: and the second holds the others.
 * `loose`: the function was wrapped, so any argument may fill any parameter.
 */
export type Mode = 'direct' | 'shifted' | 'applied' | 'loose';

/** An argument that may fill a parameter. */
export interface Binding {
  argument: Argument;
  index: number;
  parameter: Parameter;
  /** The member of the argument that is meant, if that is spread. */
  taken?: string;
  /** The member of the parameter that it becomes, if that gathers several. */
  put?: string;
}

export function receiverOf(call: Call, mode: Mode): Value {
  return mode === 'shifted' || mode === 'applied' ? (call.args[0]?.value ?? INERT) : call.receiver;
}

function argumentsOf({ args }: Call, mode: Mode): readonly Argument[] {
  if (mode === 'applied') return args.slice(1, 2).map(({ value }) => ({ value, label: '*' }));
  return mode === 'shifted' && !args[0]?.label ? args.slice(1) : args;
}

export function bindingsOf(call: Call, mode: Mode, { parameters }: Routine): Binding[] {
  const bindings: Binding[] = [];
  const plainCount = parameters.filter(({ kind }) => kind === 'plain').length;
  // After a spread argument, only the least position is known.
  let [position, isExact] = [0, mode !== 'loose' && !(mode === 'shifted' && call.args[0]?.label)];
  for (const argument of argumentsOf(call, mode)) {
    const { label } = argument;
    parameters.forEach((parameter, index) => {
      const { kind, name } = parameter;
      const bind = (taken?: string, put?: string): void =>
        void bindings.push({ argument, index, parameter, taken, put });
      const isNamed = kind === 'plain' || kind === 'keywordOnly';
      if (label === '**') {
        const isFilled = (kind === 'plain' && index < position) || call.args.some((each) => each.label === name);
        if (isNamed ? !isFilled : kind === 'keywordRest') bind(isNamed ? name : undefined);
      } else if (label && label !== '*') {
        if (isNamed && name === label) bind();
        else if (kind === 'keywordRest' && !parameters.some((each) => each.name === label && each !== parameter))
          bind(undefined, label);
      } else if (kind === 'plain') {
        if (label && index >= position) bind(isExact ? `${index - position}` : ANY);
        else if (isExact ? index === position : index >= position) bind();
      } else if (kind === 'rest' || kind === 'all') {
        const offset = position - (kind === 'rest' ? plainCount : 0);
        if (label && isExact && !offset) bind();
        else if (label || !isExact) bind(label && ANY, ANY);
        else if (offset >= 0) bind(undefined, `${offset}`);
      }
    });
    if (label === '*') isExact = false;
    else if (!label && mode !== 'loose') position++;
  }
  return bindings;
}

function convert(paths: Paths, path: Path, take: string | undefined, put: string | undefined): Path | undefined {
  const inner = take === undefined ? path : inMember(path, take);
  return inner && put !== undefined ? paths.member(put, inner) : inner;
}

/** Where the traced value is in the parameter, given where it is in the argument. */
export function intoParameter(paths: Paths, { taken, put }: Binding, path: Path): Path | undefined {
  return convert(paths, path, taken, put);
}

/** The reverse, for a change to the parameter. One to a collection that the call itself made is not seen outside. */
export function intoArgument(paths: Paths, { taken, put, parameter }: Binding, path: Path): Path | undefined {
  const isGathered = parameter.kind !== 'plain' && parameter.kind !== 'keywordOnly';
  if (isGathered && path.depth < 2) return undefined;
  const inner = convert(paths, path, put, undefined);
  return inner && taken !== undefined ? paths.changed(taken, inner) : inner;
}
