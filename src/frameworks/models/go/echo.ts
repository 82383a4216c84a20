import type { Rule } from '../../schema';

const ECHO = 'github.com/labstack/echo';

export const ECHO_ROUTERS = `${ECHO}.{Echo,Group}`;

const APPLICATION = `${ECHO}.{Echo,New,NewWithConfig}()`;
const GROUP = `{${ECHO}.Group(),{${APPLICATION},${ECHO}.Group()}{,*}.{Group,Host}()}`;
const ROUTER = `{${APPLICATION},${GROUP}}`;

export const echo: Rule[] = [
  { call: `${ECHO}.{New,NewWithConfig}`, creates: { isRoot: true, readsWholePath: true } },
  {
    call: `${ROUTER}.Group`,
    creates: { prefix: 'arg0', in: 'receiver' },
    wraps: { around: 'result', by: 'arg1...' },
  },
  { call: `${APPLICATION}.Host`, creates: { in: 'receiver' }, wraps: { around: 'result', by: 'arg1...' } },
  // The handler comes before its middleware.
  {
    call: `${ROUTER}.{GET,POST,PUT,PATCH,DELETE,HEAD,OPTIONS,TRACE,CONNECT,Any}`,
    serves: { router: 'receiver', key: 'arg0', method: 'member', handler: 'arg1', wrappers: 'arg2...' },
    mounts: { router: 'receiver', prefix: 'arg0', child: 'arg1', passesWholePath: true },
  },
  {
    call: `${ROUTER}.{Add,Match}`,
    serves: { router: 'receiver', key: 'arg1', method: 'arg0', handler: 'arg2', wrappers: 'arg3...' },
  },
  {
    call: `${ROUTER}.RouteNotFound`,
    serves: { router: 'receiver', key: 'arg0', handler: 'arg1', wrappers: 'arg2...' },
  },
  {
    call: `${ROUTER}.AddRoute`,
    serves: {
      router: 'receiver',
      key: 'arg0.Path',
      method: 'arg0.Method',
      handler: 'arg0.Handler',
      wrappers: 'arg0.Middlewares',
    },
  },
  // The application's middleware runs for all routes, and a group's for those that are added later.
  { call: `${APPLICATION}.{Use,Pre}`, wraps: { around: 'receiver', by: 'arg0...' } },
  { call: `${GROUP}.Use`, wraps: { around: 'receiver', by: 'arg0...', isOrdered: true } },
  { call: `${ECHO}/middleware.Rewrite{,WithConfig}`, rewrites: { url: true } },
  { call: `${ECHO}/middleware.MethodOverride{,WithConfig}`, rewrites: { method: true } },
  { call: `${ECHO}.HandlerFunc`, explains: true },
];
