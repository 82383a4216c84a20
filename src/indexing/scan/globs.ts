import { below, isAtOrBelow } from '../../common/folders';

export type PathTest = (file: string) => boolean;

/** The globs of each folder, relative to that folder. */
export type GlobsByFolder = readonly (readonly [folder: string, globs: readonly string[]])[];

/**
 * As in an ignore file, but with braces: a glob without an inner `/` holds at any depth, a folder stands for all that
 * is in it, `!` takes files back, and the last match decides.
 */
export async function matcherOf(globs: readonly string[]): Promise<PathTest> {
  if (!globs.length) return () => false;
  const { default: picomatch } = await import('picomatch');
  const rules = globs.flatMap((written) => {
    const isNegated = written.startsWith('!');
    const glob = written.slice(isNegated ? 1 : 0).replace(/\/+$/, '');
    const rooted = glob.includes('/') ? glob.replace(/^\.?\//, '') : `**/${glob}`;
    return glob ? [{ isNegated, matches: picomatch([rooted, `${rooted}/**`], { dot: true }) }] : [];
  });
  return (file) => rules.findLast((rule) => rule.matches(file))?.isNegated === false;
}

/** Whether the globs of any folder that holds a file match it. */
export async function matcherOfFolders(lists: GlobsByFolder): Promise<PathTest> {
  const tests = await Promise.all(
    lists.map(async ([folder, globs]): Promise<PathTest> => {
      const matches = await matcherOf(globs);
      return (file) => isAtOrBelow(file, folder) && matches(below(folder, file));
    }),
  );
  return (file) => tests.some((test) => test(file));
}
