// Which frameworks hold in a file: those that a manifest above it names, and those that it imports.
//
// This is asked of every file, so the first kind is worked out once for each folder, and a file's imports are looked up in a
// table of the frameworks' packages.
import { append, remember } from '../common/collections';
import { packageOf } from '../facts/api-patterns';
import type { FileFacts } from '../facts/facts';
import { LANGUAGES } from '../languages/registry';
import { folderOf, type Project } from '../linker/tracking/project';
import { Model } from './model';
import { hasPackage, leadingParts, manifestsAbove, namesIn } from './projects';
import { areForLanguage, ecosystemOf } from './registry';
import type { Framework } from './schema';
import { userFrameworksOf } from './users/read';

/** The frameworks that may hold in the files of one language and one mounted folder. */
interface Candidates {
  all: readonly Framework[];
  byPackage: Map<string, Framework[]>;
  users: readonly Framework[];
}

const models = new WeakMap<Framework, Model>();
/** A file with a wrapper of requests is asked about by each file that calls it. */
const importsByFile = new WeakMap<FileFacts, readonly string[]>();

/** In the order of the registry, and then of the settings. */
export function modelsIn(file: FileFacts, project: Project): readonly Model[] {
  const { candidates, declared, usual } = project.cached(`frameworks ${file.language} ${folderOf(file.path)}`, () => {
    const candidates = candidatesFor(file, project);
    const declared = new Set(declaredFor(file, candidates.all, project));
    return { candidates, declared, usual: modelsOf(declared, candidates) };
  });
  if (declared.size === candidates.all.length) return usual;
  const further: Framework[] = [];
  for (const name of remember(importsByFile, file, () => importedPackages(file)))
    for (const framework of candidates.byPackage.get(name) ?? []) if (!declared.has(framework)) further.push(framework);
  return further.length ? modelsOf(new Set([...declared, ...further]), candidates) : usual;
}

function modelsOf(holding: ReadonlySet<Framework>, { all, users }: Candidates): Model[] {
  return all
    .filter((framework) => holding.has(framework))
    .map((framework) => remember(models, framework, () => new Model(framework, users.includes(framework))));
}

function candidatesFor({ language, path }: FileFacts, project: Project): Candidates {
  return project.cached(`candidate frameworks ${language} ${project.topOf(path)}`, () => {
    const users = userFrameworksOf(path, project).filter(({ manifests }) => areForLanguage(manifests, language));
    const all = [...ecosystemOf(language).frameworks, ...users];
    const byPackage = new Map<string, Framework[]>();
    for (const framework of all) for (const name of framework.packages) append(byPackage, name, framework);
    return { all, byPackage, users };
  });
}

/** The frameworks that hold in all files of this one's folder. */
function declaredFor({ language, path }: FileFacts, candidates: readonly Framework[], project: Project): Framework[] {
  if (!candidates.length) return [];
  const { modules } = LANGUAGES.find(({ id }) => id === language)?.rules ?? {};
  const implied = new Set(modules?.impliedImports?.(path, project).flatMap((name) => leadingParts(name.toLowerCase())));
  const byManifest = new Map<string, ReadonlySet<string>[]>();
  const namesAbove = (manifest: string): ReadonlySet<string>[] =>
    remember(byManifest, manifest, () =>
      manifestsAbove(path, [manifest], project).map((each) => namesIn(each, project)),
    );
  return candidates.filter((framework) => {
    const { packages, manifests, procedures } = framework;
    const isNamedIn = (names: ReadonlySet<string>): boolean => hasPackage(names, packages);
    if (!packages.length || isNamedIn(implied) || manifests.some((each) => namesAbove(each).some(isNamedIn)))
      return true;
    // A client of procedures usually comes from another package of the workspace, so neither a file that uses it nor that
    // file's manifest names the framework. Without a manifest, nothing rules the framework out.
    return !!procedures && (manifests.every((each) => !namesAbove(each).length) || isNamedAnywhere(framework, project));
  });
}

function isNamedAnywhere({ name, packages, manifests }: Framework, project: Project): boolean {
  return project.cached(`framework ${name} in any manifest`, () =>
    manifests.flatMap((each) => project.filesNamed(each)).some((path) => hasPackage(namesIn(path, project), packages)),
  );
}

function importedPackages({ references }: FileFacts): string[] {
  const specifiers = new Set<string>();
  for (const { role, expression } of references)
    if (role === 'import' && expression.kind === 'module') specifiers.add(expression.specifier);
  const packages: string[] = [];
  for (const specifier of specifiers) packages.push(packageOf(specifier), ...leadingParts(specifier));
  return packages;
}
