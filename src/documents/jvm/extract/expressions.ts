// Reads an expression of Spring (SpEL) or of OGNL, and records a term for each step that can name code (../terms.ts).
//
// Only chains such as `order.lines[0].total()` can name a symbol, so operators have no precedence here and nothing is an
// error: whatever stands between two chains is skipped. That also reads a half-typed expression as far as it goes.
import type { Range } from '../../../common/ranges';
import type { FactsBuilder } from '../../../facts/builder';
import { anyOf, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import { HOLE } from '../../../frameworks/keys';
import { referToKey } from '../../settings/extract/values';
import { OUTSIDE_VALUE, term, type Operator } from '../terms';

/** What the names at the start of a chain mean. */
export interface Roots {
  /** A bare name, which the function must record itself if it is a use. */
  name(name: string, at: number): Expression;
  /** `#name`. */
  variable?(name: string): Expression | undefined;
  /** The object whose method a bare call runs. */
  receiver?: Expression;
}

interface Token {
  text: string;
  at: number;
}

const TOKEN =
  /'(?:''|[^'])*'?|"[^"]*"?|&quot;.*?&quot;|&apos;.*?&apos;|&#?\w+;|\d[\w.]*|[\p{L}_$\0][\p{L}\p{N}_$\0]*|\.[?!^$]\[|\?[.:]|\S/gsu;
const NAME = /^[\p{L}_$\0]/u;
const KEYWORD = /^(?:and|or|not|n?eq?|[lg]te?|[lg]e|div|mod|true|false|null|instanceof|matches|between|in)$/i;
const STRING = /^(?:'|"|&quot;|&apos;)(.*?)(?:'|"|&quot;|&apos;)$/s;
const CLOSERS = new Set([')', ']', '}']);
/** Limits both the nesting of brackets and the length of a chain, since terms are evaluated recursively. */
const MAX_DEPTH = 40;

export function refer(
  facts: FactsBuilder,
  at: number,
  operator: Operator,
  ...operands: (Expression | string)[]
): Expression {
  return facts.refer('value', term(operator, ...operands), at);
}

/** @param source The file's text, in which `HOLE` may stand for each character that is computed. */
export function readExpression(source: string, [start, end]: Range, roots: Roots, facts: FactsBuilder): Expression {
  const tokens = Array.from(source.slice(start, end).matchAll(TOKEN), ({ 0: text, index }) => ({
    text,
    at: start + index,
  }));
  return new ExpressionReader(tokens, facts).whole(roots);
}

class ExpressionReader {
  private position = 0;
  private depth = 0;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly facts: FactsBuilder,
  ) {}

  whole(roots: Roots): Expression {
    const value = this.expression(roots);
    while (this.position++ < this.tokens.length) this.expression(roots);
    return value;
  }

  private peek(ahead = 0): string {
    return this.tokens[this.position + ahead]?.text ?? '';
  }

  private take(text: string): boolean {
    return this.peek() === text && ++this.position > 0;
  }

  /** Reads up to a comma or a closing bracket. The value is that of the one chain, or of each branch of a condition. */
  private expression(roots: Roots): Expression {
    const branches: Expression[][] = [[]];
    for (let text; (text = this.peek()) && text !== ',' && !CLOSERS.has(text);) {
      if (this.take('?')) branches[branches.length - 1] = [];
      else if (this.take(':') || this.take('?:')) branches.push([]);
      else branches.at(-1)!.push(this.chain(roots));
    }
    const values = branches.map((parts) => (parts.length === 1 ? parts[0]! : OUTSIDE_VALUE));
    const ours = values.filter((value) => value !== OUTSIDE_VALUE);
    return ours.length ? anyOf(ours) : OUTSIDE_VALUE;
  }

  /** Reads what follows an opening bracket, and the closing one. */
  private list(roots: Roots): Expression[] {
    const items: Expression[] = [];
    if (++this.depth < MAX_DEPTH) {
      while (this.peek() && !CLOSERS.has(this.peek())) {
        items.push(this.expression(roots));
        this.take(',');
      }
      this.position++;
    }
    this.depth--;
    return items;
  }

  private chain(roots: Roots): Expression {
    const isOperator = !NAME.test(this.peek()) ? !/^[#@({]/.test(this.peek()) : KEYWORD.test(this.peek());
    if (isOperator) {
      this.position++;
      return OUTSIDE_VALUE;
    }
    let value = this.start(roots);
    for (let steps = 1; ; steps++) {
      const next = this.step(steps % MAX_DEPTH ? value : UNKNOWN_VALUE, roots);
      if (!next) return value;
      value = next;
    }
  }

  private start(roots: Roots): Expression {
    const { facts } = this;
    const { text, at } = this.tokens[this.position++]!;
    if (text === '(') return this.list(roots)[0] ?? OUTSIDE_VALUE;
    if (text === '{') return this.list(roots).length ? UNKNOWN_VALUE : OUTSIDE_VALUE;
    if (text === '#' || text === '@') {
      if (!NAME.test(this.peek())) return OUTSIDE_VALUE;
      if (text === '@') return this.beanOrClass(roots);
      return roots.variable?.(this.tokens[this.position++]!.text) ?? OUTSIDE_VALUE;
    }
    if (text === 'T' && this.take('(')) {
      const type = this.className();
      this.take(')');
      return type;
    }
    if (text === 'new' && NAME.test(this.peek())) {
      const type = this.className();
      return refer(facts, at, 'construct', type, this.take('(') ? String(this.list(roots).length) : '');
    }
    if (this.peek() === '(') return this.member(roots.receiver ?? OUTSIDE_VALUE, { text, at }, roots);
    return roots.name(text, at);
  }

  /** `@prices` is a bean. In OGNL, `@shop.Prices@of` is a static member. */
  private beanOrClass(roots: Roots): Expression {
    let length = 1;
    while (this.peek(length) === '.') length += 2;
    if (this.peek(length) === '@' && NAME.test(this.peek(length + 1))) {
      const type = this.className();
      this.position += 2;
      return this.member(type, this.tokens[this.position - 1]!, roots);
    }
    const { text, at } = this.tokens[this.position++]!;
    const key = text === 'environment' && this.peek(2) === '(' ? STRING.exec(this.peek(3))?.[1] : undefined;
    if (key) referToKey(key, at, this.facts);
    return text === 'environment' ? OUTSIDE_VALUE : refer(this.facts, at, 'bean', text);
  }

  private className(): Expression {
    const parts: Token[] = [];
    do {
      if (NAME.test(this.peek())) parts.push(this.tokens[this.position++]!);
    } while (this.take('.'));
    const name = parts.map(({ text }) => text).join('.');
    return name ? refer(this.facts, parts.at(-1)!.at, 'class', name) : UNKNOWN_VALUE;
  }

  private step(object: Expression, roots: Roots): Expression | undefined {
    const text = this.peek();
    if ((text === '.' || text === '?.') && NAME.test(this.peek(1))) {
      this.position += 2;
      return this.member(object, this.tokens[this.position - 1]!, roots);
    }
    if (this.take('[')) {
      const key = this.peek(1) === ']' ? /^\w+$/.exec(STRING.exec(this.peek())?.[1] ?? '')?.[0] : undefined;
      const at = this.tokens[this.position]?.at ?? 0;
      this.list(roots);
      return key ? this.property(object, key, at + 1) : term('item', object);
    }
    if (!/^\.[?!^$]\[$/.test(text)) return undefined;
    // In a selection or a projection, the names are those of each element.
    this.position++;
    const element = term('element', object, 'entrySet');
    this.list({
      name: (name, at) => this.property(element, name, at),
      variable: (name) => (name === 'this' ? element : roots.variable?.(name)),
      receiver: element,
    });
    return text === '.?[' ? object : text === '.![' ? UNKNOWN_VALUE : element;
  }

  private member(object: Expression, { text, at }: Token, roots: Roots): Expression {
    if (!this.take('(')) return this.property(object, text, at);
    const count = this.list(roots).length;
    return object === OUTSIDE_VALUE ? UNKNOWN_VALUE : refer(this.facts, at, 'call', object, text, String(count));
  }

  private property(object: Expression, name: string, at: number): Expression {
    if (object === OUTSIDE_VALUE) return UNKNOWN_VALUE;
    if (name.includes(HOLE)) return refer(this.facts, at, 'anyProperty', object);
    return refer(this.facts, at, 'read', object, name);
  }
}

/** The offset of the brace that closes the one at `opening`, or `end` if there is none. */
export function closingBrace(source: string, opening: number, end: number): number {
  let [depth, isQuoted] = [0, false];
  for (let at = opening; at < end; at++) {
    if (source[at] === "'") isQuoted = !isQuoted;
    else if (!isQuoted && source[at] === '{') depth++;
    else if (!isQuoted && source[at] === '}' && !--depth) return at;
  }
  return end;
}

/** Reads each `#{…}` of a value that Spring evaluates. A bare name there is a bean. */
export function readSpringValue(source: string, [start, end]: Range, facts: FactsBuilder): void {
  const roots: Roots = { name: (name, at) => refer(facts, at, 'bean', name) };
  const value = source.slice(start, end);
  // A placeholder is replaced first, so what it holds is no part of the expression.
  const masked = source.slice(0, start) + value.replace(/\$\{[^{}]*\}/g, (all) => '0'.repeat(all.length));
  for (const { index } of value.matchAll(/#\{/g)) {
    const opening = start + index + 1;
    readExpression(masked, [opening + 1, closingBrace(masked, opening, end)], roots, facts);
  }
}

/** Reads a path such as `address.lines[0].text`, which starts at `object`. Any word may be a property there. */
export function readPropertyPath(
  object: Expression,
  [start, end]: Range,
  lastStep: 'write' | 'bind',
  facts: FactsBuilder,
  source = facts.text,
): Expression {
  const steps = [...source.slice(start, end).matchAll(/\[[^\]]*\]?|[^\s.[\]]+/g)].slice(0, MAX_DEPTH);
  return steps.reduce((value: Expression, { 0: name, index }, position) => {
    if (name.startsWith('[')) return term('item', value);
    if (name.includes(HOLE)) return refer(facts, start + index, 'anyProperty', value);
    return refer(facts, start + index, position === steps.length - 1 ? lastStep : 'read', value, name);
  }, object);
}
