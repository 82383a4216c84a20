// The workspace's own registries: base classes that keep their subclasses, and decorators that keep what they wrap. The
// code that reads such a registry runs a symbol without naming it.
import { remember } from '../../common/collections';
import type { GraphNode } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import { kindBits } from '../../graph/packed/bits';
import { perGraph } from '../../graph/per-graph';
import { isBeforeName, superclassesOf } from '../symbols/relations';
import { CLASS, hasFlag } from '../symbols/symbols';
import { spotsOf } from './blind-spots';

/** The classes whose subclasses some code lists. A blind spot's `within` has the class itself before its ancestors. */
const listedBases = perGraph(
  (graph) =>
    new Set(spotsOf(graph).all.flatMap(({ kind, within }) => (kind === 'subclasses' && within ? within[0]! : []))),
);

/** Whether a base of this class keeps or lists its subclasses. */
export function isRegistered(type: GraphNode): boolean {
  if (!(type.symbolBits & CLASS)) return false;
  const listed = listedBases(type.graph);
  return [...superclassesOf(type).keys()].some(
    (base) => hasFlag(base, SymbolFlag.Registers) || listed.has(base.symbol.id),
  );
}

const STORES = kindBits('variable', 'field');

const usersByDecorator = perGraph(() => new Map<GraphNode, GraphNode[]>());

/**
 * For a symbol that is wrapped by decorators of the workspace, finds the other code that uses the same variables as
 * those decorators. If such a variable is a registry, that code runs the registered symbol.
 */
export function registryUsers(decorated: GraphNode): GraphNode[] {
  const { graph } = decorated;
  return decorated.outgoing
    .filter((link) => link.kind === 'calls' && isBeforeName(link))
    .flatMap(({ to }) => remember(usersByDecorator(graph), to, () => usersOfStores(to)));
}

function usersOfStores(decorator: GraphNode): GraphNode[] {
  if (decorator.symbolBits & CLASS) return [];
  const isInside = (node: GraphNode | undefined): boolean => !!node && (node === decorator || isInside(node.parent));
  // If the decorator is a constructor, the fields that it uses belong to the wrapper object and are no registry.
  const kinds = decorator.symbol.kind === 'constructor' ? kindBits('variable') : STORES;
  // A decorator often leaves the registering to a function beside it, or calls itself again.
  const parts = new Set([decorator]);
  for (const part of parts) {
    for (const child of part.children) if (!callsValue(child)) parts.add(child);
    for (const { kind, to } of part.outgoing)
      if (kind === 'calls' && to.file === decorator.file && isInside(part)) parts.add(to);
  }
  const stores = [...parts].flatMap(({ outgoing }) =>
    outgoing.map(({ to }) => to).filter((to) => to.symbolBits & kinds && !hasFlag(to, SymbolFlag.NamesType)),
  );
  const users = stores.flatMap(({ incoming }) =>
    incoming.filter(({ kind }) => kind !== 'imports').map(({ from }) => from),
  );
  return [...new Set(users)].filter((user) => !parts.has(user) && !(callsValue(user) && isInside(user)));
}

/** A function inside a decorator that calls a parameter is the wrapper. It runs in the place of the symbol, and registers nothing. */
function callsValue({ file, index }: GraphNode): boolean {
  return file.mentions.some(({ source, from, isCall }) => source === 'valueCall' && isCall && from === index);
}
