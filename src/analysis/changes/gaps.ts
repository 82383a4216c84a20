// The gaps of a change itself, beside those that a walk from it meets.
import { posix } from 'node:path';
import { compareText } from '../../common/order';
import { identifiersIn } from '../../common/words';
import { isDocument } from '../../documents/registry';
import { siteAt } from '../../facts/positions';
import type { GraphNode } from '../../graph/graph';
import type { JoinedEntry } from '../../graph/rows';
import type { Snapshot } from '../../indexing/snapshot';
import { allEntries, describeEntries, shapeOf } from '../entries/all';
import { gapGroup } from '../gaps/group';
import type { ImpactGap } from '../impact/model';
import { isMember, labelOf } from '../symbols/symbols';
import { directUses } from '../symbols/uses';
import { counted, entryCount, listed } from '../wording';
import type { FailingImport } from './broken/failing-imports';
import { requestsFor, type DocumentUse } from './broken/templates';
import { successorOf, type Comparison } from './compare/comparison';
import { isGap } from './compare/documents';
import type { Broken } from './model';
import type { ChangeSeeds } from './seeds/origin';

const SHOWN_PACKAGES = 5;
const MAX_PLACES = 20;

/** Style sheets, images, fonts and sound. They change what a program shows, and seldom what it runs. */
const ASSET = /\.(s?css|sass|less|styl|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|otf|eot|mp[34]|wav|ogg|webm)$/i;

/** The changed files that were not analysed, or only partly, and that bear on the code or are named by it. */
export function gapsOfFiles(
  { unanalysed, parsed, after }: Comparison,
  { bumps, fileSeeds }: Pick<ChangeSeeds, 'bumps' | 'fileSeeds'>,
): ImpactGap[] {
  const unknown = unanalysed.filter(({ file }) => parsed.has(file) || fileSeeds.has(file) || isGap(after, file));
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

/** The first gap is the one to check first, so that of a changed style sheet or image comes after all others. */
export function withAssetsLast(gaps: readonly ImpactGap[]): ImpactGap[] {
  const isAsset = ({ file, line }: ImpactGap): boolean => line === undefined && ASSET.test(file);
  return [...gaps.filter((gap) => !isAsset(gap)), ...gaps.filter(isAsset)];
}

function bumpReason(names: readonly string[]): string {
  const packages = listed(
    names.map((name) => `\`${name}\``),
    SHOWN_PACKAGES,
  );
  return `changes the version of ${packages}, whose code is not analysed: read the release notes`;
}

/** An entry point that the change takes away is not on the new side, and its users need not be in the workspace. */
export function gapsOfLostEntries(comparison: Comparison): ImpactGap[] {
  const { before, after } = comparison;
  const keyOf = ({ kind, method, key }: JoinedEntry): string => `${kind} ${method} ${shapeOf(key)}`;
  const kept = new Set(allEntries(after.graph).map(keyOf));
  const lost = describeEntries(
    before.graph,
    allEntries(before.graph).filter((entry) => !kept.has(keyOf(entry))),
  );
  const places = lost.map(({ id, label }) => {
    const handler = before.graph.node(id)!;
    const { file, line } = successorOf(comparison, handler)?.symbol ?? { file: handler.file.path };
    return { file, line, reason: `\`${label}\` is gone: check whether anything outside the workspace uses it` };
  });
  return gapGroup(`${entryCount({ entries: lost })} that the change takes away`, places, MAX_PLACES);
}

/**
 * No check knows what `private`, `static`, `abstract` or `async` mean for a use. So where the words before a symbol's name
 * change, each use from outside its class or file that the change leaves as it was is a gap.
 */
export function gapsOfModifiers(comparison: Comparison, broken: readonly Broken[]): ImpactGap[] {
  const edited = new Set(comparison.changes.map(({ after }) => after));
  const places = comparison.changes.flatMap(({ change, before, after }) => {
    if (change !== 'signature' || !before || !after || broken.some(({ id }) => id === after.symbol.id)) return [];
    const [old, now] = [modifiersOf(comparison.before, before), modifiersOf(comparison.after, after)];
    if (old === now) return [];
    const isOutside = ({ file, parent }: GraphNode): boolean =>
      file !== after.file || (isMember(after) && parent !== after.parent);
    const words = now && old ? `\`${now}\` in place of \`${old}\`` : now ? `\`${now}\`` : `no \`${old}\``;
    const reason = `\`${labelOf(after)}\` is declared with ${words}: check that this use still works`;
    return after.incoming
      .filter(({ kind, from }) => kind !== 'imports' && isOutside(from) && !edited.has(from))
      .map(({ from, sites }) => ({ file: from.file.path, line: sites[0] ?? from.symbol.line, reason }));
  });
  return gapGroup(`${counted(places.length, 'use')} not checked against changed modifiers`, places, MAX_PLACES);
}

/** The words of a declaration before its name, on the same line and after any annotation's arguments. */
function modifiersOf(snapshot: Snapshot, { file, index }: GraphNode): string {
  const symbol = snapshot.facts(file.path)?.symbols[index];
  const span = symbol?.spans.find(({ start, end }) => start <= symbol.at && symbol.at < end);
  const head = span ? snapshot.text(file.path)!.slice(span.start, symbol!.at) : '';
  return identifiersIn(head.slice(Math.max(head.lastIndexOf('\n'), head.lastIndexOf(')')) + 1)).join(' ');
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
export function gapsOfRemovedDocuments(comparison: Comparison, broken: readonly Broken[]): ImpactGap[] {
  const { before, after, files } = comparison;
  const removed = files.flatMap(({ path }) => {
    const node = before.graph.node(path);
    return node && isDocument(node.file) && !after.graph.file(path) ? node : [];
  });
  if (!removed.length) return [];
  const uses = [
    ...removed.flatMap((document) => remainingUsesOf(comparison, document)),
    ...requestsFor(comparison, new Set(removed.map(({ file }) => file.path))),
  ];
  // A request knows its own line, so it wins over an old edge.
  const distinct = new Map(uses.map((use) => [`${use.user.symbol.id}\0${use.path}`, use]));
  const gaps = [...distinct]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([, { user, path, line }]) => {
      if (broken.some(({ from, id }) => from === user.symbol.id && id.split('#')[0] === path)) return [];
      const name = posix.basename(path);
      const moved = successorOf(comparison, before.graph.node(path)!)?.file;
      if (user.outgoing.some(({ to }) => to.file === moved || posix.basename(to.file.path) === name)) return [];
      const reason = `uses \`${path}\`, which was removed: check that a library has one of that name`;
      return { file: user.file.path, line, reason };
    });
  return gaps.map((gap) => ({ ...gap, summary: `${counted(gaps.length, 'use')} of a removed file` }));
}

/** The old users of a document whose own code is as it was, or still spells the name of its file. */
function remainingUsesOf(comparison: Comparison, document: GraphNode): DocumentUse[] {
  const { before, after, changes } = comparison;
  const { path } = document.file;
  return directUses(before.graph, [document]).flatMap(({ from, sites }) => {
    const user = successorOf(comparison, from);
    if (!user) return [];
    const { file, startLine, endLine, line } = user.symbol;
    if (before.hash(from.file.path) === after.hash(file)) return { user, path, line: sites[0] ?? line };
    const lines = (after.text(file) ?? '').split('\n').slice(startLine - 1, endLine);
    const naming = lines.findIndex((text) => text.includes(posix.basename(path)));
    if (naming >= 0) return { user, path, line: startLine + naming };
    return changes.some((change) => change.after === user) ? [] : { user, path, line };
  });
}
