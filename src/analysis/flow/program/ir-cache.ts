// Lowered files on disk, beside the index.
import fs from 'node:fs';
import path from 'node:path';
import { hashOf } from '../../../common/hash';

const FOLDER = 'flow';
const CHECKSUM_LENGTH = 40;

/** A file's IR depends only on its text and its extension. */
export interface IrKey {
  path: string;
  hash: string;
}

/** The name has no dot, or in a cache inside the root the entry would be taken for a source file. */
const entryOf = (file: IrKey): string => file.hash + path.extname(file.path).replace('.', '-');

/** An entry that is damaged, or of another build, fails its checksum and is made again. */
export class IrCache {
  private readonly folder: string;
  private readonly build: string;

  constructor({ cacheFolder, assetsFolder }: { cacheFolder: string; assetsFolder: string }) {
    this.folder = path.join(cacheFolder, FOLDER);
    this.build = fs.readFileSync(path.join(assetsFolder, 'build-id.txt'), 'utf8');
  }

  read(file: IrKey): Uint8Array | undefined {
    let stored: Buffer;
    try {
      stored = fs.readFileSync(path.join(this.folder, entryOf(file)));
    } catch {
      return undefined;
    }
    const packed = stored.subarray(CHECKSUM_LENGTH);
    return stored.toString('latin1', 0, CHECKSUM_LENGTH) === this.checksumOf(file, packed) ? packed : undefined;
  }

  write(file: IrKey, packed: Uint8Array): void {
    try {
      // The folder is private, because the IR holds names and strings from the user's code.
      if (!fs.existsSync(this.folder)) fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      const stored = Buffer.concat([Buffer.from(this.checksumOf(file, packed)), packed]);
      fs.writeFileSync(path.join(this.folder, entryOf(file)), stored);
    } catch {
      // A failed write only makes the next start slower.
    }
  }

  private checksumOf(file: IrKey, packed: Uint8Array): string {
    return hashOf(this.build, entryOf(file), packed);
  }
}

/** Removes every entry except those for the current versions of these files. */
export function sweepIrCache(cacheFolder: string, files: readonly IrKey[]): void {
  const folder = path.join(cacheFolder, FOLDER);
  if (!fs.existsSync(folder)) return;
  const current = new Set(files.map(entryOf));
  for (const name of fs.readdirSync(folder)) {
    // With `--cache`, the folder may also hold the user's own files.
    if (/^[0-9a-f]{40}(-\w+)?$/.test(name) && !current.has(name)) fs.rmSync(path.join(folder, name), { force: true });
  }
}
