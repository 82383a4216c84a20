import { kafka } from './kafka';
import { nats } from './nats';
import { rabbitmq } from './rabbitmq';

export const BROKERS = [kafka, rabbitmq, nats];
