// The versions that requirements, pyproject.toml and the lock files of uv, Poetry and PDM give each distribution.
import { isTable, parseToml, stringsIn, type Table } from '../../../common/config-formats';
import {
  emptyDependencyFile,
  noteNeeds,
  noteVersion,
  type DependencyFile,
  type DependencyRules,
} from '../../dependencies';
import { normalized, RENAMED_MODULES } from './library-names';

const REQUIREMENT = /^\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[[(<>=!~;@\s])/;
/** In pyproject.toml, the lists of requirements, and Poetry's tables by name. */
const LISTS = /^((optional-|dev-)?dependencies|dependency-groups)$/;
/** Test runners and their plug-ins, builders, and the drivers and back ends that other libraries load by name. */
const ACTS_UNIMPORTED =
  /^(python|pytest(-.+)?|coverage|tox|nox|setuptools|cython|django|psycopg.*|asyncpg|aiosqlite|pymysql|mysqlclient|redis|lxml|html5lib|pillow|openpyxl|pyarrow|bcrypt|cryptography|tzdata|python-multipart|email-validator|jinja2|httpx)$/;

export const dependencies: DependencyRules = {
  paths:
    /(^|\/)(pyproject\.toml|(uv|poetry|pdm)\.lock|[^/]*(requirements|constraints)[^/]*\.(txt|in)|requirements\/[^/]+\.(txt|in))$/,
  read(path, text) {
    if (/\.(txt|in)$/.test(path)) return inRequirements(text);
    const content = parseToml(text);
    return content && (path.endsWith('.toml') ? inPyproject(content) : inLockFile(content));
  },
  /** Installed packages are not read, so a module counts only if the distribution's name leaves no doubt. */
  isImportOf(name, specifier) {
    const module = normalized(specifier);
    const spellings = [
      name,
      name.replace(/^python-|^py(?!-)|-python$|-?py$/, ''),
      ...(RENAMED_MODULES.get(name) ?? []),
    ];
    const [top] = specifier.split('.', 1);
    return spellings
      .map(normalized)
      .some((each) => each === normalized(top!) || (each === name && each.includes('-') && module === each));
  },
  actsUnimported: (name) => ACTS_UNIMPORTED.test(name),
};

function nameOf(requirement: string): string | undefined {
  const name = REQUIREMENT.exec(requirement)?.[1];
  return name && normalized(name);
}

/** A file that pip-compile or uv wrote says after each requirement which others need it, in comments that start `# via`. */
function inRequirements(text: string): DependencyFile {
  const file = emptyDependencyFile();
  let last: string | undefined;
  for (const line of text.replace(/\\\r?\n/g, ' ').split(/\r?\n/)) {
    const [, code = '', comment = ''] = /^(.*?)(?:(?:^|\s)#(.*))?$/.exec(line) ?? [];
    const name = nameOf(code);
    if (name) {
      noteVersion(file, (last = name), code.trim().replace(/\s+/g, ' '));
      file.direct.push(name);
    } else if (code.trim()) file.rest += `${code.trim()}\n`;
    const via = /^\s*via\b(.*)/.exec(comment)?.[1] ?? (file.needs && /^\s+#\s{3}/.test(line) ? comment : undefined);
    if (!last || via === undefined) continue;
    file.needs ??= new Map();
    // A requirement of the project itself is `via -r requirements.in`, or `via shop (pyproject.toml)`.
    for (const user of via.split(','))
      if (/^\s*\w[\w.-]*\s*$/.test(user)) noteNeeds(file, normalized(user.trim()), [last]);
  }
  return file.needs ? { ...file, direct: [] } : file;
}

function inPyproject(content: Table): DependencyFile {
  const file = emptyDependencyFile();
  const take = (list: unknown): unknown => {
    if (Array.isArray(list)) {
      return list.filter((spec) => {
        const name = typeof spec === 'string' ? nameOf(spec) : undefined;
        if (name) noteVersion(file, name, spec);
        return !name;
      });
    }
    return Object.entries(isTable(list) ? list : {}).flatMap(([key, value]) => {
      const isGroup = Array.isArray(value) && (!value.length || value.some((each) => typeof each === 'string'));
      if (!isGroup) noteVersion(file, normalized(key), value);
      return isGroup ? [[key, take(value)]] : [];
    });
  };
  const rest = JSON.stringify(content, (key, value: unknown) =>
    LISTS.test(key) ? take(value) : typeof value === 'bigint' ? String(value) : value,
  );
  return { ...file, rest, direct: [...file.versions.keys()] };
}

function inLockFile(lock: Table): DependencyFile | undefined {
  if (!Array.isArray(lock.package)) return undefined;
  const file = emptyDependencyFile();
  for (const entry of lock.package.filter(isTable)) {
    // An entry for a project of the workspace repeats its pyproject.toml.
    if (isTable(entry.source) && (entry.source.editable ?? entry.source.virtual)) continue;
    const name = normalized(String(entry.name));
    const optional = [entry['optional-dependencies'], entry.extras].filter(isTable).flatMap(Object.values);
    noteVersion(file, name, entry);
    noteNeeds(file, name, [entry.dependencies, ...optional].flatMap(namesIn));
  }
  return { ...file, rest: stringsIn(lock['requires-python']).join() };
}

/** uv lists tables with a name, PDM lists requirements, and Poetry has one table by name. */
function namesIn(list: unknown): string[] {
  if (!Array.isArray(list)) return isTable(list) ? Object.keys(list).map(normalized) : [];
  return list.flatMap((each: unknown) => nameOf(String(isTable(each) ? each.name : each)) ?? []);
}
