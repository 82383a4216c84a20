// Broken uses among the names that code gives to a library (linker/libraries.ts): a field in a query, or a dotted path in
// a setting. As for a reference, such a name is broken if it meant one thing exactly before the change, and certainly
// means nothing after it.
import { groupBy, isDefined } from '../../../common/collections';
import type { GraphNode } from '../../../graph/graph';
import { nodeOf } from '../../../linker/edges/edge-list';
import { namedUsesOf } from '../../../linker/edges/named-uses';
import { ANY_NAME, type NamedUse } from '../../../linker/libraries';
import type { Linker } from '../../../linker/linker';
import { subclassesOf, superclassesOf } from '../../symbols/relations';
import { labelOf } from '../../symbols/symbols';
import { successorOf, type Comparison } from '../compare/comparison';
import { mayComeFromElsewhere } from './libraries';
import type { FailingUse } from './uses';

interface LostName extends FailingUse {
  /** Code that we cannot follow may still make the use work. */
  isUncertain?: boolean;
}

export class NamedUseCheck {
  private supplied: Set<string> | undefined;

  constructor(
    private readonly comparison: Comparison,
    private readonly oldLinker: Linker,
    private readonly linker: Linker,
  ) {}

  lostIn(path: string, oldPath: string): LostName[] {
    const { before, after } = this.comparison;
    const missing = namedUsesOf(this.linker.inferenceFor(path)).filter(
      ({ outcome, isOfRegistration }) => outcome === 'missing' || (outcome === 'unknown' && isOfRegistration),
    );
    if (!missing.length || !before.facts(oldPath)) return [];
    const keyOf = ({ holder, name }: NamedUse, from: GraphNode | undefined): string =>
      JSON.stringify([from?.symbol.id, holder, name]);
    const oldUses = namedUsesOf(this.oldLinker.inferenceFor(oldPath));
    const earlier = groupBy(oldUses, (use) =>
      keyOf(use, successorOf(this.comparison, before.graph.nodeIn(oldPath, use.from.index))),
    );
    const lost = missing.flatMap((use): LostName | [] => {
      const holder = after.graph.nodeIn(path, use.from.index);
      const namesakes = earlier.get(keyOf(use, holder)) ?? [];
      if (!namesakes.length) return this.renamedAlone(use, holder, oldUses, oldPath) ?? [];
      const target = namesakes.every(({ outcome }) => outcome === 'exact') ? this.targetOf(namesakes[0]) : undefined;
      if (target && use.isOfRegistration) return this.unregistered(use, holder, target);
      if (!target || (use.spellings ? this.mayWorkByConvention(use, target) : this.mayWork(use, target, path)))
        return [];
      const successor = successorOf(this.comparison, target);
      return { holder, at: use.at, target: successor ?? target, reason: reasonFor(use, target, successor) };
    });
    return [...new Map(lost.map((each) => [`${each.at} ${each.reason}`, each])).values()];
  }

  /** Whether code may ask a library to make up a member of this name, in the place of one that the change removed. */
  maySupply(name: string, paths: readonly string[]): boolean {
    return (
      this.newlySupplied().has(name) ||
      this.newlySupplied().has(ANY_NAME) ||
      paths.some((path) => this.suppliedIn(path, 'after').includes(name))
    );
  }

  /** Whether these files or the changed ones assign to a member of this name, which an instance then has without a field. */
  mayAssign(name: string, paths: readonly string[]): boolean {
    const { after, files } = this.comparison;
    return [...paths, ...files.map(({ path }) => path)].some((path) =>
      after
        .facts(path)
        ?.references.some(
          ({ role, expression }) => role === 'write' && 'name' in expression && expression.name === name,
        ),
    );
  }

  /**
   * A method may be tied to a part of a document by its own name, as a mapper's is to its statement. If only the method is
   * renamed, that part stays behind and each call of the method fails.
   */
  private renamedAlone(
    use: NamedUse,
    method: GraphNode,
    oldUses: readonly NamedUse[],
    oldPath: string,
  ): FailingUse | undefined {
    const { comparison } = this;
    const isByOwnName = ({ name, from, spellings }: NamedUse): boolean => !!spellings && name === from.name;
    if (!isByOwnName(use) || !method.incoming.some(({ kind }) => kind === 'calls')) return undefined;
    for (const old of oldUses) {
      if (!isByOwnName(old) || old.outcome !== 'exact' || old.holder !== use.holder) continue;
      if (successorOf(comparison, comparison.before.graph.nodeIn(oldPath, old.from.index))) continue;
      const part = this.targetOf(old);
      const target = part && successorOf(comparison, part);
      if (!target || this.mayWorkByConvention(use, part)) continue;
      const reason = `names \`${use.name}\`, which ${target.symbol.file} lacks: it still has \`${labelOf(target)}\``;
      return { holder: method, at: use.at, target: method, reason };
    }
    return undefined;
  }

  /** The change may register the name in a way that no rule reads, which leaves the name in a string, or through a new dependency. */
  private unregistered({ name, at, outcome }: NamedUse, holder: GraphNode, target: GraphNode): LostName {
    const { comparison } = this;
    const mentionsIn = (side: 'before' | 'after', path: string): number =>
      comparison[side].facts(path)?.mentions.filter(({ text }) => text === name).length ?? 0;
    const isUncertain =
      outcome === 'unknown' ||
      comparison.files.some(({ path }) => mentionsIn('after', path) > mentionsIn('before', path)) ||
      mayComeFromElsewhere(comparison, target);
    const unless = isUncertain ? ', so it fails unless code that is not read does' : '';
    const reason = `names \`${name}\`, which \`${labelOf(target)}\` no longer registers for this class${unless}`;
    return { holder, at, target, reason, isUncertain };
  }

  private targetOf(use: NamedUse | undefined): GraphNode | undefined {
    const id = use?.declarations.map((each) => nodeOf(each)?.id).find(isDefined) ?? use?.module;
    return id === undefined ? undefined : this.comparison.before.graph.node(id);
  }

  private mayWork({ name, holder, from, isLinked }: NamedUse, target: GraphNode, path: string): boolean {
    const { after, files, changes } = this.comparison;
    // A dotted path may be a name under which something is registered, such as a task.
    const count = (text = ''): number => text.split(name).length;
    if (isLinked) return files.some((file) => file.path !== path && count(file.after) > count(file.before));
    // A list in a class may also name what another class declares, such as a field of the form that it is given.
    const isAdded = changes.some(({ change, after: node }) => change === 'added' && node!.symbol.name === name);
    if (from.kind === 'class' && isAdded) return true;
    const type = after.graph.node(holder);
    const subclasses = type ? [...subclassesOf(type).keys()] : [];
    if (subclasses.some(({ children }) => children.some(({ symbol }) => symbol.name === name))) return true;
    // The far end of a relation can be lost to the analysis alone, unless the name that it was given is gone.
    const isStillThere = target.symbol.name !== name && successorOf(this.comparison, target) !== undefined;
    if (isStillThere && !this.suppliedIn(target.symbol.file, 'before').includes(name)) return true;
    return this.maySupply(name, [path, target.symbol.file]);
  }

  /** A document is evaluated on the object that it is given, which may be of any subclass. */
  private mayWorkByConvention({ holder, name, spellings = [] }: NamedUse, target: GraphNode): boolean {
    const type = this.comparison.after.graph.node(holder);
    const isWhollyGone = !target.parent?.parent && !successorOf(this.comparison, target);
    if (isWhollyGone && mayComeFromElsewhere(this.comparison, target)) return true;
    if (!type) return false;
    const family = [...subclassesOf(type).keys()].flatMap((subclass) => [subclass, ...superclassesOf(subclass).keys()]);
    const own = new Set([type, ...superclassesOf(type).keys()]);
    return family.some(
      (each) => !own.has(each) && each.children.some(({ symbol }) => [name, ...spellings].includes(symbol.name)),
    );
  }

  /** A library refuses to make up a name that a field has. So what replaces a field is most likely new. */
  private newlySupplied(): Set<string> {
    return (this.supplied ??= new Set(
      this.comparison.files.flatMap(({ path }) => {
        const [was, is] = [this.suppliedIn(path, 'before'), this.suppliedIn(path, 'after')];
        const count = (names: string[], name: string): number => names.filter((each) => each === name).length;
        return [...new Set(is)].filter((name) => count(is, name) > count(was, name));
      }),
    ));
  }

  private suppliedIn(path: string, side: 'before' | 'after'): string[] {
    if (!this.comparison[side].facts(path)) return [];
    return (side === 'before' ? this.oldLinker : this.linker).inferenceFor(path).libraries?.suppliedNames() ?? [];
  }
}

function reasonFor({ name }: NamedUse, target: GraphNode, successor: GraphNode | undefined): string {
  const what = `names \`${target.parent ? labelOf(target) : target.symbol.file}\``;
  if (!successor) return `${what}, which was removed${target.parent ? ` from ${target.symbol.file}` : ''}`;
  if (successor.symbol.id !== target.symbol.id) return `${what}, which moved to ${successor.symbol.id}`;
  return `${what} as \`${name}\`, which no longer leads there`;
}
