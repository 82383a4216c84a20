// Parses text with web-tree-sitter, within limits of work and memory, and returns the tree as plain JavaScript objects.
import fs from 'node:fs';
import path from 'node:path';
import { Language, Parser, type Tree } from 'web-tree-sitter';
import { REPLACEMENT_CHARACTER } from '../common/text';
import type { WasmMemory } from './grammar';
import { UnparsableError } from './limits';
import type { SyntaxTree } from './node';
import { withLettersForReplaced, withLettersForStrayBackslashes } from './replaced-characters';
import { chooseTreeReader, type TreeReader } from './tree-reader';

export { UnparsableError };

// Node's types leave it to those of the browser.
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => WasmMemory };

interface Grammar {
  language: Language;
  reader: TreeReader;
}

/**
 * Both limits on work are counts, which stop a parse at the same point on every machine and under any load. Source code
 * takes less than one step for each character, and a table of one-digit numbers up to seven.
 */
const MAX_STEPS = 30_000_000;
/** tree-sitter reports its progress once in this many steps, counted from the start of each parse. */
const STEPS_PER_REPORT = 100;
/** 32 MB, growing to at most 1 GB. */
const MEMORY_PAGES = { initial: 512, maximum: 16384 };
/** Below the 5,119 units that tree-sitter takes at once, so that it never cuts a chunk itself. */
const CHUNK_UNITS = 4096;
/**
 * How many UTF-16 units the parser may read. On some input a grammar's scanner takes quadratic time, reading the same
 * text again and again.
 */
const rereadingAllowance = (length: number): number => 30_000_000 + 50 * length;

/** The runtime is one per thread, and so are the grammars that are linked into it. */
let runtime: Promise<WasmMemory> | undefined;
const grammars = new Map<string, Promise<Grammar>>();
/** A parser that has trapped must never be collected: its finalizer would trap too, and end the thread. */
const trappedParsers: Parser[] = [];

/** We supply the memory, through Emscripten's option for that, so that we can limit it and read trees from it. */
async function startRuntime(assetsFolder: string): Promise<WasmMemory> {
  const wasmMemory = new WebAssembly.Memory(MEMORY_PAGES);
  const wasmBinary = fs.readFileSync(path.join(assetsFolder, 'web-tree-sitter.wasm'));
  await Parser.init({ wasmMemory, wasmBinary } as object);
  return wasmMemory;
}

export class SourceParser {
  private parser = new Parser();

  private constructor(
    private readonly assetsFolder: string,
    private readonly memory: WasmMemory,
    private readonly maxSteps: number,
  ) {}

  static async create(assetsFolder: string, maxSteps = MAX_STEPS): Promise<SourceParser> {
    return new SourceParser(assetsFolder, await (runtime ??= startRuntime(assetsFolder)), maxSteps);
  }

  /**
   * `masked` is a copy of the text, of the same length, that the parser sees instead. For `isLean`, see `TreeReader`.
   * Rejects with an `UnparsableError` past a limit. After a `WebAssembly.RuntimeError` the thread should be replaced.
   */
  async parse(grammarName: string, text: string, masked: string = text, isLean = false): Promise<SyntaxTree> {
    const grammar = await this.load(grammarName);
    if (!masked.includes(REPLACEMENT_CHARACTER)) return this.read(grammar, text, masked, isLean);
    const first = this.read(grammar, text, withLettersForReplaced(masked), isLean);
    if (!first.errors.length) return first;
    const second = this.read(grammar, text, withLettersForStrayBackslashes(masked), isLean);
    return second.errors.length < first.errors.length ? second : first;
  }

  private read(grammar: Grammar, text: string, masked: string, isLean: boolean): SyntaxTree {
    const tree = this.parseWithinLimits(grammar.language, masked);
    try {
      return grammar.reader.read(tree, text, isLean);
    } finally {
      tree.delete();
    }
  }

  /** How this grammar's trees are copied out of the parser. */
  async readerKind(grammarName: string): Promise<TreeReader['kind']> {
    return (await this.load(grammarName)).reader.kind;
  }

  private load(name: string): Promise<Grammar> {
    let grammar = grammars.get(name);
    if (!grammar) {
      const binary = fs.readFileSync(path.join(this.assetsFolder, `tree-sitter-${name}.wasm`));
      grammar = Language.load(binary).then((language) => ({
        language,
        reader: chooseTreeReader(language, this.memory),
      }));
      grammars.set(name, grammar);
    }
    return grammar;
  }

  private parseWithinLimits(language: Language, text: string): Tree {
    let steps = 0;
    let allowance = rereadingAllowance(text.length);
    let failure: string | undefined;
    const mustStop = (): boolean => {
      if (allowance < 0) failure ??= 'the parser makes no headway in it';
      else if (steps > this.maxSteps)
        failure ??= `parsing it takes more than ${this.maxSteps.toLocaleString('en')} steps`;
      return failure !== undefined;
    };
    const progressCallback = (): boolean => {
      steps += STEPS_PER_REPORT;
      return mustStop();
    };
    // Progress is not reported inside a token, so the text itself also ends when a limit is passed.
    const readChunk = (offset: number): string => {
      const chunk = mustStop() ? '' : chunkAt(text, offset);
      allowance -= chunk.length;
      return chunk;
    };

    let tree: Tree | null;
    try {
      if (this.parser.language !== language) this.parser.setLanguage(language);
      tree = this.parser.parse(readChunk, null, { progressCallback });
    } catch (error) {
      trappedParsers.push(this.parser);
      this.parser = new Parser();
      throw error;
    }
    if (tree && !failure) return tree;
    tree?.delete();
    // Without a reset, the next parse would resume this one.
    this.parser.reset();
    throw new UnparsableError(failure);
  }
}

/** Half of a surrogate pair at the end of a chunk would be read as a syntax error. */
function chunkAt(text: string, offset: number): string {
  const end = offset + CHUNK_UNITS;
  const endsInHighSurrogate = end < text.length && (text.charCodeAt(end - 1) & 0xfc00) === 0xd800;
  return text.slice(offset, endsInHighSurrogate ? end + 1 : end);
}
