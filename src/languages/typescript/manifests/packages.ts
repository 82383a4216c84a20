// The packages of the workspace, and which of them a package manager installs under a name.
import type * as Yaml from 'yaml';
import { append } from '../../../common/collections';
import { stringsIn } from '../../../common/config-formats';
import type { PackageRules } from '../../../linker/tracking/folder-view';
import { folderOf, foldersAbove, joinPath, nearest, type Project } from '../../../linker/tracking/project';
import { isUnder } from '../../../runners/paths';
import { globsFrom } from './globs';
import { asObject, readJson, type Json } from './json';

export interface Package {
  folder: string;
  manifest: Json;
}

interface Request {
  protocol: string | undefined;
  /** What follows the protocol. */
  target: string;
  isPath: boolean;
  realName: string;
  range: string | undefined;
}

export const DENO_CONFIGS = ['deno.json', 'deno.jsonc'];
const DEPENDENCY_FIELDS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'];
const FIXTURE_FOLDER = /(^|\/)_*(tests?|specs?|fixtures?|testfixtures|mocks|testdata)_*\//;

/** How a manifest asks for a package: under its real name and a range of versions, or by a path. */
function requestOf(name: string, written: string | undefined): Request {
  const [, protocol, target = ''] = /^(?:(workspace|file|link|portal|npm):|(?=\.\.?\/))(.*)$/.exec(written ?? '') ?? [];
  // `workspace:name@*` and `npm:name@1` install a package under another name.
  const renaming = protocol === 'npm' ? /^(@?[a-z][^@]*)(?:@(.*))?$/i : /^(@?[^@]+)@(.*)$/;
  const [, realName = name, range = written] = renaming.exec(target) ?? [];
  return { protocol, target, realName, range, isPath: !!target && protocol !== 'npm' && protocol !== 'workspace' };
}

export const packages: PackageRules = {
  manifests: (project) =>
    project.filesNamed('package.json').map((path) => {
      const manifest = readJson(path, project);
      const requests = dependenciesOf(manifest).map(([name, written]) => requestOf(name, stringsIn(written)[0]));
      return {
        path,
        names: stringsIn(manifest.name),
        needs: requests.flatMap(({ isPath, realName }) => (isPath ? [] : realName)),
        paths: requests.flatMap(({ isPath, target }) =>
          isPath ? joinPath(folderOf(path), target.replaceAll('\\', '/')) : [],
        ),
      };
    }),
};

export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const parts = specifier.split('/');
  const length = specifier.startsWith('@') ? 2 : 1;
  return { name: parts.slice(0, length).join('/'), subpath: parts.slice(length).join('/') };
}

export function packageIn(folder: string, project: Project): Package | undefined {
  const path = joinPath(folder, 'package.json');
  return project.hasFile(path) ? { folder, manifest: readJson(path, project) } : undefined;
}

/** The packages that contain this path, nearest first. */
export function packagesAround(path: string, project: Project): Package[] {
  return project.cached(`ts packages around ${folderOf(path)}`, () =>
    foldersAbove(path).flatMap((folder) => packageIn(folder, project) ?? []),
  );
}

/** Each dependency's name with its version or path. */
export function dependenciesOf(manifest: Json): [string, unknown][] {
  return DEPENDENCY_FIELDS.flatMap((field) => Object.entries(asObject(manifest[field])));
}

/** How the nearest package around `from` that depends on this name says where it comes from. */
export function dependencyOn(
  name: string,
  from: string,
  project: Project,
): { folder: string; range: string } | undefined {
  for (const { folder, manifest } of packagesAround(from, project)) {
    const [range] = DEPENDENCY_FIELDS.flatMap((field) => stringsIn(asObject(manifest[field])[name]));
    if (range !== undefined) return { folder, range };
  }
  return undefined;
}

/** The paths of the manifests that give each name. */
export function manifestsByName(project: Project): Map<string, string[]> {
  return project.cached('ts packages', () => {
    const byName = new Map<string, string[]>();
    for (const path of ['package.json', ...DENO_CONFIGS].flatMap((name) => project.filesNamed(name)))
      for (const name of stringsIn(readJson(path, project).name)) append(byName, name, path);
    return byName;
  });
}

/** The workspace package that `from` gets by importing this name, or `missing` if there should be one and is not. */
export function packageNamed(name: string, from: string, project: Project): Package | 'missing' | undefined {
  const dependency = dependencyOn(name, from, project);
  const { protocol, target, isPath, realName, range } = requestOf(name, dependency?.range);
  if (dependency && isPath) return packageAt(dependency.folder, target, project);
  const named = manifestsByName(project).get(realName) ?? [];
  const namesakes = named.filter((path) => project.topOf(path) === project.topOf(from));
  const listed = namesakes.filter((path) => isListed(folderOf(path), project));
  const candidates = listed.length
    ? listed
    : namesakes.filter((path) => protocol === 'workspace' || standsInUnlisted(path, range, from, project));
  if (!candidates.length && dependency) candidates.push(...inOtherFolders(realName, range, from, project));
  const [path] = nearest(candidates, from).toSorted((a, b) => a.length - b.length);
  if (path !== undefined) return { folder: folderOf(path), manifest: readJson(path, project) };
  if (protocol !== 'workspace') return undefined;
  // `workspace:path` starts at the dependent package in pnpm, and at the project's root in yarn.
  const folders = target ? packagesAround(from, project).map(({ folder }) => joinPath(folder, target)) : [];
  return folders.map((folder) => packageIn(folder, project)).find(Boolean) ?? 'missing';
}

/** The manifests in other mounted folders that give a name which the importer's own manifest asks for. */
function inOtherFolders(name: string, range: string | undefined, from: string, project: Project): string[] {
  // An application is often a private package with a plain name, such as `config`, which in the registry is another's.
  const isFromRegistry = !name.startsWith('@') && /^[\^~<>=\d]/.test(range ?? '');
  return project
    .dependenciesOf(from)
    .filter(({ names, path }) => names.includes(name) && !(isFromRegistry && readJson(path, project).private === true))
    .map(({ path }) => path);
}

/** The package that `file:`, `link:` or `portal:` names. An archive, and a folder outside the workspace, hold a library. */
function packageAt(start: string, written: string, project: Project): Package | 'missing' | undefined {
  const folder = project.folders.normalize(joinPath(start, written.replaceAll('\\', '/')));
  const isOutside = project.folders.topOf(folder) === undefined;
  if (/^(\/|\w:)|\.(tgz|tar|tar\.gz)$/.test(written) || isOutside || /(^|\/)node_modules\//.test(folder))
    return undefined;
  return packageIn(folder, project) ?? (project.hasFolder(folder) ? { folder, manifest: {} } : 'missing');
}

/**
 * The list of workspaces may lie above the root, and scripts link packages too. So a package that no list names still
 * counts, unless it is a test's fixture or another version of it is asked for.
 */
function standsInUnlisted(manifest: string, range: string | undefined, from: string, project: Project): boolean {
  const own = foldersAbove(manifest).find((folder) => isUnder(from, folder))!;
  if (FIXTURE_FOLDER.test(manifest.slice(own.length))) return false;
  return (
    range === undefined || range === '*' || range.replace(/^[\^~=]|^>=/, '') === readJson(manifest, project).version
  );
}

function isListed(folder: string, project: Project): boolean {
  return (
    folder !== '' &&
    foldersAbove(folder).some((root) =>
      project.cached(`ts workspaces ${root}`, () => globsFrom(root, workspaceGlobs(root, project)))(folder),
    )
  );
}

/** As npm, yarn, bun, pnpm, lerna, rush and Deno list them. */
function workspaceGlobs(root: string, project: Project): string[] {
  const json = (name: string): Json => readJson(joinPath(root, name), project);
  const { workspaces } = json('package.json');
  const { projects } = json('rush.json');
  return [
    workspaces,
    asObject(workspaces).packages,
    pnpmWorkspace(joinPath(root, 'pnpm-workspace.yaml'), project).packages,
    json('lerna.json').packages,
    Array.isArray(projects) && projects.map((each) => asObject(each).projectFolder),
    ...DENO_CONFIGS.flatMap((name) => [json(name).workspace, asObject(json(name).workspace).members]),
  ].flatMap(stringsIn);
}

function pnpmWorkspace(path: string, project: Project): Json {
  const text = project.text(path);
  if (!text) return {};
  // Loaded on first use, since only pnpm needs it here.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { parse } = require('yaml') as typeof Yaml;
  try {
    return asObject(parse(text, { logLevel: 'error' }));
  } catch (error) {
    project.report(path, `not valid YAML: ${(error as Error).message.split('\n')[0]}`);
    return {};
  }
}
