// The join of the `callback` channel: functions that are passed to a parameter and called there.
//
//   role       code                      owner     key      target   targetKey
//   passes     retry(load)               retry     0        load
//   forwards   sync(job) { retry(job) }  sync      0 job    retry    0
//   calls      retry(f) { f() }          retry     0 f
//   overrides  Sub.run overrides it      Base.run           Sub.run
//
// An argument's key is its position or its keyword. A parameter's key lists both, since a caller may use either.
//
// An *inlet* is one way into a function: the function, an argument's key, and whether the call dispatches. The join
// finds the least sets of functions, one for each inlet, that satisfy the rows: an inlet holds what is passed to it, and
// all that is held by the inlets that lead to it. It visits only the inlets that some function reaches.
//
// An inlet that would hold more than the limit holds "too many", and so does every inlet that it leads to. Those give no
// edges. Keeping the first few instead would make the result depend on the order of the rows. No dependent is lost
// by this, since whoever passes a function references it, and a call of a parameter stays a gap, joined or not.
import { remember } from '../../common/collections';
import type { SymbolId } from '../../graph/model';
import type { JoinResult, JoinRow } from '../../graph/rows';
import { JoinedEdges } from './joined-edges';
import type { RowSet } from './row-set';

/** How many different functions one parameter is followed for. */
export const MAX_FUNCTIONS = 100;

interface Inlet {
  readonly owner: SymbolId;
  readonly key: string;
  readonly isStatic: boolean;
  /** It stops growing at one more than the limit, which stands for "too many". */
  readonly functions: Set<SymbolId>;
  /** The rows that call the parameter. */
  readonly calls: JoinRow[];
  /** Where its functions go on to, with the row if that is a `forwards`. */
  readonly next: { inlet: Inlet; row?: JoinRow }[];
  readonly previous: Inlet[];
}

export function joinCallbacks(rows: RowSet, maxFunctions = MAX_FUNCTIONS): JoinResult {
  const edges = new JoinedEdges();
  const passes = rows.withRole('passes');
  // What a test passes says nothing about the product, and must not use up the limit there. It is followed apart, and
  // only through test code.
  for (const inTests of [false, true]) {
    const inlets = new Inlets(rows, (row) => !inTests || row.isInTest);
    for (const { owner, key, isStatic, target, isInTest } of passes) {
      if (isInTest === inTests) spread(target, inlets.reach(owner, key, isStatic), maxFunctions);
    }
    addEdges(inlets.leadingToCalls(), maxFunctions, edges);
  }
  return { edges: edges.sorted() };
}

/** The inlets that have been reached, and the ways between them. */
class Inlets {
  private readonly byKey = new Map<string, Inlet>();
  private readonly unexplored: Inlet[] = [];

  constructor(
    private readonly rows: RowSet,
    private readonly follows: (row: JoinRow) => boolean,
  ) {}

  /** Also makes every inlet that this one leads to, without recursion, since a chain can be of any length. */
  reach(owner: SymbolId, key: string, isStatic: boolean): Inlet {
    const inlet = this.inlet(owner, key, isStatic);
    while (this.unexplored.length) this.explore(this.unexplored.pop()!);
    return inlet;
  }

  leadingToCalls(): Set<Inlet> {
    const found = new Set([...this.byKey.values()].filter(({ calls }) => calls.length));
    for (const { previous } of found) for (const inlet of previous) found.add(inlet);
    return found;
  }

  private inlet(owner: SymbolId, key: string, isStatic: boolean): Inlet {
    return remember(this.byKey, `${isStatic} ${key} ${owner}`, () => {
      const inlet: Inlet = { owner, key, isStatic, functions: new Set(), calls: [], next: [], previous: [] };
      this.unexplored.push(inlet);
      return inlet;
    });
  }

  private explore(inlet: Inlet): void {
    const { owner, key, isStatic } = inlet;
    const leadTo = (next: Inlet, row?: JoinRow): void => {
      inlet.next.push({ inlet: next, row });
      next.previous.push(inlet);
    };
    if (isStatic) {
      for (const row of this.rows.about(owner, ['calls', 'forwards']).filter(this.follows)) {
        if (!row.key.split(' ').includes(key)) continue;
        if (row.role === 'calls') inlet.calls.push(row);
        else leadTo(this.inlet(row.target, row.targetKey, row.isStatic), row);
      }
    } else {
      // A call that dispatches runs the member's own body or an override's.
      leadTo(this.inlet(owner, key, true));
      for (const { target } of this.rows.about(owner, ['overrides']).filter(this.follows))
        leadTo(this.inlet(target, key, false));
    }
  }
}

/** Adds a function to an inlet and to all that it leads to. Those behind an inlet with too many have too many as well. */
function spread(passed: SymbolId, start: Inlet, maxFunctions: number): void {
  const pending = [start];
  while (pending.length) {
    const { functions, next } = pending.pop()!;
    if (functions.size > maxFunctions || functions.has(passed)) continue;
    functions.add(passed);
    for (const { inlet } of next) pending.push(inlet);
  }
}

/** A call of the parameter calls its functions. Whatever only carries them towards a call references them. */
function addEdges(leadingToCalls: ReadonlySet<Inlet>, maxFunctions: number, edges: JoinedEdges): void {
  for (const { functions, calls, next } of leadingToCalls) {
    if (functions.size > maxFunctions) continue;
    const forwards = next.flatMap(({ inlet, row }) => (row && leadingToCalls.has(inlet) ? row : []));
    for (const row of [...calls, ...forwards]) {
      for (const to of functions) {
        const edge = { to, confidence: 'likely', isIndirect: true } as const;
        edges.add({ kind: row.role === 'calls' ? 'calls' : 'references', from: row.from, ...edge }, row);
        // A nested function uses the parameter of the function around it.
        if (row.from !== row.owner) edges.add({ kind: 'references', from: row.owner, ...edge }, row);
      }
    }
  }
}
