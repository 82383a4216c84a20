// Lowers a template's actions to references (../names.ts). It keeps track of the dot and of the variables.
import type { FactsBuilder } from '../../../facts/builder';
import { asText, member, NO_VALUE, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import { OWN_PACKAGE } from '../../../languages/go/names';
import { operatorOf, Provided, type Operator } from '../names';
import type { Word } from './actions';

interface Block {
  dot: Expression;
  /** The dot around the block, which its `else` has. */
  outerDot: Expression;
  variables: Map<string, Expression>;
}

const MAX_NESTING = 64;

const operation = (name: Operator, ...operands: Expression[]): Expression => special(operatorOf(name), ...operands);
const isString = (word: Word | undefined): word is Word => !!word && /^["`]/.test(word.text);

export class ActionReader {
  private readonly blocks: Block[];
  private words: readonly Word[] = [];
  private next = 0;

  constructor(private readonly facts: FactsBuilder) {
    this.blocks = [this.template('')];
  }

  read(words: readonly Word[]): void {
    [this.words, this.next] = [words, 1];
    const keyword = words[0]?.text;
    if (keyword === 'end') return void (this.blocks.length > 1 && this.blocks.pop());
    if (keyword === 'else') return this.otherwise();
    if (keyword === 'break' || keyword === 'continue') return;
    if (keyword === 'if' || keyword === 'with' || keyword === 'range') {
      const { dot } = this.block;
      this.blocks.push({ dot, outerDot: dot, variables: new Map() });
      return this.enter(keyword);
    }
    if (keyword === 'define' || keyword === 'template' || keyword === 'block') return this.named(keyword);
    this.next = 0;
    this.declaration((value) => value);
  }

  private get block(): Block {
    return this.blocks.at(-1)!;
  }

  private template(name: string): Block {
    const dot = operation('data', this.facts.module(OWN_PACKAGE), asText(name));
    return { dot, outerDot: dot, variables: new Map([['$', dot]]) };
  }

  private otherwise(): void {
    this.block.dot = this.block.outerDot;
    const keyword = this.words[this.next++]?.text;
    if (keyword) this.enter(keyword);
  }

  private enter(keyword: string): void {
    const value = this.declaration((given) => (keyword === 'range' ? operation('item', given) : given));
    if (keyword !== 'if') this.block.dot = value;
  }

  private named(keyword: string): void {
    const { facts } = this;
    const word = this.words[this.next++];
    const name = isString(word) ? word.text.slice(1, -1) : undefined;
    if (name !== undefined && keyword !== 'define') {
      const data = this.next < this.words.length ? this.pipeline(0) : NO_VALUE;
      facts.referFromTemplate('value', operation('includes', asText(name), data), word!.at, 'optional');
      facts.file.provides.push(Provided.name(name));
    }
    if (keyword === 'template') return;
    if (name) facts.referFromTemplate('value', operation('defines', asText(name)), word!.at, 'optional');
    this.blocks.push(this.template(name ?? ''));
  }

  /** A pipeline, which `$value :=` or `$key, $value :=` may stand before. */
  private declaration(valueOf: (given: Expression) => Expression): Expression {
    const operator = this.words.findIndex(({ text }) => text === ':=' || text === '=');
    const names = this.words.slice(this.next, Math.max(operator, 0)).filter(({ text }) => text.startsWith('$'));
    if (names.length) this.next = operator + 1;
    const value = valueOf(this.pipeline(0));
    for (const name of names) {
      const isNew = this.words[operator]!.text === ':=';
      const { variables } = (isNew ? undefined : this.holderOf(name.text)) ?? this.block;
      // A variable that is assigned again may have either value.
      variables.set(name.text, isNew && name === names.at(-1) ? value : UNKNOWN_VALUE);
    }
    return value;
  }

  private holderOf(variable: string): Block | undefined {
    return this.blocks.findLast(({ variables }) => variables.has(variable));
  }

  /** Its value is that of the first operand of its last command. Unknown if that is a function. */
  private pipeline(depth: number): Expression {
    let value: Expression | undefined;
    while (this.next < this.words.length) {
      const word = this.words[this.next++]!;
      if (word.text === ')' && depth) break;
      const operand = word.text === '|' ? undefined : this.withFields(this.operand(word, depth));
      value = operand && (value ?? operand);
    }
    return value ?? UNKNOWN_VALUE;
  }

  private operand(word: Word, depth: number): Expression {
    const { text: written, at } = word;
    if (written === '(') return depth < MAX_NESTING ? this.pipeline(depth + 1) : UNKNOWN_VALUE;
    if (written === '.') return this.block.dot;
    if (written.startsWith('.')) return this.field(this.block.dot, word);
    if (written.startsWith('$')) return this.holderOf(written)?.variables.get(written) ?? UNKNOWN_VALUE;
    if (/^[\p{L}_]/u.test(written))
      this.facts.referFromTemplate('value', operation('calls', asText(written)), at, 'optional');
    return UNKNOWN_VALUE;
  }

  private withFields(start: Expression): Expression {
    let value = start;
    for (let word = this.words[this.next]; word?.isAttached && /^\../.test(word.text); word = this.words[++this.next])
      value = this.field(value, word);
    return value;
  }

  /** A template sees only exported members, so any other name is the key of a map. */
  private field(object: Expression, { text: written, at }: Word): Expression {
    const access = member(object, written.slice(1));
    if (/^\p{Lu}/u.test(access.name)) this.facts.referFromTemplate('value', access, at + 1, 'checked');
    return operation('value', access);
  }
}
