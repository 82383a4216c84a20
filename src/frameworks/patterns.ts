// The API patterns of rules (facts/api-patterns.ts). Each is compiled once, when it is first matched.
import { remember } from '../common/collections';
import { alternativesOf, matcherOf, type PathMatcher } from '../facts/api-patterns';

const matchers = new Map<string, PathMatcher>();
const lastNames = new Map<string, ReadonlySet<string>>();

const compiled = (pattern: string): PathMatcher => remember(matchers, pattern, () => matcherOf([pattern]));

/** Whether one of the paths fits the pattern. */
export function fitsPattern(paths: readonly string[], pattern: string): boolean {
  return paths.length > 0 && paths.some(compiled(pattern));
}

/** Most rules are never tried in a workspace, since it has no call of their names. So this compiles nothing until it is used. */
export function lazyMatcherOf(pattern: string): PathMatcher {
  let matches: PathMatcher | undefined;
  return (path) => (matches ??= compiled(pattern))(path);
}

/** The last name of an API path, or of a symbol's id. */
export const lastName = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf('.'), path.lastIndexOf('#')) + 1);

/** The last names of a pattern's alternatives. Tracing a path is slow, so code is first compared with these. */
export function lastNamesOf(pattern: string): ReadonlySet<string> {
  return remember(lastNames, pattern, () => new Set(alternativesOf(pattern).map(lastName)));
}
