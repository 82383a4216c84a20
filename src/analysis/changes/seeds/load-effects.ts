// An import runs its module, so adding or removing an import can matter even if no name changes its meaning.
import type { GraphNode } from '../../../graph/graph';
import { SymbolFlag } from '../../../graph/model';
import { remember } from '../../../common/collections';
import { perSnapshot } from '../../memo';
import { superclassesOf } from '../../symbols/relations';
import { hasFlag, isCallable, isLocal } from '../../symbols/symbols';
import type { Snapshot } from '../../../indexing/snapshot';
import type { Expression } from '../../../facts/facts';
import { languageOfFile } from '../../../languages/registry';
import { successorOf, type Comparison } from '../compare/comparison';
import type { Loading } from '../../../facts/constructs/loading';
import { rootOf } from '../broken/spelling';
import { hasRunningDecorator } from '../compare/symbol-changes';
import { usesIn, type Use } from '../broken/uses';

const loaderOf = perSnapshot((snapshot) => new Loader(snapshot));

/** Whether the file's changed imports add or remove a loaded module that has side effects or imports the file back. */
export function changesLoadEffects(comparison: Comparison, before: GraphNode, after: GraphNode): boolean {
  if (!languageOfFile(after.file).constructs.loading) return false;
  const [old, now] = [loaderOf(comparison.before), loaderOf(comparison.after)];
  const [oldPath, newPath] = [before.symbol.file, after.symbol.file];
  const renamed = (path: string): string =>
    successorOf(comparison, comparison.before.graph.node(path)!)?.symbol.file ?? path;
  const [was, is] = [old.importsOf(oldPath), now.importsOf(newPath)];
  const kept = new Set(was.map(renamed));
  const [lost, gained] = [was.filter((path) => !is.includes(renamed(path))), is.filter((path) => !kept.has(path))];
  if (!lost.length && !gained.length) return false;

  const [loaded, loads] = [new Set(old.closureOf(was).map(renamed)), new Set(now.closureOf(is))];
  const unloaded = old.closureOf(lost).filter((path) => !loads.has(renamed(path)));
  const newlyLoaded = now.closureOf(gained).filter((path) => !loaded.has(path));
  if (unloaded.includes(oldPath) || newlyLoaded.includes(newPath)) return true;
  // Modules that the file's package loads anyway have their effects on both sides.
  const [hadAnyway, hasAnyway] = [new Set(old.loadedBeside(oldPath).map(renamed)), new Set(now.loadedBeside(newPath))];
  return (
    old.anyHasEffects(unloaded.filter((path) => !hasAnyway.has(renamed(path)))) ||
    now.anyHasEffects(newlyLoaded.filter((path) => !hadAnyway.has(path)))
  );
}

/** What loading each file of one side does. */
class Loader {
  private readonly imports = new Map<string, string[]>();
  private readonly effects = new Map<string, boolean>();

  constructor(private readonly snapshot: Snapshot) {}

  importsOf(path: string): string[] {
    return remember(this.imports, path, () => {
      const uses = this.runOnLoad(path).filter(({ reference }) => reference.role === 'import');
      const erased = modulesOfTypesOnly(uses);
      const named = uses
        .filter(({ reference }) => !erased.has(rootOf(reference.expression)))
        .flatMap(({ links }) => links.flatMap(({ to }) => (to.parent ? [] : to.symbol.file)));
      const along = (each: string): string[] => this.loadedWith(each);
      // These modules are already loaded, or being loaded, when the file itself runs.
      const present = new Set([path, ...along(path)]);
      return [...new Set([...named, ...named.flatMap(along)])].filter((each) => !present.has(each));
    });
  }

  closureOf(paths: readonly string[]): string[] {
    const found = new Set(paths);
    for (const path of found) for (const next of this.importsOf(path)) found.add(next);
    return [...found];
  }

  loadedBeside(path: string): string[] {
    return this.closureOf(this.loadedWith(path).filter((each) => each !== path));
  }

  anyHasEffects(paths: readonly string[]): boolean {
    const within = new Set(paths);
    return paths.some((path) => this.hasEffects(path)) || paths.some((path) => this.isInCycle(path, within));
  }

  private loadedWith(path: string): string[] {
    return this.rulesFor(path).loadedWith?.(path, this.snapshot.graph) ?? [];
  }

  /** Whether the file's imports lead back to it through the files in `within`. */
  private isInCycle(path: string, within: ReadonlySet<string>): boolean {
    const found = new Set(this.importsOf(path).filter((each) => within.has(each)));
    for (const each of found) for (const next of this.importsOf(each)) if (within.has(next)) found.add(next);
    return found.has(path);
  }

  private hasEffects(path: string): boolean {
    return remember(this.effects, path, () => {
      const { hook } = this.rulesFor(path);
      const hasHook = ({ children }: GraphNode): boolean => children.some(({ symbol }) => symbol.name === hook);
      const registers = (node: GraphNode): boolean =>
        hasRunningDecorator(node) ||
        (node.symbol.kind === 'class' &&
          // A library's base class may register its subclasses, as an ORM does with models.
          [...superclassesOf(node).keys()].some(
            (base) => hasHook(base) || (base.file !== node.file && hasFlag(base, SymbolFlag.ForLibrary)),
          ));
      const nodes = this.snapshot.graph.nodesIn(path);
      if (hasHook(nodes[0]!) || nodes.some((node) => !isLocal(node) && registers(node))) return true;
      return this.runOnLoad(path).some(isEffect);
    });
  }

  /** The uses in the file's top-level code and in the initializers of its variables. */
  private runOnLoad(path: string): Use[] {
    const { isSkipped } = this.rulesFor(path);
    const text = this.snapshot.text(path) ?? '';
    return usesIn(this.snapshot, path).filter(
      ({ from, reference }) =>
        (!from.parent || (from.symbol.kind === 'variable' && !from.parent.parent)) &&
        !reference.callback &&
        !isSkipped?.(text, reference.at),
    );
  }

  private rulesFor(path: string): Loading {
    return languageOfFile(this.snapshot.graph.file(path)!).constructs.loading ?? {};
  }
}

/** The modules from which a file imports only types. The compiler drops such an import. */
function modulesOfTypesOnly(imports: readonly Use[]): Set<Expression> {
  const isOfTypes = new Map<Expression, boolean>();
  for (const { reference, links } of imports) {
    const { expression } = reference;
    if (expression.kind !== 'member' || expression.object.kind !== 'module') continue;
    const isType = links.length > 0 && links.every(({ to }) => ['interface', 'type'].includes(to.symbol.kind));
    const isErased = isType && languageOfFile(links[0]!.from.file).traits.erasesTypeImports;
    isOfTypes.set(expression.object, isErased && isOfTypes.get(expression.object) !== false);
  }
  return new Set([...isOfTypes].flatMap(([module, isErased]) => (isErased ? [module] : [])));
}

/**
 * Whether a use that runs on load is a side effect. Initializing a variable is not, unless the initializer uses a
 * variable of another file: `const a = registry.add(…)`.
 */
function isEffect({ reference: { role, expression }, from, links }: Use): boolean {
  // A call that an extractor makes up, such as a test runner's, is not in the source.
  if (rootOf(expression).kind === 'special' && !links.length) return false;
  if (!from.parent) return role === 'call' || (role === 'write' && isImportedOrGlobalMember(expression));
  if (role !== 'call') return false;
  const isShared = ({ symbol, file }: GraphNode): boolean => symbol.kind === 'variable' && file !== from.file;
  if (links.some(({ to }) => isCallable(to) && to.outgoing.some((link) => isShared(link.to)))) return true;
  const root = rootOf(expression);
  return root.kind === 'name' && from.outgoing.some(({ to }) => isShared(to) && to.symbol.name === root.name);
}

/** Whether the target is a member of something that the file imports, or of a global. */
function isImportedOrGlobalMember(target: Expression): boolean {
  const root = rootOf(target);
  if (target.kind !== 'member' || root.kind !== 'name' || root.name === 'module' || root.name === 'exports')
    return false;
  return (root.scope.file.scope.names.get(root.name) ?? []).every(({ kind }) => kind === 'alias');
}
