// The globs of configuration files and of `import.meta.glob`.
import { joinPath } from '../../../linker/tracking/project';
import { escapeGlob, globTest, type PathTest } from '../../../runners/paths';
import { fromAbsolute } from './config-values';

/** The folder that holds all that a glob can match. */
export function baseOf(glob: string): string {
  const segments = glob.split('/');
  const first = segments.findIndex((segment) => /[*?{([]/.test(segment));
  return segments.slice(0, first).join('/');
}

/** Matches globs that start at `folder`. One that starts with `!` takes files back. */
export function globsFrom(folder: string, globs: readonly string[]): PathTest {
  const rooted = (glob: string): string => fromAbsolute(glob) ?? joinPath(escapeGlob(folder), glob);
  const isNegated = (glob: string): boolean => /^!(?!\()/.test(glob);
  const matches = globTest(globs.filter((glob) => !isNegated(glob)).map(rooted));
  const isTakenBack = globTest(globs.filter(isNegated).map((glob) => rooted(glob.slice(1))));
  return (path) => matches(path) && !isTakenBack(path);
}

/** The same, where a glob that matches a folder stands for all that is in it. */
export function treesFrom(folder: string, globs: readonly string[]): PathTest {
  return globsFrom(
    folder,
    globs.flatMap((glob) => [glob, `${glob.replace(/\/$/, '') || '.'}/**`]),
  );
}
