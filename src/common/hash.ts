import crypto, { type Hash } from 'node:crypto';

/** A hash for telling contents apart. It is no defence against deliberate collisions. */
export function newHash(): Hash {
  return crypto.createHash('sha1');
}

export function hashOf(...parts: (string | Uint8Array)[]): string {
  // The one-shot `crypto.hash` exists from Node 20.12 on.
  if (parts.length === 1 && 'hash' in crypto) return crypto.hash('sha1', parts[0]!);
  const hash = newHash();
  for (const part of parts) hash.update(part);
  return hash.digest('hex');
}
