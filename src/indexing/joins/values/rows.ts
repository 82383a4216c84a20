// The rows of the join, read in place. Most of what is passed and stored never leads to an open use, so a row's JSON is
// parsed only when the solver asks for it.
import type { SymbolId } from '../../../graph/model';
import type { PackedFile } from '../../../graph/packed/packed-file';
import type { PackedRows } from '../../../graph/packed/packed-rows';
import type { RowRole } from '../../../graph/rows';
import {
  headOf,
  termOf,
  type Arguments,
  type ClassDescription,
  type Head,
  type ImplicitMembers,
  type Term,
} from '../../../graph/value-terms';
import type { DeclaredClass } from './classes';

export const ROLES: readonly RowRole[] = ['declares', 'passes', 'holds', 'stores', 'uses', 'calls', 'names'];

/** The rows of one version of a file. Rows with the same key share its term, and so the cells that are made for that. */
export class FileRows {
  readonly table: PackedRows;
  /** By the key's number. */
  private readonly terms = new Map<number, Term>();

  constructor(readonly packed: PackedFile) {
    this.table = packed.rowsIn('value');
  }

  /** Undefined for a row that the join leaves out. */
  roleAt(position: number): RowRole | undefined {
    const role = this.table.roleAt(position);
    return ROLES.includes(role) && !this.table.isInTestAt(position) ? role : undefined;
  }

  headAt(position: number): Head {
    return headOf(this.table.keyAt(position));
  }

  termAt(position: number): Term {
    const number = this.table.keyNumberAt(position);
    let term = this.terms.get(number);
    if (!term) this.terms.set(number, (term = termOf(this.table.keyAt(position))));
    return term;
  }

  /** Two rows with the same content have the same effect on the solution. */
  contentAt(position: number): string {
    const { table } = this;
    return `${this.roleAt(position)} ${table.ownerAt(position)} ${table.keyAt(position)} ${table.targetKeyAt(position)}`;
  }

  /** The positions of the rows that use or call a member with one of these names. */
  usesOf(names: ReadonlySet<string>): number[] {
    const positions: number[] = [];
    for (let position = 0; position < this.table.count; position++) {
      const role = this.roleAt(position);
      const isUse = role === 'uses' || role === 'calls' || role === 'passes';
      if (isUse && names.has(this.headAt(position).member ?? '')) positions.push(position);
    }
    return positions;
  }

  /** Of several classes with one id, as in the branches of an `if`, the last counts. */
  classes(): Map<SymbolId, DeclaredClass> {
    const { table } = this;
    const classes = new Map<SymbolId, DeclaredClass>();
    // All classes of a file have the same implicit members.
    let implicit: ImplicitMembers | undefined;
    for (let position = 0; position < table.count; position++) {
      if (this.roleAt(position) !== 'declares') continue;
      implicit ??= JSON.parse(table.keyAt(position)) as ImplicitMembers;
      const description = JSON.parse(table.targetKeyAt(position)) as ClassDescription;
      const id = table.ownerAt(position);
      classes.set(id, { id, implicit, description });
    }
    return classes;
  }
}

/** A row that the solution refers to. It outlives edits to the rest of its file. */
export class ValueRow {
  private parsedTerm: Term | undefined = undefined;
  private parsedSecond: unknown = undefined;

  constructor(
    private rows: FileRows,
    private position: number,
  ) {}

  /** To be called when the file has a new version with the same row, so that the old version can be freed. */
  moveTo(rows: FileRows, position: number): void {
    this.rows = rows;
    this.position = position;
  }

  /** What is held, what is called, or the member that is stored into. */
  term(): Term {
    return (this.parsedTerm ??= this.rows.termAt(this.position));
  }

  /** Of a row that `passes`. */
  args(): Arguments {
    return this.second() as Arguments;
  }

  /** Of a row that `stores`. */
  stored(): Term {
    return this.second() as Term;
  }

  private second(): unknown {
    return (this.parsedSecond ??= JSON.parse(this.rows.table.targetKeyAt(this.position)));
  }
}
