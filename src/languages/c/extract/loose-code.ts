// Reads the names in tokens that need not be whole statements: the body of a macro, and what was hidden from the parser.
//
// It knows only chains such as `a::b(c)->d[e]`. The type of a macro's parameter is not known, so a member of one is looked
// for in every class that is in sight. A macro that pastes tokens, as in `on_ ## event`, gives a pattern, which the linker
// fills in where the macro is used (../resolve/named-uses.ts).
import { call, member, special, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import { MAX_NESTING, tooDeep } from '../../../syntax/limits';
import { Special } from '../names';
import { aliasedAt } from './bindings';
import type { Extractor } from './extractor';
import { isOpener, pairBrackets, type Token } from './masking/tokens';
import { ATTRIBUTES, isKeyword, ONLY_IN_CPP, STATEMENT_WORDS, TAGS } from './masking/words';
import { stringOf } from './strings';
import { pointerTo } from './types';

/** A shorter start of a pasted name fits too many symbols to be worth a gap. */
const MIN_PREFIX_LENGTH = 3;

export class LooseCode {
  private tokens: readonly Token[] = [];
  private closers: Int32Array = new Int32Array();
  private parameters: readonly string[] = [];
  private locals = new Set<string>();
  private pasted: string[] = [];

  constructor(private readonly x: Extractor) {}

  /** Returns the value, if the tokens are one chain, and the patterns of the pasted names, with `{0}` for a parameter. */
  read(tokens: readonly Token[], parameters: readonly string[] = []): { value: Expression; pasted: string[] } {
    const { closers, depth } = pairBrackets(tokens);
    if (depth > MAX_NESTING) throw tooDeep();
    [this.tokens, this.closers, this.parameters, this.pasted] = [tokens, closers, parameters, []];
    this.locals = new Set(tokens.flatMap(({ text }, position) => (this.isDeclared(position) ? text : [])));
    return { value: this.sequence(0, tokens.length), pasted: this.pasted };
  }

  /** The patterns of the names of the functions that the tokens which were last read define. */
  definedFunctions(): string[] {
    const patterns: string[] = [];
    for (let position = 0; position < this.tokens.length; position = (this.closers[position] || position) + 1) {
      if (this.text(position) !== '(' || this.text((this.closers[position] ?? 0) + 1) !== '{') continue;
      let first = position - 1;
      while (this.text(first - 1) === '##') first -= 2;
      const hasType = /^[\w*&>]/.test(this.text(first - 1)) && !STATEMENT_WORDS.has(this.text(first - 1));
      if (hasType && this.isName(first))
        patterns.push(this.patternOf(this.tokens.slice(first, position).filter(({ text }) => text !== '##')).join(''));
    }
    return patterns.filter((pattern) => /^[\w{}]+$/.test(pattern));
  }

  private patternOf(pieces: readonly Token[]): string[] {
    return pieces.map(({ text }) => (this.parameters.includes(text) ? `{${this.parameters.indexOf(text)}}` : text));
  }

  private text(position: number): string {
    return this.tokens[position]?.text ?? '';
  }

  private isName(position: number): boolean {
    const token = this.tokens[position];
    return token?.kind === 'word' && (!isKeyword(token.text) || (!this.x.tree.isCpp && ONLY_IN_CPP.has(token.text)));
  }

  /** `size` in `int size;` or `Cart *size = …`. */
  private isDeclared(position: number): boolean {
    if (!this.isName(position) || !/^[=;[]$/.test(this.text(position + 1))) return false;
    let type = position - 1;
    while (this.text(type) === '*') type--;
    const isStart = type === position - 1 || /^([;{(]|\w+)?$/.test(this.text(type - 1));
    return (
      this.tokens[type]?.kind === 'word' &&
      !STATEMENT_WORDS.has(this.text(type)) &&
      !TAGS.has(this.text(type)) &&
      isStart &&
      this.text(type - 1) !== 'return'
    );
  }

  private sequence(from: number, to: number): Expression {
    const values: Expression[] = [];
    for (let position = from; position < to;) {
      const { value, end } = this.chain(position, to);
      values.push(value);
      position = end;
    }
    const [first = UNKNOWN_VALUE] = values;
    if (values.length === 1) return first;
    // A cast, and a function's address.
    if (first.kind === 'typed' && this.text(from) === '(') return first;
    const isPointerType =
      values.length > 1 && this.text(to - 1) === '*' && this.isName(to - 2) && values.at(-2)!.kind === 'name';
    return isPointerType
      ? typed(pointerTo(values.at(-2)!))
      : values.length === 2 && this.text(from) === '&'
        ? special(Special.address, values[1]!)
        : UNKNOWN_VALUE;
  }

  private chain(from: number, to: number): { value: Expression; end: number } {
    const { facts } = this.x;
    const token = this.tokens[from]!;
    let position = from + 1;
    let value = UNKNOWN_VALUE;
    if (isOpener(token.text)) {
      position = (this.closers[from] || to) + 1;
      value = this.sequence(from + 1, position - 1);
      if (value.kind === 'typed' && this.text(position - 2) === '*') return { value, end: position };
    } else if (token.kind === 'string') {
      value = stringOf(facts, token);
    } else if (token.text === '#' || ATTRIBUTES.has(token.text)) {
      // A parameter that becomes a string, or an attribute. Only `cleanup(function)` and an alias name code in one.
      const end = token.text === '#' ? from + 2 : (this.closers[from + 1] || from) + 1;
      for (let each = from; each < end; each++) {
        if (/cleanup/.test(this.text(each - 2)) && this.isName(each)) this.chain(each, each + 1);
        const aliased = this.tokens[each] && aliasedAt(this.tokens, each);
        if (aliased) facts.refer('value', facts.plainName(aliased), this.tokens[each]!.start);
      }
      return { value, end };
    } else if (this.text(position) === '##') {
      position = this.paste(from);
    } else if (this.isName(from) && !this.parameters.includes(token.text) && !this.locals.has(token.text)) {
      value = facts.plainName(token.text);
      if (!this.x.local(token.text) && this.text(position) !== '::')
        this.x.referIfPresent('value', member(special(Special.anyClass, value), token.text), token.start);
    } else if ((token.text === '.' || token.text === '->') && from + 1 < to && this.isName(position)) position = from;
    else if (token.kind !== 'word' || (isKeyword(token.text) && !this.isName(from) && token.text !== 'this'))
      return { value, end: position };
    return this.suffixes(value, token.start, position, to, TAGS.has(this.text(from - 1)));
  }

  /** Reads the calls, members and indexes after a value. A name is reported once it is known whether it is called. */
  private suffixes(
    first: Expression,
    start: number,
    from: number,
    to: number,
    isType: boolean,
  ): { value: Expression; end: number } {
    const { facts } = this.x;
    let [value, position] = [first, from];
    let nameAt = first.kind === 'name' && this.text(from - 1) !== ')' ? start : undefined;
    for (; position < to; position++) {
      const text = this.text(position);
      const isMember = /^(\.|->|::)$/.test(text) && this.isName(position + 1);
      if (text !== '(' && text !== '[' && !isMember) break;
      if (text === '(') {
        const made = call(value, 'implied');
        if (nameAt !== undefined) facts.refer('call', made, nameAt);
        const close = this.closers[position] || to;
        made.args = this.arguments(position + 1, close);
        if (this.tokens.slice(position, close).some((each) => each.text === '__VA_ARGS__'))
          made.labels = made.args.map(() => '*');
        [value, position, nameAt] = [made, close, undefined];
        continue;
      }
      if (nameAt !== undefined) facts.refer(text === '::' ? 'type' : 'value', value, nameAt);
      nameAt = undefined;
      if (text === '[') {
        const close = this.closers[position] || to;
        this.sequence(position + 1, close);
        [value, position] = [UNKNOWN_VALUE, close];
        continue;
      }
      const name = this.tokens[++position]!;
      if (this.parameters.includes(name.text) || this.text(position + 1) === '##') {
        if (this.text(position + 1) === '##') position = this.paste(position) - 1;
        value = UNKNOWN_VALUE;
        continue;
      }
      const object = text === '.' ? value : special(text === '->' ? Special.arrow : Special.scope, value);
      [value, nameAt] = [member(text === '::' ? object : special(Special.orAnyClass, object), name.text), name.start];
    }
    if (nameAt !== undefined) facts.refer(isType ? 'type' : 'value', value, nameAt);
    return { value, end: position };
  }

  private arguments(from: number, to: number): Expression[] {
    const values: Expression[] = [];
    let start = from;
    for (let position = from; position < to; position = (this.closers[position] || position) + 1) {
      if (this.text(position) !== ',') continue;
      values.push(this.sequence(start, position));
      start = position + 1;
    }
    return from < to ? [...values, this.sequence(start, to)] : values;
  }

  /** Returns the position after the pasted tokens. */
  private paste(from: number): number {
    const pieces = [this.tokens[from]!];
    let position = from + 1;
    for (; this.text(position) === '##' && this.tokens[position + 1]; position += 2)
      pieces.push(this.tokens[position + 1]!);
    const [first] = pieces as [Token];
    if (first.kind === 'word' && pieces.length > 1) {
      const pattern = this.patternOf(pieces);
      this.pasted.push(pattern.join(''));
      if (pattern[0] === first.text && first.text.length >= MIN_PREFIX_LENGTH)
        this.x.facts.blindSpot(
          'reflection',
          first,
          `a macro pastes together a name that starts with \`${first.text}\``,
          undefined,
          first.text,
        );
    }
    return Math.max(position, from + 2);
  }
}
