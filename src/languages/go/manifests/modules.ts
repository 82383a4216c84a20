// go.mod and go.work: which folder an import path names.
import type { PackageRules } from '../../../linker/tracking/folder-view';
import { folderOf, foldersAbove, joinPath, type Project } from '../../../linker/tracking/project';

/** Module paths with their folders, the longest path first. */
type Modules = readonly (readonly [path: string, folder: string])[];

/** The first parts of the standard library's import paths, and cgo's `C`. */
const STANDARD_ROOTS = new Set(
  `C archive arena bufio builtin bytes cmp compress container context crypto database debug embed encoding errors expvar
   flag fmt go hash html image index io iter log maps math mime net os path plugin reflect regexp runtime simd slices sort
   strconv strings structs sync syscall testing text time unicode unique unsafe uuid weak`.split(/\s+/),
);

export const packages: PackageRules = {
  seesDependents: true,
  manifests: (project) =>
    [...project.filesNamed('go.mod'), ...project.filesNamed('go.work')].map((path) => {
      const firstWords = (keyword: string): string[] => directives(path, keyword, project).map(([word]) => word!);
      const replaced = firstWords('replace');
      return {
        path,
        names: firstWords('module'),
        needs: firstWords('require').filter((name) => !replaced.includes(name)),
        paths: [
          ...firstWords('use').map((folder) => joinPath(folderOf(path), slashed(folder))),
          ...replacements(path, project).map(([, folder]) => folder),
        ],
      };
    }),
};

/** The folder that holds the package, whether it exists or not. Undefined for a package from outside. */
export function folderOfImport(specifier: string, from: string, project: Project): string | undefined {
  if (specifier.startsWith('.')) return project.folders.normalize(joinPath(folderOf(from), specifier));
  const modules = project.cached(`go modules ${folderOf(from)}`, () => modulesSeenFrom(from, project));
  if (!modules) return bySuffix(specifier, project.topOf(from), project);
  const [path, folder] = modules.find(([each]) => specifier === each || specifier.startsWith(`${each}/`)) ?? [];
  return path === undefined ? undefined : joinPath(folder!, specifier.slice(path.length));
}

/** Whether a package belongs to a module that go.mod requires, or that another module of its go.work does. */
export function isRequired(specifier: string, from: string, project: Project): boolean {
  const required = project.cached(`go required ${folderOf(from)}`, () => {
    const folder = foldersAbove(from).find((each) => project.hasFile(joinPath(each, 'go.mod')));
    const folders =
      folder === undefined ? [] : [folder, ...(modulesSeenFrom(from, project) ?? []).map(([, each]) => each)];
    return [...new Set(folders)].flatMap((each) => directives(joinPath(each, 'go.mod'), 'require', project));
  });
  return required.some(([path]) => specifier === path || specifier.startsWith(`${path}/`));
}

/** Whether an import that names no folder of the workspace is known to be a library. Without a go.mod, any may be. */
export function isLibrary(specifier: string, from: string, project: Project): boolean {
  if (STANDARD_ROOTS.has(specifier.split('/')[0]!) || isRequired(specifier, from, project)) return true;
  return !foldersAbove(from).some((each) => project.hasFile(joinPath(each, 'go.mod')));
}

function modulesSeenFrom(from: string, project: Project): Modules | undefined {
  const nearest = (name: string): string | undefined =>
    foldersAbove(from).find((folder) => project.hasFile(joinPath(folder, name)));
  const [own, workspace] = [nearest('go.mod'), nearest('go.work')];
  if (own === undefined) return undefined;
  return project.cached(`go modules of ${own} ${workspace}`, () => {
    const work = workspace === undefined ? undefined : joinPath(workspace, 'go.work');
    const used = (work ? directives(work, 'use', project) : []).map(([path]) =>
      project.folders.normalize(joinPath(workspace!, slashed(path!))),
    );
    const folders = used.includes(own) ? used : [own];
    const manifests = folders.map((folder) => joinPath(folder, 'go.mod'));
    const declared = manifests.flatMap((manifest) => {
      const path = directives(manifest, 'module', project)[0]?.[0];
      if (!path && project.hasFile(manifest))
        project.report(manifest, 'has no `module` line, so its packages cannot be imported');
      return path ? [[path, folderOf(manifest)] as const] : [];
    });
    const files = [...(work && used.includes(own) ? [work] : []), ...manifests];
    const named = (keyword: string): string[] =>
      files.flatMap((file) => directives(file, keyword, project).map(([path]) => path!));
    const isWanted = (path: string): boolean => named('require').includes(path) && !named('replace').includes(path);
    const inOtherFolders = project
      .dependenciesOf(from)
      .flatMap(({ names, path }) => names.filter(isWanted).map((name) => [name, folderOf(path)] as const));
    const replaced = files.flatMap((file) => replacements(file, project));
    return [...declared, ...replaced, ...inOtherFolders].sort(([a], [b]) => b.length - a.length);
  });
}

/** The modules that a file replaces by folders of the workspace. */
function replacements(file: string, project: Project): Modules {
  const { folders } = project;
  return directives(file, 'replace', project).flatMap((words) => {
    const target = slashed(words[words.indexOf('=>') + 1] ?? '');
    const folder = folders.normalize(joinPath(folderOf(file), target));
    return /^\.\.?(\/|$)/.test(target) && folders.topOf(folder) !== undefined ? [[words[0]!, folder] as const] : [];
  });
}

/** On Windows a folder may be written with backslashes, which are doubled inside quotes. */
function slashed(path: string): string {
  return path.replace(/\\+/g, '/');
}

/** The words of each line that a keyword starts, alone or in a block. */
function directives(path: string, keyword: string, project: Project): string[][] {
  return project.cached(`go ${keyword} ${path}`, () => {
    const found: string[][] = [];
    let block: string | undefined;
    for (const line of project.text(path)?.split('\n') ?? []) {
      const tokens = line.replace(/\/\/.*/, '').match(/"[^"]*"|`[^`]*`|[()]|[^\s()]+/g) ?? [];
      const words = tokens.map((word) => word.replace(/^["`]|["`]$/g, ''));
      if (words[0] === ')') block = undefined;
      else if (words[1] === '(') block = words[2] === ')' ? undefined : words[0];
      else if (words.length && (block ?? words.shift()) === keyword && words.length) found.push(words);
    }
    return found;
  });
}

/** Without a go.mod the root's own path is unknown, so the end of a hosted path is matched against the folders. */
function bySuffix(specifier: string, top: string, project: Project): string | undefined {
  const parts = specifier.split('/');
  const tails = parts[0]!.includes('.')
    ? [joinPath('src', specifier), specifier, parts.slice(3).join('/')]
    : [joinPath('src', specifier)];
  return tails.flatMap((tail) => (tail ? joinPath(top, tail) : [])).find((folder) => project.hasFolder(folder));
}
