// Whether a name that matches could really add a dependent to an answer.
import { isMention, type GraphNode, type MentionSite, type UnresolvedSite } from '../../graph/graph';
import { languageOf, sharePlatform } from '../../languages/registry';
import { isCommonName, isDistinctiveName } from './common-names';
import { matchesHandlerByChance } from './served-classes';
import { directImporters, filesWithinReach } from '../walk/imports';
import { remember } from '../../common/collections';
import { isCallable, isLocal, isMember, isPrivateCode, isTestCode } from '../symbols/symbols';
import { mayUseByName } from '../symbols/related-folders';

export class Relevance {
  private withinReach: Set<string> | undefined;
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
    return !this.known.has(holder) && (this.role === 'seeds' || !isTestCode(holder));
  }

  /** Whether an unresolved use, or a use of a member of an outside value, is worth reporting for the target. */
  ofUse(site: UnresolvedSite, target: GraphNode): boolean {
    if (!this.adds(site.from) || !canSee(site.from, target) || matchesHandlerByChance(site.from, target)) return false;
    const { name, isMember: isOnValue, isCall } = site.use;
    if (isDistinctiveName(name)) return true;
    if (isMention(site)) {
      // A library's own objects have members with such names all the time.
      if (!isCommonName(name)) return !isMember(target) || this.isWithinReach(site.from);
      return isCall && isCallable(target) && this.isBeside(site.from, target);
    }
    const isPlausible = isOnValue === isMember(target);
    if (this.role === 'seeds' ? isPlausible || !isCommonName(name) : isPlausible && !isCommonName(name)) return true;
    // Where types are declared, a value's type is unknown mostly because a library made it.
    const mayTravel = !isCommonName(name) || (isPlausible && !languageOf(target.file.path)?.traits.declaresAllTypes);
    return mayTravel ? this.isWithinReach(site.from) : this.isBeside(site.from, target);
  }

  /** Whether a string that spells the target's name is worth reporting. */
  ofString({ from, use }: MentionSite, target: GraphNode): boolean {
    if (!this.adds(from) || isTestCode(from) || !mayBeNamedBy(from, target)) return false;
    if (this.role === 'dependents' && !isCallable(target)) return false;
    return isDistinctiveName(use.name) ? this.isWithinReach(from) : isCallable(target) && this.isBeside(from, target);
  }

  private isWithinReach({ graph, file }: GraphNode): boolean {
    this.withinReach ??= filesWithinReach(graph, [...new Set(this.targets.map((target) => target.file.path))]);
    return this.withinReach.has(file.path);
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
