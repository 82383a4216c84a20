import type Picomatch from 'picomatch';
import { isOutsideRoot } from '../../../common/paths';
import { joinPath } from '../../../linker/tracking/project';

export const isInside = (path: string, folder: string): boolean =>
  folder ? path.startsWith(`${folder}/`) : !isOutsideRoot(path);

/** The folder that holds all that a glob can match. */
export function baseOf(glob: string): string {
  const segments = glob.split('/');
  const first = segments.findIndex((segment) => /[*?{([]/.test(segment));
  return segments.slice(0, first).join('/');
}

/** Whether a path fits one of the globs and none of those that start with `!`. All are relative to `folder`. */
export function globTest(globs: readonly string[], folder = ''): (path: string) => boolean {
  // Loaded on first use, since many workspaces have no glob to match.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const picomatch = require('picomatch') as typeof Picomatch;
  // Routers name folders like `[id]` and `(admin)`.
  const start = folder.replace(/[*?!+@{}()[\]]/g, '\\$&');
  const testOf = (list: string[]): ((path: string) => boolean) =>
    picomatch(list.map((glob) => joinPath(start, glob)).filter(Boolean), { dot: true });
  const isIncluded = testOf(globs.filter((glob) => !glob.startsWith('!')));
  const isExcluded = testOf(globs.flatMap((glob) => (glob.startsWith('!') ? glob.slice(1) : [])));
  return (path) => isIncluded(path) && !isExcluded(path);
}
