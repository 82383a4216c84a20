// axum. What `get(list).post(create)` makes is a router of its own, which `route` mounts at a path.
import type { Framework } from '../../schema';

const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'trace', 'connect'];
const METHOD = `{${METHODS.join()}}`;
const ROUTING = 'axum.routing{,.method_routing}';
const ROUTER = 'axum{,.routing}.Router{,.new,.default}()';
const METHOD_ROUTER = `${ROUTING}.{{${METHOD},any,on}{,_service},MethodRouter,MethodRouter.new}()`;
const EITHER = `{${ROUTER},${METHOD_ROUTER}}`;

export const axum: Framework = {
  name: 'axum',
  channel: 'http',
  packages: ['axum'],
  manifests: ['Cargo.toml'],
  syntax: 'wildcards',
  chains: [
    ...METHODS.flatMap((name) => [name, `${name}_service`]),
    ...'on route route_service nest nest_service merge layer route_layer with_state fallback fallback_service'.split(
      ' ',
    ),
    ...'method_not_allowed_fallback without_v07_checks clone unwrap expect into_make_service'.split(' '),
    ...'on_service handle_error reset_fallback into_make_service_with_connect_info'.split(' '),
  ],
  routerTypes: `{axum{,.routing}.Router,${ROUTING}.MethodRouter}()`,
  rules: [
    { call: 'axum{,.routing}.Router.{new,default}', creates: { isRoot: true } },
    { call: `${ROUTING}.{{${METHOD},any,on}_service,MethodRouter.new}`, creates: {} },
    {
      call: `${ROUTING}.{${METHOD},any}`,
      creates: {},
      serves: { router: 'result', method: 'member', handler: 'arg0' },
    },
    { call: `${ROUTING}.on`, creates: {}, serves: { router: 'result', method: 'arg0', handler: 'arg1' } },
    { call: `${METHOD_ROUTER}.${METHOD}`, serves: { router: 'receiver', method: 'member', handler: 'arg0' } },
    { call: `${METHOD_ROUTER}.on`, serves: { router: 'receiver', method: 'arg0', handler: 'arg1' } },
    // Other crates have routers with these methods too. What is put into one of those has a prefix that is not known.
    { call: '{*,?}.{route,nest,nest_service}', mounts: { router: 'receiver', prefix: 'arg0', child: 'arg1' } },
    { call: `${EITHER}.{merge,fallback_service}`, mounts: { router: 'receiver', child: 'arg0' } },
    { call: `${ROUTER}.fallback`, serves: { router: 'receiver', key: "'/*'", handler: 'arg0' } },
    { call: `${METHOD_ROUTER}.fallback`, serves: { router: 'receiver', handler: 'arg0' } },
    { call: `${EITHER}.{layer,route_layer}`, wraps: { around: 'receiver', by: 'arg0', isAfterRoutes: true } },
    // An extractor depends on its methods, and so does each handler that names its type.
    {
      subclass: 'axum{,_core}.extract.{,Optional}FromRequest{,Parts}',
      wraps: { around: 'enclosing', by: 'self', members: ['from_request', 'from_request_parts'] },
    },
  ],
};
