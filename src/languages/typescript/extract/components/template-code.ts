// A template, rewritten as TypeScript.
//
// The expressions in a Vue, Svelte or MDX template are TypeScript already, and its loops and conditions mean what the
// language's own do. So a template is copied into a small program, which the ordinary extractor then reads:
//
//     <li v-for="item in items">{{ item.total() }}</li>        for (const item of (items)) { (item.total()); }
import type { Range } from '../../../../common/ranges';
import { GeneratedCode } from '../../../../syntax/generated-code';
import type { SyntaxNode, SyntaxTree } from '../../../../syntax/node';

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
  /** The files that hold a block of the component, as in `<script src="./card.js">`. */
  sources: Written[];
  /** Markup that no parser here reads. Each word in it may be a name of the script. */
  unread: Range[];
}

export class TemplateCode extends GeneratedCode {
  readonly tags: Tag[] = [];
  readonly optionalNames: Written[] = [];
  readonly sources: Written[] = [];
  readonly unread: Range[] = [];
  readonly errors: number[] = [];

  expression(range: Range): void {
    this.write('(', range, ');\n');
  }

  /** A use of a name that the template spells in another way. */
  name({ name, at }: Written): void {
    this.write({ code: `${name};\n`, at });
  }

  /** Writes `head { body }`. */
  block(head: (string | Range)[], body: () => void): void {
    this.write(...head, ' {\n');
    body();
    this.write('};\n');
  }

  /** @param parse Parses the program in the place of the file's text. */
  async finish(parse: (program: string) => Promise<SyntaxTree>): Promise<Template> {
    const { tags, optionalNames, sources, unread } = this;
    const { root, errors } = await this.parsed(parse);
    return { root, errors: [...this.errors, ...errors], tags, optionalNames, sources, unread };
  }
}
