import type { Gap } from '../../../graph/model';
import type { Call, Value } from '../../../facts/flow/ir';
import type { Port, Routine, Unit } from '../program/unit';
import type { Binding, Mode } from './calls/binding';
import type { Path } from './paths';
import type { Origin } from './trace/origins';

/** A value, in one of the ways in which its function is run. */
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

/** The traced value is at `path` inside this one. */
export interface State extends ValueInContext {
  path: Path;
  /** It was put there by changing the object, so every other name of that object holds it too. */
  isMutation: boolean;
  /** How many steps the path to it has. */
  distance: number;
  previous: State | undefined;
  step: Step | undefined;
  /** Where a call's summary was used: the way through the callee, from `entry` to `exit`. */
  through: { entry: State | undefined; exit: State } | undefined;
  /** The first guess on the way here. With one, arriving at the sink is no proof. */
  firstGuess: Gap | undefined;
  /** How unlikely the guesses on the way are, in steps. The likelier are followed first. */
  penalty: number;
}

export interface Task {
  state: State;
  /** Undefined: take the state's own next steps. */
  run: (() => void) | undefined;
  /** Set where this repeats a task. */
  first: Task | undefined;
}

export interface Caller {
  unit: Unit;
  call: Call;
  context: Context;
  /** `callback`: the call is of something outside, which was handed the function. */
  mode: Mode | 'callback';
  /** Kept by the first trace that needs them. */
  bindings?: readonly Binding[];
  /** What the caller passed in, if the function is entered for the traced value's sake. */
  state: State | undefined;
  /** Carries on with what the function hands back. */
  resume(from: State, port: Port, path: Path): void;
}

/**
 * A function with the traced value at one place of one input. Its `exits` are its summary for that input: each is
 * found once, and handed to exactly the callers that passed the value that way.
 */
export interface Context {
  /** Undefined for the root, where the value did not come in through a call and so goes back to every caller. */
  readonly routine: Routine | undefined;
  /** That of the function around it, whose variables it sees. */
  readonly outer: Context | undefined;
  /** How many calls deep a trace went to get here. */
  readonly depth: number;
  entry: State | undefined;
  readonly callers: Caller[];
  /** The same, once there are many. */
  callersBySite: Map<number, Caller[]> | undefined;
  readonly exits: { state: State; port: Port }[];
  /** The tasks whose outcome depends on who the callers are. */
  dependents: Set<Task> | undefined;
  /** The values that the search has been at, and whether as a mutation. */
  visited: Map<Path, Map<number, boolean>> | undefined;
  traced: Map<number, Traced> | undefined;
}

/** What a trace found, which holds until one of the contexts whose callers it looked at gets another. */
export interface Traced {
  origins: readonly Origin[];
  consulted: readonly Context[];
  /** How many callers those had in all. */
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

/** Where the last step to a state is. Every search starts with a step. */
export function placeOf(state: State): { file: string; line: number } {
  let each = state;
  while (!each.step) each = each.previous!;
  return { file: each.step.unit.path, line: each.step.unit.lineOf(each.step.at) };
}
