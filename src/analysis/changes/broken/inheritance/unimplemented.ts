// Concrete classes that a change leaves without a member which a base requires: the base gained an abstract member, or the
// class lost its implementation.
//
// Only the subclasses of the changed classes are looked at. A class that seemed to lack a member before the change too is
// left alone, since it evidently gets members in some way that we do not see.
import { Flag, type Declaration } from '../../../../facts/facts';
import { declarationsIn } from '../../../../facts/scopes';
import type { GraphNode } from '../../../../graph/graph';
import { SymbolFlag } from '../../../../graph/model';
import { isAbstract } from '../../../../languages/overriding';
import { isInterface } from '../../../../linker/inference/types';
import { overridden } from '../../../symbols/relations';
import { hasFlag, isMember, labelOf } from '../../../symbols/symbols';
import { oldPathOf, successorOf, type Comparison } from '../../compare/comparison';
import type { FailingUse } from '../uses';
import { referenceToBase, rulesOf, type Lineages } from './lineage';

export function unimplementedMembers(comparison: Comparison, old: Lineages, now: Lineages): FailingUse[] {
  const { graph } = comparison.after;
  const { suspects, owners } = changedRequirements(comparison, now);
  return [...filesOfSubtypes(owners)].flatMap((path) =>
    (comparison.after.facts(path)?.classes ?? []).flatMap((type) => {
      const missing = missingIn(type, now).flatMap(({ symbol }) => graph.node(symbol!.id) ?? []);
      const site = missing.some((member) => suspects.has(member)) ? siteOf(type, now) : undefined;
      if (!site || !mustBeConcrete(type, site.holder, now)) return [];
      const namesakes = comparison.before.facts(oldPathOf(comparison, path))?.classes ?? [];
      if (namesakes.some((each) => each.name === type.name && missingIn(each, old).length)) return [];
      const subject = type.symbol || rulesOf(type)!.implementsInBlocks ? `\`${labelOf(site.holder)}\`` : 'this class';
      return [...new Set(missing)]
        .filter((member) => suspects.has(member))
        .map((target) => ({ ...site, target, reason: `${subject} does not implement \`${labelOf(target)}\`` }));
    }),
  );
}

/** The required members that a class may lack since the change, and the types whose subtypes those classes are. */
function changedRequirements(
  comparison: Comparison,
  now: Lineages,
): { suspects: Set<GraphNode>; owners: Set<GraphNode> } {
  const [suspects, owners] = [new Set<GraphNode>(), new Set<GraphNode>()];
  const note = (member: GraphNode | undefined, owner: GraphNode | undefined): void => {
    const declaration = member && owner && now.memberAt(member);
    if (!declaration || !isRequired(declaration, now)) return;
    suspects.add(member);
    owners.add(owner);
  };
  for (const { change, before, after } of comparison.changes) {
    if (!isMember((after ?? before)!)) continue;
    note(after, after?.parent);
    if (!before?.parent || change === 'body') continue;
    for (const base of overridden(before).keys())
      note(successorOf(comparison, base), successorOf(comparison, before.parent));
  }
  return { suspects, owners };
}

function filesOfSubtypes(owners: ReadonlySet<GraphNode>): Set<string> {
  const types = new Set(owners);
  for (const { incoming } of types)
    for (const { kind, from } of incoming) if (kind === 'extends' || kind === 'implements') types.add(from);
  // A class without a name is declared by constructing its base.
  const constructing = [...types]
    .filter((type) => type.symbol.kind === 'interface' || hasFlag(type, SymbolFlag.Abstract))
    .flatMap(({ incoming }) => incoming.flatMap(({ kind, from }) => (kind === 'calls' ? from : [])));
  return new Set([...types, ...constructing].map(({ file }) => file.path));
}

function isRequired(member: Declaration, side: Lineages): boolean {
  return !!member.symbol && !(member.flags & Flag.Constructor) && !!rulesOf(member)?.isRequired?.(side.written(member));
}

/** The required members of its bases that a concrete class certainly lacks. */
function missingIn(type: Declaration, side: Lineages): Declaration[] {
  // The constants of an enum may each implement a member.
  if (!type.bases?.length || !rulesOf(type)?.isRequired || type.symbol?.kind === 'enum') return [];
  const parts = side.inferenceFor(type.scope.file.path).hierarchy.partsOf(type);
  if (isInterface(type) || parts.some(isAbstract)) return [];
  const { types } = side.of(type);
  if (declarationsOf(type).some((member) => isRequired(member, side))) return [];
  return types.flatMap((base) => {
    const required = declarationsOf(base).filter((member) => isRequired(member, side));
    if (!required.length) return [];
    // An abstract member of a class hides whatever that class inherits.
    const providers = side.of(type, isInterface(base) ? undefined : base);
    if (providers.mayImplementMore) return [];
    return required.filter(
      (member) =>
        side.counterpartsOf(member, providers.types).every((other) => isDemand(other, side)) &&
        !side.mayGetUnseen(providers.types, member.name, type.scope.file.path),
    );
  });
}

/** Whether a declaration only asks for a member. One for another language's sake is what its original is. */
function isDemand(member: Declaration, side: Lineages): boolean {
  return isRequired(member.flags & Flag.Bridge ? (member.symbol?.declarations[0] ?? member) : member, side);
}

function declarationsOf({ members }: Declaration): Declaration[] {
  return members ? declarationsIn(members) : [];
}

/**
 * Where a class is abstract just by lacking a member, it may be meant to be. It is not if code constructs it, or if it
 * has no subclass and implements other members that only an instance can run.
 */
function mustBeConcrete(type: Declaration, node: GraphNode, side: Lineages): boolean {
  const { checksOnConstruction } = rulesOf(type)!;
  if (!checksOnConstruction) return true;
  if (!type.symbol || !side.of(type).types.some((each) => checksOnConstruction(side.written(each)))) return false;
  const kinds = new Set(node.incoming.map(({ kind }) => kind));
  if (kinds.has('extends') || checksOnConstruction(side.written(type)))
    return node.incoming.some(
      ({ kind, confidence, from }) => kind === 'calls' && confidence === 'exact' && isOutside(from),
    );
  const implementsOthers = declarationsOf(type).some(({ flags, symbol }) => {
    const member = symbol && !(flags & Flag.Static) ? side.snapshot.graph.node(symbol.id) : undefined;
    return member && overridden(member).size > 0;
  });
  return kinds.has('calls') || implementsOthers;

  /** `cls()` in the class's own code may construct a subclass. */
  function isOutside(user: GraphNode | undefined): boolean {
    return !user || (user !== node && isOutside(user.parent));
  }
}

/** The name of the class or, if it has no symbol, that of its first base. */
function siteOf(type: Declaration, { snapshot }: Lineages): Pick<FailingUse, 'holder' | 'at'> | undefined {
  const { path } = type.scope.file;
  if (type.symbol) return { holder: snapshot.graph.nodeIn(path, type.symbol.index), at: type.symbol.at };
  const reference = referenceToBase(type);
  return reference && { holder: snapshot.graph.nodeIn(path, reference.from.index), at: reference.at };
}
