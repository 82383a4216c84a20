import type { Framework } from '../../schema';
import { PYTHON_MANIFESTS } from '../manifests';

const ROUTER = 'fastapi.{FastAPI,APIRouter,routing.APIRouter}()';
const METHOD = '{get,post,put,patch,delete,head,options,trace}';
const ROUTE = { router: 'receiver', key: 'arg0|path=', name: 'name=' };
/** In a decorator, `Depends` needs no such field: its own rule makes the function around it depend on what it names. */
const ADDED = { ...ROUTE, handler: 'arg1|endpoint=', wrappers: 'dependencies=' };
const members = ['__call__', 'dispatch'];

export const fastapi: Framework = {
  name: 'fastapi',
  channel: 'http',
  packages: ['fastapi'],
  manifests: PYTHON_MANIFESTS,
  syntax: 'braces',
  parameters: { path: 'fastapi.FastAPI()', names: ['app', 'application', 'router'] },
  rules: [
    { call: 'fastapi.FastAPI', creates: { isRoot: true } },
    { call: 'fastapi{,.routing}.APIRouter', creates: { prefix: 'prefix=' } },
    { annotation: `${ROUTER}.${METHOD}`, serves: { ...ROUTE, method: 'member', handler: 'self' } },
    { annotation: `${ROUTER}.api_route`, serves: { ...ROUTE, method: 'methods=|GET', handler: 'self' } },
    { call: `${ROUTER}.add_api_route`, serves: { ...ADDED, method: 'methods=|GET' } },
    { call: `{${ROUTER},?}.include_router`, mounts: { router: 'receiver', child: 'arg0|router=', prefix: 'prefix=' } },
    { call: `{${ROUTER},?}.mount`, mounts: { router: 'receiver', child: 'arg1|app=', prefix: 'arg0|path=' } },
    { annotation: `${ROUTER}.websocket{,_route}`, serves: { ...ROUTE, method: 'WS', handler: 'self' } },
    { call: `${ROUTER}.add_api_websocket_route`, serves: { ...ADDED, method: 'WS' } },
    { call: 'fastapi{,.params}.{Depends,Security}', wraps: { around: 'enclosing', by: 'arg0|dependency=', members } },
    ...['dependencies=', 'middleware=', 'exception_handlers=', 'route_class='].map((by) => ({
      call: 'fastapi.{FastAPI,APIRouter,routing.APIRouter}',
      wraps: { around: 'result', by, members },
    })),
    { call: `{${ROUTER},?}.include_router`, wraps: { around: 'arg0|router=', by: 'dependencies=', members } },
    { annotation: `${ROUTER}.{middleware,exception_handler}`, wraps: { around: 'receiver', by: 'self' } },
    { call: `${ROUTER}.add_middleware`, wraps: { around: 'receiver', by: 'result', members } },
    { call: `${ROUTER}.add_exception_handler`, wraps: { around: 'receiver', by: 'arg1|handler=' } },
  ],
};
