// What one call of a client asks for: its URLs or names, its methods, and whether it follows redirects.
import { UNKNOWN_VALUE } from '../../facts/expressions';
import type { Call, Expression, Member } from '../../facts/facts';
import { partsOf } from '../../facts/literals';
import { HOLE } from '../keys';
import { ANY_METHOD } from '../rows';
import type { Action } from '../schema';
import type { Match, Reader } from '../selectors';
import { isRecord, UNKNOWN, type Bindings, type Value, type Values } from './values';

/** A match of a rule with the action `requests`, and the means to read it. */
export interface ClientCall {
  action: Action<'requests'>;
  match: Match;
  reader: Reader;
}

/** One of the things that a request may ask for. */
export interface Url {
  /** With a `HOLE` for each part that is not known. */
  text: string;
  /** `text` is the name of a route. */
  isName?: true;
  /** As in the action. */
  namesHandler?: true;
  /** The name of what is not known at the start of `text`, such as `API_URL`. */
  base?: string;
  /** As in `Value`. */
  isReplacement?: true;
  /** One of its parts is null, which a condition has most likely ruled out. It counts only if there is no other URL. */
  hasNull?: true;
  /** Set where the URL comes with its method, as a `Request` does. */
  methods?: string[];
}

export interface Asked {
  urls: Url[];
  methods: string[];
  followsRedirects: boolean;
}

const MAX_URLS = 32;
const MAX_DEPTH = 12;
const ANY_URL: Url = { text: HOLE };
/** The methods and functions whose result is, for a route, the same as their receiver or first argument. */
const KEEPS_RECEIVER = /^(format|toString|trim\w*|[lr]?strip|href)$/;
const KEEPS_ARGUMENT = /^(str|String|encodeURI|quote|force_str)$/;
/** What a program fills in later: `{id}`, `${base}`, `%s` and `%(id)d`. */
const PLACEHOLDER = /\$\{[^{}]*\}|\{[^{}/]*\}|%(?:\(\w+\))?[sd]/g;
const NAMES_QUERY = /query|params|search|^qs$/i;

const isAbsolute = (url: string): boolean => /^(?:\w+:)?\/\//.test(url);

export class ClientCalls {
  /** The calls that only make a URL, and whose result was found to be a part of this request. */
  readonly links = new Set<Call>();

  constructor(
    private readonly values: Values,
    private readonly clientCallsAt: (call: Call) => ClientCall[],
  ) {}

  read(client: ClientCall, bindings: Bindings, depth = 0): Asked {
    const { action } = client;
    const urls = this.withBases(this.withPrefixes(client, bindings, depth), client, bindings, depth);
    // The last alternative of a selector is its default, and a URL's own method comes before that.
    const written = this.select(action.method?.replace(/\|[A-Z]+$/, ''), client, bindings);
    const own = written.length ? [] : urls.flatMap(({ methods = [] }) => methods);
    const methods = own.length ? own : this.methodsIn(this.select(action.method, client, bindings), client, depth);
    const areFalse = (selector: string | undefined): boolean[] =>
      this.select(selector, client, bindings)
        .flatMap((value) => this.values.of(value))
        .map(({ expression }) => expression.kind === 'builtin' && expression.truth === 'false');
    const conditions = areFalse(action.onlyIf);
    const isSent = !conditions.length || conditions.includes(false);
    return { urls: isSent ? urls : [], methods, followsRedirects: areFalse(action.follows).includes(false) };
  }

  urlsOf(value: Value, depth = 0): Url[] {
    if (depth > MAX_DEPTH) return [ANY_URL];
    const all = this.values.of(value).flatMap((each) => this.ofValue(each, depth + 1));
    const hasOther = all.some(({ hasNull, isReplacement }) => !hasNull && !isReplacement);
    const urls = hasOther ? all.filter(({ hasNull }) => !hasNull) : all;
    if (urls.length < 2) return urls;
    const distinct = [...new Map(urls.map((url) => [JSON.stringify(url), url])).values()];
    return distinct.length > MAX_URLS ? [ANY_URL] : distinct;
  }

  private methodsIn(written: readonly Value[], { reader }: ClientCall, depth: number): string[] {
    const words = written
      .flatMap((value) => this.values.of(value))
      .flatMap((value): Url[] => {
        const text = reader.methodNamedBy(value.expression);
        return text ? [{ text }] : this.urlsOf(value, depth);
      })
      .filter(({ isReplacement }) => !isReplacement);
    const methods = words.map(({ text }) => text.toUpperCase());
    const isKnown = methods.length > 0 && methods.every((method) => /^[A-Z-]+$/.test(method) && method !== 'ALL');
    return isKnown ? [...new Set(methods)] : [ANY_METHOD];
  }

  private targetsOf(client: ClientCall, bindings: Bindings, depth: number): Url[] {
    const { key, name, namesHandler } = client.action;
    const urlsAt = (selector: string | undefined): Url[] =>
      this.select(selector, client, bindings).flatMap((value) => this.urlsOf(value, depth));
    // Where one argument takes either, as that of a redirect may, a name is what has no slash.
    const isNameOnly = ({ text }: Url): boolean => !text.includes('/') && !text.startsWith(HOLE);
    const targets =
      key === name
        ? urlsAt(key).map((url): Url => (isNameOnly(url) ? { ...url, isName: true } : url))
        : [...urlsAt(key), ...urlsAt(name).map((url): Url => ({ ...url, isName: true, namesHandler }))];
    return targets.length ? targets : [ANY_URL];
  }

  private withPrefixes(client: ClientCall, bindings: Bindings, depth: number): Url[] {
    return (client.action.prefixes ?? []).reduceRight(
      (urls, selector) => {
        const starts = this.select(selector, client, bindings).flatMap((value) => this.urlsOf(value, depth));
        if (starts.length * urls.length > MAX_URLS) return [ANY_URL];
        const below = (start: Url): Url[] => urls.map((url) => joined({ ...start, text: `${start.text}/` }, url));
        return starts.length ? starts.flatMap(below) : urls;
      },
      this.targetsOf(client, bindings, depth),
    );
  }

  private withBases(urls: Url[], client: ClientCall, bindings: Bindings, depth: number): Url[] {
    const { action } = client;
    const own = this.select(action.base, client, bindings).flatMap((value) => this.urlsOf(value, depth));
    // Options that are not known may hold a base, but seldom do.
    const written =
      action.kind === 'value' || action.base === 'unknown'
        ? own
        : own.filter(({ text, base }) => text !== HOLE || base);
    const services = this.select(action.service, client, bindings)
      .flatMap((value) => this.urlsOf(value, depth))
      .map((name) => ({ ...name, text: `//${name.text}` }));
    const bases = written.length ? written : services.length ? services : this.basesOfClient(client, bindings, depth);
    if (!bases.length) return urls;
    return urls.flatMap((url) => {
      if (url.isName || isAbsolute(url.text)) return url;
      return bases.map((base) => {
        // A URL whose own start is not known may have the base in it already.
        if (base.text === HOLE && url.text.startsWith(HOLE)) return url;
        // A client joins the two. A URL that is resolved against another keeps only the host of that one.
        const isFromRoot = action.kind === 'value' && url.text.startsWith('/');
        const start = isFromRoot ? base.text.replace(/^((?:\w+:)?\/\/[^/]*|\0)?.*/s, '$1') : base.text;
        return start ? joined({ ...base, text: `${start}/` }, url) : url;
      });
    });
  }

  /** What the client that a `creates` rule made puts before each URL. */
  private basesOfClient(client: ClientCall, bindings: Bindings, depth: number): Url[] {
    const written = this.select(client.action.client, client, bindings);
    const creations = written.flatMap((value) => this.creationsOf(value, client));
    if (!creations.length)
      return client.action.kind === 'inProcess' ? [] : written.map(({ expression }) => unknownAt(expression));
    return creations
      .flatMap(({ match, bindings: own }) => this.select(match.rule.creates!.prefix, { ...client, match }, own))
      .flatMap((value) => this.urlsOf(value, depth));
  }

  private creationsOf(value: Value, client: ClientCall): { match: Match; bindings: Bindings }[] {
    return this.values.of(value).flatMap(({ expression: made, bindings }) => {
      if (made.kind !== 'call') return [];
      // The language itself calls a method to enter a block with a value, and a client then gives itself.
      if (made.form === 'implied' && made.callee.kind === 'member')
        return this.creationsOf({ expression: made.callee.object, bindings }, client);
      return client.reader.matchCall(made).flatMap((match) => (match.rule.creates ? { match, bindings } : []));
    });
  }

  private ofValue({ expression, bindings, isReplacement }: Value, depth: number): Url[] {
    const inner = (part: Expression): Url[] => this.urlsOf({ expression: part, bindings }, depth);
    if (isReplacement) return [{ ...unknownAt(expression), isReplacement }];
    switch (expression.kind) {
      case 'text':
        return [{ text: expression.text }];
      case 'string':
        return this.concatenated(partsOf(expression), inner);
      case 'special':
        if (expression.operator === 'mod') return inner(expression.operands[0]!);
        return expression.operator === 'add' ? this.concatenated(expression.operands, inner) : [ANY_URL];
      case 'member':
        if (KEEPS_RECEIVER.test(expression.name)) return inner(expression.object);
        return partOfUrl(expression, inner) ?? [unknownAt(expression)];
      case 'call':
        return this.ofResult(expression, bindings, depth);
      default:
        return [unknownAt(expression)];
    }
  }

  private ofResult(call: Call, bindings: Bindings, depth: number): Url[] {
    const { callee, args } = call;
    const inner = (part: Expression): Url[] => this.urlsOf({ expression: part, bindings }, depth);
    if (callee.kind === 'member' && KEEPS_RECEIVER.test(callee.name)) return inner(callee.object);
    if (callee.kind === 'name' && KEEPS_ARGUMENT.test(callee.name) && args[0]) return inner(args[0]);
    const filled = withPlaceholderFilled(call, inner);
    if (filled) return filled;
    const maker = this.clientCallsAt(call).find(({ action }) => action.kind === 'link' || action.kind === 'value');
    if (!maker) return [unknownAt(callee)];
    this.links.add(call);
    const { urls, methods } = this.read(maker, bindings, depth);
    return maker.action.method ? urls.map((url) => ({ ...url, methods })) : urls;
  }

  private concatenated(parts: readonly (string | Expression)[], urlsOf: (part: Expression) => Url[]): Url[] {
    let urls: Url[] = [{ text: '' }];
    for (const part of parts) {
      // A query is no part of a route, and may hold a credential.
      if (urls.every(({ text }) => /[?#]/.test(text))) break;
      const found = typeof part === 'string' ? [{ text: part.replace(PLACEHOLDER, HOLE) }] : urlsOf(part);
      const endings = !found.length || urls.length * found.length > MAX_URLS ? [ANY_URL] : found;
      const longer: Url[] = [];
      for (const start of urls) {
        for (const ending of endings) {
          const url = joined(start, ending);
          longer.push(!found.length || start.hasNull || ending.hasNull ? { ...url, hasNull: true } : url);
        }
      }
      urls = longer;
    }
    return urls;
  }

  /** As `Reader.select`, but entries and keyword arguments are followed through parameters. */
  private select(selector: string | undefined, { reader, match }: ClientCall, bindings: Bindings): Value[] {
    const { args = [], labels = [] } = match.call ?? {};
    for (const alternative of selector?.split('|') ?? []) {
      // The parts of a call and of an annotation are the reader's to select.
      const isOfCall = /^(chain|annotation|classAnnotation):/.test(alternative);
      const [start = '', field] = isOfCall ? [alternative] : alternative.split(/\.(?!arg\d)/);
      const starts = reader.select(start, match).flatMap((expression): Value[] => {
        if (expression !== UNKNOWN_VALUE || !start.endsWith('=')) return [{ expression, bindings }];
        const spreads = args.filter((_, index) => labels[index] === '**');
        if (labels.includes(start.slice(0, -1))) return [UNKNOWN];
        return spreads.flatMap((each) => this.values.entryOf({ expression: each, bindings }, start.slice(0, -1)));
      });
      const selected = field ? starts.flatMap((value) => this.entryOf(value, field, selector!)) : starts;
      const written = selected.filter((value) => this.values.of(value).some((each) => !isRecord(each)));
      if (written.length) return written;
    }
    return [];
  }

  /** In `arg0.url|arg0`, an argument that is not known to be a record is taken to be the URL itself. */
  private entryOf(value: Value, field: string, selector: string): Value[] {
    const mayBeText = selector.split('|').includes(selector.split('.')[0]!);
    return mayBeText && !this.values.of(value).some(isRecord) ? [] : this.values.entryOf(value, field);
  }
}

/** The `pathname`, `search` or `hash` of a URL. Undefined for any other member, and if nothing is known of the URL. */
function partOfUrl({ name, object }: Member, urlsOf: (value: Expression) => Url[]): Url[] | undefined {
  const urls = /^(pathname|search|hash)$/.test(name) ? urlsOf(object) : [];
  if (!urls.some(({ text }) => text.includes('/'))) return undefined;
  if (name !== 'pathname') return [{ text: '?' }];
  return urls.map((url) => ({ ...url, text: url.text.replace(/^(?:\w+:)?\/\/[^/]*\/*/, '/') }));
}

/** The result of `path.replace('{id}', id)` or `path.replace(':id', id)`. Undefined for a call that replaces anything else. */
function withPlaceholderFilled({ callee, args }: Call, urlsOf: (value: Expression) => Url[]): Url[] | undefined {
  const [sought] = args;
  if (callee.kind !== 'member' || !/^replace(All)?$/i.test(callee.name) || sought?.kind !== 'string') return undefined;
  // A placeholder in braces is a hole in the receiver already.
  if (sought.text.startsWith('{')) return urlsOf(callee.object);
  if (sought.spans || !/^:\w+$/.test(sought.text)) return undefined;
  const placeholder = new RegExp(`${sought.text}\\b`, 'g');
  return urlsOf(callee.object).map((url) => ({ ...url, text: url.text.replace(placeholder, HOLE) }));
}

function unknownAt(expression: Expression): Url {
  const named = expression.kind === 'declared' ? expression.declaration : expression;
  return 'name' in named && expression.kind !== 'builtin' ? { text: HOLE, base: named.name } : ANY_URL;
}

function joined(start: Url, end: Url): Url {
  const isReplacement = start.isReplacement ?? end.isReplacement;
  if (!start.text && !start.isName) return { ...end, isReplacement };
  if (!end.text || /[?#]/.test(start.text)) return start;
  // A name stands for a whole path. With a query after it, or a host before it, that is still the same route.
  if (start.isName) {
    const isQuery = /^[?#&]/.test(end.text) || (end.text === HOLE && NAMES_QUERY.test(end.base ?? ''));
    return isQuery ? { ...start, text: `${start.text}?` } : { ...ANY_URL, isReplacement };
  }
  if (end.isName) return { ...end, isReplacement };
  const text = (start.text + end.text).replace(/\0+/g, HOLE);
  return { text, base: start.base, isReplacement, methods: end.methods };
}
