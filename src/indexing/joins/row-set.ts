import { RelatedFolders } from '../../common/related-folders';
import { Chains } from '../../graph/chains';
import type { SymbolId } from '../../graph/model';
import { writeKey } from '../../graph/packed/keys';
import type { PackedFile } from '../../graph/packed/packed-file';
import type { PackedRows } from '../../graph/packed/packed-rows';
import type { Channel, JoinRow, RowRole } from '../../graph/rows';

const soughtKey = new Int32Array(2);

/** What a join asked for. A row that has none of these roles and none of these owners cannot have changed its result. */
export interface RowReads {
  roles: RowRole[];
  /** As `PackedRows.ownerHashAt` gives them, ascending. */
  ownerHashes: number[];
}

interface RowIndex {
  /** By row, counting from 1: the table that holds it, and its position there. */
  tables: PackedRows[];
  positions: Int32Array;
  /** A hash table of the rows, by owner. */
  buckets: Chains;
  bucketMask: number;
}

function indexOf(all: readonly PackedRows[]): RowIndex {
  const size = all.reduce((sum, { count }) => sum + count, 1);
  const [tables, positions] = [new Array<PackedRows>(size), new Int32Array(size)];
  const [buckets, bucketMask] = [new Chains(), -1 >>> Math.clz32(size)];
  buckets.reserve(bucketMask + 1, size);
  let row = 1;
  for (const table of all) {
    for (let position = 0; position < table.count; position++, row++) {
      tables[row] = table;
      positions[row] = position;
      buckets.add(table.ownerHashAt(position) & bucketMask, row);
    }
  }
  return { tables, positions, buckets, bucketMask };
}

/**
 * All rows of one channel: the whole input of a join. Most rows never meet a partner, so they are indexed as numbers
 * and become objects only when they are asked for. Lists are in no particular order.
 */
export class RowSet {
  /** For a name that is looked up within one process. Only the channels that `joins.ts` lists for it may ask. */
  readonly related = new RelatedFolders(() => this.files);
  private madeIndex: RowIndex | undefined;
  private readonly rolesRead = new Set<RowRole>();
  private readonly ownersRead = new Set<number>();

  constructor(
    private readonly files: readonly PackedFile[],
    private readonly channel: Channel,
  ) {}

  /** The join with the most rows reads them by itself, and needs no index. */
  private get index(): RowIndex {
    return (this.madeIndex ??= indexOf(this.files.map((file) => file.rowsIn(this.channel))));
  }

  reads(): RowReads {
    return { roles: [...this.rolesRead].sort(), ownerHashes: [...this.ownersRead].sort((a, b) => a - b) };
  }

  /** The files, for a join that decodes by itself all rows with these roles, and only in the files that have changed. */
  filesFor(roles: readonly RowRole[]): readonly PackedFile[] {
    for (const role of roles) this.rolesRead.add(role);
    return this.files;
  }

  withRole(role: RowRole): JoinRow[] {
    this.rolesRead.add(role);
    const { tables, positions } = this.index;
    const rows: JoinRow[] = [];
    for (let row = 1; row < positions.length; row++) {
      if (tables[row]!.roleAt(positions[row]!) === role) rows.push(tables[row]!.joinRowAt(positions[row]!));
    }
    return rows;
  }

  /** The rows with this owner and one of these roles, from whichever file. */
  about(owner: SymbolId, roles: readonly RowRole[]): JoinRow[] {
    const { tables, positions, buckets, bucketMask } = this.index;
    const { first, next } = buckets;
    writeKey(owner, soughtKey, 0);
    const hash = soughtKey[1]!;
    this.ownersRead.add(hash);
    const rows: JoinRow[] = [];
    for (let row = first[hash & bucketMask]!; row; row = next[row]!) {
      const [table, position] = [tables[row]!, positions[row]!];
      if (table.ownerHashAt(position) === hash && roles.includes(table.roleAt(position)))
        rows.push(table.joinRowAt(position));
    }
    return rows.filter((row) => row.owner === owner);
  }
}
