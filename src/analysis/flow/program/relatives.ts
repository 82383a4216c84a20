import type { Graph, GraphNode } from '../../../graph/graph';
import { SymbolFlag } from '../../../graph/model';
import { remember } from '../../../common/collections';
import { overridden, overridesOf, subclassesOf, superclassesOf } from '../../symbols/relations';
import { compareNodes, hasFlag, isCallable, isMember } from '../../symbols/symbols';

export const isClass = (node: GraphNode | undefined): boolean => node?.symbol.kind === 'class';

/** Whether each instance of the class has its own copy of this field. */
export function isInstanceField(node: GraphNode): boolean {
  return node.symbol.kind === 'field' && isClass(node.parent) && !hasFlag(node, SymbolFlag.Static);
}

/** A hook is a method that nothing in the workspace uses, so it exists for outside code or for the language. */
export function isHook(node: GraphNode): boolean {
  if (!isCallable(node) || node.incoming.some(({ kind }) => kind !== 'overrides')) return false;
  if (hasFlag(node, SymbolFlag.ForLibrary)) return true;
  return node.symbol.kind !== 'constructor' && ![...overridden(node).keys()].some((base) => !isHook(base));
}

/** If more files than this use a field, they are not searched for assignments to it. */
const MAX_USERS = 6;

interface Writers {
  slots: readonly GraphNode[];
  paths: readonly string[];
  /** False if the symbol may also be assigned elsewhere. */
  isComplete: boolean;
}

const newMap = (): Map<string, GraphNode[]> => new Map();

/** What the graph says about classes and their members, in an order that does not depend on the history of edits. */
export class Relatives {
  private readonly families = new Map<GraphNode, Set<GraphNode>>();
  /** By language, then by name. */
  private readonly members = new Map<string, Map<string, GraphNode[]>>();
  private readonly membersByType = new Map<GraphNode, Map<string, GraphNode[]>>();
  private readonly hooks = new Map<GraphNode, GraphNode[]>();
  private readonly aliases = new Map<GraphNode, GraphNode[]>();
  private readonly writers = new Map<GraphNode, Writers>();
  private readonly constructors = new Map<GraphNode, GraphNode[]>();
  private readonly dispatched = new WeakMap<readonly GraphNode[], GraphNode[]>();
  private readonly overrides = new Map<GraphNode, GraphNode[]>();

  constructor(private readonly graph: Graph) {}

  /** The classes whose members an instance of this class, or of a subclass, has. */
  family(type: GraphNode): ReadonlySet<GraphNode> {
    return remember(this.families, type, () => {
      const below = [type, ...subclassesOf(type).keys()];
      return new Set(below.flatMap((each) => [each, ...superclassesOf(each).keys()]).sort(compareNodes));
    });
  }

  hooksOf(type: GraphNode): readonly GraphNode[] {
    return remember(this.hooks, type, () => [...this.family(type)].flatMap(({ children }) => children.filter(isHook)));
  }

  /** Every member of that name, in one language. */
  membersNamed(name: string, language: string): readonly GraphNode[] {
    // Most steps of a search call this, so a cache hit returns without allocating a closure.
    const known = this.members.get(language)?.get(name);
    if (known) return known;
    return remember(remember(this.members, language, newMap), name, () =>
      this.graph
        .named(name)
        .filter((node) => node.file.language === language && isMember(node))
        .sort(compareNodes),
    );
  }

  membersIn(type: GraphNode, name: string): readonly GraphNode[] {
    const known = this.membersByType.get(type)?.get(name);
    if (known) return known;
    return remember(remember(this.membersByType, type, newMap), name, () => {
      const named = this.membersNamed(name, type.file.language);
      return named.filter(({ parent }) => this.family(type).has(parent!));
    });
  }

  /** Those of the members that can be called, with their overrides. */
  withOverrides(members: readonly GraphNode[]): readonly GraphNode[] {
    return remember(this.dispatched, members, () => [
      ...new Set(members.filter(isCallable).flatMap((member) => [member, ...this.overridesOf(member)])),
    ]);
  }

  overridesOf(member: GraphNode): readonly GraphNode[] {
    return remember(this.overrides, member, () => [...overridesOf(member).keys()].sort(compareNodes));
  }

  /** The members through which this member can be read. Instance fields of one name in a class family are one field. */
  aliasesOf(member: GraphNode): readonly GraphNode[] {
    return remember(this.aliases, member, () => {
      const namesakes = isInstanceField(member) ? this.membersIn(member.parent!, member.symbol.name) : [];
      const below = member.symbol.kind === 'field' ? this.overridesOf(member) : [];
      const slots = [member, ...namesakes, ...below];
      return [...new Set([...slots, ...slots.flatMap((each) => [...overridden(each).keys()].sort(compareNodes))])];
    });
  }

  /** Where to look for the assignments to a variable or field. */
  writersOf(symbol: GraphNode): Writers {
    return remember(this.writers, symbol, () => {
      const slots = this.aliasesOf(symbol);
      // Any file that uses a field may also assign it.
      const isField = symbol.symbol.kind === 'field';
      const users = new Set(isField ? slots.flatMap(({ incoming }) => incoming.map(({ from }) => from.file.path)) : []);
      const isWide = users.size > MAX_USERS;
      const mayBeSetUnseen = isField && this.graph.unresolvedNamed(symbol.symbol.name).some(({ use }) => !use.isCall);
      const paths = [...new Set([...slots.map(({ file }) => file.path), ...(isWide ? [] : users)])].sort();
      return { slots, paths, isComplete: !isWide && !mayBeSetUnseen };
    });
  }

  /** The nearest constructors that the class declares or inherits. */
  constructorsOf(type: GraphNode): readonly GraphNode[] {
    return remember(this.constructors, type, () => {
      const found = new Map<string, GraphNode>();
      for (const each of [type, ...basesInOrder(type, new Set())]) {
        for (const child of each.children)
          if (child.symbol.kind === 'constructor' && !found.has(child.symbol.name)) found.set(child.symbol.name, child);
      }
      return [...found.values()];
    });
  }
}

/** The base classes, depth first and in the order in which they are written. */
function basesInOrder(type: GraphNode, seen: Set<GraphNode>): Set<GraphNode> {
  const links = type.outgoing.filter(({ kind }) => kind === 'extends');
  for (const { to } of links.sort((a, b) => a.sites[0]! - b.sites[0]! || a.sites[1]! - b.sites[1]!))
    if (!seen.has(to)) basesInOrder(to, seen.add(to));
  return seen;
}
