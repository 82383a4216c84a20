// Kafka. The key is a topic. Most clients poll, so the handler is the function that subscribes or reads.
import type { Framework, Rule } from '../../schema';
import { ALL_MANIFESTS } from './manifests';

const entry = { kind: 'event', label: 'topic {key}' } as const;
const produces = (call: string, key: string): Rule => ({ call, sends: { key, isRemote: true } });
const consumes = (call: string, key: string, handler = 'enclosing'): Rule => ({
  call,
  handles: { key, handler, entry },
});

const NODE = '{kafkajs,@confluentinc/kafka-javascript}*';
const PYTHON = '{kafka,aiokafka,confluent_kafka}.*';
const APACHE = 'org.apache.kafka.clients';
const SPRING = 'org.springframework.kafka';
const SEGMENT = 'github.com/segmentio/kafka-go';
const SARAMA = 'github.com/{IBM,Shopify}/sarama';
const CONFLUENT_GO = 'github.com/confluentinc/confluent-kafka-go*';

export const kafka: Framework = {
  name: 'kafka',
  channel: 'event',
  packages: [
    ...['kafkajs', '@confluentinc/kafka-javascript', 'kafka', 'kafka-python', 'aiokafka', 'confluent_kafka'],
    ...['confluent-kafka', 'org.apache.kafka', SPRING, 'Confluent.Kafka', 'rdkafka', SEGMENT],
    ...['github.com/IBM/sarama', 'github.com/Shopify/sarama', 'github.com/confluentinc/confluent-kafka-go'],
  ],
  manifests: ALL_MANIFESTS,
  syntax: 'plain',
  rules: [
    produces(`${NODE}.send`, 'arg0.topic'),
    { ...produces(`${NODE}.sendBatch`, 'item.topic'), each: 'arg0.topicMessages' },
    consumes(`${NODE}.subscribe`, 'arg0.topics|arg0.topic'),

    produces(`${PYTHON}Producer().{send,send_and_wait,produce}`, 'arg0|topic='),
    consumes(`${PYTHON}Consumer().subscribe`, 'arg0|topics=|unknown'),
    { ...consumes('{kafka.KafkaConsumer,aiokafka.AIOKafkaConsumer}', 'arg0...'), when: { value: 'arg0' } },

    { call: `${APACHE}.producer.ProducerRecord`, standsFor: 'arg0' },
    produces(`${APACHE}.producer.{Kafka,}Producer().send`, 'arg0'),
    consumes(`${APACHE}.consumer.{Kafka,}Consumer().subscribe`, 'arg0'),
    {
      call: 'java.util.{List.of,Set.of,Arrays.asList,Collections.singleton,Collections.singletonList}',
      standsFor: 'arg0...',
    },
    produces(`${SPRING}.core.Kafka{Template,Operations}().send`, 'arg0'),
    produces(`${SPRING}.core.Kafka{Template,Operations}().sendDefault`, 'unknown'),
    { annotation: `${SPRING}.annotation.KafkaListener`, handles: { key: 'topics=|unknown', handler: 'self', entry } },

    produces('Confluent.Kafka.*Producer*.{Produce,ProduceAsync}', 'topic=|arg0'),
    consumes('Confluent.Kafka.*Consumer*.Subscribe', 'arg0'),

    { call: `${SEGMENT}.New{Reader,Writer}`, standsFor: 'arg0.Topic|arg0.GroupTopics' },
    produces(`${SEGMENT}.NewWriter().WriteMessages`, 'arg1.Topic|receiver'),
    produces(`${SEGMENT}.Writer().WriteMessages`, 'arg1.Topic|receiver.Topic'),
    consumes(`${SEGMENT}.{New,}Reader().{Read,Fetch}Message`, 'receiver'),
    produces(`${SARAMA}.*.SendMessage`, 'arg0.Topic'),
    consumes(`${SARAMA}.*.ConsumePartition`, 'arg0'),
    consumes(`${SARAMA}.*ConsumerGroup*.Consume`, 'arg1'),
    produces(`${CONFLUENT_GO}.Produce`, 'arg0.TopicPartition.Topic'),
    consumes(`${CONFLUENT_GO}.{Subscribe,SubscribeTopics}`, 'arg0'),

    produces('rdkafka.*Record.to', 'arg0'),
    consumes('rdkafka.*.subscribe', 'arg0'),
  ],
};
