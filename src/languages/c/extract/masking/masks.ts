// The tokens of a file's code, and the masks that are put on them. Positions here count tokens, not characters.
import { MAX_NESTING, tooDeep } from '../../../../syntax/limits';
import { isOpener, pairBrackets, type Token } from './tokens';
import { isKeyword, looksLikeMacro, ONLY_IN_CPP } from './words';

/** Tokens that the parser does not see. The extractor still reads the names in them. */
export interface HiddenRun {
  /**
   * - `statement`: a use of a macro that stands alone, and may declare anything.
   * - `leading`: the first words of the declaration that follows.
   * - `part`: anything else.
   */
  role: 'statement' | 'leading' | 'part';
  tokens: readonly Token[];
  /** The parser reads a number in its place. */
  isValue?: true;
}

export interface Mask {
  start: number;
  /** What the parser reads there. */
  text: string;
}

/** A list of template arguments is not looked for beyond this many tokens. */
const MAX_TEMPLATE_TOKENS = 400;

export class Masks {
  readonly runs: HiddenRun[] = [];
  /** The tokens and the ends of tokens that are replaced by spaces. */
  readonly blanked: Pick<Token, 'start' | 'end'>[] = [];
  readonly replaced: Mask[] = [];
  private readonly closers: Int32Array;
  private readonly isHidden: Uint8Array;
  private readonly texts: string[];

  constructor(
    private readonly source: string,
    readonly tokens: readonly Token[],
    readonly isCpp: boolean,
    /** Masks a declaration in a block, and returns the position after it. Declarations and statements hold each other. */
    readonly maskLocal: (m: Masks, from: number, to: number) => number,
  ) {
    const { closers, depth } = pairBrackets(tokens);
    if (depth > MAX_NESTING) throw tooDeep();
    this.closers = closers;
    this.isHidden = new Uint8Array(tokens.length);
    this.texts = tokens.map(({ text, start }) => {
      if (isCpp || !ONLY_IN_CPP.has(text)) return text;
      // The grammar is that of C++, so it must see another name.
      this.replaced.push({ start, text: 'z' });
      return `z${text.slice(1)}`;
    });
  }

  /** The empty string past either end. */
  text(position: number): string {
    return this.texts[position] ?? '';
  }

  is(position: number, kind: Token['kind']): boolean {
    return this.tokens[position]?.kind === kind;
  }

  isName(position: number): boolean {
    return this.is(position, 'word') && !isKeyword(this.text(position));
  }

  isMacro(position: number): boolean {
    return this.isName(position) && looksLikeMacro(this.text(position));
  }

  startsLine(position: number): boolean {
    return this.tokens[position]?.startsLine ?? true;
  }

  isSpaceAt(offset: number): boolean {
    return /\s/.test(this.source[offset] ?? '');
  }

  /** The position after a token or, if it opens a bracket that is closed, after all that the bracket holds. */
  after(position: number): number {
    return (this.closers[position] || position) + 1;
  }

  /** The position after a name and its arguments in parentheses, if it has any. */
  afterCall(name: number): number {
    return this.text(name + 1) === '(' ? this.after(name + 1) : name + 1;
  }

  /** The position after the `>` that closes the `<` at `open`. Undefined if that is no list of template arguments. */
  afterAngles(open: number): number | undefined {
    let depth = 0;
    for (let position = open; position < open + MAX_TEMPLATE_TOKENS; position = this.after(position)) {
      const text = this.text(position);
      if (!text || text === ';' || text === ')' || text === '}') break;
      depth += Number(text === '<') - Number(text === '>');
      if (!depth) return position + 1;
    }
    return undefined;
  }

  /** The first position of one of these signs outside all brackets, or else `to`. */
  find(signs: string, from: number, to: number): number {
    for (let position = from; position < to; position = this.after(position)) {
      const text = this.text(position);
      if (text.length === 1 && signs.includes(text)) return position;
    }
    return to;
  }

  /** The items between the brackets that open at this position, each as its first position and the one after its last. */
  itemsOf(open: number, keepsAngles = false): [from: number, to: number][] {
    const close = this.after(open) - 1;
    const items: [number, number][] = [];
    let from = open + 1;
    for (let position = from; position < close;) {
      const text = this.text(position);
      if (text === ',') {
        items.push([from, position]);
        from = position + 1;
      }
      const angles = keepsAngles && text === '<' ? this.afterAngles(position) : undefined;
      position = angles ?? (isOpener(text) ? this.after(position) : position + 1);
    }
    return items.length || from < close ? [...items, [from, close]] : items;
  }

  hide(from: number, to: number, role: HiddenRun['role'] = 'part'): void {
    const tokens = this.tokens.slice(from, to).filter((_, index) => !this.isHidden[from + index]);
    if (!tokens.length) return;
    this.isHidden.fill(1, from, to);
    this.runs.push({ role, tokens });
    for (const token of tokens) this.blanked.push(token);
  }

  /** Hides tokens that stand where the parser wants a value, and gives it a number. */
  hideAsValue(from: number, to: number): void {
    const first = this.tokens[from]!;
    const index = this.blanked.length;
    this.hide(from, to);
    if (this.blanked[index] !== first) return;
    this.runs.at(-1)!.isValue = true;
    this.blanked.splice(index, 1);
    this.replace(from, '0'.repeat(first.text.length));
  }

  /** `text` must be no longer than the token. */
  replace(position: number, text: string): void {
    const { start, end } = this.tokens[position]!;
    this.replaced.push({ start, text });
    if (start + text.length < end) this.blanked.push({ start: start + text.length, end });
  }
}
