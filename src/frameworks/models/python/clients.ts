// The clients of Python: those that send a request over the network, and the test clients of the server frameworks.
import type { Framework, Rule } from '../../schema';
import { DJANGO_MANIFESTS, PYTHON_MANIFESTS } from '../manifests';

const METHOD = '{get,post,put,patch,delete,head,options,trace}';
const COMMON = { channel: 'http', manifests: PYTHON_MANIFESTS, syntax: 'plain' } as const;
/** A client is often used as the value of a `with` statement. */
const ENTERED = '{,.__enter__(),.__aenter__()}';

type Request = NonNullable<Rule['requests']>;

/** The methods of a client with the interface of requests and httpx. */
function methodsOf(client: string, options: Request): Rule[] {
  return [
    { call: `${client}.${METHOD}`, requests: { key: 'url=|arg0', method: 'member', ...options } },
    {
      call: `${client}.{request,stream,build_request}`,
      requests: { key: 'url=|arg1', method: 'method=|arg0', ...options },
    },
  ];
}

/** The object of a request, which a client's `send` takes. */
function madeForSending(call: string): Rule {
  return { call, requests: { key: 'url=|arg1', method: 'method=|arg0', followsByDefault: true } };
}

/** It holds everywhere, since a file that gets its client from a fixture or a wrapper imports none. */
export const requests: Framework = {
  ...COMMON,
  name: 'requests',
  packages: [],
  rules: [
    ...methodsOf(`requests{,.api,.{Session,session,sessions.Session}()${ENTERED}}`, { followsByDefault: true }),
    madeForSending('requests{,.models}.Request'),
  ],
};

export const httpx: Framework = {
  ...COMMON,
  name: 'httpx',
  packages: ['httpx'],
  rules: [
    { call: 'httpx.{,Async}Client', creates: { prefix: 'base_url=' } },
    { call: 'httpx.{,Async}Client', rewrites: { base: 'base_url=' } },
    ...methodsOf('httpx', { followsByDefault: true }),
    madeForSending('httpx.Request'),
    // A client may be told to follow redirects when it is made.
    ...methodsOf(`httpx.{,Async}Client()${ENTERED}`, { client: 'receiver', followsByDefault: true }),
  ],
};

const TEST_CLIENT = '{fastapi,starlette}.testclient.TestClient';
const IN_PROCESS = { kind: 'inProcess', client: 'receiver', followsByDefault: true } as const;

export const starletteClients: Framework = {
  ...COMMON,
  name: 'starlette-clients',
  packages: ['fastapi', 'starlette'],
  rules: [
    { call: TEST_CLIENT, creates: { prefix: 'arg1|base_url=' } },
    { call: TEST_CLIENT, rewrites: { base: 'arg1|base_url=' } },
    ...methodsOf(`${TEST_CLIENT}()${ENTERED}`, IN_PROCESS),
    { call: `${TEST_CLIENT}()${ENTERED}.websocket_connect`, requests: { ...IN_PROCESS, key: 'url=|arg0' } },
    {
      call: '{{fastapi,starlette}.*(),?}.{url_path_for,url_for}',
      requests: { kind: 'link', name: 'arg0', namesHandler: true },
    },
    { call: '{fastapi,starlette}.responses.RedirectResponse', requests: { kind: 'redirect', key: 'url=|arg0' } },
  ],
};

const FLASK_CLIENT = `flask.{Flask().test_client,testing.FlaskClient}()${ENTERED}`;
const FLASK_REQUEST = { kind: 'inProcess', key: 'path=|arg0', follows: 'follow_redirects=' } as const;

export const flaskClients: Framework = {
  ...COMMON,
  name: 'flask-clients',
  packages: ['flask'],
  rules: [
    { call: `${FLASK_CLIENT}.${METHOD}`, requests: { ...FLASK_REQUEST, method: 'member' } },
    { call: `${FLASK_CLIENT}.open`, requests: { ...FLASK_REQUEST, method: 'method=|GET' } },
    { call: 'flask{,.helpers}.url_for', requests: { kind: 'link', name: 'endpoint=|arg0', namesHandler: true } },
    { call: 'flask{,.helpers}.redirect', requests: { kind: 'redirect', key: 'location=|arg0' } },
  ],
};

const TEST_CASE = '{django.test{,.testcases},django.contrib.staticfiles.testing,rest_framework.test}.*TestCase()';
const DJANGO_CLIENT = `{django.test{,.client}.{,Async}Client(),rest_framework.test.APIClient(),${TEST_CASE}.{,async_}client}`;
const DJANGO_REQUEST = { kind: 'inProcess', follows: 'follow=' } as const;
const DJANGO_METHOD = { ...DJANGO_REQUEST, key: 'path=|arg0', method: 'member' } as const;

export const djangoClients: Framework = {
  ...COMMON,
  name: 'django-clients',
  packages: ['django', 'rest_framework'],
  manifests: DJANGO_MANIFESTS,
  rules: [
    { call: `${DJANGO_CLIENT}.{get,head,trace}`, requests: { ...DJANGO_METHOD, follows: 'follow=|arg2' } },
    // REST framework's client has a further parameter before `follow`.
    {
      call: `${DJANGO_CLIENT}.{post,put,patch,delete,options}`,
      requests: { ...DJANGO_METHOD, follows: 'follow=|arg4|arg3' },
    },
    ...methodsOf(`rest_framework.test.RequestsClient()${ENTERED}`, { kind: 'inProcess', followsByDefault: true }),
    { call: `${DJANGO_CLIENT}.generic`, requests: { ...DJANGO_REQUEST, key: 'path=|arg1', method: 'method=|arg0' } },
    { call: `${DJANGO_CLIENT}.request`, requests: { ...DJANGO_REQUEST, key: 'PATH_INFO=', method: 'REQUEST_METHOD=' } },
    // Unless it is told not to, this assertion asks for the page that it expects.
    {
      call: `{${TEST_CASE},pytest_django.asserts,?}.assertRedirects`,
      requests: { kind: 'inProcess', key: 'expected_url=|arg1', method: 'GET', onlyIf: 'fetch_redirect_response=' },
    },
    // It gives the view, which a test may then call.
    { call: 'django.urls{,.base}.resolve', requests: { kind: 'guess', key: 'path=|arg0' } },
    // A factory makes a request for a view that the test calls itself.
    {
      call: `{django.test{,.client},rest_framework.test}.*RequestFactory().{${METHOD},generic,request}`,
      explains: true,
    },
    {
      call: '{django.{urls,urls.base,shortcuts},rest_framework.reverse}.reverse{,_lazy}',
      requests: { kind: 'link', name: 'viewname=|arg0' },
    },
    { call: 'django.shortcuts.resolve_url', requests: { kind: 'link', key: 'to=|arg0', name: 'to=|arg0' } },
    { call: 'django.shortcuts.redirect', requests: { kind: 'redirect', key: 'to=|arg0', name: 'to=|arg0' } },
    { call: 'django.http{,.response}.HttpResponse{,Permanent}Redirect', requests: { kind: 'redirect', key: 'arg0' } },
  ],
};
