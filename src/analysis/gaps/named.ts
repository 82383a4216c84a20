// Places that spell a symbol's name where no compiler reads it: strings, templates and configuration.
import type { GraphNode } from '../../graph/graph';
import type { Snapshot } from '../../indexing/snapshot';
import { unindexedMentionsOf, type UnindexedKind } from './unindexed-files';
import type { ImpactGap } from '../impact/model';
import { isTestCode, labelOf } from '../symbols/symbols';
import { counted } from '../wording';
import { explanationsIn } from './explanations';
import { gapGroup, type GapSite } from './group';
import type { Relevance } from './relevance';

const NOUNS: Record<UnindexedKind, [string, string]> = {
  template: ['template', 'templates'],
  code: ['file in a language that is not indexed', 'files in a language that is not indexed'],
  configuration: ['configuration file or script', 'configuration files or scripts'],
};

/** One place for each file, however many of the nodes it names. */
export function unindexedFileGaps(
  snapshot: Snapshot,
  nodes: readonly GraphNode[],
  what: string,
  limit: number,
): ImpactGap[] {
  const places = new Map<string, GapSite & { kind: UnindexedKind }>();
  for (const node of nodes) {
    for (const { kind, file, line, name } of isTestCode(node) ? [] : unindexedMentionsOf(snapshot, node)) {
      const question = name === labelOf(node) ? 'this is a use of it' : `that means \`${labelOf(node)}\``;
      const reason = `\`${name}\` is written here: check whether ${question}`;
      if (!places.has(file)) places.set(file, { kind, file, line: line(), reason });
    }
  }
  return Object.entries(NOUNS).flatMap(([wanted, nouns]) => {
    const some = [...places.values()].flatMap(({ kind, ...place }) => (kind === wanted ? place : []));
    return gapGroup(`${counted(some.length, ...nouns)} that may use ${what}`, some, limit);
  });
}

export function stringGaps(
  nodes: readonly GraphNode[],
  relevance: Relevance,
  what: string,
  limit: number,
): ImpactGap[] {
  const places = new Map<unknown, GapSite>();
  for (const node of nodes) {
    for (const site of node.parent ? node.graph.mentionsOf(node.symbol.name) : []) {
      const { source, line, column } = site.use;
      if (source !== 'string' || places.has(site) || !relevance.ofString(site, node)) continue;
      if (explanationsIn(node.graph).isKeyIn(site.from, node)) continue;
      const reason = `check whether this string is used to look up \`${labelOf(node)}\``;
      places.set(site, { file: site.from.file.path, line, column, reason });
    }
  }
  return gapGroup(
    `${counted(places.size, 'string')} with the name of ${what}`.replace('the name of it', 'its name'),
    [...places.values()],
    limit,
  );
}
