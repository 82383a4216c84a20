import type { Framework } from '../schema';

const ROUTER = 'express{,.Router,.Express,.Application,.IRouter}()';
const METHOD = '{get,post,put,patch,delete,head,options,all}';

export const express: Framework = {
  name: 'express',
  channel: 'http',
  packages: ['express'],
  manifests: ['package.json'],
  syntax: 'colons',
  chains: ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'all', 'use', 'set', 'enable', 'disable'],
  rules: [
    { call: 'express', creates: { isRoot: true } },
    { call: 'express.Router', creates: {} },
    { call: `${ROUTER}.route`, creates: { prefix: 'arg0', in: 'receiver' } },
    // With one argument, `app.get` reads a setting. It then has no handler, and so is no route.
    { call: `${ROUTER}.${METHOD}`, serves: { router: 'receiver', key: 'arg0', method: 'member', handler: 'arg1...' } },
    { call: `${ROUTER}.route().${METHOD}`, serves: { router: 'receiver', method: 'member', handler: 'arg0...' } },
    // The parent is often a parameter without a written type, which has no API path.
    {
      call: `{${ROUTER},?}.use`,
      mounts: { router: 'receiver', prefix: 'arg0', mayOmitPrefix: true, child: 'arg0...' },
    },
  ],
};
