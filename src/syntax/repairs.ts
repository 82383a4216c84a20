// Valid code that a grammar lacks is parsed from a masked copy of the same length, which the grammar accepts.
// A node's text is still read from the saved file, so an extractor can tell what a mask stands for.
import type { SyntaxTree } from './node';

const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}', '<': '>' };
const CONTEXT_LENGTH = 40;

/** Finds one kind of syntax in the source, and masks it. */
export type Repair = (source: MaskedSource) => void;

/** A file's code for repairs to search, and the masks that they put on it. */
export class MaskedSource {
  private masks: [at: number, text: string][] = [];
  /** The text with spaces for comments and quotes for the whole of each literal, so that nothing matches in either. */
  readonly code: string;
  /** Built on first use, for each kind of opening bracket. */
  private readonly pairs = new Map<string, Map<number, number>>();

  /** `nonCode` matches every comment and every string or character literal. */
  constructor(text: string, nonCode: RegExp) {
    this.code = text.replace(nonCode, (match) => (match.startsWith('/') ? ' ' : '"').repeat(match.length));
  }

  put(at: number, text: string): void {
    this.masks.push([at, text]);
  }

  blank(start: number, end: number): void {
    this.put(start, ' '.repeat(end - start));
  }

  /** The match of a sticky pattern at an offset. */
  read(pattern: RegExp, at: number): string | undefined {
    pattern.lastIndex = at;
    return pattern.exec(this.code)?.[0];
  }

  /** The last few characters of code before an offset, without the space that follows them. */
  before(at: number): string {
    let end = at;
    while (end > 0 && /\s/.test(this.code[end - 1]!)) end--;
    return this.code.slice(Math.max(0, end - CONTEXT_LENGTH), end);
  }

  /** The first few characters of code from an offset, without the space that leads to them. */
  after(at: number): string {
    const start = this.skipSpace(at);
    return this.code.slice(start, start + CONTEXT_LENGTH);
  }

  skipSpace(at: number): number {
    return at + (this.read(/\s*/y, at)?.length ?? 0);
  }

  /** The offset after the bracket that closes the one at `open`, or the end of the code if none does. */
  endOf(open: number): number {
    const { code } = this;
    const opener = code[open]!;
    let ends = this.pairs.get(opener);
    if (!ends) {
      this.pairs.set(opener, (ends = new Map()));
      const [closer, stack] = [CLOSERS[opener], [] as number[]];
      for (let at = 0; at < code.length; at++) {
        if (code[at] === opener) stack.push(at);
        else if (code[at] === closer && stack.length) ends.set(stack.pop()!, at + 1);
      }
    }
    return ends.get(open) ?? code.length;
  }

  /** `text` with the masks of one repair. */
  apply(repair: Repair, text: string): string {
    this.masks = [];
    repair(this);
    let masked = '';
    for (const [at, mask] of this.masks.sort(([a], [b]) => a - b))
      if (at >= masked.length) masked += text.slice(masked.length, at) + mask;
    return masked + text.slice(masked.length);
  }
}

/** A repair that puts `mask`, padded with spaces, on each match for which `applies` holds. */
export function masking(
  pattern: RegExp,
  mask: string,
  applies?: (source: MaskedSource, start: number, end: number) => boolean,
): Repair {
  return (source) => {
    for (const { 0: match, index } of source.code.matchAll(pattern))
      if (applies?.(source, index, index + match.length) ?? true) source.put(index, mask.padEnd(match.length));
  };
}

export interface Parsed {
  /** What the parser read. */
  text: string;
  tree: SyntaxTree;
}

/** Parses `text`, and again with the repairs if it has errors. A file without errors costs nothing more. */
export async function parseWithRepairs(
  text: string,
  nonCode: RegExp,
  repairs: readonly Repair[],
  parse: (masked: string) => Promise<SyntaxTree>,
): Promise<Parsed> {
  const plain = { text, tree: await parse(text) };
  if (!plain.tree.errors.length) return plain;
  const source = new MaskedSource(text, nonCode);
  const masked = repairs.reduce((each, repair) => source.apply(repair, each), text);
  if (masked === text) return plain;
  const tree = await parse(masked);
  // One error that swallows the file is worse than several small ones further on.
  const isBetter = tree.errors.length <= plain.tree.errors.length || tree.errors[0]! > plain.tree.errors[0]!;
  return isBetter ? { text: masked, tree } : plain;
}
