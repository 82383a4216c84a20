import type { Framework } from '../schema';
import { PYTHON_MANIFESTS } from './manifests';

const ROUTER = 'fastapi.{FastAPI,APIRouter,routing.APIRouter}()';
const METHOD = '{get,post,put,patch,delete,head,options,trace}';
const ROUTE = { router: 'receiver', key: 'arg0|path=' };

export const fastapi: Framework = {
  name: 'fastapi',
  channel: 'http',
  packages: ['fastapi'],
  manifests: PYTHON_MANIFESTS,
  syntax: 'braces',
  rules: [
    { call: 'fastapi.FastAPI', creates: { isRoot: true } },
    { call: 'fastapi{,.routing}.APIRouter', creates: { prefix: 'prefix=' } },
    { annotation: `${ROUTER}.${METHOD}`, serves: { ...ROUTE, method: 'member', handler: 'self' } },
    { annotation: `${ROUTER}.api_route`, serves: { ...ROUTE, method: 'methods=|GET', handler: 'self' } },
    { call: `${ROUTER}.add_api_route`, serves: { ...ROUTE, method: 'methods=|GET', handler: 'arg1|endpoint=' } },
    { call: `{${ROUTER},?}.include_router`, mounts: { router: 'receiver', child: 'arg0|router=', prefix: 'prefix=' } },
    { call: `{${ROUTER},?}.mount`, mounts: { router: 'receiver', child: 'arg1|app=', prefix: 'arg0|path=' } },
    {
      call: '{fastapi,starlette}.routing.Mount',
      mounts: { router: 'unknown', child: 'arg1|app=|routes=', prefix: 'arg0|path=' },
    },
  ],
};
