// A document counts as documentation only if no code reads it.
import { posix } from 'node:path';
import { bearsOnCode, isNotice, roleOf } from '../../../common/file-roles';
import type { MentionSite } from '../../../graph/graph';
import { readersOf } from '../../gaps/readers';
import type { Snapshot } from '../../../indexing/snapshot';

/** Whether a change to this unanalysed file may affect the program. A document that code reads counts as data. */
export function isGap(snapshot: Snapshot, path: string): boolean {
  return bearsOnCode(path) || (roleOf(path) === 'documentation' && trueReadersOf(snapshot, path).length > 0);
}

export function trueReadersOf(snapshot: Snapshot, path: string): MentionSite[] {
  const isOftenNamed = isNotice(path) && roleOf(path) === 'documentation';
  return readersOf(snapshot, path).filter((site) => !isOftenNamed || readsDocument(site, path));
}

/**
 * Many strings say "README.md" without meaning the project's own, and a packaging script reads it only to publish it.
 * So such a file counts as the program's data only if a symbol gives its whole path.
 */
function readsDocument({ from, use }: MentionSite, path: string): boolean {
  if (!from.parent) return false;
  const fromOwnFolder = posix.join(posix.dirname(from.symbol.file), use.name);
  if (use.name.includes('*')) return path.startsWith(posix.dirname(fromOwnFolder.split('*')[0] + '_') + '/');
  return fromOwnFolder === path || (use.name.includes('/') && posix.normalize(use.name) === path);
}
