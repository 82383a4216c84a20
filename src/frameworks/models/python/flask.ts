import type { Framework } from '../../schema';
import { WSGI_REWRITES } from './gateways';
import { PYTHON_MANIFESTS } from '../manifests';

const ROUTER = 'flask.{Flask,Blueprint}()';
const ROUTE = { router: 'receiver', key: 'arg0|rule=', name: 'endpoint=' };
/** A class-based view has the name that `as_view` is given. */
const ADDED = { ...ROUTE, name: 'arg1|endpoint=|arg2.arg0|view_func=.arg0' };

const HOOK = '{before_request,after_request,teardown_request,url_value_preprocessor,context_processor}';
/** With these, a blueprint's hook holds for the whole application. */
const APPLICATION_HOOK =
  '{before_app_request,after_app_request,teardown_app_request,app_url_value_preprocessor,app_context_processor,teardown_appcontext}';

export const flask: Framework = {
  name: 'flask',
  channel: 'http',
  packages: ['flask'],
  manifests: PYTHON_MANIFESTS,
  syntax: 'angles',
  classHandlers: {
    madeBy: 'as_view',
    members: ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'trace'],
    emptyBases: 'flask.views.MethodView',
    hooks: ['decorators', 'dispatch_request'],
  },
  parameters: { path: 'flask.Flask()', names: ['app', 'application', 'bp', 'blueprint'] },
  rewrites: [WSGI_REWRITES],
  rules: [
    { call: 'flask.Flask', creates: { isRoot: true } },
    { call: 'flask.Blueprint', creates: { prefix: 'url_prefix=' } },
    { annotation: `${ROUTER}.route`, serves: { ...ROUTE, method: 'methods=|GET', handler: 'self' } },
    { annotation: `${ROUTER}.{get,post,put,patch,delete}`, serves: { ...ROUTE, method: 'member', handler: 'self' } },
    // Without `methods`, a class itself says which it takes.
    {
      call: `${ROUTER}.add_url_rule`,
      serves: { ...ADDED, method: 'methods=', functionMethod: 'GET', handler: 'arg2|view_func=' },
    },
    {
      call: `{${ROUTER},?}.register_blueprint`,
      mounts: { router: 'receiver', child: 'arg0|blueprint=', prefix: 'url_prefix=', replacesPrefix: true },
    },
    // It mounts applications by a dictionary of prefixes, which is not read.
    {
      call: 'werkzeug.middleware.dispatcher.DispatcherMiddleware',
      mounts: { router: 'arg0|app=', child: 'unknown', prefix: 'unknown' },
    },
    { annotation: `${ROUTER}.{${HOOK},errorhandler}`, wraps: { around: 'receiver', by: 'self' } },
    { annotation: `${ROUTER}.{${APPLICATION_HOOK},app_errorhandler}`, wraps: { by: 'self' } },
    { call: `${ROUTER}.${HOOK}`, wraps: { around: 'receiver', by: 'arg0' } },
    { call: `${ROUTER}.${APPLICATION_HOOK}`, wraps: { by: 'arg0' } },
    { call: `${ROUTER}.register_error_handler`, wraps: { around: 'receiver', by: 'arg1|f=' } },
  ],
};
