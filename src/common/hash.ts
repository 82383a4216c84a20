import { createHash, type Hash } from 'node:crypto';

export const HASH_LENGTH = 40;

/** Tells contents apart. It is no defence against someone who forges them. */
export function newHash(): Hash {
  return createHash('sha1');
}

export function hashOf(...parts: (string | Uint8Array)[]): string {
  const hash = newHash();
  for (const part of parts) hash.update(part);
  return hash.digest('hex');
}
