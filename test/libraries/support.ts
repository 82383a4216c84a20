import fs from 'node:fs';
import path from 'node:path';
import { toSites } from '../../src/graph/model';
import type { Snapshot } from '../../src/indexing/snapshot';

const FIXTURES = path.join(__dirname, 'fixtures');
export const NAMES = fs.readdirSync(FIXTURES);

export function fixture(name: string): Record<string, string> {
  const folder = path.join(FIXTURES, name);
  const files = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  return Object.fromEntries(
    files
      .filter((file) => fs.statSync(path.join(folder, file)).isFile())
      .map((file) => [file.replaceAll(path.sep, '/'), fs.readFileSync(path.join(folder, file), 'utf8')]),
  );
}

/** Each line that uses something other than a class, an enum or a file, with what it uses. `?` marks a `likely` edge. */
export function usesIn({ graph }: Snapshot): string[] {
  const byLine = new Map<string, Map<string, string>>();
  for (const { kind, from, to, confidence, sites } of [...graph.nodes()].flatMap(({ outgoing }) => outgoing)) {
    if ((kind !== 'calls' && kind !== 'references') || ['file', 'class', 'interface', 'enum'].includes(to.symbol.kind))
      continue;
    for (const { line } of toSites(sites)) {
      const place = `${from.symbol.file}:${line}`;
      const label = to.symbol.id.split('#')[1] + (confidence === 'likely' ? '?' : '');
      byLine.set(place, (byLine.get(place) ?? new Map()).set(to.symbol.id, label));
    }
  }
  return Array.from(byLine, ([place, labels]) => `${place} ${[...labels.values()].sort().join(' ')}`).sort();
}
