export type PathTest = (file: string) => boolean;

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
