// Sets of test files, as bits.
import type { GraphNode } from '../../graph/graph';
import type { Widening } from '../impact/model';
import type { Term } from './equations';

/** A set of test files. Its tag is the symbol that those tests can execute, or the reason why the term widens. */
export type Tests = Term<GraphNode | Widening>;

/**
 * Each file has two bits. The bit in the high half says that the file is selected, and the bit in the low half that it
 * would be selected without widening. Unions and intersections keep that meaning, so one solution gives both sets.
 */
export class TestSets {
  private readonly positions: ReadonlyMap<string, bigint>;
  private readonly half: bigint;

  /** @param files Sorted. */
  constructor(private readonly files: readonly string[]) {
    this.positions = new Map(files.map((path, index) => [path, BigInt(index)]));
    this.half = BigInt(files.length);
  }

  /** Paths that are not test files are left out. */
  of(paths: Iterable<string>): bigint {
    let bits = 0n;
    for (const path of paths) if (this.positions.has(path)) bits |= 1n << this.positions.get(path)!;
    return bits | (bits << this.half);
  }

  /** Every file, and none by widening alone. Nothing can add to this set. */
  get all(): bigint {
    return (1n << (2n * this.half)) - 1n;
  }

  /** All the high bits. Used as a guard, this marks the tests that pass it as selected by widening alone. */
  get allWidened(): bigint {
    return ((1n << this.half) - 1n) << this.half;
  }

  /** The high bits of the files that only widening selects. */
  widenedIn(bits: bigint): bigint {
    return bits & this.allWidened & ~(bits << this.half);
  }

  pathsOf(bits: bigint): string[] {
    const digits = (bits >> this.half).toString(2);
    return this.files.filter((_, index) => digits[digits.length - 1 - index] === '1');
  }
}
