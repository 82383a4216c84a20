// Which calls send a request: those that a rule knows, and those of the workspace's own wrappers around them.
//
//   const get = (path) => fetch(`/api${path}`);     a wrapper, whose own request is known only in part
//   get('/orders');                                 the request of `/api/orders`
//
// A wrapper is read from the side of its caller, with the caller's arguments, through a few levels. That makes the caller
// depend on the body of each function that it asks about, so in product code only a call that passes something like a URL is followed.
import { remember } from '../../common/collections';
import type { Call, Declaration, Expression, FileFacts } from '../../facts/facts';
import { partsOf } from '../../facts/literals';
import type { Inference } from '../../linker/inference/inference';
import { modelsIn } from '../activation';
import { matchesThatHold } from '../conditions';
import { parametersOf } from '../declarations';
import type { Model } from '../model';
import type { Readers } from '../readers';
import type { Reader } from '../selectors';
import { fileOf, namesOfCallee } from '../sites';
import type { ClientCall } from './clients';
import { entryIn, recordAt, urlFieldOf } from './described';
import { unreadClientCall } from './unread';
import { NAMES_URL, NO_BINDINGS, Values } from './values';

/** How many wrappers may stand between a call and the client. */
export const MAX_LEVELS = 5;

export class Senders {
  private readonly inference: Inference;
  private readonly models = new Map<FileFacts, readonly Model[]>();
  private readonly sending = new Map<Declaration, Map<number, Call[]>>();

  constructor(private readonly readers: Readers) {
    this.inference = readers.inference;
  }

  /** The rules that a call matches, by the frameworks of the file that it is in. */
  clientCallsAt(call: Call): ClientCall[] {
    const file = fileOf(call) ?? this.inference.file;
    const named = this.modelsNaming(call, file);
    if (!named.length && !file.isTest) return [];
    const matches = named.flatMap((model) => {
      const reader = this.readers.of(model);
      return reader.matchCall(call).map((match) => ({ match, reader }));
    });
    const known = matches.flatMap((each) =>
      each.match.rule.requests && matchesThatHold(each.match, each.reader).length
        ? { ...each, action: each.match.rule.requests }
        : [],
    );
    const [model] = this.modelsOf(file);
    // A rule for a receiver that could not be traced is a guess as well.
    const isRead = matches.some(({ match: { rule } }) => 'call' in rule && !rule.call.includes('?'));
    if (known.length || isRead || !file.isTest || !model) return known;
    const guess = unreadClientCall(call, this.inference);
    return guess ? [{ ...guess, reader: this.readers.of(model) }] : [];
  }

  /** The calls in a function that send a request, themselves or through at most `levels` further wrappers. */
  in(callee: Declaration, levels: number): Call[] {
    const byLevel = remember(this.sending, callee, () => new Map<number, Call[]>());
    return remember(byLevel, levels, () => {
      const { file } = callee.scope;
      if (!parametersOf(callee).length) return [];
      const { project } = this.inference;
      const calls = project.callsIn(callee);
      for (const { callee: named } of calls) if (named.kind === 'name') project.read(file, named.name);
      const sending = calls.filter(
        (call) =>
          this.clientCallsAt(call).some(({ action }) => action.kind !== 'value') ||
          (levels > 0 && this.wrappersAt(call, file, levels - 1).length > 0),
      );
      // A rule may read any part of the file around its call. Most functions have no such call, and are no wrappers.
      if (sending.length || file.isTest || calls.some((call) => this.modelsNaming(call, file).length))
        project.wholeFacts(file.path);
      return sending;
    });
  }

  /** The calls by which a method itself sends a request over the network. Its file must have been read as a whole. */
  remoteCallsIn(method: Declaration): ClientCall[] {
    return this.inference.project
      .callsIn(method)
      .flatMap((call) => this.clientCallsAt(call).filter(({ action }) => !action.kind));
  }

  /** The wrappers that a call in this file runs. */
  wrappersAt(call: Call, file: FileFacts, levels: number): Declaration[] {
    const passesUrl = call.args.some(looksLikeUrl);
    if (!passesUrl && !file.isTest) return [];
    return new Values(this.inference)
      .functionsCalledBy(call, NO_BINDINGS, passesUrl)
      .map(({ callee }) => callee)
      .filter((callee) => (passesUrl || callee.scope.file.isTest) && this.in(callee, levels).length > 0);
  }

  /** One for each framework that holds in the file which is being linked. */
  ownReaders(): Reader[] {
    return this.modelsOf(this.inference.file).map((model) => this.readers.of(model));
  }

  /** A reader for the requests that no framework's rule has found. */
  anyReader(): Reader {
    return this.readers.of(this.modelsOf(this.inference.file)[0]!);
  }

  private modelsNaming(call: Call, file: FileFacts): Model[] {
    const names = namesOfCallee(call, file);
    return this.modelsOf(file).filter((model) => names.some((name) => model.hasRuleFor(name)));
  }

  private modelsOf(file: FileFacts): readonly Model[] {
    return remember(this.models, file, () => modelsIn(file, this.inference.project));
  }
}

/** Goes by how a value is written alone, since this is asked of every argument. */
export function looksLikeUrl(value: Expression): boolean {
  switch (value.kind) {
    case 'string':
      if (!value.spans) return /^(\/|https?:\/\/|[\w-]+\/)[^\s.]*(\?|$)|^https?:\/\//.test(value.text);
      return partsOf(value).some((part) => (typeof part === 'string' ? /^\S*\//.test(part) : looksLikeUrl(part)));
    case 'name':
    case 'member':
      return (NAMES_URL.test(value.name) && !/file|dir|folder/i.test(value.name)) || holdsUrl(value);
    case 'call':
      return looksLikeUrl(value.callee) || value.args.slice(0, 1).some(looksLikeUrl);
    case 'union':
      return value.options.some(looksLikeUrl);
    case 'declared':
      return holdsUrl(value);
    default:
      return false;
  }
}

/** A record's `path` or `uri` is most often that of a file, so it counts only beside a method, or where it is written as a URL. */
function holdsUrl(value: Expression): boolean {
  const record = recordAt(value);
  const field = record && urlFieldOf(record);
  if (!field) return false;
  const written = entryIn(record, field)!;
  return field === 'url' || !!entryIn(record, 'method') || (written.kind === 'string' && looksLikeUrl(written));
}
