// From a path or a package's entry to the source files that it stands for.
import { exports as resolveExports, imports as resolveImports } from 'resolve.exports';
import { stringsIn } from '../../../common/config-formats';
import { joinPath, type Project } from '../../../linker/tracking/project';
import { SOURCE_EXTENSIONS } from '../files';
import { asObject } from '../manifests/json';
import { packageIn, type Package } from '../manifests/packages';
import { optionsFor } from '../manifests/tsconfig';

const IMPLIED_EXTENSIONS = [...SOURCE_EXTENSIONS, '.d.ts'];
/** An import names the file that the compiler will write. */
const SOURCES_OF = new Map(
  Object.entries({ '.js': ['.ts', '.tsx'], '.jsx': ['.tsx'], '.mjs': ['.mts'], '.cjs': ['.cts'] }),
);
const OUTPUT_FOLDERS = /^((dist|lib|build|out|esm?|cjs|types)\/)+/;
/** The conditions that are tried first, in this order. */
const CONDITIONS = [
  ['source', 'development', 'import', 'node'],
  ['require', 'node'],
  ['types', 'node'],
];
const PLATFORM_FIELDS = ['browser', 'react-native'];

export class ModuleFiles {
  constructor(
    private readonly project: Project,
    /** What may stand between a file's name and its extension, as in `moduleSuffixes`. The first that exists wins. */
    private readonly suffixes: readonly string[] = [''],
  ) {}

  first(candidates: readonly string[]): string | undefined {
    for (const candidate of candidates) {
      const path = this.asFile(candidate) ?? this.asFolder(candidate);
      if (path !== undefined) return path;
    }
    return undefined;
  }

  asFolder(folder: string): string | undefined {
    const owner = packageIn(folder, this.project);
    for (const entry of owner ? mainEntries(owner) : ['index']) {
      const path = this.asFile(joinPath(folder, entry)) ?? (owner && this.asFile(joinPath(folder, entry, 'index')));
      if (path !== undefined) return path;
    }
    return undefined;
  }

  /** What importing `subpath` of a package gives: Node's file first, then those of other platforms. */
  exportedBy(owner: Package, subpath: string): string[] {
    const [usual = [], ...others] = targetsOf('exports', owner, subpath ? `./${subpath}` : '.');
    const byField = subpath ? [] : PLATFORM_FIELDS.map((field) => stringsIn(owner.manifest[field]));
    return this.inPackage(owner, [[...usual, ...(subpath ? [subpath] : mainEntries(owner))], ...others, ...byField]);
  }

  /** For each platform, the file among these targets of a package. */
  inPackage(owner: Package, platforms: readonly string[][]): string[] {
    return platforms.flatMap((targets) => this.sourceOf(owner, targets) ?? []);
  }

  /** The files that a package's `browser` or `react-native` map puts in the place of one of its own. */
  replacementsOf(path: string, { folder, manifest }: Package): string[] {
    return PLATFORM_FIELDS.flatMap((field) => Object.entries(asObject(manifest[field]))).flatMap(([from, to]) => {
      const fileOf = (target: string): string | undefined => this.sourceOf({ folder, manifest }, [target]);
      return (typeof to === 'string' && from.startsWith('.') && fileOf(from) === path && fileOf(to)) || [];
    });
  }

  /** An entry that points at built output stands for the source that it is built from. */
  private sourceOf({ folder }: Package, targets: readonly string[]): string | undefined {
    const sources = targets.flatMap((target) => {
      const inner = joinPath(target).replace(/(\.d)?\.[cm]?[jt]s$/, '');
      const built = joinPath(folder, inner);
      const configured = optionsFor(joinPath(folder, 'package.json'), this.project).flatMap(({ outDir, rootDir }) =>
        outDir && built.startsWith(`${outDir}/`)
          ? [joinPath(rootDir ?? joinPath(folder, 'src'), built.slice(outDir.length))]
          : [],
      );
      const bare = inner.replace(OUTPUT_FOLDERS, '');
      return bare === inner ? configured : [...configured, joinPath(folder, 'src', bare), joinPath(folder, bare)];
    });
    const asWritten = targets.map((target) => joinPath(folder, target));
    return this.first([...sources, ...asWritten, ...targets.map((target) => joinPath(folder, 'src', target))]);
  }

  private asFile(path: string): string | undefined {
    const extension = /\.\w+$/.exec(path)?.[0] ?? '';
    const stem = path.slice(0, path.length - extension.length);
    const sources = SOURCES_OF.get(extension) ?? [];
    const withEnding = (start: string, endings: readonly string[]): string | undefined => {
      for (const ending of endings)
        for (const suffix of this.suffixes)
          if (this.project.hasFile(start + suffix + ending)) return start + suffix + ending;
      return undefined;
    };
    const written = [...sources, extension, ...sources.slice(0, 1).map((each) => `.d${each}`)];
    return (
      (SOURCE_EXTENSIONS.includes(extension) ? withEnding(stem, written) : undefined) ??
      withEnding(path, IMPLIED_EXTENSIONS)
    );
  }
}

/** The targets of an entry of `exports` or `imports`: first under Node's conditions, then under each other one. */
export function targetsOf(field: 'exports' | 'imports', { manifest }: Package, entry: string): string[][] {
  if (!manifest[field]) return [];
  const resolve = field === 'exports' ? resolveExports : resolveImports;
  const under = (conditions: string[]): string[] => {
    try {
      return resolve({ ...manifest, name: '' }, entry, { unsafe: true, conditions }) ?? [];
    } catch {
      // The library throws for an entry that the map lacks.
      return [];
    }
  };
  const usual = CONDITIONS.flatMap(under);
  const others = conditionSets(manifest[field], []).map(under);
  return [usual, ...new Map(others.map((targets) => [targets.join(), targets])).values()];
}

/** For each target of a map, the conditions on the way to it. Declaration files never run, so `types` is left out. */
function conditionSets(map: unknown, above: string[]): string[][] {
  if (typeof map !== 'object' || map === null) return [above];
  const sets = Object.entries(map).flatMap(([key, inner]) =>
    key.startsWith('types') ? [] : conditionSets(inner, /^[.#\d]/.test(key) ? above : [...above, key]),
  );
  return [...new Map(sets.map((set) => [set.join(), set])).values()];
}

function mainEntries({ manifest }: Package): string[] {
  return [...['source', 'module', 'main', 'types', 'typings'].flatMap((field) => stringsIn(manifest[field])), 'index'];
}
