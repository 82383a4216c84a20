// The API of a framework of remote procedures, by which both its sides are found.
import type { Call, Expression } from '../../facts/facts';
import { namedBy } from '../declarations';
import { fitsPattern, lastNamesOf } from '../patterns';
import type { Framework } from '../schema';
import type { Reader } from '../selectors';

export type Traits = NonNullable<Framework['procedures']>;

/** A function or type of the framework. It is asked about much code, so it goes by the name before it traces a path. */
export class ApiName {
  private readonly names: ReadonlySet<string>;

  constructor(
    private readonly reader: Reader,
    private readonly pattern: string | undefined,
  ) {
    this.names = pattern ? lastNamesOf(pattern) : new Set();
  }

  isCalled(call: Call): boolean {
    if (!this.hasName(call.callee)) return false;
    return fitsPattern([...this.reader.paths.ofCallee(call), ...this.asImported(call.callee)], this.pattern!);
  }

  isNamed(type: Expression): boolean {
    return this.hasName(type) && fitsPattern(this.reader.paths.of(type), this.pattern!);
  }

  /** Without a manifest, an import of `@scope/client` has no API path if the workspace has a file of that name. */
  private asImported(callee: Expression): string[] {
    if (callee.kind !== 'name' || namedBy(callee, this.reader.inference)) return [];
    const { value } = callee.scope.file.scope.names.get(callee.name)?.[0] ?? {};
    return value?.kind === 'member' && value.object.kind === 'module'
      ? [`${value.object.specifier}.${value.name}`]
      : [];
  }

  /** As it is written, before an import renamed it, or as the member that a variable holds: `const make = t.router`. */
  private hasName(written: Expression): boolean {
    if (written.kind !== 'name' && written.kind !== 'member') return false;
    if (this.names.has(written.name)) return true;
    if (written.kind === 'member') return false;
    const { value } =
      namedBy(written, this.reader.inference) ?? written.scope.file.scope.names.get(written.name)?.[0] ?? {};
    return value?.kind === 'member' && this.names.has(value.name);
  }
}

export interface Api extends Pick<Traits, 'kinds' | 'clientMembers'> {
  router: ApiName;
  merge: ApiName;
  lazy: ApiName;
  types: ApiName;
  clients: (Omit<Traits['clients'][number], 'api'> & { api: ApiName })[];
}

export function apiOf(reader: Reader, traits: Traits): Api {
  const named = (pattern: string | undefined): ApiName => new ApiName(reader, pattern);
  return {
    ...traits,
    router: named(traits.router),
    merge: named(traits.merge),
    lazy: named(traits.lazy),
    types: named(traits.types),
    clients: traits.clients.map((client) => ({ ...client, api: named(client.api) })),
  };
}
