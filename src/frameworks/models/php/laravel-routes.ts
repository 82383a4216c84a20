// Laravel's routes and middleware. A route names no router, and belongs to the group, the function or the file in which it is
// written (../../routing/blocks.ts).
import { wordsOf } from '../../../common/words';
import type { Action, Framework, Rule } from '../../schema';
import { FACADES, LARAVEL } from './common';

/** The calls that only collect the attributes of a route or a group. */
const ATTRIBUTES =
  wordsOf(`as can controller domain middleware missing name namespace prefix scopeBindings where* withoutMiddleware
  withoutScopedBindings`);
const ROUTER = `{${FACADES}Route{,.{${ATTRIBUTES.join(',')}}()},Illuminate.{Routing.Router,Contracts.Routing.Registrar}()}`;
const BUILDER = 'Illuminate.Foundation.Application.configure()*';
const MIDDLEWARE = 'Illuminate.Foundation.Configuration.Middleware()*';
const KERNEL = 'Illuminate.Foundation.Http.Kernel';
const PROVIDER = 'Illuminate.{Support,Foundation.Support.Providers}.*ServiceProvider()';
const APPLICATION = 'shared:application';

const members = ['handle', 'terminate'];
/** Middleware is given as classes, or by the names of aliases and groups. */
const middleware = (selector: string): Action<'wraps'> => ({ by: selector, named: selector, nameEnd: ':', members });

const IN_CHAIN = {
  prefix: 'chain:prefix.arg0',
  name: 'before:name|before:as',
  controller: 'before:controller',
  namespace: 'before:namespace',
};
const OF_CHAIN = { nests: IN_CHAIN, wraps: { around: 'own', ...middleware('all:middleware') } };

/** The action may be a record of attributes, with the handler under `uses` or without a key. */
function route(methods: string, method: string, key: string, action: string): Rule[] {
  const call = `${ROUTER}.${methods}`;
  const serves = { router: 'own', key, method, patterns: 'given:where' };
  const isRecord = { value: action, is: '(record)' };
  return [
    { call, unless: isRecord, ...OF_CHAIN, serves: { ...serves, handler: action, name: 'given:name' } },
    {
      call,
      when: isRecord,
      nests: IN_CHAIN,
      wraps: { around: 'own', ...middleware(`${action}.middleware|all:middleware`) },
      serves: { ...serves, handler: `${action}.uses|${action}.0|unknown`, name: `${action}.as|given:name` },
    },
  ];
}

function collection(name: string, options: Pick<Action<'collection'>, 'lacks' | 'isSingle'>): Rule[] {
  const call = `${ROUTER}.${name}`;
  const written = (record: string): Action<'collection'> => ({
    ...options,
    router: 'own',
    name: 'arg0',
    class: 'arg1',
    only: `given:only|${record}.only`,
    except: `given:except|${record}.except`,
    parameters: `given:parameters|${record}.parameters`,
    names: `given:names|${record}.names`,
    shallow: `chain:shallow|${record}.shallow`,
  });
  return [
    { call, ...OF_CHAIN, collection: written('arg2') },
    {
      call: `${call}s`,
      each: 'arg0.eachEntry',
      ...OF_CHAIN,
      collection: { ...written('arg1'), name: 'item.key', class: 'item.value' },
    },
  ];
}

const FORMS = ['create', 'edit'];
const OF_MANY = ['index', 'create', 'store', 'destroy'];
const MAY_LOAD = { roots: APPLICATION };

export const laravel: Framework = {
  ...LARAVEL,
  name: 'laravel',
  channel: 'http',
  chains: ATTRIBUTES,
  outermostBlock: 'application',
  namedHandlers: {
    ...LARAVEL.namedHandlers,
    namespaces: ['App\\Http\\Controllers'],
    hooks: ['callAction', 'middleware'],
  },
  collectionActions: [
    { member: 'index', methods: ['GET'] },
    { member: 'create', methods: ['GET'], key: 'create' },
    { member: 'store', methods: ['POST'] },
    { member: 'show', methods: ['GET'], isDetail: true },
    { member: 'edit', methods: ['GET'], isDetail: true, key: 'edit' },
    { member: 'update', methods: ['PUT', 'PATCH'], isDetail: true },
    { member: 'destroy', methods: ['DELETE'], isDetail: true },
  ],
  rules: [
    ...route('{get,post,put,patch,delete,options}', 'member', 'arg0', 'arg1'),
    ...route('any', 'ALL', 'arg0', 'arg1'),
    ...route('match', 'arg0', 'arg1', 'arg2'),
    {
      call: `${ROUTER}.fallback`,
      ...OF_CHAIN,
      serves: { router: 'own', key: "'{path<.*>}'", method: 'GET', handler: 'arg0' },
    },
    // The framework's own controllers serve these.
    {
      call: `${ROUTER}.view`,
      ...OF_CHAIN,
      serves: { router: 'own', key: 'arg0', method: 'GET', handler: 'unknown', name: 'given:name' },
    },
    {
      call: `${ROUTER}.{redirect,permanentRedirect}`,
      ...OF_CHAIN,
      serves: { router: 'own', key: 'arg0', handler: 'unknown', name: 'given:name' },
    },
    ...collection('resource', {}),
    ...collection('apiResource', { lacks: FORMS }),
    ...collection('singleton', { isSingle: true, lacks: OF_MANY }),
    ...collection('apiSingleton', { isSingle: true, lacks: [...OF_MANY, ...FORMS] }),

    { call: `${ROUTER}.group`, unless: { value: 'arg1' }, ...OF_CHAIN, nests: { ...IN_CHAIN, body: 'arg0' } },
    {
      call: `${ROUTER}.group`,
      when: { value: 'arg1' },
      nests: {
        prefix: 'arg0.prefix',
        name: 'arg0.as',
        controller: 'arg0.controller',
        namespace: 'arg0.namespace',
        body: 'arg1',
      },
      wraps: { around: 'own', ...middleware('arg0.middleware') },
    },
    { call: 'require', nests: { body: 'arg0' } },
    { call: `${PROVIDER}.{routes,loadRoutesFrom}`, ...MAY_LOAD, nests: { in: APPLICATION, body: 'arg0' } },
    ...['using=|arg0', 'then='].map((body) => ({
      call: `${BUILDER}.withRouting`,
      ...MAY_LOAD,
      nests: { in: APPLICATION, body },
    })),
    {
      call: `${BUILDER}.withRouting`,
      nests: { in: APPLICATION, body: 'web=' },
      wraps: { around: 'own', named: "'web'" },
    },
    {
      call: `${BUILDER}.withRouting`,
      nests: { in: APPLICATION, prefix: "apiPrefix=|'api'", body: 'api=' },
      wraps: { around: 'own', named: "'api'" },
    },

    { call: 'Illuminate.Routing.Controller().middleware', wraps: { around: 'enclosing', ...middleware('arg0') } },
    { call: 'Illuminate.Routing.Controllers.Middleware', wraps: { around: 'enclosing', ...middleware('arg0') } },
    {
      subclass: 'Illuminate.Routing.Controllers.HasMiddleware',
      methods: 'middleware',
      wraps: { around: 'self', ...middleware('self.returnedValue') },
    },
    {
      annotation: 'Illuminate.Routing.Attributes.Controllers.Middleware',
      wraps: { around: 'self', ...middleware('arg0') },
    },
    { subclass: KERNEL, wraps: { by: 'self.middleware', members } },
    ...['middlewareGroups', 'middlewareAliases', 'routeMiddleware'].map((field) => ({
      subclass: KERNEL,
      each: `self.${field}.eachEntry`,
      wraps: { name: 'item.key', ...middleware('item.value') },
    })),
    { call: `${MIDDLEWARE}.{append,prepend,use}`, wraps: { by: 'arg0', members } },
    { call: `${MIDDLEWARE}.alias`, each: 'arg0.eachEntry', wraps: { name: 'item.key', by: 'item.value', members } },
    ...['append=|arg0', 'prepend=|arg1', 'replace='].map((added) => ({
      call: `${MIDDLEWARE}.{web,api}`,
      wraps: { name: 'member', by: added, members },
    })),
    {
      call: `{${MIDDLEWARE}.{group,appendToGroup,prependToGroup},${ROUTER}.{aliasMiddleware,middlewareGroup,pushMiddlewareToGroup,prependMiddlewareToGroup}}`,
      wraps: { name: 'arg0', ...middleware('arg1') },
    },
  ],
};

const TEST =
  'Illuminate.Foundation.Testing.{TestCase,Concerns.MakesHttpRequests}(),Orchestra.Testbench.TestCase(),Pest.Laravel';
const CLIENT = `{${TEST},Pest.Laravel.{actingAs,from,with*}()}`;
const HTTP = `{${FACADES}Http{,.*()},Illuminate.Http.Client.{Factory,PendingRequest}()*}`;
const URLS = `{${FACADES}URL,url(),Illuminate.{,Contracts.}Routing.UrlGenerator()}`;
const REDIRECTOR = `{${FACADES}Redirect,redirect(),Illuminate.Routing.Redirector()}`;
const BY_NAME = '{route,signedRoute,temporarySignedRoute}';
const IN_PROCESS = { kind: 'inProcess', key: 'uri=|arg0' } as const;

export const laravelClients: Framework = {
  ...LARAVEL,
  name: 'laravel-clients',
  channel: 'http',
  chains: [
    'with*',
    'actingAs',
    'be',
    'from',
    'fromRoute',
    'followingRedirects',
    'flushHeaders',
    'disableCookieEncryption',
  ],
  rules: [
    { call: `${CLIENT}.{get,post,put,patch,delete,options,head}`, requests: { ...IN_PROCESS, method: 'member' } },
    // No other object has these, so they count where the test's `$this` is not known, as in Pest.
    ...['get', 'post', 'put', 'patch', 'delete', 'options'].map((method) => ({
      call: `{${CLIENT},?}.${method}Json`,
      requests: { ...IN_PROCESS, method: method.toUpperCase() },
    })),
    { call: `${CLIENT}.{call,json}`, requests: { kind: 'inProcess', key: 'uri=|arg1', method: 'method=|arg0' } },
    // A field `_method` takes the place of the method.
    { call: `${CLIENT}.post`, containing: '_method', requests: { kind: 'guess', key: 'uri=|arg0' } },
    {
      call: `{${CLIENT},?}.{followingRedirects,followRedirects}`,
      requests: { kind: 'inProcess', key: 'unknown', method: 'GET' },
    },
    {
      call: `${HTTP}.{get,post,put,patch,delete,head}`,
      requests: { key: 'url=|arg0', method: 'member', base: 'chain:baseUrl.arg0', followsByDefault: true },
    },

    { call: `{route,${URLS}.${BY_NAME}}`, requests: { kind: 'link', name: 'name=|arg0' } },
    { call: `{url,secure_url,${URLS}.to}`, when: { value: 'arg0' }, requests: { kind: 'link', key: 'arg0' } },
    { call: `{to_route,${REDIRECTOR}.${BY_NAME}}`, requests: { kind: 'redirect', method: 'GET', name: 'route=|arg0' } },
    {
      call: `{redirect,${REDIRECTOR}.{to,guest}}`,
      when: { value: 'arg0' },
      requests: { kind: 'redirect', method: 'GET', key: 'arg0' },
    },
    { call: `${ROUTER}.{redirect,permanentRedirect}`, requests: { kind: 'redirect', method: 'GET', key: 'arg1' } },
  ],
};
