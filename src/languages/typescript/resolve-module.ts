import { exports as resolveExports, imports as resolveImports } from 'resolve.exports';
import type { FileFacts } from '../core/facts';
import { folderOf, joinPath, type Project } from '../core/project';
import { EXTERNAL, UNKNOWN, type Type } from '../core/types';
import {
  asStrings,
  optionsFor,
  packageAround,
  packageNamed,
  splitSpecifier,
  type CompilerOptions,
  type Package,
} from './config';
import { Provided, SOURCE_EXTENSIONS } from './files';

const IMPLIED_EXTENSIONS = [...SOURCE_EXTENSIONS, '.d.ts'];
/** An import names the file that the compiler will write. */
const SOURCES_OF = new Map(
  Object.entries({ '.js': ['.ts', '.tsx'], '.jsx': ['.tsx'], '.mjs': ['.mts'], '.cjs': ['.cts'] }),
);
const ASSET =
  /\.(json5?|css|s[ac]ss|less|styl|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|html|mdx?|txt|ya?ml|wasm|node|graphql|gql)$/;
const OUTPUT_FOLDERS = /^((dist|lib|build|out|esm?|cjs|types)\/)+/;
const CONDITIONS = [['source', 'development', 'import'], ['require'], ['types']];

export function resolveModule(written: string, from: FileFacts, project: Project): Type {
  const specifier = written.replace(/\?.*$/, '');
  const { path, isOurs } = project.cached(`ts resolve ${folderOf(from.path)} ${specifier}`, () =>
    locate(specifier, from.path, project),
  );
  const file = path === undefined ? undefined : project.facts(path);
  if (file) return { kind: 'module', key: file.path, file };
  if (!specifier.startsWith('.') && project.providerPaths(Provided.module(specifier)).length)
    return { kind: 'module', key: specifier, file };
  return isOurs && !ASSET.test(specifier) ? UNKNOWN : EXTERNAL;
}

function locate(specifier: string, from: string, project: Project): { path: string | undefined; isOurs: boolean } {
  if (/^\.\.?(\/|$)/.test(specifier)) {
    const target = joinPath(folderOf(from), specifier);
    const path = (/(^|\/)\.{0,2}$/.test(specifier) ? undefined : asFile(target, project)) ?? asFolder(target, project);
    return {
      path,
      isOurs: path !== undefined || !(project.hasFile(`${target}.json`) || target.includes('node_modules/')),
    };
  }
  for (const options of optionsFor(from, project)) {
    const { targets, isSpecific } = aliasTargets(specifier, options);
    const path = firstModule(
      [...targets, ...(options.baseUrl === undefined ? [] : [joinPath(options.baseUrl, specifier)])],
      project,
    );
    if (path !== undefined) return { path, isOurs: true };
    const isInside = targets.some((target) => !target.includes('node_modules/'));
    if (isSpecific && isInside && !packageNamed(splitSpecifier(specifier).name, from, project))
      return { path, isOurs: true };
  }
  if (specifier.startsWith('#')) {
    const around = packageAround(from, project);
    return { path: around && inPackage(around, entries(resolveImports, around, specifier), project), isOurs: true };
  }
  const { name, subpath } = splitSpecifier(specifier);
  const owner = packageNamed(name, from, project);
  // Bundlers define aliases like these in code, which is never run.
  if (!owner) return { path: undefined, isOurs: /^(@\/|~|\$lib\b)/.test(specifier) };
  const mapped = entries(resolveExports, owner, subpath ? `./${subpath}` : '.');
  return { path: inPackage(owner, [...mapped, ...(subpath ? [subpath] : mainEntries(owner))], project), isOurs: true };
}

/** The longest prefix wins. */
function aliasTargets(
  specifier: string,
  { paths, baseUrl }: CompilerOptions,
): { targets: string[]; isSpecific: boolean } {
  const matches = Object.keys(paths?.patterns ?? {}).flatMap((pattern) => {
    const [prefix = '', suffix] = pattern.split('*');
    if (suffix === undefined) return pattern === specifier ? [{ pattern, length: Infinity, star: '' }] : [];
    const fits =
      specifier.length >= prefix.length + suffix.length && specifier.startsWith(prefix) && specifier.endsWith(suffix);
    return fits
      ? [{ pattern, length: prefix.length, star: specifier.slice(prefix.length, specifier.length - suffix.length) }]
      : [];
  });
  const [best] = matches.sort((a, b) => b.length - a.length);
  if (!best || !paths) return { targets: [], isSpecific: false };
  const targets = asStrings(paths.patterns[best.pattern]).map((target) =>
    joinPath(
      target.startsWith('/') ? '' : (baseUrl ?? paths.folder),
      target.replace('*', () => best.star),
    ),
  );
  return { targets, isSpecific: best.length > 0 };
}

function entries(
  resolve: typeof resolveImports | typeof resolveExports,
  { manifest }: Package,
  entry: string,
): string[] {
  return CONDITIONS.flatMap((conditions) => {
    try {
      return resolve({ ...manifest, name: '' }, entry, { unsafe: true, conditions: [...conditions, 'node'] }) ?? [];
    } catch {
      // The library throws for an entry that the map lacks.
      return [];
    }
  });
}

function mainEntries({ manifest }: Package): string[] {
  return [...['source', 'module', 'main', 'types', 'typings'].flatMap((field) => asStrings(manifest[field])), 'index'];
}

/** An entry that points at built output stands for the source that it is built from. */
function inPackage({ folder }: Package, targets: readonly string[], project: Project): string | undefined {
  const sources = targets.flatMap((target) => {
    const inner = joinPath(target).replace(/(\.d)?\.[cm]?[jt]s$/, '');
    const built = joinPath(folder, inner);
    const configured = optionsFor(joinPath(folder, 'package.json'), project).flatMap(({ outDir, rootDir }) =>
      outDir && built.startsWith(`${outDir}/`)
        ? [joinPath(rootDir ?? joinPath(folder, 'src'), built.slice(outDir.length))]
        : [],
    );
    const bare = inner.replace(OUTPUT_FOLDERS, '');
    return bare === inner ? configured : [...configured, joinPath(folder, 'src', bare), joinPath(folder, bare)];
  });
  const asWritten = targets.map((target) => joinPath(folder, target));
  return firstModule([...sources, ...asWritten, ...targets.map((target) => joinPath(folder, 'src', target))], project);
}

function firstModule(candidates: readonly string[], project: Project): string | undefined {
  for (const candidate of candidates) {
    const path = asFile(candidate, project) ?? asFolder(candidate, project);
    if (path !== undefined) return path;
  }
  return undefined;
}

function asFile(path: string, project: Project): string | undefined {
  const extension = /\.\w+$/.exec(path)?.[0] ?? '';
  const stem = path.slice(0, path.length - extension.length);
  const sources = SOURCES_OF.get(extension) ?? [];
  return [
    ...sources.map((each) => stem + each),
    ...(SOURCE_EXTENSIONS.includes(extension) ? [path] : []),
    ...sources.slice(0, 1).map((each) => `${stem}.d${each}`),
    ...IMPLIED_EXTENSIONS.map((each) => path + each),
  ].find((each) => project.hasFile(each));
}

function asFolder(folder: string, project: Project): string | undefined {
  const manifest = joinPath(folder, 'package.json');
  const owner = project.hasFile(manifest) ? packageAround(manifest, project) : undefined;
  for (const entry of owner ? mainEntries(owner) : ['index']) {
    const path =
      asFile(joinPath(folder, entry), project) ?? (owner && asFile(joinPath(folder, entry, 'index'), project));
    if (path !== undefined) return path;
  }
  return undefined;
}
