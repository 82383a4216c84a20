import type { Framework } from '../../schema';

const APPLICATION = 'koa()';
const ROUTER_CLASS = '{@koa/router,koa-router}{,.Router}';
const ROUTER = `${ROUTER_CLASS}()`;
const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'all'];
const IS_NAMED = { value: 'arg1', is: '(text)' };

export const koa: Framework = {
  name: 'koa',
  channel: 'http',
  packages: ['koa', '@koa/router', 'koa-router'],
  manifests: ['package.json'],
  syntax: 'colons',
  // The middleware that `routes` gives stands for its router.
  chains: [...METHODS, 'del', 'use', 'param', 'prefix', 'routes', 'middleware'],
  parameters: { path: '@koa/router()', names: ['app', 'router'] },
  rewrites: ['arg0{,.request,.req}.{url,path,method}', 'arg0.{routerPath,newRouterPath}'],
  rules: [
    { call: 'koa-rewrite', rewrites: { url: true } },
    { call: 'koa-{override,methodoverride}', rewrites: { method: true } },
    { call: 'koa', creates: { isRoot: true } },
    { call: ROUTER_CLASS, creates: { prefix: 'arg0.prefix' } },
    { call: `${ROUTER}.prefix`, prefixes: { router: 'receiver', key: 'arg0' } },
    {
      call: `${ROUTER}.{${METHODS.join()}}`,
      unless: IS_NAMED,
      serves: { router: 'receiver', key: 'arg0', method: 'member', handler: 'arg1...' },
    },
    {
      call: `${ROUTER}.{${METHODS.join()}}`,
      when: IS_NAMED,
      serves: { router: 'receiver', name: 'arg0', key: 'arg1', method: 'member', handler: 'arg2...' },
    },
    { call: `${ROUTER}.del`, serves: { router: 'receiver', key: 'arg0', method: 'DELETE', handler: 'arg1...' } },
    {
      call: `${APPLICATION}.use`,
      wraps: { around: 'receiver', by: 'arg0', isInLine: true },
      mounts: { router: 'receiver', child: 'arg0' },
    },
    // A router's middleware runs only once one of its own routes fits.
    {
      call: `${ROUTER}.use`,
      wraps: { around: 'receiver', key: 'arg0', mayOmitKey: true, by: 'arg0...', isOrdered: true },
      mounts: { router: 'receiver', prefix: 'arg0', mayOmitPrefix: true, child: 'arg0...' },
    },
    { call: 'koa-mount', creates: {} },
    {
      call: 'koa-mount',
      wraps: { around: 'result', key: 'arg0', mayOmitKey: true, by: 'arg0...', isInLine: true },
      mounts: { router: 'result', prefix: 'arg0', mayOmitPrefix: true, child: 'arg0...' },
    },
    { call: `${ROUTER}.param`, wraps: { around: 'receiver', parameter: 'arg0', by: 'arg1' } },
  ],
};
