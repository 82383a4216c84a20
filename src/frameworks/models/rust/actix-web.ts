// actix-web. A scope, a resource, a route and a function with a route's attribute are all routers here.
import type { Framework, Rule } from '../../schema';

const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'trace'];
const METHOD = `{${METHODS.join()}}`;
const WEB = 'actix_web.web';
const RESOURCE = `{${WEB}.resource,actix_web.Resource{,.new}}()`;
const ROUTE = `{${WEB}.{${METHOD},route,method,to},actix_web.Route{,.new}}()`;
const PARENT = `{actix_web.{App,Scope}{,.new},${WEB}.{scope,ServiceConfig}}()`;
const MACROS = 'actix_web{,_codegen}';

export const actixWeb: Framework = {
  name: 'actix-web',
  channel: 'http',
  packages: ['actix-web', 'actix_web'],
  manifests: ['Cargo.toml'],
  syntax: 'wildcards',
  chains: [
    ...'service route configure wrap wrap_fn app_data data data_factory default_service external_resource'.split(' '),
    ...'guard name to method'.split(' '),
    ...METHODS,
  ],
  routerTypes: `actix_web.{App,Scope,Resource,Route,web.ServiceConfig}()`,
  parameters: { path: `${WEB}.ServiceConfig()`, names: [] },
  rules: [
    { call: 'actix_web.App.new', creates: { isRoot: true } },
    { call: `{${WEB}.{scope,resource},actix_web.{Scope,Resource}.new}`, creates: { prefix: 'arg0' } },
    { call: `{${WEB}.{${METHOD},route,method},actix_web.Route.new}`, creates: {} },
    { call: `${WEB}.to`, creates: {}, serves: { router: 'result', handler: 'arg0' } },
    ...METHODS.map((name): Rule => ({
      call: `${WEB}.${name}().to`,
      serves: { router: 'receiver', method: name.toUpperCase(), handler: 'arg0' },
    })),
    {
      call: `{${WEB}.{route,method},actix_web.Route{,.new}}().to`,
      serves: { router: 'receiver', method: 'chain:method.arg0', handler: 'arg0' },
    },
    { call: `${RESOURCE}.to`, serves: { router: 'receiver', handler: 'arg0' } },
    { call: `${RESOURCE}.${METHOD}`, serves: { router: 'receiver', method: 'member', handler: 'arg0' } },
    { call: `${RESOURCE}.route`, mounts: { router: 'receiver', child: 'arg0' } },
    { call: `${PARENT}.route`, mounts: { router: 'receiver', prefix: 'arg0', child: 'arg1' } },
    { call: `${PARENT}.service`, mounts: { router: 'receiver', child: 'arg0' } },
    { call: `${PARENT}.default_service`, mounts: { router: 'receiver', prefix: "'/*'", child: 'arg0' } },
    { call: `${PARENT}.configure`, mounts: { router: 'receiver', child: 'arg0', isPlugin: true, isAlias: true } },
    { call: `{${PARENT},${RESOURCE},${ROUTE}}.{wrap,wrap_fn}`, wraps: { around: 'receiver', by: 'arg0' } },
    {
      annotation: `${MACROS}.{${METHODS.join()},options,connect}`,
      serves: { router: 'self', key: 'arg0', method: 'member', handler: 'self' },
    },
    { annotation: `${MACROS}.route`, serves: { router: 'self', key: 'arg0', method: 'method=', handler: 'self' } },
    // It runs the function that builds the application, and nothing but that application's routes.
    { call: 'actix_web.HttpServer.new', explains: true },
    {
      annotation: `${MACROS}.{${METHODS.join()},options,connect,route}`,
      when: { value: 'classAnnotation:scope' },
      prefixes: { router: 'self', key: 'classAnnotation:scope.arg0' },
    },
    { annotation: `${MACROS}.routes`, explains: true },
  ],
};
