// Members that may run although no code of the workspace names them.
import type { GraphNode } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import type { ImpactGap } from '../model';
import { lookalikesOf } from '../structural';
import { hasFlag, isMember, isTestCode, labelOf } from '../symbols';
import { counted } from '../wording';
import { gapGroup } from './group';

/** @param known Where a member's class or module is among these, those who hold it are in the answer. */
export function implicitGaps(
  nodes: readonly GraphNode[],
  known: ReadonlySet<GraphNode>,
  noun: string,
  limit: number,
): ImpactGap[] {
  const places = nodes
    .filter((node) => hasFlag(node, SymbolFlag.Implicit) && !known.has(node.parent!))
    .map((node) => ({
      file: node.file.path,
      line: node.symbol.line,
      reason: `\`${labelOf(node)}\` runs without being named, for whoever ${isMember(node) ? 'holds an instance' : 'uses its module'}`,
    }));
  return gapGroup(`${counted(places.length, noun)} that the language calls by itself`, places, limit);
}

export function libraryGaps(seeds: readonly GraphNode[], isSeed: ReadonlySet<GraphNode>): ImpactGap[] {
  const hasCaller = (seed: GraphNode): boolean =>
    seed.incoming.some(({ kind, from }) => kind !== 'overrides' && from !== seed && !isTestCode(from));
  const places = seeds
    .filter(
      (seed) => hasFlag(seed, SymbolFlag.ForLibrary) && !hasFlag(seed, SymbolFlag.Implicit | SymbolFlag.Annotated),
    )
    .filter((seed) => !isSeed.has(seed.parent!) && !hasCaller(seed))
    .map((seed) => ({
      file: seed.file.path,
      line: seed.symbol.line,
      reason: `the class of \`${labelOf(seed)}\` extends something outside the workspace, which may call it`,
    }));
  return gapGroup(`${counted(places.length, 'method')} that a library may call`, places, 20);
}

/** A framework may call such a method whoever else does, and without anyone naming its class. */
export function frameworkGaps(nodes: readonly GraphNode[], noun: string, limit: number): ImpactGap[] {
  const places = nodes
    .filter((node) => hasFlag(node, SymbolFlag.Annotated) && !isTestCode(node))
    .map((node) => ({
      file: node.file.path,
      line: node.symbol.line,
      reason: `a framework may find \`${labelOf(node)}\` by its annotation or decorator, and call it`,
    }));
  return gapGroup(`${counted(places.length, noun)} that a framework may call`, places, limit);
}

/** @param counts False for a user of the interface that would add nothing, as one that is in the answer already. */
export function structuralGaps(
  members: readonly GraphNode[],
  counts: (user: GraphNode) => boolean,
  what: string,
  limit: number,
): ImpactGap[] {
  const places = members.flatMap((member) =>
    lookalikesOf(member)
      .filter(({ users }) => users.some(counts))
      .map(({ base }) => ({
        file: base.file.path,
        line: base.symbol.line,
        reason: `users of \`${labelOf(base)}\` may reach \`${labelOf(member)}\`, whose class fits that type without naming it`,
      })),
  );
  return gapGroup(`${counted(places.length, 'interface member')} that ${what} may stand for`, places, limit);
}
