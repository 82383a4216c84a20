// The edits after which a symbol has the type that it had. A walk from such a seed follows what runs, and takes no step to
// a type that merely names it (walk/type-changes.ts).
//
// That is so for a body behind a written type, and for an edit only to the calls that describe a value and return its own
// type, as `z.string().describe('A name')` does. Those calls are the field `keepsType` of a framework.
import { remember } from '../../../common/collections';
import type { SymbolFacts } from '../../../facts/facts';
import { packageOf } from '../../../facts/api-patterns';
import { hasWrittenType } from '../../../facts/written-types';
import { ecosystemOf } from '../../../frameworks/registry';
import type { GraphNode } from '../../../graph/graph';
import type { SymbolId } from '../../../graph/model';
import type { Snapshot } from '../../../indexing/snapshot';
import { languageOf } from '../../../languages/registry';
import type { Comparison } from '../compare/comparison';
import type { SymbolChange } from '../compare/symbol-changes';

/** Strings, words and single marks. A comment is read as code, so an edit to one only makes the answer more cautious. */
const TOKEN = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|[\w$]+|\S/g;

const describingMethods = new WeakMap<GraphNode['file'], Set<string>>();

/** The symbols that keep their type, and which no other change has as a seed. */
export function keptTypesOf(
  comparison: Comparison,
  ids: readonly (readonly [SymbolChange, readonly SymbolId[]])[],
): Set<SymbolId> {
  const [kept, changed] = [new Set<SymbolId>(), new Set<SymbolId>()];
  for (const [change, seeds] of ids) {
    if (isBehindWrittenType(change, comparison)) kept.add(change.after!.symbol.id);
    else {
      const into = onlyDescribes(change, comparison) ? kept : changed;
      for (const id of seeds) into.add(id);
    }
  }
  return new Set([...kept].filter((id) => !changed.has(id)));
}

const hasTypeQueries = ({ file }: GraphNode): boolean => !!languageOf(file.path)?.traits.hasTypeQueries;

function isBehindWrittenType({ change, after: node }: SymbolChange, { after }: Comparison): boolean {
  const symbol = change === 'body' && node && hasTypeQueries(node) && factsOf(node, after);
  return !!symbol && hasWrittenType(symbol);
}

/** The members of a record in such a call are symbols too. One that comes or goes is judged by the symbol around it. */
function onlyDescribes(change: SymbolChange, { before, after }: Comparison): boolean {
  if (change.change !== 'body' && change.before && change.after) return false;
  let node = change.after ?? change.before;
  const isOnBothSides = ({ symbol: { id } }: GraphNode): boolean => !!before.graph.node(id) && !!after.graph.node(id);
  while (node && !isOnBothSides(node)) node = node.parent;
  if (!node?.parent || !hasTypeQueries(node)) return false;
  const [old, now] = [before, after].map(({ graph }) => graph.node(node.symbol.id)!) as [GraphNode, GraphNode];
  const methods = remember(describingMethods, now.file, () => describingMethodsIn(now));
  return methods.size > 0 && codeWithout(methods, old, before) === codeWithout(methods, now, after);
}

function factsOf({ file, index }: GraphNode, snapshot: Snapshot): SymbolFacts | undefined {
  return snapshot.facts(file.path)?.symbols[index];
}

function describingMethodsIn({ file }: GraphNode): Set<string> {
  const imported = new Set(file.mentions.flatMap(({ source, name }) => (source === 'import' ? packageOf(name) : [])));
  const used = ecosystemOf(file.language).frameworks.filter(({ packages }) =>
    packages.some((name) => imported.has(name)),
  );
  return new Set(used.flatMap(({ keepsType = [] }) => keepsType));
}

/** A symbol's code without its layout, and without the calls of these methods that have an argument. */
function codeWithout(methods: ReadonlySet<string>, node: GraphNode, snapshot: Snapshot): string {
  const text = snapshot.text(node.file.path) ?? '';
  const spans = factsOf(node, snapshot)?.spans ?? [];
  const tokens = spans.flatMap(({ start, end }) => text.slice(start, end).match(TOKEN) ?? []);
  const kept: string[] = [];
  let depth = 0;
  tokens.forEach((token, at) => {
    const startsCall =
      token === '(' && tokens[at - 2] === '.' && methods.has(tokens[at - 1]!) && tokens[at + 1] !== ')';
    const isTrailingComma = token === ',' && /^[)}]$/.test(tokens[at + 1] ?? '');
    if (depth) depth += Number(token === '(') - Number(token === ')');
    else if (startsCall) [depth, kept.length] = [1, kept.length - 2];
    else if (!isTrailingComma) kept.push(token);
  });
  // A call that does not end was misread, as a regular expression with a parenthesis is.
  return (depth ? tokens : kept).join(' ');
}
