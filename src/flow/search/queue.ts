import type { Task } from './state';

/** Tasks by distance, first come first served. */
export class Queue {
  private readonly levels: Task[][] = [];
  private readonly taken: number[] = [];
  private level = 0;

  push(task: Task): void {
    const level = task.state.distance + task.state.detour;
    while (this.levels.length <= level) {
      this.levels.push([]);
      this.taken.push(0);
    }
    this.levels[level]!.push(task);
    this.level = Math.min(this.level, level);
  }

  pop(): Task | undefined {
    for (; this.level < this.levels.length; this.level++) {
      const tasks = this.levels[this.level]!;
      if (this.taken[this.level]! < tasks.length) return tasks[this.taken[this.level]!++];
    }
    return undefined;
  }
}
