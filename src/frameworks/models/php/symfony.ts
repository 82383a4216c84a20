// Symfony's routes, clients, container, events, messages, commands and templates.
//
// A controller's file is a router, which an import of its folder mounts (../../routing/blocks.ts). The files of routes and
// services in YAML are read as the calls that they stand for (documents/symfony-config), so the same rules hold for them.
import type { Action, Framework } from '../../schema';
import { MADE_BY_CODE, SYMFONY } from './common';

const COMPONENT = 'Symfony.Component';
const ROUTE = `{${COMPONENT}.Routing.{Attribute,Annotation},Sensio.Bundle.FrameworkExtraBundle.Configuration}.Route`;
const ROUTES = `${COMPONENT}.Routing.Loader.Configurator.RoutingConfigurator()`;
export const CONTROLLER = 'Symfony.Bundle.FrameworkBundle.Controller.{Abstract,}Controller';
const [APPLICATION, CONTROLLERS] = ['shared:application', 'shared:controllers'];

const PATH = 'path=|value=|arg0';
const ON_CLASS = (...names: string[]): string => names.map((name) => `classAnnotation:Route.${name}`).join('|');
const OF_ATTRIBUTE = {
  router: 'own',
  key: `path=.eachValue|arg0.eachValue|${PATH}`,
  name: 'name=|arg1',
  handler: 'self',
  patterns: 'requirements=',
  defaults: 'defaults=',
};
/** Without an import of its folder, a controller is among those that `routing.controllers` stands for. */
const AMONG_CONTROLLERS = { router: CONTROLLERS, child: 'block', isFallback: true } as const;
const AT_ROOT = { roots: APPLICATION, mounts: { router: APPLICATION, child: 'block', isFallback: true } } as const;
const IMPORTED = { prefix: 'chain:prefix.arg0.eachValue|chain:prefix.arg0', name: 'chain:namePrefix.arg0' };

/** These only describe a controller or its parameters. A voter that `IsGranted` asks has an outside base, and so is exposed. */
const DESCRIPTIVE = [
  `${COMPONENT}.HttpKernel.Attribute.{AsController,Cache,MapQueryParameter,MapDateTime}`,
  `${COMPONENT}.Security.Http.Attribute.{IsGranted,IsCsrfTokenValid,CurrentUser}`,
  'Symfony.Bridge.Doctrine.Attribute.MapEntity',
  'Sensio.Bundle.FrameworkExtraBundle.Configuration.{IsGranted,Cache}',
  '{OpenApi.{Attributes,Annotations},Nelmio.ApiDocBundle.{Attribute,Annotation}}.*',
];

export const symfony: Framework = {
  ...SYMFONY,
  packages: [...SYMFONY.packages, `${COMPONENT}.Routing`],
  name: 'symfony',
  channel: 'http',
  rules: [
    {
      annotation: ROUTE,
      on: 'function',
      inherited: true,
      nests: { prefix: ON_CLASS('path.eachValue', 'arg0.eachValue', 'path', 'value', 'arg0'), name: ON_CLASS('name') },
      mounts: AMONG_CONTROLLERS,
      serves: { ...OF_ATTRIBUTE, method: `methods=|${ON_CLASS('methods')}` },
    },
    { annotation: ROUTE, on: 'class', unless: { value: 'self.__invoke' }, explains: true },
    {
      annotation: ROUTE,
      on: 'class',
      when: { value: 'self.__invoke' },
      unless: { value: 'self.__invoke.eachAnnotation' },
      nests: {},
      mounts: AMONG_CONTROLLERS,
      serves: { ...OF_ATTRIBUTE, method: 'methods=' },
      explains: true,
    },
    { annotation: `{${DESCRIPTIVE.join(',')}}`, explains: true },
    {
      annotation: `${COMPONENT}.HttpKernel.Attribute.{MapRequestPayload,MapQueryString}`,
      wraps: { around: 'enclosing', by: 'typeFields' },
      explains: true,
    },

    { file: '{,app/}config/{routes,routes/**/*,routing*}.{yaml,yml}', ...AT_ROOT },
    { call: `${ROUTES}.{add,import}`, containing: '<?php', ...AT_ROOT },
    {
      call: `${ROUTES}.add`,
      nests: {},
      serves: {
        router: 'own',
        key: 'arg1.eachValue|arg1',
        name: 'arg0',
        method: 'given:methods',
        handler: 'given:controller|unknown',
        patterns: 'given:requirements',
        defaults: 'given:defaults',
      },
    },
    { call: `${ROUTES}.import`, nests: { ...IMPORTED, body: 'arg0' } },
    {
      call: `${ROUTES}.import`,
      when: { value: 'arg0', is: 'routing.controllers' },
      nests: IMPORTED,
      mounts: { router: 'own', child: CONTROLLERS },
    },
  ],
};

const BROWSER = `{Symfony.Bundle.FrameworkBundle.{KernelBrowser(),Test.WebTestCase{,()}.{createClient,getClient}()},${COMPONENT}.{BrowserKit.*Browser,HttpKernel.HttpKernelBrowser}()}`;
const ROUTER = `${COMPONENT}.Routing.{Router,RouterInterface,Generator.UrlGenerator{,Interface}}()`;
const ANY_URL = { kind: 'inProcess', key: 'unknown' } as const;
/** A test often gets its client from a helper without a written type. */
const ON_CLIENT = { value: 'receiver', is: `{${BROWSER},(named {*lient,*rowser}*)}` };

export const symfonyClients: Framework = {
  ...SYMFONY,
  name: 'symfony-clients',
  channel: 'http',
  rules: [
    {
      call: `{${BROWSER}.request,{${BROWSER},?}.{xmlHttpRequest,jsonRequest}}`,
      requests: { kind: 'inProcess', key: 'uri=|arg1', method: 'method=|arg0' },
    },
    // Where a form, a link or a redirect leads is written in a page.
    { call: '*.{submit,submitForm,back,forward,reload}', when: ON_CLIENT, requests: ANY_URL },
    {
      call: '*.{click,clickLink,followRedirect,followRedirects}',
      when: ON_CLIENT,
      requests: { ...ANY_URL, method: 'GET' },
    },
    {
      call: 'Symfony.Contracts.HttpClient.HttpClientInterface().request',
      requests: { key: 'url=|arg1', method: 'method=|arg0', followsByDefault: true },
    },

    { call: `{${CONTROLLER}().generateUrl,${ROUTER}.generate}`, requests: { kind: 'link', name: 'route=|name=|arg0' } },
    { call: `${CONTROLLER}().redirectToRoute`, requests: { kind: 'redirect', method: 'GET', name: 'route=|arg0' } },
    {
      call: `{${CONTROLLER}().redirect,${COMPONENT}.HttpFoundation.RedirectResponse}`,
      requests: { kind: 'redirect', method: 'GET', key: 'url=|arg0' },
    },
  ],
};

/** Each class below `src` is a service that the container makes, and a call through its interface already leads to it. */
export const symfonyContainer: Framework = {
  ...SYMFONY,
  name: 'symfony-container',
  channel: 'token',
  rules: [
    { classIn: '**/src/**', except: MADE_BY_CODE, constructs: 'self' },
    { annotation: `${COMPONENT}.DependencyInjection.Attribute.{Autowire,Target}`, explains: true },
  ],
};

const DISPATCHER = `{${COMPONENT}.EventDispatcher.EventDispatcher{,Interface},{Symfony.Contracts,Psr}.EventDispatcher.EventDispatcherInterface}()`;
const AS_LISTENER = `${COMPONENT}.EventDispatcher.Attribute.AsEventListener`;
const LISTENER = { byClass: true, entry: { kind: 'event', label: 'event {key}' } } satisfies Action<'handles'>;

export const symfonyEvents: Framework = {
  ...SYMFONY,
  name: 'symfony-events',
  channel: 'event',
  rules: [
    {
      subclass: `${COMPONENT}.EventDispatcher.EventSubscriberInterface`,
      each: 'self.getSubscribedEvents.returnedValue.eachPair',
      when: { value: 'item.value', is: '(text)' },
      handles: { ...LISTENER, key: 'item.key', handler: 'item.value', of: 'self' },
    },
    {
      annotation: AS_LISTENER,
      on: 'function',
      handles: { ...LISTENER, key: 'event=|arg0|parameterType0', handler: 'self' },
    },
    {
      annotation: AS_LISTENER,
      on: 'class',
      handles: {
        ...LISTENER,
        key: 'event=|arg0|self.__invoke.firstParameterType|unknown',
        handler: 'method=|arg1|self.__invoke|self',
        of: 'self',
      },
    },
    { call: `${DISPATCHER}.addListener`, handles: { ...LISTENER, key: 'arg0', handler: 'arg1' } },
    { call: `${DISPATCHER}.dispatch`, sends: { key: 'eventName=|arg1|arg0', byClass: true } },
  ],
};

const AS_HANDLER = `${COMPONENT}.Messenger.Attribute.AsMessageHandler`;
const HANDLER = { byClass: true, entry: { kind: 'job', label: 'message {key}' } } satisfies Action<'handles'>;
const INVOKED = {
  ...HANDLER,
  key: 'handles=|self.__invoke.firstParameterType|unknown',
  handler: 'method=|self.__invoke|self',
  of: 'self',
};

export const symfonyMessages: Framework = {
  ...SYMFONY,
  name: 'symfony-messages',
  channel: 'queue',
  rules: [
    {
      annotation: AS_HANDLER,
      on: 'function',
      handles: { ...HANDLER, key: 'handles=|parameterType0', handler: 'self' },
    },
    { annotation: AS_HANDLER, on: 'class', handles: INVOKED },
    {
      subclass: `${COMPONENT}.Messenger.Handler.MessageHandlerInterface`,
      when: { value: 'self.__invoke' },
      handles: INVOKED,
    },
    {
      call: `${COMPONENT}.Messenger.{MessageBus{,Interface}().dispatch,HandleTrait().handle}`,
      unless: { value: 'arg0', is: `${COMPONENT}.Messenger.Envelope*` },
      sends: { key: 'arg0', byClass: true },
    },
    { call: `${COMPONENT}.Messenger.Envelope{,.wrap}`, sends: { key: 'arg0', byClass: true } },
    { call: `${COMPONENT}.Scheduler.RecurringMessage.{every,cron,trigger}`, sends: { key: 'arg1', byClass: true } },
    {
      annotation: `${COMPONENT}.Scheduler.Attribute.As{Cron,Periodic}Task`,
      handles: {
        key: "'task'",
        scope: "'schedule'",
        handler: 'method=|self.__invoke|self',
        of: 'self',
        entry: { kind: 'job', label: 'schedule {handler}' },
      },
    },
  ],
};

const COMMAND = {
  handler: 'self',
  members: ['execute', '__invoke', '__construct', 'configure', 'initialize', 'interact'],
  entry: { kind: 'command', label: 'console {key}' },
} satisfies Action<'handles'>;

export const symfonyCommands: Framework = {
  ...SYMFONY,
  name: 'symfony-commands',
  channel: 'command',
  rules: [
    { annotation: `${COMPONENT}.Console.Attribute.AsCommand`, on: 'class', handles: { ...COMMAND, key: 'name=|arg0' } },
    { annotation: `${COMPONENT}.Console.Attribute.{Argument,Option}`, explains: true },
    {
      subclass: `${COMPONENT}.Console.Command.Command`,
      when: { value: 'self.defaultName|call:setName' },
      unless: { value: 'annotation:AsCommand' },
      handles: { ...COMMAND, key: 'call:setName.arg0|self.defaultName.firstWord|unknown' },
    },
    {
      call: `{Symfony.*.Console.Application(),${COMPONENT}.Console.Command.Command().getApplication()}.{find,get}`,
      sends: { key: 'arg0', required: 'command' },
    },
  ],
};

const HELPERS = [
  ['Filter', 'filter'],
  ['Function', 'function'],
  ['Test', 'test'],
] as const;

export const twig: Framework = {
  ...SYMFONY,
  packages: [...SYMFONY.packages, 'twig/twig', 'Twig'],
  name: 'twig',
  channel: 'template',
  rules: [
    {
      call: `{${CONTROLLER}().{render,renderView,renderForm,stream},Twig.Environment().{render,display,load,resolveTemplate}}`,
      renders: { name: 'view=|name=|arg0', context: 'parameters=|context=|arg1' },
    },
    { call: `${CONTROLLER}().renderBlock{,View}`, renders: { name: 'view=|arg0', context: 'parameters=|arg2' } },
    {
      call: 'Symfony.Bridge.Twig.Mime.*Email()*.{html,text}Template',
      renders: { name: 'arg0', context: 'all:context' },
    },
    {
      annotation: 'Symfony.Bridge.Twig.Attribute.Template',
      renders: { name: 'template=|arg0', context: 'self' },
      explains: true,
    },
    { call: 'Twig.Environment().createTemplate', rendersText: true },
    ...HELPERS.flatMap(([word, kind]) => [
      { call: `Twig.Twig${word}`, defines: { kind, name: 'arg0', handler: 'arg1' } },
      { annotation: `Twig.Attribute.AsTwig${word}`, defines: { kind, name: 'name=|arg0', handler: 'self' } },
    ]),
  ],
};
