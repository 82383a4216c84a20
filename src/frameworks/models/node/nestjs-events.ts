// The events and schedules of NestJS. An application has one emitter, so there is no scope.
import type { Framework } from '../../schema';

const EMITTER = '{@nestjs/event-emitter,eventemitter2}{,.EventEmitter2}()';
const LISTENER = { key: 'arg0', wildcards: '.', entry: { kind: 'event', label: 'event {key}' } } as const;

export const nestjsEvents: Framework = {
  name: 'nestjs-events',
  channel: 'event',
  packages: ['@nestjs/event-emitter', '@nestjs/schedule'],
  manifests: ['package.json'],
  syntax: 'plain',
  rules: [
    { annotation: '@nestjs/event-emitter.OnEvent', handles: { ...LISTENER, handler: 'self' } },
    { call: `${EMITTER}.{on,once,addListener,prependListener}`, handles: { ...LISTENER, handler: 'arg1' } },
    { call: `${EMITTER}.{emit,emitAsync}`, sends: { key: 'arg0', wildcards: '.' } },
    { call: '?.{emit,emitAsync}', when: { value: 'arg0', is: '(text)' }, sends: { key: 'arg0', wildcards: '.' } },
    {
      annotation: '@nestjs/schedule.{Cron,Interval,Timeout}',
      channel: 'queue',
      handles: { handler: 'self', entry: { kind: 'job', label: 'schedule {handler}' } },
    },
  ],
};
