import type { GraphNode } from '../../graph/graph';
import type { Gap } from '../../graph/model';
import { remember } from '../../impact/memo';
import { INERT, type Value } from '../form';
import type { Lower } from '../program/forms';
import { NotLowered, type Program } from '../program/program';
import type { Port, Routine, Unit } from '../program/unit';
import { Paths, WHOLE, type Path } from './paths';
import type { Origin } from './origins';
import { Queue } from './queue';
import { contextIn, type Caller, type Context, type State, type Task } from './state';

/** Counts, so that an answer does not depend on the machine's speed. */
export const LIMITS = {
  tasks: 20_000,
  /** Guesses are followed to rule them out, which is hopeless once they have spread this far. */
  guesses: 3_000,
  /** With a gap the verdict is settled, and guesses only serve to name the gap that matters most. */
  guessesAfterGap: 500,
};
const TASKS_BETWEEN_PAUSES = 8192;

export type GapKind = 'call' | 'eval' | 'parse' | 'reflection' | 'implicit' | 'limit' | 'guess' | 'uncovered';

/** A breadth-first search for where one value goes: first by what is certain, then by what is only possible. */
export class Search {
  readonly paths = new Paths();
  readonly root: Context;
  /** The first arrival at each symbol and `io:` sink. */
  readonly arrivals = new Map<string, State>();
  readonly gaps = new Map<string, Gap & { kind: GapKind }>();
  /** The symbols through which code that is not analysed could get at the value. */
  readonly exposed = new Set<GraphNode>();
  /** The arrival at a sink that ended the search. */
  hit: State | undefined;
  /** Whether the value itself was read anywhere, and not just something that holds it. */
  hasStarted = false;
  /** What calls run and what symbols hold, as far as that does not depend on callers that may yet come. */
  readonly traced = new Map<string, Origin[]>();
  /** How often the callers of a context were asked for. */
  callerLookups = 0;
  /** The task in hand. */
  private current: Task | undefined;
  private readonly beginnings: (() => void)[] = [];
  private readonly certain = new Queue();
  private readonly guessed = new Queue();
  private readonly contexts = new Map<string, Context>();
  private readonly visited = new Map<number, Map<number, boolean>>();
  private readonly done = new Set<string>();

  constructor(
    readonly program: Program,
    /** Symbol ids or an `io:` name. Empty if the question is where the value goes at all. */
    readonly sinks: ReadonlySet<string>,
    private readonly advance: (search: Search, state: State) => void,
  ) {
    this.root = this.context('', undefined, undefined);
  }

  /** Runs before the search itself, to find where it starts. It may be run again, as in `later`. */
  begin(run: () => void): void {
    this.beginnings.push(run);
  }

  /** A state that nothing leads to. */
  origin(unit: Unit, at: number, how: string): State {
    const place = { unit, value: INERT, context: this.root, path: WHOLE, isMutation: false };
    return {
      ...place,
      distance: 0,
      previous: undefined,
      step: { unit, at, how },
      through: undefined,
      doubt: undefined,
    };
  }

  /** The same state, one step further along the path that is shown. */
  step(from: State, at: number, how: string, unit = from.unit): State {
    const next = this.after(from, unit, from.context);
    next.step = { unit, at, how };
    next.distance++;
    return next;
  }

  /** The same state, but resting on a guess. */
  guess(from: State, at: number, reason: string, unit = from.unit): State {
    if (from.doubt) return from;
    const next = this.after(from, from.unit, from.context);
    next.doubt = { file: unit.path, line: unit.lineOf(at), reason };
    return next;
  }

  after(from: State, unit: Unit, context: Context): State {
    const { value, path, isMutation, distance } = from;
    // A task that is run again for a caller that is only a guess proves nothing either.
    const doubt = from.doubt ?? this.current?.state.doubt;
    return {
      unit,
      value,
      context,
      path,
      isMutation,
      distance,
      previous: from,
      step: undefined,
      through: undefined,
      doubt,
    };
  }

  /** A value of the same file holds the traced one. */
  go(from: State, value: Value, path: Path, isMutation = false): State | undefined {
    if (value === INERT) return undefined;
    const { unit } = from;
    const context = contextIn(from.context, unit.ownerOf(value));
    const known = this.visitedIn(context, path).get(unit.base + value);
    if (known || (known === false && !isMutation)) return undefined;
    const state = this.after(from, unit, context);
    state.value = value;
    state.path = path;
    state.isMutation = isMutation;
    if (path.isCut)
      state.doubt ??= {
        file: unit.path,
        line: unit.lineOf(stepOf(from)),
        reason: 'it is nested too deeply in other objects to be told from the rest of them',
      };
    this.queueOf(state).push({ state, run: undefined });
    return state;
  }

  /** Runs when the search is as far as the state. It may be run again, if it needs files that are not lowered. */
  later(state: State, run: () => void): void {
    this.queueOf(state).push({ state, run });
  }

  /** Runs at most once to its end. */
  once(key: string, state: State, run: () => void): void {
    if (this.done.has(key)) return;
    this.later(state, () => {
      if (!this.done.has(key)) run();
      this.done.add(key);
    });
  }

  arrive(state: State, id: string): void {
    if (this.arrivals.has(id)) return;
    this.later(state, () => {
      if (this.arrivals.has(id)) return;
      this.arrivals.set(id, state);
      if (this.sinks.has(id)) this.hit = state;
      for (const [io, entries] of Object.entries(this.program.snapshot.settings.flow.sinks))
        if (entries.includes(id)) this.arrive(state, io);
    });
  }

  /** The value meets something that cannot be followed. Behind a guess, that guess is what the user can check. */
  gap(state: State, kind: GapKind, gap: Gap): void {
    const named = state.doubt ? { ...state.doubt, kind: 'guess' as const } : { ...gap, kind };
    this.gaps.set(`${named.file} ${named.line} ${named.reason}`, named);
  }

  gapAt(state: State, kind: GapKind, at: number, reason: string): void {
    this.gap(state, kind, { file: state.unit.path, line: state.unit.lineOf(at), reason });
  }

  context(key: string, routine: Routine | undefined, outer: Context | undefined, depth = 0): Context {
    return remember(this.contexts, `${key} ${outer?.id}`, () => {
      const parts = { entry: undefined, callers: new Map(), exits: [], dependents: new Set<Task>() };
      return { id: this.contexts.size, routine, outer, depth, ...parts };
    });
  }

  /** Enters a function with the traced value in one of its ports. `outer` is where the function was made. */
  enter(caller: Caller & { state: State }, routine: Routine, outer: Context, value: Value, path: Path): void {
    if (routine.symbol && value !== routine.result && this.isSanitizer(routine.symbol)) return;
    const { state } = caller;
    const { unit } = routine;
    const context = this.context(`${unit.base + value} ${path.id}`, routine, contextIn(outer, routine.parent));
    const key = `${caller.unit.base + caller.call.to} ${caller.context.id} ${caller.mode}`;
    if (context.callers.has(key)) return;
    this.later(state, () => {
      if (context.callers.has(key)) return;
      context.callers.set(key, caller);
      // Whoever changes what a function returned changes what it returned it from.
      context.entry ??= this.go(this.after(state, unit, context), value, path, value === routine.result);
      for (const exit of context.exits) this.resume(context, caller, exit.state, exit.port);
      for (const first of context.dependents) {
        const again = { ...first.state, doubt: first.state.doubt ?? state.doubt };
        this.queueOf(again).push({ state: again, run: first.run ?? (() => this.advance(this, first.state)), first });
      }
    });
  }

  isSanitizer({ symbol }: GraphNode): boolean {
    return this.program.snapshot.settings.flow.sanitizers.includes(symbol.id);
  }

  /** The callers so far. The task in hand is run again for each that comes later. */
  callersOf(context: Context): Iterable<Caller> {
    this.callerLookups++;
    if (this.current) context.dependents.add(this.current.first ?? this.current);
    return context.callers.values();
  }

  /** Adds to the summary of the function that the state is in. */
  exit(state: State, port: Port): void {
    const { context } = state;
    if (context.exits.some((exit) => exit.state === state)) return;
    context.exits.push({ state, port });
    for (const caller of context.callers.values()) this.resume(context, caller, state, port);
  }

  resume({ entry }: Context, caller: Caller, exit: State, port: Port): void {
    const from = this.after(caller.state ?? exit, caller.unit, caller.context);
    if (caller.state) {
      from.through = { entry, exit };
      from.distance += Math.max(0, exit.distance - (entry?.distance ?? 0));
      from.doubt ??= exit.doubt;
    }
    this.later(from, () => caller.resume(from, port, exit.path));
  }

  async run(lower: Lower, signal: AbortSignal | undefined): Promise<void> {
    const retry = async (first: NotLowered | undefined, run: () => void): Promise<void> => {
      for (let missing = first; missing; missing = attempt(run)) {
        await this.program.lower(missing.paths, lower);
        signal?.throwIfAborted();
      }
    };
    for (const run of this.beginnings) await retry(attempt(run), run);
    let [tasks, guesses] = [0, 0];
    while (!this.hit) {
      const task = this.certain.pop() ?? this.guessed.pop();
      if (!task) return;
      this.hasStarted ||= !task.run && !task.state.path.head;
      const { state } = task;
      if (!task.run && !this.visit(state)) continue;
      if (state.doubt) guesses++;
      if (this.gaps.size && (guesses > LIMITS.guessesAfterGap || (state.doubt && !this.sinks.size))) return;
      if (++tasks > LIMITS.tasks || guesses > LIMITS.guesses) {
        const reason = 'the search reached its limit: the value goes to too many places';
        return this.gapAt(state, 'limit', stepOf(state), reason);
      }
      this.current = task;
      const run = task.run ?? ((): void => this.advance(this, state));
      const missing = attempt(run);
      if (missing) await retry(missing, run);
      if (tasks % TASKS_BETWEEN_PAUSES) continue;
      await new Promise(setImmediate);
      signal?.throwIfAborted();
    }
  }

  private visit({ unit, value, context, path, isMutation }: State): boolean {
    const visited = this.visitedIn(context, path);
    const known = visited.get(unit.base + value);
    if (known || known === isMutation) return false;
    visited.set(unit.base + value, isMutation);
    return true;
  }

  private visitedIn(context: Context, path: Path): Map<number, boolean> {
    const key = context.id * 2 ** 24 + path.id;
    let values = this.visited.get(key);
    if (!values) this.visited.set(key, (values = new Map()));
    return values;
  }

  private queueOf(state: State): Queue {
    return state.doubt ? this.guessed : this.certain;
  }
}

/** The offset of the last step in the state's own file. */
function stepOf(state: State): number {
  for (let each: State | undefined = state; each; each = each.previous)
    if (each.step?.unit === state.unit) return each.step.at;
  return 0;
}

function attempt(run: () => void): NotLowered | undefined {
  try {
    run();
    return undefined;
  } catch (error) {
    if (error instanceof NotLowered) return error;
    throw error;
  }
}
