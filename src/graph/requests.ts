// What the `http` join says of requests beside their edges. An edge is a claim that a request is served by a handler.
// Test selection needs the opposite bound: all routes that a request could be served by.
import type { SymbolId } from './model';
import type { JoinedEntry, JoinResult } from './rows';

export interface HttpResult extends JoinResult {
  requests?: JoinedRequest[];
}

/** The requests of one symbol that are alike in all but their routes. */
export interface JoinedRequest {
  from: SymbolId;
  /**
   * - `direct`: it reaches the application whenever `from` runs, as that of a test or a test client does.
   * - `remote`: product code sends it over the network, so it arrives only where a server is listening.
   * - `doubtful`: a remote one that has no edge, since it may as well be meant for another service.
   * - `ambiguous`: a remote one that has edges into several services, since nothing says which of them it is sent to.
   * - `redirect`: `from` answers with it, and a client that follows redirects sends it.
   */
  kind: 'direct' | 'remote' | 'doubtful' | 'ambiguous' | 'redirect';
  /** The entry points that may serve it, as positions in the join's `entries`. */
  entries: number[];
  /** It may also ask for any route that takes one of these methods. */
  anyRouteOf: string[];
  /** It asks by a name that no known route has. */
  hasUnknownName?: true;
  /** It is put together from the parameters of `from`. Callers whose arguments were read have requests of their own. */
  isWrapper?: true;
  /** Its client follows the redirects that it is answered with. */
  followsRedirects?: true;
}

/** Whether a request with one of these methods may run anything of a route. A class is made for any method. */
export function mayServe({ method = 'ANY', handlerClass }: JoinedEntry, methods: readonly string[]): boolean {
  const isTaken = (asked: string): boolean =>
    asked === 'ANY' || asked === method || (asked === 'HEAD' && method === 'GET');
  return methods.some((asked) => method === 'ANY' || handlerClass !== undefined || isTaken(asked));
}
