// The standard library's server and client, and the routers that are built on them.
//
// Any of these routers is an `http.Handler`, and can be mounted in any other. So they are one framework, with one file of
// rules for each.
import type { Framework, Rule } from '../../schema';
import { chi, CHI_ROUTERS } from './chi';
import { echo, ECHO_ROUTERS } from './echo';
import { gin, GIN_CHAINS, GIN_ROUTERS } from './gin';
import { gorilla, GORILLA_CHAINS, GORILLA_ROUTERS } from './gorilla';

const MUX = 'net/http.{NewServeMux(),ServeMux(),DefaultServeMux}';
/** The API paths of a request, and of its copies. */
const REQUEST =
  '{net/http{,/httptest}.{Request,NewRequest,NewRequestWithContext},github.com/{gin-gonic/gin,labstack/echo}.Context().Request}' +
  '{,()}{,.Clone(),.WithContext()}';

const registrations = (call: string, router: string): Rule[] => [
  { call, syntax: 'subtrees', serves: { router, key: 'arg0', method: 'arg0', handler: 'arg1' } },
  { call, syntax: 'subtrees', mounts: { router, prefix: 'arg0', child: 'arg1', passesWholePath: true } },
];

export const netHttp: Framework = {
  name: 'net-http',
  channel: 'http',
  packages: [
    'net/http',
    'github.com/gin-gonic/gin',
    'github.com/labstack/echo',
    'github.com/go-chi/chi',
    'github.com/gorilla/mux',
  ],
  manifests: ['go.mod'],
  syntax: 'wildcards',
  chains: [...GIN_CHAINS, ...GORILLA_CHAINS],
  routerTypes: `{net/http.ServeMux,${GIN_ROUTERS},${ECHO_ROUTERS},${CHI_ROUTERS},${GORILLA_ROUTERS}}()`,
  handlerTypes: '{net/http.{Handler,HandlerFunc},github.com/{gin-gonic/gin,labstack/echo}.HandlerFunc}()',
  handlerMember: 'ServeHTTP',
  rewrites: ['*.URL.{Path,RawPath}', '*.{RoutePath,RouteMethod}', `${REQUEST}.{URL,Method}`],
  rules: [
    { call: 'net/http.{NewServeMux,ServeMux}', creates: { isRoot: true, readsWholePath: true } },
    ...registrations(`${MUX}.{Handle,HandleFunc}`, 'receiver'),
    ...registrations('net/http.{Handle,HandleFunc}', 'shared:default'),
    { call: 'net/http.{Handle,HandleFunc}', roots: 'shared:default' },
    {
      call: 'net/http.StripPrefix',
      creates: { around: 'arg1', prefix: 'arg0', isRoot: true, readsWholePath: true, removesPrefix: true },
      mounts: { router: 'result', child: 'arg1' },
    },
    // What is served may be a router inside wrappers.
    ...[
      ['net/http.{ListenAndServe,Serve,ServeTLS}', 'arg1'],
      ['net/http.ListenAndServeTLS', 'arg3'],
      ['net/http.Server', 'arg0.Handler'],
    ].map(([call, handler]): Rule => ({ call: call!, roots: handler })),
    // It is a conversion, whose result is the function itself.
    { call: 'net/http.HandlerFunc', explains: true },
    ...gin,
    ...echo,
    ...chi,
    ...gorilla,
  ],
};

const CLIENT = 'net/http{,.Client(),.DefaultClient,/httptest.*.Client()}';

export const netHttpClients: Framework = {
  name: 'net-http-clients',
  channel: 'http',
  packages: ['net/http'],
  manifests: ['go.mod'],
  syntax: 'plain',
  rules: [
    { call: `${CLIENT}.{Get,Head,Post}`, requests: { key: 'arg0', method: 'member', followsByDefault: true } },
    { call: `${CLIENT}.PostForm`, requests: { key: 'arg0', method: 'POST', followsByDefault: true } },
    // A request is taken to be sent where it is made.
    { call: 'net/http.NewRequest', requests: { key: 'arg1', method: 'arg0', followsByDefault: true } },
    { call: 'net/http.NewRequestWithContext', requests: { key: 'arg2', method: 'arg1', followsByDefault: true } },
    { call: 'net/http.Request', when: { value: 'arg0.URL' }, requests: { kind: 'guess', key: 'unknown' } },
    { call: 'net/http/httptest.NewRequest', requests: { kind: 'inProcess', key: 'arg1', method: 'arg0' } },
    { call: 'net/http/httptest.NewRequestWithContext', requests: { kind: 'inProcess', key: 'arg2', method: 'arg1' } },
    { call: 'net/http.Redirect', requests: { kind: 'redirect', key: 'arg2', method: 'GET' } },
    {
      call: 'github.com/{gin-gonic/gin,labstack/echo}.Context().Redirect',
      requests: { kind: 'redirect', key: 'arg1', method: 'GET' },
    },
  ],
};
