import type { Graph, GraphNode } from '../../../graph/graph';
import { SymbolFlag } from '../../../graph/model';
import { remember } from '../../../common/collections';
import {
  definitionsOf,
  extendedType,
  otherPartsOf,
  overridden,
  overridesOf,
  receiverType,
  subclassesOf,
  superclassesOf,
} from '../../symbols/relations';
import { compareNodes, hasFlag, isCallable, isMember } from '../../symbols/symbols';
import { sharePlatform } from '../../../languages/registry';

export const isClass = (node: GraphNode | undefined): boolean => node?.symbol.kind === 'class';

/** A property that only keeps a value is a field too. */
export const isField = (node: GraphNode): boolean =>
  node.symbol.kind === 'field' || (node.symbol.kind === 'property' && hasFlag(node, SymbolFlag.Stored));

export const isExtension = (node: GraphNode): boolean => hasFlag(node, SymbolFlag.Extension);

/** A property whose use runs code. */
export const isAccessor = (node: GraphNode): boolean =>
  node.symbol.kind === 'property' && !hasFlag(node, SymbolFlag.Stored);

/** The type that a member belongs to, also where it is declared in a block or at the top of a file. */
function ownerOf(member: GraphNode): GraphNode | undefined {
  const { parent } = member;
  return parent?.parent ? (extendedType(parent) ?? parent) : receiverType(member);
}

/** Whether each instance of the class has its own copy of this field. */
export function isInstanceField(node: GraphNode): boolean {
  return isField(node) && isClass(node.parent) && !hasFlag(node, SymbolFlag.Static);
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
  private readonly outers = new Map<GraphNode, boolean>();
  private readonly overrides = new Map<GraphNode, GraphNode[]>();

  constructor(
    private readonly graph: Graph,
    /** The bases of a class, in the order in which the linker looks a member up. */
    private readonly basesOf: (type: GraphNode) => readonly GraphNode[],
  ) {}

  /** The classes whose members an instance of this class, or of a subclass, has. */
  family(type: GraphNode): ReadonlySet<GraphNode> {
    return remember(this.families, type, () => {
      const withParts = (each: GraphNode): GraphNode[] => [each, ...otherPartsOf(each)];
      const below = withParts(extendedType(type) ?? type)
        .flatMap((part) => [part, ...subclassesOf(part).keys()])
        .flatMap(withParts);
      return new Set(
        below
          .flatMap((each) => [each, ...superclassesOf(each).keys()])
          .flatMap(withParts)
          .sort(compareNodes),
      );
    });
  }

  hooksOf(type: GraphNode): readonly GraphNode[] {
    return remember(this.hooks, type, () => [...this.family(type)].flatMap(({ children }) => children.filter(isHook)));
  }

  /** Every member of that name, in one language and those on its platform. */
  membersNamed(name: string, language: string): readonly GraphNode[] {
    // Most steps of a search call this, so a cache hit returns without allocating a closure.
    const known = this.members.get(language)?.get(name);
    if (known) return known;
    return remember(remember(this.members, language, newMap), name, () =>
      this.graph
        .named(name)
        .filter((node) => sharePlatform(node.file, { language }) && isMember(node))
        .sort(compareNodes),
    );
  }

  membersIn(type: GraphNode, name: string): readonly GraphNode[] {
    const known = this.membersByType.get(type)?.get(name);
    if (known) return known;
    return remember(remember(this.membersByType, type, newMap), name, () => {
      const named = this.membersNamed(name, type.file.language);
      const own = named.filter((each) => this.family(type).has(each.parent!) || this.family(type).has(ownerOf(each)!));
      return [...new Set(own.flatMap((each) => (definitionsOf(each).length ? definitionsOf(each) : each)))];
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
      const below = isField(member) ? this.overridesOf(member) : [];
      const slots = [member, ...namesakes, ...below];
      return [...new Set([...slots, ...slots.flatMap((each) => [...overridden(each).keys()].sort(compareNodes))])];
    });
  }

  /** Where to look for the assignments to a variable or field. */
  writersOf(symbol: GraphNode): Writers {
    return remember(this.writers, symbol, () => {
      const slots = this.aliasesOf(symbol);
      // Any file that uses a field may also assign it.
      const isOpen = isField(symbol);
      const users = new Set(isOpen ? slots.flatMap(({ incoming }) => incoming.map(({ from }) => from.file.path)) : []);
      const isWide = users.size > MAX_USERS;
      const mayBeSetUnseen = isOpen && this.graph.unresolvedNamed(symbol.symbol.name).some(({ use }) => !use.isCall);
      const paths = [...new Set([...slots.map(({ file }) => file.path), ...(isWide ? [] : users)])].sort();
      return { slots, paths, isComplete: !isWide && !mayBeSetUnseen };
    });
  }

  /** Whether a class that is declared in this one uses its instance members, and so may hold one without naming it. */
  isUsedFromWithin(type: GraphNode): boolean {
    const isWithin = (node: GraphNode | undefined): boolean =>
      !!node && (node.parent === type ? isClass(node) : isWithin(node.parent));
    const isUsed = (member: GraphNode): boolean =>
      !isClass(member) &&
      !hasFlag(member, SymbolFlag.Static) &&
      member.symbol.kind !== 'constructor' &&
      member.incoming.some(({ from }) => isWithin(from));
    return remember(this.outers, type, () => type.children.some(isClass) && type.children.some(isUsed));
  }

  /** The nearest constructors that the class declares or inherits. */
  constructorsOf(type: GraphNode): readonly GraphNode[] {
    return remember(this.constructors, type, () => {
      const found = new Map<string, GraphNode>();
      for (const each of [type, ...this.basesOf(type)]) {
        for (const child of each.children)
          if (child.symbol.kind === 'constructor' && !found.has(child.symbol.name)) found.set(child.symbol.name, child);
      }
      return [...found.values()];
    });
  }
}
