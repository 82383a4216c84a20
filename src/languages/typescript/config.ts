import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { lineAt, lineStartsOf } from '../core/positions';
import { folderOf, foldersAbove, joinPath, nearest, type Project } from '../core/project';

type Json = Record<string, unknown>;

/** What module resolution needs of a tsconfig, with its `extends` applied. Paths are relative to the root. */
export interface CompilerOptions {
  baseUrl?: string;
  paths?: { folder: string; patterns: Json };
  rootDir?: string;
  outDir?: string;
}

export interface Package {
  folder: string;
  manifest: Json;
}

const CONFIG_NAMES = ['tsconfig.json', 'jsconfig.json'];

const asObject = (value: unknown): Json =>
  value && typeof value === 'object' && !Array.isArray(value) ? (value as Json) : {};

export function asStrings(value: unknown): string[] {
  return [value].flat().filter((each) => typeof each === 'string');
}

/** Comments and trailing commas are allowed. Of a broken file, as much counts as can be read. */
function readJson(path: string, project: Project): Json {
  return project.cached(`ts json ${path}`, () => {
    const text = project.text(path) ?? '';
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const [first] = errors;
    if (first)
      project.report(
        path,
        `not valid JSON at line ${lineAt(lineStartsOf(text), first.offset)} (${printParseErrorCode(first.error)})`,
      );
    return asObject(value);
  });
}

/** The workspace's package of this name that is nearest to `from`. */
export function packageNamed(name: string, from: string, project: Project): Package | undefined {
  const byName = project.cached('ts packages', () => {
    const manifests = project.filesNamed('package.json').map((path) => [path, readJson(path, project).name] as const);
    const names = new Map<unknown, string[]>();
    for (const [path, each] of manifests) names.set(each, [...(names.get(each) ?? []), path]);
    return names;
  });
  const [path] = nearest(byName.get(name) ?? [], from).toSorted((a, b) => a.length - b.length);
  return path === undefined ? undefined : { folder: folderOf(path), manifest: readJson(path, project) };
}

export function packageAround(path: string, project: Project): Package | undefined {
  const folder = foldersAbove(path).find((each) => project.hasFile(joinPath(each, 'package.json')));
  return folder === undefined ? undefined : { folder, manifest: readJson(joinPath(folder, 'package.json'), project) };
}

export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const parts = specifier.split('/');
  const length = specifier.startsWith('@') ? 2 : 1;
  return { name: parts.slice(0, length).join('/'), subpath: parts.slice(length).join('/') };
}

/** The options of the nearest tsconfig or jsconfig, then those of the projects that it refers to. */
export function optionsFor(path: string, project: Project): CompilerOptions[] {
  return project.cached(`ts options ${folderOf(path)}`, () => {
    const config = foldersAbove(path)
      .flatMap((folder) => CONFIG_NAMES.map((name) => joinPath(folder, name)))
      .find((each) => project.hasFile(each));
    if (!config) return [];
    const { references } = readJson(config, project);
    const referenced = (Array.isArray(references) ? references : [])
      .flatMap((reference) => asStrings(asObject(reference).path))
      .flatMap((each) => locate(joinPath(folderOf(config), each), project) ?? [])
      .filter((each) => foldersAbove(path).includes(folderOf(each)));
    return [config, ...referenced].map((each) => optionsOf(each, folderOf(each), project, []));
  });
}

function locate(path: string, project: Project): string | undefined {
  return [path, `${path}.json`, joinPath(path, 'tsconfig.json')].find((each) => project.hasFile(each));
}

function optionsOf(path: string, home: string, project: Project, chain: readonly string[]): CompilerOptions {
  if (chain.includes(path)) {
    project.report(path, `its "extends" leads back to itself: ${[...chain, path].join(' → ')}`);
    return {};
  }
  const config = readJson(path, project);
  const folder = folderOf(path);
  const options: CompilerOptions = {};
  for (const written of asStrings(config.extends)) {
    const base = written.replaceAll('\\', '/');
    const { name, subpath } = splitSpecifier(base);
    const from = base.startsWith('.') ? undefined : packageNamed(name, path, project);
    const target = locate(from ? joinPath(from.folder, subpath) : joinPath(folder, base), project);
    if (target) Object.assign(options, optionsOf(target, home, project, [...chain, path]));
    else if (base.startsWith('.') && !base.includes('node_modules'))
      project.report(path, `it extends ${JSON.stringify(written)}, which is not in the workspace`);
  }
  const own = asObject(config.compilerOptions);
  for (const key of ['baseUrl', 'rootDir', 'outDir'] as const) {
    const [value] = asStrings(own[key]);
    if (value !== undefined) options[key] = resolveIn(folder, home, value);
  }
  if (own.paths) {
    const entries = Object.entries(asObject(own.paths)).map(([pattern, targets]) => [
      pattern,
      asStrings(targets).map((target) =>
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
