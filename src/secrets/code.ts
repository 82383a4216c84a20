// Credentials in code: the string literals that a secret name or a well-known call is given.
// Only literals are masked, so `password = read()` stays as it is. Each rule looks a bounded number of tokens ahead.
import type { Range } from '../common/ranges';
import { secrecyOf, TABLE_OF_SECRETS, wordsOf, type Secrecy } from './names';
import { findInText } from './text';
import { SYNTAXES, tokenize, type Syntax, type Token } from './tokens';
import { isCredential } from './values';

const MAX_EXPRESSION_TOKENS = 80;
const MAX_TYPE_TOKENS = 16;

const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

const ASSIGNMENTS = setOf('= := => += ||= ??=');
const COMPARISONS = setOf('== === != !== in');
const FALLBACKS = setOf('|| ?? ?: or');
/** An expression goes on over a line break that has one of these on either side. */
const CONTINUATIONS = setOf('+ . ? : = := => || ?? ?: or \\');
const TYPE_MARKS = setOf(`: . :: & ' < > [ ] | ? * !`);
const [OPENERS, CLOSERS] = [setOf('( [ {'), setOf(') ] }')];

/** Calls that give back their argument in another type, or in place of a missing value. */
const WRAPPER =
  /^(?:from|new|of|Some|Ok|String|string|str|bytes?|Secret\w*|Secure\w*|[Gg]etBytes|encode|b64decode|atob|FromBase64String|unwrap_or\w*|or(?:Else\w*)?|Or|valueOf|equals\w*|Equals)$/;
/** Calls that take a name and then its value, or the value to fall back on. */
const TAKES_PAIR =
  /env|^(?:set|put|add|append|insert|header|with|fill|type|String(?:Var)?P?$|config|define|getProperty|getOrDefault)/i;
/** A call such as `getSecret("db")` is given a name, not a credential. */
const READS = setOf(`
  get read load fetch find has is lookup require ask prompt request delete remove describe create generate new resolve`);
/** Calls that take a credential by position, each with that position. */
const POSITIONS: [callee: RegExp, position: number][] = [
  [
    /^(?:getConnection|PlainAuth|create_(?:super)?user|mysqli?_connect|(?:MySQLdb|pymysql)\.connect|PDO|Sequelize|DriverManagerDataSource)$/,
    2,
  ],
  [/^(?:\w*(?:Credentials?|BasicAuth|DigestAuth|PasswordAuthentication\w*)|UserPassword|basic(?:_auth)?|auth)$/, 1],
  [
    /^(?:log[iI]n|Log[iI]n|sign[iI]n\w*|[aA]uthenticate(?:Async)?|simple_bind_s|createHmac|NewStaticCredentials\w*)$/,
    1,
  ],
  [/^(?:jwt|jsonwebtoken)\.(?:sign|verify|encode|decode)$/, 1],
  [/^(?:SecretKeySpec|SymmetricSecurityKey|Fernet|HMAC(?:SHA)?\d+|hmacShaKeyFor|SignedString|hmac\.new|Stripe)$/, 0],
  [/^\w*[kK]ey[sS]tore\.load$|^twilio$/, 1],
  [/^bcrypt\.(?:hash|compare|GenerateFromPassword)/, 0],
];

export function findInCode(text: string, syntax: Syntax): Range[] {
  const tokens = tokenize(text, syntax);
  const found = new LiteralSearch(tokens.filter(({ kind }) => kind !== 'comment')).run();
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

class LiteralSearch {
  private readonly found: Range[] = [];

  constructor(private readonly tokens: readonly Token[]) {}

  run(): Range[] {
    this.tokens.forEach(({ kind, text }, at) => {
      if (kind === 'mark') return;
      if (kind === 'word' && this.textAt(at + 1) === '(') this.positionalArgument(at);
      const secrecy = kind === 'word' || /^#?[\w.:-]+$/.test(text) ? secrecyOf(text) : undefined;
      if (!secrecy) return;
      this.assignment(at, text, secrecy);
      this.reversedComparison(at, text, secrecy);
      if (kind === 'string') return this.pair(at, text, secrecy);
      this.call(at, text, secrecy);
      this.result(at, text, secrecy);
    });
    return this.found;
  }

  /** The text of a word or a mark. A string has none, so that its content is never taken for code. */
  private textAt(at: number): string {
    const token = this.tokens[at];
    return token && token.kind !== 'string' ? token.text : '';
  }

  private isString(at: number): boolean {
    return this.tokens[at]?.kind === 'string';
  }

  /** `password = "x"`, `password: str = "x"`, `"password": "x"`, `password == "x"`, `env("PASS") ?? "x"`. */
  private assignment(nameAt: number, name: string, secrecy: Secrecy): void {
    let at = nameAt + 1;
    if (this.isString(nameAt) && CLOSERS.has(this.textAt(at))) at++;
    const next = this.textAt(at);
    if (name.toLowerCase() === 'auth' && /^[=:][([]$/.test(next + this.textAt(at + 1))) {
      return this.value(this.argumentAt(at + 1, 1), name, 'certain');
    }
    if (name.toLowerCase() === 'auth' && /^[=:]$/.test(next)) this.userAndPassword(at + 1);
    // Groovy needs no sign: `storePassword "x"`.
    if (!this.isString(nameAt) && /[a-z][A-Z]/.test(name) && !this.tokens[at]?.startsLine)
      this.literal(at, name, secrecy);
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

  /** `getPassword() { return "x"; }`, `getToken = () => "x"`. */
  private result(nameAt: number, name: string, secrecy: Secrecy): void {
    const start = nameAt + (this.textAt(nameAt + 1) === '=' ? 2 : 1);
    if (this.textAt(start) !== '(' || this.textAt(start + 1) !== ')') return;
    for (let at = start + 2; at < start + 8 && !/^[;,)}]$/.test(this.textAt(at)); at++) {
      if (this.textAt(at) === 'return' || this.textAt(at) === '=>') return this.literal(at + 1, name, secrecy);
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
    const opener = this.textAt(at - 3) === '&' ? at - 4 : at - 1;
    const isCall = this.textAt(opener) === '(' && this.tokens[opener - 1]?.kind === 'word';
    for (let position = 2; isCall && position < 6; position++) {
      const argument = this.argumentAt(opener, position);
      if (/^default/.test(this.textAt(argument))) this.value(argument + 2, name, secrecy);
    }
    // Without a flag or such a call, this may be a list of names.
    const isPair = name.startsWith('--')
      ? !label.startsWith('-') && !/\s/.test(label)
      : isCall && (TAKES_PAIR.test(this.textAt(opener - 1)) || name === name.toUpperCase());
    if (isPair) this.value(at + 2, name, secrecy);
    else this.literal(at + 2, name, secrecy === 'certain' ? 'likely' : 'possible');
  }

  /** `setPassword("x")`, `.password("x")`. */
  private call(at: number, name: string, secrecy: Secrecy): void {
    if (this.textAt(at + 1) !== '(') return;
    this.value(at + 2, name, READS.has(wordsOf(name)[0]!) ? 'possible' : secrecy);
  }

  /** `getConnection(url, user, "x")`. */
  private positionalArgument(at: number): void {
    const name = this.textAt(at);
    if (name === 'btoa' || name === 'b64encode') this.userAndPassword(at + 2);
    const qualified = this.textAt(at - 1) === '.' ? `${this.textAt(at - 2)}.${name}` : name;
    const position = POSITIONS.find(([callee]) => callee.test(name) || callee.test(qualified))?.[1];
    if (position === undefined) return;
    const argument = this.argumentAt(at + 1, position);
    // One that is passed by name is judged by that name.
    if (!/^[:=]$/.test(this.textAt(argument + 1))) this.value(argument, '', 'certain');
  }

  /** The first token of an argument, or the end of all tokens if there is no such argument. */
  private argumentAt(opener: number, position: number): number {
    let [depth, left] = [0, position];
    for (let at = opener + 1; at < opener + MAX_EXPRESSION_TOKENS && depth >= 0; at++) {
      if (!left) return at;
      const text = this.textAt(at);
      depth += Number(OPENERS.has(text)) - Number(CLOSERS.has(text));
      if (text === ',' && !depth) left--;
    }
    return this.tokens.length;
  }

  private closerOf(opener: number): number {
    let at = opener + 1;
    while (at < opener + MAX_TYPE_TOKENS && this.textAt(at) !== '}') at++;
    return at;
  }

  /**
   * Judges the literals of the expression that starts here. Those that can be its value have the name's secrecy. The
   * arguments of other calls in it are names and labels as a rule, so they count only if they look random.
   */
  private value(start: number, name: string, secrecy: Secrecy): void {
    /** For each open bracket, whether what it holds can be the value. */
    const brackets: boolean[] = [];
    let isArgumentTaken = false;
    for (let at = start; at < Math.min(start + MAX_EXPRESSION_TOKENS, this.tokens.length); at++) {
      const [token, text, previous] = [this.tokens[at]!, this.textAt(at), this.textAt(at - 1)];
      const isCut = at > start && token.startsLine && !CONTINUATIONS.has(text) && !CONTINUATIONS.has(previous);
      if (!brackets.length && (isCut || /^(?:[,;)\]}]|&|and)$/.test(text))) return;
      // The members of an object and the statements of a function have names of their own.
      const isList = text === '{' && this.isString(at + 1) && /^[,}]$/.test(this.textAt(at + 2));
      if (text === '{' && !isList && TABLE_OF_SECRETS.test(name)) return this.members(at);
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
      const isValue = isFallback || (brackets.every(Boolean) && !(isArgumentTaken && brackets.length));
      this.literal(
        at,
        name,
        isValue ? secrecy : brackets.every(Boolean) && secrecy === 'certain' ? 'likely' : 'possible',
      );
      // A space or a comma, as in `<Login password="x" title="y">`, ends the value.
      if (!brackets.length && this.tokens[at + 1]?.kind === 'word' && !/^(?:if|else|or)$/.test(this.textAt(at + 1)))
        return;
    }
  }

  /** `secrets = { stripe: "x" }`. */
  private members(opener: number): void {
    for (let at = opener; at < opener + MAX_EXPRESSION_TOKENS && this.textAt(at) !== '}'; at++) {
      if (this.textAt(at) === ':') this.literal(at + 1, '', 'likely');
    }
  }

  private literal(at: number, name: string, secrecy: Secrecy): void {
    const token = this.tokens[at];
    if (token?.kind === 'string' && isCredential(secrecy, name, token.text)) this.found.push([token.start, token.end]);
  }
}
