// The cache is one SQLite file. After its pages, where SQLite does not look, come the sections that an engine reads,
// a directory of them, and a trailer: the directory's length and checksum. Each section has a checksum of its own, so a
// reader pays for those that it needs. The file is only ever replaced whole, by a rename, so nobody needs a lock.
import fs from 'node:fs';
import path from 'node:path';
import { HASH_LENGTH, hashOf } from '../common/hash';

export const CACHE_FILE = 'blast-radius.sqlite';
export const TRAILER_BYTES = 4 + HASH_LENGTH;
const SCHEMA_VERSION = 2;

export interface Section {
  start: number;
  length: number;
  checksum: string;
}

export interface Directory {
  version: string;
  /** SQLite's pages. */
  tables: Section;
  /** For each file its links, then its lookups. */
  links: Section;
  facts: Section;
  /** In the order of the sections, with lengths in bytes. */
  files: [path: string, hash: string, revision: string, links: number, lookups: number, facts: number][];
  manifest: unknown;
}

/** Each blob of a section is padded to this length, so that typed arrays can read it in place. */
export function padded(length: number): number {
  return Math.ceil(length / 8) * 8;
}

/** Facts and links are worthless once the code that made them changes, so the build counts as well as the schema. */
export function versionOf(assetsFolder: string): string {
  return hashOf(`${SCHEMA_VERSION} `, fs.readFileSync(path.join(assetsFolder, 'build-id.txt')));
}
