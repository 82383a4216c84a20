import type { Task } from './state';

/** Tasks by distance, first come first served. */
export class Queue {
  private readonly levels: Task[][] = [];
  private readonly taken: number[] = [];
  private level = 0;

  push(task: Task): void {
    const { distance } = task.state;
    (this.levels[distance] ??= []).push(task);
    this.level = Math.min(this.level, distance);
  }

  pop(): Task | undefined {
    for (; this.level < this.levels.length; this.level++) {
      const index = this.taken[this.level] ?? 0;
      const task = this.levels[this.level]?.[index];
      if (!task) continue;
      this.taken[this.level] = index + 1;
      return task;
    }
    return undefined;
  }
}
