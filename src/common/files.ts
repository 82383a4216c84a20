import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

export function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/**
 * Writes a file for a user. The old file stays until the new one is complete, and its mode is kept. A symbolic link is
 * followed. A device or a pipe, such as /dev/stdout, cannot be replaced and is written to directly.
 *
 * The libraries for this make one `write` call and ignore its count, so on a full disk they rename half a file.
 */
export function replaceFile(file: string, content: string | Uint8Array): void {
  const old = fs.statSync(file, { throwIfNoEntry: false });
  if (old && !old.isFile()) return fs.writeFileSync(file, content);
  // A rename would succeed even where the file is read-only.
  if (old) fs.accessSync(file, fs.constants.W_OK);
  const target = old ? fs.realpathSync(file) : file;
  const temporary = path.join(path.dirname(target), `.blast-radius-${randomUUID()}.tmp`);
  try {
    fs.writeFileSync(temporary, content, { flag: 'wx', mode: old?.mode, flush: true });
    // Root, as in a container, would otherwise take the file away from its owner.
    if (old && process.getuid?.() === 0 && fs.statSync(temporary).uid !== old.uid)
      fs.chownSync(temporary, old.uid, old.gid);
    if (old) fs.chmodSync(temporary, old.mode);
    fs.renameSync(temporary, target);
  } catch (error) {
    if (fs.existsSync(temporary)) fs.rmSync(temporary);
    throw error;
  }
}
