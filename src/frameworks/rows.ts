// The rows that frameworks give to the joins. The `key` column holds the rest of a row as JSON.
//
//   role      code                        owner     target    key
//   roots     express()                   app                 Root
//   prefixes  APIRouter(prefix="/a")      router              OwnPrefix
//   mounts    app.use('/api', router)     app       router    Mount
//   serves    router.get('/:id', show)    router    show      Serve
//   wraps     router.use(guard)           router              Wrap
//   requests  fetch('/api/7')             the file            Request
//   names     a route to a lost action    router    its class MissingAction
//   declares  an operation of OpenAPI     OPERATIONS          Operation
//
// A router's id need not be that of a symbol, since a router may be a local variable or have no name (./routing/routers.ts).
// A mount whose child could not be traced has no target (indexing/joins/routes/untraced-mounts.ts).
import type { SymbolId } from '../graph/model';
import type { JoinRow } from '../graph/rows';
import type { Handle, Send } from './keyed/rows';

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

export interface OwnPrefix extends Keys {
  /** These two are as in the action `creates`. */
  readsWholePath?: true;
  removesPrefix?: true;
  /** The routes that do not get it. */
  except?: Exception[];
  /** The versions of the router's routes. The empty string stands for none. */
  versions?: string[];
  /** Set if a route's version follows the prefix. These are for a route that has no version of its own. */
  defaultVersions?: string[];
}

export interface Exception {
  key: string;
  methods: string[];
}

/** With a row's `from` and `position`, this says when it runs. The numbers tell apart those of one file. */
export interface Order {
  callback?: number;
  loop?: number;
}

interface Registration {
  /** Only where the framework goes by the order of registration. */
  order?: Order;
  /** It is made only under a condition. */
  isConditional?: true;
  /** Its owner is a parameter without a written type. The row holds only if a router is passed to that. */
  ifBound?: true;
}

interface Root {
  project: string;
  /** The projects that it is certainly built without, whose wrappers and routes it so does not have. */
  lacks?: string[];
  /** Tells apart the applications that share one router. */
  application: string;
  /** Set for an application that is taken to be a root only because nothing is seen to mount it. */
  assumedIn?: Origin;
}

export interface Mount extends Keys, Registration {
  /** As in the action `mounts`, with the names in lower case. */
  defaults?: Record<string, string>;
  /** What the names of the child's routes may start with. */
  namespaces?: string[];
  /** The same, where no separator follows. */
  namePrefixes?: string[];
  replacesPrefix?: true;
  expectsPrefix?: true;
  isFallback?: true;
  isScanned?: true;
  /** No code makes it. Each controller has such a row, and all of them stand for one mount. */
  isImplied?: true;
  /** The child stands for the owner, so its wrappers are the owner's too. */
  isAlias?: true;
  /** The child is what a function returns, and the owner holds one result. The child's own prefix is the owner's. */
  isTemplate?: true;
  /** The child is what a function returns, and this mounts one result. Any other mount of such a child holds for all. */
  isOneResult?: true;
  /** The child is a parameter or a field, which holds the owner. The owner is a router, or another such place. */
  holds?: 'router' | 'place';
  /** The child is such a place, and stands for the routers that it holds. With none, it is `untracedIn` if that is set. */
  ofPlace?: { untracedIn?: Origin };
  /** As in the action `mounts`. */
  passesWholePath?: true;
  /** The child's handlers that serve nothing here. */
  hides?: SymbolId[];
  /** Set where the child could not be traced, and so may be any router. */
  untracedIn?: Origin;
}

export interface Serve extends Keys, Registration {
  /** The parameters of its path whose values it fixes, by their names in lower case. The empty string stands for none. */
  values?: Record<string, string>;
  /** It is served only under a prefix that has these values as parameters or as defaults. */
  isConventional?: true;
  ignoresCase?: true;
  kind?: 'page';
  /** The symbols beside the row's own whose values register it, such as the lists of a table. */
  holders?: SymbolId[];
  /** In upper case, or `ANY`. */
  methods: string[];
  names: string[];
  framework: string;
  project: string;
  /** It is not known whether the route exists. It is no entry point, but a request that fits it is not broken. */
  isPossible?: true;
  /** The handler has no symbol, so `target` is the symbol around it. */
  isInline?: true;
  /** What runs for the route beside its handler: wrappers, middleware, and whatever an inline handler uses. */
  runs: SymbolId[];
  /** The class that serves the route, if the framework may run any of its members. */
  handlerClass?: SymbolId;
  /** As in `OwnPrefix`. */
  versions?: string[];
  /** Set if it gets the wrappers that are defaults. It lists the settings that it has its own value for. */
  settings?: string[];
}

/** Its owner is a router, a handler, a class, `EVERY_ROUTE` or a `namedWrapper`. */
export interface Wrap extends Origin, Registration {
  runs: SymbolId[];
  /** The owners of further rows, whose wrappers run too. */
  named?: string[];
  /** What the paths of the wrapped routes start with, after the prefix of the router. */
  keys?: string[];
  /** What the paths of the routes start with that it leaves out. */
  except?: string[];
  /** The wrapped routes have one of these parameters. */
  parameters?: string[];
  /** These five are as in the action `wraps`. */
  isAfterRoutes?: true;
  skipsSockets?: true;
  isExact?: true;
  isInLine?: true;
  defaultOf?: string;
  /** The owner is a symbol, which depends on the wrappers even if it serves no route. */
  isSymbol?: true;
  /** The owner is a parameter. */
  onParameter?: true;
}

export interface Request {
  /** The URLs without their queries, and the names of routes. A hole in a URL is taken to be one segment, or its start. */
  keys: string[];
  names: string[];
  methods: string[];
  project: string;
  /** As in the action `requests`. Without it, the request goes over the network. A `rewrite` changes the URL of others. */
  kind?: 'inProcess' | 'link' | 'redirect' | 'guess' | 'rewrite';
  /** What a `rewrite` changes: the URL, by an assignment or otherwise, the method, or what stands before a test's URLs. */
  changes?: 'assignedUrl' | 'url' | 'method' | 'base';
  /** It asks for the routes that these handlers serve, as the test of a controller does that names an action. */
  handlers?: SymbolId[];
  /** What it may ask for too. These give no edge, and a hole in them stands for any text. */
  looseKeys?: string[];
  looseNames?: string[];
  /** It may also ask for something of which nothing is known. */
  isUnknown?: true;
  /** What the unknown start of its keys is called. */
  base?: string;
  /** The framework whose project-wide base stands before its keys. */
  client?: string;
  /** The owners of the `prefixes` rows that may hold its base address (./requests/base-addresses.ts). */
  baseOwners?: string[];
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

/** A route that names an action which certainly does not exist. No join reads it: it is for the review of a change. */
export interface MissingAction extends Pick<Serve, 'keys' | 'methods'> {
  /** As in `orders#show`. */
  action: string;
}

/** What a contract says that a service offers. It is no route (indexing/joins/http/operations.ts). */
export interface Operation {
  method: string;
  /** With the parameters in braces. */
  path: string;
  /** The paths of its servers, which stand before `path`. */
  bases: string[];
  hosts: string[];
  id?: string;
}

/** The owner of all operations. */
export const OPERATIONS = '(operations)';

export interface Details {
  declares: Operation;
  roots: Root;
  prefixes: OwnPrefix;
  mounts: Mount;
  serves: Serve;
  wraps: Wrap;
  requests: Request;
  names: MissingAction;
  handles: Handle;
  sends: Send;
}

/** The id of a router that all code of a project shares. */
export const sharedRouter = (project: string, name: string): string => `${project}#(shared ${name})`;

/** The name of a shared router, which is the same in every project. Undefined for any other router. */
export const sharedNameOf = (id: string): string | undefined => /#\(shared (.+)\)$/.exec(id)?.[1];

/** The owner of the `prefixes` rows that give a base to all requests of a framework in a project. */
export const baseOfClients = (project: string, framework: string): string => `${project}#(base of ${framework})`;

/** What the id of a router has in it if nothing is known of that router. */
export const UNTRACED_ROUTER = '#(untraced router)';

export const isUntracedRouter = (id: string): boolean => id.includes(UNTRACED_ROUTER);

/** The owner of a wrapper that runs for every route of its framework and project. */
export const EVERY_ROUTE = '(every route)';

/** The owner of a wrapper that is asked for by a name. The empty name is one that is not known. */
export const namedWrapper = ({ framework }: Origin, name: string): string => `(wrapper of ${framework}) ${name}`;

export const ANY_METHOD = 'ANY';

export type DetailedRow<Role extends keyof Details> = JoinRow & Details[Role];

/** A row with the details in its `key`. On Node 20, spreading the two objects takes six times as long. */
export function withKey<T>(row: JoinRow): JoinRow & T {
  return Object.assign({}, row, JSON.parse(row.key) as T);
}

export function withDetails<Role extends keyof Details>(row: JoinRow): DetailedRow<Role> {
  return withKey<Details[Role]>(row);
}
