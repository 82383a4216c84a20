// Reads a template's tags in their order, and keeps track of the names that they bind. These are the tags that
// Django, Jinja and Twig have in common, or that only one of them could mean.
import type { FactsBuilder } from '../../../facts/builder';
import { anyOf, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { inclusion, IncludeOption, namingKey } from '../names';
import { labelledIn, type Bindings, type ExpressionReader, type Item } from './expressions';
import { wordsOf, type Piece, type Word } from './pieces';

/** The tags whose words are only expressions, and which no library replaces. */
const PLAIN = /^(?:if|elif|else|empty|do|print|break|continue|plural|pluralize)$/;
/** The tags that bind names until their own end tag. */
const SCOPED = /^(?:for|with|macro|call|blocktrans(?:late)?)$/;
/** An included template sees only so many of the names that are bound around it. */
const MAX_PASSED = 32;

export const isName = (word: Word | undefined, name: string): boolean => word?.kind === 'name' && word.text === name;
const namesIn = (words: readonly Word[]): string[] => words.flatMap(({ kind, text }) => (kind === 'name' ? text : []));

export abstract class TagReader {
  protected readonly bindings: Bindings = new Map();
  /** For each open scope, what the names that it has bound meant before. */
  private readonly shadowed: [name: string, value: Expression | undefined][][] = [];
  /** The names of the tags so far. A tag such as `endpoint_url` ends none of them, and so is code's own. */
  private readonly seen = new Set<string>();

  constructor(protected readonly facts: FactsBuilder) {}

  readAll(pieces: readonly Piece[]): void {
    for (const piece of pieces) {
      if (piece.kind !== 'tag' && piece.kind !== 'output') continue;
      const words = wordsOf(this.facts.text, piece);
      if (piece.kind === 'output') this.output(words);
      else if (!this.takeEnd(words[0]?.text ?? '')) this.tag(words);
    }
  }

  /** Returns whether the tag ends a block, and closes the scope of that block. */
  private takeEnd(name: string): boolean {
    const opener = /^end_?(.*)/.exec(name)?.[1];
    const isEnd = opener === '' || (opener !== undefined && this.seen.has(opener));
    if (!isEnd) this.seen.add(name);
    else if (SCOPED.test(opener)) this.close();
    return isEnd;
  }

  protected output(words: readonly Word[]): void {
    this.read(words);
  }

  protected tag([first, ...words]: readonly Word[]): void {
    if (first?.kind !== 'name') return;
    const name = first.text;
    if (SCOPED.test(name)) this.shadowed.push([]);
    if (PLAIN.test(name)) return this.output(words);
    switch (name) {
      case 'extends':
      case 'include':
      case 'import':
      case 'from':
        return this.include(first, words);
      case 'for':
        return this.loop(words);
      case 'with':
      case 'blocktrans':
      case 'blocktranslate':
        return this.bindLabelled(words);
      case 'set':
        return this.assign(words);
      case 'macro':
        return this.macro(words);
      case 'call':
        return this.output(words);
      case 'filter':
        return this.filters(first, words);
      case 'block':
      case 'raw':
      case 'verbatim':
        return;
      default:
        this.custom(first, words);
    }
  }

  protected abstract reader(words: readonly Word[], skipsMentions?: boolean): ExpressionReader;

  protected read(words: readonly Word[]): Item[] {
    return this.reader(words).items();
  }

  /** A chain of filters whose input is the content of the block. */
  private filters(before: Word, words: readonly Word[]): void {
    this.output([{ ...before, kind: 'other', text: '0' }, { ...before, kind: 'other', text: '|' }, ...words]);
  }

  private bind(name: string, value: Expression = UNKNOWN_VALUE): void {
    this.shadowed.at(-1)?.push([name, this.bindings.get(name)]);
    this.bindings.set(name, value);
  }

  protected bindAll(words: readonly Word[]): void {
    for (const name of namesIn(words)) this.bind(name);
  }

  private close(): void {
    for (const [name, value] of this.shadowed.pop()?.reverse() ?? []) {
      if (value) this.bindings.set(name, value);
      else this.bindings.delete(name);
    }
  }

  /** Any tag may end in `as name`. Returns the tag's first value. */
  protected custom(tag: Word, words: readonly Word[]): Expression | undefined {
    const target = isName(words.at(-2), 'as') ? words.at(-1)!.text : undefined;
    const reader = this.reader(target ? words.slice(0, -2) : words, /^(?:url|trans(?:late)?)$/.test(tag.text));
    reader.use('tag', tag);
    const [first] = reader.items();
    if (target) this.bind(target);
    return first?.value;
  }

  private loop(words: readonly Word[]): void {
    const split = words.findIndex((word) => isName(word, 'in'));
    const condition = words.findIndex((word, index) => index > split && isName(word, 'if'));
    const [collection] = this.read(words.slice(split + 1, condition < 0 ? undefined : condition));
    const element: Expression = { kind: 'element', of: collection?.value ?? UNKNOWN_VALUE };
    const targets = namesIn(words.slice(0, Math.max(0, split)));
    for (const [position, target] of targets.entries())
      this.bind(target, targets.length > 1 ? { kind: 'item', of: element, position } : element);
    for (const name of ['forloop', 'loop']) this.bind(name);
    if (condition >= 0) this.read(words.slice(condition));
  }

  /** `{% with total=order.total %}`, or `{% with order.total as total %}`. */
  private bindLabelled(words: readonly Word[]): void {
    const target = isName(words.at(-2), 'as') ? words.at(-1)!.text : undefined;
    const items = this.read(target ? words.slice(0, -2) : words);
    for (const [name, value] of labelledIn(items)) this.bind(name, value);
    if (target) this.bind(target, items.at(-1)?.value);
  }

  /** An assignment may stand in one branch of an `if`, so the name may also keep the value that it had. */
  private assign(words: readonly Word[]): void {
    if (words[1]?.text === '|') {
      this.filters(words[1], words.slice(2));
      return this.bindAll(words.slice(0, 1));
    }
    const split = words.findIndex(({ kind, text }) => kind === 'other' && text === '=');
    const items = split < 0 ? [] : this.read(words.slice(split + 1));
    const targets = namesIn(split < 0 ? words.slice(0, 1) : words.slice(0, split));
    const value = targets.length === 1 && items.length === 1 ? items[0]!.value : undefined;
    if (words[1]?.text === '.') return;
    for (const target of targets) {
      const before = this.bindings.get(target);
      this.bind(target, value && before ? anyOf([before, value]) : value);
    }
  }

  private macro([name, ...parameters]: readonly Word[]): void {
    if (name) this.bindings.set(name.text, UNKNOWN_VALUE);
    for (const [index, word] of parameters.entries())
      if (word.kind === 'name' && /^[(,]$/.test(parameters[index - 1]?.text ?? '')) this.bind(word.text);
    this.read(parameters);
  }

  private include(tag: Word, words: readonly Word[]): void {
    const { facts } = this;
    const found = words.findIndex(
      ({ kind, text }) => kind === 'name' && /^(?:with|without|only|ignore|as|import)$/.test(text),
    );
    const split = found < 0 ? words.length : found;
    const rest = words.slice(split);
    const items = this.reader(words.slice(0, split), true).items();
    const values = items.flatMap(({ value }, index) => (this.isChoice(items, index) && value ? value : []));
    const names = values
      .flatMap((value) => (value.kind === 'list' ? value.items : value))
      .map((name) => this.absolute(name));
    for (const name of names) if (isPlainString(name)) facts.file.provides.push(namingKey(name.text));

    const isImport = tag.text === 'import' || tag.text === 'from';
    const has = (name: string): boolean => rest.some((word) => isName(word, name));
    const isAlone = has('only') || has('without') || (isImport && !has('with'));
    const passed = new Map(isAlone ? [] : [...this.bindings].slice(-MAX_PASSED));
    if (isImport) this.bindAll(rest);
    else if (this.passesValues(rest)) for (const [name, value] of labelledIn(this.read(rest))) passed.set(name, value);
    const options = [...(has('ignore') ? [IncludeOption.optional] : []), ...(isAlone ? [IncludeOption.only] : [])];
    if (names.length) facts.refer('value', inclusion(names, passed, options), words[0]!.at);
  }

  /** Of `"a.html" if wide else "b.html"`, the condition is no name. */
  protected isChoice(items: readonly Item[], index: number): boolean {
    return !index || items[index - 1]!.keyword === 'else';
  }

  /** Whether the words after a template's name hold expressions, and not only keywords such as `with context`. */
  protected passesValues(words: readonly Word[]): boolean {
    return words.some(({ text }) => text === '=');
  }

  /** The name by which a loader finds what the template names so. */
  protected absolute(name: Expression): Expression {
    return name;
  }
}
