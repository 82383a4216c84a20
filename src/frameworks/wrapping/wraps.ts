// The action `wraps`: middleware, guards, permissions, dependencies, hooks and error handlers.
//
// A row says what runs (./wrappers.ts), and around what. Which routes that means is worked out by the join
// (indexing/joins/routes/wrapping.ts), so a row costs the same for one route as for thousands.
import { declared, lastNameOf } from '../../facts/expressions';
import { Flag, type Call, type Expression } from '../../facts/facts';
import { Explained } from '../../graph/explained';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import { optionsOf, type Type } from '../../linker/inference/types';
import { idsOf } from '../declarations';
import { keysOf } from '../keys';
import { excludedBy } from '../pages/file-keys';
import type { Routing } from '../routing/context';
import { additionsTo } from '../routing/lists';
import { EVERY_ROUTE, namedWrapper, type Wrap } from '../rows';
import type { Action } from '../schema';
import type { Match, Reader, RowSite } from '../selectors';

type Wraps = Action<'wraps'>;

export function wrap(action: Wraps, match: Match, site: RowSite, routing: Routing): void {
  const { reader, writer, wrappers, placement } = routing;
  const values = action.by === 'enclosing' ? site.from.declarations.map(declared) : wrappersAt(action, match, routing);
  const origin = writer.origin();
  const namesAt = (selector: string): string[] =>
    namesOfWrappers(selector, action, match, reader).map((name) => namedWrapper(origin, name));
  const parameters = reader.words(action.parameter, match);
  const common = {
    ...origin,
    parameters: parameters.length ? parameters : undefined,
    defaultOf: action.defaultOf,
    isInLine: action.isInLine,
    isAfterRoutes: action.isAfterRoutes,
    skipsSockets: action.skipsSockets,
    ifBound: match.ifBound,
  };
  const isOrdered = action.isInLine ?? action.isOrdered ?? action.isAfterRoutes;
  const handlesErrors = (value: Expression): boolean =>
    optionsOf(reader.inference.values.of(value)).some((type) => mayHaveParameters(type, action.errorParameters));
  const inOrder = values.filter((each) => isOrdered && !handlesErrors(each));
  const anywhere = values.filter((each) => !inOrder.includes(each));

  const all: Wrap[] = [
    {
      ...common,
      runs: action.by === 'dataFields' ? idsOfFields(anywhere) : wrappers.runBy(anywhere, site, action.members),
      named: action.named ? namesAt(action.named) : undefined,
    },
    { ...common, runs: wrappers.runBy(inOrder, site, action.members), order: placement.orderAt(match, site) },
  ].filter(({ runs, named }: Wrap) => runs.length || named?.length);
  if (!all.length) return;
  if (action.explainsBase) writer.explain(site, [site.from.id], Explained.Base);
  const scopes = action.name
    ? namesAt(action.name).map((owner) => ({ owner }))
    : scopesAt(action, match, site, routing);
  for (const { owner, ...scope } of scopes)
    for (const details of all) writer.add('wraps', site, owner, { ...details, ...scope });
}

/** The empty name is one that is not known. With `nameEnd`, one list may hold both names and code, and the code has no name. */
function namesOfWrappers(selector: string, { byClass, nameEnd }: Wraps, match: Match, reader: Reader): string[] {
  if (byClass) return reader.select(selector, match).map(lastNameOf);
  if (!nameEnd) return reader.texts(selector, match).map((text) => (text.includes(undefined) ? '' : text.join('')));
  const isCode = (value: Expression): boolean =>
    reader.inference.values.of(value).kind === 'function' ||
    reader.paths.of(value).length > 0 ||
    reader.inference.names.resolve(value, Flag.Type).matches.length > 0;
  return reader
    .selectItems(selector, match)
    .filter((value) => reader.isText(value) || !isCode(value))
    .flatMap((value) => reader.literals.textsOf(value))
    .map(([start = '', ...rest]) => (rest.length && !start.includes(nameEnd) ? '' : start.split(nameEnd)[0]!));
}

/** A field that holds data is read or set, and the other members of its value's class do not run. */
function idsOfFields(fields: readonly Expression[]): string[] {
  return idsOf(fields.flatMap((field) => (field.kind === 'declared' ? field.declaration : []))).sort();
}

function mayHaveParameters(type: Type, count: number | undefined): boolean {
  if (count === undefined) return false;
  return type.kind !== 'function' || type.declarations.some(({ signature }) => signature?.parameters.length === count);
}

function wrappersAt(action: Wraps, match: Match, routing: Routing): Expression[] {
  const { reader } = routing;
  const call = action.byCall ? earlierCall(match.call, action.byCall) : match.call;
  const written = reader.select(action.by, { ...match, call });
  // Settings are often completed by later statements, as in `MIDDLEWARE.append(…)`.
  const added = 'variable' in match.rule ? additionsTo(match.declaration!, action.by?.split('.')[1], reader) : [];
  const values = action.mayOmitKey && hasKey(action, match, routing) ? written.slice(1) : written;
  const itemsOf = (value: Expression): readonly Expression[] => (value.kind === 'list' ? value.items : [value]);
  return [...values.flatMap(itemsOf), ...added];
}

function earlierCall(last: Call | undefined, name: string): Call | undefined {
  for (let call: Expression | undefined = last; call?.kind === 'call' && call.callee.kind === 'member';) {
    if (call.callee.name === name) return call;
    call = call.callee.object;
  }
  return undefined;
}

/** What stands in the place of an optional key counts as one only if it is a text. Otherwise every route is wrapped. */
function hasKey({ key, mayOmitKey }: Wraps, match: Match, { reader }: Routing): boolean {
  const items = reader.selectItems(key, match);
  return items.length > 0 && (!mayOmitKey || items.every((item) => reader.isText(item)));
}

type Scope = Pick<Wrap, 'keys' | 'except' | 'isExact' | 'isSymbol' | 'onParameter'> & { owner: string };

function scopesAt(action: Wraps, match: Match, site: RowSite, routing: Routing): Scope[] {
  const { reader, routers } = routing;
  const { around, key, itemKey = 'item' } = action;
  if (!around) return [{ owner: EVERY_ROUTE }];
  if (around === 'enclosing') return [{ owner: site.from.id, isSymbol: true }];
  if (around === 'self' && 'file' in match.rule)
    return [{ owner: (match.declaration?.symbol ?? site.from).id, isSymbol: true }];
  const symbols = reader
    .select(around, match)
    .flatMap((value) => declarationsOf(reader.inference.names.resolve(value, Flag.Value).matches))
    .flatMap((each) => (each.kind === 'function' || each.kind === 'class' ? (nodeOf(each) ?? []) : []));
  if (symbols.length) return symbols.map(({ id }) => ({ owner: id, isSymbol: true }));

  const items = hasKey(action, match, routing) ? reader.selectItems(key, match) : [];
  const texts = items
    .filter((item) => !routers.of(item).length)
    .flatMap((item) => reader.texts(itemKey, { ...match, item }));
  const syntax = match.rule.syntax ?? reader.model.framework.syntax;
  const keys = texts.length ? [...new Set(texts.flatMap((text) => keysOf([text], syntax).keys))] : undefined;
  const below = { keys, isExact: keys && action.isExact };
  const named = items.flatMap((item) => routers.of(item)).map(({ id }) => ({ owner: id }));
  if (named.length && !keys) return named;
  const ids = routing.routersAt(around, match, site);
  if (syntax === 'matcher' && texts.length) {
    const scopes = texts.map((text) => ({ keys: keysOf([text], syntax).keys, except: excludedBy(text[0] ?? '') }));
    return ids.flatMap((owner) => scopes.map((scope) => ({ owner, ...scope })));
  }
  if (ids.length) return [...named, ...ids.map((owner) => ({ owner, ...below }))];
  const parameter = routing.parameterAt(around, match);
  // A router that cannot be traced may be any.
  return [parameter ? { owner: parameter, ...below, onParameter: true } : { owner: EVERY_ROUTE }];
}
