// JAX-RS, under both `javax` and `jakarta`. A route's path is the application's, the resource's and the method's own. A
// method with a path and no method of HTTP locates a sub-resource, which is mounted below it.
import type { Framework, Rule } from '../../schema';
import { JVM_MANIFESTS } from '../manifests';
import { DESCRIPTIVE_RULES, ENTERPRISE, METHODS, SERVLET_FILTERS, VALIDATION_RULES } from './common';

const [APPLICATION, RESOURCES] = ['shared:application', 'shared:resources'];
const RS = `${ENTERPRISE}.ws.rs`;
const VERBS = `{${METHODS.join(',')}}`;
const PATH = 'annotation:Path.value';
const PROVIDERS =
  'container.Container{Request,Response}Filter,ext.{ExceptionMapper,ReaderInterceptor,WriterInterceptor,ParamConverterProvider}';

const COMMON: Pick<Framework, 'channel' | 'manifests' | 'packages'> = {
  channel: 'http',
  manifests: JVM_MANIFESTS,
  // A class may take all its annotations from an interface, so the manifests of the implementations count too.
  packages: [
    'javax.ws.rs',
    'jakarta.ws.rs',
    'jakarta.platform',
    'javaee-api',
    'org.glassfish.jersey',
    'spring-boot-starter-jersey',
    'org.jboss.resteasy',
    'org.apache.cxf',
    'io.quarkus',
    'io.dropwizard',
  ],
};

const resources: Rule[] = [
  {
    annotation: `${RS}.ApplicationPath`,
    roots: APPLICATION,
    mounts: { router: APPLICATION, prefix: 'value=', child: RESOURCES },
  },
  {
    annotation: `${RS}.ApplicationPath`,
    when: { value: 'setting:contextPath' },
    prefixes: { router: APPLICATION, key: 'setting:contextPath' },
  },
  {
    annotation: `${RS}.Path`,
    on: 'class',
    inherited: true,
    mounts: { router: RESOURCES, prefix: 'value=', child: 'self' },
  },
  {
    annotation: `${RS}.${VERBS}`,
    on: 'function',
    inherited: true,
    serves: { router: 'class', key: PATH, method: 'member', handler: 'self' },
    wraps: { around: 'self', by: 'dataFields' },
  },
  {
    annotation: `${RS}.Path`,
    on: 'function',
    inherited: true,
    unless: { value: METHODS.map((method) => `annotation:${method}`).join('|') },
    mounts: { router: 'class', prefix: 'value=', child: 'resultType' },
    wraps: { around: 'resultType', by: 'self' },
  },
  {
    annotation: `${RS}.Path`,
    on: 'function',
    when: { value: METHODS.map((method) => `annotation:${method}`).join('|') },
    explains: true,
  },
  { annotation: `${RS}.{Produces,Consumes}`, on: 'function', explains: true },
  {
    annotation: `${RS}.{*Param,DefaultValue,Encoded,core.Context,container.Suspended}`,
    on: 'parameter',
    explains: true,
  },
  // Which resources a filter is bound to is not read.
  { subclass: `${RS}.{${PROVIDERS}}`, wraps: { by: 'self' } },
  SERVLET_FILTERS,
];

export const jaxRs: Framework = {
  ...COMMON,
  name: 'jax-rs',
  syntax: 'ant',
  settings: {
    contextPath: [
      'server.servlet.context-path',
      'quarkus.http.root-path',
      'quarkus.rest.path',
      'quarkus.resteasy.path',
    ],
  },
  rules: [...resources, ...VALIDATION_RULES, ...DESCRIPTIVE_RULES],
};

const TARGET = `{${RS}.client.*,org.glassfish.jersey.test.JerseyTest()*}`;
const BUILDER = `{${TARGET}.request()*,${RS}.client.Invocation.Builder()*}`;
const SENT = { key: 'receiver', followsByDefault: true } as const;

export const jaxRsClients: Framework = {
  ...COMMON,
  name: 'jax-rs-clients',
  syntax: 'plain',
  rules: [
    { call: `${TARGET}.target`, requests: { kind: 'value', key: 'arg0' } },
    { call: `${TARGET}.path`, requests: { kind: 'value', prefixes: ['receiver'], key: 'arg0' } },
    {
      call: `${TARGET}.{queryParam,resolveTemplate,resolveTemplates,register,property,request,accept,header,headers,cookie,async,rx}`,
      requests: { kind: 'value', key: 'receiver' },
    },
    ...METHODS.map((method): Rule => ({
      call: `${BUILDER}.${method.toLowerCase()}`,
      // What a request gives may have a `get` too, as a future does.
      unless: { value: 'receiver', is: `*.{${METHODS.join(',').toLowerCase()},method}()*` },
      requests: { ...SENT, method },
    })),
    { call: `${BUILDER}.{method,build}`, requests: { ...SENT, method: 'arg0' } },
    {
      call: `${RS}.core.Response.{seeOther,temporaryRedirect}`,
      requests: { kind: 'redirect', base: 'unknown', key: 'arg0' },
    },
    { call: 'java.net.URI.create', requests: { kind: 'value', key: 'arg0' } },
    {
      annotation: `${RS}.${VERBS}`,
      on: 'abstract',
      within: 'org.eclipse.microprofile.rest.client.inject.RegisterRestClient',
      requests: { base: 'unknown', prefixes: ['classAnnotation:Path.value'], key: `${PATH}|''`, method: 'member' },
      explains: true,
    },
  ],
};
