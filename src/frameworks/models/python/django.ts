import type { Framework } from '../../schema';
import { ASGI_REWRITES, WSGI_REWRITES } from './gateways';
import { DJANGO_MANIFESTS } from '../manifests';
import {
  EMPTY_REST_BASES,
  POLICY_MEMBERS,
  REST_HOOKS,
  REST_PROVIDERS,
  REST_RULES,
  REST_VIEWS,
  VIEW_SETS,
} from './rest-framework';

const ROUTE = { router: 'list', key: 'arg0|route=', handler: 'arg1|view=', name: 'arg3|name=' };

const generic = (name: string): string => `django.views{,.generic{,.base,.list,.detail,.edit}}.${name}`;
const MIDDLEWARE_MEMBERS = [
  '__call__',
  '__acall__',
  'process_request',
  'process_view',
  'process_exception',
  'process_template_response',
  'process_response',
];
const I18N = 'django.conf.urls.i18n.i18n_patterns';

export const django: Framework = {
  name: 'django',
  channel: 'http',
  packages: ['django', 'rest_framework'],
  manifests: DJANGO_MANIFESTS,
  syntax: 'angles',
  lists: { variable: 'urlpatterns', namespace: 'app_name', member: 'urls' },
  classHandlers: {
    madeBy: 'as_view',
    socketMadeBy: 'as_asgi',
    members: ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'trace'],
    emptyBases: `{${generic('View')},django.{contrib.*,views.generic}.*Mixin,${EMPTY_REST_BASES}}`,
    providers: [
      { bases: generic('{Template,List,Detail}View'), members: ['get'] },
      { bases: generic('{Form,Create,Update}View'), members: ['get', 'post', 'put'] },
      { bases: generic('DeleteView'), members: ['get', 'post', 'delete'] },
      ...REST_PROVIDERS,
    ],
    methodsField: 'http_method_names',
    hooks: ['setup', 'dispatch', ...REST_HOOKS],
    hookMembers: POLICY_MEMBERS,
    takeDefaults: REST_VIEWS,
  },
  resources: VIEW_SETS,
  rewrites: ['*.{path_info,urlconf}', '*request.method', WSGI_REWRITES, ASGI_REWRITES],
  rules: [
    { variable: 'ROOT_URLCONF', roots: 'value' },
    { call: 'django.urls{,.conf}.path', serves: ROUTE },
    { call: 'django.{urls{,.conf}.re_path,conf.urls.url}', serves: ROUTE, syntax: 'regex' },
    { call: 'django.{urls,urls.conf,conf.urls}.include', includes: { child: 'arg0', namespace: 'arg1|namespace=' } },
    { call: I18N, mounts: { router: 'list', prefix: "'<language>/'", child: 'arg0...' } },
    {
      call: I18N,
      when: { value: 'prefix_default_language=', is: 'false' },
      mounts: { router: 'list', child: 'arg0...' },
    },
    { annotation: 'django.views.decorators.http.require_http_methods', describes: { method: 'arg0' } },
    { annotation: 'django.views.decorators.http.require_{GET,safe}', describes: { method: 'GET' } },
    { annotation: 'django.views.decorators.http.require_POST', describes: { method: 'POST' } },
    { call: 'channels.routing.URLRouter', roots: 'arg0' },
    { variable: 'MIDDLEWARE', wraps: { by: 'value', members: MIDDLEWARE_MEMBERS, skipsSockets: true } },
    ...['400', '403', '404', '500'].map((status) => ({
      variable: `handler${status}`,
      wraps: { by: 'value', skipsSockets: true as const },
    })),
    ...REST_RULES,
  ],
};
