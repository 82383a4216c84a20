// Reads the expressions in one tag, as far as Django, Jinja and Twig write them alike. It gives up on nothing: a word that it
// has no use for is skipped. Operators are not evaluated, since only chains of members and strings can name code.
import type { FactsBuilder } from '../../../facts/builder';
import { anyOf, call, textOf, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import { listLiteral, namedEntry, recordLiteral } from '../../../facts/literals';
import type { HelperKind } from '../../../frameworks/templates/rows';
import { helperUse } from '../names';
import type { Word } from './pieces';

/** A value with its label, as in `total=order.total`, or a keyword or operator. */
export interface Item {
  label?: string;
  value?: Expression;
  keyword?: string;
}

/** The names that the template itself has bound at some point, by `for`, `with`, `set` or `as`. */
export type Bindings = Map<string, Expression>;

export const KEYWORDS: ReadonlySet<string> = new Set(
  'and or not in is if else as with without only import ignore missing reversed recursive True False None true false none'.split(
    ' ',
  ),
);
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
/** The filters whose result has the type of their input, or holds the same items. */
const KEEPS_TYPE = /^(?:safe|slice|dictsort(?:reversed)?|sort|reverse|list|unique|(?:select|reject)(?:attr)?)$/;
const GIVES_ITEM = /^(?:first|last|random)$/;
const MAX_DEPTH = 40;
/** A longer chain is cut, as the linker would not follow it. */
const MAX_STEPS = 40;

function recordOf(items: readonly Item[]): Expression {
  const entries = items.flatMap(({ label, value }) => (label && value ? namedEntry(label, value) : []));
  return entries.length ? recordLiteral(entries, UNKNOWN_VALUE) : UNKNOWN_VALUE;
}

/** The values that have labels, among the items or in a record among them. */
export function labelledIn(items: readonly Item[]): [name: string, value: Expression][] {
  return items.flatMap(({ label, value }): [string, Expression][] => {
    if (label && value) return [[label, value]];
    return value?.kind === 'record' ? value.entries.map((entry) => [textOf(entry.key), entry.value]) : [];
  });
}

export abstract class ExpressionReader {
  protected position = 0;
  /** As in `TemplateDialect`. */
  protected abstract readonly builtIn: Readonly<Record<string, ReadonlySet<string>>>;
  protected readonly keywords = KEYWORDS;
  private depth = 0;

  /** @param skipsMentions The tag says what its strings mean, so they are not reported as mentions. */
  constructor(
    protected readonly facts: FactsBuilder,
    protected readonly bindings: Bindings,
    protected readonly words: readonly Word[],
    private readonly skipsMentions = false,
  ) {}

  /** Reads up to the closing bracket, or to the end of the tag. */
  items(closer?: string): Item[] {
    const items: Item[] = [];
    for (let word; (word = this.words[this.position]);) {
      if (closer && this.take(closer)) break;
      if (this.startsLabel(word, items.at(-1))) {
        this.position += 2;
        items.push({ label: word.text, value: this.value() });
      } else if (this.startsValue()) {
        items.push({ value: this.value() });
      } else {
        this.position++;
        items.push({ keyword: word.text });
        if (word.text === 'is') this.test();
      }
    }
    return items;
  }

  /** Records the use of a tag, filter, test or library. One that no rule finds stays an unresolved call. */
  use(kind: HelperKind, { text: name, at }: Pick<Word, 'text' | 'at'>): void {
    const { facts } = this;
    facts.refer('value', helperUse(kind, name), at);
    if (kind !== 'library' && !this.builtIn[kind]!.has(name))
      facts.refer('call', call(facts.plainName(name), 'implied'), at);
  }

  /** Whether the word names the value after it, as in `size=2`. */
  protected abstract startsLabel(word: Word, previous: Item | undefined): boolean;

  private test(): void {
    if (this.words[this.position]?.text === 'not') this.position++;
    const word = this.words[this.position];
    if (word?.kind !== 'name') return;
    this.position++;
    this.use('test', word);
  }

  private startsValue(): boolean {
    const word = this.words[this.position];
    if (!word || this.depth > MAX_DEPTH) return false;
    if (word.kind === 'other') return word.text in CLOSERS || /^\d/.test(word.text);
    return word.kind === 'string' || !this.keywords.has(word.text);
  }

  private value(): Expression {
    const at = this.words[this.position]?.at ?? 0;
    const parts = [this.filtered()];
    while (this.take('~') || this.take('+')) parts.push(this.filtered());
    return parts.length > 1 ? this.facts.string(parts, at, UNKNOWN_VALUE) : parts[0]!;
  }

  private filtered(): Expression {
    let value = this.chain();
    for (let steps = 0; this.isAt('|') && this.words[this.position + 1]?.kind === 'name'; steps++) {
      const filter = this.words[this.position + 1]!;
      this.position += 2;
      this.use('filter', filter);
      const argument = this.filterArgument();
      const filtered = steps < MAX_STEPS ? this.resultOf(filter, value, argument ?? UNKNOWN_VALUE) : UNKNOWN_VALUE;
      value = this.steps(filtered);
    }
    return value;
  }

  protected filterArgument(): Expression | undefined {
    return this.take('(') ? this.nested(')')[0]?.value : undefined;
  }

  protected resultOf({ text: filter, at }: Word, input: Expression, argument: Expression): Expression {
    if (filter === 'add') return this.facts.string([input, argument], at, UNKNOWN_VALUE);
    if (filter.startsWith('default')) return anyOf([input, argument]);
    if (GIVES_ITEM.test(filter)) return { kind: 'element', of: input };
    return KEEPS_TYPE.test(filter) ? input : UNKNOWN_VALUE;
  }

  protected chain(): Expression {
    if (!this.startsValue()) return UNKNOWN_VALUE;
    const word = this.words[this.position++]!;
    if (word.kind === 'string') return this.steps(this.string(word));
    if (word.kind === 'name') return this.steps(this.variable(word));
    if (!(word.text in CLOSERS)) return UNKNOWN_VALUE;
    const items = this.nested(CLOSERS[word.text]!);
    const values = items.flatMap(({ value }) => value ?? []);
    if (word.text === '{') return this.steps(recordOf(items));
    if (word.text === '[') return this.steps(listLiteral(values, UNKNOWN_VALUE));
    return this.steps(word.text === '(' && values.length === 1 ? values[0]! : UNKNOWN_VALUE);
  }

  protected string({ text, at }: Word): Expression {
    const string = this.facts.string([text], at, UNKNOWN_VALUE);
    if (!this.skipsMentions) this.facts.mention(text, at, string);
    return string;
  }

  /** The value of a name that stands by itself. It may be that of a function, whose arguments follow. */
  protected abstract variable(word: Word): Expression;

  /** The members, items and calls after a value. A space ends the chain, as in `{% cycle a (b) %}`. */
  private steps(start: Expression): Expression {
    let value = start;
    for (let steps = 0; ; steps++) {
      if (steps === MAX_STEPS) value = UNKNOWN_VALUE;
      if (this.touches('?') && this.isAt('.', 1)) this.position++;
      const next = this.words[this.position + 1];
      if (this.touches('.') && next) {
        this.position += 2;
        value = next.kind === 'name' ? this.member(value, next) : { kind: 'element', of: value };
      } else if (this.touches('[')) {
        this.position++;
        const isKey = next?.kind === 'string' && this.isAt(']', 1);
        this.nested(']');
        // Jinja falls back on the member where there is no such item.
        value = isKey ? this.member(value, next) : { kind: 'element', of: value };
      } else if (this.touches('(')) {
        this.position++;
        // The value of a member is already that of its call.
        this.nested(')');
      } else {
        return value;
      }
    }
  }

  /** What a dot reads. */
  protected abstract member(object: Expression, word: Word): Expression;

  protected nested(closer: string): Item[] {
    if (this.depth > MAX_DEPTH) return [];
    this.depth++;
    const items = this.items(closer);
    this.depth--;
    return items;
  }

  protected isAt(sign: string, ahead = 0): boolean {
    const word = this.words[this.position + ahead];
    return word?.kind === 'other' && word.text === sign;
  }

  protected touches(sign: string): boolean {
    return this.isAt(sign) && this.words[this.position]!.at === this.words[this.position - 1]?.end;
  }

  protected take(sign: string): boolean {
    const isThere = this.isAt(sign);
    if (isThere) this.position++;
    return isThere;
  }
}
