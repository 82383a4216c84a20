// Spring MVC and WebFlux. A route's path is the context path, the controller's prefix and the method's own, in that order.
// Which packages an application scans is not followed, so a project has one router for all its controllers.
//
// Filters, interceptors and their like also run for the routes that libraries serve, so they stay exposed.
import type { Framework, Rule } from '../../schema';
import { JVM_MANIFESTS } from '../manifests';
import {
  COMPOSED_BY_SPRING,
  DESCRIPTIVE_RULES,
  ENTERPRISE,
  METHODS,
  SERVLET_FILTERS,
  SPRING,
  VALIDATION_RULES,
} from './common';

const [APPLICATION, FUNCTIONS] = ['shared:application', 'shared:functions'];
export const [BIND, EXCHANGE] = [`${SPRING}.web.bind.annotation`, `${SPRING}.web.service.annotation`];
const CONTROLLER = `{${SPRING}.stereotype.Controller,${BIND}.RestController}`;
const ADVICE = `${BIND}.{,Rest}ControllerAdvice`;
const AROUND_HANDLERS = `${BIND}.{ModelAttribute,InitBinder,ExceptionHandler}`;
const PARAMETERS =
  'PathVariable,MatrixVariable,RequestParam,RequestHeader,RequestBody,RequestPart,RequestAttribute,SessionAttribute,CookieValue,ModelAttribute';

const VERBS = ['Get', 'Post', 'Put', 'Patch', 'Delete'];
export const PATH = 'path=|value=|url=';
/** Each annotation that maps a method, with the selector of its methods of HTTP. */
export const mappingsOf = (holder: string, ending: string, general: string): [annotation: string, method: string][] => [
  ...VERBS.map((verb): [string, string] => [`${holder}.${verb}${ending}`, verb.toUpperCase()]),
  [`${holder}.${general}`, `method=|classAnnotation:${general}.method`],
];
/** With a mapping beside it, `@ModelAttribute` only names the handler's result. */
const IS_HANDLER = { value: [...VERBS, 'Request'].map((verb) => `annotation:${verb}Mapping`).join('|') };

export const CONTEXT_PATH = [
  'server.servlet.context-path',
  'server.context-path',
  'spring.mvc.servlet.path',
  'spring.webflux.base-path',
];

const controllers: Rule[] = [
  {
    annotation: CONTROLLER,
    on: 'class',
    inherited: true,
    mounts: { router: APPLICATION, child: 'self', isScanned: true },
  },
  {
    annotation: `{${BIND}.RequestMapping,${EXCHANGE}.HttpExchange}`,
    on: 'class',
    within: CONTROLLER,
    inherited: true,
    syntax: 'antPrefix',
    prefixes: { router: 'self', key: PATH },
  },
  ...[...mappingsOf(BIND, 'Mapping', 'RequestMapping'), ...mappingsOf(EXCHANGE, 'Exchange', 'HttpExchange')].map(
    ([annotation, method]): Rule => ({
      annotation,
      on: 'function',
      within: CONTROLLER,
      inherited: true,
      serves: { router: 'class', key: PATH, method, handler: 'self' },
      // The framework fills the parameters and writes out the result, field by field.
      wraps: { around: 'self', by: 'dataFields', named: 'inputTypes', byClass: true },
    }),
  ),
  {
    annotation: AROUND_HANDLERS,
    on: 'function',
    within: CONTROLLER,
    inherited: true,
    unless: IS_HANDLER,
    wraps: { around: 'class', by: 'self' },
    explains: true,
  },
  // Which controllers an advice is limited to is not read.
  {
    annotation: AROUND_HANDLERS,
    on: 'function',
    within: ADVICE,
    inherited: true,
    wraps: { by: 'self' },
    runsForOutsideRoutes: true,
  },
  { annotation: `${BIND}.{ResponseBody,ResponseStatus,CrossOrigin}`, on: 'function', explains: true },
  { annotation: `${BIND}.ModelAttribute`, on: 'function', when: IS_HANDLER, explains: true },
  {
    annotation: `{${BIND}.{${PARAMETERS}},${SPRING}.{format.annotation,data.web}.*}`,
    on: 'parameter',
    explains: true,
  },
];

const PREFIX_NOT_KNOWN = { prefixes: { router: APPLICATION, key: 'unknown' } };
const application: Rule[] = [
  {
    annotation: `${SPRING}.boot.autoconfigure.{SpringBootApplication,EnableAutoConfiguration}`,
    roots: APPLICATION,
    mounts: { router: APPLICATION, child: FUNCTIONS },
  },
  {
    annotation: `${SPRING}.boot.autoconfigure.{SpringBootApplication,EnableAutoConfiguration}`,
    when: { value: 'setting:contextPath' },
    prefixes: { router: APPLICATION, key: 'setting:contextPath' },
  },
  { call: `${SPRING}.web.*.PathMatchConfigurer()*.addPathPrefix`, ...PREFIX_NOT_KNOWN },
  { call: `${SPRING}.boot.web.*().setContextPath`, ...PREFIX_NOT_KNOWN },
  { call: `${SPRING}.web.*.RequestMappingHandlerMapping().setPathPrefixes`, ...PREFIX_NOT_KNOWN },
  { subclass: `${SPRING}.web.*.RequestMappingHandlerMapping`, ...PREFIX_NOT_KNOWN },
];

const FOR_EVERY_REQUEST = [
  'web.filter.*Filter{,Bean}',
  'web.server.{WebFilter,WebExceptionHandler}',
  'web.*.{HandlerMethodArgumentResolver,HandlerMethodReturnValueHandler,HandlerExceptionResolver,LocaleResolver}',
  'web.*.{RequestBodyAdvice,RequestBodyAdviceAdapter,ResponseBodyAdvice,ResponseEntityExceptionHandler}',
  'http.converter.*HttpMessageConverter',
  'security.web.*{Filter,AuthenticationEntryPoint,AccessDeniedHandler}',
];
const wrappers: Rule[] = [
  SERVLET_FILTERS,
  { subclass: `${SPRING}.{${FOR_EVERY_REQUEST.join(',')}}`, wraps: { by: 'self' } },
  {
    call: `${SPRING}.web.servlet.config.annotation.InterceptorRegistry().{addInterceptor,addWebRequestInterceptor}`,
    wraps: {
      around: APPLICATION,
      by: 'arg0',
      key: 'chain:addPathPatterns.args',
      isExact: true,
      members: ['preHandle', 'postHandle', 'afterCompletion'],
    },
  },
  {
    call: `${SPRING}.{web.bind.WebDataBinder,validation.DataBinder}().{setValidator,addValidators,replaceValidators,addCustomFormatter,registerCustomEditor}`,
    wraps: {
      around: 'enclosing',
      by: 'arg0...',
      members: ['supports', 'validate', 'parse', 'print', 'setAsText', 'getAsText'],
    },
  },
  // These run for the handlers that take a value of their type, alone or in a field.
  { subclass: `${SPRING}.format.{Formatter,Parser}`, wraps: { by: 'self', name: 'typeArg0', byClass: true } },
  {
    subclass: `${SPRING}.core.convert.converter.Converter`,
    when: { value: 'typeArg0', is: 'String' },
    wraps: { by: 'self', name: 'typeArg1', byClass: true },
  },
];

/** A view's name that starts with `redirect:` is read with the templates. */
const redirects: Rule[] = [
  `${ENTERPRISE}.servlet.http.HttpServletResponse().sendRedirect`,
  `${SPRING}.http.{ResponseEntity.status()*.location,HttpHeaders().setLocation}`,
  `${SPRING}.web.*.ServerResponse.{seeOther,temporaryRedirect,permanentRedirect}`,
].map((call) => ({ call, requests: { kind: 'redirect', key: 'arg0' } }));

const FN = `${SPRING}.web.{servlet.function,reactive.function.server}`;
const ROUTER = `${FN}.RouterFunction{s,s.*,()*}`;
/** Predicates have the names of a builder's methods, and a wildcard import may seem to bring them from `RouterFunctions`. */
const BUILDER = `${FN}.RouterFunctions.*()*`;
const PREDICATE = `${FN}.RequestPredicates`;
const byPredicate = (is: string, method: string, key: string): Rule => ({
  call: `${ROUTER}.{route,andRoute}`,
  when: { value: 'arg0', is },
  serves: { router: FUNCTIONS, key, method, handler: 'arg1' },
});
/** In Kotlin's `router { … }` and `coRouter { … }`, these are members of the lambda's receiver. */
const IN_KOTLIN_ROUTER = `{${METHODS.join(',')}}`;
const functionalRoutes: Rule[] = [
  {
    call: `${BUILDER}.{${METHODS.join(',')}}`,
    serves: { router: FUNCTIONS, key: 'arg0', method: 'member', handler: 'arg2|arg1|arg0' },
  },
  ...METHODS.flatMap((method) => [
    byPredicate(`${PREDICATE}.${method}()`, method, 'arg0.arg0'),
    byPredicate(`${PREDICATE}.${method}().and()`, method, 'arg0.receiver.arg0'),
  ]),
  {
    call: IN_KOTLIN_ROUTER,
    when: { value: 'arg2|arg1', is: '(function)' },
    serves: { router: FUNCTIONS, key: 'arg0', method: 'member', handler: 'arg2|arg1' },
  },
  // Which routes are nested is not followed. Kotlin's `nest` is called on a string, which has no API path.
  {
    call: `{${FN}.{router,coRouter},${IN_KOTLIN_ROUTER}}`,
    containing: '.nest',
    when: { value: 'arg2|arg1|arg0', is: '(function)' },
    prefixes: { router: FUNCTIONS, key: 'unknown' },
  },
  { call: `{${ROUTER}.{nest,andNest},${BUILDER}.path}`, prefixes: { router: FUNCTIONS, key: 'unknown' } },
  { call: `${ROUTER}.{filter,before,after,onError}`, wraps: { around: FUNCTIONS, by: 'arg0...' } },
];

export const springWeb: Framework = {
  name: 'spring-web',
  channel: 'http',
  packages: [SPRING],
  manifests: JVM_MANIFESTS,
  syntax: 'ant',
  composedAnnotations: COMPOSED_BY_SPRING,
  prefersInterfaces: true,
  settings: { contextPath: CONTEXT_PATH },
  rules: [
    ...controllers,
    ...application,
    ...wrappers,
    ...redirects,
    ...functionalRoutes,
    ...VALIDATION_RULES,
    ...DESCRIPTIVE_RULES,
  ],
};
