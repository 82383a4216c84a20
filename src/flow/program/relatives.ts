import type { Graph, GraphNode } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import { remember } from '../../impact/memo';
import { overridden, overridesOf, subclassesOf, superclassesOf } from '../../impact/relations';
import { compareNodes, hasFlag, isMember } from '../../impact/symbols';

export const isClass = (node: GraphNode | undefined): boolean => node?.symbol.kind === 'class';

/** Each object of its class has one of its own. */
export function isInstanceField(node: GraphNode): boolean {
  return node.symbol.kind === 'field' && isClass(node.parent) && !hasFlag(node, SymbolFlag.Static);
}

/** What the graph says about classes and their members, in an order that does not depend on the history of edits. */
export class Relatives {
  private readonly families = new Map<GraphNode, Set<GraphNode>>();
  private readonly members = new Map<string, GraphNode[]>();
  private readonly overrides = new Map<GraphNode, GraphNode[]>();

  constructor(private readonly graph: Graph) {}

  /** The classes whose members an instance of this one, or of a subclass, has. */
  family(type: GraphNode): ReadonlySet<GraphNode> {
    return remember(this.families, type, () => {
      const below = [type, ...subclassesOf(type).keys()];
      return new Set(below.flatMap((each) => [each, ...superclassesOf(each).keys()]).sort(compareNodes));
    });
  }

  /** Every member of that name, in one language. */
  membersNamed(name: string, language: string): readonly GraphNode[] {
    return remember(this.members, `${language} ${name}`, () =>
      this.graph
        .named(name)
        .filter((node) => node.file.language === language && isMember(node))
        .sort(compareNodes),
    );
  }

  membersIn(type: GraphNode, name: string): GraphNode[] {
    const family = this.family(type);
    return this.membersNamed(name, type.file.language).filter(({ parent }) => family.has(parent!));
  }

  overridesOf(member: GraphNode): readonly GraphNode[] {
    return remember(this.overrides, member, () => [...overridesOf(member).keys()].sort(compareNodes));
  }

  /** The members through which this one can be read. A field is one slot for a whole family. */
  aliasesOf(member: GraphNode): GraphNode[] {
    const namesakes = isInstanceField(member) ? this.membersIn(member.parent!, member.symbol.name) : [];
    const below = member.symbol.kind === 'field' ? this.overridesOf(member) : [];
    const slots = [member, ...namesakes, ...below];
    return [...new Set([...slots, ...slots.flatMap((each) => [...overridden(each).keys()])])];
  }

  /** The nearest that the class has or inherits. */
  constructorsOf(type: GraphNode): GraphNode[] {
    const found = new Map<string, GraphNode>();
    for (const each of [type, ...basesInOrder(type, new Set())]) {
      for (const child of each.children)
        if (child.symbol.kind === 'constructor' && !found.has(child.symbol.name)) found.set(child.symbol.name, child);
    }
    return [...found.values()];
  }
}

/** Depth first, as they are written. */
function basesInOrder(type: GraphNode, seen: Set<GraphNode>): Set<GraphNode> {
  const links = type.outgoing.filter(({ kind }) => kind === 'extends');
  for (const { to } of links.sort((a, b) => a.sites[0]! - b.sites[0]! || a.sites[1]! - b.sites[1]!))
    if (!seen.has(to)) basesInOrder(to, seen.add(to));
  return seen;
}
