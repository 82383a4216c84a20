import type { Framework } from '../../schema';

export const fetch: Framework = {
  name: 'fetch',
  channel: 'http',
  packages: [],
  manifests: ['package.json'],
  syntax: 'plain',
  rules: [
    {
      call: '{,window.,globalThis.,undici.,node-,cross-}fetch',
      requests: { key: 'arg0', method: 'arg1.method|GET', followsByDefault: true },
    },
    { call: 'Request', requests: { kind: 'value', key: 'arg0', method: 'arg1.method|GET' } },
    { call: '{,url.,node:url.}URL', requests: { kind: 'value', key: 'arg0', base: 'arg1' } },
    // That of a response, in any server.
    {
      call: '{express.*,fastify.*,koa.*,hono.*,Response,next/*,?}.redirect',
      requests: { kind: 'redirect', key: 'arg1|arg0' },
    },
  ],
};
