// A solver for sets that are defined in terms of each other.
//
// A *cell* is a set with a function that computes it from other cells. The function must be monotone: when the cells that
// it reads grow, it gives at least what it gave before. The solver notes which cells each one reads, and computes a
// cell again whenever one of those has grown. When nothing grows any more, each cell holds the least solution, and that
// is the same in whatever order the work was done.
//
// A cell can have a limit, past which it *overflows*: it stands for "too many", and so does every cell that reads it.
// That is monotone too, which keeping the first few items would not be.
//
// The solution is also kept up to date. When an *input* gains an item, the cells grow from where they are. When it loses
// one, the cells that were computed from it are emptied, and only those are solved again.
import { markAll, NONE, withItem, type Item } from './sets';

/** How deeply a read may compute other cells on the spot. Deeper ones wait in the queue, to spare the call stack. */
const MAX_DEPTH = 60;

/** What a cell keeps, and how much. */
export interface Room<T> {
  keeps(item: T): boolean;
  /** How much of the room an item takes up, where the whole is 1. */
  weigh(item: T): number;
}

abstract class Readable {
  /** The cells that have read it. A cell that was computed several times may be listed as often. */
  readers: readonly Cell<Item>[] = NONE;
}

export class Input<T> extends Readable {
  items: readonly T[] = NONE;
}

export class Cell<T extends Item> extends Readable {
  /** Empty once it has overflowed. */
  items: readonly T[] = NONE;
  hasOverflowed = false;
  /** It has not been computed since it was made or emptied. */
  isNew = true;
  isQueued = false;
  private weight = 0;

  constructor(
    readonly compute: () => readonly T[],
    private readonly room?: Room<T>,
  ) {
    super();
  }

  /** Returns false if they are too many. */
  addAll(items: readonly T[]): boolean {
    const mark = markAll(this.items);
    for (let i = 0; i < items.length; i++) {
      const item = items[i]!;
      if (item.mark === mark || this.room?.keeps(item) === false) continue;
      if (this.room && (this.weight += this.room.weigh(item)) > 1) return false;
      item.mark = mark;
      this.items = withItem(this.items, item);
    }
    return true;
  }

  empty(): void {
    this.items = NONE;
    this.weight = 0;
  }
}

export class Solver {
  /** The cell that is being computed has read one that overflowed, so the rest of its work is of no use. */
  isSpoilt = false;
  private queue: Cell<Item>[] = [];
  private reader: Cell<Item> | undefined;
  private depth = 0;

  /** What a cell holds so far. The cell that is being computed is computed again if that grows. */
  read<T extends Item>(cell: Cell<T>): readonly T[] {
    const items = this.isSpoilt ? NONE : this.peek(cell);
    if (!items) this.isSpoilt = true;
    return items ?? NONE;
  }

  /** Gives undefined for a cell that has overflowed. The reader must then give all that any content could have given. */
  peek<T extends Item>(cell: Cell<T>): readonly T[] | undefined {
    if (cell.isNew && this.depth < MAX_DEPTH) this.compute(cell);
    else if (cell.isNew) this.refresh(cell);
    this.noteReader(cell);
    return cell.hasOverflowed ? undefined : cell.items;
  }

  watch<T>(input: Input<T>): readonly T[] {
    this.noteReader(input);
    return input.items;
  }

  add<T>(input: Input<T>, item: T): void {
    input.items = withItem(input.items, item);
    this.refreshReaders(input);
  }

  /** Not while solving. */
  remove<T>(input: Input<T>, item: T): void {
    input.items = input.items.toSpliced(input.items.indexOf(item), 1);
    this.forget(input);
  }

  /** Empties the cells that were computed from an input, and has them computed again. Not while solving. */
  forget<T>(input: Input<T>): void {
    const pending: Readable[] = [input];
    for (let next = pending.pop(); next; next = pending.pop()) {
      for (const reader of next.readers) {
        if (reader.isNew) continue;
        reader.empty();
        reader.hasOverflowed = false;
        reader.isNew = true;
        this.refresh(reader);
        pending.push(reader);
      }
      next.readers = NONE;
    }
  }

  /** Has the cell computed by the next `solve`. */
  refresh(cell: Cell<Item>): void {
    if (cell.isQueued || cell.hasOverflowed) return;
    cell.isQueued = true;
    this.queue.push(cell);
  }

  /** Returns false if it has stopped at the deadline, a time of `performance.now`. The next call goes on from there. */
  solve(deadline = Infinity): boolean {
    while (this.queue.length) {
      const round = this.queue;
      this.queue = [];
      for (let i = 0; i < round.length; i++) {
        if (round[i]!.isQueued) this.compute(round[i]!);
        if (deadline === Infinity || performance.now() < deadline) continue;
        this.queue = round.slice(i + 1).concat(this.queue);
        return false;
      }
    }
    return true;
  }

  private noteReader(source: Readable): void {
    const { reader } = this;
    const { readers } = source;
    if (reader && (!readers.length || readers[readers.length - 1] !== reader))
      source.readers = withItem(readers, reader);
  }

  private refreshReaders({ readers }: Readable): void {
    for (let i = 0; i < readers.length; i++) this.refresh(readers[i]!);
  }

  private compute<T extends Item>(cell: Cell<T>): void {
    const { reader, isSpoilt } = this;
    const before = cell.items.length;
    cell.isNew = cell.isQueued = this.isSpoilt = false;
    this.reader = cell;
    this.depth++;
    const items = cell.compute();
    if (this.isSpoilt || !cell.addAll(items)) {
      cell.hasOverflowed = true;
      cell.isQueued = false;
      cell.empty();
    }
    this.depth--;
    this.reader = reader;
    this.isSpoilt = isSpoilt;
    if (cell.hasOverflowed || cell.items.length > before) this.refreshReaders(cell);
  }
}
