// The lines that stand for a symbol at each level of detail.
import type { GraphNode } from '../graph/graph';
import { SymbolFlag } from '../graph/model';
import type { ImpactNode } from '../analysis/impact/model';
import { hasFlag } from '../analysis/symbols/symbols';
import { stepVerb } from '../analysis/wording';
import { quoted } from './fence';
import { lineRange } from './packing';
import type { MaskedLines } from './source-lines';

const MAX_STATEMENT_LINES = 8;
const LINES_AROUND = 2;

export function wholeLines({ symbol }: GraphNode): number[] {
  return [[symbol.startLine, symbol.endLine] as const, ...(symbol.otherRanges ?? [])].flatMap(([first, last]) =>
    lineRange(first, last),
  );
}

/**
 * A symbol's lines. A file's start at its first declaration, so that an excerpt is not spent on a licence and imports.
 */
export function codeLines(node: GraphNode): number[] {
  const lines = wholeLines(node);
  const first = node.parent ? 0 : (node.children[0]?.symbol.startLine ?? 1) - 1;
  return [...lines.slice(first), ...lines.slice(0, first)];
}

/** A line and those that its open parentheses run on to. */
function continued(source: MaskedLines, first: number, last: number): number[] {
  const lines: number[] = [];
  let open = 0;
  for (const line of lineRange(first, Math.min(last, first + MAX_STATEMENT_LINES - 1))) {
    lines.push(line);
    for (const character of source.line(line)) open += character === '(' ? 1 : character === ')' ? -1 : 0;
    if (open <= 0) break;
  }
  return lines;
}

export function signatureLines(node: GraphNode, source: MaskedLines | undefined): number[] {
  const { line, endLine } = node.symbol;
  if (!source || !node.parent) return [];
  return hasFlag(node, SymbolFlag.Assigned) ? [line] : continued(source, line, endLine);
}

/** The whole call and a little on either side of it, without leaving the symbol. */
export function linesAround(node: GraphNode, sites: readonly number[], source: MaskedLines | undefined): number[] {
  if (!source) return [];
  const own = new Set(node.parent ? wholeLines(node) : []);
  return sites
    .flatMap((site) => [...lineRange(site - LINES_AROUND, site + LINES_AROUND), ...continued(source, site, Infinity)])
    .filter((line) => (!node.parent || own.has(line)) && source.line(line));
}

/** "`pay` calls `Cart.total`": the step that brought a node into the subgraph. */
export function stepNote(node: ImpactNode, labelOf: (id: string) => string): string {
  const [own, via] = [node.kind === 'file' ? 'top-level code' : quoted(node.label), quoted(labelOf(node.via))];
  const [from, to] = node.direction === 'dependent' ? [own, via] : [via, own];
  const remarks = [
    node.isTest && 'test',
    node.depth > 1 && `hop ${node.depth}`,
    node.through && `through ${quoted(labelOf(node.through))}`,
    node.confidence !== 'exact' && node.confidence,
  ].filter(Boolean);
  return `${from} ${stepVerb(node)} ${to}${remarks.length ? ` (${remarks.join(', ')})` : ''}`;
}
