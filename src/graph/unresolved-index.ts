import { hashOfName } from './packed/keys';
import type { UnresolvedUse } from './model';
import type { SlottedFile } from './symbol-table';

interface Entry<Site> {
  files: SlottedFile[];
  /** A cache of the results of `named`, which is dropped when one of the files changes. */
  sites: Map<string, Site[]> | undefined;
}

/** The unresolved uses and the mentions of each name. */
export class UnresolvedIndex<Site> {
  private readonly byHash = new Map<number, Entry<Site>>();

  /** @param siteOf Builds a site from a use and the slot of the symbol that holds the use. */
  constructor(
    files: Iterable<SlottedFile>,
    private readonly siteOf: (use: UnresolvedUse, slot: number) => Site,
  ) {
    for (const placed of files) this.add(placed);
  }

  add(placed: SlottedFile): void {
    const hashes = placed.file.unresolvedHashes();
    for (let i = 0; i < hashes.length; i++) {
      const entry = this.byHash.get(hashes[i]!);
      if (!entry) {
        this.byHash.set(hashes[i]!, { files: [placed], sites: undefined });
      } else if (entry.files[entry.files.length - 1] !== placed) {
        entry.files.push(placed);
        entry.sites = undefined;
      }
    }
  }

  remove(placed: SlottedFile): void {
    for (const hash of new Set(placed.file.unresolvedHashes())) {
      const entry = this.byHash.get(hash)!;
      entry.files.splice(entry.files.lastIndexOf(placed), 1);
      entry.sites = undefined;
      if (!entry.files.length) this.byHash.delete(hash);
    }
  }

  named(name: string): readonly Site[] {
    const hash = hashOfName(name);
    const entry = this.byHash.get(hash);
    if (!entry) return [];
    let sites = entry.sites?.get(name);
    if (sites) return sites;
    (entry.sites ??= new Map()).set(name, (sites = []));
    for (const { file, slots } of entry.files) {
      for (const use of file.usesNamed(name, hash)) sites.push(this.siteOf(use, slots[use.from]!));
    }
    return sites;
  }
}
