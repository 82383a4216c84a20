// What Spring's container does beside serving requests: beans, events, schedules, runners, JMS and repositories.
import { SPRING_REPOSITORIES } from '../../libraries/models/spring-data';
import type { Framework } from '../../schema';
import { JVM_MANIFESTS } from '../manifests';
import { COMPOSED_BY_SPRING, ENTERPRISE, SPRING } from './common';

const COMMON: Pick<Framework, 'packages' | 'manifests' | 'syntax' | 'composedAnnotations'> = {
  packages: [SPRING],
  manifests: JVM_MANIFESTS,
  syntax: 'plain',
  composedAnnotations: COMPOSED_BY_SPRING,
};

const COMPONENTS = [
  'stereotype.{Component,Service,Repository,Controller}',
  'web.bind.annotation.{RestController,ControllerAdvice,RestControllerAdvice}',
  'context.annotation.Configuration',
  'boot.autoconfigure.{SpringBootApplication,AutoConfiguration}',
];
const FACTORY = `${SPRING}.{beans.factory.*BeanFactory,context.*ApplicationContext}()`;

/**
 * Names and qualifiers are not read, so every bean of a type counts. A bean's method stays exposed, since libraries ask for
 * beans too. A class that is a component needs no rule: the calls through its interface already lead to it.
 */
export const springBeans: Framework = {
  ...COMMON,
  name: 'spring-beans',
  channel: 'token',
  rules: [
    {
      annotation: `${SPRING}.context.annotation.Bean`,
      on: 'function',
      handles: { key: 'resultType', byClass: true, handler: 'self' },
      autowires: true,
    },
    { annotation: `${SPRING}.{${COMPONENTS.join(',')}}`, on: 'class', autowires: true },
    {
      annotation: `{${SPRING}.beans.factory.annotation.Autowired,${ENTERPRISE}.{inject.Inject,annotation.Resource}}`,
      autowires: true,
    },
    {
      call: `${FACTORY}.{getBean,getBeansOfType}`,
      unless: { value: 'arg1|arg0', is: '(text)' },
      sends: { key: 'arg1|arg0', byClass: true },
    },
    {
      annotation: `${ENTERPRISE}.annotation.{PostConstruct,PreDestroy}`,
      channel: 'http',
      wraps: { around: 'class', by: 'self' },
    },
  ],
};

const LISTENER = { byClass: true, handler: 'self', entry: { kind: 'event', label: 'event {key}' } } as const;
const EVENT_LISTENER = `{${SPRING}.{context.event.EventListener,transaction.event.TransactionalEventListener},${SPRING}.modulith.*ApplicationModuleListener}`;

export const springEvents: Framework = {
  ...COMMON,
  name: 'spring-events',
  channel: 'event',
  rules: [
    { annotation: EVENT_LISTENER, on: 'function', handles: { ...LISTENER, key: 'classes=|value=|parameterType0' } },
    // What a listener returns is published in turn.
    { annotation: EVENT_LISTENER, on: 'function', sends: { key: 'resultType', byClass: true } },
    {
      subclass: `${SPRING}.context.ApplicationListener`,
      handles: { ...LISTENER, key: 'typeArg0|unknown', members: ['onApplicationEvent'] },
    },
    { call: `${SPRING}.*.{publishEvent,multicastEvent}`, sends: { key: 'arg0', byClass: true } },
    {
      call: `${SPRING}.data.domain.AbstractAggregateRoot().{registerEvent,andEvent}`,
      sends: { key: 'arg0', byClass: true },
    },
    { annotation: `${SPRING}.data.domain.DomainEvents`, sends: { key: 'unknown' } },
  ],
};

const JMS = `${SPRING}.jms.core.Jms{Template,Operations,MessagingTemplate}()`;

export const springJobs: Framework = {
  ...COMMON,
  name: 'spring-jobs',
  channel: 'queue',
  rules: [
    {
      annotation: `${SPRING}.scheduling.annotation.{Scheduled,Schedules}`,
      handles: { scope: "'schedule'", handler: 'self', entry: { kind: 'job', label: 'schedule {handler}' } },
    },
    {
      subclass: `${SPRING}.boot.{CommandLineRunner,ApplicationRunner}`,
      handles: {
        scope: "'start'",
        handler: 'self',
        members: ['run'],
        entry: { kind: 'job', label: 'at start {handler}' },
      },
    },
    {
      annotation: `${SPRING}.context.annotation.Bean`,
      when: { value: 'resultType', is: `${SPRING}.boot.{CommandLineRunner,ApplicationRunner}` },
      handles: { scope: "'start'", handler: 'self', entry: { kind: 'job', label: 'at start {handler}' } },
    },
  ],
};

export const springJms: Framework = {
  ...COMMON,
  name: 'spring-jms',
  channel: 'queue',
  rules: [
    {
      annotation: `${SPRING}.jms.annotation.JmsListener`,
      handles: { key: 'destination=', handler: 'self', entry: { kind: 'job', label: 'jms {key}' } },
    },
    // With one argument, the message goes to the template's default destination.
    { call: `${JMS}.{send,convertAndSend,sendAndReceive}`, when: { value: 'arg1' }, sends: { key: 'arg0' } },
    { call: `${JMS}.{send,convertAndSend,sendAndReceive}`, unless: { value: 'arg1' }, sends: { key: 'unknown' } },
    {
      annotation: `${SPRING}.messaging.handler.annotation.SendTo`,
      when: { value: 'annotation:JmsListener' },
      sends: { key: 'value=' },
      explains: true,
    },
    { annotation: `${SPRING}.messaging.handler.annotation.{Payload,Header,Headers}`, explains: true },
  ],
};

/** Spring Data implements a repository's methods and does not call them, unless Spring Data REST serves them. */
export const springRepositories: Framework = {
  ...COMMON,
  name: 'spring-repositories',
  channel: 'http',
  unlessPackages: ['spring-boot-starter-data-rest', 'spring-data-rest-webmvc'],
  // A path variable whose type is an entity is looked up by its id.
  bases: [{ paths: [SPRING_REPOSITORIES], hooks: ['findById'] }],
  rules: [
    {
      annotation: `${SPRING}.data.*.{Query,NativeQuery,Modifying,EntityGraph,Lock,QueryHints,Aggregation,Param}`,
      explains: true,
    },
  ],
};
