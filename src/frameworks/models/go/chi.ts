import type { Rule } from '../../schema';

const CHI = 'github.com/go-chi/chi';

export const CHI_ROUTERS = `${CHI}.{Mux,Router}`;

const ROUTER = `{${CHI_ROUTERS},${CHI}.{NewRouter,NewMux}}()*`;

export const chi: Rule[] = [
  { call: `${CHI}.{NewRouter,NewMux}`, creates: { isRoot: true } },
  { call: `${ROUTER}.With`, creates: { in: 'receiver' }, wraps: { around: 'result', by: 'arg0...' } },
  // Each passes a new router to its function, and returns that router.
  {
    call: `${ROUTER}.Group`,
    creates: { in: 'receiver' },
    mounts: { router: 'result', child: 'arg0', isPlugin: true, isAlias: true },
  },
  {
    call: `${ROUTER}.Route`,
    creates: { prefix: 'arg0', in: 'receiver' },
    mounts: { router: 'result', child: 'arg1', isPlugin: true, isAlias: true },
  },
  {
    call: `${ROUTER}.{Get,Post,Put,Patch,Delete,Head,Options,Trace,Connect}`,
    serves: { router: 'receiver', key: 'arg0', method: 'member', handler: 'arg1' },
  },
  {
    call: `${ROUTER}.{Method,MethodFunc}`,
    serves: { router: 'receiver', key: 'arg1', method: 'arg0', handler: 'arg2' },
  },
  {
    call: `${ROUTER}.{Handle,HandleFunc}`,
    serves: { router: 'receiver', key: 'arg0', method: 'arg0', handler: 'arg1' },
    mounts: { router: 'receiver', child: 'arg1' },
  },
  { call: `{${ROUTER},?}.Mount`, mounts: { router: 'receiver', prefix: 'arg0', child: 'arg1' } },
  { call: `${ROUTER}.Mount`, syntax: 'prefixes', serves: { router: 'receiver', key: 'arg0', handler: 'arg1' } },
  { call: `${ROUTER}.{NotFound,MethodNotAllowed}`, serves: { router: 'receiver', key: "'/*'", handler: 'arg0' } },
  { call: `${ROUTER}.Use`, wraps: { around: 'receiver', by: 'arg0...' } },
  { call: `${CHI}/middleware.{StripPrefix,PathRewrite}`, rewrites: { url: true } },
];
