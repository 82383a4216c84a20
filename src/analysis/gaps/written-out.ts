// A framework writes out what a handler returns by calling its getters. A rule gives edges to those of the handler's
// declared type, but the object may be of a subclass, or the declared type may be as vague as `ResponseEntity<?>`.
import { isDocument } from '../../documents/registry';
import type { GraphNode, Link } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import { hasFlag, isTestCode } from '../symbols/symbols';
import type { Explanations } from './explanations';

const GETTER = /^(get|is)\p{Lu}/u;

/** The places where a handler that has no edge to this getter may give its object to the framework. */
export function placesThatMayWriteOut(getter: GraphNode, explained: Explanations): { file: string; line: number }[] {
  const type = getter.parent;
  if (!type || !hasFlag(getter, SymbolFlag.FoundByName) || !GETTER.test(getter.symbol.name)) return [];
  const places = [
    ...withSupertypes(type)
      .flatMap(usesThatGiveOne)
      .map(({ from, sites }) => ({ from, line: sites[0]! })),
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

/** Where an object of a type is created or returned, and the edges that rules give to its members. */
function usesThatGiveOne({ incoming, children }: GraphNode): Link[] {
  const results = incoming.filter(isBeforeName);
  return [
    ...incoming.filter(({ kind }) => kind === 'calls'),
    ...results,
    ...results.flatMap(({ from }) => from.incoming.filter(({ kind }) => kind === 'calls')),
    ...children.flatMap(({ incoming, symbol }) =>
      incoming.filter(({ channel }) => !!channel || symbol.kind === 'constructor'),
    ),
  ];
}

/** A language with such getters writes the type of a method's result before its name. */
function isBeforeName({ from: { symbol }, sites: [line, column] }: Link): boolean {
  return symbol.kind === 'method' && (line! < symbol.line || (line === symbol.line && column! < symbol.column));
}

/** What a template reads has edges of its own. */
function rendersPage({ outgoing }: GraphNode): boolean {
  return outgoing.some(({ to }) => !to.parent && isDocument(to.file));
}
