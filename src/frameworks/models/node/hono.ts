import type { Framework } from '../../schema';

const CLASS = '{hono{,/quick,/tiny}.Hono,@hono/zod-openapi.OpenAPIHono}';
const ROUTER = `${CLASS}(){,.basePath()}`;
const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'options', 'all'];
const OMITS_PATH = { value: 'arg0', is: '(function)' };

export const hono: Framework = {
  name: 'hono',
  channel: 'http',
  packages: ['hono', '@hono/zod-openapi'],
  manifests: ['package.json'],
  syntax: 'colons',
  chains: [...METHODS, 'on', 'use', 'route', 'onError', 'notFound', 'openapi'],
  parameters: { path: 'hono.Hono()', names: ['app', 'router'] },
  rules: [
    { call: CLASS, creates: { isRoot: true } },
    { call: CLASS, when: { value: 'arg0.getPath' }, rewrites: { url: true } },
    // A request that is made on the spot is not the one that arrived.
    { call: `${ROUTER}.fetch`, when: { value: 'arg0', is: 'Request()' }, rewrites: { url: true } },
    { call: 'hono/method-override.methodOverride', rewrites: { method: true } },
    { call: `${ROUTER}.basePath`, creates: { prefix: 'arg0', in: 'receiver' } },
    {
      call: `${ROUTER}.{${METHODS.join()}}`,
      unless: OMITS_PATH,
      serves: { router: 'receiver', key: 'arg0', method: 'member', handler: 'arg1...' },
    },
    // Without a path, a route has that of the one before it.
    {
      call: `${ROUTER}.{${METHODS.join()}}`,
      when: OMITS_PATH,
      serves: { router: 'receiver', key: 'unknown', method: 'member', handler: 'arg0...' },
    },
    { call: `${ROUTER}.on`, serves: { router: 'receiver', method: 'arg0', key: 'arg1', handler: 'arg2...' } },
    // The route is a record, mostly inside a call of `createRoute`.
    {
      call: `${ROUTER}.openapi`,
      syntax: 'braces',
      serves: {
        router: 'receiver',
        key: 'arg0.arg0.path|arg0.path',
        method: 'arg0.arg0.method|arg0.method',
        handler: 'arg1',
        wrappers: 'arg0',
      },
    },
    { call: `${ROUTER}.mount`, mounts: { router: 'receiver', prefix: 'arg0', child: 'arg1' } },
    { call: `${ROUTER}.route`, mounts: { router: 'receiver', prefix: 'arg0', child: 'arg1' } },
    {
      call: `${ROUTER}.use`,
      wraps: { around: 'receiver', key: 'arg0', mayOmitKey: true, isExact: true, by: 'arg0...', isInLine: true },
    },
    { call: `${ROUTER}.onError`, wraps: { around: 'receiver', by: 'arg0' } },
  ],
};
