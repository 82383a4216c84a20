// A route's path is the global prefix, the version, the module's prefix, the controller's and the method's, in that
// order. Which application imports a module is not followed, so a project has one router for each of the first two.
import type { Framework } from '../schema';

const [APPLICATION, MODULES] = ['shared:application', 'shared:modules'];
/** The application is often a callback's parameter, which has no API path. */
const onApplication = (member: string): string => `{@nestjs/*(),?}.${member}`;

export const nestjs: Framework = {
  name: 'nestjs',
  channel: 'http',
  packages: ['@nestjs/common', '@nestjs/core'],
  manifests: ['package.json'],
  syntax: 'colons',
  rules: [
    {
      annotation: '@nestjs/common.{Get,Post,Put,Patch,Delete,Head,Options,Search,All}',
      serves: { router: 'class', key: 'arg0', method: 'member', handler: 'self' },
    },
    { annotation: '@nestjs/common.Sse', serves: { router: 'class', key: 'arg0', method: 'GET', handler: 'self' } },
    { annotation: '@nestjs/common.Controller', prefixes: { router: 'self', key: 'arg0.path|arg0' } },
    { annotation: '@nestjs/common.Module', mounts: { router: 'self', child: 'arg0.controllers', expectsPrefix: true } },
    { annotation: '@nestjs/common.Module', mounts: { router: MODULES, child: 'self', isFallback: true } },
    {
      call: '@nestjs/core.RouterModule.register',
      mounts: { router: MODULES, each: 'arg0', prefix: 'item.path', child: 'item.module', nested: 'item.children' },
    },
    { call: '@nestjs/core.NestFactory.create', roots: APPLICATION, mounts: { router: APPLICATION, child: MODULES } },
    {
      call: onApplication('setGlobalPrefix'),
      prefixes: { router: APPLICATION, key: 'arg0', unknownWith: 'arg1.exclude' },
    },
    { call: onApplication('enableVersioning'), prefixes: { router: MODULES, key: 'unknown' } },
  ],
};
