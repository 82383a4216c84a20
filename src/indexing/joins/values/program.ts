// The rows of the join, grouped by what they are about, so that the solver learns when a group gains or loses one.
import { Input, type Solver } from './cells';
import type { ValueRow } from './rows';

class Groups {
  private readonly byKey = new Map<string, Input<ValueRow>>();

  constructor(private readonly solver: Solver) {}

  read(key: string): readonly ValueRow[] {
    return this.solver.watch(this.groupOf(key));
  }

  add(key: string, row: ValueRow): void {
    this.solver.add(this.groupOf(key), row);
  }

  remove(key: string, row: ValueRow): void {
    this.solver.remove(this.groupOf(key), row);
  }

  private groupOf(key: string): Input<ValueRow> {
    let group = this.byKey.get(key);
    if (!group) this.byKey.set(key, (group = new Input()));
    return group;
  }
}

export class Program {
  /** By symbol, what a variable or field is given, or what a function returns. */
  readonly held: Groups;
  /** By the member's name, the assignments to a member of some object. */
  readonly stores: Groups;

  constructor(solver: Solver) {
    this.held = new Groups(solver);
    this.stores = new Groups(solver);
  }
}
