import { hashOfName } from './keys';
import type { UnresolvedUse } from './model';
import type { PlacedFile } from './symbol-table';

/** Which files have an unresolved use of a name. */
export class UnresolvedIndex {
  private readonly byHash = new Map<number, PlacedFile[]>();

  constructor(files: Iterable<PlacedFile>) {
    for (const placed of files) this.add(placed);
  }

  add(placed: PlacedFile): void {
    const hashes = placed.file.unresolvedHashes();
    for (let i = 0; i < hashes.length; i++) {
      const files = this.byHash.get(hashes[i]!);
      if (!files) this.byHash.set(hashes[i]!, [placed]);
      else if (files[files.length - 1] !== placed) files.push(placed);
    }
  }

  remove(placed: PlacedFile): void {
    for (const hash of new Set(placed.file.unresolvedHashes())) {
      const files = this.byHash.get(hash)!;
      if (files.length === 1) this.byHash.delete(hash);
      else files.splice(files.lastIndexOf(placed), 1);
    }
  }

  /** Visits each use with the slot of the symbol that holds it. */
  each(name: string, visit: (slot: number, use: UnresolvedUse) => void): void {
    const hash = hashOfName(name);
    for (const { file, slots } of this.byHash.get(hash) ?? []) {
      for (const use of file.unresolvedNamed(name, hash)) visit(slots[use.from]!, use);
    }
  }
}
