// Reads the types of doc comments, in the syntax that PHPStan and Psalm share.
//
// It is a recursive descent over one tag's text, which stops where the type ends and the description begins. Only what
// can lead to an object is kept: the keys of an array are dropped, a shape is an array of any of its values, and a
// conditional type is either of its outcomes. Text that is no type gives an unknown one.
import { anyOf, applied, builtin, declared, special, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import { Builtin, Operator } from '../names';
import type { Extractor } from './extractor';

const NAME = /\$this\b|[\\\p{L}_][\\\p{L}\p{N}_]*(?:-[a-z]+)*/uy;
const LITERAL = /'[^']*'|"[^"]*"|-?\d[\d._]*|\*/y;
const VARIABLE = /\$([\p{L}\p{N}_]+)/uy;
const SHAPE_KEY = /(?:[\w-]+|'[^']*'|"[^"]*")\s*\??:(?!:)/y;
const ARRAY = /^(?:non-empty-)?(?:array|list|iterable)$|^associative-array$/;
/** With one argument, these take it for the type of their values, and not of their keys. */
const KEYED = /^(?:Traversable|Iterator|IteratorAggregate|Generator|ArrayAccess|ArrayIterator)$/;
const MAX_DEPTH = 12;

export class DocTypeReader {
  private position = 0;
  private depth = 0;

  constructor(
    private readonly x: Extractor,
    private readonly text: string,
  ) {}

  /** Reads what the sticky pattern matches after any white space, and gives its first group or else the whole. */
  take(pattern: RegExp): string | undefined {
    let start = this.position;
    while (/\s/.test(this.text.charAt(start))) start++;
    pattern.lastIndex = start;
    const match = pattern.exec(this.text);
    if (match) this.position = pattern.lastIndex;
    return match ? (match[1] ?? match[0]) : undefined;
  }

  /** The name of a variable or parameter, after any `&` and `...`. */
  variable(): string | undefined {
    this.take(/&?\s*(?:\.\.\.)?/y);
    return this.take(VARIABLE);
  }

  type(): Expression {
    return this.nested(() => {
      const options = [this.intersection()];
      while (this.take(/\|/y)) options.push(this.intersection());
      return anyOf(options);
    });
  }

  /** The parameters of a callable or of a `@method`, after the opening bracket, and then its result if one follows. */
  signature(declaration: Declaration): void {
    const { facts } = this.x;
    const scope = facts.localScope(declaration);
    const parameters = this.listUpTo(/\)/y, () => {
      const type = this.type();
      const isRest = this.take(/&?\s*\.\.\./y) !== undefined;
      const flags = Flag.Value | Flag.Optional | (isRest ? Flag.Rest : 0);
      const parameter = facts.declare('parameter', this.variable() ?? '', flags, scope);
      parameter.type = isRest ? builtin(Builtin.array, type) : type;
      this.take(/=(?:[^,()[\]]|\([^()]*\)|\[[^[\]]*\])*/y);
      return parameter;
    });
    declaration.signature = { parameters, returns: undefined, guard: undefined };
    declaration.type = this.take(/:/y) ? this.nested(() => this.postfix()) : (declaration.type ?? UNKNOWN_VALUE);
  }

  private nested(read: () => Expression): Expression {
    if (this.depth > MAX_DEPTH) return UNKNOWN_VALUE;
    this.depth++;
    const type = read();
    this.depth--;
    return type;
  }

  private intersection(): Expression {
    const options = [this.postfix()];
    while (this.take(/&(?!\s*[$.])/y)) options.push(this.postfix());
    return options.length === 1 ? options[0]! : { kind: 'intersection', options };
  }

  private postfix(): Expression {
    this.take(/\?/y);
    let type = this.atom();
    for (let count = 0; count < MAX_DEPTH && this.follows('[]'); count++) type = builtin(Builtin.array, type);
    return type;
  }

  /** Reads a mark that stands directly after the last token. After a space it would start the description. */
  private follows(mark: string): boolean {
    const isThere = this.text.startsWith(mark, this.position);
    if (isThere) this.position += mark.length;
    return isThere;
  }

  private atom(): Expression {
    const { types, facts } = this.x;
    if (this.take(/\(/y)) return this.bracketed();
    if (this.take(LITERAL)) return types.scalar;
    const name = this.take(NAME);
    if (name === undefined) return UNKNOWN_VALUE;
    if (this.follows('::')) return this.take(/[\w*]+/y) ? types.scalar : UNKNOWN_VALUE;
    if (this.follows('{')) return name === 'object' ? (this.shape(), UNKNOWN_VALUE) : this.shape();
    if (/^\\?(?:pure-)?(?:callable|closure)$/i.test(name) && this.follows('(')) {
      const declaration = facts.declare('function', '', Flag.Method | Flag.Decorated, facts.localScope());
      this.signature(declaration);
      return declared(declaration);
    }
    const args = this.follows('<') ? this.listUpTo(/>/y, () => (this.take(/co(?:ntra)?variant\s/y), this.type())) : [];
    if (ARRAY.test(name)) return builtin(Builtin.array, args.at(-1) ?? UNKNOWN_VALUE);
    if (name === 'class-string' && args[0]) return special(Operator.classOf, typed(args[0]));
    const type = types.named(name, true);
    if (type.kind !== 'name') return type;
    return applied(type, args.length === 1 && KEYED.test(type.name) ? [UNKNOWN_VALUE, args[0]!] : args);
  }

  /** `(A|B)`, or the conditional type `($id is array ? A : B)`. */
  private bracketed(): Expression {
    let type = this.take(VARIABLE) ? UNKNOWN_VALUE : this.type();
    if (this.take(/is\s+(?:not\s)?/y)) {
      this.type();
      const whenTrue = this.take(/\?/y) ? this.type() : UNKNOWN_VALUE;
      type = anyOf([whenTrue, this.take(/:/y) ? this.type() : UNKNOWN_VALUE]);
    }
    return this.take(/\)/y) ? type : UNKNOWN_VALUE;
  }

  private shape(): Expression {
    let hasKeys = false;
    const items = this.listUpTo(/\}/y, () => {
      if (this.take(SHAPE_KEY)) hasKeys = true;
      return this.take(/\.\.\./y) ? UNKNOWN_VALUE : this.type();
    });
    return hasKeys ? builtin(Builtin.array, anyOf(items)) : { kind: 'tuple', items };
  }

  private listUpTo<T>(end: RegExp, read: () => T): T[] {
    const items: T[] = [];
    while (!this.take(end)) {
      items.push(read());
      if (this.take(/,/y)) continue;
      this.take(end);
      break;
    }
    return items;
  }
}
