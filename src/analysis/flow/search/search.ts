// The forward search of data flow: a breadth-first search for where one value goes.
//
// A `State` says that the traced value is at some path (paths.ts) inside an IR value, in some calling context
// (summaries.ts). advance.ts gives the next states. For `user.token = secret; send(user)`, the search goes from `secret`
// itself, to `user` with the path `token`, to the parameter of `send` with the same path.
//
// A step that may happen but is not proved is a guess. If `x.save(secret)` is called on an unknown type, each method
// named `save` is a guess, with a penalty that grows with their number. Certain steps run first, and then guesses, the
// likeliest first (agenda.ts). A state remembers the first guess on its way. If it reaches the sink or something that
// cannot be followed, that guess is reported as a gap. A guess that leads to neither is ruled out, and is not reported.
//
// Where the graph does not say what a call runs, the search traces the callee backward (trace/). This class makes states and
// queues tasks, and run.ts runs them.

import { append } from '../../../common/collections';
import type { GraphNode } from '../../../graph/graph';
import type { Gap } from '../../../graph/model';
import { INERT, type Value } from '../../../facts/flow/ir';
import { IO_ENDS } from '../../../facts/flow/io';
import { isSymbolId } from '../program/library';
import type { Program } from '../program/program';
import type { Routine, Unit } from '../program/unit';
import { Agenda } from './agenda';
import { Contexts, isVisited } from './contexts';
import { Findings, type FlowGap, type GapKind } from './findings';
import type { Descriptor } from './interceptors';
import { LooseEnds } from './loose-ends';
import { Paths, WHOLE, type Path } from './paths';
import { levelOf } from './queue';
import { contextIn, placeOf, type Context, type State, type Task } from './state';
import { Summaries } from './summaries';
import type { KnownCallers } from './trace/callers';
import type { Origin } from './trace/origins';
import { Tracer } from './trace/tracer';
import { isTestCode } from '../../symbols/symbols';
import type { CheckedPlaces } from '../checked';

const USUAL_PENALTY = 12;

export interface Question {
  /** Symbol ids or an `io:` name. Empty if the question is where the value goes at all. */
  sinks: ReadonlySet<string>;
  /** The environment variable that is the source, if one is. */
  variable?: string | undefined;
  /** Whether the source or the sink is test code. If not, the search stays out of tests. */
  isAboutTests: boolean;
  /** Whether the search keeps its full limit once it has a gap. */
  isThorough: boolean;
  checked: CheckedPlaces;
}

/** A breadth-first search for where one value goes: first by what is certain, then by what is only possible. */
export class Search {
  readonly sinks: ReadonlySet<string>;
  readonly variable: string | undefined;
  readonly isAboutTests: boolean;
  readonly isThorough: boolean;
  readonly checked: CheckedPlaces;
  readonly paths = new Paths();
  readonly contexts = new Contexts();
  readonly root = this.contexts.root;
  readonly tracer: Tracer = new Tracer(this);
  readonly summaries: Summaries = new Summaries(this);
  readonly findings = new Findings();
  readonly looseEnds = new LooseEnds();
  /** Whether the sink is, or may be, a part of the outside world, which any outside code can reach by itself. */
  readonly asksAboutOutside: boolean;
  readonly bases = new Map<string, readonly Origin[]>();
  readonly agenda: Agenda;
  readonly descriptors = new Map<GraphNode, Descriptor | null>();
  readonly knownCallers = new Map<Routine, KnownCallers>();

  /** The task that is running. */
  current: Task | undefined;
  readonly beginnings: (() => void)[] = [];
  readonly lastResorts: (() => void)[] = [];
  private readonly configuredSinks = new Map<string, string[]>();
  private readonly done = new Set<string>();

  constructor(
    readonly program: Program,
    { sinks, variable, isAboutTests, isThorough, checked }: Question,
    maxTasks?: number,
  ) {
    this.sinks = sinks;
    this.variable = variable;
    this.isAboutTests = isAboutTests;
    this.isThorough = isThorough;
    this.checked = checked;
    this.agenda = new Agenda(this, maxTasks);
    const added = program.snapshot.settings.flow.sinks;
    const isOutside = (sink: string): boolean =>
      IO_ENDS.some(({ name }) => name === sink) || (sink.startsWith('io:') && !added[sink]?.every(isSymbolId));
    this.asksAboutOutside = !sinks.size || [...sinks].some(isOutside);
    for (const [io, entries] of Object.entries(program.snapshot.settings.flow.sinks))
      for (const id of entries) append(this.configuredSinks, id, io);
  }

  /** Adds a task that runs before the search, to find where it starts. It may be run again, as in `later`. */
  begin(run: () => void): void {
    this.beginnings.push(run);
  }

  /**
   * Adds a task that runs only if the search would otherwise end with neither a path nor a gap. Such tasks run in
   * order.
   */
  asLastResort(run: () => void): void {
    this.lastResorts.push(run);
  }

  /** A starting state, with no predecessor. */
  origin(unit: Unit, at: number, how: string): State {
    return {
      unit,
      value: INERT,
      context: this.root,
      path: WHOLE,
      isMutation: false,
      distance: 0,
      previous: undefined,
      step: { unit, at, how },
      through: undefined,
      firstGuess: undefined,
      penalty: 0,
    };
  }

  /** The same state, one step further along the path that is shown. */
  step(from: State, at: number, how: string, unit = from.unit): State {
    const next = this.after(from, unit, from.context);
    next.step = { unit, at, how };
    next.distance++;
    return next;
  }

  /** The same state, but resting on a guess. `penalty` says how unlikely that is. */
  guess(from: State, at: number, reason: string, unit = from.unit, penalty = USUAL_PENALTY): State {
    return this.guessWith(from, from.firstGuess ?? { file: unit.path, line: unit.lineOf(at), reason }, penalty);
  }

  /** Like `guess`, with the gap that is reported if the guess turns out to matter. */
  guessWith(from: State, firstGuess: Gap, penalty = USUAL_PENALTY): State {
    const next = this.after(from, from.unit, from.context);
    next.firstGuess = from.firstGuess ?? firstGuess;
    next.penalty += penalty;
    return next;
  }

  /** False if the agenda would never reach a guess with this penalty, as is true of most guesses in a long search. */
  mayGuess(from: State, penalty = USUAL_PENALTY): boolean {
    return this.agenda.hasRoomForGuess(levelOf(from) + penalty);
  }

  /** Makes a guess, and calls `follow` when the agenda reaches it. */
  suppose(from: State, at: number, reason: string, follow: (guess: State) => void): void {
    if (!this.mayGuess(from)) return;
    const guess = this.guess(from, at, reason);
    this.later(guess, () => follow(guess));
  }

  /**
   * The penalty for guessing one of several symbols. It grows with their number, and a guess of the sink goes first.
   */
  penaltyFor(from: State, { symbol }: GraphNode, choices: number): number {
    return this.sinks.has(symbol.id) ? -levelOf(from) : Math.round((USUAL_PENALTY / 3) * Math.log2(choices));
  }

  after(from: State, unit: Unit, context: Context): State {
    const { value, path, isMutation, distance, penalty } = from;
    // If a task is repeated for a caller that is only a guess, what it finds rests on that guess too.
    const firstGuess = from.firstGuess ?? this.current?.state.firstGuess;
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
      firstGuess,
      penalty,
    };
  }

  /** The same state, with another value or path. */
  altered(from: State, value: Value, path: Path): State {
    const next = this.after(from, from.unit, from.context);
    next.value = value;
    next.path = path;
    return next;
  }

  /**
   * Queues the state in which `value`, of the same file, holds the traced value at `path`. A visited state is skipped.
   */
  go(from: State, value: Value, path: Path, isMutation = false): State | undefined {
    if (value === INERT) return undefined;
    const { unit } = from;
    const owner = unit.ownerOf(value);
    if (this.isInTest(owner)) return undefined;
    const context = contextIn(from.context, owner);
    if (isVisited(context, unit.base + value, path, isMutation)) return undefined;
    const state = this.after(from, unit, context);
    state.value = value;
    state.path = path;
    state.isMutation = isMutation;
    if (path.isCut && !state.firstGuess) {
      const { file, line } = placeOf(from);
      state.firstGuess = {
        file,
        line,
        reason: 'it is nested too deeply in other objects to be told apart from their other contents',
      };
    }
    if (this.checked.has(state.firstGuess)) return undefined;
    this.agenda.add({ state, run: undefined, first: undefined });
    return state;
  }

  /** Whether a function is test code that the question is not about. A path through it is no evidence about the product. */
  isInTest({ unit, symbol }: Routine): boolean {
    return !this.isAboutTests && (unit.file.isTest || (symbol !== undefined && isTestCode(symbol)));
  }

  /** Whether a state is in such a test, or rests on a guess that the settings mark as checked. */
  isRuledOut({ unit, firstGuess }: State): boolean {
    return (!this.isAboutTests && unit.file.isTest) || this.checked.has(firstGuess);
  }

  /** Queues a task at the level of a state. The task is run again if it needs files that are not lowered. */
  later(state: State, run: () => void): void {
    this.agenda.add({ state, run, first: undefined });
  }

  /**
   * Queues a task at the level of a guess. What the task finds does not rest on that guess, so it must make its own.
   */
  aside(turn: State, run: () => void): void {
    this.later(turn, () => {
      this.current = undefined;
      run();
    });
  }

  /** Like `later`, but only one task with this key ever runs to completion. */
  once(key: string, state: State, run: () => void): void {
    if (this.done.has(key) || this.isRuledOut(state)) return;
    this.later(state, () => {
      if (!this.done.has(key)) run();
      this.done.add(key);
    });
  }

  arrive(state: State, id: string): void {
    if (this.findings.arrivals.has(id) || this.isRuledOut(state)) return;
    this.later(state, () => {
      if (this.findings.arrivals.has(id)) return;
      this.findings.arrivals.set(id, state);
      if (this.sinks.has(id)) this.findings.hit = state;
      for (const io of this.configuredSinks.get(id) ?? []) this.arrive(state, io);
    });
  }

  /** Records that the value meets something that cannot be followed. */
  gap(state: State, kind: GapKind, gap: FlowGap): void {
    if (kind !== 'limit' && (this.isRuledOut(state) || this.checked.has(state.firstGuess ?? gap))) return;
    this.findings.addGap(kind, gap, state.firstGuess);
  }

  gapAt(state: State, kind: GapKind, at: number, reason: string): void {
    this.gap(state, kind, { file: state.unit.path, line: state.unit.lineOf(at), reason });
  }

  isSanitizer({ symbol }: GraphNode): boolean {
    return this.program.snapshot.settings.flow.sanitizers.includes(symbol.id);
  }

  noteLimit(state: State): void {
    const reason = 'the search reached its limit: the value goes to too many places';
    this.gap(state, 'limit', { ...placeOf(state), reason });
  }
}
