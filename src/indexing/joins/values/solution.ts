// The least solution of the rows of one part of the workspace, and the edges that it gives.
//
// It is kept from one run to the next, and an edit solves again only what its rows lead to.
import { isDeepStrictEqual } from 'node:util';
import { append, remember } from '../../../common/collections';
import { compareText } from '../../../common/order';
import type { SymbolId } from '../../../graph/model';
import type { PackedFile } from '../../../graph/packed/packed-file';
import type { JoinedEdge } from '../../../graph/rows';
import type { Term, UseSite } from '../../../graph/value-terms';
import { JoinedEdges } from '../joined-edges';
import { Cell, Solver } from './cells';
import { Classes, type ClassChanges } from './classes';
import { Flows, type CallSites } from './flows';
import { Program } from './program';
import { FileRows, ValueRow } from './rows';
import { gather, NONE } from './sets';
import { Targets, type Target } from './targets';
import { Values } from './values';

export interface SolutionLimits {
  /** How many values one parameter, field or result is followed for. It is a power of two. */
  maxValues: number;
  /** A use with more targets gets no edges. Keeping the first few would make the result depend on the order. */
  maxTargets: number;
}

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

export class Solution {
  /** As of the last `solve` that ended. It is the same array for as long as the edges are the same. */
  edges: JoinedEdge[] = [];
  rowCount = 0;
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
  private undoneCount = 0;

  constructor(
    files: readonly PackedFile[],
    private readonly limits: SolutionLimits,
  ) {
    const rows = files.map((packed) => new FileRows(packed));
    this.classes = new Classes(
      this.solver,
      rows.flatMap((each) => [...each.classes().values()]),
    );
    const { solver, classes, program } = this;
    this.flows = Flows.full({ solver, classes, program, values: new Values() }, limits.maxValues);
    this.targets = new Targets(this.flows, classes);
    for (const each of rows) this.replace(each.packed.path, each);
  }

  /** Takes in the files as they are now, for the next `solve`. Returns false if a new solution is needed. */
  update(files: readonly PackedFile[]): boolean {
    const paths = new Set(files.map(({ path }) => path));
    const changed = files.filter((packed) => this.files.get(packed.path)?.rows.packed !== packed);
    const changes = [
      ...changed.map((packed) => ({ path: packed.path, rows: new FileRows(packed) })),
      ...[...this.files.keys()].filter((path) => !paths.has(path)).map((path) => ({ path, rows: undefined })),
    ];
    const [names, classes] = [new Set<string>(), new Set<SymbolId>()];
    for (const { path, rows } of changes) this.replaceClasses(path, rows, { names, classes });
    for (const { path, rows } of changes) this.replace(path, rows);
    if (names.size) for (const file of this.files.values()) this.addAgain(file, names);
    for (const id of classes) this.flows.noteClassChange(id);
    // Cells that nothing reads any more are never freed, so a long series of edits ends in a fresh start too.
    return this.undoneCount <= this.rowCount;
  }

  /** Returns false if it has stopped at the deadline. */
  solve(deadline?: number): boolean {
    if (!this.solver.solve(deadline)) return false;
    for (const path of this.touched) {
      const file = this.files.get(path);
      if (!file) continue;
      const edges = this.edgesOf(file);
      if (isDeepStrictEqual(edges, file.edges)) continue;
      file.edges = edges;
      this.hasNewEdges = true;
    }
    this.touched.clear();
    if (this.hasNewEdges)
      this.edges = [...this.files].sort(([a], [b]) => compareText(a, b)).flatMap(([, file]) => file.edges);
    this.hasNewEdges = false;
    return true;
  }

  private replaceClasses(path: string, rows: FileRows | undefined, changes: ClassChanges): void {
    const [before, after] = [this.files.get(path)?.rows.classes(), rows?.classes()];
    for (const id of new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])]))
      this.classes.replace(id, after?.get(id), changes);
  }

  /** How the use of a member is solved, and whether at all, depends on which classes declare its name. */
  private addAgain({ rows, effects }: JoinedFile, names: ReadonlySet<string>): void {
    for (const position of rows.usesOf(names)) {
      const effect = effects[position];
      if (effect) this.undo(effect);
      effects[position] = this.add(rows, position);
      this.touched.add(rows.packed.path);
    }
    this.sharedUses.clear();
    this.sharedCalls.clear();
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
    if (!role || role === 'declares' || role === 'names') return undefined;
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
    const withinLimit = ({ items, overflowedAt }: Cell<Target>): readonly Target[] =>
      overflowedAt || items.length > this.limits.maxTargets ? NONE : items;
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
