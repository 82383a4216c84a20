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
//
// Where a key holds a member or a callee, the name stands before the JSON (`headedKey`).
//
// ./flows.ts works out what everything may hold, and ./targets.ts what a use then depends on. The result is the least
// solution of the rows, so their order cannot matter. Values may also arrive from tests and from outside code, so a use
// that is bound here stays unresolved as well, and keeps its gap.
//
// The solution is kept from one run to the next, and an edit solves again only what its rows lead to. An edit that
// changes a class's bases or its list of members starts afresh, since member lookup is not part of the solution.
import { isDeepStrictEqual } from 'node:util';
import { append, remember } from '../../../common/collections';
import { compareText } from '../../../common/order';
import type { PackedFile } from '../../../graph/packed/packed-file';
import type { JoinedEdge, JoinResult } from '../../../graph/rows';
import type { Term, UseSite } from '../../../graph/value-terms';
import { JoinedEdges } from '../joined-edges';
import type { RowSet } from '../row-set';
import { Cell, Solver } from './cells';
import { Classes } from './classes';
import { Flows, type CallSites } from './flows';
import { Program } from './program';
import { FileRows, ROLES, ValueRow } from './rows';
import { gather, NONE } from './sets';
import { Targets, type Target } from './targets';
import { Values } from './values';

export interface ValueLimits {
  /** How many values one parameter, field or result is followed for. It is a power of two. */
  maxValues: number;
  /** A use with more targets gets no edges. Keeping the first few would make the result depend on the order. */
  maxTargets: number;
  /** A workspace with more rows gets no edges, as solving takes more than in step with them. Its uses stay gaps. */
  maxRows: number;
}

export const VALUE_LIMITS: ValueLimits = { maxValues: 128, maxTargets: 64, maxRows: 100_000 };

/** What a row has added to the solution. */
type Effect =
  | { kind: 'held' | 'stores'; row: ValueRow; key: string }
  | { kind: 'call'; row: ValueRow; sites: CallSites }
  | { kind: 'use'; targets: Cell<Target>[] };

interface JoinedFile {
  rows: FileRows;
  /** The effect of each row, by its position. */
  effects: (Effect | undefined)[];
  edges: JoinedEdge[];
}

export class ValueJoin {
  private solution: Solution | undefined;

  constructor(private readonly limits = VALUE_LIMITS) {}

  join(rows: RowSet): JoinResult {
    const files = rows.filesFor(ROLES);
    if (files.reduce((sum, file) => sum + file.rowsIn('value').count, 0) > this.limits.maxRows) {
      this.solution = undefined;
      return { edges: [] };
    }
    if (!this.solution?.update(files)) this.solution = new Solution(files, this.limits);
    return { edges: this.solution.edges };
  }
}

class Solution {
  /** It is the same array for as long as the edges are the same. */
  edges: JoinedEdge[] = [];
  private readonly solver = new Solver();
  private readonly program = new Program(this.solver);
  private readonly classes: Classes;
  private readonly flows: Flows;
  private readonly targets: Targets;
  private readonly files = new Map<string, JoinedFile>();
  /** The files whose edges may have changed. */
  private readonly touched = new Set<string>();
  /** While a file's rows are added: by the number of a key, the effects that its uses and its calls can share. */
  private readonly sharedUses = new Map<number, Effect>();
  private readonly sharedCalls = new Map<number, Effect>();
  private hasNewEdges = false;
  private rowCount = 0;
  private undoneCount = 0;

  constructor(
    files: readonly PackedFile[],
    private readonly limits: ValueLimits,
  ) {
    const rows = files.map((packed) => new FileRows(packed));
    this.classes = new Classes(rows.flatMap((each) => each.classes()));
    const { solver, classes, program } = this;
    this.flows = Flows.full({ solver, classes, program, values: new Values() }, limits.maxValues);
    this.targets = new Targets(this.flows, classes);
    for (const each of rows) this.replace(each.packed.path, each);
    this.solve();
  }

  /** Returns false if a new solution is needed. */
  update(files: readonly PackedFile[]): boolean {
    const paths = new Set(files.map(({ path }) => path));
    const changed = files.filter((packed) => this.files.get(packed.path)?.rows.packed !== packed);
    const changes = [
      ...changed.map((packed) => ({ path: packed.path, rows: new FileRows(packed) })),
      ...[...this.files.keys()].filter((path) => !paths.has(path)).map((path) => ({ path, rows: undefined })),
    ];
    for (const { path, rows } of changes) {
      if (!isDeepStrictEqual(rows?.classes() ?? [], this.files.get(path)?.rows.classes() ?? [])) return false;
      this.replace(path, rows);
    }
    // Cells that nothing reads any more are never freed, so a long series of edits ends in a fresh start too.
    if (this.undoneCount > this.rowCount) return false;
    this.solve();
    return true;
  }

  private solve(): void {
    this.solver.solve();
    for (const path of this.touched) {
      const file = this.files.get(path);
      if (!file) continue;
      const edges = this.edgesOf(file);
      this.hasNewEdges ||= !isDeepStrictEqual(edges, file.edges);
      file.edges = edges;
    }
    this.touched.clear();
    if (this.hasNewEdges)
      this.edges = [...this.files].sort(([a], [b]) => compareText(a, b)).flatMap(([, file]) => file.edges);
    this.hasNewEdges = false;
  }

  /** @param rows Undefined for a file that is gone. */
  private replace(path: string, rows: FileRows | undefined): void {
    const before = this.files.get(path);
    // A row that the file had before keeps its effect, wherever it has moved.
    const leftOver = new Map<string, Effect[]>();
    before?.effects.forEach((effect, position) => effect && append(leftOver, before.rows.contentAt(position), effect));
    const effects: JoinedFile['effects'] = [];
    for (let position = 0; rows && position < rows.table.count; position++) {
      const kept = before && leftOver.get(rows.contentAt(position))?.pop();
      if (kept && kept.kind !== 'use') kept.row.moveTo(rows, position);
      effects.push(kept ?? this.add(rows, position));
    }
    for (const effect of [...leftOver.values()].flat()) this.undo(effect);
    this.sharedUses.clear();
    this.sharedCalls.clear();
    this.rowCount += effects.length - (before?.effects.length ?? 0);
    if (rows) {
      this.files.set(path, { rows, effects, edges: before?.edges ?? [] });
      this.touched.add(path);
    } else {
      this.files.delete(path);
      this.hasNewEdges ||= before!.edges.length > 0;
    }
  }

  private add(rows: FileRows, position: number): Effect | undefined {
    const role = rows.roleAt(position);
    if (!role || role === 'declares') return undefined;
    if (role === 'holds') return this.addToGroup('held', rows.table.ownerAt(position), new ValueRow(rows, position));
    if (role === 'stores') {
      const member = rows.termAt(position);
      return member[0] === 'member' ? this.addToGroup('stores', member[2], new ValueRow(rows, position)) : undefined;
    }
    // Most members that inference could not find are those of strings, collections and libraries.
    const head = rows.headAt(position);
    if (head.member !== undefined && !this.classes.declares(head.member)) return undefined;
    if (role === 'passes') {
      const row = new ValueRow(rows, position);
      return { kind: 'call', row, sites: this.flows.addCall(row, head) };
    }
    const shared = role === 'calls' ? this.sharedCalls : this.sharedUses;
    return remember(shared, rows.table.keyNumberAt(position), () =>
      this.addUse(rows.termAt(position), role === 'calls', rows.packed.path),
    );
  }

  private addToGroup(kind: 'held' | 'stores', key: string, row: ValueRow): Effect {
    this.program[kind].add(key, row);
    return { kind, row, key };
  }

  private undo(effect: Effect): void {
    if (effect.kind === 'call') this.flows.removeCall(effect.sites);
    else if (effect.kind !== 'use') this.program[effect.kind].remove(effect.key, effect.row);
    this.undoneCount++;
  }

  private addUse(term: Term, isCall: boolean, file: string): Effect {
    const targets = this.targets.waysOf(term, isCall).map(
      (find) =>
        new Cell(() => {
          this.touched.add(file);
          return find();
        }),
    );
    for (const cell of targets) this.solver.refresh(cell);
    return { kind: 'use', targets };
  }

  private edgesOf({ rows: { table, packed }, effects }: JoinedFile): JoinedEdge[] {
    const edges = new JoinedEdges();
    const withinLimit = ({ items }: Cell<Target>): readonly Target[] =>
      items.length > this.limits.maxTargets ? NONE : items;
    effects.forEach((effect, position) => {
      const targets = effect?.kind === 'use' ? gather(effect.targets, withinLimit) : NONE;
      if (!targets.length) return;
      const [kind, ...linked] = JSON.parse(table.targetKeyAt(position)) as UseSite;
      const from = table.fromAt(position);
      for (const { id, reach } of targets) {
        if (linked.includes(id) || (id === from && kind !== 'calls')) continue;
        const edge = { kind, from, to: id, confidence: 'likely' } as const;
        edges.add(
          reach === 'passed' ? { ...edge, isIndirect: true } : reach === 'super' ? { ...edge, isStatic: true } : edge,
          { file: packed.path, position },
        );
      }
    });
    return edges.sorted();
  }
}
