import type { PackageRules } from '../../../linker/tracking/folder-view';
import { folderOf, foldersAbove, joinPath, nearest, type Project } from '../../../linker/tracking/project';
import { Provided } from '../names';
import { filesAt, itemsOf, propertyOf, sdksOf, type Item } from './msbuild';

/** The package or assembly that an item refers to, in lower case. */
function libraryOf({ type, include }: Item): string[] {
  return /^(package|framework)?reference$/.test(type) ? [include.split(',')[0]!.toLowerCase()] : [];
}

export const packages: PackageRules = {
  manifests: (project) =>
    project.filesNamed('.csproj').map((path) => {
      const items = itemsOf(path, project);
      const assembly = propertyOf(path, 'assemblyname', project) || path.replace(/^.*\/|\.csproj$/g, '');
      return {
        path,
        names: [(propertyOf(path, 'packageid', project) || assembly).toLowerCase()],
        needs: items.flatMap(libraryOf),
        paths: items.flatMap(({ type, include }) =>
          type === 'projectreference' || type === 'compile' ? filesAt(include, folderOf(path), project) : [],
        ),
      };
    }),
};

/** The project files in the nearest folder above `path` that has any. */
export function projectsOf(path: string, project: Project): readonly string[] {
  return project.cached(`cs project ${folderOf(path)}`, () => {
    const all = project.filesNamed('.csproj');
    const folder = foldersAbove(path).find((each) => all.some((file) => folderOf(file) === each));
    return all.filter((file) => folderOf(file) === folder);
  });
}

/** The folders of a project and of all that it refers to, nearest first. */
function reachableFolders(start: string, project: Project): readonly string[] {
  return reachableProjects(start, project).map(folderOf);
}

/** A project file, and all that it refers to at any depth. */
export function reachableProjects(start: string, project: Project): readonly string[] {
  return project.cached(`cs references ${start}`, () => {
    const files = new Set([start]);
    for (const file of files) {
      for (const { type, include } of itemsOf(file, project))
        if (type === 'projectreference')
          for (const other of filesAt(include, folderOf(file), project)) files.add(other);
      for (const { names, path } of project.dependenciesOf(file))
        if (itemsOf(file, project).some((item) => libraryOf(item)[0] === names[0])) files.add(path);
    }
    return [...files];
  });
}

/** The packages and assemblies that the project of `path` refers to, itself or through other projects, in lower case. */
export function librariesOf(path: string, project: Project): readonly string[] {
  return project.cached(`cs libraries ${folderOf(path)}`, () =>
    projectsOf(path, project)
      .flatMap((own) => reachableProjects(own, project))
      .flatMap((file) => itemsOf(file, project))
      .flatMap(libraryOf),
  );
}

/** Of several files that declare one name, those of the first project that `from` can see. */
export function visibleFrom(paths: readonly string[], from: string, project: Project): readonly string[] {
  if (paths.length < 2) return paths;
  const homeOf = (path: string): string | undefined => projectsOf(path, project).map(folderOf)[0];
  // Shared files belong to whichever project includes them.
  const shared = paths.filter((path) => homeOf(path) === undefined);
  for (const folder of projectsOf(from, project).flatMap((own) => reachableFolders(own, project))) {
    const inside = paths.filter((path) => homeOf(path) === folder);
    if (inside.length) return paths.filter((path) => inside.includes(path) || shared.includes(path));
  }
  const home = homeOf(
    nearest(
      paths.filter((path) => !shared.includes(path)),
      from,
    )[0] ?? '',
  );
  return paths.filter((path) => shared.includes(path) || homeOf(path) === home);
}

export interface ProjectUsing {
  /** The full name of a namespace, or of a type. */
  target: string;
  alias: string | undefined;
}

/**
 * The `<Using>` items of the project that holds `path`. A file in no project still gets the shared ones. Of the SDK's own
 * items, only those matter to which the workspace adds, as it often does to have its extension methods found.
 */
export function projectUsings(path: string, project: Project): readonly ProjectUsing[] {
  return project.cached(`cs usings ${folderOf(path)}`, () => {
    const own = projectsOf(path, project);
    const implicit = own
      .flatMap((file) => implicitUsings(file, project))
      .filter((target) => project.providerPaths(Provided.namespace(target)).length > 0)
      .map((target) => ({ target, alias: undefined }));
    const written = (own.length ? own : [joinPath(folderOf(path), '.csproj')])
      .flatMap((file) => itemsOf(file, project))
      .filter(({ type, include }) => type === 'using' && /^[\w.]+$/.test(include))
      .map(({ include, metadata }) => ({ target: include, alias: metadata.get('alias') || undefined }));
    return [...written, ...implicit];
  });
}

const under = (start: string, names: string): string[] => names.split(' ').map((name) => `${start}.${name}`);
const OF_EVERY_SDK = ['System', ...under('System', 'Collections.Generic IO Linq Net.Http Threading Threading.Tasks')];
const OF_CONTAINER = under('Microsoft.Extensions', 'Configuration DependencyInjection Logging');
const OF_HOST = [...OF_CONTAINER, 'Microsoft.Extensions.Hosting'];
const BY_SDK = new Map([
  [
    'microsoft.net.sdk.web',
    [...OF_HOST, 'System.Net.Http.Json', ...under('Microsoft.AspNetCore', 'Builder Hosting Http Routing')],
  ],
  ['microsoft.net.sdk.worker', OF_HOST],
  ['microsoft.net.sdk.blazorwebassembly', OF_CONTAINER],
]);

/** The namespaces that the SDK opens in all files of a project that has `ImplicitUsings`. */
function implicitUsings(path: string, project: Project): string[] {
  if (!/^(enable|true)$/i.test(propertyOf(path, 'implicitusings', project) ?? '')) return [];
  return [...OF_EVERY_SDK, ...sdksOf(path, project).flatMap((sdk) => BY_SDK.get(sdk.toLowerCase()) ?? [])];
}
