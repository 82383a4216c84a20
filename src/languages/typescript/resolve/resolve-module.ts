// Which files a TypeScript or JavaScript import may load.
//
// A relative specifier starts at the file's folder. Any other is tried against the tsconfig's `paths` and `baseUrl`,
// the aliases of bundlers, and then the packages that Node would find, with the workspace's own packages taken as
// installed. With `"paths": { "@app/*": ["src/*"] }`, the specifier `@app/cart` is src/cart.ts.
//
// Tools can disagree, so an import may lead to several files: the compiler's comes first, and those for other platforms
// or for tests are its variants. An import that leads to no file is outside if it is known to be a library's
// (./libraries.ts). Otherwise it is unknown, which gives a gap.
import type { FileFacts } from '../../../facts/facts';
import { folderOf, joinPath, type Project } from '../../../linker/tracking/project';
import { OUTSIDE_TYPE, UNKNOWN, type ModuleType, type Type } from '../../../linker/inference/types';
import { isUnder } from '../../../runners/paths';
import { aliasesFor, applyAlias, type Alias } from '../manifests/aliases';
import { isAsset, isRelative, withoutLoaders } from '../files';
import { suppliesFor } from '../manifests/nuxt';
import { Provided } from '../names';
import { isLibrary, isStandard } from './libraries';
import { ModuleFiles, targetsOf } from './module-files';
import { dependencyOn, packageNamed, packagesAround, splitSpecifier } from '../manifests/packages';
import { optionsFor, pathsTargets, type CompilerOptions } from '../manifests/tsconfig';

/** The files that an import may load, the compiler's first. With none, it is a library's or it is not known. */
type Located = [string, ...string[]] | 'library' | 'unknown';

/** What React Native's bundler puts before the extension. */
const PLATFORM_SUFFIXES = ['.native', '.ios', '.android', '.web', '.windows', '.macos'];
/** Files with code that is not indexed. Any other file that is no source is an asset. */
const OTHER_CODE = /\.(astro|coffee|marko|riot|g[jt]s|res|elm)$/;

/** The key of one of the modules in which Nuxt offers what it imports automatically, with the path of the importing file. */
export const SUPPLIED_MODULE = /^#(imports|components) (.+)/;

export const moduleOf = (file: FileFacts): ModuleType => ({ kind: 'module', key: file.path, file });

export function resolveModule(written: string, from: FileFacts, project: Project): Type {
  const specifier = withoutLoaders(written);
  const options = project.cachedFor(from, ' options', () => optionsFor(from.path, project));
  const key = `ts resolve ${folderOf(from.path)} ${options.length > 1 ? options.map(({ path }) => path).join() : ''} ${specifier}`;
  const located = project.cached(key, () => new Resolver(from.path, options, project).locate(specifier));
  const [module, ...variants] = Array.isArray(located)
    ? located.flatMap((path) => project.facts(path) ?? []).map(moduleOf)
    : [];
  if (module) return variants.length ? { ...module, variants } : module;
  if (!specifier.startsWith('.') && project.providerPaths(Provided.module(specifier)).length)
    return { kind: 'module', key: specifier, file: undefined };
  const supplied = `${specifier} ${from.path}`;
  if (SUPPLIED_MODULE.test(supplied) && suppliesFor(from.path, project))
    return { kind: 'module', key: supplied, file: undefined };
  return located === 'library' || isAsset(specifier) ? OUTSIDE_TYPE : UNKNOWN;
}

/** The paths that a specifier which is not relative may stand for, whether or not anything is there. */
export function aliasedPaths(specifier: string, from: string, project: Project): string[] {
  return [
    ...optionsFor(from, project).flatMap((options) => pathsTargets(specifier, options).targets),
    ...aliasesFor(from, project)
      .flatMap((alias) => (alias.find.test(specifier) ? applyAlias(alias, specifier) : []))
      .map(({ path }) => path),
  ];
}

function someOf(paths: readonly (string | undefined)[]): Located | undefined {
  const [first, ...others] = new Set(paths.filter((path) => path !== undefined));
  return first === undefined ? undefined : [first, ...others];
}

/** Finds modules for the files of one folder. */
class Resolver {
  private readonly files: ModuleFiles;

  constructor(
    private readonly from: string,
    private readonly options: readonly CompilerOptions[],
    private readonly project: Project,
  ) {
    this.files = new ModuleFiles(project, options[0]?.moduleSuffixes && [...options[0].moduleSuffixes, '']);
  }

  locate(specifier: string): Located {
    if (isRelative(specifier)) return this.relative(specifier);
    const compiled = this.byCompilerOptions(specifier);
    const aliases = aliasesFor(this.from, this.project).filter(({ find }) => find.test(specifier));
    const byAlias = (kind: Alias['kind']): Located | undefined =>
      this.byAlias(
        specifier,
        aliases.filter((each) => each.kind === kind),
      );
    const built = byAlias('build');
    const inProgram = [compiled, built].filter((each) => Array.isArray(each));
    const isOutside = compiled === 'library' || built === 'library';
    const installed = inProgram.length ? undefined : isOutside ? 'library' : this.installed(specifier);
    // An import stays a library's even if tests alias it to a mock. So does a declared dependency for which `paths` has
    // a pattern that leads nowhere.
    if (installed === 'library' && (compiled !== 'unknown' || this.isDeclared(specifier))) return installed;
    const ours = [...inProgram, installed, byAlias('test')].filter((each) => Array.isArray(each)).flat();
    return someOf(ours) ?? byAlias('search') ?? (byAlias('test') === 'library' ? 'library' : 'unknown');
  }

  private isDeclared(specifier: string): boolean {
    return isStandard(specifier) || !!dependencyOn(splitSpecifier(specifier).name, this.from, this.project);
  }

  private relative(specifier: string): Located {
    const target = joinPath(folderOf(this.from), specifier);
    const roots = this.options[0]?.rootDirs ?? [];
    const [root] = roots.filter((each) => isUnder(target, each)).sort((a, b) => b.length - a.length);
    const merged = root === undefined ? [] : roots.map((each) => joinPath(each, target.slice(root.length)));
    const found = this.at([target, ...merged], /(^|\/)\.{0,2}$/.test(specifier));
    // SvelteKit and React Router write the types of each route into a folder that is not checked in.
    const isGenerated = /(^|\/)(\$types(\.js)?$|\+types\/)/.test(specifier);
    return found ?? (isGenerated || target.includes('node_modules/') ? 'library' : 'unknown');
  }

  /** The first of these paths that is a module, with its counterparts for other platforms. */
  private at(targets: readonly string[], isFolder = false): Located | undefined {
    const { from, project } = this;
    const find = (files: ModuleFiles): string | undefined =>
      isFolder ? targets.map((each) => files.asFolder(each)).find(Boolean) : files.first(targets);
    const path = find(this.files);
    const isNative = project.cached(`ts native ${folderOf(from)}`, () =>
      ['react-native', 'expo'].some((name) => dependencyOn(name, from, project)),
    );
    const suffixes = isNative ? ['', ...PLATFORM_SUFFIXES] : [];
    const [owner] = packagesAround(from, project);
    const modules = someOf([
      path,
      ...suffixes.map((suffix) => find(new ModuleFiles(project, [suffix]))),
      ...(path !== undefined && owner ? this.files.replacementsOf(path, owner) : []),
    ]);
    const isData = (each: string): boolean =>
      project.hasFile(`${each}.json`) || (project.hasFile(each) && !OTHER_CODE.test(each));
    return modules ?? (targets.some(isData) ? 'library' : undefined);
  }

  /** Resolves by `paths` and `baseUrl`. Gives `unknown` if a pattern of `paths` matches but leads nowhere. */
  private byCompilerOptions(specifier: string): Located | undefined {
    let missed: Located | undefined;
    for (const options of this.options) {
      const { targets, isSpecific } = pathsTargets(specifier, options);
      const candidates = options.baseUrl === undefined ? targets : [...targets, joinPath(options.baseUrl, specifier)];
      const found = candidates.length ? this.at(candidates) : undefined;
      if (found) return found;
      if (isSpecific) missed ??= targets.every((target) => target.includes('node_modules/')) ? 'library' : 'unknown';
    }
    return missed;
  }

  private byAlias(specifier: string, aliases: readonly Alias[]): Located | undefined {
    for (const alias of aliases) {
      for (const target of applyAlias(alias, specifier)) {
        const other = alias.kind === 'search' ? undefined : target.specifier;
        const found = this.at([target.path]) ?? (other === undefined ? undefined : this.installed(other));
        if (found && found !== 'unknown') return found;
        if (target.path.includes('node_modules/')) return 'library';
      }
    }
    return undefined;
  }

  /** What Node would find, with the workspace's packages installed. */
  private installed(specifier: string): Located {
    const { from, project, files } = this;
    if (isStandard(specifier)) return 'library';
    if (specifier.startsWith('#')) return this.byImportsField(specifier);
    const [around] = packagesAround(from, project);
    // A dev server takes an absolute path from the package's folder.
    if (specifier.startsWith('/'))
      return this.at([joinPath(around?.folder ?? project.topOf(from), specifier)]) ?? 'unknown';
    const { name, subpath } = splitSpecifier(specifier);
    const owner = packageNamed(name, from, project);
    if (!owner) return isLibrary(specifier, from, project) ? 'library' : 'unknown';
    return (owner !== 'missing' && someOf(files.exportedBy(owner, subpath))) || 'unknown';
  }

  /** An entry of `imports` leads to files of the package, or to other packages. */
  private byImportsField(specifier: string): Located {
    const [around] = packagesAround(this.from, this.project);
    if (!around) return 'unknown';
    const platforms = targetsOf('imports', around, specifier);
    const own = this.files.inPackage(
      around,
      platforms.map((targets) => targets.filter(isRelative)),
    );
    const others = platforms.flat().flatMap((target) => (/^[.#]/.test(target) ? [] : [this.installed(target)]));
    const ours = someOf([...own, ...others.filter((each) => Array.isArray(each)).flat()]);
    return ours ?? (others.includes('library') ? 'library' : 'unknown');
  }
}
