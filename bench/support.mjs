// What the benchmarks of answers (tests, tiers, context) share.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import zlib from 'node:zlib';
import { require as requireTypeScript } from 'tsx/cjs/api';
import { fetchCorpus } from './corpora/fetch.mjs';

export const DIST = fileURLToPath(new URL('../dist', import.meta.url));

const { startEngine } = requireTypeScript('../src/engine/client.ts', import.meta.url);

/** Hands `use` the built engine on a corpus, with an empty cache, and the corpus's root. */
export async function withEngine(corpus, use) {
  const root = fetchCorpus(corpus);
  const cacheFolder = fs.mkdtempSync(path.join(os.tmpdir(), 'blast-radius-bench-'));
  const options = { root, cacheFolder, assetsFolder: DIST, useGit: true, isLongLived: true };
  let pid;
  const engine = startEngine(options, { onStart: (started) => (pid = started) });
  try {
    return await use(engine, root, () => pid);
  } finally {
    await engine.dispose();
    fs.rmSync(cacheFolder, { recursive: true, force: true });
  }
}

export function readGzip(file) {
  return zlib.gunzipSync(fs.readFileSync(file)).toString();
}

/** The first items in a fixed pseudo-random order, so that a larger sample holds every smaller one. */
export function seededSample(items, size, keyOf) {
  return items
    .map((item) => ({
      item,
      order: createHash('sha256')
        .update(`1 ${keyOf(item)}`)
        .digest('hex'),
    }))
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .slice(0, size)
    .map(({ item }) => item);
}

export function mean(items, valueOf) {
  return items.reduce((sum, item) => sum + valueOf(item), 0) / items.length;
}

/** As Markdown, to paste into docs/. The first row is the heading. */
export function printTable([heading, ...rows]) {
  for (const row of [heading, heading.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
}
