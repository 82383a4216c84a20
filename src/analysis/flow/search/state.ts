import type { Gap } from '../../../graph/model';
import type { Call, Value } from '../../../facts/flow/ir';
import type { Port, Routine, Unit } from '../program/unit';
import type { Binding, Mode } from './calls/binding';
import type { Path } from './paths';
import type { Origin } from './trace/origins';

/** An IR value in one calling context. */
export interface ValueInContext {
  unit: Unit;
  value: Value;
  context: Context;
}

export interface Step {
  unit: Unit;
  at: number;
  how: string;
}

/** A node of the search: the traced value is at `path` inside `value`. */
export interface State extends ValueInContext {
  path: Path;
  /** The traced value got there by a mutation, so every alias of the object holds it too. */
  isMutation: boolean;
  /** The number of steps from the source. */
  distance: number;
  previous: State | undefined;
  step: Step | undefined;
  /** Where a call's summary was used: the way through the callee, from `entry` to `exit`. */
  through: { entry: State | undefined; exit: State } | undefined;
  /** The first guess on the way here. If there is one, reaching the sink does not prove a flow. */
  firstGuess: Gap | undefined;
  /** How unlikely the guesses on the way are, in steps. Lower penalties are followed first. */
  penalty: number;
}

export interface Task {
  state: State;
  /** If this is undefined, the task is to take the next steps from `state`. */
  run: (() => void) | undefined;
  /** The original task, if this task is a repeat. It is performed after `run`. */
  first: Task | undefined;
}

export interface Caller {
  unit: Unit;
  call: Call;
  context: Context;
  /** `callback` means that the call is of outside code, which was given the function. */
  mode: Mode | 'callback';
  /** A cache, filled by the first trace that needs it. */
  bindings?: readonly Binding[];
  /** The caller's state at the call. Undefined for a caller that a trace made. */
  state: State | undefined;
  /** Continues in the caller with what the function hands back. */
  resume(from: State, port: Port, path: Path): void;
}

/**
 * A function with the traced value at one place of one input. Its `exits` are its summary for that input: each is
 * found once, and handed to exactly the callers that passed the value that way.
 */
export interface Context {
  /** Undefined for the root, where the value did not come in through a call and so goes back to every caller. */
  readonly routine: Routine | undefined;
  /** The context of the enclosing function, whose variables this function sees. */
  readonly outer: Context | undefined;
  /** How many calls deep a trace went to get here. */
  readonly depth: number;
  entry: State | undefined;
  readonly callers: Caller[];
  /** An index of `callers`, built once there are many. */
  callersBySite: Map<number, Caller[]> | undefined;
  readonly exits: { state: State; port: Port }[];
  /** The tasks whose outcome depends on who the callers are. */
  dependents: Set<Task> | undefined;
  /** The values that the search has visited, by path, and whether the visit was a mutation. */
  visited: Map<Path, Map<number, boolean>> | undefined;
  traced: Map<number, Traced> | undefined;
}

/** The cached result of a trace. It is valid until one of the `consulted` contexts gets another caller. */
export interface Traced {
  origins: readonly Origin[];
  consulted: readonly Context[];
  /** The total number of callers that those contexts had. */
  callers: number;
}

export function isInside(inner: Routine | undefined, outer: Routine): boolean {
  for (let each = inner; each; each = each.parent) if (each === outer) return true;
  return false;
}

/** The nearest context that still applies in a function. */
export function contextIn(context: Context, routine: Routine | undefined): Context {
  let each = context;
  while (each.routine && !isInside(routine, each.routine)) each = each.outer!;
  return each;
}

/** The steps that lead to a state, first to last. */
export function stepsTo(last: State): Step[] {
  const steps: Step[] = [];
  const pending: { state: State | undefined; until: State | undefined }[] = [{ state: last, until: undefined }];
  for (let part = pending.pop(); part; part = pending.pop()) {
    const { state, until } = part;
    if (!state || state === until) continue;
    if (state.step) steps.push(state.step);
    pending.push({ state: state.previous, until });
    if (state.through) pending.push({ state: state.through.exit, until: state.through.entry });
  }
  return steps.reverse();
}

/** The place of the last step that leads to a state. There is always one, since every search starts with a step. */
export function placeOf(state: State): { file: string; line: number } {
  let each = state;
  while (!each.step) each = each.previous!;
  return { file: each.step.unit.path, line: each.step.unit.lineOf(each.step.at) };
}
