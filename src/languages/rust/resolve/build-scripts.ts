// Build scripts, and the code that they generate.
import type { Declaration, FileFacts, Scope } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { matchOf, type Resolution } from '../../../linker/inference/resolution';
import { NOTHING, UNKNOWN, type Type } from '../../../linker/inference/types';
import { packageAround, packageIn } from '../manifests/cargo';
import { Key, pathsOfChild } from '../keys';
import { announced } from './modules';

/** The module of the file that is being linked if Cargo runs it before a build, and else nothing. */
export function asBuildScript({ file, project, names }: Inference): Type {
  return packageAround(file.path, project)?.buildScript === file.path ? names.module('self', file) : NOTHING;
}

/**
 * A name that nothing declares may be generated, so its user may depend on the files with an `include!` in the package
 * of `near`, or in one that this depends on.
 */
export function orGenerated(missing: Resolution, near: FileFacts, inference: Inference): Resolution {
  const { project } = inference;
  const all = announced(Key.includer, inference);
  const own = all.length ? packageAround(near.path, project) : undefined;
  if (!own) return missing;
  const folders = [own.folder, ...own.crates.values()];
  const includers = all.filter(({ scope }) =>
    folders.includes(packageAround(scope.file.path, project)?.folder ?? '..'),
  );
  return includers.length ? { matches: [matchOf(includers)], rest: 'unknown' } : missing;
}

/**
 * The modules and types whose members code in the linked file can name: those of its crate, and of the workspace's
 * crates that it depends on. This bounds what an included file may call.
 * @param included The path of that file, if it is written out. An indexed file shows what it calls by itself.
 */
export function nameableFrom(included: string | undefined, inference: Inference): Type {
  const { file, project, names, hierarchy } = inference;
  if (included !== undefined && project.facts(included)) return UNKNOWN;
  const files = new Set<FileFacts>([file]);
  const addModule = (module: Type): unknown => module.kind === 'module' && module.file && files.add(module.file);
  addModule(names.module('crate', file));
  for (const folder of packageAround(file.path, project)?.crates.values() ?? []) {
    const library = folder === null ? undefined : packageIn(folder, project).library;
    const facts = library === undefined ? undefined : project.facts(library);
    if (facts) files.add(facts);
  }

  const holders = new Set<Declaration>();
  const visit = (scope: Scope): void => {
    for (const declaration of names.allNames(scope).flatMap((name) => names.declared(scope, name))) {
      const { kind, members, value } = declaration;
      if (value?.kind === 'module' && pathsOfChild(value.specifier))
        addModule(names.module(value.specifier, value.file));
      if (!members || holders.has(declaration)) continue;
      holders.add(declaration);
      if (kind === 'namespace') visit(members);
    }
  };
  for (const each of files) visit(each.scope);
  const modules = Array.from(files, (each) => names.module('self', each));
  // `union` would cut a list of this length short.
  return { kind: 'union', options: [...modules, ...Array.from(holders, (each) => hierarchy.instanceOf(each))] };
}
