// The modules behind what `loaders.ts` records: globs, manual mocks, and the variants of an import.
import { textOf } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { folderOf, foldersAbove, joinPath } from '../../../linker/tracking/project';
import { NOTHING, variantsOf, type Type } from '../../../linker/inference/types';
import { regExpOf } from '../manifests/config-library';
import { isRelative } from '../files';
import { baseOf, globsFrom } from '../manifests/globs';
import { isStandard } from './libraries';
import { ModuleFiles } from './module-files';
import { packagesAround } from '../manifests/packages';
import { aliasedPaths, moduleOf } from './resolve-module';

/** Unlike `union`, this keeps any number of options. */
export function allOf(modules: readonly Type[]): Type {
  return modules.length > 1 ? { kind: 'union', options: modules } : (modules[0] ?? NOTHING);
}

export function modulesAt(paths: readonly string[], { project }: Inference): Type[] {
  return paths.flatMap((path) => project.facts(path) ?? []).map(moduleOf);
}

export function variants([module]: readonly Expression[], { names }: Inference): Type {
  const type = module?.kind === 'module' ? names.module(module.specifier, module.file) : NOTHING;
  return type.kind === 'module' ? allOf(variantsOf(type)) : NOTHING;
}

/** The mock of a file is in `__mocks__` beside it, and that of a package in `__mocks__` at the project's root. */
export function manualMock([module, mocks]: readonly Expression[], inference: Inference): Type {
  if (module?.kind !== 'module') return NOTHING;
  const { specifier, file } = module;
  const real = inference.names.module(specifier, file);
  const path = real.kind === 'module' ? real.file?.path : undefined;
  const name = path?.slice(path.lastIndexOf('/') + 1).replace(/\.\w+$/, '');
  const candidates = path === undefined ? [] : [joinPath(folderOf(path), '__mocks__', name!)];
  // A module of Node is mocked only on request, even where other packages are mocked automatically.
  if (!isRelative(specifier) && (textOf(mocks) === 'filesAndPackages' || isStandard(specifier)))
    candidates.push(
      ...foldersAbove(file.path).map((each) => joinPath(each, '__mocks__', specifier.replace(/^node:/, ''))),
    );
  const mock = new ModuleFiles(inference.project).first(candidates);
  return allOf(modulesAt(mock === undefined ? [] : [mock], inference));
}

export function glob(patterns: readonly Expression[], inference: Inference): Type {
  return allOf(modulesAt(filesMatching(patterns.map(textOf), inference), inference));
}

/** Webpack tests the pattern against each path from the folder, which it starts with `./`. */
export function context([folder, pattern, flags]: readonly Expression[], inference: Inference): Type {
  const filter = regExpOf(textOf(pattern), textOf(flags).replace(/[gy]/g, ''));
  const paths = foldersMeantBy(baseOf(textOf(folder)), inference).flatMap((base) => {
    const isRecursive = textOf(folder).endsWith('**');
    return inference.project.filesUnder(base).filter((path) => {
      const inner = path.slice(base ? base.length + 1 : 0);
      return (isRecursive || !inner.includes('/')) && (!(filter instanceof RegExp) || filter.test(`./${inner}`));
    });
  });
  return allOf(modulesAt(paths, inference));
}

function filesMatching(patterns: readonly string[], inference: Inference): string[] {
  const split = (pattern: string): { base: string; test: (path: string) => boolean }[] => {
    const written = baseOf(pattern);
    const rest = pattern.slice(written.length).replace(/^\//, '');
    const bases = pattern.startsWith('**') ? [''] : foldersMeantBy(written || '/', inference);
    return bases.map((base) => ({ base, test: globsFrom(base, [rest]) }));
  };
  const excluded = patterns.flatMap((pattern) => (pattern.startsWith('!') ? split(pattern.slice(1)) : []));
  const included = patterns.flatMap((pattern) => (pattern.startsWith('!') ? [] : split(pattern)));
  const paths = new Set(included.flatMap(({ base, test }) => inference.project.filesUnder(base).filter(test)));
  return [...paths].filter((path) => !excluded.some(({ test }) => test(path)));
}

/** A folder is written relative to the file, from the package's root, or by an alias. */
function foldersMeantBy(folder: string, { file, project }: Inference): string[] {
  if (isRelative(folder)) return [joinPath(folderOf(file.path), folder)];
  if (folder.startsWith('/'))
    return [joinPath(packagesAround(file.path, project)[0]?.folder ?? project.topOf(file.path), folder)];
  return aliasedPaths(`${folder}/`, file.path, project);
}
