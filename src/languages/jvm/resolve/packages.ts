// Packages, and the classes in them.
//
// A module is a package, and its members are the classes that files list in `provides`. `shop.Cart` is the class that a
// file provides under that name, the nearest if several do. A class that is missing from a workspace package is
// unresolved, since it may be generated, and a class of any other package is outside.
import { Flag, type Expression, type FileFacts } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { ABSENT, firstOf, foundType, OUTSIDE, UNRESOLVED, type Resolution } from '../../../linker/inference/resolution';
import { NOTHING, UNKNOWN, type ModuleType, type Type } from '../../../linker/inference/types';
import { nearest, type Project } from '../../../linker/tracking/project';
import { isTestService } from '../manifests/services';
import { MODULE_EXPORTS, MODULE_PREFIX, Provided, qualify } from '../names';

export function packageNamed(key: string): ModuleType {
  return { kind: 'module', key, file: undefined };
}

/** A specifier is a package, or the whole of an import: `shop.Cart` or `shop.*`. An import is unknown if it is missing. */
export function resolveModule(specifier: string, _from: FileFacts, project: Project): Type {
  const [, holder, name] = /^(.+)\.(\*|\p{Lu}[^.]*)$/u.exec(specifier) ?? [];
  if (!holder || specifier.startsWith(MODULE_PREFIX) || !isUnderOwnPackage(holder, project))
    return packageNamed(specifier);
  const keys = name === '*' ? [Provided.package(holder)] : [Provided.type(specifier), Provided.prefix(specifier)];
  return keys.some((key) => project.providerPaths(key).length) ? packageNamed(specifier) : UNKNOWN;
}

/**
 * Whether a package is, or lies below, a workspace package. A class missing from it is generated or unindexed, and is
 * not a library's.
 */
function isUnderOwnPackage(name: string, project: Project): boolean {
  const segments = name.split('.');
  if (/^(javax?)?$/.test(segments[0]!)) return false;
  return segments.some(
    (_, index) => project.providerPaths(Provided.package(segments.slice(0, index + 1).join('.'))).length,
  );
}

export function moduleMember(
  { key }: ModuleType,
  name: string,
  space: number,
  inference: Inference,
  isWildcard: boolean,
): Resolution {
  const { project, names, file } = inference;
  if (space === Flag.Method) return ABSENT;
  if (key.startsWith(MODULE_PREFIX))
    return firstOf(exportedPackages(key, inference), (each) =>
      moduleMember(packageNamed(each), name, space, inference, true),
    );
  const qualified = qualify(key, name);
  // Several source sets or modules may declare one class.
  const [path] = nearest(project.providerPaths(Provided.type(qualified)), file.path);
  const other = path === undefined ? undefined : project.facts(path);
  if (other)
    return names.follow(
      names.declared(other.scope, name).filter(({ kind }) => kind === 'class'),
      space,
    );

  const isStandard = /^java\b/.test(qualified);
  if (!isWildcard && (project.providerPaths(Provided.prefix(qualified)).length || (isStandard && /^[a-z]/.test(name))))
    return foundType(packageNamed(qualified));
  const builtin = isStandard ? names.builtin(name, space) : ABSENT;
  if (builtin.matches.length) return builtin;
  if (!isWildcard && isUnderOwnPackage(key, project)) return UNRESOLVED;
  // A library may add classes to a workspace package, but that is rare for a package whose names are all imported.
  return isWildcard && (/^[a-z]/.test(name) || project.providerPaths(Provided.package(key)).length) ? ABSENT : OUTSIDE;
}

/** The packages that `import module` brings: those of a module of the workspace, and of what it requires transitively. */
function exportedPackages(module: string, { project, names }: Inference): string[] {
  const specifiers = new Set([module]);
  for (const each of specifiers) {
    const files = each.startsWith(MODULE_PREFIX)
      ? project.providers(Provided.module(each.slice(MODULE_PREFIX.length)))
      : [];
    for (const { value } of files.flatMap(({ scope }) => names.declared(scope, MODULE_EXPORTS)))
      for (const item of value?.kind === 'tuple' ? value.items : [])
        if (item.kind === 'module') specifiers.add(item.specifier);
  }
  return [...specifiers].filter((each) => !each.startsWith(MODULE_PREFIX));
}

/** The package or class that holds a class, if that class is registered as a service of the test framework. */
export function serviceHolder([holder, name]: readonly Expression[], { project, values }: Inference): Type {
  return name?.kind === 'text' && isTestService(name.text, project) ? values.of(holder!) : NOTHING;
}
