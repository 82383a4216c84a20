import type { Framework } from '../../schema';

const ROUTER = 'express{,.Router,.Express,.Application,.IRouter}()';
const METHOD = '{get,post,put,patch,delete,head,options,all}';

export const express: Framework = {
  name: 'express',
  channel: 'http',
  packages: ['express'],
  manifests: ['package.json'],
  syntax: 'colons',
  chains: [
    'get',
    'post',
    'put',
    'patch',
    'delete',
    'head',
    'options',
    'all',
    'use',
    'param',
    'set',
    'enable',
    'disable',
  ],
  parameters: { path: 'express()', names: ['app', 'router', 'server'], handledBy: 'handle' },
  rewrites: ['arg0.{url,method}'],
  rules: [
    { call: '{express-urlrewrite,connect-history-api-fallback}', rewrites: { url: true } },
    { call: 'method-override', rewrites: { method: true } },
    { call: 'express', creates: { isRoot: true } },
    { call: 'express.Router', creates: {} },
    { call: `${ROUTER}.route`, creates: { prefix: 'arg0', in: 'receiver' } },
    // With one argument, `app.get` reads a setting. It then has no handler, and so is no route.
    { call: `${ROUTER}.${METHOD}`, serves: { router: 'receiver', key: 'arg0', method: 'member', handler: 'arg1...' } },
    { call: `${ROUTER}.route().${METHOD}`, serves: { router: 'receiver', method: 'member', handler: 'arg0...' } },
    // The parent is often a parameter without a written type, which has no API path.
    {
      call: `{${ROUTER},?}.use`,
      wraps: { around: 'receiver', key: 'arg0', mayOmitKey: true, by: 'arg0...', isInLine: true, errorParameters: 4 },
      mounts: { router: 'receiver', prefix: 'arg0', mayOmitPrefix: true, child: 'arg0...' },
    },
    { call: `${ROUTER}.param`, wraps: { around: 'receiver', parameter: 'arg0', by: 'arg1' } },
    // `all` is a route, and often guards the later ones at its path.
    { call: `${ROUTER}.all`, wraps: { around: 'receiver', key: 'arg0', isExact: true, by: 'arg1...', isInLine: true } },
    { call: `${ROUTER}.route().all`, wraps: { around: 'receiver', by: 'arg0...', isOrdered: true } },
  ],
};
