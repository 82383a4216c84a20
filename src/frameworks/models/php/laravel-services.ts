// What Laravel does beside serving requests: its container, gates, events, jobs, commands and views.
import { wordsOf } from '../../../common/words';
import type { Action, Framework } from '../../schema';
import { FACADES, LARAVEL, MADE_BY_CODE } from './common';

/** A provider, a command and a test each keep the application in a field. */
const CONTAINER = `{${FACADES}App,app(),Illuminate.*().{app,laravel},Illuminate.{,Contracts.}{Foundation.Application,Container.Container}{(),.getInstance()}}`;
export const RESOLVES = `{app,resolve,${CONTAINER}.{make,makeWith,get}}`;
export const JOBS = 'Illuminate.Foundation.{Bus.Dispatchable,Queue.Queueable}';
export const EVENTS = 'Illuminate.Foundation.Events.Dispatchable';

const REQUEST_MEMBERS =
  wordsOf(`rules authorize prepareForValidation passedValidation withValidator after validator validationData
  messages attributes failedValidation failedAuthorization`);

const EXACT_CLASS = { byClass: true, isExact: true } as const;

/** The container makes any class that is asked for by its type, so no code need call a constructor. */
export const laravelContainer: Framework = {
  ...LARAVEL,
  name: 'laravel-container',
  channel: 'token',
  rules: [
    { classIn: '**/app/**', except: MADE_BY_CODE, constructs: 'self', autowires: true },
    { classIn: '**/{Controllers,Jobs,Commands}/**', methods: '*', autowires: true },
    {
      call: `${CONTAINER}.{bind,singleton,scoped}{,If}`,
      when: { value: 'arg1' },
      handles: { key: 'arg0', ...EXACT_CLASS, handler: 'arg1' },
    },
    { call: `${CONTAINER}.{instance,extend}`, handles: { key: 'arg0', ...EXACT_CLASS, handler: 'arg1' } },
    ...['bindings', 'singletons'].map((field) => ({
      subclass: 'Illuminate.Support.ServiceProvider',
      each: `self.${field}.eachEntry`,
      handles: { key: 'item.key', ...EXACT_CLASS, handler: 'item.value' },
    })),
    { call: RESOLVES, when: { value: 'arg0' }, sends: { key: 'arg0', byClass: true } },
    {
      subclass: 'Illuminate.Support.Facades.Facade',
      when: { value: 'self.getFacadeAccessor' },
      sends: { key: 'self.getFacadeAccessor.returnedValue', byClass: true },
    },
    // A form request is validated when the container makes it for a parameter.
    {
      subclass: 'Illuminate.Foundation.Http.FormRequest',
      handles: { key: 'self', ...EXACT_CLASS, handler: 'self', members: REQUEST_MEMBERS },
    },
  ],
};

const GATE = `{${FACADES}Gate{,.forUser()},Illuminate.Contracts.Auth.Access.Gate()}`;
const ASKS = [
  `${GATE}.{allows,denies,check,any,none,authorize,inspect}`,
  'Illuminate.Foundation.Auth.Access.AuthorizesRequests().authorize',
  '{Illuminate.*,auth().user(),request().user(),?}.{can,cannot,cant,canAny}',
];

/** An ability is the key, and the class of what it is asked for is the scope. */
export const laravelGates: Framework = {
  ...LARAVEL,
  name: 'laravel-gates',
  channel: 'token',
  rules: [
    {
      classIn: '**/Policies/**',
      methods: '*',
      handles: { key: 'self.camelCase', scope: 'parameterType1', handler: 'self' },
    },
    { classIn: '**/Policies/**', methods: 'before', handles: { handler: 'self' } },
    { call: `${GATE}.define`, handles: { key: 'arg0.camelCase|arg0', handler: 'arg1' } },
    { call: `{${ASKS.join(',')}}`, each: 'arg0', sends: { key: 'item.camelCase|item', scope: 'arg1|unknown' } },
  ],
};

const DISPATCHER = `{${FACADES}Event,Illuminate.{,Contracts.}Events.Dispatcher()}`;
const LISTENER = {
  byClass: true,
  members: ['handle', '__invoke'],
  entry: { kind: 'event', label: 'event {key}' },
} satisfies Action<'handles'>;

export const laravelEvents: Framework = {
  ...LARAVEL,
  name: 'laravel-events',
  channel: 'event',
  rules: [
    // Listeners are discovered by the type of their parameter.
    {
      classIn: '**/Listeners/**',
      methods: '{handle*,__invoke}',
      when: { value: 'parameterType0' },
      handles: { ...LISTENER, key: 'parameterType0', handler: 'self' },
    },
    {
      subclass: 'Illuminate.Foundation.Support.Providers.EventServiceProvider',
      each: 'self.listen.eachPair',
      handles: { ...LISTENER, key: 'item.key', handler: 'item.value' },
    },
    {
      classIn: '**/{Listeners,Subscribers}/**',
      each: 'self.subscribe.returnedValue.eachPair',
      handles: { ...LISTENER, key: 'item.key', handler: 'item.value', of: 'self' },
    },
    { call: `${DISPATCHER}.listen`, when: { value: 'arg1' }, handles: { ...LISTENER, key: 'arg0', handler: 'arg1' } },
    { call: `{event,broadcast,${DISPATCHER}.{dispatch,until}}`, sends: { key: 'arg0', byClass: true } },
    { call: `${EVENTS}.{dispatch,dispatchIf,dispatchUnless,broadcast}`, sends: { key: 'receiver', byClass: true } },
    {
      subclass: 'Illuminate.{Database.Eloquent.Model,Foundation.Auth.User}',
      each: 'self.dispatchesEvents.eachEntry',
      sends: { key: 'item.value', byClass: true },
    },
  ],
};

const SCHEDULE = `{${FACADES}Schedule,Illuminate.Console.Scheduling.Schedule()}`;
const BUS = `{${FACADES}Bus,Illuminate.{,Contracts.}Bus.Dispatcher(),Illuminate.Foundation.Bus.DispatchesJobs()}`;
const SENDS_JOB = [
  'dispatch{,_sync}',
  `${BUS}.{dispatch,dispatchSync,dispatchNow,dispatchAfterResponse,batch}`,
  `{${FACADES}Queue.push,${SCHEDULE}.job,Illuminate.Bus.*Batch*.add}`,
  '{Illuminate.*,Bus,dispatch()*,?}.{chain,withChain,prependToChain,appendToChain}',
];

export const laravelJobs: Framework = {
  ...LARAVEL,
  name: 'laravel-jobs',
  channel: 'queue',
  rules: [
    {
      subclass: `{${JOBS},Illuminate.{Bus.Queueable,Contracts.Queue.ShouldQueue}}`,
      except: '**/Listeners/**',
      when: { value: 'self.handle' },
      handles: {
        key: 'self',
        byClass: true,
        handler: 'self',
        members: ['handle', 'failed', 'middleware'],
        entry: { kind: 'job', label: 'job {key}' },
      },
    },
    { call: `${JOBS}.{dispatch{,If,Unless,Sync,AfterResponse},withChain}`, sends: { key: 'receiver', byClass: true } },
    { call: `{${SENDS_JOB.join(',')}}`, sends: { key: 'arg0', byClass: true } },
    { call: `${FACADES}Queue.{later,pushOn}`, sends: { key: 'arg1', byClass: true } },
    {
      call: `${SCHEDULE}.call`,
      handles: {
        key: "'call'",
        scope: "'schedule'",
        handler: 'arg0',
        entry: { kind: 'job', label: 'schedule {handler}' },
      },
    },
  ],
};

const COMMAND = 'Illuminate.Console.Command';
const ARTISAN = { kind: 'command', label: 'artisan {key}' } as const;
const RUNS_COMMAND = [
  `{${FACADES}Artisan,Illuminate.Contracts.Console.Kernel()}.{call,queue}`,
  `${COMMAND}().call{,Silent,Silently}`,
  `${SCHEDULE}.command`,
  '{Illuminate.Foundation.Testing.*,Orchestra.Testbench.*,Pest.Laravel,?}.artisan',
];
const COMMAND_NAMES = ['annotation:Signature.arg0', 'self.signature', 'self.name', 'annotation:AsCommand.name'];

export const laravelCommands: Framework = {
  ...LARAVEL,
  name: 'laravel-commands',
  channel: 'command',
  rules: [
    {
      subclass: COMMAND,
      unless: { value: 'self', is: '(abstract)' },
      handles: {
        key: `${COMMAND_NAMES.map((name) => `${name}.firstWord`).join('|')}|unknown`,
        handler: 'self',
        members: ['handle', '__invoke', '__construct', 'configure', 'initialize', 'interact'],
        entry: ARTISAN,
      },
    },
    { call: `${FACADES}Artisan.command`, handles: { key: 'arg0.firstWord|arg0', handler: 'arg1', entry: ARTISAN } },
    { call: `{${RUNS_COMMAND.join(',')}}`, sends: { key: 'arg0.firstWord|arg0', required: 'command' } },
  ],
};

const VIEWS = `{${FACADES}View,view(),Illuminate.{,Contracts.}View.Factory()}`;
const RESPONSES = `{${FACADES}Response,response(),Illuminate.{,Contracts.}Routing.ResponseFactory()}`;
const MAIL = 'Illuminate.{Mail.Mailable,Notifications.Messages.MailMessage}()*';

export const laravelViews: Framework = {
  ...LARAVEL,
  name: 'laravel-views',
  channel: 'template',
  templates: { folderSeparator: '.' },
  rules: [
    {
      call: `{view,${VIEWS}.{make,first},${RESPONSES}.view,${MAIL}.{view,markdown,text},Illuminate.Foundation.Testing.*.view}`,
      renders: { name: 'view=|arg0', context: 'data=|arg1|given:with' },
    },
    { call: `${FACADES}Route{,.*()}.view`, renders: { name: 'arg1', context: 'arg2' } },
    ...['view=|html=|arg0', 'text=', 'markdown='].map((name) => ({
      call: 'Illuminate.Mail.Mailables.Content',
      renders: { name, context: 'with=' },
    })),
    { call: `{${FACADES}Blade.{render,compileString},Illuminate.Foundation.Testing.*.blade}`, rendersText: true },
    { call: `${FACADES}Blade.{directive,if}`, defines: { kind: 'tag', name: 'arg0', handler: 'arg1' } },
  ],
};
