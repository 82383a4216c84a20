// Which tsconfig or jsconfig holds a file, and what it says about finding modules.
import { stringsIn } from '../../../common/config-formats';
import { folderOf, foldersAbove, joinPath, type Project } from '../../../linker/tracking/project';
import { isUnder } from '../../../runners/paths';
import { treesFrom } from './globs';
import { asObject, readJson, type Json } from './json';
import { packageNamed, splitSpecifier } from './packages';

/** What module resolution needs of a tsconfig, with its `extends` applied. Paths are relative to the root. */
export interface CompilerOptions {
  /** The path of the tsconfig itself. */
  path: string;
  baseUrl?: string;
  paths?: { folder: string; patterns: Json };
  rootDir?: string;
  rootDirs?: string[];
  outDir?: string;
  moduleSuffixes?: string[];
  files?: string[];
  include?: string[];
  exclude?: string[];
}

const CONFIG_NAMES = ['tsconfig.json', 'jsconfig.json'];

/** The options of the nearest tsconfig or jsconfig and of the projects that it refers to. Those that hold the file come first. */
export function optionsFor(path: string, project: Project): CompilerOptions[] {
  const all = project.cached(`ts options ${folderOf(path)}`, () => {
    const config = foldersAbove(path)
      .flatMap((folder) => CONFIG_NAMES.map((name) => joinPath(folder, name)))
      .find((each) => project.hasFile(each));
    return config ? projectsOf(config, project) : [];
  });
  if (all.length < 2) return all;
  const holding = all.filter((options) => holds(options, path, project));
  return [...holding, ...all.filter((each) => !holding.includes(each) && isUnder(path, folderOf(each.path)))];
}

/** A referenced project in a folder beside this one is left out: it is another package of a monorepo. */
function projectsOf(config: string, project: Project): CompilerOptions[] {
  return project.cached(`ts projects ${config}`, () => {
    const paths = new Set([config]);
    for (const path of paths) {
      const { references } = readJson(path, project);
      for (const written of (Array.isArray(references) ? references : []).flatMap((each) =>
        stringsIn(asObject(each).path),
      )) {
        const target = locate(joinPath(folderOf(path), written.replaceAll('\\', '/')), project);
        if (target && (isUnder(target, folderOf(config)) || isUnder(config, folderOf(target)))) paths.add(target);
      }
    }
    return [...paths].map((path) => ({ ...optionsOf(path, folderOf(path), project, []), path }));
  });
}

function holds(
  { path: config, files, include, exclude = [] }: CompilerOptions,
  path: string,
  project: Project,
): boolean {
  if (files?.includes(path)) return true;
  const included = include ?? (files ? [] : [folderOf(config)]);
  if (!included.length) return false;
  return project.cached(`ts include ${config}`, () =>
    treesFrom('', [...included, ...exclude.map((glob) => `!${glob}`)]),
  )(path);
}

/** SvelteKit and Nuxt write these from their own configuration, whose aliases ./aliases.ts reads. */
const GENERATED = /(^|\/)\.(svelte-kit|nuxt)\/tsconfig[\w.]*$/;

function locate(path: string, project: Project): string | undefined {
  return [path, `${path}.json`, joinPath(path, 'tsconfig.json')].find((each) => project.hasFile(each));
}

function optionsOf(path: string, home: string, project: Project, chain: readonly string[]): Partial<CompilerOptions> {
  if (chain.includes(path)) {
    project.report(path, `its "extends" leads back to itself: ${[...chain, path].join(' → ')}`);
    return {};
  }
  const config = readJson(path, project);
  const folder = folderOf(path);
  const options: Partial<CompilerOptions> = {};
  for (const written of stringsIn(config.extends)) {
    const base = written.replaceAll('\\', '/');
    const { name, subpath } = splitSpecifier(base);
    const from = base.startsWith('.') ? undefined : packageNamed(name, path, project);
    const target = locate(typeof from === 'object' ? joinPath(from.folder, subpath) : joinPath(folder, base), project);
    if (target) Object.assign(options, optionsOf(target, home, project, [...chain, path]));
    else if (base.startsWith('.') && !base.includes('node_modules') && !GENERATED.test(base))
      project.report(path, `it extends ${JSON.stringify(written)}, which is not in the workspace`);
  }
  const own = asObject(config.compilerOptions);
  for (const key of ['baseUrl', 'rootDir', 'outDir'] as const) {
    const [value] = stringsIn(own[key]);
    if (value !== undefined) options[key] = resolveIn(folder, home, value);
  }
  const pathsIn = (list: unknown): string[] => stringsIn(list).map((each) => resolveIn(folder, home, each));
  for (const key of ['files', 'include', 'exclude'] as const) if (config[key]) options[key] = pathsIn(config[key]);
  if (own.rootDirs) options.rootDirs = pathsIn(own.rootDirs);
  if (own.moduleSuffixes) options.moduleSuffixes = stringsIn(own.moduleSuffixes);
  if (own.paths) {
    const entries = Object.entries(asObject(own.paths)).map(([pattern, targets]) => [
      pattern,
      stringsIn(targets).map((target) =>
        target.startsWith(CONFIG_DIR) ? `/${resolveIn(folder, home, target)}` : target.replaceAll('\\', '/'),
      ),
    ]);
    options.paths = { folder, patterns: Object.fromEntries(entries) as Json };
  }
  return options;
}

const CONFIG_DIR = '${configDir}';

function resolveIn(folder: string, home: string, written: string): string {
  const path = written.replaceAll('\\', '/');
  return path.startsWith(CONFIG_DIR) ? joinPath(home, path.slice(CONFIG_DIR.length)) : joinPath(folder, path);
}

/** Where `paths` sends a specifier. The longest prefix wins. */
export function pathsTargets(
  specifier: string,
  { paths, baseUrl }: CompilerOptions,
): { targets: string[]; isSpecific: boolean } {
  const matches = Object.keys(paths?.patterns ?? {}).flatMap((pattern) => {
    const [prefix = '', suffix] = pattern.split('*');
    if (suffix === undefined) return pattern === specifier ? [{ pattern, length: Infinity, star: '' }] : [];
    const fits =
      specifier.length >= prefix.length + suffix.length && specifier.startsWith(prefix) && specifier.endsWith(suffix);
    return fits
      ? [{ pattern, length: prefix.length, star: specifier.slice(prefix.length, specifier.length - suffix.length) }]
      : [];
  });
  const [best] = matches.sort((a, b) => b.length - a.length);
  if (!best || !paths) return { targets: [], isSpecific: false };
  const targets = stringsIn(paths.patterns[best.pattern]).map((target) =>
    joinPath(
      target.startsWith('/') ? '' : (baseUrl ?? paths.folder),
      target.replace('*', () => best.star),
    ),
  );
  return { targets, isSpecific: best.length > 0 };
}
