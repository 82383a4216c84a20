// Resolves what a user typed to the symbols that it means. A near miss is an error, and never an answer about another
// symbol.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../common/errors';
import { isAtOrBelow, realPathOf, type Folders } from '../../common/folders';
import { NEXT_STEPS } from '../../common/next-steps';
import type { Graph, GraphNode } from '../../graph/graph';
import { toSites, type Site } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import { looksLikeRoute, seedsOfEntry } from '../entries/all';
import { answersTo, dotted, symbolsNamed } from './names';
import { definitionsOf, otherPartsOf } from '../symbols/relations';
import { nearNames, nearPaths } from './search';
import { seedsOf } from './seeds';
import { compareNodes, enclosing, isCallable, isTestCode } from '../symbols/symbols';
import { counted } from '../wording';

const MAX_CANDIDATES = 20;
const FILE_AND_LINES = /^(.+?):(\d+)(?::\d+|-(\d+))?$/;

/** The seeds of these targets, each once. */
export function resolveSeeds(snapshot: Snapshot, targets: readonly string[], cwd?: string): GraphNode[] {
  if (!targets.length) throw new UserError('Name a target: a symbol, a file, a folder or file:line.');
  return [...new Set(targets.flatMap((target) => resolveTarget(snapshot, target, cwd)))];
}

/** The seeds of one target. The first is the symbol that it names, or a file's own. */
export function resolveTarget(snapshot: Snapshot, target: string, cwd?: string): GraphNode[] {
  const { graph } = snapshot;
  if (!target.trim()) throw new UserError('A target is empty. Name a symbol, a file, a folder or file:line.');
  const pathsFor = (text: string): string[] => candidatePaths(snapshot.folders, text, cwd);

  const atPath = seedsAtPath(snapshot, target, pathsFor);
  if (atPath) return atPath;
  const ofEntry = seedsOfEntry(graph, target);
  if (ofEntry.length) return [...new Set(ofEntry)];
  const named = symbolsNamed(graph, target);
  if (named.length) return seedsOf(onlyOne(named, target));
  // Last, so that the class `Cart` is never taken for the folder `cart`.
  const inOtherCase = seedsAtPath(snapshot, target, (text) => pathsAsOnDisk(snapshot.folders, text, cwd));
  if (inOtherCase) return inOtherCase;
  if (looksLikeRoute(target))
    throw new UserError(`No route "${target}" is known. ${NEXT_STEPS.listEntries.commandLine}`);
  const pathPart = FILE_AND_LINES.exec(target)?.[1] ?? target.replace(/#.*/s, '');
  throw unknownTarget(snapshot, target, pathPart, pathsFor(pathPart));
}

/** The seeds of a target that starts with a path. `pathsFor` gives the workspace paths that a spelling may mean. */
function seedsAtPath(
  snapshot: Snapshot,
  target: string,
  pathsFor: (text: string) => string[],
): GraphNode[] | undefined {
  const { graph } = snapshot;
  for (const candidate of pathsFor(target)) {
    if (graph.file(candidate)) return [...graph.nodesIn(candidate)];
    const files = graph.node(target)?.parent ? [] : filesUnder(snapshot, candidate);
    if (files.length) return files.flatMap((file) => graph.nodesIn(file));
  }
  // A path may hold a `#` too, so each is tried as the separator.
  for (const { index } of target.matchAll(/#/g)) {
    const file = pathsFor(target.slice(0, index)).find((candidate) => graph.file(candidate));
    if (file) return seedsOf(symbolIn(graph, file, target.slice(index + 1), target));
  }
  const [, filePart, line, lastLine] = FILE_AND_LINES.exec(target) ?? [];
  const file = filePart && pathsFor(filePart).find((candidate) => graph.file(candidate));
  if (file && lastLine) return seedsInLines(graph, file, Number(line), Number(lastLine));
  if (file) return seedsAtLine(graph, file, Number(line), target);
  return undefined;
}

/** Where the file system ignores letter case, as on Windows and macOS, these are the paths as it spells them. */
function pathsAsOnDisk(folders: Folders, text: string, cwd: string | undefined): string[] {
  const folded = (candidate: string): string => candidate.normalize().toLowerCase();
  return candidatePaths(folders, text, cwd).flatMap((candidate) => {
    const real = folders.pathOfReal(realPathOf(folders.absolute(candidate)));
    return real !== undefined && folded(real) === folded(candidate) ? real : [];
  });
}

/** The paths that a text may mean, relative to the root: first as read from the current folder, then from the root. */
function candidatePaths(folders: Folders, text: string, cwd: string | undefined): string[] {
  const paths = [cwd ?? folders.root, folders.root].flatMap((base) =>
    [text, text.replaceAll('\\', '/')]
      .map((spelling) => path.resolve(base, spelling))
      .map((absolute) => folders.pathOf(absolute) ?? folders.pathOfReal(realPathOf(absolute))),
  );
  return [...new Set(paths.filter((candidate) => candidate !== undefined))];
}

function filesUnder({ graph }: Snapshot, folder: string): string[] {
  return graph
    .files()
    .map((file) => file.path)
    .filter((file) => isAtOrBelow(file, folder))
    .sort();
}

function symbolIn(graph: Graph, file: string, name: string, target: string): GraphNode {
  const exact = graph.node(`${file}#${name}`);
  if (exact) return exact;
  const answering = (spelling: string): GraphNode[] =>
    graph.nodesIn(file).filter((node) => node.parent && answersTo(node, spelling));
  const candidates = answering(answering(name).length ? name : dotted(name));
  if (candidates.length) return onlyOne(candidates, target);
  throw withSuggestions(`${file} declares nothing named "${name}".`, nearNames(graph.nodesIn(file), name));
}

function requireLine({ symbol: { file, endLine } }: GraphNode, line: number): void {
  if (line < 1 || line > endLine)
    throw new UserError(`${file} has no line ${line}: it has ${counted(endLine, 'line')}.`);
}

/**
 * The seeds in a range of lines. The space between members does not select their class, and the space between functions
 * does not select the file's top-level code.
 */
function seedsInLines(graph: Graph, file: string, first: number, last: number): GraphNode[] {
  const nodes = graph.nodesIn(file);
  for (const line of [first, last]) requireLine(nodes[0]!, line);
  if (first > last) throw new UserError(`The lines ${first}-${last} of ${file} end before they start.`);
  const isWithin = ({ line }: Site): boolean => first <= line && line <= last;
  const innermost = new Set<GraphNode>();
  for (let line = first; line <= last; line++) innermost.add(enclosing(nodes, line).at(-1) ?? nodes[0]!);
  const hasCodeThere = (node: GraphNode): boolean =>
    (!!node.parent &&
      (isWithin(node.symbol) || (innermost.has(node) && (isCallable(node) || !node.children.length)))) ||
    (innermost.has(node) && node.outgoing.some(({ sites }) => toSites(sites).some(isWithin)));
  const found = nodes.some(hasCodeThere) ? nodes.filter(hasCodeThere) : [...innermost];
  return [...new Set(found.flatMap((node) => (node.parent ? seedsOf(node) : node)))];
}

function seedsAtLine(graph: Graph, file: string, line: number, target: string): GraphNode[] {
  const nodes = graph.nodesIn(file);
  requireLine(nodes[0]!, line);
  const around = enclosing(nodes, line);
  if (!around.length) return [nodes[0]!];
  // The line that names a function means the function, not a parameter's field or default that is declared beside it.
  const named = around.filter((node) => isCallable(node) && node.symbol.line === line);
  const candidates = named.length ? named.filter((node) => !named.includes(node.parent!)) : around;
  const parents = new Set(candidates.map((node) => node.parent));
  const innermost = candidates.filter((node) => !parents.has(node));
  const [first] = innermost;
  const sharedParent = innermost.length > 1 && innermost.every((node) => node.parent === first!.parent);
  // Several members on one line, as in `enum Side { Left, Right }`, mean what holds them.
  if (sharedParent && first!.parent!.parent && !named.length) return seedsOf(first!.parent!);
  return seedsOf(onlyOne(innermost, target));
}

function onlyOne(matches: readonly GraphNode[], target: string): GraphNode {
  const isLaterPart = (node: GraphNode): boolean =>
    otherPartsOf(node).some((part) => compareNodes(part, node) < 0 && matches.includes(part));
  // A prototype gives way to its one definition, and stands for several, as on several platforms.
  const redundant = matches.flatMap((node) => {
    const definitions = definitionsOf(node).filter((each) => matches.includes(each));
    return definitions.length === 1 ? node : definitions;
  });
  const candidates = matches.filter((node) => !isLaterPart(node) && !redundant.includes(node));
  if (candidates.length === 1) return candidates[0]!;
  const lines = candidates
    .toSorted((a, b) => Number(isTestCode(a)) - Number(isTestCode(b)) || compareNodes(a, b))
    .slice(0, MAX_CANDIDATES)
    .map(({ symbol }) => `  ${symbol.id}  (${symbol.kind}, line ${symbol.line})`);
  if (candidates.length > MAX_CANDIDATES) lines.push(`  and ${candidates.length - MAX_CANDIDATES} more`);
  throw new UserError(`"${target}" is ambiguous. Name one of these:\n${lines.join('\n')}`);
}

function unknownTarget(snapshot: Snapshot, target: string, pathPart: string, paths: readonly string[]): UserError {
  const skipped = snapshot.skipped.find(({ file }) => paths.includes(file));
  if (skipped) return new UserError(`${skipped.file} is not indexed: ${skipped.reason}.`);
  if (!snapshot.graph.files().length) return new UserError(`There are no source files to index in ${snapshot.root}.`);
  const existing = paths.find((candidate) => fs.existsSync(path.join(snapshot.root, candidate)));
  if (existing !== undefined) {
    return new UserError(`Nothing in ${existing} is indexed: it is ignored, excluded, or not in a supported language.`);
  }
  const others = snapshot.folders.others.length ? ', and the other folders' : '';
  if (!paths.length) return new UserError(`${pathPart} is outside the root, ${snapshot.root}${others}.`);
  const files = nearPaths(snapshot.graph, pathPart);
  // `Cart#total` is a name; `cart.ts#total` and `cart:12` are places.
  if (/[\\/]|\.[a-z]+#|:\d+(-\d+)?$/.test(target))
    return withSuggestions(`There is no file or folder ${pathPart}.`, files);
  const names = nearNames(snapshot.graph.nodes(), dotted(target));
  return withSuggestions(`No symbol, file or folder is named "${target}".`, [...names, ...files].slice(0, 5));
}

function withSuggestions(message: string, suggestions: readonly string[]): UserError {
  const lines = suggestions.map((suggestion) => `\n  ${suggestion}`).join('');
  return new UserError(lines ? `${message} Did you mean:${lines}` : message);
}
