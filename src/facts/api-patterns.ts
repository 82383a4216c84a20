// API paths name code outside the workspace, and patterns pick among them. Data flow's tables, the settings and the
// linker's paths (linker/api-paths.ts) all use this one syntax.
//
// A path starts with a module or a global name, and each step says what was done with the value so far:
//
//   express.Router().get     `.name` reads a member, and `()` is the result of a call or an instance of a class
//   os.environ[]             `[]` is any item or entry
//   ?.request.body           `?` stands for a value that could not be traced, and is known only by how it is written
//
// A pattern is a path in which `*` stands for any text, and `{a,b}` for either of several texts, which may be empty:
// `express{,.Router}().{get,post}`.
import { expand } from 'brace-expansion';
import { remember } from '../common/collections';
import { UserError } from '../common/errors';

export type PathMatcher = (path: string) => boolean;

const MAX_ALTERNATIVES = 1000;

/** The patterns without braces that a pattern stands for. */
export function alternativesOf(pattern: string): string[] {
  if (!pattern.includes('{')) return [pattern];
  const alternatives = expand(pattern, { max: MAX_ALTERNATIVES + 1 });
  if (alternatives.length <= MAX_ALTERNATIVES) return alternatives;
  throw new UserError(`The pattern ${pattern} has more than ${MAX_ALTERNATIVES} alternatives. Split it, or use *.`);
}

/** The package that a path starts with: `django` for `django.urls.path`, `@nestjs/common` for `@nestjs/common.Get`. */
export const packageOf = (path: string): string => /^(@[^/]+\/)?[^./([]*/.exec(path)![0];

const escaped = (text: string): string => text.replace(/[\\^$.+?()[\]{}|]/g, '\\$&');

/** The same tables are compiled for every engine, and again whenever the settings change. */
const matchers = new Map<string, PathMatcher>();

/** Tells whether a whole path fits one of the patterns. Upper and lower case are alike in a path that starts with `?`. */
export function matcherOf(patterns: readonly string[]): PathMatcher {
  return remember(matchers, JSON.stringify(patterns), () => compileMatcher(patterns));
}

function compileMatcher(patterns: readonly string[]): PathMatcher {
  const alternatives = patterns.flatMap(alternativesOf);
  const compile = (isWritten: boolean): RegExp => {
    const chosen = alternatives.filter((pattern) => pattern.startsWith('?') === isWritten);
    const options = chosen.map((pattern) => escaped(pattern).replace(/\*+/g, '.*'));
    return new RegExp(`^(?:${options.join('|')})$`, isWritten ? 'i' : '');
  };
  const [traced, written] = [compile(false), compile(true)];
  return (path) => path !== '' && (path.startsWith('?') ? written : traced).test(path);
}

/** Extends the patterns to match every path that continues one of theirs, such as its members. */
export function withMembers(patterns: readonly string[]): string[] {
  return patterns.flatMap((pattern) => ['', '.*', '(*', '[*', '/*'].map((suffix) => pattern + suffix));
}

/** The source of a regular expression for the words that the pattern needs. A file without any of them cannot match. */
export function triggerOf(pattern: string): string {
  const lastNames = alternativesOf(pattern).map((each) => each.replace(/(\(\))+$/, '').replace(/.*\./, ''));
  // No word starts at a `$`.
  const wordFor = (name: string): string =>
    `${name.startsWith('$') ? '' : '\\b'}${escaped(name).replace(/\*+/g, '\\w*')}\\b`;
  return [...new Set(lastNames)].map(wordFor).join('|');
}
