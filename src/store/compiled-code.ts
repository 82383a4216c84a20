// Runs a bundle from V8's code cache. Compiling it anew would be a third of a warm query, and much of a thread's start.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import { HASH_LENGTH, hashOf } from '../common/hash';
import { cachesFolder } from './cache-folder';

/** How long the code of another installation is left alone. */
const UNUSED_AFTER_MS = 60 * 60 * 1000;
/** A run has to be this many times as long as the one whose code is kept, to be worth keeping instead. */
const LONGER = 1.5;
/** In a longer run V8 may have dropped the code of its start. */
export const LONGEST_RUN_MS = 8000;
/** Where V8's header has the hash of its flags. It refuses code whose hash is not the current one. */
const FLAGS_HASH = [12, 16] as const;

interface KeptCode {
  /** Of the functions that one run used. */
  code: Buffer;
  /** How long that run had worked. */
  busyMs: number;
}

function read(file: string): KeptCode | undefined {
  try {
    const bytes = fs.readFileSync(file);
    const rest = bytes.subarray(HASH_LENGTH);
    if (bytes.toString('latin1', 0, HASH_LENGTH) !== hashOf(rest)) return undefined;
    return { busyMs: rest.readDoubleLE(), code: rest.subarray(8) };
  } catch {
    return undefined;
  }
}

/** A write that is torn, or that races with another, fails the checksum. */
function write(file: string, { code, busyMs }: KeptCode): void {
  const time = Buffer.alloc(8);
  time.writeDoubleLE(busyMs);
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  fs.writeFileSync(file, Buffer.concat([Buffer.from(hashOf(time, code)), time, code]));
}

function removeOtherBuilds(folder: string, build: string): void {
  for (const name of fs.readdirSync(folder).filter((each) => !each.startsWith(build))) {
    const file = path.join(folder, name);
    if (Date.now() - fs.statSync(file).mtimeMs > UNUSED_AFTER_MS) fs.rmSync(file);
  }
}

/** V8 itself checks only the length of the source. */
function stampOf(file: string): string {
  const { size, mtimeMs, ino } = fs.statSync(file);
  return hashOf(`${file} ${size} ${mtimeMs} ${ino} ${process.versions.v8}`).slice(0, 12);
}

function currentFlagsHash(): Buffer {
  return new vm.Script('').createCachedData().subarray(...FLAGS_HASH);
}

/**
 * Runs the bundle `<launcher>-main.js`, which the build makes one function, in ASCII. Each `use` of it has code of its
 * own. Returns a function that keeps the code of this run if it has been much longer than any before.
 */
export function runCompiled(launcher: string, use: string): () => void {
  const bundle = launcher.replace(/\.js$/, '-main.js');
  const build = stampOf(path.join(path.dirname(bundle), 'build-id.txt'));
  const flagsHash = currentFlagsHash();
  // Never under `--cache`: that folder may be shared, and this is code.
  const folder = path.join(cachesFolder(), 'compiled');
  const file = path.join(folder, `${build}-${stampOf(bundle)}-${flagsHash.toString('hex')}-${use}.bin`);
  const isEnabled = !process.env.NODE_DISABLE_COMPILE_CACHE;
  const kept = isEnabled ? read(file) : undefined;

  const script = new vm.Script(fs.readFileSync(bundle, 'latin1'), { filename: bundle, cachedData: kept?.code });
  let keptMs = kept && !script.cachedDataRejected ? kept.busyMs : 0;
  (script.runInThisContext() as (...args: unknown[]) => void)(require, bundle, path.dirname(bundle));

  return () => {
    const busyMs = performance.now() - performance.nodeTiming.idleTime;
    if (!isEnabled || busyMs < keptMs * LONGER || busyMs > LONGEST_RUN_MS) return;
    keptMs = busyMs;
    try {
      const code = script.createCachedData();
      // The next start has the flags of this one's. Those that engine/optimiser.ts sets later do not alter bytecode.
      if (!currentFlagsHash().equals(flagsHash)) flagsHash.copy(code, FLAGS_HASH[0]);
      write(file, { code, busyMs });
      removeOtherBuilds(folder, build);
    } catch {
      // Without it the next start is only slower.
    }
  };
}
