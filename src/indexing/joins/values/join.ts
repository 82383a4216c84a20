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
    const earlier = this.solutions;
    const taken = new Set<Solution>();
    const unsolved: UnsolvedPart[] = [];
    this.solutions = new Map();
    const parts = partsOf(rows.filesFor(ROLES));
    // Where a part has split, the largest piece keeps the solution.
    for (const { files, rowCount } of parts.toSorted((a, b) => b.rowCount - a.rowCount)) {
      if (rowCount > this.limits.maxRows) {
        unsolved.push({ file: files[0]!.path, files: files.length });
        continue;
      }
      const kept = largestOf(files.flatMap(({ path }) => earlier.get(path) ?? []).filter((each) => !taken.has(each)));
      if (kept) taken.add(kept);
      const solution = kept?.update(files) ? kept : new Solution(files, this.limits);
      for (const { path } of files) this.solutions.set(path, solution);
    }
    this.collectEdges(parts);
    return unsolved.length ? { edges: this.edges, unsolved } : { edges: this.edges };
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
