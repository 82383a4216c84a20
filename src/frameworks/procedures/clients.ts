// The client's side of remote procedures: which router a proxy stands for, and which names are read of it.
//
// `utils.user.get.invalidate` is followed back, through members, variables and functions, to the call that made the proxy.
// That call names the router, by a value or by a type such as `typeof appRouter`. The names on the way are `user`, `get`
// and `invalidate`, and the join finds the procedure among them (indexing/joins/procedures.ts).
import { call as callOf } from '../../facts/expressions';
import { Flag, type Call, type Declaration, type Expression } from '../../facts/facts';
import { declarationsOf } from '../../linker/inference/names';
import { isBuiltin } from '../../linker/inference/types';
import { HOLE } from '../keys';
import { namedBy, returnedBy } from '../declarations';
import type { Reader } from '../selectors';
import type { ProcedureRouters } from './routers';
import type { Use } from './rows';
import type { Api } from './api';

export interface Proxy extends Pick<Use, 'names'> {
  /** The router's id. Empty if it could not be traced. */
  router: string;
  /** `routerType` is the type of the router itself. */
  how: Exclude<Use['how'], 'whole'> | 'routerType';
}

const MAX_DEPTH = 24;

export class Clients {
  /** The expressions by which this file gives a router to a client. */
  readonly given = new Set<Expression>();
  private readonly known = new Map<Expression, Proxy | undefined>();
  private readonly knownTypes = new Map<Expression, Proxy | undefined>();
  private depth = 0;

  constructor(
    private readonly reader: Reader,
    private readonly api: Api,
    private readonly routers: ProcedureRouters,
  ) {}

  of(value: Expression): Proxy | undefined {
    return this.once(this.known, value, () => this.trace(value));
  }

  ofType(type: Expression): Proxy | undefined {
    return this.once(this.knownTypes, type, () => this.traceType(type));
  }

  isMadeBy(call: Call): boolean {
    return this.api.clients.some(({ api }) => api.isCalled(call));
  }

  /** How many of the first names may be the client's own. */
  leadingOf({ names }: Proxy): number {
    const first = names.findIndex((name) => !this.api.clientMembers.includes(name));
    return first < 0 ? names.length : first;
  }

  private once(
    known: Map<Expression, Proxy | undefined>,
    key: Expression,
    find: () => Proxy | undefined,
  ): Proxy | undefined {
    if (known.has(key) || this.depth > MAX_DEPTH) return known.get(key);
    known.set(key, undefined);
    this.depth++;
    const proxy = find();
    this.depth--;
    known.set(key, proxy);
    return proxy;
  }

  private trace(value: Expression): Proxy | undefined {
    switch (value.kind) {
      case 'name':
      case 'member':
      case 'declared': {
        const named = namedBy(value, this.reader.inference);
        if (named) return this.ofDeclaration(named);
        return value.kind === 'member' ? withName(this.of(value.object), value.name) : undefined;
      }
      case 'index':
        return this.indexed(this.of(value.object), value.key);
      case 'call':
        return this.ofResult(value);
      case 'await':
        return this.of(value.of);
      case 'typed':
        return this.ofType(value.type);
      case 'builtin':
        // The promise that an asynchronous function returns.
        return value.args[0]?.kind === 'await' ? this.of(value.args[0]) : undefined;
      case 'union':
        return value.options.map((option) => this.of(option)).find(Boolean);
      default:
        return undefined;
    }
  }

  private ofDeclaration({ kind, value, type }: Declaration): Proxy | undefined {
    if (kind !== 'variable' && kind !== 'parameter') return undefined;
    const typed = type && this.ofType(type);
    // A value of a procedure's input or output type is no client.
    return (value && this.of(value)) ?? (typed?.how === 'remote' || typed?.how === 'local' ? typed : undefined);
  }

  private ofResult(call: Call): Proxy | undefined {
    const client = this.api.clients.find(({ api }) => api.isCalled(call));
    if (!client) return this.resultOf(call.callee);
    const [given] = this.reader.select(client.router, { rule: { call: '' }, call });
    if (given) this.given.add(given);
    const router = (given && this.routers.idOf(given)) ?? this.routerOfType(call.typeArgs?.[0]);
    return { router, names: [], how: client.isLocal ? 'local' : 'remote' };
  }

  /** The client that a function gives: a factory of the framework, a hook of another client, or the workspace's own. */
  private resultOf(callee: Expression): Proxy | undefined {
    const { inference } = this.reader;
    const named = namedBy(callee, inference);
    if (named?.kind === 'function') {
      const returned = returnedBy(named, inference);
      return returned ? this.of(returned) : this.ofDeclaration({ ...named, kind: 'variable' });
    }
    const proxy = this.of(callee);
    return proxy && this.leadingOf(proxy) === proxy.names.length ? { ...proxy, names: [] } : undefined;
  }

  private traceType(type: Expression): Proxy | undefined {
    switch (type.kind) {
      case 'name':
      case 'member': {
        const [alias] = declarationsOf(this.reader.inference.names.resolve(type, Flag.Type).matches);
        return alias?.kind === 'typeAlias' && !isBuiltin(alias) && alias.type ? this.ofType(alias.type) : undefined;
      }
      case 'typeOf': {
        const router = this.routers.idOf(type.value);
        return router ? { router, names: [], how: 'routerType' } : this.of(type.value);
      }
      case 'index':
        return this.indexed(this.ofType(type.object), type.key);
      case 'applied':
        return this.ofGeneric(type.base, type.args[0]);
      default:
        return undefined;
    }
  }

  private ofGeneric(base: Expression, argument: Expression | undefined): Proxy | undefined {
    if (this.api.types.isNamed(base)) return { router: this.routerOfType(argument), names: [], how: 'type' };
    if (this.api.clients.some(({ api }) => api.isNamed(base)))
      return { router: this.routerOfType(argument), names: [], how: 'remote' };
    if (argument?.kind !== 'typeOf') return argument?.kind === 'applied' ? this.ofType(argument) : undefined;
    // Of a function's type, what is wanted is its result: `ReturnType<typeof createCaller>`.
    return this.ofResult(callOf(argument.value));
  }

  private routerOfType(type: Expression | undefined): string {
    const proxy = type && this.ofType(type);
    return proxy?.how === 'routerType' && !proxy.names.length ? proxy.router : '';
  }

  private indexed(proxy: Proxy | undefined, key: Expression): Proxy | undefined {
    // A name in brackets stands for the value of a constant.
    return withName(proxy, key.kind === 'text' && !key.text.startsWith('[') ? key.text : HOLE);
  }
}

function withName(proxy: Proxy | undefined, name: string): Proxy | undefined {
  return proxy && { ...proxy, names: [...proxy.names, name] };
}
