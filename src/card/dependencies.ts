// The packages that a manifest asks for. Manifests are read as data, never run.
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';

/** How go.mod marks what a dependency brings with it. */
export const BROUGHT_ALONG = '// indirect';

type Reader = (text: string) => string[];

const captures = (text: string, pattern: RegExp): string[] => Array.from(text.matchAll(pattern), (match) => match[1]!);
const requirement = (spec: string): string[] => captures(spec, /^\s*([A-Za-z0-9][\w.-]*(?::\/\/\S+|\+\S+)?)/g);
const requirements = (text: string): string[] =>
  text
    .replace(/^\s*(-e|--editable)\s+/gm, '')
    .split('\n')
    .flatMap(requirement);

const READERS: [RegExp, Reader][] = [
  [/^package\.json$/, (text) => dependenciesIn(parseJson(text), /^(dev|peer|optional)?dependencies$/i, 1)],
  [
    /^(pyproject|Cargo)\.toml$/,
    (text) => dependenciesIn(parseToml(text), /dependencies$|^requires$|^dependency-groups$/, 5),
  ],
  [/^Pipfile$/, (text) => dependenciesIn(parseToml(text), /^(dev-)?packages$/, 1)],
  [/requirements[^/]*\.(txt|in)$/, requirements],
  [
    /^setup\.cfg$/,
    (text) =>
      [
        ...captures(text, /^(?:install|tests|setup)_requires?\s*=(.*(?:\r?\n[ \t].*)*)/gm),
        ...captures(text, /^\[options\.extras_require\]((?:\r?\n(?!\[).*)*)/gm).map((extras) =>
          extras.replace(/^[\w.-]+\s*=/gm, ''),
        ),
      ].flatMap(requirements),
  ],
  [
    /^setup\.py$/,
    (text) =>
      captures(text, /_requires?\s*=\s*(\[(?:"[^"]*"|'[^']*'|[^"'\]])*|\{(?:"[^"]*"|'[^']*'|[^"'}])*)/g)
        .flatMap((list) => captures(list, /("[^"]*"\s*:?|'[^']*'\s*:?)/g))
        .flatMap((string) => (string.endsWith(':') ? [] : [string.trim().slice(1, -1)]))
        .flatMap(requirement),
  ],
  [/^go\.mod$/, (text) => captures(text, /^\s*(?:require\s+)?([\w.~/-]+\.[\w.~/-]+)\s+v\d\S*[ \t]*$/gm)],
  [
    /^pom\.xml$/,
    (text) =>
      text
        .split('<dependency>')
        .slice(1)
        .flatMap((rest) => captures(rest, /<artifactId>\s*([^<\s]+)/g).slice(0, 1)),
  ],
  [/^build\.gradle(\.kts)?$/, (text) => captures(text, /^\s*\w+[\s(]+["']([\w.-]+:[\w.-]+)/gm)],
  [/\.(csproj|props)$/, (text) => captures(text, /<Package(?:Reference|Version)\s[^>]*?Include="([^"]+)"/g)],
];

function readerFor(path: string): Reader | undefined {
  const name = /(^|\/)requirements\/[^/]+\.(txt|in)$/.test(path)
    ? 'requirements.txt'
    : path.slice(path.lastIndexOf('/') + 1);
  return READERS.find(([pattern]) => pattern.test(name))?.[1];
}

/** Undefined if the file is no manifest, or cannot be read. */
export function addedDependencies(path: string, before = '', after = ''): string[] | undefined {
  const read = readerFor(path);
  const canonical = (name: string): string => name.toLowerCase().replaceAll('_', '-');
  try {
    const known = new Set(read?.(before).map(canonical));
    return read && [...new Set(read(after))].filter((name) => !known.has(canonical(name)));
  } catch (error) {
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}

/** The names in each list or table whose key matches, down to a depth. */
function dependenciesIn(value: unknown, keys: RegExp, depth: number): string[] {
  if (!depth || !isTable(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    if (!keys.test(key)) return dependenciesIn(inner, keys, depth - 1);
    const isGrouped = key === 'optional-dependencies' || key === 'dependency-groups';
    if (isTable(inner) && !isGrouped) return Object.keys(inner).filter((name) => name !== 'python');
    const specs: unknown[] = isTable(inner) ? Object.values(inner).flat() : [inner].flat();
    return specs.flatMap((spec) => (typeof spec === 'string' ? requirement(spec) : []));
  });
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
