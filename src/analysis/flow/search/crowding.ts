// The order of a long search for a sink.
//
// A search by distance alone spends most of its tasks on a few values, which it meets again and again in other contexts
// and at other paths. So a task waits the longer, the more tasks have run at its value and the deeper its path is.
// Nothing is dropped, and a search that runs to its end finds the same. One that is cut short has seen far more code:
// on django it finds about as many paths in 3,000 tasks as the order by distance does in 20,000.

import { levelOf, type Queue } from './queue';
import type { Task } from './state';
import { fieldOf } from './paths';

/** In levels: for each doubling of the tasks that ran at a value, and for each key of a path. */
const DELAY = { doubling: 30, key: 4 };
/** In place of `DELAY.key` where fields have written types. The graph gives all their reads, so their objects seldom matter. */
const DELAY_FOR_TYPED_FIELD = 12;
/** One visit of a value queues several tasks that enter and resume functions, so these count for less. */
const TASKS_PER_VISIT = 4;

const bitLength = (count: number): number => 32 - Math.clz32(count);

export class Crowding {
  /** By value: how often it was visited, and how many other tasks ran at it. */
  private readonly visits = new Map<number, number>();
  private readonly others = new Map<number, number>();

  /** Takes the next task of a queue. With `mayDelay`, a task at a crowded value is put back at a later level. */
  take(queue: Queue, mayDelay: boolean): Task | undefined {
    for (let task = queue.pop(); task; task = queue.pop()) {
      const { state, run } = task;
      const counts = run ? this.others : this.visits;
      const value = state.unit.base + state.value;
      const count = counts.get(value) ?? 0;
      const doublings = bitLength(run ? count / TASKS_PER_VISIT : count);
      const perKey = fieldOf(state.path) && state.unit.library.table.structs ? DELAY_FOR_TYPED_FIELD : DELAY.key;
      const level = levelOf(state) + DELAY.doubling * doublings + perKey * state.path.depth;
      if (!mayDelay || level <= queue.level) {
        counts.set(value, count + 1);
        return task;
      }
      queue.push(task, level);
    }
    return undefined;
  }
}
