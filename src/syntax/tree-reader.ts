// There are two ways to copy a tree out of the parser: from its memory, which is fast but depends on private structs,
// and through a cursor, which is public. When a grammar is loaded, both read one sample, and the fast one is used only
// if they agree. So a web-tree-sitter or grammar with another layout costs time, and does not give wrong trees.
import { Parser, type Language, type Tree } from 'web-tree-sitter';
import { readWithCursor } from './cursor-reader';
import { GrammarNames, ProductionTables, type WasmMemory } from './grammar';
import { readFromMemory } from './memory-reader';
import type { SyntaxNode, SyntaxTree } from './node';

export interface TreeReader {
  kind: 'memory' | 'cursor';
  /** A lean tree lacks the brackets, quotes, dots and semicolons that have no field: about a quarter of the nodes. */
  read(tree: Tree, text: string, isLean: boolean): SyntaxTree;
}

/**
 * Most grammars find fields, aliases, a comment and an error in this. The long run of spaces makes a leaf that is too
 * large for tree-sitter's inline form.
 */
const SAMPLE = `x = f(a.b, "é");\n${' '.repeat(300)}\ng(1); // c\n# c\nh(`;
const MAX_SAMPLE_SUBTREES = 10_000;

export function cursorReader(language: Language, names = new GrammarNames(language)): TreeReader {
  return { kind: 'cursor', read: (tree, text, isLean) => readWithCursor(tree, names, text, isLean) };
}

export function chooseTreeReader(language: Language, memory: WasmMemory): TreeReader {
  const names = new GrammarNames(language);
  const cursor = cursorReader(language, names);
  const parser = new Parser().setLanguage(language);
  const sample = parser.parse(SAMPLE)!;
  try {
    const layout = { memory, names, productions: new ProductionTables(language, memory) };
    const fromMemory = readFromMemory(sample, layout, SAMPLE, false, MAX_SAMPLE_SUBTREES);
    if (describeTree(fromMemory) !== describeTree(cursor.read(sample, SAMPLE, false))) return cursor;
    return { kind: 'memory', read: (tree, text, isLean) => readFromMemory(tree, layout, text, isLean) };
  } catch {
    // With another layout, an address or a length may be out of range.
    return cursor;
  } finally {
    sample.delete();
    parser.delete();
  }
}

function describeTree({ root, errors }: SyntaxTree): string {
  const describe = ({ type, field, start, end, isNamed, isExtra, parts }: SyntaxNode): unknown[] => {
    return [type, field, start, end, isNamed, isExtra, parts.map(describe)];
  };
  return JSON.stringify([describe(root), errors]);
}
