// The gaps of a change itself, beside those that a walk from it meets.
import { posix } from 'node:path';
import { isDocument } from '../../documents/registry';
import { siteAt } from '../../facts/positions';
import type { GraphNode } from '../../graph/graph';
import type { Snapshot } from '../../indexing/snapshot';
import type { ImpactGap } from '../impact/model';
import { directUses } from '../symbols/uses';
import { counted } from '../wording';
import type { FailingImport } from './broken/failing-imports';
import type { Comparison } from './compare/comparison';
import { isGap } from './compare/documents';
import type { Broken } from './model';
import type { ChangeSeeds } from './seeds/origin';

const SHOWN_PACKAGES = 5;

export function gapsOfFiles({ unanalysed, parsed, after }: Comparison, bumps: ChangeSeeds['bumps']): ImpactGap[] {
  const unknown = unanalysed.filter(({ file }) => parsed.has(file) || isGap(after, file));
  const partly = unknown.filter(({ file }) => parsed.has(file)).length;
  return unknown.map(({ file, reason }) =>
    parsed.has(file)
      ? { file, reason: `changed, but ${reason}`, summary: `${counted(partly, 'changed file')} partly analysed` }
      : {
          file,
          reason: bumps.has(file) ? bumpReason(bumps.get(file)!.names) : `changed, but not analysed: ${reason}`,
          summary: `${counted(unknown.length - partly, 'changed file')} not analysed`,
        },
  );
}

function bumpReason(names: readonly string[]): string {
  const shown = names.slice(0, SHOWN_PACKAGES).map((name) => `\`${name}\``);
  const more = names.length > shown.length ? ` and ${names.length - shown.length} more` : '';
  return `changes the version of ${shown.join(', ')}${more}, whose code is not analysed: read the release notes`;
}

export function gapsOfImports(
  { after }: Comparison,
  imports: readonly FailingImport[],
  broken: readonly Broken[],
): ImpactGap[] {
  const uncertain = imports.flatMap(({ holder, at, reason }) => {
    const { file } = holder.symbol;
    const { line } = siteAt(after.facts(file)!.lineStarts, at);
    if (broken.some((use) => use.file === file && use.line === line)) return [];
    return { file, line, reason: `${reason}: check that a build supplies it, or that the code can do without` };
  });
  return uncertain.map((gap) => ({ ...gap, summary: `${counted(uncertain.length, 'import')} that may fail` }));
}

/**
 * Code that still names a removed template fails unless a library or another folder has one of that name. Where that
 * cannot be ruled out the use is not broken, but the change is not known to be safe either.
 */
export function gapsOfRemovedDocuments(
  { after }: Comparison,
  snapshot: Snapshot,
  seeds: readonly GraphNode[],
  broken: readonly Broken[],
): ImpactGap[] {
  const isRemoved = ({ parent, file }: GraphNode): boolean =>
    !parent && isDocument(file) && !after.graph.file(file.path);
  if (!seeds.some(isRemoved)) return [];
  const gaps = directUses(snapshot.graph, seeds).flatMap(({ from, to, sites }) => {
    const user = after.graph.node(from.symbol.id);
    if (!user || !isRemoved(to) || broken.some((use) => use.from === user.symbol.id)) return [];
    const name = posix.basename(to.file.path);
    if (user.outgoing.some(({ to: other }) => posix.basename(other.file.path) === name)) return [];
    const reason = `uses \`${to.file.path}\`, which was removed: check that a library has one of that name`;
    return { file: user.file.path, line: sites[0]!, reason };
  });
  return gaps.map((gap) => ({ ...gap, summary: `${counted(gaps.length, 'use')} of a removed file` }));
}
