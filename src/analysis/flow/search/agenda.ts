// The order of a search's tasks, and its limits. Every certain task runs before any task that rests on a guess, so a
// certain path is found if one exists within the limits. Each of the two queues is ordered by distance plus penalty,
// except that a long search for a sink prefers what it has not seen yet (crowding.ts).

import { markVisited } from './contexts';
import { Crowding } from './crowding';
import type { Findings } from './findings';
import { Queue } from './queue';
import type { State, Task } from './state';

/** The limits are counts and not times, so that an answer does not depend on the machine's speed. */
const LIMITS = {
  tasks: 20_000,
  /** This many tasks run by distance alone, so that a small search gives the shortest path. */
  tasksByDistance: 500,
  /** The number of values that traces may visit. */
  traced: 100_000,
  /**
   * With a gap the verdict cannot be NO_FLOW, so a longer search can only turn an UNKNOWN into a FOUND. This limit gives
   * those up for a quick answer: on theia, the full one finds a path for 7 more questions in 100.
   */
  withGap: { tasks: 3_000, traced: 20_000 },
  /** Guesses are followed to rule them out, which is hopeless once they have spread this far. */
  guesses: 20_000,
  /** With a gap the verdict is settled, and guesses only serve to name the gap that matters most. */
  guessesAfterGap: 500,
};

/** What an agenda needs to know of its search. */
interface Progress {
  readonly sinks: ReadonlySet<string>;
  readonly isThorough: boolean;
  readonly findings: Findings;
  readonly tracer: { readonly cost: number };
  noteLimit(state: State): void;
}

/** Decides which task of a search runs next, and when to stop. */
export class Agenda {
  taskCount = 0;
  private guessCount = 0;
  private isPastLimit = false;
  private readonly certain = new Queue();
  private readonly crowding = new Crowding();
  private readonly guessed = new Queue();
  /** The tasks that the current task has added. They are queued when it completes. */
  private readonly pending: Task[] = [];

  constructor(
    private readonly search: Progress,
    private readonly maxTasks: number | undefined,
  ) {}

  add(task: Task): void {
    this.pending.push(task);
  }

  /** Queues what the current task added, once it has completed. */
  commit(): void {
    for (const task of this.pending) (task.state.firstGuess ? this.guessed : this.certain).push(task);
    this.pending.length = 0;
  }

  /**
   * Discards what the current task added, because it needs a file and will run again. The attempt must leave no trace,
   * since whether a file is already lowered depends on earlier questions.
   */
  rollBack(): void {
    this.pending.length = 0;
  }

  /** False if a guess at this level would never be run, because enough guesses are ahead of it. */
  hasRoomForGuess(level: number): boolean {
    const { sinks } = this.search;
    const { gaps } = this.search.findings;
    if (!gaps.size || this.guessCount) return true;
    return sinks.size > 0 && !this.guessed.hasAhead(level, LIMITS.guessesAfterGap);
  }

  /** Undefined if the search is over. */
  next(): Task | undefined {
    const { sinks } = this.search;
    const { gaps } = this.search.findings;
    const task = this.pop();
    if (!task) return undefined;
    if (!task.run) markVisited(task.state);
    this.taskCount++;
    if (!task.state.firstGuess) return task;
    this.guessCount++;
    if (gaps.size && (this.guessCount > LIMITS.guessesAfterGap || !sinks.size)) return undefined;
    if (this.guessCount <= LIMITS.guesses) return task;
    this.search.noteLimit(task.state);
    return undefined;
  }

  /** Past the limit, the guesses that were met on the way may still name a path. */
  private pop(): Task | undefined {
    const mayDelay = this.search.sinks.size > 0 && this.taskCount > LIMITS.tasksByDistance;
    const task = this.isPastLimit ? undefined : this.crowding.take(this.certain, mayDelay);
    if (!task) return this.guessed.pop();
    if (this.isWithinLimits()) return task;
    this.isPastLimit = true;
    this.search.noteLimit(task.state);
    return this.guessed.pop();
  }

  private isWithinLimits(): boolean {
    const { isThorough, findings, tracer } = this.search;
    const { tasks, traced } = findings.gaps.size && !isThorough ? LIMITS.withGap : LIMITS;
    return this.taskCount < (this.maxTasks ?? tasks) && tracer.cost < traced;
  }
}
