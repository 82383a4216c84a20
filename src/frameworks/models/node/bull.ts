// Bull and BullMQ, alone or under NestJS. A queue's name is the scope, and a job's name the key. Bull has a processor for
// each name, and BullMQ one worker for the whole queue.
import type { Framework } from '../../schema';

const [BULL, BULLMQ] = ['bull{,.Queue,.default}()', 'bullmq.Queue()'];
const JOB = { kind: 'job', label: 'queue {scope}[ {key}]' } as const;
/** The name that Bull gives a job that has none. */
const NAMED = { defaultKey: '__default__' };
const PROCESSOR = { ...NAMED, fallbackKey: '*', entry: JOB };
const QUEUE_NAME = 'arg0.name|arg0';

export const bull: Framework = {
  name: 'bull',
  channel: 'queue',
  packages: ['bull', 'bullmq', '@nestjs/bull', '@nestjs/bullmq'],
  manifests: ['package.json'],
  syntax: 'plain',
  rules: [
    { call: '{bull,bull.default,bullmq.Queue}', standsFor: 'arg0' },
    { annotation: '@nestjs/{bull,bullmq}.InjectQueue', standsFor: 'arg0', explains: true },
    { annotation: '@nestjs/bull.Processor', standsFor: QUEUE_NAME },
    {
      annotation: '@nestjs/bull.Process',
      handles: { ...PROCESSOR, key: 'arg0.name|arg0', scope: 'class', handler: 'self' },
    },
    { call: `${BULL}.process`, handles: { ...PROCESSOR, key: 'arg0', scope: 'receiver', handler: 'arg0...' } },
    {
      annotation: '@nestjs/bullmq.Processor',
      handles: { scope: QUEUE_NAME, handler: 'self', members: ['process'], entry: JOB },
    },
    { call: 'bullmq.Worker', handles: { scope: 'arg0', handler: 'arg1', entry: JOB } },
    { call: `{${BULL},${BULLMQ}}.add`, sends: { ...NAMED, key: 'arg0', scope: 'receiver', required: 'job' } },
    // A job of a flow, at any depth.
    { record: ['name', 'queueName'], sends: { key: 'item.name', scope: 'item.queueName' } },
    { call: `{${BULL},${BULLMQ}}.{addBulk,upsertJobScheduler}`, sends: { key: 'unknown', scope: 'receiver' } },
  ],
};
