import { isVisited } from './contexts';
import type { State, Task } from './state';

export const levelOf = ({ distance, penalty }: State): number => distance + penalty;

interface Level {
  tasks: (Task | undefined)[];
  taken: number;
  /** How many of the tasks are sure to run. The others may turn out to repeat a visited state. */
  sure: number;
}

/** A priority queue of tasks by level (distance plus penalty). Tasks of one level are first in, first out. */
export class Queue {
  private readonly levels: Level[] = [];
  private lowest = 0;

  push(task: Task, index = levelOf(task.state)): void {
    while (this.levels.length <= index) this.levels.push({ tasks: [], taken: 0, sure: 0 });
    const level = this.levels[index]!;
    level.tasks.push(task);
    if (task.run) level.sure++;
    this.lowest = Math.min(this.lowest, index);
  }

  /** The level of the task that was taken last, until another is pushed. */
  get level(): number {
    return this.lowest;
  }

  /** A task whose state has been visited since it was queued is dropped. */
  pop(): Task | undefined {
    for (; this.lowest < this.levels.length; this.lowest++) {
      const level = this.levels[this.lowest]!;
      while (level.taken < level.tasks.length) {
        const task = level.tasks[level.taken]!;
        level.tasks[level.taken++] = undefined;
        const { unit, value, context, path, isMutation } = task.state;
        if (task.run || !isVisited(context, unit.base + value, path, isMutation)) return task;
      }
    }
    return undefined;
  }

  /**
   * Whether at least `count` tasks would run before a new task of this level. It assumes that none has been taken yet.
   */
  hasAhead(level: number, count: number): boolean {
    let ahead = 0;
    for (let index = 0; index <= level && index < this.levels.length && ahead < count; index++)
      ahead += this.levels[index]!.sure;
    return ahead >= count;
  }
}
