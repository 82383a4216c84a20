import { folderOf, foldersAbove, joinPath } from '../../../linker/tracking/project';
import { asArgument, distinct, isUnder, relativeTo, withoutExtension } from '../../../runners/paths';
import type { ConfigReader } from '../../../runners/workspace';

/** The files that importing a dotted name runs, from the first of the folders that has the module. */
export function filesOfModule(name: string, folders: readonly string[], reader: ConfigReader): string[] {
  const parts = name.split('.');
  for (const folder of folders) {
    const base = joinPath(folder, ...parts);
    const module = [`${base}.py`, `${base}/__init__.py`].find((path) => reader.hasFile(path));
    if (!module) continue;
    const packages = parts
      .slice(0, -1)
      .map((_, index) => joinPath(folder, ...parts.slice(0, index + 1), '__init__.py'));
    return [module, ...packages.filter((path) => reader.hasFile(path))];
  }
  return [];
}

/** The dotted names by which unittest and Django's runner, started in `folder`, import these files. */
export function labelsOf(files: readonly string[], folder: string, reader: ConfigReader): string[] {
  const isPackage = (each: string): boolean => reader.hasFile(joinPath(each, '__init__.py'));
  const sources = joinPath(folder, 'src');
  return distinct(
    files.map((file) => {
      const outside = (): string => foldersAbove(file).find((each) => !isPackage(each)) ?? reader.topOf(file);
      const top = !isUnder(file, folder) ? outside() : isUnder(file, sources) && !isPackage(sources) ? sources : folder;
      const module = withoutExtension(relativeTo(top, file)).replace(/\/__init__$/, '');
      // Such a path is no module name. Django's runner also takes a folder, and searches it.
      return /^-|\./.test(module) ? asArgument(folder, folderOf(file)) : module.replaceAll('/', '.');
    }),
  );
}
