// A route's path is the global prefix, the version, the module's prefix, the controller's and the method's, in that
// order. Which application imports a module is not followed, so a project has one router for each of the first two.
import type { Framework } from '../../schema';

const [APPLICATION, MODULES] = ['shared:application', 'shared:modules'];
/** The application is often a callback's parameter, which has no API path. */
const onApplication = (member: string): string => `{@nestjs/*(),?}.${member}`;

const URI = '{URI,@nestjs/common.VersioningType.URI}';
const VERSIONING = { value: 'arg0.type|URI' };
/** What NestJS calls on a guard, an interceptor, a pipe, a filter and middleware. */
const members = ['canActivate', 'intercept', 'transform', 'catch', 'use'];

export const nestjs: Framework = {
  name: 'nestjs',
  channel: 'http',
  packages: ['@nestjs/common', '@nestjs/core'],
  manifests: ['package.json'],
  syntax: 'colons',
  noVersion: '@nestjs/common.VERSION_NEUTRAL',
  lifecycle: [
    'onModuleInit',
    'onApplicationBootstrap',
    'onModuleDestroy',
    'beforeApplicationShutdown',
    'onApplicationShutdown',
  ],
  rewrites: ['arg0.{url,method}'],
  rules: [
    { call: '@nestjs/platform-fastify.FastifyAdapter', when: { value: 'arg0.rewriteUrl' }, rewrites: { url: true } },
    {
      annotation: '@nestjs/common.{Get,Post,Put,Patch,Delete,Head,Options,Search,All}',
      serves: { router: 'class', key: 'arg0', method: 'member', handler: 'self' },
      wraps: { around: 'self', by: 'annotations', members },
    },
    { annotation: '@nestjs/common.Sse', serves: { router: 'class', key: 'arg0', method: 'GET', handler: 'self' } },
    { annotation: '@nestjs/common.Version', describes: { version: 'arg0' } },
    {
      annotation: '@nestjs/common.Controller',
      prefixes: { router: 'self', key: 'arg0.path|arg0', version: 'arg0.version' },
      inherits: 'self',
      // A decorator of the workspace may apply guards, to which it then has edges by the rules below.
      wraps: { around: 'self', by: 'annotations', members },
    },
    { annotation: '@nestjs/common.Module', mounts: { router: 'self', child: 'arg0.controllers', expectsPrefix: true } },
    { annotation: '@nestjs/common.Module', mounts: { router: MODULES, child: 'self', isFallback: true } },
    {
      call: '@nestjs/core.RouterModule.register',
      mounts: { router: MODULES, each: 'arg0', prefix: 'item.path', child: 'item.module', nested: 'item.children' },
    },
    { call: '@nestjs/core.NestFactory.create', roots: APPLICATION, mounts: { router: APPLICATION, child: MODULES } },
    {
      call: onApplication('setGlobalPrefix'),
      prefixes: {
        router: APPLICATION,
        key: 'arg0',
        except: 'arg1.exclude',
        exceptKey: 'item.path|item',
        exceptMethod: 'item.method',
      },
    },
    {
      call: onApplication('enableVersioning'),
      when: { ...VERSIONING, is: URI },
      prefixes: { router: MODULES, key: "arg0.prefix|'v'", defaultVersion: 'arg0.defaultVersion' },
    },
    {
      call: onApplication('enableVersioning'),
      unless: { ...VERSIONING, is: '{URI,@nestjs/common.VersioningType.*}' },
      prefixes: { router: MODULES, key: 'unknown' },
    },
    // As calls, these hold on a method, on a class, and inside a decorator that `applyDecorators` puts together.
    {
      call: '@nestjs/common.{UseGuards,UseInterceptors,UsePipes,UseFilters,Body,Param,Query,UploadedFile,UploadedFiles}',
      wraps: { around: 'enclosing', by: 'arg0...', members },
    },
    // A pipe makes an instance of the parameter's class, and validates or transforms each field.
    { annotation: '@nestjs/common.{Body,Query,Param}', wraps: { around: 'enclosing', by: 'typeFields' } },
    { call: onApplication('useGlobal{Guards,Interceptors,Pipes,Filters}'), wraps: { by: 'arg0...', members } },
    { call: '@nestjs/*().use', wraps: { by: 'arg0...' } },
    {
      annotation: '@nestjs/common.Module',
      each: 'arg0.providers',
      when: { value: 'item.provide', is: '@nestjs/core.APP_*' },
      wraps: { by: 'item.useClass|item.useExisting|item.useValue|item.useFactory', members },
    },
    {
      call: '{@nestjs/common.MiddlewareConsumer().apply(){,.exclude()}*,?}.forRoutes',
      wraps: { around: MODULES, key: 'arg0...', itemKey: 'item.path|item', byCall: 'apply', by: 'arg0...', members },
    },
    // Without a name, a strategy has the one that its package gives it.
    { call: '@nestjs/passport.PassportStrategy', wraps: { name: 'arg1|unknown', by: 'enclosing' } },
    { call: '@nestjs/passport.AuthGuard', wraps: { around: 'enclosing', named: 'arg0|unknown' } },
  ],
};
