// Code that depends on which members an enum has: a match, a table of its members, a loop over it.
import { groupBy, isDefined } from '../../../common/collections';
import type { GraphNode } from '../../../graph/graph';
import { superclassesOf } from '../../symbols/relations';
import { labelOf } from '../../symbols/symbols';
import { listed } from '../../wording';
import { successorOf, type Comparison } from '../compare/comparison';
import type { Enumeration, Match } from '../../../facts/constructs/constructs';
import type { Effect } from './model';
import { filesUsing, type NewSide, type ParsedFile } from './new-side';
import { sharePlatform } from '../../../languages/registry';

/** A name with the dot or the colons after it, up to the name of a member. */
const QUALIFIER = /^[\p{L}\p{N}_$]+\s*(\.|::)\s*(?=[\p{L}_$])/u;
const LONGEST_QUALIFIER = 200;

/** A closed set that gained or lost members: an enum, a group of constants, or the subtypes of a sealed type. */
interface ChangedSet {
  /** The enum, if it is a symbol. */
  type: GraphNode | undefined;
  /** The members that both sides have. */
  kept: GraphNode[];
  added: GraphNode[];
  /** In the old graph. */
  removed: GraphNode[];
  /** Those of `added` that a complete match must name. */
  required: GraphNode[];
  /** The sealed type, if the members are its subtypes. */
  sealed?: GraphNode;
}

export async function enumEffects(comparison: Comparison, side: NewSide): Promise<Effect[]> {
  const sets = [...(await changedEnums(comparison, side)), ...(await changedSealedTypes(comparison, side))];
  const effects = sets.map(async (set) => {
    // Where the type of a match's subject is unknown, its labels may be unresolved.
    const unresolved = set.kept.flatMap(({ symbol }) => comparison.after.graph.unresolvedNamed(symbol.name));
    const home = (set.kept[0] ?? set.type)?.file;
    const paths = unresolved.filter(({ from }) => sharePlatform(home, from.file)).map(({ from }) => from.symbol.file);
    const files = await side.parse([...filesUsing([...set.kept, set.type].filter(isDefined)), ...paths]);
    return files.flatMap((file) => [...matchEffects(set, file), ...listEffects(set, file), ...wholeEffects(set, file)]);
  });
  return (await Promise.all(effects)).flat();
}

async function changedEnums(comparison: Comparison, side: NewSide): Promise<ChangedSet[]> {
  const added = addedSymbols(comparison);
  const removed = groupBy(
    comparison.changes.flatMap(({ before, after }) => (!after && before!.symbol.kind === 'field' ? [before!] : [])),
    ({ parent }) => successorOf(comparison, parent!),
  );
  const sets: ChangedSet[] = [];
  for (const file of await side.changedFiles()) {
    for (const enumeration of file.constructs.enumerations) {
      const type = file.declaredAt(enumeration.at);
      const members = enumeration.members.flatMap(({ at, isOptional }) => {
        const node = file.declaredAt(at);
        return node ? [{ node, isOptional }] : [];
      });
      const fresh = members.filter(({ node }) => added.has(node));
      const set: ChangedSet = {
        type,
        kept: members.map(({ node }) => node).filter((node) => !added.has(node)),
        added: fresh.map(({ node }) => node),
        removed: (type && removed.get(type)) ?? [],
        required: fresh.filter(({ isOptional }) => !isOptional).map(({ node }) => node),
      };
      const isChanged = set.added.length + set.removed.length > 0 && !(type && added.has(type));
      if (isChanged && (await isEnum(enumeration, type, side))) sets.push(set);
    }
  }
  return sets;
}

async function isEnum({ dependsOnBase }: Enumeration, type: GraphNode | undefined, side: NewSide): Promise<boolean> {
  if (!dependsOnBase || !type) return !dependsOnBase;
  const bases = superclassesOf(type);
  const files = await side.parse([...bases.keys()].map(({ symbol }) => symbol.file));
  return files.some((file) =>
    file.constructs.enumerations.some((each) => !each.dependsOnBase && bases.has(file.declaredAt(each.at)!)),
  );
}

async function changedSealedTypes(comparison: Comparison, side: NewSide): Promise<ChangedSet[]> {
  const added = addedSymbols(comparison);
  const isSubtyping = ({ kind }: { kind: string }): boolean => kind === 'extends' || kind === 'implements';
  const bases = new Set([...added].flatMap(({ outgoing }) => outgoing.filter(isSubtyping).map(({ to }) => to)));
  const files = await side.parse(
    [...bases, ...[...added].filter(({ outgoing }) => outgoing.some(isSubtyping))].map(({ symbol }) => symbol.file),
  );
  const sealed = files.flatMap((file) => file.constructs.sealedTypes.flatMap((at) => file.declaredAt(at) ?? []));
  const isSealed = new Set(sealed);
  return [...isSealed]
    .filter((type) => bases.has(type))
    .map((type) => {
      const subtypes = type.incoming.filter(isSubtyping).map(({ from }) => from);
      const [kept, fresh] = [subtypes.filter((node) => !added.has(node)), subtypes.filter((node) => added.has(node))];
      const basesOf = ({ outgoing }: GraphNode): GraphNode[] => outgoing.filter(isSubtyping).map(({ to }) => to);
      // A match that names the old subtypes may be one on another sealed type, if they all have that base too.
      const isOnlyBase =
        kept.length > 0 &&
        !basesOf(kept[0]!).some((base) => base !== type && kept.every((node) => basesOf(node).includes(base)));
      // The case for an old subtype may cover a new one, and a sealed one is covered by the cases for its own subtypes.
      const needsCase = (node: GraphNode): boolean =>
        basesOf(node).every((base) => base === type) && !node.incoming.some(isSubtyping) && !isSealed.has(node);
      const required = isOnlyBase ? fresh.filter(needsCase) : [];
      return { type: undefined, kept, added: fresh, removed: [], required, sealed: type };
    });
}

function addedSymbols({ changes }: Comparison): Set<GraphNode> {
  return new Set(changes.flatMap(({ before, after }) => (before ? [] : [after!])));
}

/** A match on the old members now gets a value that it was not written for. */
function matchEffects(set: ChangedSet, file: ParsedFile): Effect[] {
  const kept = new Set(set.kept);
  const keptNames = new Set(set.kept.map(({ symbol }) => symbol.name));
  const namesMember = ({ name, at }: Match['labels'][number]): boolean => {
    const targets = file.targetsAt(at);
    return targets.length ? targets.some((target) => kept.has(target)) : keptNames.has(name);
  };
  return file.constructs.matches
    .filter(({ labels }) => labels.some(namesMember))
    .flatMap((match) => {
      const site = { holder: file.holderAt(match.at), at: match.at };
      const effects: Effect[] = set.added.map(({ symbol }) => ({ ...site, cause: symbol.id }));
      const missing = missingCases(set, match, file);
      if (!missing.length) return effects;
      const reason = `the \`${match.keyword}\` has no case for ${listed(
        missing.map((node) => `\`${labelOf(node)}\``),
        3,
      )}`;
      return [...effects, { ...site, cause: missing[0]!.symbol.id, problem: { target: missing[0]!, reason } }];
    });
}

function missingCases({ kept, added, required, sealed }: ChangedSet, match: Match, file: ParsedFile): GraphNode[] {
  const named = match.labels.map(({ at }) => file.exactTargetAt(at));
  const isMember = (node: GraphNode | undefined): boolean => !!node && (kept.includes(node) || added.includes(node));
  // A match that leaves out an old subtype may be on a narrower type, and a statement may be on a wider one.
  if (sealed && !kept.every((node) => named.includes(node))) return [];
  const typeAt = match.statement?.subjectTypeAt;
  if (sealed && match.statement && (typeAt === undefined || file.exactTargetAt(typeAt) !== sealed)) return [];
  return match.mustBeComplete && named.every(isMember) ? required.filter((node) => !named.includes(node)) : [];
}

/** Code that names every old member, as a table or a chain of `if`s does, is a match in all but its syntax. */
function listEffects({ kept, added }: ChangedSet, file: ParsedFile): Effect[] {
  if (kept.length < 2) return [];
  const members = new Set(kept);
  const uses = file.uses.filter(
    ({ reference, links }) => reference.role !== 'import' && links.some(({ to }) => members.has(to)),
  );
  return [...groupBy(uses, ({ from }) => from)].flatMap(([holder, some]) => {
    const named = new Set(some.flatMap(({ links }) => links.map(({ to }) => to)));
    if (!kept.every((member) => named.has(member))) return [];
    return added.map(({ symbol }) => ({ holder, at: some[0]!.reference.at, cause: symbol.id }));
  });
}

/** The enum itself is used as a value: to loop over it, to count it, or to look a member up. */
function wholeEffects({ type, kept, added, removed }: ChangedSet, file: ParsedFile): Effect[] {
  if (!type) return [];
  const members = new Set([...kept, ...added]);
  return file.uses.flatMap(({ reference, from, links }) => {
    const { role, at } = reference;
    if (role === 'import' || members.has(from) || from === type || !links.some(({ to }) => to === type)) return [];
    const qualified = QUALIFIER.exec(file.text.slice(at, at + LONGEST_QUALIFIER));
    const next = qualified ? file.targetsAt(at + qualified[0].length) : [];
    // `Level.Low` and `Level.parse` have edges of their own, unlike `Level.values()`.
    const isWhole = qualified ? !next.length : role === 'value' || role === 'call' || role === 'typeQuery';
    if (!isWhole && !file.constructs.enumerated.includes(at)) return [];
    return [...added, ...removed].map(({ symbol }) => ({ holder: from, at, cause: symbol.id }));
  });
}
