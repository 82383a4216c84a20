// Starlette's routes are lists, which FastAPI's applications and routers take too.
import type { Framework } from '../../schema';
import { ASGI_REWRITES } from './gateways';
import { PYTHON_MANIFESTS } from '../manifests';

const ROUTING = '{starlette,fastapi}.routing';
const OWN = 'starlette.{applications.Starlette,routing.Router}';
const ANY = `{${OWN},fastapi{,.routing}.APIRouter,fastapi.FastAPI}`;
const ROUTE = { key: 'arg0|path=', handler: 'arg1|endpoint=|route=', name: 'name=', wrappers: 'middleware=' };
const BY_METHOD = { ...ROUTE, method: 'methods=', functionMethod: 'GET' };
const MEMBERS = ['__call__', 'dispatch'];

export const starlette: Framework = {
  name: 'starlette',
  channel: 'http',
  packages: ['starlette', 'fastapi'],
  manifests: PYTHON_MANIFESTS,
  syntax: 'braces',
  lists: { member: 'routes' },
  classHandlers: {
    members: ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'],
    emptyBases: 'starlette.endpoints.HTTPEndpoint',
  },
  rewrites: [ASGI_REWRITES],
  rules: [
    { call: '{starlette.applications.Starlette,fastapi.FastAPI}', creates: { isRoot: true } },
    { call: 'starlette.routing.Router', creates: {} },
    { call: 'fastapi{,.routing}.APIRouter', creates: { prefix: 'prefix=' } },
    { call: ANY, mounts: { router: 'result', child: 'routes=' } },
    { call: 'starlette.routing.Router', mounts: { router: 'result', child: 'arg0' } },
    { call: OWN, wraps: { around: 'result', by: 'middleware=', members: MEMBERS } },
    { call: OWN, wraps: { around: 'result', by: 'exception_handlers=' } },
    { call: `${ROUTING}.{Route,APIRoute}`, serves: { ...BY_METHOD, router: 'list' } },
    { call: `${ROUTING}.{,API}WebSocketRoute`, serves: { ...ROUTE, router: 'list', method: 'WS' } },
    { call: `${ROUTING}.Mount`, mounts: { router: 'list', prefix: 'arg0|path=', child: 'arg1|app=|routes=' } },
    { call: `${ROUTING}.Mount`, wraps: { around: 'list', key: 'arg0|path=', by: 'middleware=', members: MEMBERS } },
    { call: `${ROUTING}.Host`, mounts: { router: 'list', child: 'arg1|app=' } },
    { call: `${ANY}().add_route`, serves: { ...BY_METHOD, router: 'receiver' } },
    { call: `${ANY}().add_websocket_route`, serves: { ...ROUTE, router: 'receiver', method: 'WS' } },
    { call: `${OWN}().mount`, mounts: { router: 'receiver', prefix: 'arg0|path=', child: 'arg1|app=' } },
    { call: `${OWN}().add_middleware`, wraps: { around: 'receiver', by: 'result', members: MEMBERS } },
    { call: `${OWN}().add_exception_handler`, wraps: { around: 'receiver', by: 'arg1|handler=' } },
  ],
};
