// The rows that frameworks give to the joins. The `key` column holds the rest of a row as JSON.
//
//   role      code                        owner     target    key
//   roots     express()                   app                 Root
//   prefixes  APIRouter(prefix="/a")      router              Keys
//   mounts    app.use('/api', router)     app       router    Mount
//   serves    router.get('/:id', show)    router    show      Serve
//   requests  fetch('/api/7')             the file            Request
//
// A router's id need not be that of a symbol, since a router may be a local variable or have no name (./routing/routers.ts).
// A mount whose child could not be traced has no target (indexing/joins/untraced-mounts.ts).
import type { SymbolId } from '../graph/model';
import type { JoinRow } from '../graph/rows';

/** The alternatives of a path or prefix, in the form that ./keys.ts describes. */
export interface Keys {
  keys: string[];
  /** They are first values, which the running program may replace. */
  isDefault?: true;
}

/** Whose rule gave a row, and in which project. */
export interface Origin {
  framework: string;
  project: string;
}

interface Root {
  /** Tells apart the applications that share one router. */
  application: string;
  /** Set for an application that is taken to be a root only because nothing is seen to mount it. */
  assumedIn?: Origin;
}

export interface Mount extends Keys {
  /** What the names of the child's routes may start with. */
  namespaces?: string[];
  replacesPrefix?: true;
  expectsPrefix?: true;
  isFallback?: true;
  /** Set where the child could not be traced, and so may be any router. */
  untracedIn?: Origin;
}

export interface Serve extends Keys {
  /** In upper case, or `ANY`. */
  methods: string[];
  names: string[];
  framework: string;
  project: string;
  /** The handler has no symbol, so `target` is the symbol around it. */
  isInline?: true;
  /** What runs for the route beside its handler: wrappers, middleware, and whatever an inline handler uses. */
  runs: SymbolId[];
  /** The class that serves the route, if the framework may run any of its members. */
  handlerClass?: SymbolId;
}

export interface Request {
  /** The URLs without their queries, and the names of routes. A hole in a URL is taken to be one segment, or its start. */
  keys: string[];
  names: string[];
  methods: string[];
  project: string;
  /** As in the action `requests`. Without it, the request goes over the network. */
  kind?: 'inProcess' | 'link' | 'redirect' | 'guess';
  /** What it may ask for too. These give no edge, and a hole in them stands for any text. */
  looseKeys?: string[];
  looseNames?: string[];
  /** It may also ask for something of which nothing is known. */
  isUnknown?: true;
  /** What the unknown start of its keys is called. */
  base?: string;
  /** The framework whose project-wide base stands before its keys. */
  client?: string;
  /** It is told to follow redirects. */
  followsRedirects?: true;
  /** Its client follows redirects without being told, which matters only if the workspace's code answers with one. */
  followsKnownRedirects?: true;
  /** A route without a name of its own has that of its handler. */
  namesHandler?: true;
  /** It is put together from the parameters of the row's `from`. */
  isWrapper?: true;
  /** The wrapper whose call this is. */
  through?: SymbolId[];
}

export interface Details {
  roots: Root;
  prefixes: Keys;
  mounts: Mount;
  serves: Serve;
  requests: Request;
}

/** The id of a router that all code of a project shares. */
export const sharedRouter = (project: string, name: string): string => `${project}#(shared ${name})`;

/** The name of a shared router, which is the same in every project. Undefined for any other router. */
export const sharedNameOf = (id: string): string | undefined => /#\(shared (.+)\)$/.exec(id)?.[1];

/** The owner of the `prefixes` rows that give a base to all requests of a framework in a project. */
export const baseOfClients = (project: string, framework: string): string => `${project}#(base of ${framework})`;

export const ANY_METHOD = 'ANY';

export type DetailedRow<Role extends keyof Details> = JoinRow & Details[Role];

export function withDetails<Role extends keyof Details>(row: JoinRow): DetailedRow<Role> {
  return { ...row, ...(JSON.parse(row.key) as Details[Role]) };
}
