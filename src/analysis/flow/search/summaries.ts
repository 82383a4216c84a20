// Function summaries, which keep the callers of a function apart.
//
// When the value is passed to a function, the search enters a context: that function, with the value at one path in one
// port. Each way in which the value then leaves the function is an exit, and the exits are the summary. A later caller
// that passes the value in the same way gets the same context, and reuses its exits without searching the body again.
//
// For example, with `a = id(secret)` and `b = id('x')`, only the first call is a caller of the context "`id` with the
// value in its parameter". The exit through the result therefore reaches `a` and not `b`.
//
// A value that did not come in through a call is in the root context, and goes back to every caller.

import type { Value } from '../../../facts/flow/ir';
import type { Port, Routine } from '../program/unit';
import { addCaller, isCalledBy } from './contexts';
import type { Path } from './paths';
import { levelOf } from './queue';
import type { Search } from './search';
import { contextIn, type Caller, type Context, type State, type Task } from './state';
import { MAX_CALLERS, type KnownCallers } from './trace/callers';

export class Summaries {
  /** The contexts whose callers the current trace has looked at. */
  consulted: Context[] = [];
  /** The tasks that are queued to be run again. */
  private readonly repeated = new Set<Task>();
  private readonly repeatedGuesses = new Set<Task>();

  constructor(private readonly search: Search) {}

  /**
   * Enters a function with the traced value in one of its ports, and gives the caller the exits that are known so far.
   * `outer` is the context in which the function was created.
   */
  enter(caller: Caller & { state: State }, routine: Routine, outer: Context, value: Value, path: Path): void {
    const { search } = this;
    if (routine.symbol && value !== routine.result && search.isSanitizer(routine.symbol)) return;
    const { state } = caller;
    if (search.isInTest(routine) || search.isRuledOut(state)) return;
    const { unit } = routine;
    const context = search.contexts.ofEntry(unit.base + value, path, routine, contextIn(outer, routine.parent));
    if (isCalledBy(context, caller)) return;
    search.later(state, () => {
      if (isCalledBy(context, caller)) return;
      addCaller(context, caller);
      // Entering by the result means that a caller mutated the returned object, so the entry is a mutation too.
      context.entry ??= search.go(search.after(state, unit, context), value, path, value === routine.result);
      for (const exit of context.exits) this.resume(context, caller, exit.state, exit.port);
      for (const first of context.dependents ?? []) this.repeat(first, state);
      if (context.callers.length > MAX_CALLERS) context.dependents = undefined;
    });
  }

  /** The callers of a context so far. The current task is run again when more arrive, until there are too many. */
  callersOf(context: Context): KnownCallers {
    const { callers, depth } = context;
    if (callers.length > MAX_CALLERS) return { callers: callers.slice(0, MAX_CALLERS), isComplete: false };
    // A context that a trace made has a depth, and never gets a second caller.
    if (!depth) {
      if (!this.consulted.includes(context)) this.consulted.push(context);
      this.dependOn(context);
    }
    return { callers, isComplete: true };
  }

  dependOn(context: Context): void {
    const { current } = this.search;
    if (current) (context.dependents ??= new Set()).add(current.first ?? current);
  }

  /** Adds an exit to the summary of the state's context, and resumes each of its callers. */
  exit(state: State, port: Port): void {
    const { context } = state;
    if (context.exits.some((exit) => exit.state === state)) return;
    context.exits.push({ state, port });
    for (const caller of context.callers) this.resume(context, caller, state, port);
  }

  private resume({ entry }: Context, caller: Caller, exit: State, port: Port): void {
    const { search } = this;
    const from = search.after(caller.state ?? exit, caller.unit, caller.context);
    if (caller.state) {
      from.through = { entry, exit };
      from.distance += Math.max(0, exit.distance - (entry?.distance ?? 0));
      from.firstGuess ??= exit.firstGuess;
      from.penalty += Math.max(0, exit.penalty - (entry?.penalty ?? 0));
    }
    search.later(from, () => caller.resume(from, port, exit.path));
  }

  /** Runs a task again, because of a new caller. */
  private repeat(first: Task, caller: State): void {
    const { search } = this;
    const state = search.after(first.state, first.state.unit, first.state.context);
    state.firstGuess ??= caller.firstGuess;
    // The repeat is delayed to the caller's level, so that one run serves for all the callers at that level.
    state.penalty += Math.max(0, levelOf(caller) - levelOf(state));
    const waiting = state.firstGuess ? this.repeatedGuesses : this.repeated;
    if (waiting.has(first)) return;
    waiting.add(first);
    search.agenda.add({ state, run: () => void waiting.delete(first), first });
  }
}
