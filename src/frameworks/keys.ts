// Keys in the one form that the joins read, whichever way a framework writes them.
//
// A parameter is `{name}`, and one that takes any number of segments is `{*name}`. One that a request may leave
// out is `{name?}`, with its default after the question mark, until the join resolves it. `HOLE` stands for text that is not
// known. The key of a route is its prefixes and its own key, put end to end.
import type { KnownText } from '../linker/literals';
import { fromBrackets, fromDollars, fromSlots } from './pages/file-keys';
import type { Keys } from './rows';
import type { Syntax } from './schema';

export const HOLE = '\0';
/** Stands for a prefix that differs from route to route, until the join fills it in. */
export const VARYING = '\u0001';
/** After the name of a parameter, says that its value has a digit. No entry point shows it. */
export const NUMERIC = '#';
export const UNKNOWN_KEYS: Keys = { keys: [HOLE] };
export const NO_PREFIX: Keys = { keys: [''] };

export const withHoles = (text: KnownText): string => text.map((part) => part ?? HOLE).join('');

const CONVERTERS: Record<Syntax, (key: string) => string | string[]> = {
  plain: (key) => key,
  braces: (key) => key.replace(/\{(\w+):(\w+)\}/g, (_, name, type) => (type === 'path' ? `{*${name}}` : `{${name}}`)),
  angles: (key) => key.replace(/<(?:([^<>:]+):)?(\w+)>/g, (_, type, name) => `{${type === 'path' ? '*' : ''}${name}}`),
  colons: fromColons,
  ant: fromAnt,
  constraints: fromConstraints,
  // A wildcard at the end of a prefix stands for what follows.
  antPrefix: (key) => fromAnt(key.replace(/\/\*$/, '')),
  wildcards: fromWildcards,
  // The key takes every path below it.
  prefixes: (key) => fromWildcards(`${key}/*`),
  subtrees: fromSubtrees,
  // The first word of a line such as `serve [flags]` is the name of a command.
  usage: (key) => key.trim().replace(/^(\S+).*/s, '/$1'),
  placeholders: fromPlaceholders,
  // `{id}/*/{tab?}/{rest...}`
  tailcards: (key) =>
    fromPlaceholders(
      key
        .replace(/(?<=\{[\w-]*)-/g, '_')
        .replace(/\{(\w*)\.\.\.\}/, (_, name) => `{*${name || 'rest'}}`)
        .replace(/(?<=^|\/)\*(?=\/|$)/g, '{any}'),
    ),
  regex: fromRegex,
  brackets: fromBrackets,
  slots: fromSlots,
  dollars: fromDollars,
  // From its first pattern on, a matcher may take any path.
  matcher: (key) => key.replace(/\/[^/]*[(*+?{].*/s, `/${HOLE}`).replace(/:(\w+)/g, '{$1}'),
};

/** Puts a slash before each segment that is not empty. */
const fromSegments = (segments: readonly string[]): string => segments.map((each) => each && `/${each}`).join('');

/** `/users/:id/*rest`. The pieces of such a path are joined with a slash, whether or not they write one. */
function fromColons(key: string): string {
  const path = key
    // Braces after a parameter may hold its pattern.
    .replace(/:(\w+)\{([^{}:]*[[\\+][^{}]*)\}/g, (_, name, form) =>
      /(?<!\\)\.[*+]/.test(form) ? `*${name}` : `:${name}`,
    )
    // An optional part makes several paths of one.
    .replace(/\{[^{}]*\}|\/:\w+\?/g, HOLE)
    .replace(/:(\w+)(?:\([^()]*\))?|\*(\w*)/g, (_, name, rest) => (name ? `{${name}}` : `{*${rest || 'rest'}}`))
    .replace(/[^/]*[()[\]?+][^/]*/g, HOLE)
    .replace(/^\/+|\/+$/g, '');
  return path && `/${path}`;
}

/**
 * `users/{id:\d+}/**`, as the frameworks of the JVM write a path. Its pieces are joined with a slash. A setting such as
 * `${base}` is not known, and neither is a segment with a wildcard beside other text.
 */
function fromAnt(key: string): string {
  const path = key
    .replace(/[$#]\{(?:[^{}]|\{[^{}]*\})*\}/g, HOLE)
    .replace(/\{\s*([\w.-]+)\s*(?::((?:[^{}]|\{[^{}]*\})*))?\}/g, (_, name: string, form = '') =>
      /^\s*\.[*+]\s*$/.test(form) ? `{*${name.replace(/\W/g, '_')}}` : `{${name.replace(/\W/g, '_')}}`,
    );
  const withoutWildcards = (segment: string): string =>
    segment === '**' ? '{*rest}' : segment === '*' ? '{any}' : /(?<!\{)[*?]/.test(segment) ? HOLE : segment;
  return fromSegments(path.split('/').map(withoutWildcards));
}

/** Like `fromAnt`, but a parameter may be `:id` too, and a star at the end takes the rest. A method may stand before it. */
function fromWildcards(key: string): string {
  const path = key
    .replace(/^\S*\s+(?=\S)/, '')
    .replace(/(?<=^|\/):(\w+)/g, '{$1}')
    .replace(/\{(\w+)\}\*$/, '{*$1}')
    .replace(/(?<!\{)\*(\w*)$/, (_, name: string) => `{*${name || 'rest'}}`);
  return fromAnt(path);
}

/** `GET example.com/files/{path...}`. A slash at the end takes every path below it, unless `{$}` follows. */
function fromSubtrees(key: string): string {
  const path = key
    .replace(/^\S*\s+/, '')
    .replace(/^[^/\0]+(?=\/)/, '')
    .replace(/\{(\w+)\.\.\.\}$/, '{*$1}')
    .replace(/\/$/, '/{*rest}')
    .replace(/\{\$\}$/, '');
  return fromAnt(path);
}

/** `~/users/{id:int}/{page=1}/{tab?}/{**rest}`. A doubled brace is text. The pieces of such a path are joined with a slash. */
function fromConstraints(key: string): string {
  const path = key
    .replace(/^~/, '')
    .replace(
      /\{\{|\}\}|\{(\*{0,2})(\w+)((?:[^{}]|\{\{|\}\}(?!\/|$))*)\}/g,
      (_, stars?: string, name?: string, rest = '') => {
        if (!name) return HOLE;
        if (stars) return `{*${name}}`;
        const [optional, byDefault = ''] = /=([\w.-]*)$|\?$/.exec(rest) ?? [];
        const isNumeric = /:(int|long|decimal|double|float|min|max|range|datetime|guid)\b/.test(rest);
        return `{${name}${isNumeric ? NUMERIC : ''}${optional ? `?${byDefault}` : ''}}`;
      },
    );
  return fromSegments(path.split('/'));
}

/** `posts/{post:slug}/{page<\d+>?1}`. The pieces of such a path are joined with a slash. A `%setting%` is not known. */
function fromPlaceholders(key: string): string {
  const path = key
    .replace(/%[\w.():]+%/g, HOLE)
    .replace(/\{!?(\w+)(?::[\w.]+)?(?:<(.*?)>)?(\?[^{}]*)?\}/g, (_, name: string, form = '', optional?: string) =>
      takesSlashes(form) ? `{*${name}}` : `{${name}${optional ? '?' : ''}}`,
    );
  return fromSegments(path.split('/'));
}

/** Whether the regular expression of a parameter may fit a slash. */
export function takesSlashes(form: string): boolean {
  return /(?<!\\)\.[*+]|\//.test(form.replace(/\[\^[^\]]*\]/g, ''));
}

/** `^users/(?P<id>\d+)/$`. A group is a parameter. From the first other operator on, the path is not known. */
function fromRegex(key: string): string {
  const token = /\\([^\w])|\((?:\?P<(\w+)>|(?!\?))((?:\\.|\[[^\]]*\]|[^()\\[])*)\)|([^\\()[\]{}|?*+^$])/y;
  const source = key.replace(/^\^|\/\?(?=\$$)/g, '').replace(/(?<!\\)\$$|\\Z$/, '');
  if (source.replace(/\([^()]*\)/g, '').includes('|')) return HOLE;
  if (/(?<!\\)\.[*+]$/.test(source)) {
    const known = fromRegex(source.slice(0, -2));
    return known.endsWith(HOLE) ? known : `${known}{*rest}`;
  }
  let path = '';
  while (token.lastIndex < source.length) {
    const match = token.exec(source);
    if (!match || /[?*+{]/.test(source[token.lastIndex] ?? '')) return path + HOLE;
    const [, escaped, name = 'arg', group, plain] = match;
    path += escaped ?? plain ?? `{${takesSlashes(group ?? '') ? '*' : ''}${name}}`;
  }
  return path;
}

/** `a(?:/b)?` is `a` and `a/b`. Only the first such group is read. */
function withAndWithoutOptionalGroup(regex: string): string[] {
  const [, start, group, end] = /^([^()]*)\(\?:((?:[^()|]|\([^()]*\))*)\)\?(?!\?)(.*)$/s.exec(regex) ?? [];
  return group === undefined ? [regex] : [start! + end!, start! + group + end!];
}

/**
 * A variable that may be assigned again has its first value and an unknown one. The first is the useful one, so only
 * the texts with the fewest holes are kept, and they are marked as defaults.
 */
export function keysOf(texts: readonly KnownText[], syntax: Syntax): Keys {
  if (!texts.length) return UNKNOWN_KEYS;
  const holesIn = (text: KnownText): number => text.filter((part) => part === undefined).length;
  const fewest = Math.min(...texts.map(holesIn));
  const best = texts.filter((text) => holesIn(text) === fewest);
  const whole = best.map(withHoles);
  const written = syntax === 'regex' ? whole.flatMap(withAndWithoutOptionalGroup) : whole;
  const keys = [...new Set(written.flatMap((key) => CONVERTERS[syntax](key)))];
  return best.length < texts.length ? { keys, isDefault: true } : { keys };
}

const MAX_ALTERNATIVES = 16;

/** Each key of the first, followed by each of the second. */
export function concatenated(first: Keys, second: Keys): Keys {
  if (first.keys.length * second.keys.length > MAX_ALTERNATIVES) return concatenated(UNKNOWN_KEYS, firstOrAny(second));
  const keys = first.keys.flatMap((start) => second.keys.map((end) => start + end));
  return first.isDefault || second.isDefault ? { keys, isDefault: true } : { keys };
}

const firstOrAny = (keys: Keys): Keys => (keys.keys.length > MAX_ALTERNATIVES ? UNKNOWN_KEYS : keys);
