import { compareText } from '../../common/order';
import type { SymbolId } from '../../graph/model';
import type { DemandedKeys, JoinRow } from '../../graph/rows';

/**
 * Gathers the keys that code names in full and cannot do without, such as a task's name or a route's URL. A key that is
 * served on the old side of a change and unserved on the new one is a broken use (analysis/changes/broken/lost-keys.ts).
 *
 * A key's name is a phrase for users, such as "the task `garden.tasks.water`".
 */
export class Demands {
  private readonly served = new Map<string, SymbolId>();
  private readonly unserved: DemandedKeys['unserved'] = [];

  noteServed(name: string, handler: SymbolId): void {
    const known = this.served.get(name);
    if (known === undefined || compareText(handler, known) < 0) this.served.set(name, handler);
  }

  /** Only for a key that no handler of the workspace can take, not even one whose own key is computed. */
  noteUnserved(
    name: string,
    { from, file, position }: JoinRow,
    about: Pick<DemandedKeys['unserved'][number], 'isAlias' | 'url' | 'isOfContract'> = {},
  ): void {
    this.unserved.push({ name, from, file, row: position, ...about });
  }

  /** @param handlers All of the channel's. */
  sorted(handlers: readonly SymbolId[]): DemandedKeys {
    return {
      handlers: [...new Set(handlers)].sort(),
      served: [...this.served].sort(([a], [b]) => compareText(a, b)),
      unserved: this.unserved.sort(
        (a, b) => compareText(a.file, b.file) || a.row - b.row || compareText(a.name, b.name),
      ),
    };
  }
}
