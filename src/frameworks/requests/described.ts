// The requests of generated clients, which describe each one in a record for a runtime that is too general to follow:
//
//   request(config, { method: 'GET', url: '/items/{id}', path: { id } })
//   client.post({ url: '/items/', ...options })
import { Flag, type Call, type Expression } from '../../facts/facts';
import { isPlainString } from '../../facts/literals';
import type { ApiPaths } from '../../linker/api-paths';
import type { Action } from '../schema';
import type { Match } from '../selectors';

const VERB = /^(get|post|put|patch|delete|head|options)$/i;

/** The callee must be the workspace's own, since outside code takes such records to register or to mock a route. */
export function describedRequest(
  call: Call,
  paths: ApiPaths,
): { action: Action<'requests'>; match: Match } | undefined {
  const position = call.args.findIndex((arg) => entryIn(arg, 'url'));
  const record = call.args[position];
  const url = record && entryIn(record, 'url');
  if (url?.kind !== 'string' || !url.text.startsWith('/') || entryIn(record!, 'handler')) return undefined;
  const method = entryIn(record!, 'method');
  const member = call.callee.kind === 'member' ? call.callee.name : '';
  if (!VERB.test(isPlainString(method) ? method.text : member) || paths.ofCallee(call).length) return undefined;
  const action = { key: `arg${position}.url`, method: method ? `arg${position}.method` : 'member', base: 'unknown' };
  return { action, match: { rule: { call: `?.${member}`, requests: action }, call, member } };
}

function entryIn(value: Expression, key: string): Expression | undefined {
  if (value.kind !== 'declared' || !(value.declaration.flags & Flag.Structural)) return undefined;
  const [entry] = value.declaration.members?.names.get(key) ?? [];
  return entry && (entry.value ?? { kind: 'declared', declaration: entry });
}
