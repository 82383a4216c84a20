#!/usr/bin/env node
// Starts the command line's bundle from V8's code cache. Compiling it would be a third of a warm query.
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
/** A cache holds the functions that one run used, so each command has its own. `START` serves one that has none yet. */
const command = /^[a-z]{1,12}$/.exec(process.argv[2] ?? '')?.[0] ?? 'other';
const START = 'at-start';

/** Never under `--cache`: that folder may be shared, and this is code. */
function cacheFile(name: string): string {
  return path.join(cachesFolder(), 'compiled', `${build}-${name}.bin`);
}

function readCache(name: string): Buffer | undefined {
  try {
    const bytes = fs.readFileSync(cacheFile(name));
    const code = bytes.subarray(HASH_BYTES);
    return bytes.toString('latin1', 0, HASH_BYTES) === hashOf(code) ? code : undefined;
  } catch {
    return undefined;
  }
}

/** A write that is torn, or that races with another, fails the checksum. */
function writeCache(name: string, script: vm.Script): void {
  try {
    const folder = path.dirname(cacheFile(name));
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const code = script.createCachedData();
    fs.writeFileSync(cacheFile(name), Buffer.concat([Buffer.from(hashOf(code)), code]));
    for (const other of fs.readdirSync(folder).filter((each) => !each.startsWith(build))) {
      const file = path.join(folder, other);
      if (Date.now() - fs.statSync(file).mtimeMs > UNUSED_AFTER_MS) fs.rmSync(file);
    }
  } catch {
    // Without it the next start is only slower.
  }
}

function keepCaches(script: vm.Script, hasStart: boolean): void {
  if (!hasStart) writeCache(START, script);
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- a start from the cache has no need of it
  const { cachedDataVersionTag } = require('node:v8') as { cachedDataVersionTag(): number };
  const tag = cachedDataVersionTag();
  // Not if the run could not answer, and so missed what matters; nor with changed flags, which the next would refuse.
  process.once('exit', (status) => status < 2 && cachedDataVersionTag() === tag && writeCache(command, script));
}

const isEnabled = !process.env.NODE_DISABLE_COMPILE_CACHE;
const ofCommand = isEnabled ? readCache(command) : undefined;
const cachedData = ofCommand ?? (isEnabled ? readCache(START) : undefined);
// The build makes the bundle one function, in ASCII.
const script = new vm.Script(fs.readFileSync(bundle, 'latin1'), { filename: bundle, cachedData });
(script.runInThisContext() as (...args: unknown[]) => void)(require, bundle, __dirname);
if (isEnabled && (!ofCommand || script.cachedDataRejected)) keepCaches(script, script.cachedDataRejected === false);
