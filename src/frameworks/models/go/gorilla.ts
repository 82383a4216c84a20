// gorilla/mux. A route is built by a chain of calls in any order, and each part of its path is a router here.
import type { Rule } from '../../schema';

const MUX = 'github.com/gorilla/mux';

export const GORILLA_ROUTERS = `${MUX}.{Router,Route}`;
export const GORILLA_CHAINS =
  'Methods Name Host Schemes Headers Queries Subrouter StrictSlash SkipClean UseEncodedPath'.split(' ');

const ROUTER = `{${GORILLA_ROUTERS},${MUX}.NewRouter}()*`;
const method = 'chain:Methods.args';

export const gorilla: Rule[] = [
  { call: `${MUX}.NewRouter`, creates: { isRoot: true, readsWholePath: true } },
  { call: `${ROUTER}.{Path,PathPrefix,NewRoute}`, creates: { prefix: 'arg0', in: 'receiver' } },
  {
    call: `${ROUTER}.{Handle,HandleFunc}`,
    serves: { router: 'receiver', key: 'arg0', method, handler: 'arg1' },
    mounts: { router: 'receiver', prefix: 'arg0', child: 'arg1', passesWholePath: true },
  },
  { call: `${ROUTER}.Path().{Handler,HandlerFunc}`, serves: { router: 'receiver', method, handler: 'arg0' } },
  {
    call: `${ROUTER}.PathPrefix().{Handler,HandlerFunc}`,
    serves: { router: 'receiver', key: "'/*'", method, handler: 'arg0' },
    mounts: { router: 'receiver', prefix: "'/*'", child: 'arg0', passesWholePath: true },
  },
  { call: `${ROUTER}.Use`, wraps: { around: 'receiver', by: 'arg0...' } },
  { call: 'github.com/gorilla/handlers.HTTPMethodOverrideHandler', rewrites: { method: true } },
];
