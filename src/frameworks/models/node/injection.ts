// The tokens of dependency injection in NestJS, Angular and Inversify. What is injected depends on its token's provider.
// Which module or injector holds a provider is not followed, so every provider of a token counts. Only for a token that is
// a string do the providers of the asking project go before all others.
import type { Framework, Rule } from '../../schema';

/** NestJS took the form of its providers from Angular. They differ in the field that lists a factory's arguments. */
const provider = (needs: string): Rule => ({
  record: ['provide'],
  handles: {
    key: 'item.provide',
    // A story replaces services by stand-ins.
    localIn: '**/*.stories.*',
    handler: 'item.useFactory|item.useClass|item.useValue',
    forwards: `item.useExisting|item.${needs}`,
  },
});

/** Every call with one text gives the same symbol. */
const SHARED_SYMBOL: Rule = { call: 'Symbol.for', standsFor: 'arg0' };

const COMMON: Pick<Framework, 'channel' | 'manifests' | 'configs' | 'syntax'> = {
  channel: 'token',
  manifests: ['package.json'],
  // The projects of an Nx workspace share one manifest.
  configs: ['project.json'],
  syntax: 'plain',
};

export const nestjsInjection: Framework = {
  name: 'nestjs-injection',
  packages: ['@nestjs/common', '@nestjs/core'],
  ...COMMON,
  rules: [
    provider('inject'),
    SHARED_SYMBOL,
    { call: '@nestjs/common.forwardRef', standsFor: 'arg0' },
    { annotation: '@nestjs/common.Inject', sends: { key: 'arg0', required: 'token' } },
    { annotation: '@nestjs/common.{Injectable,Controller}', injectsByType: true },
    { call: '@nestjs/core.ModuleRef().{get,resolve}', sends: { key: 'arg0' } },
  ],
};

export const angularInjection: Framework = {
  name: 'angular-injection',
  packages: ['@angular/core'],
  ...COMMON,
  rules: [
    provider('deps'),
    { call: '@angular/core.forwardRef', standsFor: 'arg0' },
    { annotation: '@angular/core.Inject', sends: { key: 'arg0' } },
    { annotation: '@angular/core.{Injectable,Component,Directive,Pipe}', injectsByType: true },
    { call: '@angular/core.{inject,Injector().get,EnvironmentInjector().get}', sends: { key: 'arg0' } },
  ],
};

/** `bind` is mostly a callback's parameter, which has no API path. */
const BINDING = '{inversify.*,?}';

const BOUND = { value: 'receiver.arg0' };

export const inversify: Framework = {
  name: 'inversify',
  packages: ['inversify'],
  ...COMMON,
  rules: [
    {
      call: `${BINDING}.{to,toConstantValue,toDynamicValue,toFactory,toProvider,toConstructor,toResolvedValue}`,
      when: BOUND,
      handles: { key: 'receiver.arg0', handler: 'arg0' },
    },
    { call: `${BINDING}.toService`, when: BOUND, handles: { key: 'receiver.arg0', forwards: 'arg0' } },
    SHARED_SYMBOL,
    // The class is exported under both spellings.
    { call: 'inversify.{LazyServiceIdentifier,LazyServiceIdentifer}', standsFor: 'arg0' },
    { annotation: 'inversify.{inject,multiInject}', sends: { key: 'arg0' } },
    { call: 'inversify{,.interfaces}.Container().{get,tryGet}{,All}{,Named,Tagged}{,Async}', sends: { key: 'arg0' } },
  ],
};
