import type { CodeSymbol, Edge } from '../../graph/model';

const CHUNK_CHARACTERS = 1 << 20;

/** Bytes, not a string: the export of a large workspace can be longer than the longest string. */
export function toJsonl(symbols: Iterable<CodeSymbol>, edges: Iterable<Edge>): Uint8Array {
  const chunks: Buffer[] = [];
  let pending = '';
  const write = (record: object): void => {
    pending += `${JSON.stringify(record)}\n`;
    if (pending.length < CHUNK_CHARACTERS) return;
    chunks.push(Buffer.from(pending));
    pending = '';
  };
  for (const { id, kind, name, file, line, startLine, endLine } of symbols) {
    write({ type: 'symbol', id, kind, name, file, line, startLine, endLine });
  }
  for (const { kind, from, to, confidence, sites, channel } of edges) {
    write({ type: 'edge', kind, from, to, confidence, sites, channel });
  }
  return Buffer.concat([...chunks, Buffer.from(pending)]);
}
