// Ktor's routing, which is written as nested lambdas (../../routing/blocks.ts), and its client.
import type { Action, Framework, Rule } from '../../schema';
import { JVM_MANIFESTS } from '../manifests';

/** Version 1 has no `server` in the names of its packages. */
const SERVER = 'io.ktor{,.server}';
/** The functions of `Route` are called bare, or on a route that a function is given. */
const ROUTING = 'routing{,.Route(),.Routing()}';
const VERBS = '{get,post,put,patch,delete,head,options}';
/** The lambda is the last argument, however many stand before it. */
const LAST = 'arg4|arg3|arg2|arg1|arg0';
const RESOURCE = 'typeArgPath:Resource';

const isFunction = (value: string): Rule['when'] => ({ value, is: '(function)' });

/** A function of `Route` that takes an optional path and then a handler. */
function handlerRules(call: string, method: string | undefined, keyByType?: string): Rule[] {
  const serves = (key: string, handler: string): Pick<Rule, 'nests' | 'serves'> => ({
    nests: {},
    serves: { router: 'own', key, handler, ...(method && { method }) },
  });
  return [
    { call, when: isFunction('arg2|arg1'), ...serves('arg0', LAST) },
    // In a file with star imports of both, `head { … }` is far more often that of an HTML page.
    {
      call,
      when: isFunction('arg0'),
      unless: { value: 'result', is: 'kotlinx.html.head()' },
      ...serves(keyByType ?? 'path=', 'arg0'),
    },
  ];
}

export const ktor: Framework = {
  name: 'ktor',
  channel: 'http',
  packages: ['io.ktor'],
  manifests: JVM_MANIFESTS,
  syntax: 'tailcards',
  blockReceivers: `${SERVER}.routing.{Route,Routing}()`,
  rules: [
    {
      call: `{${SERVER}.routing,${SERVER}.*pplication{,()},application}.routing`,
      roots: 'shared:routing',
      nests: { in: 'shared:routing', body: 'arg0' },
      explains: true,
    },
    { call: `${SERVER}.${ROUTING}.route`, nests: { prefix: 'path=|arg0', body: LAST }, explains: true },
    { call: `${SERVER}.resources.resource`, nests: { prefix: RESOURCE, body: LAST }, explains: true },
    // These choose among routes by something other than the path.
    {
      call: `${SERVER}.{routing.{method,param,optionalParam,header,accept,contentType,host,port,localPort},auth.authenticate,plugins.ratelimit.rateLimit}`,
      when: isFunction(LAST),
      nests: { body: LAST },
      explains: true,
    },
    ...handlerRules(`${SERVER}.{${ROUTING},resources}.${VERBS}`, 'member', `path=|${RESOURCE}`),
    // The method of `handle` is up to the blocks around it, which are not read for one.
    ...handlerRules(`${SERVER}.{${ROUTING},resources}.handle`, undefined),
    ...handlerRules(`${SERVER}.websocket.webSocket{,Raw}`, "'WS'"),
    ...handlerRules(`${SERVER}.sse.sse`, 'GET'),
    {
      call: `{call,${SERVER}.*.call,${SERVER}.*Call()}.respondRedirect`,
      when: { value: 'arg0', is: '(text)' },
      requests: { kind: 'redirect', key: 'arg0', method: 'GET' },
    },
  ],
};

const TEST = `${SERVER}.testing`;
/** In `testApplication { … }`, these are members of the lambda's receiver. */
const TEST_CLIENT = `{client,createClient(),${TEST}.{client,createClient(),*().client,*().createClient()}}{,.config()}`;

function clientRules(client: string, common: Action<'requests'>): Rule[] {
  const key = 'urlString=|url=|arg0';
  return [
    { call: `${client}.${VERBS}`, requests: { ...common, key, method: 'member' } },
    { call: `${client}.{request,submitForm,submitFormWithBinaryData}`, requests: { ...common, key } },
    { call: `${client}.{webSocket,ws}`, requests: { ...common, key: `path=|${key}`, method: "'WS'" } },
  ];
}

export const ktorClients: Framework = {
  name: 'ktor-clients',
  channel: 'http',
  packages: ['io.ktor'],
  manifests: JVM_MANIFESTS,
  syntax: 'plain',
  rules: [
    ...clientRules(TEST_CLIENT, { kind: 'inProcess', followsByDefault: true }).map((rule) => ({
      ...rule,
      containing: '.testing',
    })),
    ...clientRules('io.ktor.client.HttpClient(){,.config()}', { followsByDefault: true }),
    {
      call: `{,${TEST}.,${TEST}.*().}handleRequest`,
      requests: { kind: 'inProcess', key: 'uri=|arg1', method: 'method=|arg0' },
    },
  ],
};
