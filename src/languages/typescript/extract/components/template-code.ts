// A template, rewritten as TypeScript.
//
// The expressions in a Vue, Svelte or MDX template are TypeScript already, and its loops and conditions mean what the
// language's own do. So a template is copied into a small program, which the ordinary extractor then reads:
//
//     <li v-for="item in items">{{ item.total() }}</li>        for (const item of (items)) { (item.total()); }
//
// The nodes of that program get the offsets of the text that they were copied from, so every use is at its real place.
import type { Range } from '../../../../common/ranges';
import { SyntaxNode, type SyntaxTree } from '../../../../syntax/node';

/** A name that the template writes outside any expression. */
export interface Written {
  name: string;
  at: number;
}

/** An element that stands for a component. */
export interface Tag extends Written {
  props: Written[];
  events: Written[];
}

export interface Template {
  root: SyntaxNode;
  /** The offsets of what did not parse. */
  errors: number[];
  tags: Tag[];
  /** Names that mean something of the script if it has them, such as a custom directive. */
  optionalNames: Written[];
  /** Markup that no parser here reads. Each word in it may be a name of the script. */
  unread: Range[];
}

interface Piece {
  /** Where it starts in the program. */
  start: number;
  /** Where it starts in the template. All of a piece that was not copied is at that one offset. */
  at: number;
  isCopied: boolean;
}

export class TemplateCode {
  readonly tags: Tag[] = [];
  readonly optionalNames: Written[] = [];
  readonly unread: Range[] = [];
  readonly errors: number[] = [];
  private readonly pieces: Piece[] = [];
  private program = '';

  constructor(readonly text: string) {}

  /** Appends generated code, and the ranges of the template's text that stand between it. */
  write(...parts: (string | Range)[]): void {
    for (const part of parts) {
      const at = typeof part === 'string' ? (this.pieces.at(-1)?.at ?? 0) : part[0];
      this.pieces.push({ start: this.program.length, at, isCopied: typeof part !== 'string' });
      // The line break ends a comment at the end of the copied code.
      const copy = (code: string): string => (code.includes('//') ? `${code}\n` : code);
      this.program += typeof part === 'string' ? part : copy(this.text.slice(...part));
    }
  }

  expression(range: Range): void {
    this.write('(', range, ');\n');
  }

  /** A use of a name that the template spells in another way. */
  name({ name, at }: Written): void {
    this.pieces.push({ start: this.program.length, at, isCopied: false });
    this.program += `${name};\n`;
  }

  /** Writes `head { body }`. */
  block(head: (string | Range)[], body: () => void): void {
    this.write(...head, ' {\n');
    body();
    this.write('};\n');
  }

  /** @param parse Parses the program in the place of the file's text. */
  async finish(parse: (program: string) => Promise<SyntaxTree>): Promise<Template> {
    const { tags, optionalNames, unread } = this;
    const tree = await parse(this.program);
    const errors = [...this.errors, ...tree.errors.map((offset) => this.offsetOf(offset))];
    return { root: this.placed(tree.root, undefined), errors, tags, optionalNames, unread };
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
    const { pieces } = this;
    let low = 0;
    for (let high = pieces.length - 1; low < high;) {
      const middle = (low + high + 1) >> 1;
      if (pieces[middle]!.start <= inProgram) low = middle;
      else high = middle - 1;
    }
    const piece = pieces[low];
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
