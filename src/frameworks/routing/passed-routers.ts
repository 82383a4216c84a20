// Routers that code passes on, or calls, where no rule sees it.
//
// In `addRoutes(app)`, the parameter of `addRoutes` becomes another name for `app`. The caller says so by mounting that
// parameter, and the function registers its routes on it, so neither file has to read the other's code.
//
// In `(request, response, next) => router(request, response, next)`, the router gets requests by a way whose prefix is not
// known. That is a mount whose child is in doubt.
import {
  Flag,
  type Call,
  type Declaration,
  type Expression,
  type Name,
  type Reference,
  type Scope,
} from '../../facts/facts';
import { packageOf } from '../../facts/api-patterns';
import { nodeOf } from '../../linker/edges/edge-list';
import { parametersOf } from '../declarations';
import { NO_PREFIX, UNKNOWN_KEYS } from '../keys';
import type { Mount } from '../rows';
import { startOf } from '../sites';
import type { Routing } from './context';
import { HeldRouters } from './held-routers';

export class PassedRouters {
  private next = 0;
  private readonly held: HeldRouters | undefined;

  constructor(private readonly routing: Routing) {
    const { typed } = routing.routers;
    this.held = typed && new HeldRouters(routing, typed);
  }

  /** Reads on to this offset. So these rows stand among the others in the order of the code. */
  followUpTo(end: number): void {
    const { routing } = this;
    const { references } = routing.reader.inference.file;
    if (!routing.reader.model.framework.parameters && !this.held) return;
    for (; this.next < references.length && references[this.next]!.at < end; this.next++) {
      const reference = references[this.next]!;
      if (!this.held) followAt(reference, routing);
      else if (reference.role === 'call') this.held.followCall(reference.expression as Call, reference);
    }
  }

  finish(): void {
    this.followUpTo(Infinity);
    this.held?.finish();
  }
}

function followAt(reference: Reference, routing: Routing): void {
  const call = reference.expression;
  if (reference.role !== 'call' || call.kind !== 'call') return;
  call.args.forEach((arg, position) => {
    if (arg.kind === 'name' && mayBeRouter(arg, routing)) passRouter(call, position, reference, routing);
  });
  noteCalledRouter(call, reference, routing);
}

/** A quick test that reads no other file: the name is a usual one, or its variable's value starts with the framework. */
function mayBeRouter(name: Name, { reader }: Routing): boolean {
  const { parameters, packages } = reader.model.framework;
  if (parameters!.names.includes(name.name)) return true;
  const variable = declarationOf(name);
  const value = variable?.kind === 'variable' ? (variable.initializer ?? variable.value) : undefined;
  if (value?.kind !== 'call') return false;
  const start = startOf(value);
  const imported = start.kind === 'name' ? declarationOf(start)?.value : start;
  const module = imported?.kind === 'member' ? imported.object : imported;
  return module?.kind === 'module' && packages.includes(packageOf(module.specifier));
}

function declarationOf({ name, scope: innermost }: Name): Declaration | undefined {
  for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
    const [first] = scope.names.get(name) ?? [];
    if (first) return first;
  }
  return undefined;
}

function passRouter(call: Call, position: number, site: Reference, routing: Routing): void {
  const { reader, routers, writer, placement } = routing;
  const callees = reader.inference.calls
    .chosenFor(call)
    .flatMap(({ declaration }) => (nodeOf(declaration) ? declaration : []));
  const arg = call.args[position]!;
  const passed = callees.length ? routers.of(arg).filter(({ creation }) => creation) : [];
  const parameter = callees.length && !passed.length ? routers.ofParameter(arg) : undefined;
  for (const router of passed) routing.describe(router, site);
  const details: Mount = {
    ...NO_PREFIX,
    isAlias: true,
    order: placement.orderAt({ call }, site),
    isConditional: placement.isConditional({ call: { ...call, callee: arg } }, site),
    ifBound: parameter ? true : undefined,
  };
  const label = call.labels?.[position];
  for (const callee of callees) {
    const index = label ? parametersOf(callee).findIndex(({ name }) => name === label) : position;
    const taker = parametersOf(callee)[index];
    if (!taker || taker.flags & Flag.Rest) continue;
    for (const owner of parameter ? [parameter] : passed.map(({ id }) => id))
      writer.add('mounts', site, owner, details, routers.idOfParameter(callee, index));
  }
}

/** An application that is called from anything but middleware is only being served, as in `createServer`. */
function noteCalledRouter({ callee, args }: Call, site: Reference, { reader, routers, writer }: Routing): void {
  const isParameter = (arg: Expression): boolean => arg.kind === 'name' && declarationOf(arg)?.kind === 'parameter';
  if (args.length < 2 || !args.slice(0, 2).every(isParameter)) return;
  const called =
    callee.kind === 'member' && callee.name === reader.model.framework.parameters!.handledBy ? callee.object : callee;
  if (called.kind !== 'name') return;
  const isMiddleware = args.length > 2;
  if (routers.of(called).some(({ creation }) => creation && (isMiddleware || !creation.rule.creates!.isRoot)))
    writer.add('mounts', site, routers.untraced(site), { ...UNKNOWN_KEYS, untracedIn: writer.origin() });
}
