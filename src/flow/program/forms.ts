import fs from 'node:fs';
import path from 'node:path';
import { hashOf } from '../../common/hash';
import type { FlowFile } from '../form';

export const FLOW_CACHE_FOLDER = 'flow';
const HASH_LENGTH = 40;

/** Gives a file's `FlowFile` as JSON. */
export type Lower = (file: string, text: string) => Promise<string>;

/**
 * Lowered files, in memory and beside the index. Each path has one entry, which is good for one content and one
 * build. An entry that is stale or damaged fails its checksum, and is made again.
 */
export class Forms {
  private readonly known = new Map<string, { hash: string; form: FlowFile }>();
  private readonly folder: string;
  private readonly build: string;

  constructor({ cacheFolder, assetsFolder }: { cacheFolder: string; assetsFolder: string }) {
    this.folder = path.join(cacheFolder, FLOW_CACHE_FOLDER);
    this.build = fs.readFileSync(path.join(assetsFolder, 'build-id.txt'), 'utf8');
  }

  /** Undefined if it has to be lowered first. */
  cached(file: string, hash: string): FlowFile | undefined {
    const known = this.known.get(file);
    if (known?.hash === hash) return known.form;
    let stored: string;
    try {
      stored = fs.readFileSync(this.entryOf(file), 'utf8');
    } catch {
      return undefined;
    }
    const json = stored.slice(HASH_LENGTH);
    return stored.startsWith(hashOf(this.build, hash, json)) ? this.remember(file, hash, json) : undefined;
  }

  add(file: string, hash: string, json: string): void {
    this.remember(file, hash, json);
    try {
      // It holds names and strings from the user's code.
      fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      fs.writeFileSync(this.entryOf(file), hashOf(this.build, hash, json) + json);
    } catch {
      // Without it the next start is slower, and no answer differs.
    }
  }

  private remember(file: string, hash: string, json: string): FlowFile {
    const form = JSON.parse(json) as FlowFile;
    this.known.set(file, { hash, form });
    return form;
  }

  private entryOf(file: string): string {
    return path.join(this.folder, hashOf(file));
  }
}
