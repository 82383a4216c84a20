// ASP.NET Core: minimal APIs, controllers and what runs around them. The routes of Razor Pages are in documents/razor.
import { wordsOf } from '../../../common/words';
import type { Framework, Rule } from '../../schema';
import { attributes, DOTNET_MANIFESTS, extensions, types } from './names';

export const ASPNET_PACKAGES = [
  'Microsoft.AspNetCore',
  'Microsoft.NET.Sdk.Web',
  'Microsoft.NET.Sdk.Razor',
  'Microsoft.NET.Sdk.BlazorWebAssembly',
];

const [APPLICATION, CONVENTIONAL] = ['shared:application', 'shared:conventional'];
const VERBS = ['Get', 'Post', 'Put', 'Patch', 'Delete'];
const KEY = 'pattern=|arg0';
/** These describe an endpoint or a group, and return it. */
const DESCRIBING =
  wordsOf(`WithName WithTags WithSummary WithDescription WithOpenApi WithMetadata WithGroupName WithDisplayName Produces
  ProducesProblem ProducesValidationProblem Accepts RequireAuthorization AllowAnonymous RequireCors RequireHost RequireRateLimiting
  DisableRateLimiting DisableAntiforgery CacheOutput ExcludeFromDescription HasApiVersion HasDeprecatedApiVersion MapToApiVersion
  WithApiVersionSet IsApiVersionNeutral ReportApiVersions WithRequestTimeout WithOrder WithParameterValidation AddEndpointFilter
  AddEndpointFilterFactory`);
/** The usual middleware, which returns the builder that it is added to. */
const PIPELINE =
  wordsOf(`UseRouting UseAuthentication UseAuthorization UseCors UseStaticFiles UseHttpsRedirection UseHsts
  UseDeveloperExceptionPage`);
const BUILDER = `${types('WebApplication IApplicationBuilder')}()*,*.Build()*,${types('WebApplication')}.Create()*`;
const FILTER_HOOKS = ['OnAuthorization', 'OnException', 'OnActionExecution', 'OnResourceExecution', 'OnResultExecution']
  .map((name) => `${name}Async`)
  .concat(
    'OnAuthorization',
    'OnException',
    'CreateInstance',
    ['Action', 'Resource', 'Result'].flatMap((stage) => [`On${stage}Executing`, `On${stage}Executed`]),
  );
const MIDDLEWARE = ['Invoke', 'InvokeAsync'];
const OF_ROUTE = { name: 'chain:WithName.arg0', wrappers: 'given:AddEndpointFilter' };
/** What follows the colon in `{action:slugify}` may be a transformer, which gives the name another spelling. */
const RESPELLED = { value: 'pattern=|template=|arg0...', is: '*{controller,action}:*' };
/** The methods of a controller, a page or a response, and the classes of their results. */
const redirects = (names: string): string => `{,*.}{${names.replaceAll(' ', ',')}}{,Permanent}{,PreserveMethod,Result}`;
const defaultsAt = (position: number): Record<string, string> =>
  Object.fromEntries(
    ['controller', 'action', 'area'].map((name) => [name, `defaults=.${name}|arg${position}.${name}`]),
  );

export const aspnet: Framework = {
  name: 'aspnet',
  channel: 'http',
  packages: ASPNET_PACKAGES,
  manifests: DOTNET_MANIFESTS,
  syntax: 'constraints',
  ignoresCase: true,
  chains: [...DESCRIBING, ...PIPELINE],
  routerTypes: `${types('WebApplication IApplicationBuilder IEndpointRouteBuilder RouteGroupBuilder IVersionedEndpointRouteBuilder')}()`,
  // A handler is explained by its route, if a page has its class as the model.
  bases: [{ paths: [types('PageModel')], hooks: ['On*'] }],
  controllers: {
    bases: types('Controller ControllerBase'),
    suffix: 'Controller',
    actionSuffix: 'Async',
    routes: [
      { annotation: attributes('Route'), key: 'template=|arg0', name: 'Name=' },
      ...[...VERBS, 'Head', 'Options'].map((verb) => ({
        annotation: attributes(`Http${verb}`),
        key: 'template=|arg0',
        method: verb.toUpperCase(),
        name: 'Name=',
      })),
      { annotation: attributes('AcceptVerbs'), key: 'Route=', method: 'arg0...', name: 'Name=' },
    ],
    excludedBy: attributes('NonAction NonController'),
    action: { annotation: attributes('ActionName'), name: 'arg0' },
    area: { annotation: attributes('Area'), name: 'arg0' },
    filters: attributes('ServiceFilter TypeFilter MiddlewareFilter'),
    hooks: FILTER_HOOKS,
    router: 'actions',
    root: 'controllers',
    conventionalRouter: 'conventional',
  },
  rules: [
    { call: `${types('WebApplication')}.Create`, creates: { isRoot: true } },
    {
      call: `{${types('WebApplication')}.Create{,Slim,Empty}Builder,${types('WebApplicationBuilder')}}()*.Build`,
      creates: { isRoot: true },
    },
    { call: extensions('MapGroup'), creates: { prefix: 'prefix=|arg0', in: 'receiver' } },
    { call: extensions('NewVersionedApi'), creates: { in: 'receiver' } },
    // The host calls `Startup.Configure`, so a builder that no code is seen to pass or to branch off is the application.
    {
      call: `*.{${PIPELINE.join()},UseEndpoints}`,
      roots: APPLICATION,
      mounts: { router: APPLICATION, child: 'receiver', isFallback: true },
    },
    { call: extensions('UseEndpoints'), mounts: { router: 'receiver', child: 'arg0', isPlugin: true } },
    {
      call: `{${BUILDER},?}.Map`,
      when: { value: 'arg0', is: '/*' },
      mounts: { router: 'receiver', prefix: 'arg0', child: 'arg1', isPlugin: true },
    },
    ...VERBS.map((verb) => ({
      call: extensions(`Map${verb}`),
      serves: { router: 'receiver', key: KEY, method: verb.toUpperCase(), handler: 'handler=|arg1', ...OF_ROUTE },
    })),
    {
      call: extensions('MapMethods'),
      serves: { router: 'receiver', key: KEY, method: 'httpMethods=|arg1', handler: 'handler=|arg2', ...OF_ROUTE },
    },
    {
      call: extensions('MapFallback'),
      when: { value: 'arg1' },
      serves: { router: 'receiver', key: KEY, handler: 'arg1' },
    },
    {
      call: extensions('MapFallback'),
      unless: { value: 'arg1' },
      serves: { router: 'receiver', key: "'{*path}'", handler: 'arg0' },
    },
    {
      call: extensions('AddEndpointFilter AddEndpointFilterFactory'),
      unless: { value: 'receiver', is: `*.Map{${VERBS.join()},Methods}()*` },
      wraps: { around: 'receiver', by: 'typeArg0|arg0', members: MIDDLEWARE },
    },

    { call: '*.MapGroup()*.MapControllers', mounts: { router: 'receiver', child: 'shared:controllers' } },
    {
      call: extensions('MapControllerRoute MapRoute MapAreaControllerRoute MapAreaRoute'),
      when: RESPELLED,
      roots: APPLICATION,
      mounts: { router: APPLICATION, child: CONVENTIONAL, prefix: 'unknown' },
    },
    {
      call: extensions('MapControllerRoute MapRoute'),
      unless: RESPELLED,
      roots: APPLICATION,
      mounts: { router: APPLICATION, child: CONVENTIONAL, prefix: 'pattern=|template=|arg1', defaults: defaultsAt(2) },
    },
    {
      call: extensions('MapAreaControllerRoute MapAreaRoute'),
      unless: RESPELLED,
      roots: APPLICATION,
      mounts: {
        router: APPLICATION,
        child: CONVENTIONAL,
        prefix: 'pattern=|template=|arg2',
        defaults: { ...defaultsAt(3), area: 'areaName=|arg1' },
      },
    },
    {
      call: extensions('MapDefaultControllerRoute UseMvcWithDefaultRoute'),
      roots: APPLICATION,
      mounts: { router: APPLICATION, child: CONVENTIONAL, prefix: "'{controller=Home}/{action=Index}/{id?}'" },
    },
    // A convention may change any template, as to put a prefix before it or to respell `[controller]`.
    {
      call: '{*MvcOptions().Conventions,?}.{Add,Insert}',
      when: { value: 'receiver', is: '(named Conventions)' },
      prefixes: { router: 'shared:actions', key: 'unknown' },
    },
    { call: types('PageRouteTransformerConvention'), prefixes: { router: 'shared:pages', key: 'unknown' } },
    {
      call: redirects('Redirect LocalRedirect'),
      requests: { kind: 'redirect', key: 'url=|localUrl=|location=|arg0' },
    },
    // The URL of an action or a page depends on its template and on the values of the current request.
    {
      call: redirects('RedirectToAction RedirectToPage RedirectToRoute'),
      requests: { kind: 'redirect', key: 'unknown' },
    },
    // A request that is not signed in is sent to this page. Where no route has that path, any may be the one that was set.
    {
      call: extensions('AddCookie AddIdentityCookies AddIdentity AddDefaultIdentity'),
      requests: { kind: 'redirect', base: 'unknown', key: "'/Account/Login'" },
    },
    ...['LoginPath', 'AccessDeniedPath'].map((containing): Rule => ({
      call: extensions('AddCookie ConfigureApplicationCookie'),
      containing,
      requests: { kind: 'redirect', key: 'unknown' },
    })),
    // Any request that fails is served again at this path.
    {
      call: extensions('UseExceptionHandler'),
      when: { value: 'arg0', is: '/*' },
      requests: { kind: 'inProcess', key: 'arg0' },
    },

    {
      call: extensions('UseMiddleware AddExceptionHandler'),
      wraps: { by: 'typeArg0|arg0', members: [...MIDDLEWARE, 'TryHandleAsync'] },
    },
    {
      call: `{${BUILDER}}.{Use,UseWhen,MapWhen,UseExceptionHandler}`,
      wraps: { by: 'arg0...' },
    },
    {
      call: '{*MvcOptions().Filters,?}.{Add,AddService}',
      when: { value: 'receiver', is: '(named Filters)' },
      wraps: { around: 'shared:actions', by: 'typeArg0|arg0', members: FILTER_HOOKS },
    },
    {
      call: '{*MvcOptions().Filters,?}.{Add,AddService}',
      when: { value: 'receiver', is: '(named Filters)' },
      wraps: { around: CONVENTIONAL, by: 'typeArg0|arg0', members: FILTER_HOOKS },
    },
    { call: extensions('UseRewriter UsePathBase UseStatusCodePagesWithReExecute'), rewrites: { url: true } },
    { call: extensions('UseHttpMethodOverride'), rewrites: { method: true } },
    {
      annotation:
        attributes(`ApiController Controller ApiVersion MapToApiVersion ApiVersionNeutral ApiExplorerSettings Authorize
        AllowAnonymous Produces ProducesResponseType ProducesDefaultResponseType ProducesErrorResponseType Consumes FromBody FromQuery
        FromRoute FromHeader FromForm FromServices FromKeyedServices AsParameters Bind BindProperty BindProperties TempData ViewData
        ValidateAntiForgeryToken AutoValidateAntiforgeryToken IgnoreAntiforgeryToken ResponseCache OutputCache EnableCors DisableCors
        EnableRateLimiting DisableRateLimiting RequestSizeLimit DisableRequestSizeLimit RequireHttps EndpointName EndpointSummary
        EndpointDescription Tags Description Required DefaultValue Range Swagger*`),
      explains: true,
    },
  ],
};
