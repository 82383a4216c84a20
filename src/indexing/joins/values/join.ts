// The join of the `value` channel: it binds the uses in untyped code whose receiver comes from somewhere else.
//
// In `def store(place): place.save()`, the file says nothing of `place`. Its callers do, and so this join follows
// classes, instances and functions through arguments, fields, results and collections, and gives `store` a `likely`
// call of `Shelf.save` if some `Shelf` arrives there. The keys of its rows hold JSON (graph/value-terms.ts):
//
//   role       code                      owner        key                   targetKey
//   declares   class Shelf(Base): …      Shelf        its implicit members  its ancestors and members
//   passes     store(Shelf())                         the callee            the arguments
//   holds      self.place = place        Clerk.place  the value
//   holds      return Shelf()            make         the value
//   stores     clerk.place = shelf                    the member            the value
//   uses       place.size                             the member            what the linker has bound there
//   calls      place.save(), make()()                 the callee            what the linker has bound there
//   names      from shelves import Shelf              the other files that its rows name; it comes last
//
// Where a key holds a member or a callee, the name stands before the JSON (`headedKey`).
//
// ./flows.ts works out what everything may hold, and ./targets.ts what a use then depends on. The result is the least
// solution of the rows, so their order cannot matter. Values may also arrive from tests and from outside code, so a use
// that is bound here stays unresolved as well, and keeps its gap.
//
// Each part of the workspace (./parts.ts) is solved by itself (./solution.ts), so a member's name means nothing in another.
import type { PackedFile } from '../../../graph/packed/packed-file';
import type { JoinedEdge, JoinResult, UnsolvedPart } from '../../../graph/rows';
import type { RowSet } from '../row-set';
import { partsOf, type Part } from './parts';
import { ROLES } from './rows';
import { Solution, type SolutionLimits } from './solution';

export interface ValueLimits extends SolutionLimits {
  /** A part with more rows gets no edges, as solving takes more than in step with them. Its uses stay gaps. */
  maxRows: number;
}

export const VALUE_LIMITS: ValueLimits = { maxValues: 128, maxTargets: 64, maxRows: 100_000 };

export class ValueJoin {
  /** By the path of a file, the solution of its part. */
  private solutions = new Map<string, Solution>();
  private edgesByPart: JoinedEdge[][] = [];
  /** It is the same array for as long as the edges are the same. */
  private edges: JoinedEdge[] = [];

  constructor(private readonly limits = VALUE_LIMITS) {}

  join(rows: RowSet): JoinResult {
    const parts = partsOf(rows.filesFor(ROLES));
    const largestFirst = parts.toSorted((a, b) => b.rowCount - a.rowCount);
    for (const solution of this.takeIn(largestFirst)) solution.solve();
    this.collectEdges(parts);
    const unsolved = largestFirst
      .filter(({ rowCount }) => rowCount > this.limits.maxRows)
      .map(({ files }): UnsolvedPart => ({ file: files[0]!.path, files: files.length }));
    return unsolved.length ? { edges: this.edges, unsolved } : { edges: this.edges };
  }

  /**
   * Solves for these files in advance, so that a later `join` has only an edit's rows to solve. The function that it returns
   * works until a deadline, and says whether all is done. It must not be called after a `join`.
   */
  prepare(files: readonly PackedFile[]): (deadline: number) => boolean {
    const solutions = this.takeIn(partsOf(files).sort((a, b) => b.rowCount - a.rowCount));
    return (deadline) => solutions.every((solution) => solution.solve(deadline));
  }

  /** Gives each part that is not too large a solution with its rows. Where a part has split, the first piece keeps the old one. */
  private takeIn(parts: readonly Part[]): Solution[] {
    const earlier = this.solutions;
    const taken = new Set<Solution>();
    this.solutions = new Map();
    for (const { files, rowCount } of parts) {
      if (rowCount > this.limits.maxRows) continue;
      const kept = largestOf(files.flatMap(({ path }) => earlier.get(path) ?? []).filter((each) => !taken.has(each)));
      if (kept) taken.add(kept);
      const solution = kept?.update(files) ? kept : new Solution(files, this.limits);
      for (const { path } of files) this.solutions.set(path, solution);
    }
    return [...new Set(this.solutions.values())];
  }

  private collectEdges(parts: readonly Part[]): void {
    const before = this.edgesByPart;
    const now = parts
      .map(({ files }) => this.solutions.get(files[0]!.path)?.edges ?? [])
      .filter(({ length }) => length);
    if (now.length !== before.length || now.some((edges, index) => edges !== before[index])) this.edges = now.flat();
    this.edgesByPart = now;
  }
}

function largestOf(solutions: readonly Solution[]): Solution | undefined {
  return solutions.length ? solutions.reduce((a, b) => (b.rowCount > a.rowCount ? b : a)) : undefined;
}
