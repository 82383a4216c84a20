// Reading the configuration of JavaScript's test runners.
import { parse as parseJson } from 'jsonc-parser';
import type * as Yaml from 'yaml';
import { folderOf, joinPath } from '../../../linker/tracking/project';
import { SOURCE_EXTENSIONS } from '../files';
import { configuredPath, isConfigObject, isIncomplete, NOT_KNOWN, absolutePath } from '../manifests/config-values';
import { staticConfigOf } from '../manifests/static-config';
import { distinct, type PathTest } from '../../../runners/paths';
import type { ConfigReader } from '../../../runners/workspace';
import type { JavaScriptRunner, Package } from './model';
import { optionValues, type Call } from './scripts';

export const SCRIPT_ENDINGS = ['js', 'ts', 'mjs', 'mts', 'cjs', 'cts'];
const MODULE_ENDINGS = ['', ...SOURCE_EXTENSIONS, '/index.ts', '/index.js'];

function parseYaml(text: string): unknown {
  // Loaded on first use, since few projects configure a runner in YAML.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const document = (require('yaml') as typeof Yaml).parseDocument(text);
  try {
    return document.errors.length ? NOT_KNOWN : document.toJS();
  } catch {
    // An alias is unknown, or expands too far.
    return NOT_KNOWN;
  }
}

/** The content of a configuration file in any of its formats. `NOT_KNOWN` if it is missing or cannot be read. */
export function readConfig(path: string, reader: ConfigReader): unknown {
  return reader.cached(`runner config ${path}`, () => {
    const text = reader.text(path);
    if (text === undefined) return NOT_KNOWN;
    if (/\.ya?ml$/.test(path)) return parseYaml(text);
    if (/\.[cm]?[jt]s$/.test(path)) return staticConfigOf(path, text, (other) => reader.text(other));
    // The parser makes objects without a prototype.
    return structuredClone(parseJson(text) as unknown) ?? NOT_KNOWN;
  });
}

/** The value under a path of keys: undefined if it is not shown, `NOT_KNOWN` if it is computed. */
export function valueAt(config: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => {
    if (value === NOT_KNOWN) return NOT_KNOWN;
    return isConfigObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  }, config);
}

export const listOf = (value: unknown): unknown[] => (value === undefined || value === null ? [] : [value].flat());

export const stringOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** Whether these options, if the configuration has them, are all written out. */
export function isKnown(config: unknown, ...keys: string[]): boolean {
  if (config === undefined) return true;
  if (!isConfigObject(config) || isIncomplete(config)) return false;
  return keys.every((key) => !listOf(valueAt(config, key)).includes(NOT_KNOWN));
}

/** The source files that these module names or paths mean. A package from outside means none. */
export function modulesAt(folder: string, written: readonly string[], reader: ConfigReader): string[] {
  return written.flatMap((each) => {
    const base = configuredPath(folder, each);
    const candidates = [...MODULE_ENDINGS.map((ending) => base + ending), base.replace(/js$/, 'ts')];
    return candidates.find((path) => reader.hasFile(path)) ?? [];
  });
}

/** Matches regular expressions against absolute paths. One that does not compile matches nothing. */
export function regexTest(patterns: readonly unknown[]): PathTest {
  const compiled = patterns.flatMap((pattern) => {
    try {
      if (pattern instanceof RegExp) return new RegExp(pattern.source, pattern.flags.replace(/[gy]/g, ''));
      return typeof pattern === 'string' && pattern ? new RegExp(pattern) : [];
    } catch {
      return [];
    }
  });
  return (path) => compiled.some((pattern) => pattern.test(absolutePath(path)));
}

/** A configuration that a package uses. */
interface ConfigUse {
  /** Undefined if the runner goes by package.json or by its defaults. */
  path: string | undefined;
  /** The runner finds it without `--config`. */
  isDefault: boolean;
  /** The first script that uses it. */
  call: Call | undefined;
}

/**
 * The configurations of a runner in a package: its default one, those that scripts name, and those that are named like one.
 * @param isUsedWithoutFile The package uses the runner even if it has no configuration file for it.
 */
export function configsUsedBy(
  pack: Package,
  runner: JavaScriptRunner,
  calls: readonly Call[],
  isUsedWithoutFile: boolean,
): ConfigUse[] {
  const { folder, configNames } = pack;
  const defaultName = runner.defaultConfigs.find((name) => configNames.includes(name));
  const defaultPath = defaultName && joinPath(folder, defaultName);
  const pathOf = ({ words }: Call): string | undefined => {
    const [named] = optionValues(words, '--config', '-c');
    return named === undefined ? defaultPath : joinPath(folder, named);
  };
  const others = configNames.filter((name) => runner.configName?.test(name) && !runner.defaultConfigs.includes(name));
  const named = [...calls.map(pathOf), ...others.map((name) => joinPath(folder, name))];
  const hasDefault = defaultPath !== undefined || named.includes(undefined) || (isUsedWithoutFile && !named.length);
  return distinct([...(hasDefault ? [defaultPath] : []), ...named]).map((path) => ({
    path,
    isDefault: path === defaultPath,
    call: calls.find((call) => pathOf(call) === path),
  }));
}

export const folderOfConfig = ({ path }: ConfigUse, pack: Package): string => (path ? folderOf(path) : pack.folder);
