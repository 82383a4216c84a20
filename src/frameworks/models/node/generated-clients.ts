// The runtimes of generated clients that are packages. One that is generated with the client is the workspace's own
// code, and frameworks/requests/described.ts finds its requests.
import type { Framework } from '../../schema';

export const openapiFetch: Framework = {
  name: 'openapi-fetch',
  channel: 'http',
  packages: ['openapi-fetch'],
  manifests: ['package.json'],
  syntax: 'plain',
  rules: [
    { call: 'openapi-fetch', creates: { prefix: 'arg0.baseUrl' } },
    {
      call: 'openapi-fetch{,.Client}().{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS}',
      requests: { key: 'arg0', method: 'member', client: 'receiver', base: 'arg1.baseUrl' },
    },
  ],
};

export const heyApi: Framework = {
  name: 'hey-api',
  channel: 'http',
  packages: ['@hey-api/client-fetch', '@hey-api/client-axios', '@hey-api/client-next', '@hey-api/client-nuxt'],
  manifests: ['package.json'],
  syntax: 'plain',
  rules: [
    {
      call: '@hey-api/client-*.{get,post,put,patch,delete,head,options}',
      requests: { key: 'arg0.url', method: 'member', base: 'unknown' },
    },
  ],
};
