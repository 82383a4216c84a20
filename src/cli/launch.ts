#!/usr/bin/env node
// Starts the command line's bundle from V8's code cache. Compiling it takes as long as the rest of a warm query.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import { hashOf } from '../common/hash';
import { cachesFolder } from '../store/cache-folder';

const HASH_BYTES = 40;
/** How long the caches of another installation are left alone. */
const UNUSED_AFTER_MS = 60 * 60 * 1000;

const bundle = path.join(__dirname, 'cli-main.js');
const { size, mtimeMs, ino } = fs.statSync(bundle);
/** V8 itself checks only the length of the source. */
const build = hashOf(`${bundle} ${size} ${mtimeMs} ${ino} ${process.version}`).slice(0, 16);
/** A cache holds the functions that one run used, so each command has its own. */
const command = /^[a-z]{1,12}$/.exec(process.argv[2] ?? '')?.[0] ?? 'other';

/** Never under `--cache`: that folder may be shared, and this is code. */
function cacheFile(): string {
  return path.join(cachesFolder(), 'compiled', `${build}-${command}.bin`);
}

function readCache(): Buffer | undefined {
  try {
    const bytes = fs.readFileSync(cacheFile());
    const code = bytes.subarray(HASH_BYTES);
    return bytes.toString('latin1', 0, HASH_BYTES) === hashOf(code) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** A write that is torn, or that races with another, fails the checksum. */
function writeCache(script: vm.Script): void {
  try {
    const folder = path.dirname(cacheFile());
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const code = script.createCachedData();
    fs.writeFileSync(cacheFile(), Buffer.concat([Buffer.from(hashOf(code)), code]));
    for (const name of fs.readdirSync(folder).filter((each) => !each.startsWith(build))) {
      const file = path.join(folder, name);
      if (Date.now() - fs.statSync(file).mtimeMs > UNUSED_AFTER_MS) fs.rmSync(file);
    }
  } catch {
    // Without it the next start is only slower.
  }
}

const isEnabled = !process.env.NODE_DISABLE_COMPILE_CACHE;
const cachedData = isEnabled ? readCache() : undefined;
const source = fs.readFileSync(bundle, 'utf8').replace(/^#!/, '//');
const script = new vm.Script(`(function (require, __filename, __dirname) {${source}\n})`, { filename: bundle, cachedData });
if (isEnabled && (!cachedData || script.cachedDataRejected)) {
  // A run that could not answer has not used the functions that matter.
  process.once('exit', (status) => status < 2 && writeCache(script));
}
(script.runInThisContext() as (...args: unknown[]) => void)(require, bundle, __dirname);
