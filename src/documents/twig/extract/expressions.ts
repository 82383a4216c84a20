// The expressions of Twig, where they differ from Jinja's: labels with a colon, arrow functions, strings with `#{…}`,
// functions, and what a dot reads.
import { asText, call, member, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { ExpressionReader, KEYWORDS, labelledIn, type Item } from '../../templating/extract/expressions';
import { wordsIn, type Word } from '../../templating/extract/pieces';
import { inclusion, IncludeOption, namingKey } from '../../templating/names';
import { BUILT_IN } from '../builtins';
import { Operator } from '../names';

const OPERATORS = ['starts', 'ends', 'matches', 'has', 'some', 'every', 'xor', 'by', 'null'];
const TWIG_KEYWORDS = new Set([...KEYWORDS, ...OPERATORS]);
/** The filters that give a collection of the same items. */
const KEEPS_ITEMS = /^(?:filter|shuffle|raw)$/;
const INTERPOLATION = /#\{([^{}]*)\}/g;

/** Whether an item is a result of its expression. In `wide ? 'a.twig' : 'b.twig'`, the condition is none. */
export function isChoice(items: readonly Item[], index: number): boolean {
  const isOrElse = (at: number): boolean => items[at]?.keyword === '?' && /^[?:]$/.test(items[at + 1]?.keyword ?? '');
  const isLast = items[index + 1]?.keyword !== '?' || isOrElse(index + 1);
  const startsChoice = !index || /^[?:]$/.test(items[index - 1]!.keyword ?? '');
  return startsChoice && isLast && /^[?:]?$/.test(items[index + 1]?.keyword ?? '');
}

export class TwigExpressions extends ExpressionReader {
  protected readonly builtIn = BUILT_IN;
  protected override readonly keywords = TWIG_KEYWORDS;

  /** A colon after the first word of an argument or an entry gives a label. Any other is a part of a condition. */
  protected startsLabel(word: Word, previous: Item | undefined): boolean {
    if (word.kind === 'other') return false;
    if (this.isAt('=', 1) && this.isAt('>', 2)) this.bindings.set(word.text, UNKNOWN_VALUE);
    else if (this.isAt('=', 1)) return true;
    const isInBrackets = /^[({,]$/.test(this.words[this.position - 1]?.text ?? '');
    return this.isAt(':', 1) && isInBrackets && (!previous || previous.keyword === ',');
  }

  protected override resultOf(filter: Word, input: Expression, argument: Expression): Expression {
    return KEEPS_ITEMS.test(filter.text) ? input : super.resultOf(filter, input, argument);
  }

  protected override string(word: Word): Expression {
    const { facts } = this;
    if (facts.text[word.at] !== '"' || !word.text.includes('#{')) return super.string(word);
    const parts: (string | Expression)[] = [];
    let done = 0;
    for (const { 0: all, index } of word.text.matchAll(INTERPOLATION)) {
      const start = word.at + 1 + index;
      const words = wordsIn(facts.text, start + 2, start + all.length - 1);
      const [first, second] = new TwigExpressions(facts, this.bindings, words).items();
      parts.push(word.text.slice(done, index), (!second && first?.value) || UNKNOWN_VALUE);
      done = index + all.length;
    }
    return facts.string([...parts, word.text.slice(done)], word.at, UNKNOWN_VALUE);
  }

  protected variable(word: Word): Expression {
    const { facts } = this;
    const bound = this.bindings.get(word.text);
    if (bound) return bound;
    if (!this.take('(')) return facts.refer('value', special(Operator.variable, facts.plainName(word.text)), word.at);
    this.use('function', word);
    this.call(word, this.nested(')'));
    return UNKNOWN_VALUE;
  }

  protected member(object: Expression, { text, at }: Word): Expression {
    return this.facts.refer('value', special(Operator.attribute, object, asText(text)), at);
  }

  /** Records what a function of Twig or of Symfony does with the text that it is given. */
  private call({ text: name, at }: Word, items: readonly Item[]): void {
    const { facts } = this;
    const end = items.findIndex(({ keyword }) => keyword === ',');
    const [first, rest] = end < 0 ? [items, []] : [items.slice(0, end), items.slice(end)];
    const values = first.flatMap(({ value }, index) => (value && isChoice(first, index) ? value : []));
    if (name === 'include' || name === 'source') {
      const names = values.flatMap((value) => (value.kind === 'list' ? value.items : value));
      for (const each of names) if (isPlainString(each)) facts.file.provides.push(namingKey(each.text));
      // The function says what these strings mean.
      facts.file.mentions = facts.file.mentions.filter((mention) => !names.includes(mention));
      const isOptional = rest.some(({ label }) => label === 'ignore_missing') || name === 'source';
      const passed = [...this.bindings, ...labelledIn(rest)];
      facts.refer('value', inclusion(names, new Map(passed), isOptional ? [IncludeOption.optional] : []), at);
    } else if (name === 'path' || name === 'url') {
      // It is recorded as a call of the router's own method, which the framework's rules know.
      const router = call(member(facts.module('Symfony.Component.Routing'), 'Router'), 'new');
      for (const value of values) facts.refer('call', call(member(router, 'generate'), 'implied', [value]), at);
    } else if (name === 'attribute') {
      const key = rest[1]?.value;
      if (isPlainString(key)) this.member(values[0] ?? UNKNOWN_VALUE, { kind: 'name', text: key.text, at, end: at });
      else facts.blindSpot('reflection', { start: at }, 'the name of an attribute is computed here', values[0]);
    } else if (/^(?:constant|enum|enum_cases|controller)$/.test(name)) {
      for (const value of values.filter(isPlainString))
        facts.refer('value', special(Operator.named, asText(value.text.replace(/\\+/g, '\\'))), value.at);
    }
  }
}
