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
// one, its readers cannot simply be computed again: cells that read each other in a cycle would keep each other's items
// alive. So every item has the *time* at which its cell gained it, and this invariant holds:
//
//   A cell's function gives each of the cell's items from the inputs and from older items alone.
//
// A reader of something that has shrunk is a *suspect*. Its function is *replayed* for each time at which it grew, seeing
// only what is older, and it loses the items that the replay does not give. Only then do its own readers become suspects,
// so the work ends where the loss ends. An overflow has a time too, and is checked in the same way. What is left is part
// of the least solution, and the suspects grow from there. This is "delete and rederive", with less deleted.
import { markAll, NONE, withItem, type Item } from './sets';

/** How deeply a read may compute other cells on the spot. Deeper ones wait in the queue, to spare the call stack. */
const MAX_DEPTH = 60;

/** What a cell keeps, and how much. */
export interface Room<T> {
  keeps(item: T): boolean;
  /** How much of the room an item takes up, where the whole is 1. */
  weigh(item: T): number;
}

export abstract class Readable {
  /** The cells that have read it. A cell that was computed several times may be listed as often. */
  readers: readonly Cell<Item>[] = NONE;
}

export class Input<T> extends Readable {
  items: readonly T[] = NONE;
}

export class Cell<T extends Item> extends Readable {
  /** The oldest first. Once the cell has overflowed they are what it held before, and only replays may see them. */
  items: readonly T[] = NONE;
  /** The time of each item. Times count from 1. */
  times: readonly number[] = NONE;
  /** The time at which it overflowed, or 0. */
  overflowedAt = 0;
  /** It has never been computed. */
  isNew = true;
  isQueued = false;
  private weight = 0;

  constructor(
    readonly compute: () => readonly T[],
    private readonly room?: Room<T>,
  ) {
    super();
  }

  /** Returns false, and adds none, if they are too many. */
  addAll(items: readonly T[], time: number): boolean {
    const added = this.newAmong(items);
    const weight = this.weight + this.weightOf(added);
    if (weight > 1) return false;
    this.weight = weight;
    for (let i = 0; i < added.length; i++) {
      this.items = withItem(this.items, added[i]!);
      this.times = withItem(this.times, time);
    }
    return true;
  }

  hasRoomFor(items: readonly T[]): boolean {
    return this.weight + this.weightOf(this.newAmong(items)) <= 1;
  }

  /** What it held just before a time, or undefined if it had overflowed. */
  before(time: number): readonly T[] | undefined {
    if (this.overflowedAt && this.overflowedAt < time) return undefined;
    let count = this.times.length;
    while (count && this.times[count - 1]! >= time) count--;
    return count === this.items.length ? this.items : this.items.slice(0, count);
  }

  /** Takes out the items of this time that are not among `found`. Returns whether there were any. */
  keepOnly(time: number, found: readonly T[]): boolean {
    const { items, times } = this;
    const mark = markAll(found);
    const isKept = (_: unknown, index: number): boolean => times[index] !== time || items[index]!.mark === mark;
    if (items.every(isKept)) return false;
    this.items = items.filter(isKept);
    this.times = times.filter(isKept);
    this.weight = this.weightOf(this.items);
    return true;
  }

  private newAmong(items: readonly T[]): readonly T[] {
    if (!items.length) return NONE;
    const mark = markAll(this.items);
    let added: readonly T[] = NONE;
    for (let i = 0; i < items.length; i++) {
      const item = items[i]!;
      if (item.mark === mark || this.room?.keeps(item) === false) continue;
      item.mark = mark;
      added = withItem(added, item);
    }
    return added;
  }

  private weightOf(items: readonly T[]): number {
    let weight = 0;
    for (let i = 0; this.room && i < items.length; i++) weight += this.room.weigh(items[i]!);
    return weight;
  }
}

export class Solver {
  /** The cell that is being computed has read one that overflowed, so the rest of its work is of no use. */
  isSpoilt = false;
  private queue: Cell<Item>[] = [];
  private reader: Cell<Item> | undefined;
  private depth = 0;
  private clock = 0;
  /** During a replay, the time that is replayed. Otherwise 0. */
  private replayed = 0;
  /** For each suspect, the time after which its items are in doubt. */
  private readonly suspects = new Map<Cell<Item>, number>();

  /** What a cell holds so far. The cell that is being computed is computed again if that grows. */
  read<T extends Item>(cell: Cell<T>): readonly T[] {
    const items = this.isSpoilt ? NONE : this.peek(cell);
    if (!items) this.isSpoilt = true;
    return items ?? NONE;
  }

  /** Gives undefined for a cell that has overflowed. The reader must then give all that any content could have given. */
  peek<T extends Item>(cell: Cell<T>): readonly T[] | undefined {
    if (cell.isNew && this.depth < MAX_DEPTH && !this.replayed) this.compute(cell);
    else if (cell.isNew) this.refresh(cell);
    this.noteReader(cell);
    if (this.replayed) return cell.before(this.replayed);
    return cell.overflowedAt ? undefined : cell.items;
  }

  watch<T>(input: Input<T>): readonly T[] {
    this.noteReader(input);
    return input.items;
  }

  /** Notes that the cell that is being computed depends on something. */
  noteReader(source: Readable): void {
    const { reader } = this;
    const { readers } = source;
    if (reader && (!readers.length || readers[readers.length - 1] !== reader))
      source.readers = withItem(readers, reader);
  }

  add<T>(input: Input<T>, item: T): void {
    input.items = withItem(input.items, item);
    this.refreshReaders(input);
  }

  /** Not while solving. */
  remove<T>(input: Input<T>, item: T): void {
    input.items = input.items.toSpliced(input.items.indexOf(item), 1);
    this.noteChange(input);
  }

  /** Has the next `solve` check all that was computed from an input. Not while solving. */
  noteChange(input: Readable): void {
    this.suspectReaders(input, 0);
  }

  /** Has the cell computed by the next `solve`. */
  refresh(cell: Cell<Item>): void {
    if (cell.isQueued || cell.overflowedAt) return;
    cell.isQueued = true;
    this.queue.push(cell);
  }

  /** Returns false if it has stopped at the deadline, a time of `performance.now`. The next call goes on from there. */
  solve(deadline = Infinity): boolean {
    // A map's iterator also gives the entries that are added meanwhile.
    for (const [cell, since] of this.suspects) {
      this.suspects.delete(cell);
      this.check(cell, since);
      if (performance.now() >= deadline) return false;
    }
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

  private refreshReaders({ readers }: Readable): void {
    for (let i = 0; i < readers.length; i++) this.refresh(readers[i]!);
  }

  private suspectReaders(source: Readable, since: number): void {
    source.readers = [...new Set(source.readers)];
    for (const reader of source.readers) this.suspects.set(reader, Math.min(since, this.suspects.get(reader) ?? since));
  }

  /** Restores the invariant for what a suspect gained after a time. */
  private check<T extends Item>(cell: Cell<T>, since: number): void {
    let firstLoss = 0;
    for (const time of new Set(cell.times)) {
      const found = time > since && this.replay(cell, time);
      if (found && cell.keepOnly(time, found)) firstLoss ||= time;
    }
    const found = cell.overflowedAt > since && this.replay(cell, cell.overflowedAt);
    if (found && cell.hasRoomFor(found)) {
      firstLoss ||= cell.overflowedAt;
      cell.overflowedAt = 0;
    }
    if (firstLoss) this.suspectReaders(cell, firstLoss);
    this.refresh(cell);
  }

  /** What a cell's function gives from what is older than a time. Undefined stands for "too many". */
  private replay<T extends Item>(cell: Cell<T>, time: number): readonly T[] | undefined {
    this.replayed = time;
    const items = this.run(cell);
    this.replayed = 0;
    return items;
  }

  private compute<T extends Item>(cell: Cell<T>): void {
    const before = cell.items.length;
    cell.isNew = cell.isQueued = false;
    const items = this.run(cell);
    const time = ++this.clock;
    if (!items || !cell.addAll(items, time)) {
      cell.overflowedAt = time;
      cell.isQueued = false;
    }
    if (cell.overflowedAt || cell.items.length > before) this.refreshReaders(cell);
  }

  /** Gives undefined if the cell's function has read a cell that overflowed. */
  private run<T extends Item>(cell: Cell<T>): readonly T[] | undefined {
    const { reader, isSpoilt } = this;
    this.isSpoilt = false;
    this.reader = cell;
    this.depth++;
    const items = cell.compute();
    const result = this.isSpoilt ? undefined : items;
    this.depth--;
    this.reader = reader;
    this.isSpoilt = isSpoilt;
    return result;
  }
}
