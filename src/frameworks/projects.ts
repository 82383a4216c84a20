// The project that a file is in, and the packages that its manifests name.
//
// A manifest is not parsed here. It only has to spell a package's name, since a rule that is switched on in vain matches nothing.
import { folderOf, foldersAbove, type Project } from '../linker/tracking/project';
import type { Framework } from './schema';

/** `org.shop.Cart` gives `org`, `org.shop` and itself. A rule may name any of these as its package. */
export function leadingParts(name: string): string[] {
  const separators = /[./:]+/g;
  const parts: string[] = [];
  for (let found; (found = separators.exec(name));) parts.push(name.slice(0, found.index));
  parts.push(name);
  return parts;
}

/** The names that a manifest spells, in lower case. */
export function namesIn(manifest: string, project: Project): ReadonlySet<string> {
  return project.cached(`names in ${manifest}`, () => {
    const text = project.text(manifest)?.toLowerCase() ?? '';
    const names = new Set(text.match(/[\w@/-]+/g));
    // A name with dots, such as `org.shop`, may go on as `org.shop.boot`.
    for (const dotted of new Set(text.match(/(?<![\w-])[\w-]+\.[\w./-]+/g)))
      for (const part of leadingParts(dotted)) if (part.includes('.')) names.add(part);
    return names;
  });
}

export const hasPackage = (names: ReadonlySet<string>, packages: readonly string[]): boolean =>
  packages.some((each) => names.has(each.toLowerCase()));

export function manifestsAbove(path: string, names: readonly string[], project: Project): string[] {
  const folders = new Set(foldersAbove(path));
  return names.flatMap((name) => project.filesNamed(name).filter((manifest) => folders.has(folderOf(manifest))));
}

/** The nearest folder above a file that has one of the framework's manifests or configuration files, or else its top. */
export function projectFolderOf(
  path: string,
  { manifests, configs = [] }: Pick<Framework, 'manifests' | 'configs'>,
  project: Project,
): string {
  const folders = manifestsAbove(path, [...manifests, ...configs], project).map(folderOf);
  return folders.reduce((nearest, folder) => (folder.length > nearest.length ? folder : nearest), project.topOf(path));
}

/**
 * The folder from which the patterns of `file` rules start. Undefined where they do not hold: a library beside an
 * application may have a folder `pages` too, and the manifest of the whole workspace names the application's framework.
 */
export function conventionRootOf(path: string, framework: Framework, project: Project): string | undefined {
  const { name, packages, manifests, configs, unlessPackages } = framework;
  return project.cached(`conventions of ${name} in ${folderOf(path)}`, () => {
    const root = projectFolderOf(path, framework, project);
    const inRoot = (names: readonly string[]): string[] =>
      manifestsAbove(path, names, project).filter((each) => folderOf(each) === root);
    const isNamed = (wanted: readonly string[]): boolean =>
      inRoot(manifests).some((each) => hasPackage(namesIn(each, project), wanted));
    const holds = !configs || inRoot(configs).length > 0 || isNamed(packages);
    return holds && !(unlessPackages && isNamed(unlessPackages)) ? root : undefined;
  });
}
