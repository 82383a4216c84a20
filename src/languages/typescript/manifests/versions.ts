// The versions that package.json and the lock files of npm, pnpm and Yarn give each package.
import { parse, type ParseError } from 'jsonc-parser';
import type * as Yaml from 'yaml';
import { isTable, type Table } from '../../../common/config-formats';
import {
  emptyDependencyFile,
  noteNeeds,
  noteVersion,
  type DependencyFile,
  type DependencyRules,
} from '../../dependencies';

const LISTS = /^(dev|peer|optional)?dependencies$/i;
const NEEDED = /^(dependencies|(peer|optional)Dependencies(Meta)?)$/;
/** Compilers, bundlers, test runners with their environments, and what installs itself globally. */
const ACTS_UNIMPORTED =
  /^(typescript|tslib|tsx|ts-\w+|babel-.+|@(babel|swc|vitest|jest|vitejs|playwright|angular-devkit)\/.+|esbuild|vite|vitest|jest(-.+)?|mocha|ava|playwright|cypress|webpack|rollup|jsdom|happy-dom|core-js|reflect-metadata|zone\.js|react|preact|vue|svelte|next|nuxt)$/;

export const dependencies: DependencyRules = {
  paths: /(^|\/)(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock)$/,
  read(path, text) {
    if (path.endsWith('yarn.lock')) return inYarnLock(text);
    const content = path.endsWith('.yaml') ? yamlOf(text) : jsonOf(text);
    if (!isTable(content)) return undefined;
    if (path.endsWith('.yaml')) return inPnpmLock(content);
    return path.endsWith('package.json') ? inManifest(content) : inNpmLock(content);
  },
  isImportOf: (name, specifier) => specifier === name || specifier.startsWith(`${name}/`),
  actsUnimported: (name) => ACTS_UNIMPORTED.test(name),
};

function jsonOf(text: string): unknown {
  const errors: ParseError[] = [];
  const content: unknown = parse(text, errors);
  return errors.length ? undefined : content;
}

function yamlOf(text: string): unknown {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- loaded on first use
  const { parseDocument } = require('yaml') as typeof Yaml;
  const document = parseDocument(text, { uniqueKeys: false, schema: 'failsafe' });
  return document.errors.length ? undefined : document.toJS({ maxAliasCount: -1 });
}

const entriesOf = (table: unknown): [string, unknown][] => (isTable(table) ? Object.entries(table) : []);
const listed = (table: unknown, lists: RegExp): [string, unknown][] =>
  entriesOf(table).flatMap(([key, list]) => (lists.test(key) ? entriesOf(list) : []));
const namesIn = (entries: readonly [string, unknown][]): string[] => entries.map(([name]) => name);
const without = (table: Table, keys: RegExp): string =>
  JSON.stringify(entriesOf(table).filter(([key]) => !keys.test(key)));
/** `@scope/name` for `@scope/name@1.0.0(peer@2)`. */
const nameBeforeVersion = (key: string): string => /^\/?(@?[^@]+)/.exec(key)?.[1] ?? key;

function inManifest(manifest: Table): DependencyFile {
  const file = emptyDependencyFile();
  for (const [name, range] of listed(manifest, LISTS)) noteVersion(file, name, range);
  return { ...file, rest: without(manifest, LISTS), direct: [...file.versions.keys()] };
}

function inNpmLock(lock: Table): DependencyFile | undefined {
  if (!isTable(lock.packages)) return undefined;
  const file = emptyDependencyFile();
  for (const [path, entry] of entriesOf(lock.packages)) {
    const at = path.lastIndexOf('node_modules/');
    // Any other entry repeats a manifest of the workspace.
    if (at < 0) continue;
    const name = path.slice(at + 'node_modules/'.length);
    noteVersion(file, name, [path, entry]);
    noteNeeds(file, name, namesIn(listed(entry, NEEDED)));
  }
  return { ...file, rest: without(lock, /^(packages|dependencies)$/) };
}

/** From version 6 of the format on, a key is a name, an `@` and a version. */
function inPnpmLock(lock: Table): DependencyFile | undefined {
  if (!(Number.parseFloat(String(lock.lockfileVersion)) >= 6)) return undefined;
  const file = emptyDependencyFile();
  for (const [folder, importer] of [['.', lock] as const, ...entriesOf(lock.importers)])
    for (const [name, chosen] of listed(importer, LISTS)) noteVersion(file, name, [folder, chosen]);
  for (const [key, entry] of listed(lock, /^(packages|snapshots)$/)) {
    noteVersion(file, nameBeforeVersion(key), [key, entry]);
    noteNeeds(file, nameBeforeVersion(key), namesIn(listed(entry, NEEDED)));
  }
  return { ...file, rest: without(lock, /^(importers|packages|snapshots|\w*dependencies)$/i) };
}

/** Yarn 1 lists no peers, so its lock file cannot say which packages a new version may affect. */
function inYarnLock(text: string): DependencyFile | undefined {
  const file = emptyDependencyFile();
  const hasPeers = /^__metadata:/m.test(text);
  for (const block of text.replace(/^#.*/gm, '').split(/\n(?=\S)/)) {
    const key = /^"?([^\s",]+)/.exec(block)?.[1];
    if (!key || key.includes('@workspace:')) continue;
    if (key === '__metadata:') file.rest = block.trim();
    else noteVersion(file, nameBeforeVersion(key), block.trim());
    const needed = Array.from(block.matchAll(/^ {4}"?(@?[^\s":]+)/gm), (match) => match[1]!);
    if (hasPeers) noteNeeds(file, nameBeforeVersion(key), needed);
  }
  return file.versions.size ? file : undefined;
}
