const NONE: readonly SyntaxNode[] = [];

/** A syntax tree copied out of the parser's memory, so that reading it costs no calls into WebAssembly. */
export class SyntaxNode {
  /** Named children, without comments. */
  children: readonly SyntaxNode[] = NONE;
  /** All children: keywords, punctuation and comments too. */
  parts: readonly SyntaxNode[] = NONE;

  constructor(
    /** The grammar's name for it; `ERROR` for what did not parse. */
    readonly type: string,
    /** Its role in its parent, or the empty string. */
    readonly field: string,
    /** Offsets in UTF-16 units. A token that the parser assumed to be missing is empty. */
    readonly start: number,
    readonly end: number,
    readonly isNamed: boolean,
    /** A comment, or the like, which may stand anywhere. */
    readonly isExtra: boolean,
    readonly parent: SyntaxNode | undefined,
    private readonly source: string,
  ) {}

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  child(field: string): SyntaxNode | undefined {
    const { parts } = this;
    for (let i = 0; i < parts.length; i++) if (parts[i]!.field === field) return parts[i];
    return undefined;
  }

  all(field: string): SyntaxNode[] {
    return this.parts.filter((part) => part.field === field && part.isNamed);
  }

  /** The first child of a type, named or not. */
  find(type: string): SyntaxNode | undefined {
    const { parts } = this;
    for (let i = 0; i < parts.length; i++) if (parts[i]!.type === type) return parts[i];
    return undefined;
  }

  has(type: string): boolean {
    return this.find(type) !== undefined;
  }
}

export interface SyntaxTree {
  readonly root: SyntaxNode;
  /** The file's text as it was saved. The tree's offsets hold for it, even where the parser saw a masked copy. */
  readonly text: string;
  /** Offsets of what did not parse. */
  readonly errors: readonly number[];
}
