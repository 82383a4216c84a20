// The rows of the join, grouped by what they are about, so that the solver learns when a group gains or loses one.
import { remember } from '../../../common/collections';
import type { Term } from '../../../graph/value-terms';
import { Input, type Solver } from './cells';

/** Takes back what a row has added. */
export type Undo = () => void;

/** An assignment to a member of some object. */
export interface Store {
  readonly object: Term;
  readonly value: Term;
}

class Groups<Item> {
  private readonly byKey = new Map<string, Input<Item>>();

  constructor(private readonly solver: Solver) {}

  read(key: string): readonly Item[] {
    return this.solver.watch(this.groupOf(key));
  }

  add(key: string, item: Item): Undo {
    const group = this.groupOf(key);
    this.solver.add(group, item);
    return () => this.solver.remove(group, item);
  }

  private groupOf(key: string): Input<Item> {
    return remember(this.byKey, key, () => new Input<Item>());
  }
}

export class Program {
  /** By symbol, what a variable or field is given, or what a function returns. */
  readonly held: Groups<() => Term>;
  /** By the member's name. */
  readonly stores: Groups<Store>;

  constructor(solver: Solver) {
    this.held = new Groups(solver);
    this.stores = new Groups(solver);
  }
}
