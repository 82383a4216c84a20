// Whether an import that leads to no file of the workspace is known to be a library's.
import { isBuiltin } from 'node:module';
import { fileNameOf } from '../../../common/strings';
import { foldersAbove, joinPath, type Project } from '../../../linker/tracking/project';
import { SOURCE_EXTENSIONS } from '../files';
import { asObject, readJson } from '../manifests/json';
import { memoByText } from '../manifests/memo';
import { dependenciesOf, manifestsByName, packagesAround, splitSpecifier } from '../manifests/packages';

const SCHEME = /^[a-z][a-z\d+.-]*:/;
const PACKAGE_NAME = /^(@\w[\w.-]*\/)?\w[\w.-]*$/;
const LOCK_FILES = ['package-lock.json', 'npm-shrinkwrap.json', 'yarn.lock', 'pnpm-lock.yaml', 'bun.lock'];
/** A package's name at the start of an entry, in any of those files. */
const LOCKED_NAME =
  /node_modules\/((?:@[\w.-]+\/)?[\w.-]+)"|^ {0,4}["'/]{0,2}((?:@[\w.-]+\/)?[\w.-]+)(?:@|": [[{]|\/\d)/gm;
/** Modules of a runtime that is not installed as a package. */
const OF_A_HOST = /^(bun|k6|meteor|pnpapi)(\/|$)/;
/** Modules that a dependency makes up while it builds, or is known to bring with it. */
const SUPPLIED_MODULES: [dependency: string, modules: RegExp][] = [
  ['@sveltejs/kit', /^\$(app\/|env\/|service-worker$)/],
  ['@docusaurus/core', /^@(theme(-original|-init)?|generated)\//],
  ['unplugin-icons', /^~icons\//],
  ['jest', /^(jest-(mock|util|diff|matcher-utils)|expect|@jest\/.*)$/],
  ['next', /^(server|client)-only$/],
];

/** Node's own modules, and what is named with a scheme: `node:`, `npm:`, `jsr:`, `virtual:` or a URL. */
export const isStandard = (specifier: string): boolean => SCHEME.test(specifier) || isBuiltin(specifier);

export function isLibrary(specifier: string, from: string, project: Project): boolean {
  const { name } = splitSpecifier(specifier);
  const declared = declaredNames(project);
  if (declared.has(name) || declared.has(`@types/${name.replace(/^@(.*)\//, '$1__')}`)) return true;
  if (
    OF_A_HOST.test(specifier) ||
    SUPPLIED_MODULES.some(([by, modules]) => declared.has(by) && modules.test(specifier))
  )
    return true;
  if (!PACKAGE_NAME.test(name)) return false;
  // Without a manifest nothing is declared, so any name is a library's unless it could name a file of the workspace.
  if (!packagesAround(from, project).length) return !mayNameFile(specifier, project);
  return isInOutsideScope(name, declared, project) || foldersAbove(from).some((each) => isLocked(name, each, project));
}

/** The dependencies of all packages, since package managers hoist them to where every package can import them. */
function declaredNames(project: Project): Set<string> {
  return project.cached('ts dependencies', () => {
    const manifests = project.filesNamed('package.json').map((path) => readJson(path, project));
    // An extension names its host, such as `vscode`, among the engines.
    const entries = manifests.flatMap((each) => [...dependenciesOf(each), ...Object.entries(asObject(each.engines))]);
    return new Set(entries.map(([name]) => name));
  });
}

/** `@babel/types` beside a declared `@babel/core`: a scope has one owner, and this one is not the workspace. */
function isInOutsideScope(name: string, declared: ReadonlySet<string>, project: Project): boolean {
  const isInScope = (other: string): boolean => other.startsWith(name.slice(0, name.indexOf('/') + 1));
  return name.startsWith('@') && [...declared].some(isInScope) && ![...manifestsByName(project).keys()].some(isInScope);
}

const namesInLockFile = memoByText(
  (_, text) => new Set(Array.from(text.matchAll(LOCKED_NAME), (match) => match[1] ?? match[2]!)),
);

/** What the dependencies bring with them can be imported too. */
function isLocked(name: string, folder: string, project: Project): boolean {
  return LOCK_FILES.map((each) => joinPath(folder, each)).some((path) => {
    const text = project.text(path);
    return text !== undefined && namesInLockFile(path, text).has(name);
  });
}

function mayNameFile(specifier: string, project: Project): boolean {
  const stem = specifier.replace(/^@|\.[cm]?[jt]sx?$/g, '');
  // In `app/cart`, the first part may be an alias. A single word is mostly a library, even if a file wraps it under the
  // same name.
  const tail = stem.slice(stem.indexOf('/') + 1);
  if (tail === stem) return false;
  const endings = SOURCE_EXTENSIONS.flatMap((extension) => [`/${tail}${extension}`, `/${tail}/index${extension}`]);
  return endings.some((ending) => project.filesNamed(fileNameOf(ending)).some((path) => `/${path}`.endsWith(ending)));
}
