// Copies a syntax tree by reading tree-sitter's `Subtree` structs straight from its WebAssembly memory. Through a cursor,
// the copy takes longer than the parse, and a cold index about a third longer.
//
// The structs are tree-sitter's private business, so this reader is used only after `tree-reader.ts` has checked it
// against a cursor. The layout below is that of the pinned web-tree-sitter (`subtree.h` in tree-sitter's source).
//
// tree-sitter stores more nodes than it shows. A hidden subtree (a rule whose name starts with `_`, or a repetition) is
// left out, and its children go to the nearest visible ancestor. A child's field and alias are not stored with it, but
// looked up by its parent's production and its position there. Positions are not stored either: they are the running
// sum of each leaf's padding and size.
import type { Tree } from 'web-tree-sitter';
import type { GrammarNames, ProductionTables, WasmMemory } from './grammar';
import { MAX_NESTING, tooDeep } from './limits';
import { SyntaxNode, type SyntaxTree } from './node';

/**
 * A subtree is two words. If the first is odd, they describe a small leaf: flags and symbol, then padding and size in
 * the upper bytes of the second. Otherwise the first points at a record, and the children lie just before that.
 */
const SUBTREE_WORDS = 2;
const Leaf = { Visible: 1 << 1, Extra: 1 << 3, Missing: 1 << 5 } as const;
/** Offsets in words. Lengths are in bytes, two to a UTF-16 unit. */
const Word = { Padding: 1, Size: 4, ChildCount: 9, Symbol: 10, Flags: 11, Production: 16 } as const;
const Flag = { Visible: 1 << 0, Extra: 1 << 2, Missing: 1 << 9 } as const;
const ERROR_SYMBOL = 0xffff;

/** A subtree whose children are being read. The children of a hidden one belong to its nearest visible ancestor. */
class Level {
  /** Addresses of the next child and of the end of the children. */
  next = 0;
  end = 0;
  /** Of the next child that is not an extra, in the grammar's tables; negative if the production has no entries. */
  slot = 0;
  /** The field of a hidden subtree, for the children that have none of their own. */
  field = 0;
  /** Where this subtree's parts begin on the stack of parts; negative if it is hidden. */
  firstPart = 0;
}

const levels: Level[] = [];

/** Gives `node` the parts that lie on the stack from `from` to `to`. */
function adopt(node: SyntaxNode, stack: readonly SyntaxNode[], from: number, to: number): void {
  if (from === to) return;
  const parts = new Array<SyntaxNode>(to - from);
  let count = 0;
  for (let i = from; i < to; i++) {
    const part = (parts[i - from] = stack[i]!);
    if (part.isNamed && !part.isExtra) count++;
  }
  node.parts = parts;
  if (count === parts.length) {
    node.children = parts;
  } else if (count) {
    const children = new Array<SyntaxNode>(count);
    for (let i = to - 1; count; i--) if (stack[i]!.isNamed && !stack[i]!.isExtra) children[--count] = stack[i]!;
    node.children = children;
  }
}

export interface MemoryLayout {
  memory: WasmMemory;
  names: GrammarNames;
  productions: ProductionTables;
}

/** Throws after `maxSubtrees`, which bounds the walk while it is unproven that the memory holds a tree at all. */
export function readFromMemory(
  tree: Tree,
  { memory, names, productions }: MemoryLayout,
  text: string,
  isLean: boolean,
  maxSubtrees = Infinity,
): SyntaxTree {
  const { types, isNamed, isPunctuation, fieldNames } = names;
  const { aliases, fields, slotsPerProduction } = productions;
  const rootAddress = tree.rootNode.id >> 2;
  const words = new Int32Array(memory.buffer);
  const errors: number[] = [];
  const stack: SyntaxNode[] = [];
  let stackSize = 0;
  let parent: SyntaxNode | undefined;
  let nesting = 0;
  /** The end of the last leaf. A subtree's padding is that of its first leaf. */
  let position = 0;
  let depth = 0;
  let subtrees = 0;
  let level = Object.assign((levels[0] ??= new Level()), {
    next: rootAddress,
    end: rootAddress + SUBTREE_WORDS,
    slot: -1,
  });

  for (;;) {
    if (level.next === level.end) {
      if (!depth) return { root: stack[0]!, text, errors };
      if (level.firstPart >= 0) {
        adopt(parent!, stack, level.firstPart, stackSize);
        stackSize = level.firstPart;
        parent = parent!.parent;
        nesting--;
      }
      level = levels[--depth]!;
      continue;
    }

    if (++subtrees > maxSubtrees) throw new RangeError('The tree has more subtrees than its text allows.');
    const head = words[level.next]!;
    const isLeaf = (head & 1) !== 0;
    const record = head >> 2;
    const flags = isLeaf ? head : words[record + Word.Flags]!;
    const start = position + (isLeaf ? (words[level.next + 1]! >> 16) & 0xff : words[record + Word.Padding]!);
    const end = start + (isLeaf ? words[level.next + 1]! >>> 24 : words[record + Word.Size]!);
    const isExtra = (flags & (isLeaf ? Leaf.Extra : Flag.Extra)) !== 0;
    const slot = isExtra || level.slot < 0 ? -1 : level.slot++;
    const alias = slot < 0 ? 0 : aliases[slot]!;
    const field = isExtra ? 0 : (slot < 0 ? 0 : fields[slot]!) || level.field;
    const isVisible = alias !== 0 || depth === 0 || (flags & (isLeaf ? Leaf.Visible : Flag.Visible)) !== 0;
    const symbol = alias || (isLeaf ? (head >> 8) & 0xff : words[record + Word.Symbol]! & 0xffff);
    const isError = symbol === ERROR_SYMBOL;
    level.next += SUBTREE_WORDS;

    const childCount = isLeaf ? 0 : words[record + Word.ChildCount]!;
    if (isVisible && (isError || flags & (isLeaf ? Leaf.Missing : Flag.Missing))) errors.push(start >> 1);
    if (isVisible && !(isLean && !field && !childCount && !isError && isPunctuation[symbol])) {
      const type = isError ? 'ERROR' : types[symbol]!;
      const named = isError || isNamed[symbol]!;
      const extra = isExtra && !isError;
      stack[stackSize++] = new SyntaxNode(type, fieldNames[field]!, start >> 1, end >> 1, named, extra, parent, text);
    }

    if (!childCount) {
      position = end;
      continue;
    }
    const production = words[record + Word.Production]! >>> 16;
    level = levels[++depth] ??= new Level();
    level.next = record - childCount * SUBTREE_WORDS;
    level.end = record;
    level.slot = production ? production * slotsPerProduction : -1;
    level.field = isVisible ? 0 : field;
    level.firstPart = isVisible ? stackSize : -1;
    if (isVisible) {
      parent = stack[stackSize - 1];
      if (++nesting > MAX_NESTING) throw tooDeep();
    }
  }
}
