import { groupBy } from '../../common/collections';
import type { Diagram } from './diagram';

const LINE_STYLES = { exact: 'solid', likely: 'dashed', possible: 'dotted' };

/** Graphviz, with a cluster for each file. */
export function toDot({ nodes, edges, note }: Diagram): string {
  const names = new Map(nodes.map((node, index) => [node.id, `n${index}`]));
  const lines = [
    'digraph "blast-radius" {',
    '  graph [rankdir=LR, fontname="Helvetica", fontsize=10, labeljust=l, color=gray70];',
    '  node [shape=box, style=rounded, fontname="Helvetica", fontsize=11];',
    '  edge [fontname="Helvetica", fontsize=9, color=gray40];',
  ];
  [...groupBy(nodes, (node) => node.file)].forEach(([file, members], index) => {
    lines.push(`  subgraph cluster_${index} {`, `    label=${quote(file)};`);
    for (const { id, label, isTest, role } of members) {
      const look = (role === 'origin' ? ', penwidth=3' : '') + (isTest ? ', shape=ellipse' : '');
      lines.push(`    ${names.get(id)} [label=${quote(label)}, tooltip=${quote(id)}${look}];`);
    }
    lines.push('  }');
  });
  for (const { from, to, kind, confidence } of edges) {
    const label = kind === 'calls' ? '' : `, label=${kind}`;
    lines.push(`  ${names.get(from)} -> ${names.get(to)} [style=${LINE_STYLES[confidence]}${label}];`);
  }
  if (note) lines.push(`  label=${quote(note)};`);
  return `${lines.join('\n')}\n}\n`;
}

/** Graphviz expands backslash sequences (`\N`) and entities (`&lt;`) even in quoted labels. */
function quote(text: string): string {
  return `"${text
    .replace(/\p{Cc}/gu, ' ')
    .replace(/["\\]/g, '\\$&')
    .replaceAll('&', '&amp;')}"`;
}
