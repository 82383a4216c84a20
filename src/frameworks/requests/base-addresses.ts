// The trait `clients`: clients that get their base address from a field, which is most often set in another file.
//
//   services.AddHttpClient<Catalog>(client => client.BaseAddress = new("http://catalog/api/"));
//   class Catalog(HttpClient client) { Task All() => client.GetAsync("items"); }
//
// The assignment gives a `prefixes` row whose owner stands for the class, or for the name under which the client is
// registered. A request names the owners that may hold for it, and the join puts the two together.
import { lastNameOf } from '../../facts/expressions';
import { Flag, type Call, type Declaration, type Expression, type Reference, type Scope } from '../../facts/facts';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import { withHoles } from '../keys';
import { namedBy } from '../declarations';
import { fitsPattern } from '../patterns';
import type { RowWriter } from '../row-writer';
import { wholeTexts, type Reader } from '../selectors';

/** The methods of a client that send nothing, or a message whose URL is read where it is made. */
const NEEDS_NO_URL = /^(Send(Async)?|Dispose|CancelPendingRequests)$/;

const ofClass = ({ symbol }: Declaration): string[] => (symbol ? [`${symbol.id}(base address)`] : []);
const ofName = (name: string): string => `(base address of) ${name}`;

export function addBaseAddresses(reader: Reader, writer: RowWriter): void {
  const { clients } = reader.model.framework;
  for (const store of clients ? reader.inference.file.stores : []) {
    if (store.key?.kind !== 'text' || store.key.text !== clients!.baseField) continue;
    const keys = reader.literals.textsOf(store.value).map(withHoles);
    // A user and a password may stand before the host.
    const details = { keys: keys.map((key) => key.replace(/[?#].*/s, '').replace(/(?<=\/\/)[^/]*@/, '')) };
    for (const owner of ownersGivenTo(store.object, reader)) writer.add('prefixes', store, owner, details);
  }
}

/** The owners of the base addresses that may stand before this request. */
export function baseOwnersOf({ callee }: Call, reader: Reader): string[] | undefined {
  const { clients } = reader.model.framework;
  if (!clients) return undefined;
  const client = callee.kind === 'member' ? callee.object : undefined;
  const held = client && namedBy(client, reader.inference);
  const made = held?.scope.kind === 'local' ? (held.initializer ?? held.value) : client;
  const names = made?.kind === 'call' && lastNameOf(made.callee) === clients.namedBy ? namesIn(made, reader) : [];
  return names.length ? names.map(ofName) : ownersAround(callee);
}

/** Where a test gives a client to code whose requests are not read as the test's, or calls a method that no rule knows. */
export function escapesOfTypedClients(reader: Reader, known: ReadonlySet<Call | undefined>): Reference[] {
  const { file, calls } = reader.inference;
  const { clients } = reader.model.framework;
  const mayHaveClient = ({ expression }: Reference): boolean =>
    /client/i.test(lastNameOf(expression.kind === 'call' ? expression.callee : expression));
  if (!clients || !file.isTest || !file.references.some(mayHaveClient)) return [];
  const isClient = (value: Expression): boolean => fitsPattern(reader.paths.of(value), clients.types);
  return file.references.filter(({ role, expression: call }) => {
    if (role !== 'call' || call.kind !== 'call' || known.has(call)) return false;
    const { callee, args } = call;
    const isOnClient =
      callee.kind === 'member' && args.length > 0 && !NEEDS_NO_URL.test(callee.name) && isClient(callee.object);
    if (!isOnClient && !args.some(isClient)) return false;
    const callees = declarationsOf(calls.resolveCallee(call).matches);
    return !callees.length || !callees.every(({ scope }) => scope.file.isTest);
  });
}

function ownersGivenTo(client: Expression, reader: Reader): string[] {
  const { configuredBy } = reader.model.framework.clients!;
  const parameter = namedBy(client, reader.inference);
  const context = parameter?.kind === 'parameter' ? parameter.scope.owner?.context : undefined;
  if (context?.kind !== 'argument') return ownersAround(client);
  // The callback may be given to a later call of the chain.
  for (
    let call: Expression = context.call;
    call.kind === 'call' && call.callee.kind === 'member';
    call = call.callee.object
  ) {
    if (!configuredBy.includes(call.callee.name)) continue;
    const types = (call.typeArgs ?? []).flatMap((type) =>
      declarationsOf(reader.inference.names.resolve(type, Flag.Type).matches),
    );
    return [...types.filter(nodeOf).flatMap(ofClass), ...namesIn(call, reader).map(ofName)];
  }
  return [];
}

/** The class that holds some code, going by the name at its start. */
function ownersAround(code: Expression): string[] {
  let start = code;
  while ('callee' in start || 'object' in start || start.kind === 'typed')
    start = 'callee' in start ? start.callee : 'object' in start ? start.object : start.type;
  if (start.kind === 'self') return ofClass(start.owner);
  let scope: Scope | undefined = start.kind === 'name' ? start.scope : undefined;
  while (scope && scope.kind !== 'members') scope = scope.parent;
  return scope?.owner ? ofClass(scope.owner) : [];
}

const namesIn = ({ args: [first] }: Call, { literals }: Reader): string[] =>
  first ? wholeTexts(literals.textsOf(first)) : [];
