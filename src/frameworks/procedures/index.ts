// Remote procedures, as the trait `procedures` of a framework describes them. ./rows.ts has the rows that a file gives.
import { Flag, type Call, type Declaration, type Expression, type Reference, type Scope } from '../../facts/facts';
import { declarationsIn } from '../../facts/scopes';
import type { Handlers } from '../handlers';
import { HOLE } from '../keys';
import type { RowWriter } from '../row-writer';
import type { Reader } from '../selectors';
import { Clients, type Proxy } from './clients';
import { ProcedureRouters } from './routers';
import type { Use } from './rows';
import { apiOf, type Traits } from './api';

export function findProcedures(traits: Traits, reader: Reader, writer: RowWriter, handlers: Handlers): void {
  const { references, isTest } = reader.inference.file;
  const api = apiOf(reader, traits);
  const routers = new ProcedureRouters(reader, api, writer, handlers);
  const clients = new Clients(reader, api, routers);
  const request = (site: Reference, router: string, use: Use): void => writer.add('requests', site, router, use);

  // The members of a proxy are declared nowhere, and most other members are.
  const isUndeclared = (named: Expression): boolean =>
    named.kind === 'member' && !reader.inference.names.resolve(named, Flag.Value).matches.length;

  const uses = new Map<Expression, { site: Reference; proxy: Proxy }>();
  const madeCallers: { site: Reference; proxy: Proxy }[] = [];
  for (const site of references) {
    const { role, expression } = site;
    if (role === 'call') {
      const call = expression as Call;
      if (routers.isRouter(call)) routers.describe(site, call);
      const made = isTest || clients.isMadeBy(call) ? clients.of(call) : undefined;
      if (made?.how === 'local') madeCallers.push({ site, proxy: made });
    }
    if (role === 'type') {
      const proxy = indexedType(site, clients, references);
      if (proxy) request(site, proxy.router, { names: proxy.names, leading: 0, how: 'type' });
    }
    const named = role === 'call' ? (expression as Call).callee : expression;
    const proxy = role !== 'import' && isUndeclared(named) ? clients.of(named) : undefined;
    if (proxy && clients.leadingOf(proxy) < proxy.names.length) uses.set(named, { site, proxy });
  }

  // Each member of a chain is a reference of its own, and only the whole chain counts.
  for (const named of [...uses.keys()]) if (named.kind === 'member') uses.delete(named.object);
  for (const { site, proxy } of uses.values()) {
    const how = proxy.how === 'routerType' || site.role === 'typeQuery' ? 'type' : proxy.how;
    request(site, proxy.router, { names: proxy.names, leading: clients.leadingOf(proxy), how });
  }

  const whole: Use = { names: [], leading: 0, how: 'whole' };
  for (const site of references) {
    const { role, expression } = site;
    if (role !== 'value' || routers.listed.has(expression) || clients.given.has(expression)) continue;
    const router = routers.idOf(expression);
    if (router) request(site, router, whole);
  }
  // A test makes a caller in order to call something. Where that is not seen, it may be any procedure.
  if (isTest && !uses.size) for (const { site, proxy } of madeCallers) request(site, proxy.router, whole);
}

/** For the name in `Outputs['user']['get']`, what the whole type stands for. Undefined if it takes no procedure's type. */
function indexedType(site: Reference, clients: Clients, references: readonly Reference[]): Proxy | undefined {
  const { expression: name, from } = site;
  const proxy = clients.ofType(name);
  if (proxy?.how !== 'type' && proxy?.how !== 'routerType') return undefined;
  // A type that already stands for one procedure has an edge of its own to it.
  if (proxy.names.length > 1) return undefined;

  // Facts do not lead from a name to the type around it, so the types that are written nearby are searched.
  const written: (Expression | undefined)[] = references.flatMap(({ expression, from: holder }) =>
    holder === from && expression.kind === 'call' ? (expression.typeArgs ?? []) : [],
  );
  const add = ({ type, bases = [] }: Declaration): void => void written.push(type, ...bases.map((base) => base.type));
  for (let scope: Scope | undefined = name.kind === 'name' ? name.scope : undefined; scope; scope = scope.parent)
    declarationsIn(scope).forEach(add);
  from.declarations.forEach(add);
  for (const type of written) {
    let inner = type;
    while (inner?.kind === 'index') inner = inner.object;
    if (inner === name && type !== name) return clients.ofType(type!);
    if (inner?.kind === 'declared') {
      const { members, signature, name: own } = inner.declaration;
      if (!own) [...(members ? declarationsIn(members) : []), ...(signature?.parameters ?? [])].forEach(add);
    } else if (inner && 'args' in inner) written.push(...inner.args);
    else if (inner && 'options' in inner) written.push(...inner.options);
    else if (inner?.kind === 'tuple') written.push(...inner.items);
  }
  return proxy.how === 'type' && !proxy.names.length ? { ...proxy, names: [HOLE] } : undefined;
}
