// Follows the origin of an open question through edits, with no help from git.
//
// The asker keeps a *sighting* of each target: its id, and the text of its file when it was last there. When the id is no
// longer in the graph, that text is the old side of a comparison, which tells three cases apart:
//
// - The file is half typed, and the declaration is only hidden. The asker waits.
// - The symbol was renamed or moved. Its successor becomes the target.
// - It was deleted.
//
// In the last two cases other code may still use the old name. `changeOfGone` finds that code as a review would.
import { UserError } from '../../common/errors';
import { isWithin, type Range } from '../../common/ranges';
import { offsetsOfWord } from '../../common/words';
import { siteAt } from '../../facts/positions';
import type { GraphNode } from '../../graph/graph';
import type { Place, SymbolId } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import { withDescendants } from '../symbols/symbols';
import { resolveTarget } from '../targets/targets';
import { compareSides, type Comparison, type Fingerprinter } from './compare/comparison';
import { NO_CODE } from './compare/fingerprint';
import type { ChangedFile } from './compare/sides';
import { AnalysedChange } from './review';

/** A target as it was last seen. `text` is not masked, so a sighting is only ever handed back to the engine. */
export interface Sighting {
  target: string;
  id: SymbolId;
  file: string;
  text: string;
  /** The copies that it had elsewhere already. None of them is where it moved to. */
  copies: SymbolId[];
}

/** Origins that are gone, and the symbols that some of them became. */
export interface Gone {
  sightings: Sighting[];
  successors: SymbolId[];
}

/** What became of a question's targets. The next request passes it back. */
export interface Whereabouts {
  sightings: Sighting[];
  /** Set while half-typed code at this place hides an origin. Nothing else is then updated. */
  waitingAt?: Place;
  /** The targets that were renamed or moved since the last request. */
  renamed: { target: string; from: SymbolId; to: SymbolId }[];
  deleted: Sighting[];
  /** The earlier names of renamed origins, for as long as code uses them. */
  formerNames: Sighting[];
  /** Whether any code is known to use a deleted origin or a former name. */
  isStillUsed: boolean;
}

/** Undefined for a target that is not one symbol or file, such as a folder. */
export function sightingOf(snapshot: Snapshot, target: string): Sighting | undefined {
  const node = snapshot.graph.node(target) ?? symbolMeantBy(snapshot, target);
  const text = node && snapshot.text(node.symbol.file);
  if (!node || text === undefined) return undefined;
  const copies = copiesOf(snapshot, node, snapshot).map(({ symbol }) => symbol.id);
  return { target, id: node.symbol.id, file: node.symbol.file, text, copies };
}

/** A route is not missing just because its handler has another name. */
export function isMissing(snapshot: Snapshot, { target, id, file }: Sighting): boolean {
  const isOnlyUnindexed = !snapshot.graph.file(file) && snapshot.text(file) !== undefined;
  return !snapshot.graph.node(id) && !isOnlyUnindexed && (target === id || !symbolMeantBy(snapshot, target));
}

function symbolMeantBy(snapshot: Snapshot, target: string): GraphNode | undefined {
  try {
    const [first] = resolveTarget(snapshot, target);
    return first?.parent && first;
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}

/** Compares the workspace with what it would be if these files had their sighted text. The first sighting of a file counts. */
export async function compareWithSighted(
  after: Snapshot,
  sightings: readonly Sighting[],
  fingerprint: Fingerprinter,
): Promise<Comparison> {
  const contents = new Map(sightings.toReversed().map(({ file, text }) => [file, { text }]));
  const files = [...contents.keys()].sort().map((path): ChangedFile => {
    const text = after.text(path);
    const status = text === undefined ? 'removed' : 'modified';
    return { path, status, before: contents.get(path)!.text, after: text, special: undefined };
  });
  return compareSides({ before: await after.withFiles(contents), after, files }, fingerprint);
}

/** What became of a missing symbol. Neither field is set if it was deleted. */
export function fateOf(comparison: Comparison, sighting: Sighting): { waitingAt?: Place; successor?: SymbolId } {
  const { before, after, damaged, successors } = comparison;
  const { file, id, copies } = sighting;
  const waitingAt = (offset: number): { waitingAt: Place } => ({
    waitingAt: { file, line: siteAt(after.facts(file)!.lineStarts, offset).line },
  });
  const error = damaged.get(file)?.[0];
  if (error) return waitingAt(error[0]);
  const node = before.graph.node(id);
  if (!node) return {};
  if (successors.has(node)) return { successor: successors.get(node)!.symbol.id };

  // A method goes missing with its class, so the outermost missing declaration decides.
  let outermost = node;
  while (outermost.parent?.parent && !after.graph.node(outermost.parent.symbol.id)) outermost = outermost.parent;
  const swallowedAt = offsetOfSwallowed(comparison, outermost);
  if (swallowedAt !== undefined) return waitingAt(swallowedAt);
  const renamed = onlyOne(renamesOf(comparison, outermost));
  const successor = renamed
    ? after.graph.node(renamed.symbol.id + id.slice(outermost.symbol.id.length))
    : onlyOne(copiesOf(before, node, after).filter(({ symbol }) => !copies.includes(symbol.id)));
  return { successor: successor?.symbol.id };
}

function onlyOne<T>(candidates: readonly T[]): T | undefined {
  return candidates.length === 1 ? candidates[0] : undefined;
}

/**
 * Where a declaration's header still stands although it declares nothing. Half-typed code can do that with no syntax
 * error: `const half =` on the line above turns a function into an expression.
 */
function offsetOfSwallowed({ before, after, parsed }: Comparison, node: GraphNode): number | undefined {
  const { file } = node.symbol;
  const sides = parsed.get(file);
  if (!node.parent || !sides?.before || !sides.after) return undefined;
  const [span] = before.facts(file)!.symbols[node.index]!.spans;
  const header = span ? before.text(file)!.slice(span.start, span.bodyStart).trim() : '';
  const offsetsIn = (side: Snapshot, comments: Range[]): number[] =>
    offsetsOfWord(side.text(file)!, header).filter((offset) => !isWithin(comments, offset));
  const offsets = offsetsIn(after, sides.after.comments);
  return offsets.length >= offsetsIn(before, sides.before.comments).length ? offsets[0] : undefined;
}

/** The new symbols beside an old one that have its body, or its whole text but for the name. */
function renamesOf({ before, after, changes, oldPrints, newPrints }: Comparison, old: GraphNode): GraphNode[] {
  const body = oldPrints.get(old.symbol.id)?.body ?? NO_CODE;
  const isRename = (node: GraphNode): boolean => {
    const { id, kind, name } = node.symbol;
    if (kind !== old.symbol.kind || node.parent?.symbol.id !== old.parent?.symbol.id) return false;
    if (body !== NO_CODE && !old.children.length && newPrints.get(id)?.body === body) return true;
    // Uses of the name inside the declaration may or may not have been renamed with it.
    const withoutNames = (text: string): string =>
      text.replace(/[\p{L}\p{N}_$#]+/gu, (word) => (word === name || word === old.symbol.name ? '' : word));
    return withoutNames(sourceOf(before, old)) === withoutNames(sourceOf(after, node));
  };
  return changes.flatMap(({ change, after: node }) => (change === 'added' && isRename(node!) ? [node!] : []));
}

/** The files with the same text, or the symbols in other files with the same name and text. */
function copiesOf(holder: Snapshot, node: GraphNode, within: Snapshot): GraphNode[] {
  const { file, name, kind } = node.symbol;
  if (!node.parent) {
    const hash = holder.hash(file);
    const files = within.graph.files().filter(({ path }) => path !== file && within.hash(path) === hash);
    return files.map(({ path }) => within.graph.node(path)!);
  }
  const source = sourceOf(holder, node);
  const lineCount = ({ symbol }: GraphNode): number => symbol.endLine - symbol.line;
  return within.graph
    .named(name)
    .filter((each) => each.symbol.file !== file && each.symbol.kind === kind && lineCount(each) === lineCount(node))
    .filter((each) => each.symbol.signature === node.symbol.signature && sourceOf(within, each) === source);
}

function sourceOf(snapshot: Snapshot, { symbol, index }: GraphNode): string {
  const text = snapshot.text(symbol.file) ?? '';
  const spans = snapshot.facts(symbol.file)?.symbols[index]?.spans ?? [];
  return spans.map(({ start, end }) => text.slice(start, end)).join('\n');
}

/** The loss of these origins as a change, without the other edits to their files. */
export function changeOfGone(comparison: Comparison, { sightings, successors }: Gone): AnalysedChange {
  const within = ({ graph }: Snapshot, ids: SymbolId[]): GraphNode[] =>
    ids.flatMap((id) => graph.node(id) ?? []).flatMap(withDescendants);
  const ids = sightings.map(({ id }) => id);
  const nodes = new Set([...within(comparison.before, ids), ...within(comparison.after, successors)]);
  // A member cannot be put back into the graph without the class that was removed with it.
  for (const node of nodes)
    if (node.parent && !comparison.after.graph.node(node.parent.symbol.id)) nodes.add(node.parent);
  const changes = comparison.changes.filter(({ before, after }) => nodes.has(before!) || nodes.has(after!));
  const scope = { description: 'the code against what it was before the origin went', outsideRoot: 0 };
  return new AnalysedChange({ ...comparison, changes, hasOnlyRemainingUses: true }, scope);
}

export function isStillUsed({ snapshot, broken }: AnalysedChange, { id }: Sighting): boolean {
  const node = snapshot.graph.node(id);
  const own = new Set(node ? withDescendants(node) : []);
  return (
    broken.some((use) => use.id === id) || [...own].some(({ incoming }) => incoming.some(({ from }) => !own.has(from)))
  );
}
