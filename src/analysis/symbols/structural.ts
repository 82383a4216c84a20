// Structural typing: in some languages a class can implement an interface without naming it. That is too uncertain for
// an edge, so it is reported as a gap.
import { CALLS, KIND_MASK, kindBits, OVERRIDES } from '../../graph/packed/bits';
import { INHERITANCE, USES } from '../../graph/edge-table';
import type { Graph, GraphNode } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import { languageOfFile } from '../../languages/registry';
import { DISPATCHED } from './inheritance';
import { remember } from '../../common/collections';
import { perGraph } from '../../graph/per-graph';
import { overridden, subclassesOf } from './relations';
import { CLASS, compareNodes, hasFlag, isTestCode } from './symbols';

const SHAPE = kindBits('interface', 'type');
const METHOD = kindBits('method');

/** A member of an interface, through which its users may reach a member of a class. */
export interface Lookalike {
  base: GraphNode;
  users: GraphNode[];
}

/** For a member of a class, the members of interfaces that it may stand for although it does not override them. Sorted. */
export function lookalikesOf(member: GraphNode): Lookalike[] {
  const { graph, parent, file } = member;
  if (
    !parent ||
    !(parent.symbolBits & CLASS) ||
    !languageOfFile(file).traits.implementsByShape ||
    !isPublicMember(member)
  )
    return [];
  const { symbols, edges } = graph;
  const { name } = member.symbol;
  return symbols
    .candidatesNamed(name)
    .filter((slot) => symbols.symbolBits[slot]! & DISPATCHED && symbols.symbolBits[symbols.parents[slot]!]! & SHAPE)
    .map((slot) => graph.nodeAt(slot))
    .filter((base) => base.symbol.name === name && base.file.language === file.language)
    .sort(compareNodes)
    .flatMap((base) => {
      const uses = edges.groupOf(edges.incoming, base.slot, USES);
      if (!uses.length || !mayStandFor(member, base, uses)) return [];
      // As with an override, product code does not reach a test double.
      const users = uses.map((edge) => graph.nodeAt(edges.from[edge]!));
      return { base, users: isTestCode(member) ? users.filter(isTestCode) : users };
    });
}

function mayStandFor(member: GraphNode, base: GraphNode, uses: readonly number[]): boolean {
  if (overridden(member).has(base)) return false;
  const required = requiredNames(base.parent!);
  const isCall = (edge: number): boolean => (member.graph.edges.edgeBits[edge]! & KIND_MASK) === CALLS;
  const isBehaviour = member.symbolBits & METHOD && (base.symbolBits & METHOD || uses.some(isCall));
  // Any class with an `id` satisfies `{ id, label? }`, but such plain data types are usually given literals.
  if (!isBehaviour && required.size < 2) return false;
  // A subclass that inherits the member may have the other required members.
  return [member.parent!, ...subclassesOf(member.parent!).keys()].some((type) => {
    const own = namesOf(type);
    return [...required].every((name) => own.has(name)) && meets(type, base.parent!);
  });
}

function isPublicMember(node: GraphNode): boolean {
  return (
    (node.symbolBits & DISPATCHED) !== 0 &&
    !hasFlag(node, SymbolFlag.Static | SymbolFlag.Private | SymbolFlag.Protected)
  );
}

/** A value for a type, kept until the graph changes. */
function perType<T>(create: (type: GraphNode) => T): (type: GraphNode) => T {
  const cacheOf = perGraph(() => new Map<GraphNode, T>());
  return (type) => remember(cacheOf(type.graph), type, () => create(type));
}

/** The public members of a type, including the inherited ones. */
function membersOf({ graph, slot }: GraphNode): GraphNode[] {
  const { edges } = graph;
  const types = new Set([slot]);
  for (const type of types) {
    for (const edge of edges.groupOf(edges.outgoing, type, INHERITANCE)) {
      if ((edges.edgeBits[edge]! & KIND_MASK) !== OVERRIDES) types.add(edges.to[edge]!);
    }
  }
  return [...types].flatMap((type) => graph.nodeAt(type).children.filter(isPublicMember));
}

const namesOf = perType((type) => new Set(membersOf(type).map(({ symbol }) => symbol.name)));

const requiredNames = perType((shape) => {
  const required = membersOf(shape).filter((member) => !hasFlag(member, SymbolFlag.Optional));
  return new Set(required.map(({ symbol }) => symbol.name));
});

function usersOf({ edges }: Graph, slot: number, group = USES): number[] {
  return edges.groupOf(edges.incoming, slot, group).map((edge) => edges.from[edge]!);
}

/** The symbols that may take a value as the interface: those that name it or a type made from it, and their users. */
const takersOf = perType(({ graph, slot }) => {
  const types = new Set([slot]);
  const naming = new Set<number>();
  for (const type of types) {
    for (const user of [...usersOf(graph, type), ...usersOf(graph, type, INHERITANCE)]) {
      naming.add(user);
      if (graph.symbols.symbolBits[user]! & SHAPE) types.add(user);
    }
  }
  return new Set([...naming].flatMap((each) => [each, ...usersOf(graph, each)]));
});

/** Whether the class's own members, code that names it, or code that uses either could hand it over as the interface. */
function meets(type: GraphNode, shape: GraphNode): boolean {
  const takers = takersOf(shape);
  const holders = [...type.children.map(({ slot }) => slot), ...usersOf(type.graph, type.slot)];
  return holders.some((holder) => takers.has(holder) || usersOf(type.graph, holder).some((user) => takers.has(user)));
}
