// NATS. The key is a subject, in which `*` is one token and `>` all that follow.
import type { Framework, Rule } from '../../schema';
import { ALL_MANIFESTS } from './manifests';

const SUBJECT = { wildcards: '.', restWildcard: '>', entry: { kind: 'event', label: 'subject {key}' } } as const;
const publishes = (call: string, key: string): Rule => ({ call, sends: { key, isRemote: true } });
const subscribes = (call: string, key: string, handler = 'enclosing'): Rule => ({
  call,
  handles: { ...SUBJECT, key, handler },
});

/** The clients for Node, Python, Java and Rust, whose methods have the same names. */
const MOST = '{nats,@nats-io/,io.nats.client,async_nats}*';
const GO = 'github.com/nats-io/nats.go.*';
const DOTNET = 'NATS.*';

export const nats: Framework = {
  name: 'nats',
  channel: 'event',
  packages: [
    ...['nats', '@nats-io/transport-node', '@nats-io/nats-core', '@nats-io/jetstream', 'nats-py', 'io.nats'],
    ...['NATS.Net', 'NATS.Client', 'github.com/nats-io/nats.go', 'async-nats', 'async_nats'],
  ],
  manifests: ALL_MANIFESTS,
  syntax: 'plain',
  rules: [
    publishes(`${MOST}.{publish,request}`, 'subject=|arg0'),
    subscribes(`${MOST}.{subscribe,queue_subscribe,pull_subscribe}`, 'subject=|arg0', 'cb=|enclosing'),

    publishes(`${GO}.{Publish,PublishAsync,PublishRequest,Request}`, 'arg0'),
    publishes(`${GO}.RequestWithContext`, 'arg1'),
    publishes(`${GO}.{Publish,Request}Msg`, 'arg0.Subject'),
    publishes('github.com/nats-io/nats.go/jetstream.*.Publish', 'arg1'),
    subscribes(`${GO}.Subscribe`, 'arg0', 'arg1'),
    subscribes(`${GO}.QueueSubscribe`, 'arg0', 'arg2'),
    subscribes(`${GO}.{SubscribeSync,QueueSubscribeSync,ChanSubscribe,ChanQueueSubscribe,PullSubscribe}`, 'arg0'),

    publishes(`${DOTNET}.{Publish,PublishAsync,Request,RequestAsync}`, 'subject=|arg0'),
    subscribes(`${DOTNET}.{SubscribeAsync,SubscribeSync,SubscribeCoreAsync}`, 'subject=|arg0'),
  ],
};
