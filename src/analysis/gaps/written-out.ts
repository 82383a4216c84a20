// A framework writes out what a handler returns by calling its getters. A rule gives edges to those of the handler's
// declared type. But the object may be of a subclass, or the declared type may be as vague as `Map<String, Object>`, and
// the object may be made many calls below the handler, in a class that the handler knows only by an interface.
//
// Linking cannot see that, since a file does not know who implements its interfaces. So this module follows the object in
// the graph, from the code that names its class up through the callers, for as long as the declared types can hold it:
//
//   Fine fine() { return new Fine(); }                       names the class
//   Object latest() { return fine(); }                       can hold it
//   @GetMapping Map<String, Object> all() { … latest() … }   can hold it, so `Fine.getAmount` is exposed here
//   @GetMapping int count() { … latest() … }                 cannot
import { remember } from '../../common/collections';
import { isDocument } from '../../documents/registry';
import type { GraphNode, Link } from '../../graph/graph';
import { EDGE_FAMILIES, SymbolFlag } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import { languageOfFile } from '../../languages/registry';
import { allEntries } from '../entries/all';
import { perSnapshot } from '../memo';
import { DeclaredTypes, type Contents } from '../symbols/declared-types';
import { overridden, subclassesOf } from '../symbols/relations';
import { CLASS, hasFlag, isCallable, isTestCode } from '../symbols/symbols';
import { explanationsIn } from './explanations';

const GETTER = /^(get|is)\p{Lu}/u;

/** A method or field, and the line at which it comes by an object. */
interface Place {
  from: GraphNode;
  line: number;
}

/** The places where a handler that has no edge to this member may give its object to the framework. */
export function placesThatMayWriteOut(snapshot: Snapshot, member: GraphNode): { file: string; line: number }[] {
  const { parent: type, graph, symbol, file } = member;
  if (!type || !isProperty(member) || !allEntries(graph).length) return [];
  const returned = languageOfFile(file).traits.declaresAllTypes ? returnedObjectsIn(snapshot).placesOf(type) : [];
  const handed = symbol.kind === 'field' ? [] : graph.mentionsOf(type.symbol.id);
  const explained = explanationsIn(graph);
  const users = new Set(member.incoming.map(({ from }) => from));
  return [...returned, ...handed.map(({ from, use }) => ({ from, line: use.line }))]
    .filter(({ from }) => explained.isHandler(from) && !users.has(from) && !isTestCode(from) && !rendersPage(from))
    .map(({ from, line }) => ({ file: from.file.path, line }));
}

/** A getter, or a field that stands for one which the compiler writes. */
function isProperty(node: GraphNode): boolean {
  const { kind, name } = node.symbol;
  return (
    hasFlag(node, SymbolFlag.FoundByName) &&
    !hasFlag(node, SymbolFlag.Static) &&
    (kind === 'field' || GETTER.test(name))
  );
}

/** What a template reads has edges of its own. A helper beside the handler may be the one that names the template. */
function rendersPage(handler: GraphNode): boolean {
  const helpers = handler.outgoing.map(({ to }) => to).filter(({ parent }) => parent === handler.parent);
  return [handler, ...helpers].some(({ outgoing }) => outgoing.some(({ to }) => !to.parent && isDocument(to.file)));
}

const returnedObjectsIn = perSnapshot((snapshot) => new ReturnedObjects(new DeclaredTypes(snapshot)));

class ReturnedObjects {
  private readonly places = new Map<GraphNode, Place[]>();

  constructor(private readonly declared: DeclaredTypes) {}

  /** Where an instance of this class comes into a method that may return it. */
  placesOf(type: GraphNode): Place[] {
    return remember(this.places, type, () => {
      const classes = this.classesAround(type);
      const ids = new Set(Array.from(classes, ({ symbol }) => symbol.id));
      const mayHold = ({ isVague, classes: named }: Contents): boolean => isVague || named.some((id) => ids.has(id));
      const places: Place[] = [];
      const carriers = new Set([...classes].flatMap((each) => [each, ...each.children.filter(isConstructor)]));
      for (const carrier of carriers) {
        for (const { from: user, sites } of [carrier, ...overridden(carrier).keys()].flatMap(usesOf)) {
          for (const from of withEnclosingMethods(user)) {
            const isReturned = mayHold(this.declared.resultOf(from));
            if (isReturned) places.push({ from, line: sites[0] ?? from.symbol.line });
            if (isReturned || mayHold(this.declared.containersOf(from))) carriers.add(from);
          }
        }
      }
      return places;
    });
  }

  /** The types as which an instance may be declared, and those that have such a type in their data, at any depth. */
  private classesAround(type: GraphNode): Set<GraphNode> {
    const classes = new Set<GraphNode>();
    const expanded = new Set([type]);
    for (const next of expanded) {
      for (const each of withSupertypes([next, ...subclassesOf(next).keys()])) {
        if (classes.has(each)) continue;
        classes.add(each);
        for (const { from, kind } of usesOf(each)) {
          // A class names a type as an argument of its base, as a repository does.
          if (from.symbolBits & CLASS || from.symbol.kind === 'interface') {
            if (kind === 'references') expanded.add(from);
          } else if (isData(from) && this.declared.resultOf(from).classes.includes(each.symbol.id)) {
            expanded.add(from.parent!);
          }
        }
      }
    }
    return classes;
  }
}

const isConstructor = ({ symbol }: GraphNode): boolean => symbol.kind === 'constructor';

const isData = (node: GraphNode): boolean =>
  isProperty(node) || (node.symbol.kind === 'field' && !hasFlag(node, SymbolFlag.Private | SymbolFlag.Static));

function usesOf({ incoming }: GraphNode): Link[] {
  return incoming.filter(({ kind, channel, from }) => EDGE_FAMILIES[kind] === 'use' && !channel && !isTestCode(from));
}

function withSupertypes(start: readonly GraphNode[]): Set<GraphNode> {
  const types = new Set(start);
  for (const { outgoing } of types)
    for (const { kind, to } of outgoing) if (kind === 'extends' || kind === 'implements') types.add(to);
  return types;
}

/** The code of an anonymous class works for the method around it. */
function withEnclosingMethods(user: GraphNode): GraphNode[] {
  const members: GraphNode[] = [];
  for (let node: GraphNode | undefined = user; node; node = node.parent)
    if (isCallable(node) || node.symbol.kind === 'field') members.push(node);
  return members;
}
