import type { Rule } from '../../schema';

const GIN = 'github.com/gin-gonic/gin';
const METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS', 'Any'];

export const GIN_ROUTERS = `${GIN}.{Engine,RouterGroup,IRouter,IRoutes}`;
export const GIN_CHAINS = [...METHODS, 'Use'];

const ROUTER = `{${GIN_ROUTERS},${GIN}.{New,Default}}()*`;

export const gin: Rule[] = [
  { call: `${GIN}.{New,Default}`, creates: { isRoot: true, readsWholePath: true } },
  {
    call: `${ROUTER}.Group`,
    creates: { prefix: 'arg0', in: 'receiver' },
    wraps: { around: 'result', by: 'arg1...' },
  },
  {
    call: `${ROUTER}.{${METHODS.join()}}`,
    serves: { router: 'receiver', key: 'arg0', method: 'member', handler: 'arg1...' },
    mounts: { router: 'receiver', prefix: 'arg0', child: 'arg1...', passesWholePath: true },
  },
  { call: `${ROUTER}.{Handle,Match}`, serves: { router: 'receiver', key: 'arg1', method: 'arg0', handler: 'arg2...' } },
  { call: `${ROUTER}.{NoRoute,NoMethod}`, serves: { router: 'receiver', key: "'/*'", handler: 'arg0...' } },
  // A group copies the middleware that its parent has when the group is made.
  { call: `${ROUTER}.Use`, wraps: { around: 'receiver', by: 'arg0...', isOrdered: true } },
  { call: `${GIN}.HandlerFunc`, explains: true },
];
