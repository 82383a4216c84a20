// Splits a Razor file into its directives and its C#. No parser of Razor is kept for JavaScript, so this follows the compiler's rules:
//
// - In markup, `@` starts an expression, a statement or a directive, unless it is doubled or inside an e-mail address.
// - In a block of code, a tag or `@:` where a statement may start leads back to markup, up to the end of that element or line.
//
// Markup becomes statements, in which a component's content is a block. For `@if (ready) { <Row Item="@first" /> }` that is
// `if (ready) { { __use(first); __tag(Row, Item); } }`. ../names.ts lists these markers.
import type { Range } from '../../../common/ranges';
import type { Part } from '../../../syntax/generated-code';
import { UnparsableError } from '../../../syntax/limits';
import { Marker } from '../names';
import { endOfBrackets, endOfImplicitExpression, endOfLiteral, matchAt } from './csharp-text';
import { Tags } from './tags';

interface Directive {
  name: string;
  /** The rest of its line, without white space and a semicolon at the ends. */
  value: Range;
}

/** An attribute's value that is C# if it can be read as that. */
export interface Candidate {
  candidate: Range;
}

const DIRECTIVE =
  /(page|using(?![ \t]*\()|inject|model|inherits|implements|attribute|layout|namespace|typeparam|rendermode|preservewhitespace|addTagHelper|removeTagHelper|tagHelperPrefix)(?=\s|$)[ \t]*((?:[^\r\n@]|@(?!\*))*)/y;
/** The directives that count inside a block too, where `@page` and the like are more often variables. */
const IN_BLOCK = /^(model|inject)$/;
const MEMBERS = /(?:code|functions)\s*\{/y;
const SECTION = /section\s+\w+\s*\{/y;
const STATEMENT = /(?:(?:await\s+)?(?:foreach|using)|if|for|while|switch|lock)\s*(?=\()|(?:try|do)\s*(?=\{)/y;
const CONTINUATION =
  /(?:\s|@\*[^]*?\*@|\/\/.*\n)*((?:else\s+if|catch|while)\s*(?=\()|(?:else|catch|finally)\s*(?=\{))/y;
const CONDITION = /\s*(?:when\s*)?(?=\()/y;
const COMMENT = /@\*[^]*?(?:\*@|$)/y;
const IN_MARKUP = /[@<\n{}]/g;
const MAX_DEPTH = 100;

export class Scanner {
  readonly directives: Directive[] = [];
  readonly comments: Range[] = [];
  /** The statements that the markup stands for. */
  readonly statements: (Part | Candidate)[] = [];
  /** The content of the `@code` and `@functions` blocks. */
  readonly members: (Part | Candidate)[] = [];
  /** The offsets of the blocks that never end. */
  readonly errors: number[] = [];
  at = 0;
  private output = this.statements;
  private depth = 0;

  constructor(
    readonly text: string,
    readonly hasComponents: boolean,
  ) {
    this.markup('file');
  }

  write(...parts: (Part | Candidate)[]): void {
    this.output.push(...parts);
  }

  /** Reads what an `@` in markup starts. */
  transition(): void {
    const { text } = this;
    const start = this.at + 1;
    if (this.comment()) return;
    this.at = start;
    if (text[start] === '@') this.at++;
    else if (text[start] === '(') this.expression(endOfBrackets(text, start));
    else if (/[\p{L}\p{N}]/u.test(text[start - 2] ?? '')) return;
    else if (text[start] === '{') this.statementsIn(start + 1);
    else if (!this.statement() && !this.directive())
      this.expression(endOfImplicitExpression(text, start + (matchAt(/await\s+/y, text, start)?.[0].length ?? 0)));
  }

  comment(): boolean {
    const length = matchAt(COMMENT, this.text, this.at)?.[0].length;
    if (length) this.comments.push([this.at, (this.at += length)]);
    return length !== undefined;
  }

  private markup(until: 'file' | 'element' | 'line' | 'brace'): void {
    const { text } = this;
    const tags = new Tags(this);
    for (let braces = 0; ;) {
      const next = matchAt(IN_MARKUP, text, this.at);
      this.at = next?.index ?? text.length;
      if (!next) break;
      if (next[0] === '@') this.transition();
      else if (next[0] === '<') tags.read();
      else this.at++;
      braces += Number(next[0] === '{') - Number(next[0] === '}');
      if (until === 'line' ? next[0] === '\n' : until === 'brace' ? braces < 0 : until === 'element' && tags.areClosed)
        break;
    }
    tags.closeAll();
  }

  private expression(end: number): void {
    const { text, at } = this;
    this.at = end;
    if (end === at) return;
    // A template in an argument, as in `@Grid(@<b>@item</b>)`, is markup again.
    this.write(`${Marker.use}(`);
    this.copyCode(at, end);
    this.write(');\n');
    if (end === text.length && /[([]/.test(text.slice(at)) && !/[\p{L}\p{N})\]]$/u.test(text)) this.errors.push(at);
    this.at = end;
  }

  /** The variables of `@{ … }` are in scope for the markup that follows. */
  private statementsIn(start: number): void {
    this.copyCode(start);
    this.write('\n');
  }

  private statement(): boolean {
    const { text } = this;
    let keyword = matchAt(STATEMENT, text, this.at)?.[0];
    if (keyword === undefined) return false;
    const isLoop = keyword.startsWith('do');
    while (keyword !== undefined) {
      const start = this.at;
      this.at += keyword.length;
      for (let lead; (lead = matchAt(CONDITION, text, this.at));)
        this.at = endOfBrackets(text, this.at + lead[0].length);
      this.write([start, this.at]);
      if (this.at === text.length) this.errors.push(start);
      const opening = matchAt(/(?:\s|\/\/.*\n|@\*[^]*?\*@)*\{/y, text, this.at);
      if (!opening) {
        this.write(';\n');
        break;
      }
      this.write('{');
      this.copyCode(this.at + opening[0].length);
      this.write('}\n');
      const next = matchAt(CONTINUATION, text, this.at);
      keyword = next && next[1]!.startsWith('while') === isLoop ? next[1] : undefined;
      if (keyword !== undefined) this.at += next![0].length - keyword.length;
    }
    return true;
  }

  private directive(): boolean {
    const { text, at } = this;
    const [members, section] = [matchAt(MEMBERS, text, at), matchAt(SECTION, text, at)];
    if (members && this.output === this.statements) {
      this.output = this.members;
      this.statementsIn(at + members[0].length);
      this.output = this.statements;
      return true;
    }
    if (section) {
      this.at += section[0].length;
      this.nested(() => this.markup('brace'));
      return true;
    }
    const [whole, name, rest = ''] = matchAt(DIRECTIVE, text, at) ?? [];
    if (this.depth > 0 && !(rest && IN_BLOCK.test(name!))) return false;
    // `model` is a variable like any other in a component, and so is `page` after other text.
    if (whole === undefined || (name === 'model' && this.hasComponents) || !this.startsLine(at - 1)) return false;
    const value = rest.replace(/^@/, '');
    const start = at + whole.length - value.length;
    this.directives.push({ name: name!, value: [start, start + value.trimEnd().replace(/;$/, '').length] });
    this.at += whole.length;
    return true;
  }

  private startsLine(offset: number): boolean {
    let at = offset - 1;
    while (at >= 0 && ' \t\uFEFF'.includes(this.text[at]!)) at--;
    return at < 0 || this.text[at] === '\n' || this.comments.at(-1)?.[1] === at + 1;
  }

  /** Copies code, with the markup in it, up to `end` or else up to the brace that closes it, which it passes. */
  private copyCode(start: number, end?: number): void {
    const { text } = this;
    let [copied, braces, previous] = [start, 0, end === undefined ? '{' : '('];
    const interrupt = (read: () => void): void => {
      this.write([copied, this.at]);
      this.nested(read);
      copied = this.at;
    };
    for (this.at = start; this.at < (end ?? text.length);) {
      const [character, next] = [text[this.at]!, text[this.at + 1] ?? ''];
      const literalEnd = endOfLiteral(text, this.at);
      const startsStatement = '{};:'.includes(previous);
      if (literalEnd !== undefined) {
        if (character !== '/') previous = '"';
        this.at = literalEnd;
      } else if (character === '@' && next === '*') {
        interrupt(() => this.comment());
      } else if (character === '@' && next === '<') {
        interrupt(() => this.markupInCode('item => {', 1, 'element'));
      } else if (character === '@' && next === ':') {
        interrupt(() => this.markupInCode('{', 2, 'line'));
      } else if (character === '<' && startsStatement && /[\p{L}!]/u.test(next)) {
        interrupt(() => this.markupInCode('{', 0, 'element'));
      } else if (character === '@' && startsStatement) {
        interrupt(() => this.transition());
      } else {
        braces += Number(character === '{') - Number(character === '}');
        if (braces < 0 && end === undefined) return this.write([copied, this.at++]);
        if (character > ' ') previous = character;
        this.at++;
      }
    }
    if (end === undefined) this.errors.push(start - 1);
    this.write([Math.min(copied, end ?? copied), end ?? text.length]);
  }

  private markupInCode(opening: string, skipped: number, until: 'element' | 'line'): void {
    this.write({ code: opening, at: this.at });
    this.at += skipped;
    this.markup(until);
    this.write({ code: '}\n', at: this.at - 1 });
  }

  private nested(read: () => void): void {
    if (++this.depth > MAX_DEPTH)
      throw new UnparsableError(`its code and markup are nested more than ${MAX_DEPTH} deep`);
    read();
    this.depth--;
  }
}
