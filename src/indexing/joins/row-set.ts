import { remember } from '../../common/collections';
import { Chains } from '../../graph/chains';
import type { SymbolId } from '../../graph/model';
import { writeKey } from '../../graph/packed/keys';
import type { PackedFile } from '../../graph/packed/packed-file';
import type { PackedRows } from '../../graph/packed/packed-rows';
import type { Channel, JoinRow, RowRole } from '../../graph/rows';

const soughtKey = new Int32Array(2);

/**
 * All rows of one channel: the whole input of a join. Most rows never meet a partner, so they are indexed as numbers
 * and become objects only when they are asked for. Lists are in no particular order.
 */
export class RowSet {
  /** By row, counting from 1: the table that holds it, and its position there. */
  private readonly tables: PackedRows[];
  private readonly positions: Int32Array;
  /** A hash table of the rows, by owner. */
  private readonly buckets = new Chains();
  private readonly bucketMask: number;
  private readonly byOwner = new Map<SymbolId, JoinRow[]>();

  constructor(files: readonly PackedFile[], channel: Channel) {
    const tables = files.map((file) => file.rowsIn(channel));
    const size = tables.reduce((sum, { count }) => sum + count, 1);
    this.tables = new Array<PackedRows>(size);
    this.positions = new Int32Array(size);
    this.bucketMask = -1 >>> Math.clz32(size);
    this.buckets.reserve(this.bucketMask + 1, size);
    let row = 1;
    for (const table of tables) {
      for (let position = 0; position < table.count; position++, row++) {
        this.tables[row] = table;
        this.positions[row] = position;
        this.buckets.add(table.ownerHashAt(position) & this.bucketMask, row);
      }
    }
  }

  withRole(role: RowRole): JoinRow[] {
    const { tables, positions } = this;
    const rows: JoinRow[] = [];
    for (let row = 1; row < positions.length; row++) {
      if (tables[row]!.roleAt(positions[row]!) === role) rows.push(tables[row]!.joinRowAt(positions[row]!));
    }
    return rows;
  }

  /** The rows with this owner, from whichever file. */
  about(owner: SymbolId): readonly JoinRow[] {
    return remember(this.byOwner, owner, () => {
      const { tables, positions } = this;
      const { first, next } = this.buckets;
      writeKey(owner, soughtKey, 0);
      const hash = soughtKey[1]!;
      const rows: JoinRow[] = [];
      for (let row = first[hash & this.bucketMask]!; row; row = next[row]!) {
        if (tables[row]!.ownerHashAt(positions[row]!) === hash) rows.push(tables[row]!.joinRowAt(positions[row]!));
      }
      return rows.filter((row) => row.owner === owner);
    });
  }
}
