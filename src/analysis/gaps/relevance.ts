// Whether a name that matches could really add a dependent to an answer.
import { isMention, type GraphNode, type MentionSite, type UnresolvedSite } from '../../graph/graph';
import { languageOf, sharePlatform } from '../../languages/registry';
import { isCommonName, isDistinctiveName } from './common-names';
import { matchesHandlerByChance } from './served-classes';
import { directImporters, isWithinReachOf } from '../walk/imports';
import { remember } from '../../common/collections';
import { isCallable, isLocal, isMember, isPrivateCode, isTestCode } from '../symbols/symbols';
import { mayUseByName } from '../symbols/related-folders';

export class Relevance {
  private reaches: ((holder: GraphNode) => boolean) | undefined;
  private readonly neighbours = new Map<string, Set<string>>();

  /**
   * @param known The symbols that are in the answer already.
   * @param role What the targets are. Any use of a seed is worth reporting. A use of a dependent matters only if it
   *   would widen the radius, which a use in test code does not.
   */
  constructor(
    private readonly targets: readonly GraphNode[],
    private readonly known: ReadonlySet<GraphNode>,
    private readonly role: 'seeds' | 'dependents',
  ) {}

  /** Whether a use inside this symbol would add a dependent to the answer. */
  adds(holder: GraphNode): boolean {
    return (this.role === 'seeds' || !isTestCode(holder)) && !this.known.has(holder);
  }

  /** Tells whether an unresolved use of the target's name, or one on an outside value, is worth reporting. */
  ofUsesOf(target: GraphNode): (site: UnresolvedSite) => boolean {
    const [isCommon, isDistinctive] = [isCommonName(target.symbol.name), isDistinctiveName(target.symbol.name)];
    // Where types are declared, a value's type is unknown mostly because a library made it.
    const isUntyped = !languageOf(target.file.path)?.traits.declaresAllTypes;
    return (site) => {
      const { from, use } = site;
      if (!this.adds(from) || !canSee(from, target) || matchesHandlerByChance(from, target)) return false;
      if (isDistinctive) return true;
      if (isMention(site)) {
        // A library's own objects have members with such names all the time.
        if (!isCommon) return !isMember(target) || this.isWithinReach(from);
        return use.isCall && isCallable(target) && this.isBeside(from, target);
      }
      const isPlausible = use.isMember === isMember(target);
      if (this.role === 'seeds' ? isPlausible || !isCommon : isPlausible && !isCommon) return true;
      const mayTravel = !isCommon || (isPlausible && isUntyped);
      return mayTravel ? this.isWithinReach(from) : this.isBeside(from, target);
    };
  }

  /** Whether a string that spells the target's name is worth reporting. */
  ofString({ from, use }: MentionSite, target: GraphNode): boolean {
    if (!this.adds(from) || isTestCode(from) || !mayBeNamedBy(from, target)) return false;
    if (this.role === 'dependents' && !isCallable(target)) return false;
    return isDistinctiveName(use.name) ? this.isWithinReach(from) : isCallable(target) && this.isBeside(from, target);
  }

  private isWithinReach(holder: GraphNode): boolean {
    this.reaches ??= isWithinReachOf(
      holder.graph,
      this.targets.map((target) => target.file.path),
    );
    return this.reaches(holder);
  }

  /** Whether the holder is in the target's file, or in a file that imports it. */
  private isBeside(holder: GraphNode, { graph, file }: GraphNode): boolean {
    const beside = remember(this.neighbours, file.path, () =>
      new Set(directImporters(graph, file.path)).add(file.path),
    );
    return beside.has(holder.file.path);
  }
}

function canSee(holder: GraphNode, target: GraphNode): boolean {
  if (!mayUseByName(holder.file.path, target)) return false;
  if (isLocal(target) || isPrivateCode(target)) return holder.file === target.file;
  return isTestCode(holder) || !isTestCode(target);
}

/**
 * Whether a string in the holder could be meant to look the target up. A string in the target's own file does not count
 * for a top-level name, since a module often lists its own names.
 */
export function mayBeNamedBy(holder: GraphNode, target: GraphNode): boolean {
  if (!sharePlatform(holder.file, target.file) || isCommonName(target.symbol.name)) return false;
  if (languageOf(target.file.path)?.traits.erasesNames) return false;
  return (
    holder !== target && !isLocal(target) && canSee(holder, target) && (isMember(target) || holder.file !== target.file)
  );
}
