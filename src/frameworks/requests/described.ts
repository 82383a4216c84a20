// Requests that are described in a record, for a runtime that is too general to follow. Generated clients work so:
//
//   request(config, { method: 'GET', url: '/items/{id}', path: { id } })
//   client.post({ url: '/items/', ...options })
//   this.request({ path: `/items/{id}`.replace('{id}', id), method: 'GET' })
//   return { url: pathOf(address), options };          where `options` has the method
//
// Routes are described in such records too. So a record with a `handler` never counts. One that has its URL under another
// name than `url` counts only where the callee is named like a sender, or in a client that is generated from OpenAPI.
import { lastNameOf } from '../../facts/expressions';
import { Flag, type Call, type Declaration, type Expression, type FileFacts } from '../../facts/facts';
import { sourceIn } from '../../facts/generated';
import { isPlainString } from '../../facts/literals';
import { localNamed } from '../../facts/scopes';
import type { ApiPaths } from '../../linker/api-paths';
import type { Action } from '../schema';
import type { Match, RowSite } from '../selectors';

export interface Described {
  action: Action<'requests'>;
  match: Match;
  /** As it is written. The record describes a request only if this turns out to be a path. */
  url: Expression;
}

const VERB = /^(get|post|put|patch|delete|head|options)$/i;
const URL_FIELDS = ['url', 'path', 'uri', 'endpoint'];
/** The fields that may hold a further record with the method. */
const OPTION_FIELDS = ['options', 'init'];
const NAMES_SENDER = /request|fetch|send|call/i;
/** Every argument is asked whether it is such a record, so only variables of these names are looked up. */
const NAMES_OPTIONS = /opt|conf|req|init|args|params/i;

/** The callee must be the workspace's own, since outside code takes such records to register or to mock a route. */
export function describedRequest(call: Call, paths: ApiPaths): Described | undefined {
  const record = call.args.map(recordAt).find((each) => each && urlFieldOf(each));
  if (!record) return undefined;
  if (urlFieldOf(record) !== 'url' && !NAMES_SENDER.test(lastNameOf(call.callee))) return undefined;
  const described = describedBy(record, call);
  return described && !paths.ofCallee(call).length ? described : undefined;
}

/** The requests that the functions of a file describe in their results, for their callers to send. */
export function returnedRequests({ records, provides }: FileFacts): [Described, RowSite][] {
  return records.flatMap(({ value, from, at }): [Described, RowSite][] => {
    const record = recordAt(value);
    const field = record?.context?.kind === 'result' && urlFieldOf(record);
    const described = field && (field === 'url' || sourceIn(provides) === 'openapi') && describedBy(record);
    return described ? [[described, { from, at, channel: 'http' }]] : [];
  });
}

/** The object literal that a value is, or that it names as a local variable. */
export function recordAt(value: Expression | undefined): Declaration | undefined {
  const local = value?.kind === 'name' && NAMES_OPTIONS.test(value.name) && localNamed(value.name, value.scope);
  const written = local ? (local.initializer ?? local.value) : value;
  return written?.kind === 'declared' && written.declaration.flags & Flag.Structural ? written.declaration : undefined;
}

/** The field in which a record may have a URL. */
export function urlFieldOf({ members }: Declaration): string | undefined {
  return URL_FIELDS.find((field) => members?.names.has(field));
}

export function entryIn(record: Declaration | undefined, key: string): Expression | undefined {
  const [entry] = record?.members?.names.get(key) ?? [];
  return entry && (entry.value ?? { kind: 'declared', declaration: entry });
}

function describedBy(record: Declaration, call?: Call): Described | undefined {
  const holders = [record, ...OPTION_FIELDS.map((field) => recordAt(entryIn(record, field)))];
  const written = holders.map((holder) => entryIn(holder, 'method')).find(Boolean);
  const member = call?.callee.kind === 'member' ? call.callee.name : '';
  const method = isPlainString(written) ? written.text : member;
  if (!VERB.test(method) || entryIn(record, 'handler')) return undefined;
  const field = urlFieldOf(record)!;
  const action = { key: `item.${field}`, method: method.toUpperCase(), base: 'unknown' };
  const item: Expression = { kind: 'declared', declaration: record };
  const match = { rule: { record: [field], requests: action }, call, item };
  return { action, match, url: entryIn(record, field)! };
}
