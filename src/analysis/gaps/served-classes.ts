// Which code can hold an instance of a class that does nothing but serve entry points.
//
// Only a framework makes those instances, so `query.get(…)` on a value of unknown type is not a view's `get`. The
// exceptions are a mixin of the class, and a test that names it.
import { remember } from '../../common/collections';
import type { GraphNode } from '../../graph/graph';
import { perGraph } from '../../graph/per-graph';
import { subclassesOf, superclassesOf } from '../symbols/relations';
import { isMember, isTestCode } from '../symbols/symbols';
import { isCommonName } from './common-names';
import { explanationsIn } from './explanations';

/** By class, the classes and files whose members may hold one of its instances. */
const holdersByClass = perGraph(() => new Map<GraphNode, Set<GraphNode | undefined>>());

/** Whether a use of a common name in `holder` only happens to match a handler of such a class. */
export function matchesHandlerByChance(holder: GraphNode, member: GraphNode): boolean {
  const { graph, parent: type, symbol } = member;
  if (!type || !isMember(member)) return false;
  const explained = explanationsIn(graph);
  if (!explained.isHandler(member) || !isCommonName(symbol.name) || !explained.isServed(type)) return false;
  const holders = remember(holdersByClass(graph), type, () => {
    const family = new Set([type, ...subclassesOf(type).keys()]);
    const mixins = [...family].flatMap((each) => [...superclassesOf(each).keys()]).filter((each) => !family.has(each));
    const uses = [...family].flatMap(({ incoming }) => incoming.filter(({ kind }) => kind !== 'imports'));
    return new Set([...mixins, ...uses.flatMap(({ from }) => (isTestCode(from) ? [from, from.parent] : []))]);
  });
  return !holders.has(holder) && !(holder.parent && holders.has(holder.parent));
}
