import fs from 'node:fs';
import path from 'node:path';
import { listAll } from '../../src/analysis/entries/answer';
import { pathCaveat } from '../../src/analysis/wording';
import { documentFormatOf } from '../../src/documents/registry';
import type { Snapshot } from '../../src/indexing/snapshot';

export const FIXTURES = path.join(__dirname, 'fixtures');

export function fixture(name: string): Record<string, string> {
  const folder = path.join(FIXTURES, name);
  const files = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  return Object.fromEntries(
    files
      .filter((file) => fs.statSync(path.join(folder, file)).isFile())
      .map((file) => [file.replaceAll(path.sep, '/'), fs.readFileSync(path.join(folder, file), 'utf8')]),
  );
}

export function routesIn(snapshot: Snapshot): string[] {
  return listAll(snapshot).entries.map((entry) => `${entry.label}${pathCaveat(entry)}  ${entry.id}`);
}

export function triggersIn({ graph }: Snapshot): string[] {
  return [...graph.nodes()]
    .flatMap((node) => [...node.outgoing, ...node.indirectOutgoing])
    .filter(({ kind, channel }) => kind === 'triggers' && channel !== 'template')
    .map(({ from, to }) => `${from.symbol.id} -> ${to.symbol.id}`)
    .sort();
}

/** The uses of remote procedures that do not run them. */
export function procedureUsesIn({ graph }: Snapshot): string[] {
  return (graph.joined.rpc?.edges ?? []).flatMap(({ from, kind, to }) =>
    kind === 'triggers' ? [] : `${from} uses ${to}`,
  );
}

/** What depends on the symbols of a contract from outside it, and which senders a message's handler depends on. */
export function contractUsesIn({ graph }: Snapshot): string[] {
  const isContract = (id: string) => documentFormatOf(id.split('#')[0])?.isContract;
  return Object.entries(graph.joined).flatMap(([channel, { edges }]) =>
    edges.flatMap(({ from, kind, to }) =>
      kind === 'references' && (isContract(to) || channel === 'graphql' || channel === 'event')
        ? `${from} uses ${to}`
        : [],
    ),
  );
}
