import type { Framework } from '../schema';

export const fetch: Framework = {
  name: 'fetch',
  channel: 'http',
  packages: [],
  manifests: ['package.json'],
  syntax: 'plain',
  rules: [
    { call: '{,window.,globalThis.,undici.,node-,cross-}fetch', requests: { key: 'arg0', method: 'arg1.method|GET' } },
  ],
};
