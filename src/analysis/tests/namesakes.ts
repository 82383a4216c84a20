// Which uses of a symbol's name count for test selection, where no edge says that they mean the symbol.
import { append, groupBy } from '../../common/collections';
import { isDocument } from '../../documents/registry';
import { Explained } from '../../graph/explained';
import { isMention, type GraphNode, type UnresolvedSite } from '../../graph/graph';
import type { Snapshot } from '../../indexing/snapshot';
import { isCommonName, isDistinctiveName } from '../gaps/common-names';
import { mayBeNamedBy } from '../gaps/relevance';
import { perSnapshot } from '../memo';
import { possibleUses } from '../symbols/possible';
import { isMember, isTestCode, isTestOrSuite } from '../symbols/symbols';
import { exposuresForTests } from './test-exposures';

/** The symbols that hold this symbol's name in a string. */
export function namedInStringsBy(snapshot: Snapshot, node: GraphNode): GraphNode[] {
  if (isCommonName(node.symbol.name) || isTestOrSuite(node)) return [];
  const { explained } = exposuresForTests(snapshot);
  return snapshot.graph
    .mentionsOf(node.symbol.name)
    .filter((site) => isString(site) && !isByChance(snapshot, site, node))
    .flatMap(({ from }) => (mayBeNamedBy(from, node) && !explained.isKeyIn(from, node) ? from : []));
}

/** The symbols that hold an unresolved use which may mean this symbol. */
export function possibleUsersOf(snapshot: Snapshot, node: GraphNode): Set<GraphNode> {
  const uses = possibleUses(snapshot.graph, node).filter((site) => !isByChance(snapshot, site, node));
  return new Set(uses.map(({ from }) => from));
}

export function isViewFunction(snapshot: Snapshot, node: GraphNode): boolean {
  return node.symbol.kind === 'function' && exposuresForTests(snapshot).explained.isHandler(node);
}

const isString = (site: UnresolvedSite): boolean => isMention(site) && site.use.source === 'string';

/**
 * Whether a plain word in product code only happens to be the name of a function. A view is often named after what it
 * shows, so `project` is a string and an attribute throughout the program, none of which looks for the view. Nor does a
 * string in a template look for any function.
 */
function isByChance(snapshot: Snapshot, site: UnresolvedSite, node: GraphNode): boolean {
  const { from, use } = site;
  if (node.symbol.kind !== 'function' || isDistinctiveName(use.name) || isTestCode(from)) return false;
  if (isString(site)) return isDocument(from.file) || isViewFunction(snapshot, node);
  const mayCallIt = use.isCall && !isCommonName(use.name) && !isDocument(from.file);
  return use.isMember && !mayCallIt && isViewFunction(snapshot, node);
}

/**
 * The fields by which a serializer, a form or the like may read a model's method from the object that it is given. Such a
 * field has the method's name, or holds it in a string as `source="loan.title"` does, however common that name is.
 */
export function fieldsThatRead(snapshot: Snapshot, node: GraphNode): readonly GraphNode[] {
  if (!isMember(node) || !exposuresForTests(snapshot).explained.has(node, Explained.Base)) return [];
  return readingFieldsByName(snapshot).get(node.symbol.name) ?? [];
}

const readingFieldsByName = perSnapshot((snapshot) => {
  const fields = exposuresForTests(snapshot)
    .explained.all(Explained.Held)
    .flatMap(({ children }) => children.filter(({ symbol }) => symbol.kind === 'field'));
  const byName = groupBy(fields, ({ symbol }) => symbol.name);
  for (const [file, own] of groupBy(fields, (field) => field.file)) {
    const byIndex = new Map(own.map((field) => [field.index, field]));
    for (const { source, name, from } of file.mentions) {
      const field = source === 'string' && byIndex.get(from);
      if (field) for (const part of name.split(/\.|__/)) append(byName, part, field);
    }
  }
  return byName;
});
