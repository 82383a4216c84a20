import { parse, TomlError } from 'smol-toml';
import type { PackageRules } from '../../../linker/tracking/folder-view';
import { folderOf, foldersAbove, joinPath, type Project } from '../../../linker/tracking/project';

type Table = Record<string, unknown>;

export interface Package {
  folder: string;
  /** The root files that the manifest names, or that lie where Cargo looks. */
  library: string | undefined;
  buildScript: string | undefined;
  roots: ReadonlySet<string>;
  /** By the name that code uses: the folder of a package of the workspace, or null for one from outside. */
  crates: ReadonlyMap<string, string | null>;
}

const DEPENDENCIES = [
  'dependencies',
  'dev-dependencies',
  'build-dependencies',
  'dev_dependencies',
  'build_dependencies',
];
const TARGETS = ['bin', 'test', 'example', 'bench'];

const table = (value: unknown): Table => (typeof value === 'object' && value !== null ? (value as Table) : {});
const string = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const crateName = (name: string): string => name.replaceAll('-', '_');

export const packages: PackageRules = {
  manifests: (project) =>
    project.filesNamed('Cargo.toml').map((path) => {
      const manifest = manifestIn(folderOf(path), project) ?? {};
      const requests = requestsOf(manifest, folderOf(path), project);
      return {
        path,
        names: [string(table(manifest.package).name) ?? []].flat(),
        needs: requests.flatMap(({ name, folder }) => (folder === undefined ? name : [])),
        paths: requests.flatMap(({ folder }) => folder ?? []),
      };
    }),
};

/** The package that a file lies in. */
export function packageAround(path: string, project: Project): Package | undefined {
  return project.cached(`rs around ${folderOf(path)}`, () => {
    const folder = foldersAbove(path).find((each) => manifestIn(each, project)?.package);
    return folder === undefined ? undefined : packageIn(folder, project);
  });
}

export function packageIn(folder: string, project: Project): Package {
  return project.cached(`rs package ${folder}`, () => {
    const manifest = manifestIn(folder, project) ?? {};
    const library = joinPath(folder, string(table(manifest.lib).path) ?? 'src/lib.rs');
    const named = TARGETS.flatMap((kind) => Object.values(table(manifest[kind])).map((each) => table(each).path));
    const { build = true } = table(manifest.package);
    const script = build === true ? 'build.rs' : string(build);
    const roots = [...named, script].flatMap((each) => string(each) ?? []);
    const crates = dependenciesOf(manifest, folder, project);
    const own = libraryName(manifest);
    if (own && !crates.has(own) && project.hasFile(library)) crates.set(own, folder);
    return {
      folder,
      library: project.hasFile(library) ? library : undefined,
      buildScript: script && joinPath(folder, script),
      roots: new Set([library, ...roots.map((each) => joinPath(folder, each))]),
      crates,
    };
  });
}

export function isCrateRoot(path: string, project: Project): boolean {
  const around = packageAround(path, project);
  if (!around) return /(^|\/)(lib|main)\.rs$/.test(path);
  const inside = path.slice(around.folder ? around.folder.length + 1 : 0);
  return around.roots.has(path) || /^(src\/main|(src\/bin|tests|examples|benches)\/[^/]+(\/main)?)\.rs$/.test(inside);
}

/** The root file of a package's binary. The empty name stands for that of the package. */
export function binaryNamed(wanted: string, folder: string, project: Project): string | undefined {
  const manifest = manifestIn(folder, project) ?? {};
  const own = string(table(manifest.package).name);
  const name = wanted || own;
  const listed = Object.values(table(manifest.bin)).find((each) => table(each).name === name);
  const usual = [`src/bin/${name}.rs`, `src/bin/${name}/main.rs`, ...(name === own ? ['src/main.rs'] : [])];
  return [string(table(listed).path) ?? usual]
    .flat()
    .map((path) => joinPath(folder, path))
    .find((path) => project.hasFile(path));
}

function libraryName(manifest: Table): string | undefined {
  const name = string(table(manifest.lib).name) ?? string(table(manifest.package).name);
  return name && crateName(name);
}

function dependenciesOf(manifest: Table, folder: string, project: Project): Map<string, string | null> {
  const crates = new Map<string, string | null>();
  for (const { key, name, isRenamed, folder: byPath } of requestsOf(manifest, folder, project)) {
    const byName = project.dependenciesOf(folder).find(({ names }) => names.includes(name));
    const home = byPath ?? (byName && folderOf(byName.path));
    const theirs = home === undefined ? undefined : manifestIn(home, project);
    const used = (!isRenamed && theirs && libraryName(theirs)) || crateName(key);
    if (theirs || !crates.has(used)) crates.set(used, theirs ? home! : null);
  }
  return crates;
}

/** One entry of a list of dependencies. */
interface Request {
  key: string;
  /** The package's own name. */
  name: string;
  isRenamed: boolean;
  /** Where its `path`, or that of a patch, leads. */
  folder: string | undefined;
}

function requestsOf(manifest: Table, folder: string, project: Project): Request[] {
  const given = string(table(manifest.package).workspace);
  const above = given === undefined ? foldersAbove(joinPath(folder, 'Cargo.toml')) : [joinPath(folder, given)];
  const root = above.find((each) => manifestIn(each, project)?.workspace) ?? folder;
  const top = manifestIn(root, project) ?? {};
  const patches = Object.values(table(top.patch)).flatMap((each) => Object.entries(table(each)));

  const requests: Request[] = [];
  const sections = [manifest, ...Object.values(table(manifest.target)).map(table)];
  for (const list of sections.flatMap((section) => DEPENDENCIES.map((kind) => table(section[kind])))) {
    for (const [key, own] of Object.entries(list)) {
      const isInherited = table(own).workspace === true;
      const entry = table(isInherited ? table(table(top.workspace).dependencies)[key] : own);
      const name = string(entry.package) ?? key;
      const patch = patches.find(([each, value]) => (table(value).package ?? each) === name)?.[1];
      const path = string(entry.path) ?? string(table(patch).path);
      const start = entry.path && !isInherited ? folder : root;
      const target = path === undefined ? undefined : project.folders.normalize(joinPath(start, path));
      requests.push({ key, name, isRenamed: entry.package !== undefined, folder: target });
    }
  }
  return requests;
}

function manifestIn(folder: string, project: Project): Table | undefined {
  return project.cached(`rs manifest ${folder}`, () => {
    const path = joinPath(folder, 'Cargo.toml');
    const text = project.text(path);
    try {
      return text === undefined ? undefined : parse(text);
    } catch (error) {
      if (!(error instanceof TomlError)) throw error;
      project.report(path, `is not valid TOML (line ${error.line}), so its dependencies are unknown`);
      return { package: {} };
    }
  });
}
