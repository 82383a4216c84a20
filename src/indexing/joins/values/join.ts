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
import { groupBy, remember } from '../../../common/collections';
import { compareText } from '../../../common/order';
import type { PackedFile } from '../../../graph/packed/packed-file';
import type { JoinedEdge, JoinResult, JoinRow, RowRole } from '../../../graph/rows';
import {
  headOf,
  termOf,
  type Arguments,
  type ClassDescription,
  type ImplicitMembers,
  type Term,
  type UseSite,
} from '../../../graph/value-terms';
import { JoinedEdges } from '../joined-edges';
import type { RowSet } from '../row-set';
import { Cell, Solver } from './cells';
import { Classes, type DeclaredClass } from './classes';
import { Flows } from './flows';
import { Program, type Undo } from './program';
import { gather, NONE } from './sets';
import { Targets, type Target } from './targets';
import { Values } from './values';

const ROLES: readonly RowRole[] = ['declares', 'passes', 'holds', 'stores', 'uses', 'calls'];

export interface ValueLimits {
  /** How many values one parameter, field or result is followed for. It is a power of two. */
  maxValues: number;
  /** A use with more targets gets no edges. Keeping the first few would make the result depend on the order. */
  maxTargets: number;
}

export const VALUE_LIMITS: ValueLimits = { maxValues: 128, maxTargets: 64 };

/** What a row has added to the solution. */
interface Effect {
  undos: Undo[];
  targets?: Cell<Target>[];
}

interface JoinedFile {
  packed: PackedFile;
  rows: JoinRow[];
  /** The effect of each row. */
  effects: (Effect | undefined)[];
  edges: JoinedEdge[];
}

export class ValueJoin {
  private solution: Solution | undefined;

  constructor(private readonly limits = VALUE_LIMITS) {}

  join(rows: RowSet): JoinResult {
    const files = rows.filesFor(ROLES);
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
  /** While a file's rows are added: by key, the effects that its uses and its calls can share. */
  private readonly sharedUses = new Map<string, Effect>();
  private readonly sharedCalls = new Map<string, Effect>();
  private rowCount = 0;
  private undoneCount = 0;

  constructor(
    files: readonly PackedFile[],
    private readonly limits: ValueLimits,
  ) {
    const rows = files.map(rowsOf);
    this.classes = new Classes(rows.flatMap(classesIn));
    const { solver, classes, program } = this;
    this.flows = Flows.full({ solver, classes, program, values: new Values() }, limits.maxValues);
    this.targets = new Targets(this.flows, classes);
    files.forEach((packed, index) => this.replace(packed, rows[index]!));
    this.solve();
  }

  /** Returns false if a new solution is needed. */
  update(files: readonly PackedFile[]): boolean {
    const paths = new Set(files.map(({ path }) => path));
    const changed = files.filter((packed) => this.files.get(packed.path)?.packed !== packed);
    const removed = [...this.files.values()].filter(({ packed }) => !paths.has(packed.path));
    const changes = [
      ...changed.map((packed) => ({ packed, rows: rowsOf(packed) })),
      ...removed.map(({ packed }) => ({ packed, rows: [] })),
    ];
    for (const { packed, rows } of changes) {
      if (!isDeepStrictEqual(classesIn(rows), classesIn(this.files.get(packed.path)?.rows ?? []))) return false;
      this.replace(packed, rows);
    }
    // Cells that nothing reads any more are never freed, so a long series of edits ends in a fresh start too.
    if (this.undoneCount > this.rowCount) return false;
    this.solve();
    return true;
  }

  private solve(): void {
    this.solver.solve();
    let isSame = true;
    for (const path of this.touched) {
      const file = this.files.get(path);
      if (!file) continue;
      const edges = this.edgesOf(file);
      isSame &&= isDeepStrictEqual(edges, file.edges);
      file.edges = edges;
      if (!file.rows.length) this.files.delete(path);
    }
    this.touched.clear();
    if (!isSame) this.edges = [...this.files].sort(([a], [b]) => compareText(a, b)).flatMap(([, file]) => file.edges);
  }

  private replace(packed: PackedFile, rows: JoinRow[]): void {
    const { path } = packed;
    const before = this.files.get(path);
    // A row that the file had before keeps its effect, wherever it has moved.
    const leftOver = groupBy(before?.rows.keys() ?? [], (index) => contentOf(before!.rows[index]!));
    const effects = rows.map((row) => {
      const index = before && leftOver.get(contentOf(row))?.pop();
      return index === undefined ? this.add(row) : before!.effects[index];
    });
    for (const index of [...leftOver.values()].flat()) {
      for (const undo of before!.effects[index]?.undos ?? NONE) undo();
      this.undoneCount++;
    }
    this.sharedUses.clear();
    this.sharedCalls.clear();
    this.rowCount += rows.length - (before?.rows.length ?? 0);
    this.files.set(path, { packed, rows, effects, edges: before?.edges ?? [] });
    this.touched.add(path);
  }

  private add({ role, owner, key, targetKey, file }: JoinRow): Effect | undefined {
    const { program } = this;
    if (role === 'declares') return undefined;
    if (role === 'holds')
      return {
        undos: [
          program.held.add(
            owner,
            once(() => JSON.parse(key) as Term),
          ),
        ],
      };
    if (role === 'stores') {
      const [member, value] = [termOf(key), JSON.parse(targetKey) as Term];
      return member[0] === 'member'
        ? { undos: [program.stores.add(member[2], { object: member[1], value })] }
        : undefined;
    }
    // Most members that inference could not find are those of strings, collections and libraries.
    const head = headOf(key);
    if (head.member !== undefined && !this.classes.declares(head.member)) return undefined;
    if (role === 'passes') {
      const call = { callee: once(() => termOf(key)), args: once(() => JSON.parse(targetKey) as Arguments) };
      return { undos: this.flows.addCall(call, head) };
    }
    const shared = role === 'calls' ? this.sharedCalls : this.sharedUses;
    return remember(shared, key, () => this.addUse(termOf(key), role === 'calls', file));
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
    return { undos: [], targets };
  }

  private edgesOf({ rows, effects }: JoinedFile): JoinedEdge[] {
    const edges = new JoinedEdges();
    rows.forEach((row, index) => {
      const cells = effects[index]?.targets ?? NONE;
      const targets = gather(cells, ({ items }) => (items.length > this.limits.maxTargets ? NONE : items));
      if (!targets.length) return;
      const [kind, ...linked] = JSON.parse(row.targetKey) as UseSite;
      for (const { id, reach } of targets) {
        if (linked.includes(id) || (id === row.from && kind !== 'calls')) continue;
        const edge = { kind, from: row.from, to: id, confidence: 'likely' } as const;
        edges.add(
          reach === 'passed' ? { ...edge, isIndirect: true } : reach === 'super' ? { ...edge, isStatic: true } : edge,
          row,
        );
      }
    });
    return edges.sorted();
  }
}

function rowsOf(file: PackedFile): JoinRow[] {
  const table = file.rowsIn('value');
  const rows = Array.from({ length: table.count }, (_, position) => table.joinRowAt(position));
  return rows.filter(({ role, isInTest }) => !isInTest && ROLES.includes(role));
}

function contentOf({ role, owner, key, targetKey }: JoinRow): string {
  return `${role} ${owner} ${key} ${targetKey}`;
}

function classesIn(rows: readonly JoinRow[]): DeclaredClass[] {
  return rows
    .filter(({ role }) => role === 'declares')
    .map(({ owner, key, targetKey }) => ({
      id: owner,
      implicit: JSON.parse(key) as ImplicitMembers,
      description: JSON.parse(targetKey) as ClassDescription,
    }));
}

/** Most of what is passed and stored never leads to an open use, and so is never parsed. */
function once<T>(parse: () => T): () => T {
  let parsed: T | undefined;
  return () => (parsed ??= parse());
}
