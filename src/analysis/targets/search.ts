import { distance } from 'fastest-levenshtein';
import { compareText } from '../../common/order';
import { fileNameOf } from '../../common/strings';
import type { Graph, GraphNode } from '../../graph/graph';
import { remember } from '../../common/collections';
import { firstSorted } from '../walk/ranking';
import { compareNodes, isTestCode, labelOf } from '../symbols/symbols';

const MAX_SUGGESTIONS = 5;

interface Match {
  node: GraphNode;
  /** Lower is better. */
  penalty: number;
}

function compareMatches(a: Match, b: Match): number {
  return (
    a.penalty - b.penalty ||
    Number(isTestCode(a.node)) - Number(isTestCode(b.node)) ||
    b.node.incomingCount - a.node.incomingCount ||
    compareNodes(a.node, b.node)
  );
}

function bestMatches(nodes: Iterable<GraphNode>, limit: number, penaltyOf: (node: GraphNode) => number): GraphNode[] {
  const matches: Match[] = [];
  for (const node of nodes) {
    const penalty = penaltyOf(node);
    if (penalty !== Infinity) matches.push({ node, penalty });
  }
  return firstSorted(matches, limit, compareMatches).map(({ node }) => node);
}

/** The edit distance, or Infinity if it is too large for a typing mistake. */
function typoDistance(typed: string, name: string): number {
  const allowed = typed.length < 5 ? 1 : Math.max(2, Math.floor(typed.length / 4));
  if (Math.abs(typed.length - name.length) > allowed) return Infinity;
  const edits = distance(typed.toLowerCase(), name.toLowerCase());
  return edits <= allowed && edits < typed.length ? edits : Infinity;
}

/** The ids of the symbols that a mistyped name may mean. */
export function nearNames(nodes: Iterable<GraphNode>, typed: string): string[] {
  const last = typed.slice(typed.lastIndexOf('.') + 1);
  const byName = new Map<string, number>();
  return bestMatches(nodes, MAX_SUGGESTIONS, (node) => {
    const { name } = node.symbol;
    const edits = node.parent ? remember(byName, name, () => typoDistance(last, name)) : Infinity;
    return edits === Infinity || last === typed ? edits : edits + distance(typed, labelOf(node));
  }).map((node) => node.symbol.id);
}

export function nearPaths(graph: Graph, typed: string): string[] {
  const name = fileNameOf(typed.replaceAll('\\', '/'));
  if (!name.includes('.')) return [];
  return graph
    .files()
    .filter(({ path }) => typoDistance(name, fileNameOf(path)) !== Infinity)
    .map(({ path }) => ({ path, edits: distance(name, fileNameOf(path)) * 100 + distance(typed, path) }))
    .sort((a, b) => a.edits - b.edits || compareText(a.path, b.path))
    .slice(0, MAX_SUGGESTIONS)
    .map(({ path }) => path);
}

function isSubsequence(letters: string, text: string): boolean {
  let next = 0;
  for (const letter of letters) if (!(next = text.indexOf(letter, next) + 1)) return false;
  return true;
}

/** The best matches first and, among equals, the most used. An empty text matches everything. */
export function searchSymbols(graph: Graph, text: string, limit: number): GraphNode[] {
  const typed = text.trim();
  const lower = typed.toLowerCase();
  const isQualified = /[./#]/.test(typed);
  const byName = new Map<string, number>();
  const penaltyOfName = (name: string): number => {
    const candidate = name.toLowerCase();
    if (candidate === lower) return name === typed ? 0 : 1;
    if (candidate.startsWith(lower)) return 2;
    if (candidate.includes(lower)) return 3;
    return isSubsequence(lower, candidate) ? 5 : Infinity;
  };
  return bestMatches(graph.nodes(), limit, (node) => {
    const { id, name } = node.symbol;
    if (!isQualified) return node.parent ? remember(byName, name, () => penaltyOfName(name)) : penaltyOfName(name) + 2;
    const penalty = Math.min(penaltyOfName(labelOf(node)), id.toLowerCase().includes(lower) ? 4 : Infinity);
    // What is nested in a match starts the same way, and should follow it.
    return penalty + labelOf(node).split('.').length / 100;
  });
}

/** The symbol that the name at a position declares or refers to. */
export function namedAt(graph: Graph, file: string, line: number, column: number, text: string): GraphNode | undefined {
  const covers = (siteLine: number, start: number): boolean => {
    if (siteLine !== line || start > column) return false;
    // The name at a site may be an alias, so its length is read from the text.
    return column <= start + (/^[#\p{L}\p{N}_$]+/u.exec(text.slice(start - 1))?.[0].length ?? 0);
  };
  const nodes = graph.nodesIn(file);
  const declared = nodes.find(({ parent, symbol }) => parent && covers(symbol.line, symbol.column));
  if (declared) return declared;
  const used = nodes
    .flatMap((node) => node.outgoing)
    .filter(({ to, sites }) => to.parent && sites.some((value, i) => i % 2 === 0 && covers(value, sites[i + 1]!)))
    .map(({ to }) => to);
  // A construction names the class, although it also calls the constructor.
  return used.sort(compareNodes).find((node) => node.symbol.kind !== 'constructor') ?? used[0];
}
