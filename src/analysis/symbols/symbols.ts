import { compareText } from '../../common/order';
import { fileNameOf } from '../../common/strings';
import { FLAG_MASK, kindBits, TEST_CODE } from '../../graph/packed/bits';
import type { GraphNode } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import { languageOf } from '../../languages/registry';
import type { SymbolSummary } from '../impact/model';

export const CALLABLE = kindBits('function', 'method', 'constructor', 'property', 'test');
export const MEMBER = kindBits('method', 'constructor', 'property', 'field');
export const CLASS = kindBits('class');
export const TEST_OR_SUITE = kindBits('test', 'suite');

/** It has a body that runs when it is called. */
export function isCallable(node: GraphNode): boolean {
  return (node.symbolBits & CALLABLE) !== 0;
}

export function isMember(node: GraphNode): boolean {
  return (node.symbolBits & MEMBER) !== 0;
}

export function hasFlag(node: GraphNode, flag: number): boolean {
  // The symbol bits are at hand, while the symbol may have to be unpacked.
  return ((flag > FLAG_MASK ? node.symbol.flags : node.symbolBits) & flag) !== 0;
}

export function isTestCode(node: GraphNode): boolean {
  return (node.symbolBits & TEST_CODE) !== 0;
}

export function isTestOrSuite(node: GraphNode): boolean {
  return (node.symbolBits & TEST_OR_SUITE) !== 0;
}

/**
 * Whether a symbol is declared in a function or a test, where no other code can name it. A member is never local, since
 * it travels with its object.
 */
export function isLocal(node: GraphNode): boolean {
  const { parent } = node;
  return !!parent && !isMember(node) && (isCallable(parent) || isTestOrSuite(parent));
}

/** A private function or method. Private fields do not count: generated accessors and serializers find them by name. */
export function isPrivateCode(node: GraphNode): boolean {
  return hasFlag(node, SymbolFlag.Private) && isCallable(node);
}

export function compareNodes(a: GraphNode, b: GraphNode): number {
  return compareText(a.symbol.id, b.symbol.id);
}

/** The path by which a file is imported: without its extension and, for a folder's index, without its name. */
export function moduleOf(path: string): string {
  const module = path.replace(/\.[^./]*$/, '');
  const slash = module.lastIndexOf('/');
  return slash >= 0 && module.slice(slash + 1) === languageOf(path)?.conventions.folderModule
    ? module.slice(0, slash)
    : module;
}

export function labelOf({ symbol }: GraphNode): string {
  return symbol.kind === 'file' ? fileNameOf(symbol.file) : symbol.id.slice(symbol.file.length + 1);
}

export function summarize(node: GraphNode): SymbolSummary {
  const { id, kind, name, file, line, column, signature } = node.symbol;
  return { id, kind, name, label: labelOf(node), file, line, column, signature, isTest: isTestCode(node) };
}

/** The node and all that it encloses, in source order. */
export function withDescendants(node: GraphNode): GraphNode[] {
  const found: GraphNode[] = [];
  const stack = [node];
  for (let next = stack.pop(); next; next = stack.pop()) {
    found.push(next);
    for (let i = next.children.length - 1; i >= 0; i--) stack.push(next.children[i]!);
  }
  return found;
}

/** The symbols whose lines include this line, outermost first, without the file itself. */
export function enclosing(nodes: readonly GraphNode[], line: number): GraphNode[] {
  return nodes.filter((node) => {
    const { kind, startLine, endLine, otherRanges = [] } = node.symbol;
    if (kind === 'file' || hasFlag(node, SymbolFlag.Assigned)) return false;
    return (startLine <= line && line <= endLine) || otherRanges.some(([from, to]) => from <= line && line <= to);
  });
}
