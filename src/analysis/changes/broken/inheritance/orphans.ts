// Overrides that a change leaves with nothing to override.
//
// If `Shape.area` is renamed to `size` and `Circle.area` is not, there are two ways to break:
// - `Circle.area` says that it overrides, and so no longer compiles.
// - It does not say so. Then the code that ran it through `Shape.area` now runs something else, and nothing reports that.
//   This counts only if nothing else can still call it.
import { hostLanguageOf } from '../../../../documents/registry';
import type { Declaration } from '../../../../facts/facts';
import type { GraphNode } from '../../../../graph/graph';
import { SymbolFlag } from '../../../../graph/model';
import { isOfInterface } from '../../../../languages/overriding';
import { dispatches, overridden, overridesOf } from '../../../symbols/relations';
import { hasFlag, isMember, isTestCode, labelOf } from '../../../symbols/symbols';
import { successorOf, type Comparison } from '../../compare/comparison';
import type { FailingUse } from '../uses';
import { rulesOf, type Lineages } from './lineage';

export class Orphans {
  private readonly added: Set<GraphNode>;

  constructor(
    private readonly comparison: Comparison,
    private readonly old: Lineages,
    private readonly now: Lineages,
  ) {
    this.added = new Set(comparison.changes.flatMap(({ before, after }) => (before ? [] : after!)));
  }

  find(): FailingUse[] {
    const found = new Map<GraphNode, FailingUse>();
    for (const { change, before: base } of this.comparison.changes) {
      if (!base || change === 'body' || !isMember(base)) continue;
      if (hostLanguageOf(base.file.path).rules.inheritance.impliedInterfaces) continue;
      for (const { kind, from, sites } of base.incoming) {
        // An edge without sites is that of an inherited member, which overrides only in some subclass.
        const override = kind === 'overrides' && sites.length ? successorOf(this.comparison, from) : undefined;
        const reason = override && !overridden(override).size && this.whyBroken(override, base);
        if (!reason) continue;
        const { at } = this.comparison.after.facts(override.file.path)!.symbols[override.index]!;
        found.set(override, { holder: override, at, target: successorOf(this.comparison, base) ?? base, reason });
      }
    }
    return [...found.values()];
  }

  private whyBroken(override: GraphNode, base: GraphNode): string | undefined {
    const { comparison, now } = this;
    const [member, oldMember] = [now.memberAt(override), this.old.memberAt(base)];
    if (!member || (oldMember && this.cameFromOutside(base, oldMember))) return undefined;
    const owner = member.scope.owner!;
    const { types, mayDeclareMore } = now.of(owner);
    const bases = types.filter((type) => type !== owner);
    // A class that the change takes off its base is meant to stand alone.
    const formerOwner = base.parent && successorOf(comparison, base.parent)?.symbol.id;
    const saysOverride = rulesOf(member)?.saysOverride(now.written(member));
    if (!saysOverride && !bases.some(({ symbol }) => symbol && symbol.id === formerOwner)) return undefined;
    if (now.counterpartsOf(member, bases).length || now.mayGetUnseen(bases, member.name, override.file.path))
      return undefined;

    const successor = successorOf(comparison, base);
    const renamed = successor ? undefined : this.renamedTo(base);
    // After a rename, the callers have left the old name, whether or not a library has it too.
    if (mayDeclareMore && !renamed) return undefined;
    const fate = renamed
      ? `was renamed to \`${renamed.symbol.name}\``
      : !successor
        ? 'was removed'
        : successor.parent?.symbol.id === formerOwner
          ? 'takes other parameters'
          : `moved to ${successor.symbol.id}`;
    const what = `\`${labelOf(override)}\` overrides \`${labelOf(base)}\`, which ${fate}`;
    if (saysOverride) return what;
    if (!oldMember || isOfInterface(oldMember) || !this.stopsRunning(override, base, renamed)) return undefined;
    // The class may have an override of the new member beside the old one.
    const replacement = now.memberAt(renamed ?? successor ?? override);
    const isReplaced = replacement && replacement !== member && now.counterpartsOf(replacement, [owner]).length > 0;
    return isReplaced ? undefined : `${what}, so it is no longer called`;
  }

  /** Whether the base method was itself an override of a library's, which the subclasses still inherit. */
  private cameFromOutside(base: GraphNode, member: Declaration): boolean {
    if (overridden(base).size) return false;
    const written = this.old.written(member);
    const { rules } = hostLanguageOf(base.file.path);
    const callsInherited = member.scope.file.references.some(({ from, expression }) => {
      const callee = from === member.symbol && expression.kind === 'call' ? expression.callee : undefined;
      return callee?.kind === 'member' && callee.object.kind === 'super' && callee.name === member.name;
    });
    return (
      callsInherited ||
      !!rulesOf(member)?.saysOverride(written) ||
      !!rules.members.leavesInherited?.(member.name, written.source)
    );
  }

  /** The new member of the same class that a caller of `base` calls in its place. */
  private renamedTo(base: GraphNode): GraphNode | undefined {
    const { comparison } = this;
    const isAlike = ({ symbol }: GraphNode): boolean => symbol.kind === base.symbol.kind;
    const siblings = (base.parent && successorOf(comparison, base.parent)?.children) ?? [];
    const added = siblings.filter((each) => isAlike(each) && this.added.has(each));
    const removed = base.parent?.children.filter((each) => isAlike(each) && !successorOf(comparison, each)) ?? [];
    const body = comparison.oldPrints.get(base.symbol.id)?.body;
    const isOnlyOne = added.length === 1 && removed.length === 1;
    const callers = this.callersOf(base);
    return added.find(
      (each) =>
        (isOnlyOne || comparison.newPrints.get(each.symbol.id)?.body === body) &&
        each.incoming.some(({ from }) => callers.has(from)),
    );
  }

  /** What has become of the code that may have run an override by calling `base`. */
  private callersOf(base: GraphNode): Set<GraphNode> {
    return new Set(base.incoming.filter(dispatches).flatMap(({ from }) => successorOf(this.comparison, from) ?? []));
  }

  private stopsRunning(override: GraphNode, base: GraphNode, renamed: GraphNode | undefined): boolean {
    const callers = [...this.callersOf(base)].filter((caller) => isTestCode(override) || !isTestCode(caller));
    if (!callers.length || hasFlag(override, SymbolFlag.Implicit)) return false;
    // Without a rename, an override in a test is only left over, and a decorated one may have other callers.
    if (!renamed && (isTestCode(override) || hasFlag(override, SymbolFlag.Annotated | SymbolFlag.Wrapped)))
      return false;
    const family = new Set([override, ...overridesOf(override).keys()]);
    const counts = (user: GraphNode): boolean => !family.has(user) && (isTestCode(override) || !isTestCode(user));
    if (override.incoming.some(({ kind, from }) => kind !== 'overrides' && counts(from))) return false;
    // After a rename, only the code around the old calls is likely to look for the old name, as a fallback does.
    const near = new Set([...callers, renamed].map((each) => each?.file.path));
    return !this.comparison.after.graph
      .usesNamed(override.symbol.name)
      .some(({ from }) => counts(from) && (!renamed || near.has(from.file.path)));
  }
}
