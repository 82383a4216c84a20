// Where the classes that the compiler makes of Razor files are. documents/razor reads those files.
//
// `Pages/Menu.razor` declares the class `Cafe.Pages.Menu`, whose namespace is written nowhere in it: it is the project's root
// namespace and then the folders. An extractor sees one file, so the class is exported under its simple name, and this
// module gives the rest. An `@namespace` directive replaces the root, in its own file or, in `_Imports.razor`, below its folder.
import { append, remember } from '../../../common/collections';
import type { Inference } from '../../../linker/inference/inference';
import { Entry } from '../../../linker/tracking/outline';
import { folderOf, foldersAbove, joinPath, type Project } from '../../../linker/tracking/project';
import { propertyOf } from '../manifests/msbuild';
import { projectsOf } from '../manifests/projects';
import { classNameOf, isRazorFile, Provided, qualify, WRITTEN_NAMESPACE } from '../names';

interface Components {
  /** By the full name of a class, without its number of type parameters. */
  files: Map<string, string[]>;
  namespaces: Set<string>;
}

const NONE: readonly string[] = [];
const byInference = new WeakMap<Inference, Components>();

/** Like `componentsOf`. Every name of a type is looked up here, so the lookups are recorded only once for each file. */
export function componentsIn(inference: Inference): Components {
  return remember(byInference, inference, () => componentsOf(inference.project));
}

export function componentsOf(project: Project): Components {
  return project.cached('cs components', () => {
    const components: Components = { files: new Map(), namespaces: new Set() };
    for (const path of project.filesNamed('.razor')) {
      const around = namespacesAround(path, project);
      append(components.files, qualify(around[0] ?? '', classNameOf(path)), path);
      for (const namespace of around) components.namespaces.add(namespace);
    }
    return components;
  });
}

/** The namespace of a Razor file and those around it, the innermost first. Empty for any other file. */
export function namespacesAround(path: string, project: Project): readonly string[] {
  if (!isRazorFile(path)) return NONE;
  return project.cached(`cs namespaces around ${path}`, () => {
    const names = namespaceOf(path, project).split('.').filter(Boolean);
    return names.map((_, index) => names.slice(0, names.length - index).join('.'));
  });
}

/** The files whose directives hold in a Razor file too, the nearest first. */
export function importFilesOf(path: string, project: Project): readonly string[] {
  if (!isRazorFile(path)) return NONE;
  return filesAbove(path, path.endsWith('.razor') ? '_Imports.razor' : '_ViewImports.cshtml', project);
}

/** The other files of this name in the folders from that of `path` up to that of its project. */
export function filesAbove(path: string, name: string, project: Project): string[] {
  const root = projectFolderOf(path, project);
  return foldersAbove(path)
    .filter((folder) => folder.length >= root.length)
    .map((folder) => joinPath(folder, name))
    .filter((each) => each !== path && project.hasFile(each));
}

export const projectFolderOf = (path: string, project: Project): string => folderOf(projectsOf(path, project)[0] ?? '');

function namespaceOf(path: string, project: Project): string {
  const below = (namespace: string, folder: string): string =>
    [namespace, ...folderOf(path).slice(folder.length).split('/').filter(Boolean).map(asNamespace)].join('.');
  const declaring = project.providerPaths(Provided.writtenNamespace);
  const nearest = [path, ...importFilesOf(path, project)].find((each) => declaring.includes(each));
  const file = nearest === undefined ? undefined : project.facts(nearest);
  if (file) {
    project.read(file, WRITTEN_NAMESPACE);
    project.read(file, Entry.contents);
    const written = file.exports!.names.get(WRITTEN_NAMESPACE)![0]!.value;
    return below(written?.kind === 'text' ? written.text : '', folderOf(file.path));
  }
  const [own] = projectsOf(path, project);
  if (own === undefined) return below('', '');
  const root = propertyOf(own, 'rootnamespace', project) || own.replace(/^.*\/|\.csproj$/g, '');
  return below(asNamespace(root), folderOf(own));
}

const asNamespace = (name: string): string => name.replace(/[^\p{L}\p{N}_.]/gu, '_').replace(/(?<=^|\.)(?=\d)/g, '_');
