import fs from 'node:fs';
import path from 'node:path';

/** Linux has a file system in memory there. A container's is often small, or forbids running programs. */
const IN_MEMORY = '/dev/shm';
const NEEDED_BYTES = 4 * 2 ** 30;

/** A new folder in memory, if there is room for one in which the tests can run the programs that they write. */
function folderInMemory() {
  try {
    const { bavail, bsize } = fs.statfsSync(IN_MEMORY);
    if (bavail * bsize < NEEDED_BYTES) return undefined;
    const folder = fs.mkdtempSync(path.join(IN_MEMORY, 'blast-radius-'));
    process.once('exit', () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
    const program = path.join(folder, 'program');
    fs.writeFileSync(program, '', { mode: 0o755 });
    fs.accessSync(program, fs.constants.X_OK);
    return folder;
  } catch {
    return undefined;
  }
}

/**
 * Points TMPDIR, unless it is set, at a folder in memory that lasts until this process ends. The tests make and remove
 * thousands of projects and repositories, and the browser keeps its profile and its shared memory there.
 */
export function useMemoryForTemporaryFiles() {
  const folder = process.env.TMPDIR ? undefined : folderInMemory();
  if (!folder) return;
  process.env.TMPDIR = folder;
  // An interrupt would otherwise skip the exit handler.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
}
