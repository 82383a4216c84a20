// The calls of services, and the uses of messages and fields, in a hand-written file.
import type { Call, Member, Reference } from '../../../facts/facts';
import { folded } from '../../contracts/names';
import { withoutLast } from '../../contracts/origins';
import type { ContractRows, Request } from '../../contracts/rows';
import { ANY_EXTENSION, fieldKey } from '../names';
import { extensionNameOf, KEEPS_CLIENT, memberNames, typeNames } from './conventions';
import { memberOf, wireNameOf, type Meanings } from './meanings';
import type { Element } from './schemas';

export function findUses(meanings: Meanings, rows: ContractRows): void {
  const { file, project } = meanings.inference;
  const { origins, schemas } = meanings;
  const injected = clientsByInterface(meanings);
  const hasExtensions = project.providersInAllFolders(ANY_EXTENSION).length > 0;
  for (const reference of file.references) {
    const { role, expression } = reference;
    const named = role === 'call' ? (expression as Call).callee : expression;
    const plain = named.kind === 'applied' ? named.base : named;
    if (role === 'import' || (plain.kind !== 'name' && plain.kind !== 'member')) continue;
    const name = folded(plain.name);
    const isField = (): boolean =>
      memberNames(name).some((each) => project.providersInAllFolders(fieldKey(each)).length);
    const isType = (): boolean =>
      /^[A-Z]/.test(plain.name) &&
      (plain.kind === 'name' || typeNames(name).some((each) => schemas.named(each).length));
    const mayBeMethod = plain.kind === 'member' && (role === 'call' || role === 'value');
    const extensions = hasExtensions ? schemas.extensionsNamed(extensionNameOf(plain.name)) : [];
    if (!mayBeMethod && !extensions.length && !isType() && !(plain.kind === 'member' && isField())) continue;

    const declarations = origins.declarationsOf(plain);
    if (plain.kind === 'member' && declarations[0])
      noteRequests(injected.get(declarations[0].scope.owner?.name ?? '') ?? [], plain, reference, rows);
    if (declarations.some((each) => origins.isHandWritten(each))) continue;
    if (mayBeMethod) {
      const objects = origins.of(plain.object);
      // The type of the receiver may be known where its origin is not, as for a parameter of a callback.
      const receivers = objects.length || !declarations.length ? objects : origins.of(plain).map(withoutLast);
      const services = receivers.flatMap((origin) => meanings.clientAt(origin));
      noteRequests(services, plain, reference, rows);
    }
    // Generated code that is checked in has edges of its own, to the schema and from its users.
    if (declarations.length) continue;
    const types = isType() ? origins.of(plain).flatMap((origin) => meanings.typesAt(origin)) : [];
    const holders = plain.kind === 'member' && isField() ? origins.of(plain.object) : [];
    const fields = holders
      .flatMap((origin) => meanings.messagesAt(origin))
      .flatMap((message) => memberOf(message, name)?.symbol?.id ?? []);
    const generated = extensions.filter((each) =>
      origins.of(plain).some((origin) => meanings.isGeneratedFrom(each, origin)),
    );
    for (const id of new Set([...[...types, ...generated].map((each) => each.id), ...fields])) rows.use(reference, id);
  }
}

function noteRequests(services: readonly Element[], member: Member, reference: Reference, rows: ContractRows): void {
  const name = folded(member.name);
  for (const service of new Set(services)) {
    const method = memberOf(service, name);
    const request: Request = { spelling: `${service.declaration.name}.${member.name}` };
    if (method) rows.add('requests', reference, wireNameOf(service, method), request, method.symbol!.id);
    else if (reference.role === 'call' && !KEEPS_CLIENT.test(name))
      rows.add('requests', reference, service.fullName, request);
  }
}

/** Under NestJS a client has an interface that is written by hand: `client.getService<Heroes>('HeroesService')`. */
function clientsByInterface(meanings: Meanings): Map<string, Element[]> {
  const clients = new Map<string, Element[]>();
  for (const { expression } of meanings.inference.file.references) {
    if (expression.kind !== 'call' || expression.callee.kind !== 'member' || expression.callee.name !== 'getService')
      continue;
    const [type] = expression.typeArgs ?? [];
    const isOwn = type && meanings.origins.declarationsOf(type).some((each) => meanings.origins.isHandWritten(each));
    if (isOwn && 'name' in type) clients.set(type.name, meanings.describedBy(expression.args[0]));
  }
  return clients;
}
