// Where a registration stands in its file's control flow: whether it certainly runs, and in which order.
import { remember } from '../../common/collections';
import { countBefore } from '../../common/order';
import type { Call, Expression, Reference, Span } from '../../facts/facts';
import { declarationsOf } from '../../linker/inference/names';
import type { Order } from '../rows';
import type { Match, Reader, RowSite } from '../selectors';
import { startOf } from '../sites';

type Range = Pick<Span, 'start' | 'end'>;

export class Placement {
  private references: Map<Expression, Reference> | undefined;
  private branches: Ranges | undefined;
  private loops: Ranges | undefined;
  /** Rows hold no positions, so callbacks and loops are numbered as they are met. */
  private readonly numbers = new Map<object, number>();

  constructor(private readonly reader: Reader) {}

  /** Undefined where the framework does not go by the order. */
  orderAt({ call }: Pick<Match, 'call'>, { at }: RowSite): Order | undefined {
    if (!this.reader.model.isOrdered) return undefined;
    const numberOf = (key: object | undefined): number | undefined =>
      key && remember(this.numbers, key, () => this.numbers.size);
    this.loops ??= new Ranges(this.reader.inference.file.loops);
    return { callback: numberOf(this.referenceOf(call)?.callback), loop: numberOf(this.loops.around(at)[0]) };
  }

  /**
   * A condition does not count if the router was created under it too, as when all of a program is in
   * `if (require.main === module)`.
   */
  isConditional({ call }: Pick<Match, 'call'>, { at }: RowSite): true | undefined {
    this.branches ??= new Ranges(this.reader.inference.file.branches);
    const branch = this.branches.around(at).at(-1);
    if (!branch) return undefined;
    const created = this.referenceOf(call && this.originOf(call))?.at;
    return created !== undefined && branch.start <= created && created < branch.end ? undefined : true;
  }

  private referenceOf(call: Expression | undefined): Reference | undefined {
    if (!call) return undefined;
    const { references } = this.reader.inference.file;
    this.references ??= new Map(references.flatMap((each) => (each.role === 'call' ? [[each.expression, each]] : [])));
    return this.references.get(call);
  }

  /** The value of the variable that a chain of calls starts from. */
  private originOf(call: Call): Expression | undefined {
    const start = startOf(call);
    const [variable] = declarationsOf(this.reader.inference.names.resolve(start, -1).matches);
    if (variable?.scope.file !== this.reader.inference.file) return undefined;
    const value = variable.initializer ?? variable.value;
    return value?.kind === 'await' ? value.of : value;
  }
}

/** Ranges that nest, and that can be searched without reading them all. */
class Ranges {
  private readonly sorted: Range[];
  /** For each range, the index of the innermost one around it, or -1. */
  private readonly parents: number[] = [];

  constructor(ranges: readonly Range[]) {
    this.sorted = ranges.toSorted((a, b) => a.start - b.start || b.end - a.end);
    this.sorted.forEach(({ start }, index) => this.parents.push(this.innermost(index - 1, start)));
  }

  /** The outermost comes first. */
  around(at: number): Range[] {
    const last = countBefore(this.sorted, ({ start }) => start <= at) - 1;
    const found: Range[] = [];
    for (let index = this.innermost(last, at); index >= 0; index = this.parents[index]!)
      found.unshift(this.sorted[index]!);
    return found;
  }

  private innermost(last: number, at: number): number {
    let index = last;
    while (index >= 0 && this.sorted[index]!.end <= at) index = this.parents[index]!;
    return index;
  }
}
