// Where the search for broken uses cannot be made, although the change may have broken something. A gate must not pass these.
import { posix } from 'node:path';
import { groupBy } from '../../../common/collections';
import { isInFixtureFolder, isInTestFolder } from '../../../common/file-roles';
import { compareText } from '../../../common/order';
import { fileNameOf } from '../../../common/strings';
import type { GraphNode } from '../../../graph/graph';
import type { Gap, LinkedFile, UnresolvedUse } from '../../../graph/model';
import { exposureOf } from '../../gaps/exposure';
import { labelOf, moduleOf } from '../../symbols/symbols';
import { listed } from '../../wording';
import { lineAt } from '../../../facts/positions';
import { hostLanguageOf } from '../../../documents/registry';
import { languageOf, sharePlatform } from '../../../languages/registry';
import { suiteOf } from '../../../languages/test-suite';
import type { Comparison } from '../compare/comparison';
import type { Damage, DamagedFile } from './damage';
import { keptLines } from '../compare/line-map';
import { linesAround, type Range } from '../../../common/ranges';
import type { ChangedFile } from '../compare/sides';
import { identifiersIn, offsetsOfWord } from '../../../common/words';

const MAX_NAMES = 3;
/** An edit to a longer line, as in a minified file, says nothing about which of its names changed. */
const LONG_LINE = 1000;

/** A symbol whose uses cannot be checked, because of something in `file`. */
export interface Obstacle {
  file: string;
  name: string;
}

/**
 * Returns one gap for each file that could not be checked. `obstacles` are those that the checks themselves met, and
 * `uncertain` are the uses that they could not judge.
 */
export function findUnchecked(
  comparison: Comparison,
  damage: Damage,
  obstacles: readonly Obstacle[],
  uncertain: readonly Gap[],
): Gap[] {
  const hidden = comparison.files.flatMap((file) => {
    if (file.obstacle) return [];
    const damaged = damage.files.get(file.path);
    const symbols = [...(damaged ? hiddenByErrors(comparison, damaged) : []), ...droppedFromIndex(comparison, file)];
    return [...symbols.map(labelOf), ...editedUnseen(comparison, file)].map((name) => ({ file: file.path, name }));
  });
  const causes = Array.from(
    groupBy([...hidden, ...obstacles], ({ file }) => file),
    ([file, inFile]): Gap => {
      const names = listed([...new Set(inFile.map(({ name }) => `\`${name}\``))], MAX_NAMES);
      const { cause, line, advice = '' } = causeIn(comparison, file);
      return { file, ...(line && { line }), reason: `${cause}, so the uses of ${names} cannot be checked${advice}` };
    },
  );
  for (const file of comparison.damaged.keys()) {
    if (causes.some((cause) => cause.file === file) || !mayStopLoading(comparison, file)) continue;
    const reason = 'there is a new syntax error, so the file may no longer load or compile';
    causes.push({ file, line: causeIn(comparison, file).line, reason });
  }
  for (const { path, obstacle } of comparison.files) {
    const isIncluded = (): boolean => [comparison.before, comparison.after].some((side) => side.paths().includes(path));
    if (!obstacle || !languageOf(path) || !isIncluded() || causes.some(({ file }) => file === path)) continue;
    causes.push({ file: path, reason: `${obstacle}, so the uses of what it declares cannot be checked` });
  }
  const { folders, skipped } = comparison.after;
  const unread = [...folders.others, ...folders.leftOut.map(({ file }) => file)];
  for (const { file, reason } of comparison.files.length ? skipped : [])
    if (unread.includes(file))
      causes.push({ file, reason: `${reason}, so its uses of what changed cannot be checked` });
  for (const gap of uncertain) if (!causes.some(({ file }) => file === gap.file)) causes.push(gap);
  return causes.sort((a, b) => compareText(a.file, b.file));
}

/** Whether a file with a new syntax error had none before, and something imports, runs or compiles it. */
function mayStopLoading({ before, after, parsed }: Comparison, path: string): boolean {
  const language = hostLanguageOf(path);
  if (parsed.get(path)!.before?.errors.length) return false;
  if (language.constructs.beyondGrammar?.test(after.text(path)!)) return false;
  const isImportedIn = ({ graph }: Comparison['after']): boolean =>
    graph
      .nodesIn(path)
      .some(({ incoming }) => incoming.some(({ kind, from }) => kind === 'imports' && from.file.path !== path));
  if (isImportedIn(after)) return true;
  if (isInFixtureFolder(path)) return false;
  const suite = suiteOf(after);
  if (suite.has(path) || suite.runAfter(path).length) return true;
  // A file that lies among tests without being a test may be a sample of invalid code.
  if (isInTestFolder(path)) return false;
  if (language.traits.isCheckedBeforeRunning) return true;
  return [before, after].some(
    (side) =>
      side.facts(path)?.references.some(({ role, from }) => role === 'call' && !from.index) ||
      side.graph.nodesIn(path).some((node) => exposureOf(side, node)),
  );
}

function causeIn(
  { after, before, damaged, parsed, unanalysed }: Comparison,
  path: string,
): { cause: string; line?: number; advice?: string } {
  const sides = parsed.get(path);
  const [error] = damaged.get(path) ?? sides?.after?.errors ?? [];
  if (error) return { cause: 'there is a syntax error', line: lineAt(after.facts(path)!.lineStarts, error[0]) };
  if (sides) return { cause: 'the old version has a syntax error' };
  const skipped = [...after.skipped, ...before.skipped].find(({ file }) => file === path);
  return {
    cause: `the file is not indexed (${(skipped ?? unanalysed.find(({ file }) => file === path))?.reason})`,
    advice: '. If it is generated, add it to `exclude` in .blast-radius.json, in a change of its own',
  };
}

/** The symbols whose declarations the syntax errors hid or garbled, and the changed symbols whose uses they hid. */
function hiddenByErrors(comparison: Comparison, file: DamagedFile): GraphNode[] {
  return comparison.changes.flatMap(({ change, before, after }) => {
    if (!before?.parent || change === 'body') return [];
    const { name } = before.symbol;
    if (before.incoming.some(({ from }) => from.symbol.file === file.path) && file.hasUnparsed(name)) return [before];
    if ((after ?? before).symbol.file !== file.path) return [];
    const isHidden = after && change === 'signature' ? file.spoilsHeaderOf(after) : file.mayDeclare(name);
    return isHidden && before.symbol.file === file.path && isStillUsed(comparison, before) ? [before] : [];
  });
}

/** The symbols of a file that is still there, but is now past a limit or cannot be read. */
function droppedFromIndex(comparison: Comparison, { path, status }: ChangedFile): GraphNode[] {
  if (status === 'removed' || comparison.parsed.has(path)) return [];
  const isUsedElsewhere = (node: GraphNode): boolean => isStillUsed(comparison, node, path);
  return comparison.before.graph.nodesIn(path).slice(1).filter(isUsedElsewhere);
}

/** Whether an old user of the symbol is in a file that still has its name. */
function isStillUsed({ after, successors, before }: Comparison, node: GraphNode, exceptIn?: string): boolean {
  const isInside = (each: GraphNode | undefined): boolean => !!each && (each === node || isInside(each.parent));
  const files = new Set(node.incoming.filter(({ from }) => !isInside(from)).map(({ from }) => from.symbol.file));
  return [...files].some((path) => {
    if (path === exceptIn) return false;
    if (before.hash(path) === after.hash(path)) return true;
    const text = after.text(successors.get(before.graph.node(path)!)?.symbol.file ?? path) ?? '';
    const { name, kind } = node.symbol;
    // In the symbol's own file, one mention is the declaration.
    const declarations = Number(path === node.symbol.file);
    return offsetsOfWord(text, kind === 'constructor' ? node.parent!.symbol.name : name).length > declarations;
  });
}

/**
 * The names that an edit to unparsed text may have changed. Such text has no old symbols to compare, so these are the
 * words on its old lines that no indexed file declares, and that the file's likely users leave unresolved.
 */
function editedUnseen(comparison: Comparison, file: ChangedFile): string[] {
  const { before, after, parsed } = comparison;
  const { path, status } = file;
  const isSkipped = before.skipped.some((each) => each.file === path) && !before.graph.file(path);
  const errors = parsed.get(path)?.before?.errors ?? [];
  if (status === 'added' || (!isSkipped && !errors.length)) return [];
  const edited = file.before === undefined ? undefined : editedWords(file, isSkipped ? undefined : errors);
  if (edited?.size === 0) return [];
  const isUnseen = (name: string): boolean => !before.graph.named(name).length && !after.graph.named(name).length;
  const uses = after.files().flatMap((user) => unresolvedUsesOf(comparison, user, path));
  return [...new Set(uses.map(({ name }) => name))].filter((name) => (edited?.has(name) ?? true) && isUnseen(name));
}

/** The words on the old lines that the change did not keep, in the `errors` if those are given. */
function editedWords({ before = '', after = '' }: ChangedFile, errors: readonly Range[] | undefined): Set<string> {
  const kept = keptLines(before, after);
  const remaining = new Set(identifiersIn(after));
  const words = new Set<string>();
  let start = 0;
  for (const [index, line] of before.split('\n').entries()) {
    const [from, to] = linesAround(before, [start, start]);
    start += line.length + 1;
    if (kept.has(index + 1)) continue;
    const pieces = errors?.map(([first, last]) =>
      first < to && from < last ? before.slice(Math.max(first, from), Math.min(last, to)) : '',
    );
    for (const word of identifiersIn(pieces?.join(' ') ?? line)) {
      if (line.length <= LONG_LINE || !remaining.has(word)) words.add(word);
    }
  }
  return words;
}

/** The unresolved names in `user` that may come from the file at `path`: by an import, or because they share a package. */
function unresolvedUsesOf({ after }: Comparison, user: LinkedFile, path: string): readonly UnresolvedUse[] {
  const language = languageOf(path);
  if (user.path === path || !language || !sharePlatform(user, { language: language.id })) return [];
  const stem = identifiersIn(fileNameOf(moduleOf(path)))[0] ?? '';
  const mentions = (text = ''): boolean => offsetsOfWord(text, stem).length > 0;
  const importsFile =
    user.edges.some(({ kind, to }) => kind === 'imports' && to === path) ||
    user.blindSpots.some(({ kind, reason }) => kind === 'unresolvedImport' && mentions(reason));
  if (importsFile) return user.unresolved;
  if (!language.rules.modules.importsByUse) return [];
  if (posix.dirname(user.path) === posix.dirname(path)) return user.unresolved.filter(({ isMember }) => !isMember);
  const isInPackage = ({ kind, to }: LinkedFile['edges'][number]): boolean =>
    kind === 'imports' && after.graph.file(to) !== undefined && posix.dirname(to) === posix.dirname(path);
  return user.edges.some(isInPackage) ? user.unresolved : [];
}
