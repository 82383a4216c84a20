// Compares the two sides of a change symbol by symbol.
//
// 1. sides.ts builds a snapshot of the workspace for each side, from git.
// 2. fingerprint.ts parses both versions of each changed file, and hashes the header and the body of each symbol. The
//    hashes ignore comments, layout and nested symbols.
// 3. symbol-changes.ts compares the hashes of symbols with the same id, and pairs removed symbols with added ones to
//    find those that moved.
//
// For example, reformatting `total(items)` changes nothing, editing its loop is a `body` change, and adding a parameter
// is a `signature` change. Cutting it from price.ts and pasting it into cart.ts is `moved`, and the new symbol is the
// successor of the old one.

import { remember } from '../../../common/collections';
import { compareText } from '../../../common/order';
import { REPLACEMENT_CHARACTER } from '../../../common/text';
import type { GraphNode } from '../../../graph/graph';
import type { SymbolId } from '../../../graph/model';
import type { Snapshot } from '../../../indexing/snapshot';
import { languageOf } from '../../../languages/registry';
import { UnparsableError } from '../../../syntax/limits';
import { roleOf, type FileRole } from '../../../common/file-roles';
import { isGap } from './documents';
import type { FileFingerprint, Fingerprint } from './fingerprint';
import { linesAround, type Range } from '../../../common/ranges';
import type { ChangedFile, Sides } from './sides';
import { compareSymbols, type SymbolChanges } from './symbol-changes';

export type Fingerprinter = (path: string, text: string) => Promise<FileFingerprint>;

/** The differences between the symbols of the old side and those of the new side. */
export interface Comparison extends Sides, SymbolChanges {
  /** The old side with all its edges. `before` lacks those of untyped code, unless a changed symbol may have lost users. */
  wholeBefore: Snapshot;
  /** The fingerprints of the symbols in the changed files. */
  oldPrints: Map<SymbolId, Fingerprint>;
  newPrints: Map<SymbolId, Fingerprint>;
  /** For each changed file that was parsed, its two sides. */
  parsed: Map<string, { before?: FileFingerprint; after?: FileFingerprint }>;
  unanalysed: { file: string; reason: string }[];
  /** By file, the syntax errors that the change introduced. Symbols that seem removed there may only be hidden. */
  damaged: Map<string, Range[]>;
  /** Set where the question is who still uses a removed symbol. A use that was deleted with it then does not count. */
  hasOnlyRemainingUses?: true;
}

const REASONS: Record<FileRole, string> = {
  lockFile: 'a lock file',
  documentation: 'documentation',
  tooling: 'settings of a development tool',
  configuration: 'configuration',
  other: 'not in a language that is indexed',
};

const LOST_CHARACTERS =
  'only partly analysed: it is not valid UTF-8, so an edit to the characters that cannot be read is not seen';

export async function compareSides(sides: Sides, fingerprint: Fingerprinter): Promise<Comparison> {
  const parsed: Comparison['parsed'] = new Map();
  const damaged = new Map<string, Range[]>();

  /** Returns why the file cannot be trusted, if it cannot. */
  const take = async (file: ChangedFile): Promise<string | undefined> => {
    const reason = whyUnindexed(file, sides);
    if (reason) return reason;
    const print = async (text?: string): Promise<FileFingerprint | undefined> =>
      text === undefined ? undefined : fingerprint(file.path, text);
    const [was, is] = await Promise.all([print(file.before), print(file.after)]);
    parsed.set(file.path, { before: was, after: is });
    const errors = newErrors(file, was?.errors ?? [], is?.errors ?? []);
    if (!errors.length) return hasLostCharacters(file) ? LOST_CHARACTERS : undefined;
    damaged.set(file.path, errors);
    return `only partly analysed: a syntax error at line ${file.after!.slice(0, errors[0]![0]).split('\n').length}`;
  };
  const asReason = (error: unknown): string => {
    if (error instanceof UnparsableError) return `not parsed: ${error.message}`;
    throw error;
  };
  const reasons = await Promise.all(sides.files.map((file) => take(file).catch(asReason)));

  // The threads finish in any order, and which symbols are paired must not depend on it.
  const printsOf = (side: 'before' | 'after'): Map<SymbolId, Fingerprint> =>
    new Map(sides.files.flatMap(({ path }) => [...(parsed.get(path)?.[side]?.symbols ?? [])]));
  const [oldPrints, newPrints] = [printsOf('before'), printsOf('after')];
  const unanalysed = sides.files.flatMap(({ path }, i) => (reasons[i] ? [{ file: path, reason: reasons[i] }] : []));
  const needsOldUsers =
    unanalysed.some(({ file }) => isIndexed(sides.before, file)) ||
    [...oldPrints].some(([id, was]) => mayLoseUsers(was, newPrints.get(id), parsed.has(id)));
  const before = needsOldUsers || sides.before === sides.after ? sides.before : sides.before.withoutValueEdges();
  return {
    ...sides,
    before,
    wholeBefore: sides.before,
    ...compareSymbols({ graph: before.graph, prints: oldPrints }, { graph: sides.after.graph, prints: newPrints }),
    oldPrints,
    newPrints,
    parsed,
    unanalysed,
    damaged: new Map([...damaged].sort(([a], [b]) => compareText(a, b))),
  };
}

/**
 * A symbol that stays and keeps its header has all its users on the new side. A file's header is its imports, which say
 * what it uses and not what uses it.
 */
function mayLoseUsers(was: Fingerprint, is: Fingerprint | undefined, isFile: boolean): boolean {
  return !is || (!isFile && was.header !== is.header);
}

const indexedPaths = new WeakMap<Snapshot, Set<string>>();

/** It does not ask the graph, which would be built for that. */
function isIndexed(side: Snapshot, path: string): boolean {
  return remember(indexedPaths, side, () => new Set(side.files().map((file) => file.path))).has(path);
}

function hasLostCharacters({ before, after }: ChangedFile): boolean {
  return [before, after].every((text) => text?.includes(REPLACEMENT_CHARACTER));
}

/** An error is old if the old side had one on lines with the same text. */
function newErrors({ before = '', after = '' }: ChangedFile, was: readonly Range[], is: readonly Range[]): Range[] {
  const linesOf = (text: string, error: Range): string => text.slice(...linesAround(text, error)).replace(/\s+/g, '');
  const known = new Set(was.map((error) => linesOf(before, error)));
  return is.filter((error) => !known.has(linesOf(after, error)));
}

/** What an old symbol is in the new graph, if it is still there. */
export function successorOf({ successors, after }: Comparison, node: GraphNode): GraphNode | undefined {
  return successors.get(node) ?? after.graph.node(node.symbol.id);
}

/** The path that a file of the new side had on the old side. */
export function oldPathOf({ successors }: Comparison, path: string): string {
  return [...successors].find(([, node]) => node.symbol.id === path)?.[0].symbol.file ?? path;
}

/** The files whose links may differ between the sides, as pairs of file symbols. */
export function relinkedFiles(comparison: Comparison): [before: GraphNode, after: GraphNode][] {
  return comparison.before.graph.files().flatMap((file): [GraphNode, GraphNode][] => {
    const before = comparison.before.graph.node(file.path)!;
    const after = successorOf(comparison, before);
    return after && after.file !== file ? [[before, after]] : [];
  });
}

function whyUnindexed(
  { path, status, special, obstacle, ...text }: ChangedFile,
  { before, after }: Sides,
): string | undefined {
  if (special) return special === 'link' ? 'a symbolic link' : 'a submodule';
  if (obstacle) return obstacle;
  const holders = [...(status === 'added' ? [] : [before]), ...(status === 'removed' ? [] : [after])];
  const lacking = holders.find((side) => !isIndexed(side, path));
  if (!lacking) return undefined;
  const skipped = lacking.skipped.find(({ file }) => file === path);
  if (skipped) return `not indexed: ${skipped.reason}`;
  if (languageOf(path) || !lacking.paths().includes(path)) return 'excluded from the index';
  const role = roleOf(path);
  if (role === 'documentation' && isGap(after, path)) return 'a document that code reads';
  const isBinary = (lacking === before ? text.before : text.after) === undefined;
  return role === 'other' && isBinary ? 'binary, or too large to read' : REASONS[role];
}
