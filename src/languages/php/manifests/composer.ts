// What composer.json says: which namespaces a project owns and where their files are, and which packages it needs.
import { isTable, stringsIn, valueAt, type Table } from '../../../common/config-formats';
import type { PackageRules } from '../../../linker/tracking/folder-view';
import { folderOf, joinPath, type Project } from '../../../linker/tracking/project';
import { dotted } from '../names';

export const COMPOSER = 'composer.json';

/** One entry of `psr-4` or `psr-0`. */
interface Autoload {
  /** The start of the qualified names that it covers, with its last dot. */
  prefix: string;
  folder: string;
  /** Under PSR-0 the prefix is a part of the path, and an underscore in a class's name is a slash. */
  isPsr0: boolean;
}

/** Undefined unless the text is a JSON object. */
export function parseComposer(text: string): Table | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isTable(value) ? value : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

const entriesOf = (table: unknown): [string, unknown][] => (isTable(table) ? Object.entries(table) : []);

/** A name without a vendor, such as `php` or `ext-json`, is a part of the platform. */
export function requirementsOf(manifest: Table): string[] {
  return [...entriesOf(manifest.require), ...entriesOf(manifest['require-dev'])]
    .map(([name]) => name.toLowerCase())
    .filter((name) => name.includes('/'));
}

/** Laravel discovers the providers of each installed package. What is required only for development is not deployed. */
export function activePackagesIn(path: string, text: string): string[] {
  const isManifest = path === COMPOSER || path.endsWith(`/${COMPOSER}`);
  return isManifest ? requirementsOf({ require: parseComposer(text)?.require }) : [];
}

function readComposer(path: string, project: Project): Table {
  return project.cached(`composer ${path}`, () => {
    const manifest = parseComposer(project.text(path) ?? '{}');
    if (!manifest) project.report(path, 'not a valid JSON object');
    return manifest ?? {};
  });
}

function autoloadsOf(project: Project): Autoload[] {
  return project.cached('composer autoloads', () =>
    project.filesNamed(COMPOSER).flatMap((path) =>
      ['autoload', 'autoload-dev'].flatMap((section) =>
        ['psr-4', 'psr-0'].flatMap((standard) =>
          entriesOf(valueAt(readComposer(path, project), section, standard)).flatMap(([prefix, folders]) =>
            stringsIn(folders).map((folder) => ({
              prefix: dotted(prefix),
              folder: joinPath(folderOf(path), folder),
              isPsr0: standard === 'psr-0',
            })),
          ),
        ),
      ),
    ),
  );
}

/** Whether Composer maps this namespace to a folder of the workspace. A library may have one below the same prefix. */
export function isAutoloaded(namespace: string, project: Project): boolean {
  const isMapped = (path: string): boolean => project.hasFolder(folderOf(path));
  return autoloadPathsOf(`${namespace}.Any`, project).some(isMapped);
}

/** The paths at which Composer's autoloader looks for a class. */
export function autoloadPathsOf(qualified: string, project: Project): string[] {
  return autoloadsOf(project).flatMap(({ prefix, folder, isPsr0 }) => {
    if (!qualified.startsWith(prefix)) return [];
    const name = isPsr0 ? qualified.replace(/_(?!.*\.)/g, '.') : qualified.slice(prefix.length);
    return joinPath(folder, `${name.replaceAll('.', '/')}.php`);
  });
}

export const packages: PackageRules = {
  manifests: (project) =>
    project.filesNamed(COMPOSER).map((path) => {
      const manifest = readComposer(path, project);
      const repositories = Object.values(manifest.repositories ?? []) as unknown[];
      const local = repositories.filter((each) => valueAt(each, 'type') === 'path');
      return {
        path,
        names: [...stringsIn(manifest.name), ...entriesOf(manifest.replace).map(([name]) => name)],
        needs: requirementsOf(manifest),
        paths: local.flatMap((each) => stringsIn(valueAt(each, 'url'))).map((url) => joinPath(folderOf(path), url)),
      };
    }),
};
