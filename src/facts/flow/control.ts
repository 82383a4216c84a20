import { remember } from '../../common/collections';
import type { Value } from './ir';
import type { Block } from './variables';

interface JumpTarget {
  labels: readonly string[];
  /** False for a labelled block, which only a `break` with its label can leave. */
  isBreakable: boolean;
  end: Block;
  next: Block | undefined;
}

interface Guard {
  /** Where control goes when something throws, and the value that takes what is thrown. */
  block: Block;
  thrown: Value;
  /** For a `finally`: how many jump targets are outside it, and the jumps that pass through it. */
  cleanup?: { depth: number; jumps: (() => void)[] };
}

/** Copies the blocks from `first` to `last`, with `before` as the only way into them. */
function copyOf(last: Block, first: Block, before: Block): Block {
  const copies = new Map<Block, Block>();
  const copy = (block: Block): Block =>
    remember(copies, block, () => ({ before: [], original: block.original ?? block }));
  const end = copy(last);
  for (const [block, made] of copies) made.before = block === first ? [before] : block.before.map(copy);
  return end;
}

/** Builds the control-flow graph of one function, as blocks that know their predecessors. */
export class Control {
  block: Block = { before: [] };
  private readonly targets: JumpTarget[] = [];
  private readonly guards: Guard[] = [];
  private readonly labelled = new Map<string, Block>();

  constructor(private readonly uncaught: Value) {}

  /** The value that receives whatever is thrown at the current point. */
  get handler(): Value {
    return this.guards.at(-1)?.thrown ?? this.uncaught;
  }

  /** Anything may throw, so a handler sees the variables as they are before and after each assignment. */
  aroundWrite(write: () => void): void {
    if (!this.guards.length) return write();
    this.follow(this.block);
    write();
    this.guards.at(-1)!.block.before.push(this.block);
    this.follow(this.block);
  }

  follow(...before: Block[]): void {
    this.block = { before };
  }

  /** Starts an unreachable block, as after `return` and `throw`. */
  leave(): void {
    this.follow();
  }

  /** Lowers branches of which exactly one runs. */
  either(...branches: (() => void)[]): void {
    const start = this.block;
    const ends = branches.map((branch) => {
      this.follow(start);
      branch();
      return this.block;
    });
    this.follow(...ends);
  }

  maybe(branch: () => void): void {
    this.either(branch, () => {});
  }

  /** Runs `test`, then leaves by `otherwise` or runs `body` and `step` and starts again. */
  loop(
    parts: { test?(): void; body(): void; step?(): void; otherwise?(): void; isEndless?: boolean },
    labels: string[] = [],
  ): void {
    this.follow(this.block);
    const head = this.block;
    parts.test?.();
    const tested = this.block;
    const [end, next]: [Block, Block] = [{ before: [] }, { before: [] }];
    this.follow(tested);
    this.within({ labels, isBreakable: true, end, next }, parts.body);
    this.enter(next);
    parts.step?.();
    head.before.push(this.block);
    this.follow(...(parts.isEndless ? [] : [tested]));
    parts.otherwise?.();
    this.enter(end);
  }

  /** A `switch`, or a labelled statement. */
  breakable(labels: string[], isBreakable: boolean, body: () => void): void {
    const end: Block = { before: [] };
    this.within({ labels, isBreakable, end, next: undefined }, body);
    this.enter(end);
  }

  jump(kind: 'break' | 'continue', label?: string): void {
    const depth = this.targets.findLastIndex(({ labels, isBreakable, next }) =>
      label ? labels.includes(label) : kind === 'break' ? isBreakable : next,
    );
    const target = this.targets[depth];
    if (target) this.jumpTo((kind === 'continue' && target.next) || target.end, depth);
    this.leave();
  }

  /** Starts the block that a `goto` with this label leads to. */
  label(name: string): void {
    const block = this.blockLabelled(name);
    this.enter(block);
    this.follow(block);
  }

  goTo(label: string): void {
    const block = this.blockLabelled(label);
    // The label may lie inside the `finally` blocks around this, or outside.
    block.before.push(this.block);
    this.jumpTo(block, -1);
    this.leave();
  }

  /**
   * `try`/`catch`: `handle` may start from any point in `body`. `otherwise` runs, unguarded, if `body` does not throw.
   */
  attempt(thrown: Value, body: () => void, handle: () => void, otherwise?: () => void): void {
    const guard = this.guarded({ block: { before: [] }, thrown }, body);
    otherwise?.();
    const end = this.block;
    this.block = guard.block;
    handle();
    this.follow(end, this.block);
  }

  /** `cleanUp` runs however `body` ends. */
  finally(body: () => void, cleanUp: () => void): void {
    const cleanup = { depth: this.targets.length, jumps: [] as (() => void)[] };
    const guard = this.guarded({ block: { before: [] }, thrown: this.handler, cleanup }, body);
    const end = this.block;
    this.enter(guard.block);
    cleanUp();
    for (const jump of cleanup.jumps) jump();
    // The code after it runs only if `body` completed, so it does not see the assignments that `body` overwrote.
    this.follow(copyOf(this.block, guard.block, end));
  }

  private blockLabelled(name: string): Block {
    return remember(this.labelled, name, () => ({ before: [] }));
  }

  private guarded(guard: Guard, body: () => void): Guard {
    guard.block.before.push(this.block);
    // An exception that this guard does not catch goes on to the enclosing guard.
    this.guards.at(-1)?.block.before.push(guard.block);
    this.follow(this.block);
    this.guards.push(guard);
    body();
    this.guards.pop();
    this.follow(this.block);
    return guard;
  }

  private jumpTo(block: Block, depth: number): void {
    const cleanup = this.guards.findLast((guard) => guard.cleanup && guard.cleanup.depth > depth)?.cleanup;
    if (cleanup) cleanup.jumps.push(() => this.jumpTo(block, depth));
    else block.before.push(this.block);
  }

  private within(target: JumpTarget, body: () => void): void {
    this.targets.push(target);
    body();
    this.targets.pop();
  }

  private enter(block: Block): void {
    block.before.push(this.block);
    this.block = block;
  }
}
