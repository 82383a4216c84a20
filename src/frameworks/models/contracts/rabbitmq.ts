// RabbitMQ. A message has an exchange, which is the scope, and a routing key. A binding forwards such messages to a queue.
// A consumer takes its queue's name in the default exchange, whose name is empty, just as the broker binds every queue there.
import type { Framework, Rule } from '../../schema';
import { ALL_MANIFESTS } from './manifests';

const DEFAULT_EXCHANGE = "''";
const entry = { kind: 'event', label: 'queue {key}' } as const;
const ROUTING = { wildcards: '.', restWildcard: '#', restMayBeEmpty: true } as const;

const publishes = (call: string, scope: string, key: string): Rule => ({ call, sends: { scope, key, isRemote: true } });
const consumes = (call: string, key: string, handler = 'enclosing'): Rule => ({
  call,
  handles: { scope: DEFAULT_EXCHANGE, key, handler, entry },
});
/** A queue that the broker names is nearly always consumed by the function that binds it. */
const binds = (call: string, forwards: string, scope: string, key?: string): Rule => ({
  call,
  handles: {
    ...ROUTING,
    scope,
    key,
    forwards,
    handler: 'enclosing',
    entry: { kind: 'event', label: 'exchange {scope}[ {key}]' },
  },
});

const NODE = '{amqplib,amqp-connection-manager}*';
const GO = 'github.com/{rabbitmq/amqp091-go,streadway/amqp}.*';
const SPRING = 'org.springframework.amqp';
const TEMPLATE = `${SPRING}.*{Template,Operations}().{convertAndSend,convertSendAndReceive,send,sendAndReceive}`;

export const rabbitmq: Framework = {
  name: 'rabbitmq',
  channel: 'event',
  packages: [
    ...['amqplib', 'amqp-connection-manager', 'pika', 'com.rabbitmq', SPRING, 'spring-boot-starter-amqp'],
    ...[
      'RabbitMQ.Client',
      'Aspire.RabbitMQ.Client',
      'github.com/rabbitmq/amqp091-go',
      'github.com/streadway/amqp',
      'lapin',
    ],
  ],
  manifests: ALL_MANIFESTS,
  syntax: 'plain',
  // A channel often arrives in a callback or has no written type, so the names that only these clients have match any receiver.
  rules: [
    { call: '{?,*}.{assertQueue,QueueDeclare,QueueDeclareAsync,queueDeclare,queue_declare}', standsFor: 'queue=|arg0' },
    publishes('{?,*}.sendToQueue', DEFAULT_EXCHANGE, 'arg0'),
    publishes(`${NODE}.publish`, 'arg0', 'arg1'),
    consumes(`${NODE}.consume`, 'arg0', 'arg1'),
    { ...consumes('?.consume', 'arg0', 'arg1'), when: { value: 'arg1', is: '(function)' } },
    binds('{?,*}.bindQueue', 'arg0', 'arg1', 'arg2'),

    // pika, lapin, and the clients for Java and .NET.
    publishes(
      '{?,*}.{basic_publish,basicPublish,BasicPublish,BasicPublishAsync}',
      'exchange=|arg0',
      'routing_key=|routingKey=|arg1',
    ),
    binds(
      '{?.queue_bind,*.queue_bind,*.queueBind,*.QueueBindAsync}',
      'queue=|arg0',
      'exchange=|arg1',
      'routing_key=|routingKey=|arg2',
    ),
    binds('{RabbitMQ.Client.*,IModel()}.QueueBind', 'queue=|arg0', 'exchange=|arg1', 'routingKey=|arg2'),
    consumes('{?,pika.*}.basic_consume', 'queue=|arg0', 'on_message_callback=|arg1'),
    consumes('{lapin.*.basic_consume,*.basicConsume,*.BasicConsume,*.BasicConsumeAsync}', 'queue=|arg0'),

    publishes(`${GO}.Publish`, 'arg0', 'arg1'),
    publishes(`${GO}.PublishWithContext`, 'arg1', 'arg2'),
    binds(`${GO}.QueueBind`, 'arg0', 'arg2', 'arg1'),
    consumes(`${GO}.Consume`, 'arg0'),
    consumes(`${GO}.ConsumeWithContext`, 'arg1'),

    { ...publishes(TEMPLATE, 'arg0', 'arg1'), when: { value: 'arg2' } },
    { ...publishes(TEMPLATE, DEFAULT_EXCHANGE, 'arg0'), when: { value: 'arg1' }, unless: { value: 'arg2' } },
    { ...publishes(TEMPLATE, 'unknown', 'unknown'), unless: { value: 'arg1' } },
    { call: `${SPRING}.core.{Queue,TopicExchange,DirectExchange,FanoutExchange}`, standsFor: 'arg0' },
    {
      call: `${SPRING}.core.BindingBuilder.bind().to().with`,
      handles: { ...ROUTING, scope: 'chain:to.arg0', key: 'arg0', forwards: 'chain:bind.arg0' },
    },
    {
      annotation: `${SPRING}.rabbit.annotation.RabbitListener`,
      handles: { scope: DEFAULT_EXCHANGE, key: 'queues=|unknown', handler: 'self', entry },
    },
  ],
};
