// The packages that a manifest asks for. Manifests are read as data, never run.
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml, TomlError } from 'smol-toml';
import { parseXml, type XmlElement } from '../common/xml';

/** Marks a requirement in go.mod that only another dependency needs. */
export const GO_INDIRECT = '// indirect';

/** Undefined if the manifest is not well-formed. */
type Reader = (text: string) => string[] | undefined;

/** Each matches a string, which is kept, or a comment. A comment's mark inside a string starts no comment. */
const PYTHON_COMMENT = /("{3}[^]*?"{3}|'{3}[^]*?'{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|#.*/g;
const GRADLE_COMMENT =
  /("{3}[^]*?"{3}|'{3}[^]*?'{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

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
      captures(
        text.replace(PYTHON_COMMENT, '$1'),
        /_requires?\s*=\s*(\[(?:"[^"]*"|'[^']*'|[^"'\]])*|\{(?:"[^"]*"|'[^']*'|[^"'}])*)/g,
      )
        .flatMap((list) => captures(list, /("[^"]*"\s*:?|'[^']*'\s*:?)/g))
        .flatMap((string) => (string.endsWith(':') ? [] : [string.trim().slice(1, -1)]))
        .flatMap(requirement),
  ],
  [/^go\.mod$/, goRequirements],
  [/^pom\.xml$/, (text) => elementsIn(text)?.flatMap(mavenDependency)],
  [
    /^build\.gradle(\.kts)?$/,
    (text) => captures(text.replace(GRADLE_COMMENT, '$1'), /^\s*\w+[\s(]+["']([\w.-]+:[\w.-]+)/gm),
  ],
  [/\.((cs|fs|vb)proj|props|targets)$|^packages\.config$/i, (text) => elementsIn(text)?.flatMap(nugetPackages)],
];

function readerFor(path: string): Reader | undefined {
  const name = /(^|\/)requirements\/[^/]+\.(txt|in)$/.test(path)
    ? 'requirements.txt'
    : path.slice(path.lastIndexOf('/') + 1);
  return READERS.find(([pattern]) => pattern.test(name))?.[1];
}

/** Empty for a file that is no manifest. Undefined if either version of a manifest cannot be parsed. */
export function addedDependencies(path: string, before = '', after = ''): string[] | undefined {
  const read = readerFor(path);
  if (!read || !after.trim()) return [];
  const canonical = (name: string): string => name.toLowerCase().replaceAll('_', '-');
  try {
    const [oldNames, newNames] = [before.trim() ? read(before) : [], read(after)];
    if (!oldNames || !newNames) return undefined;
    const known = new Set(oldNames.map(canonical));
    return [...new Set(newNames)].filter((name) => !known.has(canonical(name)));
  } catch (error) {
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}

function goRequirements(text: string): string[] {
  const lines = text.replace(/^\s*exclude\s*\([^)]*\)/gm, '').split('\n');
  return lines
    .filter((line) => !line.includes(GO_INDIRECT))
    .flatMap((line) => captures(line, /^\s*(?:require\s+)?"?([\w~-]+\.[\w.~/-]+)"?\s+v\d[^\s/]*\s*(?:\/\/.*)?$/g));
}

/** All the elements of an XML document, at any depth. */
function elementsIn(text: string): XmlElement[] | undefined {
  const withDescendants = (element: XmlElement): XmlElement[] => [
    element,
    ...element.children.flatMap(withDescendants),
  ];
  return parseXml(text)?.flatMap(withDescendants);
}

/** As `group:artifact`, since two groups may publish artifacts of one name. */
function mavenDependency({ name, children }: XmlElement): string[] {
  if (name !== 'dependency') return [];
  const [group, artifact] = ['groupid', 'artifactid'].map(
    (part) => children.find((child) => child.name === part)?.text,
  );
  return artifact ? [group ? `${group}:${artifact}` : artifact] : [];
}

/** An item with `Update` or `Remove` in place of `Include` adds no package. `<package id>` is that of packages.config. */
function nugetPackages({ name, attributes }: XmlElement): string[] {
  const isItem = /^((global)?packagereference|packageversion)$/.test(name);
  const names = isItem ? attributes.get('include') : name === 'package' ? attributes.get('id') : undefined;
  return (names ?? '').split(';').flatMap((each) => each.trim() || []);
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
