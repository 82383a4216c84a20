// A plugin is a function, and its first parameter is a router that `register` mounts. Hooks hold for all routes of their
// plugin and of those below it, in whatever order they are added.
import type { Framework } from '../../schema';

const ROUTER = 'fastify{,.fastify,.FastifyInstance}()';
const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'all'];
const SHORTHAND = `${ROUTER}.{${METHODS.join()}}`;
const ROUTE = { router: 'receiver', key: 'arg0', method: 'member' };
const HAS_OPTIONS = { value: 'arg1', is: '(record)' };

export const fastify: Framework = {
  name: 'fastify',
  channel: 'http',
  packages: ['fastify', 'fastify-plugin'],
  manifests: ['package.json'],
  syntax: 'colons',
  chains: [...METHODS, 'route', 'register', 'addHook', 'decorate', 'setErrorHandler', 'withTypeProvider'],
  parameters: { path: 'fastify()', names: ['app', 'fastify', 'server', 'instance'], certainName: 'fastify' },
  rules: [
    { call: 'fastify{,.fastify}', creates: { isRoot: true } },
    { call: 'fastify{,.fastify}', when: { value: 'arg0.rewriteUrl' }, rewrites: { url: true } },
    { call: SHORTHAND, unless: HAS_OPTIONS, serves: { ...ROUTE, handler: 'arg1...' } },
    { call: SHORTHAND, when: HAS_OPTIONS, serves: { ...ROUTE, handler: 'arg2|arg1.handler', wrappers: 'arg1' } },
    {
      call: `${ROUTER}.route`,
      serves: {
        router: 'receiver',
        key: 'arg0.url|arg0.path',
        method: 'arg0.method',
        handler: 'arg0.handler',
        wrappers: 'arg0',
      },
    },
    {
      call: `${ROUTER}.register`,
      mounts: { router: 'receiver', child: 'arg0', prefix: 'arg1.prefix', isPlugin: true },
    },
    // A plugin that is wrapped like this gets the router that registers it, and no prefix.
    { call: 'fastify-plugin{,.fastifyPlugin}', creates: { isAlias: true } },
    { call: 'fastify-plugin{,.fastifyPlugin}', mounts: { router: 'result', child: 'arg0', isPlugin: true } },
    {
      call: `${ROUTER}.addHook`,
      unless: { value: 'arg0', is: '{onReady,onListen,onClose,preClose,onRoute,onRegister}' },
      wraps: { around: 'receiver', by: 'arg1' },
    },
    { call: `${ROUTER}.setErrorHandler`, wraps: { around: 'receiver', by: 'arg0' } },
  ],
};
