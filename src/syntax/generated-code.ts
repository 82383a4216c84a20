// A program that is put together from the code in a template, so that a language's ordinary extractor can read that code.
//
// The nodes of the program get the offsets of the text that they were copied from, so every use is at its real place.
import { countBefore } from '../common/order';
import type { Range } from '../common/ranges';
import { SyntaxNode, type SyntaxTree } from './node';

/** Generated code, a range of the template's text, or generated code that stands for what is at an offset. */
export type Part = string | Range | { code: string; at: number };

interface Piece {
  /** Where it starts in the program. */
  start: number;
  /** Where it starts in the template. All of a piece that was not copied is at that one offset. */
  at: number;
  isCopied: boolean;
}

export class GeneratedCode {
  private readonly pieces: Piece[] = [];
  private program = '';

  constructor(readonly text: string) {}

  write(...parts: Part[]): void {
    for (const part of parts) {
      const start = this.program.length;
      if (typeof part === 'string' || 'code' in part) {
        const { code, at } = typeof part === 'string' ? { code: part, at: this.pieces.at(-1)?.at ?? 0 } : part;
        this.pieces.push({ start, at, isCopied: false });
        this.program += code;
      } else {
        const copy = this.text.slice(...part);
        this.pieces.push({ start, at: part[0], isCopied: true });
        // The line break ends a comment at the end of the copied code.
        this.program += copy.includes('//') ? `${copy}\n` : copy;
      }
    }
  }

  /** @param parse Parses the program in the place of the file's text. */
  async parsed(parse: (program: string) => Promise<SyntaxTree>): Promise<SyntaxTree> {
    const { root, errors } = await parse(this.program);
    return { root: this.placed(root, undefined), text: this.text, errors: errors.map((at) => this.offsetOf(at)) };
  }

  private placed(node: SyntaxNode, parent: SyntaxNode | undefined): SyntaxNode {
    const start = this.offsetOf(node.start);
    const end = Math.max(start, this.offsetOf(node.end - 1) + 1);
    const copy = new PlacedNode(node, start, end, parent, this.program);
    const copies = new Map(node.parts.map((part) => [part, this.placed(part, copy)]));
    copy.parts = [...copies.values()];
    copy.children = node.children.map((child) => copies.get(child)!);
    return copy;
  }

  private offsetOf(inProgram: number): number {
    const piece = this.pieces[Math.max(0, countBefore(this.pieces, ({ start }) => start <= inProgram) - 1)];
    return piece ? piece.at + (piece.isCopied ? inProgram - piece.start : 0) : 0;
  }
}

/** A node whose offsets are in the template, and whose text is the program's. */
class PlacedNode extends SyntaxNode {
  constructor(
    private readonly original: SyntaxNode,
    start: number,
    end: number,
    parent: SyntaxNode | undefined,
    private readonly program: string,
  ) {
    super(original.type, original.field, start, end, original.isNamed, original.isExtra, parent, program);
  }

  override get text(): string {
    return this.program.slice(this.original.start, this.original.end);
  }
}
