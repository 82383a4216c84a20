import { createHash } from 'node:crypto';

export const HASH_LENGTH = 40;

/** Tells contents apart. It is no defence against someone who forges them. */
export function hashOf(...parts: (string | Uint8Array)[]): string {
  const hash = createHash('sha1');
  for (const part of parts) hash.update(part);
  return hash.digest('hex');
}
