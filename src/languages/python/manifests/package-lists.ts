import { entriesMatching, isTable, parseToml } from '../../../common/config-formats';
import { captures } from '../../../common/text';
import type { PackageList } from '../../language';

/** Matches a string, which is kept, or a comment. A comment's mark inside a string starts no comment. */
const COMMENT = /("{3}[^]*?"{3}|'{3}[^]*?'{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|#.*/g;

const requirement = (spec: string): string[] => captures(spec, /^\s*([A-Za-z0-9][\w.-]*(?::\/\/\S+|\+\S+)?)/g);
const requirements = (text: string): string[] =>
  text
    .replace(/^\s*(-e|--editable)\s+/gm, '')
    .split('\n')
    .flatMap(requirement);

export const packageLists: readonly PackageList[] = [
  {
    paths: /(^|\/)pyproject\.toml$/,
    read: (text) => namesInToml(text, /dependencies$|^requires$|^dependency-groups$/, 5),
  },
  { paths: /(^|\/)Pipfile$/, read: (text) => namesInToml(text, /^(dev-)?packages$/, 1) },
  { paths: /(requirements[^/]*|(^|\/)requirements\/[^/]+)\.(txt|in)$/, read: requirements },
  { paths: /(^|\/)setup\.cfg$/, read: namesInSetupCfg },
  { paths: /(^|\/)setup\.py$/, read: namesInSetupPy },
];

/** The names in each list or table whose key matches, down to a depth. Poetry lists the interpreter among them. */
function namesInToml(text: string, keys: RegExp, depth: number): string[] | undefined {
  const manifest = parseToml(text);
  if (!manifest) return undefined;
  return entriesMatching(manifest, keys, depth).flatMap(([key, inner]) => {
    const isGrouped = key === 'optional-dependencies' || key === 'dependency-groups';
    if (isTable(inner) && !isGrouped) return Object.keys(inner).filter((name) => name !== 'python');
    const specs: unknown[] = isTable(inner) ? Object.values(inner).flat() : [inner].flat();
    return specs.flatMap((spec) => (typeof spec === 'string' ? requirement(spec) : []));
  });
}

function namesInSetupCfg(text: string): string[] {
  return [
    ...captures(text, /^(?:install|tests|setup)_requires?\s*=(.*(?:\r?\n[ \t].*)*)/gm),
    ...captures(text, /^\[options\.extras_require\]((?:\r?\n(?!\[).*)*)/gm).map((extras) =>
      extras.replace(/^[\w.-]+\s*=/gm, ''),
    ),
  ].flatMap(requirements);
}

function namesInSetupPy(text: string): string[] {
  return captures(
    text.replace(COMMENT, '$1'),
    /_requires?\s*=\s*(\[(?:"[^"]*"|'[^']*'|[^"'\]])*|\{(?:"[^"]*"|'[^']*'|[^"'}])*)/g,
  )
    .flatMap((list) => captures(list, /("[^"]*"\s*:?|'[^']*'\s*:?)/g))
    .flatMap((string) => (string.endsWith(':') ? [] : [string.trim().slice(1, -1)]))
    .flatMap(requirement);
}
