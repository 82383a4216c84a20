// The action `requests`, and the rows of all requests in one file.
//
// A request is found in one of these ways:
// - A rule knows the client (./clients.ts).
// - The call runs a wrapper of the workspace (./senders.ts).
// - A record describes it, as in generated code (./described.ts).
// - A class completes the URL of a method that it inherits (./completions.ts).
// - In test code, it looks like one (./unread.ts), or a class gives a URL to the tests that it inherits (./overrides.ts).
//
// A request that is not known has a row too. Test selection narrows by the URLs that a test asks for, so it has to know
// which tests may ask for any.
import { groupBy, remember } from '../../common/collections';
import type { Call, Declaration, FileFacts, SymbolFacts } from '../../facts/facts';
import { declarationsIn } from '../../facts/scopes';
import { nodeOf } from '../../linker/edges/edge-list';
import type { Inference } from '../../linker/inference/inference';
import { declarationsOf } from '../../linker/inference/names';
import { ancestorsOf } from '../classes';
import { HOLE } from '../keys';
import type { Readers } from '../readers';
import type { RowWriter } from '../row-writer';
import { ANY_METHOD, baseOfClients, type Request } from '../rows';
import type { Reader, RowSite } from '../selectors';
import { baseOwnersOf, escapesOfTypedClients } from './base-addresses';
import { ClientCalls, type Asked, type ClientCall, type Url } from './clients';
import { completedFields } from './completions';
import { describedRequest, returnedRequests, type Described } from './described';
import { overridingUrls } from './overrides';
import { looksLikeUrl, MAX_LEVELS, Senders } from './senders';
import { escapesOfClients } from './unread';
import { NAMES_URL, NO_BINDINGS, Values, type Bindings, type Fields } from './values';

/** A request with the parameters that it was read from. */
interface Sent extends Asked {
  client: ClientCall;
  parameters: ReadonlySet<Declaration>;
}

const ANYTHING: Asked = { urls: [{ text: HOLE }], methods: [ANY_METHOD], followsRedirects: false };

export class Requests {
  private readonly inference: Inference;
  private readonly senders: Senders;
  private readonly matched: { client: ClientCall; site: RowSite; writer: RowWriter }[] = [];
  /** By a call that makes a URL, the symbols whose requests ask for that URL. */
  private readonly linksInUse = new Map<Call, Set<SymbolFacts>>();
  private readonly completed = new Map<Declaration, Fields | undefined>();

  constructor(private readonly readers: Readers) {
    this.inference = readers.inference;
    this.senders = new Senders(readers);
  }

  add(client: ClientCall, site: RowSite, writer: RowWriter): void {
    if (client.action.kind !== 'value') this.matched.push({ client, site, writer });
  }

  /** Writes the rows. Those that no one framework's rule has found go to `writer`. */
  finish(writer: RowWriter): void {
    const { file } = this.inference;
    const isLink = ({ client }: { client: ClientCall }): boolean => client.action.kind === 'link';
    for (const each of this.matched)
      if (!isLink(each)) this.write(this.read(each.client, NO_BINDINGS, each.site), each.site, each.writer);
    const known = new Set(this.matched.map(({ client }) => client.match.call));
    for (const { role, expression: call, from, at } of file.references) {
      if (role === 'call' && call.kind === 'call' && !known.has(call))
        this.addOther(call, { from, at, channel: 'http' }, writer);
    }
    if (file.isTest) this.addUnseen(writer, known);
    else {
      for (const shape of file.classes) this.addInherited(shape, writer);
      for (const [described, site] of returnedRequests(file))
        if (this.hasPath(described)) this.addDescribed(described, site, writer);
    }
    // In `client.post(reverse('a'))`, the link says nothing that the request does not, and lacks its method.
    for (const { client, site, writer: own } of this.matched.filter(isLink)) {
      if (!this.linksInUse.get(client.match.call!)?.has(site.from))
        this.write(this.read(client, NO_BINDINGS, site), site, own);
    }
  }

  /** The assignments that give all of a framework's requests in a project a base, as to `axios.defaults.baseURL`. */
  addBases(reader: Reader, writer: RowWriter): void {
    const { baseUrl, name } = reader.model.framework;
    const last = baseUrl?.slice(baseUrl.lastIndexOf('.') + 1);
    const { stores, references } = this.inference.file;
    for (const { role, expression: target, at } of baseUrl && stores.length ? references : []) {
      const isBase = role === 'write' && target.kind === 'member' && target.name === last;
      const store = isBase && this.readers.paths.of(target).includes(baseUrl!) && stores.find((each) => each.at === at);
      if (!store) continue;
      const urls = this.reading().calls.urlsOf({ expression: store.value, bindings: NO_BINDINGS });
      const keys = urls.filter(({ isReplacement }) => !isReplacement).map(({ text }) => withoutQuery(text));
      writer.add('prefixes', store, baseOfClients(writer.project(), name), { keys });
    }
  }

  private addOther(call: Call, site: RowSite, writer: RowWriter): void {
    const { file, calls } = this.inference;
    if (!file.isTest && !call.args.some(looksLikeUrl)) return;
    const guesses = file.isTest ? this.senders.clientCallsAt(call) : [];
    for (const client of guesses) this.write(this.read(client, NO_BINDINGS, site), site, writer);
    const described = !file.isTest && describedRequest(call, this.readers.paths);
    const wrapped = this.throughWrappers(call, file, NO_BINDINGS, site, MAX_LEVELS);
    const isFollowed = wrapped.some(({ urls }) => urls.some(({ text }) => /\w/.test(text)));
    if (described && !isFollowed && this.hasPath(described)) return this.addDescribed(described, site, writer);
    const through = wrapped.length
      ? declarationsOf(calls.resolveCallee(call).matches).flatMap((each) => nodeOf(each)?.id ?? [])
      : [];
    for (const sent of wrapped) this.write(sent, site, writer, through);
  }

  private hasPath({ url }: Described): boolean {
    const urls = this.reading().calls.urlsOf({ expression: url, bindings: NO_BINDINGS });
    return urls.some(({ text }) => text.startsWith('/'));
  }

  private addDescribed({ action, match }: Described, site: RowSite, writer: RowWriter): void {
    this.write(this.read({ action, match, reader: this.senders.anyReader() }, NO_BINDINGS, site), site, writer);
  }

  /** The requests that a call sends through wrappers, as far as they depend on its arguments. */
  private throughWrappers(call: Call, file: FileFacts, outer: Bindings, site: RowSite, levels: number): Sent[] {
    const wrappers = this.senders.wrappersAt(call, file, levels);
    if (!wrappers.length) return [];
    return new Values(this.inference).calleesOf(call, outer, true).flatMap(({ callee, bindings }) => {
      const sent = (wrappers.includes(callee) ? this.senders.in(callee, levels) : []).flatMap((inner) => {
        const clients = this.senders.clientCallsAt(inner).filter(({ action }) => action.kind !== 'value');
        if (clients.length) return clients.map((client) => this.read(client, bindings, site));
        return this.throughWrappers(inner, callee.scope.file, bindings, site, levels - 1);
      });
      const own = sent.filter(({ parameters }) => callee.signature!.parameters.some((each) => parameters.has(each)));
      const hasRequest = own.some(({ client }) => client.action.kind !== 'link');
      return own.filter(({ client }) => !hasRequest || client.action.kind !== 'link');
    });
  }

  /** The requests of a class's bases, as far as the class completes their URLs. */
  private addInherited(shape: Declaration, writer: RowWriter): void {
    const { symbol } = shape;
    if (!symbol || !this.fieldsOf(shape)) return;
    const site: RowSite = { from: symbol, at: symbol.at, channel: 'http' };
    for (const { members } of ancestorsOf(shape, this.inference).slice(1)) {
      for (const client of members ? declarationsIn(members).flatMap((each) => this.senders.remoteCallsIn(each)) : []) {
        const sent = this.read(client, NO_BINDINGS, site);
        const inBase = this.reading().calls.read(client, NO_BINDINGS);
        if (knownTextsOf(sent) !== knownTextsOf(inBase)) this.write(sent, site, writer);
      }
    }
  }

  private fieldsOf(shape: Declaration): Fields | undefined {
    return remember(this.completed, shape, () => completedFields(shape, this.inference));
  }

  private addUnseen(writer: RowWriter, known: ReadonlySet<Call | undefined>): void {
    const { inference } = this;
    const guess = (asked: Asked, { from, at }: RowSite): void => {
      const request = { ...describe(asked, 'guess'), project: writer.project() };
      if (request.isUnknown || request.looseKeys || request.looseNames)
        writer.add('requests', { from, at, channel: 'http' }, inference.file.path, request);
    };
    for (const site of escapesOfClients(inference.file, inference)) guess(ANYTHING, site);
    for (const reader of this.senders.ownReaders())
      for (const site of escapesOfTypedClients(reader, known)) guess(ANYTHING, site);
    for (const store of inference.file.stores) {
      if (!NAMES_URL.test(store.field ?? '')) continue;
      const urls = this.reading().calls.urlsOf({ expression: store.value, bindings: NO_BINDINGS });
      guess({ ...ANYTHING, urls }, store);
    }
    for (const { member, value } of overridingUrls(inference)) {
      const urls = this.reading().calls.urlsOf({ expression: value, bindings: NO_BINDINGS });
      // It may be the start of a URL, or the name of a route.
      const meant = urls.map((url): Url => (url.isName || url.text.includes('/') ? url : { ...url, isName: true }));
      const starts = meant.map((url) => (url.isName ? url : { ...url, text: url.text + HOLE }));
      guess({ ...ANYTHING, urls: starts }, { from: member.symbol!, at: member.symbol!.at });
    }
  }

  private reading(fields?: Fields): { values: Values; calls: ClientCalls } {
    const values = new Values(this.inference, fields);
    return { values, calls: new ClientCalls(values, (call) => this.senders.clientCallsAt(call)) };
  }

  private read(client: ClientCall, bindings: Bindings, { from }: RowSite): Sent {
    const { values, calls } = this.reading(client.action.kind ? undefined : this.fieldsAround(from));
    const asked = calls.read(client, bindings);
    for (const link of calls.links) this.linksInUse.set(link, (this.linksInUse.get(link) ?? new Set()).add(from));
    return { ...asked, client, parameters: values.parameters };
  }

  /** For a class of product code, or a member of one. */
  private fieldsAround({ declarations: [own] }: SymbolFacts): Fields | undefined {
    const shape = own?.kind === 'class' ? own : own?.scope.owner;
    return shape?.kind === 'class' && !this.inference.file.isTest ? this.fieldsOf(shape) : undefined;
  }

  private write(sent: Sent, site: RowSite, writer: RowWriter, through: string[] = []): void {
    const { file } = this.inference;
    const { action, reader } = sent.client;
    const { kind } = action;
    if (kind === 'value') return;
    const { baseUrl, name } = reader.model.framework;
    const takesParameter = ({ signature, value }: Declaration): boolean =>
      !!signature?.parameters.some((each) => sent.parameters.has(each)) ||
      (value?.kind === 'declared' && value.declaration.kind === 'function' && takesParameter(value.declaration));
    const common = {
      project: writer.project(),
      followsKnownRedirects: action.followsByDefault,
      isWrapper: site.from.declarations.some(takesParameter) || undefined,
      through: through.length ? through : undefined,
      namesHandler: sent.urls.some(({ namesHandler }) => namesHandler) || undefined,
      client: baseUrl && !action.client ? name : undefined,
      baseOwners: sent.client.match.call && baseOwnersOf(sent.client.match.call, reader),
    };
    for (const urls of groupBy(sent.urls, (url) => (url.isReplacement ? '' : baseOf(url, file))).values()) {
      const request = describe({ ...sent, urls }, kind);
      // A link that is not known leads nowhere until a request takes it, and that request has a row of its own.
      if (kind === 'link' && !request.keys.length && !request.names.length && !request.looseNames) continue;
      writer.add('requests', site, file.path, { ...request, ...common, base: baseOf(urls[0]!, file) || undefined });
    }
  }
}

const knownTextsOf = ({ urls }: Asked): string =>
  String(urls.filter(({ isReplacement }) => !isReplacement).map(({ text }) => text));
const withoutQuery = (url: string): string => url.replace(/[?#].*/s, '');
const saysNothing = (text: string): boolean => text.includes(HOLE) && !/[^\0/:]/.test(text);

/** What the unknown start of a URL is called. One without a name is taken to be the same throughout its file. */
function baseOf({ text, isName, base }: Url, { path }: FileFacts): string {
  return !isName && /^(?:[\w\0]+:\/\/)?\0/.test(text) && !saysNothing(withoutQuery(text)) ? (base ?? path) : '';
}

function describe({ urls, methods, followsRedirects }: Asked, kind: Request['kind']): Omit<Request, 'project'> {
  // A test asks its own application, whatever it calls the host.
  const isOwnHost = kind === 'inProcess' || kind === 'guess';
  const all = urls.map((url) => {
    const text = withoutQuery(url.text);
    return {
      ...url,
      text: isOwnHost && !url.isName ? text.replace(/^(?:\w+:)?\/\/[^/\0]*(?:(?<=:)\0)?\/?/, '/') : text,
    };
  });
  const known = all.filter(({ text }) => !saysNothing(text));
  const isLoose = ({ isReplacement, isName, text }: Url): boolean =>
    kind === 'guess' || !!isReplacement || (!!isName && text.includes(HOLE));
  const textsOf = (isName: boolean, loose: boolean): string[] => [
    ...new Set(known.filter((url) => !!url.isName === isName && isLoose(url) === loose).map(({ text }) => text)),
  ];
  const some = (texts: string[]): string[] | undefined => (texts.length ? texts : undefined);
  return {
    keys: textsOf(false, false),
    names: textsOf(true, false),
    methods,
    kind,
    looseKeys: some(textsOf(false, true)),
    looseNames: some(textsOf(true, true)),
    isUnknown: known.length < all.length || undefined,
    followsRedirects: followsRedirects || undefined,
  };
}
