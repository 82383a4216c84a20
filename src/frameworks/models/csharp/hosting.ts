// The generic host of .NET: its container, its hosted services, and its configuration with the options that are bound to it.
import type { Framework, Rule } from '../../schema';
import { ASPNET_PACKAGES } from './aspnet';
import { DOTNET_MANIFESTS, extensions, types } from './names';

const CONFIGURATION = `{${types('IConfiguration IConfigurationRoot ConfigurationManager')}(),*.Configuration}`;
const SECTION = '{GetSection,GetRequiredSection}';
const LIFETIMES = ['Singleton', 'Scoped', 'Transient'];
const SERVICES = types('BackgroundService IHostedService IHostedLifecycleService');
const SERVICE_HOOKS = [
  'ExecuteAsync',
  'StartAsync',
  'StopAsync',
  'StartingAsync',
  'StartedAsync',
  'StoppingAsync',
  'StoppedAsync',
  'Dispose',
];

/** Whoever takes a section reads all of it, so the keys that are then read from that section need no rules. */
const SETTINGS: Rule[] = [
  { call: `${CONFIGURATION}.{GetValue,get_Item}`, reads: { key: 'arg0' } },
  { call: `${CONFIGURATION}.${SECTION}`, reads: { key: 'arg0', isSection: true } },
  { call: extensions('GetConnectionString'), reads: { prefix: "'ConnectionStrings'", key: 'arg0' } },
  { call: `${CONFIGURATION}.${SECTION}().Get`, reads: { key: 'receiver.arg0', into: 'typeArg0' } },
  { call: `${CONFIGURATION}.Get`, when: { value: 'typeArg0' }, reads: { into: 'typeArg0' } },
  {
    call: extensions('Configure'),
    when: { value: 'arg0', is: `${CONFIGURATION}.${SECTION}()` },
    reads: { key: 'arg0.arg0', into: 'typeArg0' },
  },
  { call: extensions('Configure'), when: { value: 'arg0', is: CONFIGURATION }, reads: { into: 'typeArg0' } },
  { call: extensions('BindConfiguration'), reads: { key: 'arg0', into: 'chain:AddOptions.typeArg0' } },
  {
    call: '*.AddOptions()*.Bind',
    when: { value: 'arg0', is: `${CONFIGURATION}.${SECTION}()` },
    reads: { key: 'arg0.arg0', into: 'chain:AddOptions.typeArg0' },
  },
];

export const hosting: Framework = {
  name: 'dotnet-hosting',
  channel: 'token',
  packages: [...ASPNET_PACKAGES, 'Microsoft.Extensions', 'Microsoft.NET.Sdk.Worker'],
  manifests: DOTNET_MANIFESTS,
  syntax: 'plain',
  // Each method that such a base calls is a part of the job.
  bases: [{ paths: [SERVICES], hooks: [] }],
  rules: [
    {
      call: extensions(LIFETIMES.flatMap((name) => [`Add${name}`, `TryAdd${name}`, `AddKeyed${name}`]).join(' ')),
      constructs: 'typeArg1|typeArg0|arg1|arg0',
    },
    { call: extensions('AddHttpClient AddDbContext AddDbContextPool'), constructs: 'typeArg1|typeArg0' },
    {
      subclass: SERVICES,
      unless: { value: 'self', is: '(abstract)' },
      channel: 'queue',
      handles: {
        key: 'self',
        handler: 'self',
        members: SERVICE_HOOKS,
        entry: { kind: 'job', label: 'hosted service {key}' },
      },
    },
    { call: extensions('AddHostedService'), explains: true },
    ...SETTINGS.map((rule) => ({ ...rule, channel: 'setting' as const })),
  ],
};
