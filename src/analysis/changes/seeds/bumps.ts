// A manifest or lock file in which only the versions of dependencies changed reaches the code that imports them.
//
// A package also acts through the packages that need it, so those count as changed too, as far as a lock file lists them.
// Such a change selects the tests that load an import of any of them. It selects all tests, as any file that is not
// analysed does, unless imports are certainly the only way in which each of those packages is used. That is not so for a
// tool, for a package that nothing is seen to import, or for one that a string or configuration names.
import { isDefined, remember } from '../../../common/collections';
import type { Expression, FileFacts, Reference } from '../../../facts/facts';
import { siteAt } from '../../../facts/positions';
import { declarationsNamed } from '../../../facts/scopes';
import type { GraphNode } from '../../../graph/graph';
import type { Snapshot } from '../../../indexing/snapshot';
import type { DependencyFile, DependencyRules } from '../../../languages/dependencies';
import { LANGUAGES } from '../../../languages/registry';
import { folderOf } from '../../../linker/tracking/project';
import { isUnder } from '../../../runners/paths';
import { projectOf } from '../../symbols/projects';
import { rootOf } from '../broken/spelling';
import type { Comparison } from '../compare/comparison';
import type { ChangedFile } from '../compare/sides';

export interface Bump {
  /** The packages whose versions changed. */
  names: string[];
  /** The imports of those packages and of the packages that need them, and the uses of what is imported. */
  uses: PackageUse[];
  /** Undefined if any test may be affected. Otherwise, further files whose tests are selected. */
  alsoLoaded: GraphNode[] | undefined;
}

export interface PackageUse {
  from: GraphNode;
  isImport: boolean;
  line: number;
  column: number;
}

/** A tool loads such a file, and what it imports may then act on every test. */
const CONFIGURES_TOOL = /(^|\/)([^/]*[.-](config|conf|setup|preset)|\.\w+rc|setup|noxfile)\.\w+$/;

/** By the paths of the changed files that are bumps. */
export function bumpsOf(comparison: Comparison): Map<string, Bump> {
  const reader = new BumpReader(comparison.after);
  const bumps = comparison.files.map((file) => [file.path, reader.bumpOf(file)] as const);
  return new Map(bumps.flatMap(([path, bump]) => (bump ? [[path, bump] as const] : [])));
}

class BumpReader {
  private readonly files = new Map<string, DependencyFile | undefined>();
  private readonly scopes = new Map<string, Imports>();

  constructor(private readonly snapshot: Snapshot) {}

  bumpOf({ path, before, after }: ChangedFile): Bump | undefined {
    const language = LANGUAGES.find(({ dependencies }) => dependencies?.paths.test(path));
    const rules = language?.dependencies;
    if (!rules || before === undefined || after === undefined) return undefined;
    const [was, is] = [rules.read(path, before), this.read(path, rules)];
    if (!was || !is || was.rest !== is.rest) return undefined;
    const all = new Set([...was.versions.keys(), ...is.versions.keys()]);
    const names = [...all].filter((name) => was.versions.get(name) !== is.versions.get(name)).sort();
    if (!names.length) return undefined;

    const folder = projectOf(this.snapshot, path, language.id) ?? this.snapshot.folders.topOf(path)!;
    const imports = remember(
      this.scopes,
      `${language.id} ${folder}`,
      () => new Imports(this.snapshot, language.id, folder, rules),
    );
    const related = [was, ...this.filesAround(folder, rules)];
    const locks = related.filter(({ needs }) => needs);
    const direct = new Set(related.flatMap((file) => file.direct));
    const usersOf = usersIn(locks);
    const affected = new Set(names);
    for (const name of affected) for (const user of usersOf.get(name) ?? []) affected.add(user);

    const isOnlyImported = (name: string): boolean => {
      if (rules.actsUnimported(name)) return false;
      if (!imports.of(name).length) return !direct.has(name) && usersOf.has(name);
      return !imports.isConfigured(name) && !related.some(({ rest }) => rest.includes(`"${name}`));
    };
    // Without a lock file, any other package may need one of these.
    const isLocked = names.every((name) => locks.some(({ versions }) => versions.has(name)));
    const others = isLocked ? [] : [...direct].filter((name) => !rules.actsUnimported(name));
    return {
      names,
      uses: [...affected].flatMap((name) => imports.usesOf(name)),
      alsoLoaded: [...affected].every(isOnlyImported)
        ? others.flatMap((name) => imports.of(name).map(({ file }) => this.snapshot.graph.node(file.path)!))
        : undefined,
    };
  }

  private read(path: string, rules: DependencyRules): DependencyFile | undefined {
    if (!this.files.has(path)) {
      const text = this.snapshot.text(path);
      this.files.set(path, text === undefined ? undefined : rules.read(path, text));
    }
    return this.files.get(path);
  }

  /** The manifests and lock files in a project, and those above it that it may be a part of. */
  private filesAround(folder: string, rules: DependencyRules): DependencyFile[] {
    return this.snapshot
      .paths()
      .filter((path) => rules.paths.test(path) && (isUnder(path, folder) || isUnder(`${folder}/`, folderOf(path))))
      .map((path) => this.read(path, rules))
      .filter(isDefined);
  }
}

/** For each package, those that need it. */
function usersIn(locks: readonly DependencyFile[]): Map<string, Set<string>> {
  const users = new Map<string, Set<string>>();
  for (const [user, needed] of locks.flatMap(({ needs }) => [...needs!]))
    for (const name of needed) remember(users, name, () => new Set()).add(user);
  return users;
}

interface Import {
  file: FileFacts;
  reference: Reference;
}

/** The imports of outside code in one project. */
class Imports {
  private readonly bySpecifier = new Map<string, Import[]>();
  private readonly strings = new Set<string>();

  constructor(
    private readonly snapshot: Snapshot,
    language: string,
    folder: string,
    private readonly rules: DependencyRules,
  ) {
    for (const { path, mentions, language: own } of snapshot.graph.files()) {
      if (own !== language || !isUnder(path, folder)) continue;
      for (const { source, name } of mentions) if (source === 'string') this.strings.add(name);
      const file = mentions.some(({ source }) => source === 'import') ? snapshot.facts(path) : undefined;
      for (const reference of file?.references ?? []) {
        const { role, expression } = reference;
        if ((role === 'import' || role === 'load') && expression.kind === 'module')
          remember(this.bySpecifier, expression.specifier, () => []).push({ file: file!, reference });
      }
    }
  }

  of(name: string): Import[] {
    return [...this.bySpecifier].flatMap(([specifier, imports]) =>
      this.rules.isImportOf(name, specifier) ? imports : [],
    );
  }

  /** Whether something may load the package, or a part of it, without an import that a test reaches. */
  isConfigured(name: string): boolean {
    return (
      this.of(name).some(({ file }) => CONFIGURES_TOOL.test(file.path)) ||
      [...this.strings].some((text) => this.rules.isImportOf(name, text))
    );
  }

  usesOf(name: string): PackageUse[] {
    const isOfPackage = (expression: Expression): boolean => {
      const root = rootOf(expression);
      return root.kind === 'module' && this.rules.isImportOf(name, root.specifier);
    };
    return [...new Set(this.of(name).map(({ file }) => file))].flatMap((file) =>
      file.references.flatMap(({ role, expression, from, at }): PackageUse | [] => {
        if (!isOfPackage(expression) && !importedValues(rootOf(expression)).some(isOfPackage)) return [];
        const node = this.snapshot.graph.nodeIn(file.path, from.index);
        return { from: node, isImport: role === 'import' && !from.parent, ...siteAt(file.lineStarts, at) };
      }),
    );
  }
}

/** What a name stands for, if an import declares it. */
function importedValues(expression: Expression): Expression[] {
  if (expression.kind !== 'name') return [];
  return declarationsNamed(expression).flatMap(({ kind, value }) => (kind === 'alias' && value ? value : []));
}
