// The HTTP clients of Spring, Feign, and the clients of tests: MockMvc, WebTestClient, TestRestTemplate and REST Assured.
import type { Action, Framework, Rule } from '../../schema';
import { JVM_MANIFESTS } from '../manifests';
import { COMPOSED_BY_SPRING, METHODS, SPRING } from './common';
import { BIND, CONTEXT_PATH, EXCHANGE, mappingsOf, PATH } from './spring-web';

type Request = Action<'requests'>;

const COMMON = { channel: 'http', manifests: JVM_MANIFESTS, syntax: 'plain' } as const;
const VERBS = `{${METHODS.join(',').toLowerCase()}}`;
/** The result is the URL or the request that the receiver is. */
const SAME: Request = { kind: 'value', key: 'receiver' };

const URI_BUILDER = `${SPRING}.web.util.UriComponentsBuilder`;
const ENTITY = `${SPRING}.http.RequestEntity`;
const urls: Rule[] = [
  { call: 'java.net.URI.create', requests: { kind: 'value', key: 'arg0' } },
  { call: 'java.net.URI', unless: { value: 'arg1' }, requests: { kind: 'value', key: 'arg0' } },
  { call: `${URI_BUILDER}.{fromHttpUrl,fromUriString,fromUri,fromPath}`, requests: { kind: 'value', key: 'arg0' } },
  { call: `${URI_BUILDER}*.path`, requests: { kind: 'value', prefixes: ['receiver'], key: 'arg0' } },
  {
    call: `${URI_BUILDER}*.{query,queryParam,queryParams,encode,expand,build,buildAndExpand,toUri,toUriString}`,
    requests: SAME,
  },
  { call: `${ENTITY}.${VERBS}`, requests: { kind: 'value', key: 'arg0', method: 'member' } },
  { call: `${ENTITY}.method`, requests: { kind: 'value', key: 'arg1', method: 'arg0' } },
  { call: `${ENTITY}.*.{accept,contentType,header,headers,body,build}`, requests: SAME },
];

const TEMPLATE_METHODS: [names: string, method: string][] = [
  ['{getForObject,getForEntity}', 'GET'],
  ['{postForObject,postForEntity,postForLocation}', 'POST'],
  ['put', 'PUT'],
  ['patchForObject', 'PATCH'],
  ['delete', 'DELETE'],
  ['headForHeaders', 'HEAD'],
  ['optionsForAllow', 'OPTIONS'],
];

function templateRules(template: string, common: Request): Rule[] {
  const request = (method?: string): Request => ({ ...common, key: 'arg0', ...(method && { method }) });
  return [
    ...TEMPLATE_METHODS.map(([names, method]) => ({ call: `${template}.${names}`, requests: request(method) })),
    // With two arguments, the first is a request that has its own method.
    { call: `${template}.{exchange,execute}`, when: { value: 'arg2' }, requests: request('arg1') },
    { call: `${template}.exchange`, unless: { value: 'arg2' }, requests: request() },
  ];
}

/** `client.get().uri('/a')`. Without `uri`, the request goes to the client's base. */
function fluentRules(client: string, common: Request, hasBase: boolean): Rule[] {
  return [...METHODS, undefined].flatMap((verb) => {
    const name = verb?.toLowerCase() ?? 'method';
    const request = {
      ...common,
      method: verb ?? 'chain:method.arg0',
      ...(hasBase && { client: `chain:${name}.receiver` }),
    };
    return [
      { call: `${client}.${name}(){,.*}.uri`, requests: { ...request, key: 'arg0' } },
      { call: `${client}.${name}`, unless: { value: 'chain:uri' }, requests: { ...request, key: 'unknown' } },
    ];
  });
}

const TEMPLATE_BUILDER = `${SPRING}.boot.*.RestTemplateBuilder()*`;
const FLUENT = `${SPRING}.web.{client.RestClient,reactive.function.client.WebClient}`;
const FEIGN = `${SPRING}.cloud.{openfeign,netflix.feign}.FeignClient`;
const ofFeign = (...labels: string[]): string =>
  labels.map((label) => `classAnnotation:FeignClient.${label}`).join('|');
const ofClass = (name: string): string =>
  ['path', 'value', 'url'].map((label) => `classAnnotation:${name}.${label}`).join('|');

/** A builder that is passed in may have been given its base elsewhere. */
const clients: Rule[] = [
  { call: `${SPRING}.web.client.RestTemplate`, creates: {} },
  {
    call: `${TEMPLATE_BUILDER}.build`,
    when: { value: 'chain:rootUri' },
    creates: { prefix: 'chain:rootUri.arg0|unknown' },
  },
  ...templateRules(`{${SPRING}.web.client.Rest{Template,Operations},${TEMPLATE_BUILDER}.build}()`, {
    client: 'receiver',
    followsByDefault: true,
  }),
  { call: `${FLUENT}.create`, creates: { prefix: 'arg0' } },
  { call: `${FLUENT}*.build`, when: { value: 'chain:baseUrl' }, creates: { prefix: 'chain:baseUrl.arg0|unknown' } },
  ...fluentRules(`${FLUENT}{,.create,*.build}()`, { followsByDefault: true }, true),
  ...mappingsOf(EXCHANGE, 'Exchange', 'HttpExchange').map(([annotation, method]): Rule => ({
    annotation,
    on: 'abstract',
    requests: { base: 'unknown', prefixes: [ofClass('HttpExchange')], key: `${PATH}|''`, method },
  })),
  ...mappingsOf(BIND, 'Mapping', 'RequestMapping').map(([annotation, method]): Rule => ({
    annotation,
    on: 'abstract',
    within: FEIGN,
    requests: {
      base: ofFeign('url'),
      service: ofFeign('name', 'value'),
      prefixes: [ofFeign('path'), ofClass('RequestMapping')],
      key: `${PATH}|''`,
      method: method.includes('=') ? 'method=|GET' : method,
    },
    explains: true,
  })),
];

const SERVLET = `${SPRING}.test.web.servlet`;
const BUILDERS = `{${SERVLET}.request.MockMvcRequestBuilders,${SPRING}.restdocs.mockmvc.RestDocumentationRequestBuilders}`;
const REQUEST_OPTIONS =
  'accept,asyncDispatch,characterEncoding,content,contentType,cookie,file,flashAttr,flashAttrs,formField,formFields,header,headers,locale,param,params,part,principal,queryParam,queryParams,remoteAddress,requestAttr,secure,session,sessionAttr,sessionAttrs,with';
/** The tests of an application write its URLs without the context path. */
const IN_PROCESS: Request = { kind: 'inProcess', base: 'setting:contextPath' };

const testClients: Rule[] = [
  // These are links, so that one counts where a helper returns it.
  { call: `${BUILDERS}.${VERBS}`, requests: { ...IN_PROCESS, kind: 'link', key: 'arg0', method: 'member' } },
  { call: `${BUILDERS}.request`, requests: { ...IN_PROCESS, kind: 'link', key: 'arg1', method: 'arg0' } },
  { call: `${BUILDERS}.multipart`, requests: { ...IN_PROCESS, kind: 'link', key: 'arg0' } },
  { call: `{${BUILDERS}.*,${SERVLET}.request.Mock*Builder()*}.{${REQUEST_OPTIONS}}`, requests: SAME },
  {
    call: `${SERVLET}.{MockMvc(),assertj.MockMvcTester*,setup.*.build()}.perform`,
    requests: { kind: 'inProcess', key: 'arg0' },
  },
  ...fluentRules(
    `${SPRING}.test.web.{reactive.server.WebTestClient,servlet.client.RestTestClient,servlet.assertj.MockMvcTester}{,*.build,*.mutateWith,.from,.of,.create}()`,
    { ...IN_PROCESS, followsByDefault: true },
    false,
  ),
  ...templateRules(`${SPRING}.boot.*.TestRestTemplate(){,.with*()}`, { ...IN_PROCESS, followsByDefault: true }),
];

export const springClients: Framework = {
  ...COMMON,
  name: 'spring-clients',
  packages: [SPRING],
  composedAnnotations: COMPOSED_BY_SPRING,
  settings: { contextPath: CONTEXT_PATH },
  rules: [...urls, ...clients, ...testClients],
};

const SPECIFICATION =
  'io.restassured.{{RestAssured,*.RestAssured{MockMvc,WebTestClient}}{,.given(),.when(),.with()},*.{,MockMvc}Request{Specification,Sender}()}';
/** A base path may be set anywhere, so a URL fits by its end. */
const ASSURED: Request = { kind: 'inProcess', base: 'unknown', followsByDefault: true };

export const restAssured: Framework = {
  ...COMMON,
  name: 'rest-assured',
  packages: ['io.restassured', 'rest-assured'],
  // What stands between `given()` and the request. After the request, `get` reads the response.
  chains:
    'given when with and spec port baseUri basePath accept contentType body header headers cookie cookies param params pathParam pathParams queryParam queryParams formParam formParams multiPart auth basic oauth2 preemptive log all filter filters config redirects follow relaxedHTTPSValidation urlEncodingEnabled'.split(
      ' ',
    ),
  rules: [
    { call: `${SPECIFICATION}.${VERBS}`, requests: { ...ASSURED, key: 'arg0', method: 'member' } },
    {
      call: `${SPECIFICATION}.request`,
      when: { value: 'arg0' },
      requests: { ...ASSURED, key: 'arg1', method: 'arg0' },
    },
  ],
};
