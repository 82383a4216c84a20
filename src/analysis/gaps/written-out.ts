// A framework writes out what a handler returns by calling its getters. A rule gives edges to those of the handler's
// declared type, but the object may be of a subclass, or the declared type may be as vague as `ResponseEntity<?>`.
import { isDocument } from '../../documents/registry';
import type { GraphNode, Link } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import { isBeforeName, subclassesOf } from '../symbols/relations';
import { hasFlag, isTestCode } from '../symbols/symbols';
import type { Explanations } from './explanations';

const GETTER = /^(get|is)\p{Lu}/u;

/** The places where a handler that has no edge to this getter may give its object to the framework. */
export function placesThatMayWriteOut(getter: GraphNode, explained: Explanations): { file: string; line: number }[] {
  const type = getter.parent;
  if (!type || !hasFlag(getter, SymbolFlag.FoundByName) || !GETTER.test(getter.symbol.name)) return [];
  const types = withSupertypes(type);
  const uses = [...creationsOf(type), ...types.flatMap(resultsOf), ...types.slice(1).flatMap(nestedResultsOf)];
  const places = [
    ...uses.map(({ from, sites }) => ({ from, line: sites[0]! })),
    ...type.graph.mentionsOf(type.symbol.id).map(({ from, use }) => ({ from, line: use.line })),
  ];
  const users = new Set(getter.incoming.map(({ from }) => from));
  return places
    .filter(({ from }) => explained.isHandler(from) && !users.has(from) && !isTestCode(from) && !rendersPage(from))
    .map(({ from, line }) => ({ file: from.file.path, line }));
}

function withSupertypes(type: GraphNode): GraphNode[] {
  const types = new Set([type]);
  for (const { outgoing } of types)
    for (const { kind, to } of outgoing) if (kind === 'extends' || kind === 'implements') types.add(to);
  return [...types];
}

const callsOf = ({ incoming }: GraphNode): Link[] => incoming.filter(({ kind }) => kind === 'calls');

function creationsOf(type: GraphNode): Link[] {
  return [type, ...type.children.filter(({ symbol }) => symbol.kind === 'constructor')].flatMap(callsOf);
}

/** Where a method declares a type as its result, and where such a method is called. */
function resultsOf({ incoming }: GraphNode): Link[] {
  // A language with such getters writes the type of a method's result before its name.
  const declarations = incoming.filter((link) => link.from.symbol.kind === 'method' && isBeforeName(link));
  return [...declarations, ...declarations.flatMap(({ from }) => callsOf(from))];
}

/** The edges that rules give to a base's members, unless their handler is known to have it as one of its subclasses. */
function nestedResultsOf(base: GraphNode): Link[] {
  const ruleEdgesOf = ({ children }: GraphNode): Link[] =>
    children.flatMap(({ incoming }) => incoming.filter(({ channel }) => channel));
  const withSubclass = new Set([...subclassesOf(base).keys()].flatMap(ruleEdgesOf).map(({ from }) => from));
  return ruleEdgesOf(base).filter(({ from }) => !withSubclass.has(from));
}

/** What a template reads has edges of its own. A helper beside the handler may be the one that names the template. */
function rendersPage(handler: GraphNode): boolean {
  const helpers = handler.outgoing.map(({ to }) => to).filter(({ parent }) => parent === handler.parent);
  return [handler, ...helpers].some(({ outgoing }) => outgoing.some(({ to }) => !to.parent && isDocument(to.file)));
}
