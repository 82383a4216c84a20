// Which frameworks hold in a file. Most workspaces use few or none, so all that is asked of every file is cheap.
import { remember } from '../common/collections';
import { LANGUAGES } from '../languages/registry';
import { alternativesOf, matcherOf, packageOf, type PathMatcher } from '../facts/api-patterns';
import type { FileFacts } from '../facts/facts';
import { folderOf, foldersAbove, type Project } from '../linker/tracking/project';
import { FRAMEWORKS } from './registry';
import type { Framework, Rule } from './schema';
import { userFrameworksOf } from './users/read';

export interface CompiledRule {
  rule: Rule;
  matches: PathMatcher;
}

/** A framework with its patterns compiled. */
export class Model {
  readonly calls: CompiledRule[] = [];
  readonly annotations: CompiledRule[] = [];
  /** The last names of the calls that give rows. No API path is traced for any other call. */
  readonly calledNames = new Set<string>();
  /** The ends of further such names, from patterns such as `*_path`. */
  readonly calledEndings: string[] = [];
  readonly isBuiltIn: boolean;
  private readonly chained: RegExp | undefined;

  constructor(readonly framework: Framework) {
    this.isBuiltIn = FRAMEWORKS.includes(framework);
    for (const rule of framework.rules) {
      if ('annotation' in rule) this.annotations.push({ rule, matches: matcherOf([rule.annotation]) });
      if (!('call' in rule)) continue;
      this.calls.push({ rule, matches: matcherOf([rule.call]) });
      if ((!rule.creates || framework.routerTypes) && !rule.includes)
        for (const path of alternativesOf(rule.call)) this.calledNames.add(lastName(path));
    }
    for (const name of this.calledNames) if (/^\*\w+$/.test(name)) this.calledEndings.push(name.slice(1));
    const { chains } = framework;
    this.chained = chains && new RegExp(`(?<=\\(\\))\\.(?:${chains.join('|').replace('*', '\\w+')})\\(\\)`, 'g');
  }

  hasRuleFor(called: string): boolean {
    return this.calledNames.has(called) || this.calledEndings.some((ending) => called.endsWith(ending));
  }

  /** Whether the framework mounts routers in the values that have this API path. */
  isRouterType(path: string): boolean {
    const plain = this.withoutChains(path);
    const names = [...this.calledNames];
    return this.calls.some(({ rule, matches }) => rule.mounts && names.some((name) => matches(`${plain}.${name}`)));
  }

  withoutChains(path: string): string {
    return this.chained ? path.replace(this.chained, '') : path;
  }
}

export const lastName = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf('.'), path.lastIndexOf('#')) + 1);

const models = new WeakMap<Framework, Model>();
/** A file with a wrapper of requests is asked about by each file that calls it. */
const importsByFile = new WeakMap<FileFacts, Set<string>>();
const frameworksByLanguage = new Map<string, Framework[]>();

export function modelsIn(file: FileFacts, project: Project): Model[] {
  const builtIn = remember(frameworksByLanguage, file.language, () => {
    const manifest = LANGUAGES.find(({ id }) => id === file.language)?.runners.manifest;
    return FRAMEWORKS.filter(({ manifests }) => manifests.some((name) => manifest?.test(name)));
  });
  const candidates = [...builtIn, ...userFrameworksOf(file.path, project)];
  if (!candidates.length) return [];
  const folder = folderOf(file.path);
  const declared = project.cached(`frameworks ${file.language} ${folder}`, () => {
    const { modules } = LANGUAGES.find(({ id }) => id === file.language)?.rules ?? {};
    const implied = new Set(
      modules?.impliedImports?.(file.path, project).flatMap((name) => leadingParts(name.toLowerCase())),
    );
    return candidates.filter(
      (each) =>
        isDeclaredAbove(file.path, each, project) || each.packages.some((name) => implied.has(name.toLowerCase())),
    );
  });
  const imported = remember(importsByFile, file, () => importedPackages(file));
  return candidates
    .filter(
      (each) => !each.packages.length || declared.includes(each) || each.packages.some((name) => imported.has(name)),
    )
    .map((framework) => remember(models, framework, () => new Model(framework)));
}

function importedPackages({ references }: FileFacts): Set<string> {
  const packages = new Set<string>();
  for (const { role, expression } of references)
    if (role === 'import' && expression.kind === 'module')
      for (const name of [packageOf(expression.specifier), ...leadingParts(expression.specifier)]) packages.add(name);
  return packages;
}

/** `org.shop.Cart` gives `org`, `org.shop` and itself. A rule may name any of these as its package. */
function leadingParts(name: string): string[] {
  return [...Array.from(name.matchAll(/[./:]+/g), ({ index }) => name.slice(0, index)), name];
}

/** A manifest only has to spell the package's name. A rule that is switched on in vain matches nothing. */
function isDeclaredAbove(path: string, framework: Framework, project: Project): boolean {
  if (!framework.packages.length) return false;
  return manifestsAbove(path, framework.manifests, project).some((each) => isNamedIn(each, framework, project));
}

function isNamedIn(manifest: string, { name, packages }: Framework, project: Project): boolean {
  return project.cached(`framework ${name} in ${manifest}`, () => {
    const text = project.text(manifest)?.toLowerCase() ?? '';
    const words = new Set(text.match(/[\w@/-]+/g));
    // A name with dots, such as `org.shop`, may go on as `org.shop.boot`.
    const dotted = new Set(text.match(/[\w-]+\.[\w./-]+/g)?.flatMap(leadingParts));
    return packages.some((each) => (each.includes('.') ? dotted : words).has(each.toLowerCase()));
  });
}

function manifestsAbove(path: string, names: readonly string[], project: Project): string[] {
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
  const { name, manifests, configs, unlessPackages } = framework;
  return project.cached(`conventions of ${name} in ${folderOf(path)}`, () => {
    const root = projectFolderOf(path, framework, project);
    const inRoot = (names: readonly string[]): string[] =>
      manifestsAbove(path, names, project).filter((each) => folderOf(each) === root);
    const holds =
      !configs || inRoot(configs).length > 0 || inRoot(manifests).some((each) => isNamedIn(each, framework, project));
    const replacing = unlessPackages && { ...framework, name: `replacing ${name}`, packages: unlessPackages };
    return holds && !(replacing && inRoot(manifests).some((each) => isNamedIn(each, replacing, project)))
      ? root
      : undefined;
  });
}
