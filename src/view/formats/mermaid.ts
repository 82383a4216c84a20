import { groupBy } from '../../common/collections';
import type { Diagram } from './diagram';

/** Mermaid refuses more than these unless it is configured to. */
const MERMAID_LIMITS = { edges: 500, characters: 50_000 };

/** A flowchart with a box for each file. It holds no backtick, so it is safe inside a Markdown fence. */
export function toMermaid({ nodes, edges, note }: Diagram): string {
  const names = new Map(nodes.map((node, index) => [node.id, `n${index}`]));
  const lines = ['flowchart LR'];
  [...groupBy(nodes, (node) => node.file)].forEach(([file, members], index) => {
    if (file) lines.push(`  subgraph f${index}[${quote(file)}]`);
    for (const { id, label, isTest, role } of members) {
      const shape = isTest ? `([${quote(label)}])` : `[${quote(label)}]`;
      lines.push(`${file ? '    ' : '  '}${names.get(id)}${shape}${role === 'origin' ? ':::origin' : ''}`);
    }
    if (file) lines.push('  end');
  });
  for (const { from, to, kind, confidence } of edges) {
    const arrow = confidence === 'exact' ? '-->' : '-.->';
    lines.push(`  ${names.get(from)} ${arrow}${kind === 'calls' ? '' : `|${kind}|`} ${names.get(to)}`);
  }
  if (note) lines.push(`  note>${quote(note)}]`);
  lines.push('  classDef origin stroke-width:3px,font-weight:bold');
  return `${lines.join('\n')}\n`;
}

/** Mermaid reads labels as HTML and as Markdown (`__init__`, `1. x`), so all but plain characters become entities. */
function quote(text: string): string {
  const oneLine = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  const escaped = oneLine.replace(/^-|(?<=^\d+)\.|[^\p{L}\p{N} .,/-]/gu, (char) => `#${char.codePointAt(0)};`);
  return `"${escaped || ' '}"`;
}

function isWithinMermaidLimits(diagram: Diagram): boolean {
  return diagram.edges.length <= MERMAID_LIMITS.edges && toMermaid(diagram).length <= MERMAID_LIMITS.characters;
}

/** A diagram that is within Mermaid's limits. `cutTo` makes one with at most a given number of nodes. */
export function withinMermaidLimits(cutTo: (maxNodes: number) => Diagram): Diagram {
  let diagram = cutTo(MERMAID_LIMITS.edges);
  while (!isWithinMermaidLimits(diagram)) diagram = cutTo(Math.floor(diagram.nodes.length * 0.8));
  return diagram;
}
