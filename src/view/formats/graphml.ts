import type { Diagram, DiagramNode } from './diagram';
import { escapeMarkup } from './markup';

const NODE_FIELDS = {
  id: 'string',
  label: 'string',
  kind: 'string',
  file: 'string',
  line: 'int',
  isTest: 'boolean',
  role: 'string',
  depth: 'int',
  score: 'double',
} satisfies Record<keyof DiagramNode, string>;

/** GraphML allows few characters in an `id`, so nodes are numbered and the symbol's id is the `symbol` attribute. */
export function toGraphml({ nodes, edges, note }: Diagram): string {
  const names = new Map(nodes.map((node, index) => [node.id, `n${index}`]));
  const fields = Object.keys(NODE_FIELDS) as (keyof DiagramNode)[];
  const keyOf = (field: keyof DiagramNode): string => (field === 'id' ? 'symbol' : field);
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ...fields.map(
      (field) =>
        `  <key id="${keyOf(field)}" for="node" attr.name="${keyOf(field)}" attr.type="${NODE_FIELDS[field]}"/>`,
    ),
    '  <key id="edgeKind" for="edge" attr.name="kind" attr.type="string"/>',
    '  <key id="confidence" for="edge" attr.name="confidence" attr.type="string"/>',
    '  <graph id="blast-radius" edgedefault="directed">',
  ];
  if (note) lines.push(`    <desc>${escapeMarkup(note)}</desc>`);
  for (const node of nodes) {
    const values = fields.map((field) => data(keyOf(field), node[field]));
    lines.push(`    <node id="${names.get(node.id)}">${values.join('')}</node>`);
  }
  for (const { from, to, kind, confidence } of edges) {
    const values = data('edgeKind', kind) + data('confidence', confidence);
    lines.push(`    <edge source="${names.get(from)}" target="${names.get(to)}">${values}</edge>`);
  }
  return `${lines.join('\n')}\n  </graph>\n</graphml>\n`;
}

function data(key: string, value: string | number | boolean | undefined): string {
  return value === undefined ? '' : `<data key="${key}">${escapeMarkup(String(value))}</data>`;
}
