// Credentials in code: the literals that a secret name or a well-known call is given.
// Only literals are masked, so `password = read()` stays as it is. Each rule looks at a bounded number of tokens.
import type { Range } from '../common/ranges';
import { wordSet } from '../common/words';
import {
  credentialPositions,
  EXPECTS,
  GIVES_DEFAULT,
  READS,
  TAKES_PAIR,
  TAKES_SHORTHAND,
  TYPES_TEXT,
  WRAPPER,
} from './calls';
import {
  DESCRIBES,
  fieldNamedBy,
  holdsOnlySecrets,
  mayBeNumeric,
  secrecyOf,
  TABLE_OF_SECRETS,
  secrecyOfSetting,
  wordsOf,
  type Secrecy,
} from './names';
import { findInText } from './text';
import { CLOSERS, MAX_EXPRESSION_TOKENS, OPENERS, TokenReader } from './token-reader';
import { SYNTAXES, tokenize, type Syntax, type Token } from './tokens';
import { isCredential } from './values';

const MAX_TYPE_TOKENS = 16;
const MAX_TABLE_TOKENS = 1000;

const ASSIGNMENTS = wordSet('= := => += ||= ??=');
const COMPARISONS = wordSet('== === != !== in');
const FALLBACKS = wordSet('|| ?? ?: or');
/** An expression goes on over a line break that has one of these on either side. */
const CONTINUATIONS = wordSet('+ . ? : = := => || ?? ?: or \\');
const TYPE_MARKS = wordSet(`: . :: & ' < > [ ] | ? * !`);

/** A default in a Go struct tag: `envDefault:"x"`, `default:"x"`, `env:"NAME,default=x"`. */
const TAG_DEFAULT = /(?:\b(?:envDefault|default):"|, ?default=)([^"]+)"/d;

export function findInCode(text: string, syntax: Syntax): Range[] {
  const tokens = tokenize(text, syntax);
  const found = new LiteralSearch(tokens.filter(({ kind }) => kind !== 'comment')).run(syntax === SYNTAXES.ruby);
  if (syntax === SYNTAXES.prose) return found;
  for (const { kind, text: inner, start, end } of tokens) {
    if ((kind !== 'string' && kind !== 'comment') || inner.length < 5) continue;
    for (const range of findInText(text, start, end)) found.push(range);
    // Code that is commented out, or a sample in a doc comment.
    if (!/["']/.test(inner)) continue;
    for (const [from, to] of findInCode(inner, SYNTAXES.prose)) found.push([start + from, start + to]);
  }
  return found;
}

class LiteralSearch extends TokenReader {
  private readonly found: Range[] = [];

  run(isRuby: boolean): Range[] {
    this.tokens.forEach(({ kind, text }, at) => {
      if (kind === 'mark') return;
      if (kind === 'word' && this.textAt(at + 1) === '(') {
        this.positionalArgument(at);
        this.givenToField(at);
      } else if (kind === 'word' && isRuby) this.commandArgument(at);
      if (kind === 'string') this.structTag(at);
      else if (/^default(?:_?value(?:_t)?)?$/i.test(text)) this.attributeDefault(at);
      if (/^(?:class|enum|object)$/.test(this.textAt(at - 1))) this.classOfSecrets(at, text);
      // curl's options take `user:password`, as the next argument or as an array's value.
      if (kind === 'word' && text.endsWith('USERPWD')) this.userAndPassword(at + 2);
      const secrecy = kind === 'word' || /^#?[\w.:-]+$/.test(text) ? secrecyOf(text) : undefined;
      if (!secrecy) return;
      this.assignment(at, text, secrecy);
      this.reversedComparison(at, text, secrecy);
      if (kind === 'string') return this.pair(at, text, secrecy);
      if (isRuby) this.command(at, text, secrecy);
      this.constantPair(at, text, secrecy);
      this.call(at, text, secrecy);
      this.result(at, text, secrecy);
    });
    return this.found;
  }

  /** `password = "x"`, `password: str = "x"`, `"password": "x"`, `password == "x"`, `env("PASS") ?? "x"`. */
  private assignment(nameAt: number, name: string, secrecy: Secrecy): void {
    let at = nameAt + 1;
    const isSubscript = this.textAt(at) === ']' && /^[=:]$/.test(this.textAt(at + 1));
    if (isSubscript || (this.isString(nameAt) && CLOSERS.has(this.textAt(at)))) at++;
    const next = this.textAt(at);
    if (name.toLowerCase() === 'auth' && /^[=:][([]$/.test(next + this.textAt(at + 1))) {
      return this.value(this.argumentAt(at + 1, 1), name, 'certain');
    }
    if (name.toLowerCase() === 'auth' && /^[=:]$/.test(next)) this.userAndPassword(at + 1);
    // Groovy needs no sign: `storePassword "x"`. In Go, what follows the name of a type is a struct tag.
    const isBare = !this.isString(nameAt) && this.isString(at) && !this.tokens[at]!.startsLine;
    if (isBare && /[a-z][A-Z]/.test(name) && !/^\w+:"/.test(this.tokens[at]!.text)) this.literal(at, name, secrecy);
    // C has `#define PASSWORD "x"`, and C++ has `string password{"x"}`.
    if (isBare && this.textAt(nameAt - 1) === 'define') this.literal(at, name, secrecy);
    if (next === '{' && this.isString(at + 1) && this.textAt(at + 2) === '}') this.literal(at + 1, name, secrecy);
    if (FALLBACKS.has(next) || (next === '.' && WRAPPER.test(this.textAt(at + 1))))
      return this.value(at, name, secrecy);
    if (COMPARISONS.has(next)) return next === 'in' ? undefined : this.literal(at + 1, name, secrecy);
    // After `case` or `?`, a colon gives the name no value.
    if (next === ':' && /^(?:case|\?|if|elif|==)$/.test(this.textAt(nameAt - 1))) return;
    const operator = this.afterType(at);
    if (ASSIGNMENTS.has(this.textAt(operator))) this.value(operator + 1, name, secrecy);
    else if (next === ':') this.value(at + 1, name, secrecy);

    // `user, password = "app", "x"`
    let position = 0;
    while (position < MAX_TYPE_TOKENS && this.textAt(nameAt - 2 * position - 1) === ',') position++;
    if (
      position &&
      ASSIGNMENTS.has(next) &&
      this.tokens[nameAt - 2 * position]?.startsLine &&
      !this.tokens[nameAt]!.startsLine
    ) {
      this.literal(this.argumentAt(at, position), name, secrecy);
    }
  }

  /** Ruby's `password "x"`, `set :password, "x"` and `let(:password) { "x" }`. */
  private command(at: number, name: string, secrecy: Secrecy): void {
    const isSymbol = this.textAt(at - 1) === ':';
    const [next, afterNext] = [this.textAt(at + 1), this.textAt(at + 2)];
    const value = !isSymbol ? at + 1 : next === ',' ? at + 2 : next + afterNext === '){' ? at + 3 : undefined;
    if (value && this.isString(value) && !this.tokens[value]!.startsLine) this.literal(value, name, secrecy);
  }

  /** `getPassword() { return "x"; }`, `getToken = () => "x"`, `fn password() -> String { "x".into() }`. */
  private result(nameAt: number, name: string, secrecy: Secrecy): void {
    const start = nameAt + (this.textAt(nameAt + 1) === '=' ? 2 : 1);
    if (this.textAt(start) !== '(' || this.textAt(start + 1) !== ')') return;
    for (let at = start + 2; at < start + 8 && !/^[;,)}]$/.test(this.textAt(at)); at++) {
      const isRustBody = this.textAt(at) === '{' && this.textAt(start + 2) === '-' && this.isString(at + 1);
      if (isRustBody || /^(?:return|=>)$/.test(this.textAt(at))) return this.literal(at + 1, name, secrecy);
    }
  }

  /** `"admin:x"`, as basic authentication joins them. */
  private userAndPassword(at: number): void {
    const token = this.tokens[at];
    const [, user, password] = (token?.kind === 'string' && /^([\w.@-]+:)([^\s/]\S*)$/.exec(token.text)) || [];
    if (password && isCredential('certain', '', password)) this.found.push([token!.start + user!.length, token!.end]);
  }

  /** Skips `: Optional[str]`, Go's ` string` and C#'s `{ get; set; }`. */
  private afterType(start: number): number {
    const first = this.textAt(start);
    if (first === '{' && this.textAt(start + 1) === 'get') return this.closerOf(start) + 1;
    if (!/^(?:[:?[]|string)$/.test(first)) return start;
    let [at, depth] = [start, 0];
    for (; at < start + MAX_TYPE_TOKENS && !this.tokens[at]?.startsLine; at++) {
      const text = this.textAt(at);
      depth += Number(text === '[' || text === '<') - Number(text === ']' || text === '>');
      const isInside = depth > 0 && (text === ',' || text === ';');
      if (this.tokens[at]?.kind !== 'word' && !TYPE_MARKS.has(text) && !isInside) break;
    }
    return at;
  }

  /** `"x" == password`, `"x".equals(password)`. */
  private reversedComparison(at: number, name: string, secrecy: Secrecy): void {
    if (/^[=!]==?$/.test(this.textAt(at - 1))) this.literal(at - 2, name, secrecy);
    else if (/^equals/i.test(this.textAt(at - 2))) this.literal(at - 4, name, secrecy);
  }

  /** `getenv("DB_PASS", "x")`, `["--password", "x"]`, `{ name: "DB_PASS", value: "x" }`. */
  private pair(at: number, name: string, secrecy: Secrecy): void {
    if (this.textAt(at + 1) !== ',') return;
    const label = this.tokens[at + 2]?.text ?? '';
    if (/^(?:value|default\w*)$/i.test(label) && /^[:=]$/.test(this.textAt(at + 3))) {
      return this.value(at + 4, name, secrecy);
    }
    const opener = this.openerAround(at);
    const callee =
      this.textAt(opener) === '(' && this.tokens[opener - 1]?.kind === 'word' ? this.textAt(opener - 1) : '';
    const isRecord = this.textAt(opener) === '{' && /^(?:name|key|env)$/i.test(this.tokens[at - 2]?.text ?? '');
    for (let position = 0; (callee || isRecord) && position < 8; position++) {
      const argument = this.argumentAt(opener, position);
      const holdsValue = (isRecord ? /^(?:default|value$)/i : /^default/).test(this.tokens[argument]?.text ?? '');
      if (holdsValue && /^[:=]$/.test(this.textAt(argument + 1))) this.value(argument + 2, name, secrecy);
    }
    if (TAKES_SHORTHAND.test(callee)) return this.value(at + 4, name, secrecy);
    // Without a flag or such a call, this may be a list of names.
    const isSubject = opener === at - 1 || this.textAt(opener + 1) === '&' || callee === 'getattr';
    const isPair = name.startsWith('--')
      ? !label.startsWith('-') && !/\s/.test(label)
      : !!callee && isSubject && (TAKES_PAIR.test(callee) || name === name.toUpperCase());
    if (isPair) this.value(at + 2, name, secrecy);
    else this.literal(at + 2, name, secrecy === 'certain' ? 'likely' : 'possible');
  }

  /** `properties.put(Context.SECURITY_CREDENTIALS, "x")`. */
  private constantPair(at: number, name: string, secrecy: Secrecy): void {
    if (this.textAt(at + 1) !== ',' || name !== name.toUpperCase()) return;
    if (!/^(?:put|set)|setopt$/i.test(this.textAt(this.openerAround(at) - 1))) return;
    this.literal(at + 2, name, /PASSWORD|SECRET|CREDENTIALS/.test(name) ? 'certain' : secrecy);
  }

  /** `getByLabel("Password").fill("x")`, `type(passwordInput, "x")`, `Arg::new("password").default_value("x")`. */
  private givenToField(at: number): void {
    const method = this.textAt(at);
    if (![TYPES_TEXT, GIVES_DEFAULT, EXPECTS].some((kind) => kind.test(method))) return;
    const second = this.argumentAt(at + 1, 1);
    const [from, to, value] =
      TYPES_TEXT.test(method) && this.isString(second) ? [at + 2, second, second] : [this.receiverOf(at), at, at + 2];
    const name = this.tokens
      .slice(from, to)
      .map(({ text }) => fieldNamedBy(text))
      .find(Boolean);
    // What a test expects may be a verdict or a message: `expect(errors.password).toBe("Required")`.
    if (name) this.literal(value, name, EXPECTS.test(method) ? 'likely' : 'certain');
  }

  /** Where the chain of calls starts that leads to a method. It goes back no further than the last text that was typed. */
  private receiverOf(methodAt: number): number {
    let at = methodAt;
    while (/^(?:\??\.|::)$/.test(this.textAt(at - 1)) && at > methodAt - MAX_EXPRESSION_TOKENS) {
      let link = at - 2;
      while (link > methodAt - MAX_EXPRESSION_TOKENS && CLOSERS.has(this.textAt(link)))
        link = this.openerAround(link) - 1;
      if (link < 0 || TYPES_TEXT.test(this.textAt(link))) break;
      at = link;
    }
    return at;
  }

  /** Go's ``Password string `env:"DB_PASS" envDefault:"x"` ``. The field's name or the variable's may tell. */
  private structTag(at: number): void {
    const tag = this.tokens[at]!;
    const match = TAG_DEFAULT.exec(tag.text);
    if (!match) return;
    let field = at;
    while (
      field > at - MAX_TYPE_TOKENS &&
      field &&
      !this.tokens[field]!.startsLine &&
      !/^[{;]$/.test(this.textAt(field - 1))
    )
      field--;
    const names = [this.textAt(field), /\b(?:env|envconfig):"(\w+)/.exec(tag.text)?.[1] ?? ''];
    const isSecret = (name: string): boolean => {
      const secrecy = secrecyOfSetting(name);
      return !!secrecy && isCredential(secrecy, name, match[1]!);
    };
    const [start, end] = match.indices![1]!;
    if (names.some(isSecret)) this.found.push([tag.start + start, tag.start + end]);
  }

  /** `#[arg(default_value = "x")] password: String`, `[DefaultValue("x")] public string Password { get; }`. */
  private attributeDefault(at: number): void {
    if (!/^[=(]$/.test(this.textAt(at + 1))) return;
    const inner = this.openerAround(at);
    // The default of serde is the name of a function.
    if (this.textAt(inner - 1) === 'serde') return;
    let end = this.textAt(inner) === '(' ? this.openerAround(inner) : inner;
    if (this.textAt(end) !== '[') return;
    const limit = at + MAX_EXPRESSION_TOKENS;
    while (end < limit && /^[#[]$/.test(this.textAt(end))) {
      end = this.textAt(end) === '#' ? end + 1 : this.closerOf(end) + 1;
    }
    if (this.textAt(end) === 'pub' && this.textAt(end + 1) === '(') end = this.closerOf(end + 1) + 1;
    while (end < limit && (this.tokens[end]?.kind === 'word' || this.textAt(end) === '?')) end++;
    const field = this.textAt(end - 1);
    const variable = this.tokens
      .slice(inner, end)
      .find((token) => token.kind === 'string' && /^[A-Z\d_]+$/.test(token.text));
    for (const name of [field, variable?.text ?? '']) {
      const secrecy = secrecyOfSetting(name);
      if (secrecy) this.value(at + 2, name, secrecy);
    }
  }

  /** `setPassword("x")`, `.password("x")`. */
  private call(at: number, name: string, secrecy: Secrecy): void {
    if (this.textAt(at + 1) !== '(') return;
    this.value(at + 2, name, READS.test(wordsOf(name)[0]!) ? 'possible' : secrecy);
  }

  /** Ruby's `request.basic_auth "ann", "x"`, whose arguments end with a line that does not end in a comma. */
  private commandArgument(at: number): void {
    const first = this.tokens[at + 1];
    if (!first || (first.kind === 'mark' && !/^[:@]$/.test(first.text))) return;
    for (const position of this.credentialPositionsAt(at)) {
      const argument = this.argumentAt(at, position);
      const endsCall = ({ startsLine }: Token, index: number): boolean => startsLine && this.textAt(at + index) !== ',';
      if (this.isString(argument) && !this.tokens.slice(at + 1, argument + 1).some(endsCall))
        this.value(argument, '', 'certain');
    }
  }

  private credentialPositionsAt(callee: number): number[] {
    const name = this.textAt(callee);
    const isMember = /^(?:\.|::)$/.test(this.textAt(callee - 1));
    return credentialPositions(name, isMember ? `${this.textAt(callee - 2)}.${name}` : name);
  }

  /** `getConnection(url, user, "x")`. */
  private positionalArgument(at: number): void {
    const name = this.textAt(at);
    if (name === 'btoa' || name === 'b64encode') this.userAndPassword(at + 2);
    // A table of users and their passwords: `BasicAuth(Accounts{"ann": "x"})`.
    if (/^basicAuth$/i.test(name)) this.members(at + 1, 'likely');
    const argument = this.credentialPositionsAt(at)
      .map((position) => this.argumentAt(at + 1, position))
      .find((each) => each < this.tokens.length);
    // One that is passed by name is judged by that name.
    if (argument !== undefined && !/^[:=]$/.test(this.textAt(argument + 1))) this.value(argument, '', 'certain');
  }

  /**
   * Judges the literals of the expression that starts here. Those that can be its value have the name's secrecy. The
   * arguments of other calls in it are names and labels as a rule, so they count only if they look random.
   */
  private value(start: number, name: string, secrecy: Secrecy): void {
    if (this.tokens[start]?.kind === 'word') this.literal(start, name, secrecy);
    /** For each open bracket, whether what it holds can be the value. */
    const brackets: boolean[] = [];
    const isTable = holdsOnlySecrets(name);
    let isArgumentTaken = false;
    for (let at = start; at < Math.min(start + MAX_EXPRESSION_TOKENS, this.tokens.length); at++) {
      const [token, text, previous] = [this.tokens[at]!, this.textAt(at), this.textAt(at - 1)];
      const isCut = at > start && token.startsLine && !CONTINUATIONS.has(text) && !CONTINUATIONS.has(previous);
      if (!brackets.length && (isCut || /^(?:[,;)\]}]|&|and)$/.test(text))) return;
      // The members of an object and the statements of a function have names of their own.
      const isList = text === '{' && this.isString(at + 1) && /^[,}]$/.test(this.textAt(at + 2));
      if (text === '{' && !isList && TABLE_OF_SECRETS.test(name)) {
        return this.members(at, isTable ? 'certain' : 'likely');
      }
      if ((text === '{' && !isList) || text === '=>' || text === 'lambda') return;
      if (OPENERS.has(text)) {
        const isApplied = at > start && (this.tokens[at - 1]!.kind === 'word' || CLOSERS.has(previous));
        brackets.push(!isApplied || FALLBACKS.has(previous) || (text === '(' && WRAPPER.test(previous)));
        isArgumentTaken = false;
      } else if (CLOSERS.has(text)) brackets.pop();
      else if (text === ',') isArgumentTaken = true;
      if (token.kind !== 'string') continue;

      if (COMPARISONS.has(previous) || COMPARISONS.has(this.textAt(at + 1))) continue;
      // `password = getenv("DB", "x")`: a variable's name, then what to fall back on.
      const isFallback =
        /^default/i.test(this.textAt(at - 2)) ||
        (previous === ',' && this.isString(at - 2) && /^[A-Z][A-Z\d_]+$/.test(this.tokens[at - 2]!.text));
      const isItem = brackets.every(Boolean);
      const isValue = isFallback || (isItem && (isTable || !(isArgumentTaken && brackets.length)));
      this.literal(at, name, isValue ? secrecy : isTable || (isItem && secrecy === 'certain') ? 'likely' : 'possible');
      // A space or a comma, as in `<Login password="x" title="y">`, ends the value.
      if (!brackets.length && this.tokens[at + 1]?.kind === 'word' && !/^(?:if|else|or)$/.test(this.textAt(at + 1)))
        return;
    }
  }

  /** `class Secrets { static stripe = "x" }`, `enum Passwords { Admin = "x" }`. */
  private classOfSecrets(at: number, name: string): void {
    if (holdsOnlySecrets(name) && this.textAt(at + 1) === '{') this.members(at + 1, 'certain');
  }

  /**
   * `secrets = { stripe: "x" }`. The secrecy is for the members' own values. Any other string must look made up: one that
   * describes a secret, is a sentence, is nested deeper or is part of an expression.
   */
  private members(opener: number, secrecy: Secrecy): void {
    const end = this.closerOf(opener, MAX_TABLE_TOKENS);
    for (let at = opener + 1, depth = 0; at < end; at++) {
      depth += Number(OPENERS.has(this.textAt(at))) - Number(CLOSERS.has(this.textAt(at)));
      if (!this.isString(at) || /^(?::|=>)$/.test(this.textAt(at + 1))) continue;
      const key = this.tokens[at - (this.textAt(at - 2) === ']' ? 3 : 2)]?.text ?? '';
      const isOwn = !depth && /^(?::|=>?)$/.test(this.textAt(at - 1));
      const isPlain = isOwn && !DESCRIBES.test(key) && !/\s/.test(this.tokens[at]!.text);
      // With these words in the name, `db: "db-password"` is a label.
      this.literal(at, `${key} secret password key`, isPlain ? secrecy : 'likely');
    }
  }

  private literal(at: number, name: string, secrecy: Secrecy): void {
    const token = this.tokens[at];
    if (token?.kind === 'string' && isCredential(secrecy, name, token.text)) this.found.push([token.start, token.end]);
    else if (token?.kind === 'word' && secrecy === 'certain') this.number(at, name);
  }

  /** A number that is the whole value, and is neither the start of a sum or a fraction nor a member of an enum. */
  private number(at: number, name: string): void {
    const { text, start } = this.tokens[at]!;
    const digits = /^\d{4,}(?=[lLuUn]{0,2}$)/.exec(text)?.[0];
    if (!digits || !mayBeNumeric(name) || /^[-+*/.<|]$/.test(this.textAt(at + 1))) return;
    if (this.textAt(this.openerAround(at) - 2) !== 'enum') this.found.push([start, start + digits.length]);
  }
}
