// Finds brackets and arguments among tokens. Each search is bounded, so unbalanced code costs no more than any other.
import type { Token } from './tokens';

export const MAX_EXPRESSION_TOKENS = 80;
export const OPENERS: ReadonlySet<string> = new Set('([{');
export const CLOSERS: ReadonlySet<string> = new Set(')]}');

export class TokenReader {
  constructor(protected readonly tokens: readonly Token[]) {}

  /** The text of a word or a mark. A string has none, so that its content is never taken for code. */
  protected textAt(at: number): string {
    const token = this.tokens[at];
    return token && token.kind !== 'string' ? token.text : '';
  }

  protected isString(at: number): boolean {
    return this.tokens[at]?.kind === 'string';
  }

  /** The first token of an argument, or the end of all tokens if there is no such argument. */
  protected argumentAt(opener: number, position: number): number {
    let [depth, left] = [0, position];
    for (let at = opener + 1; at < opener + MAX_EXPRESSION_TOKENS && depth >= 0; at++) {
      if (!left) return at;
      const text = this.textAt(at);
      depth += Number(OPENERS.has(text)) - Number(CLOSERS.has(text));
      if (text === ',' && !depth) left--;
    }
    return this.tokens.length;
  }

  /** The bracket that closes this one, or the token at which the search gave up. */
  protected closerOf(opener: number, limit = MAX_EXPRESSION_TOKENS): number {
    let at = opener + 1;
    for (let depth = 0; at < Math.min(opener + limit, this.tokens.length); at++) {
      depth += Number(OPENERS.has(this.textAt(at))) - Number(CLOSERS.has(this.textAt(at)));
      if (depth < 0) break;
    }
    return at;
  }

  /** The bracket that is open at a token, or -1 if there is none nearby. */
  protected openerAround(inside: number): number {
    for (let at = inside - 1, depth = 0; at >= Math.max(inside - MAX_EXPRESSION_TOKENS, 0); at--) {
      depth += Number(CLOSERS.has(this.textAt(at))) - Number(OPENERS.has(this.textAt(at)));
      if (depth < 0) return at;
    }
    return -1;
  }
}
