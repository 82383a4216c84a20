import { angularHttp } from './models/angular-http';
import { axios } from './models/axios';
import { cPrograms } from './models/c-programs';
import { jvmGraphql, nodeGraphql, pythonGraphql } from './models/contracts/graphql';
import { kafka } from './models/contracts/kafka';
import { nats } from './models/contracts/nats';
import { rabbitmq } from './models/contracts/rabbitmq';
import { django } from './models/django';
import { express } from './models/express';
import { fastapi } from './models/fastapi';
import { fastify } from './models/fastify';
import { fetch } from './models/fetch';
import { flask } from './models/flask';
import { hono } from './models/hono';
import { koa } from './models/koa';
import { nestjs } from './models/nestjs';
import {
  djangoDecorators,
  fastapiDependencies,
  flaskDecorators,
  functools,
  nestDecorators,
  zod,
} from './models/descriptive';
import { djangoBases } from './models/django-bases';
import { heyApi, openapiFetch } from './models/generated-clients';
import { fastifyClients, honoClients, supertest } from './models/node-test-clients';
import { djangoClients, flaskClients, httpx, requests, starletteClients } from './models/python-clients';
import { starlette } from './models/starlette';
import { blinker } from './models/blinker';
import { bull } from './models/bull';
import { celery } from './models/celery';
import { click } from './models/click';
import { djangoCommands } from './models/django-commands';
import { djangoSignals } from './models/django-signals';
import { eventEmitter } from './models/event-emitter';
import { angularInjection, inversify, nestjsInjection } from './models/injection';
import { nestjsEvents } from './models/nestjs-events';
import { vscode } from './models/vscode';
import { angularRouter } from './models/angular-router';
import { next } from './models/next';
import { nuxt } from './models/nuxt';
import { flatRoutes, fsRoutes, reactRouter } from './models/react-router';
import { sveltekit } from './models/sveltekit';
import { trpc, trpcBuilders } from './models/trpc';
import { jaxRs, jaxRsClients } from './models/java/jax-rs';
import { restAssured, springClients } from './models/java/spring-clients';
import { springBeans, springEvents, springJms, springJobs, springRepositories } from './models/java/spring-context';
import { ktor, ktorClients } from './models/kotlin/ktor';
import { springWeb } from './models/java/spring-web';
import { aspnet } from './models/csharp/aspnet';
import { blazor } from './models/csharp/blazor';
import { hosting } from './models/csharp/hosting';
import { httpClient } from './models/csharp/http-client';
import { mediatr } from './models/csharp/mediatr';
import { efMigrations } from './models/csharp/migrations';
import type { Framework } from './schema';
import { djangoTemplates } from './models/django-templates';
import { microProfileConfig, springSettings } from './models/java/spring-settings';
import { jinja } from './models/jinja';
import { cobra } from './models/go/cobra';
import { clap } from './models/rust/clap';
import { goTemplates } from './models/go/templates';
import { netHttp, netHttpClients } from './models/go/net-http';
import { actixWeb } from './models/rust/actix-web';
import { axum } from './models/rust/axum';
import { rails, rubyJobs } from './models/ruby/rails';
import { rustClients } from './models/rust/clients';
import { laravelBases, symfonyBases } from './models/php/bases';
import { laravel, laravelClients } from './models/php/laravel-routes';
import {
  laravelCommands,
  laravelContainer,
  laravelEvents,
  laravelGates,
  laravelJobs,
  laravelViews,
} from './models/php/laravel-services';
import {
  symfony,
  symfonyClients,
  symfonyCommands,
  symfonyContainer,
  symfonyEvents,
  symfonyMessages,
  twig,
} from './models/php/symfony';

export const FRAMEWORKS: readonly Framework[] = [
  angularHttp,
  axios,
  django,
  djangoTemplates,
  express,
  fastapi,
  fastify,
  fetch,
  flask,
  hono,
  koa,
  jinja,
  springSettings,
  microProfileConfig,
  nestjs,
  starlette,
  angularRouter,
  next,
  nuxt,
  reactRouter,
  fsRoutes,
  flatRoutes,
  sveltekit,
  trpc,
  trpcBuilders,
  supertest,
  fastifyClients,
  honoClients,
  heyApi,
  openapiFetch,
  djangoClients,
  flaskClients,
  starletteClients,
  httpx,
  requests,
  djangoBases,
  djangoDecorators,
  flaskDecorators,
  zod,
  functools,
  nestDecorators,
  fastapiDependencies,
  blinker,
  bull,
  celery,
  kafka,
  rabbitmq,
  nats,
  nodeGraphql,
  jvmGraphql,
  pythonGraphql,
  click,
  djangoCommands,
  djangoSignals,
  eventEmitter,
  nestjsEvents,
  vscode,
  angularInjection,
  inversify,
  springWeb,
  springClients,
  springBeans,
  springEvents,
  springJobs,
  springJms,
  springRepositories,
  restAssured,
  jaxRs,
  jaxRsClients,
  ktor,
  ktorClients,
  nestjsInjection,
  cobra,
  clap,
  goTemplates,
  netHttp,
  netHttpClients,
  actixWeb,
  axum,
  rustClients,
  httpClient,
  aspnet,
  blazor,
  hosting,
  mediatr,
  efMigrations,
  laravel,
  laravelBases,
  laravelClients,
  laravelCommands,
  laravelContainer,
  laravelEvents,
  laravelGates,
  laravelJobs,
  laravelViews,
  symfony,
  symfonyBases,
  symfonyClients,
  symfonyCommands,
  symfonyContainer,
  symfonyEvents,
  symfonyMessages,
  twig,
  rails,
  rubyJobs,
  cPrograms,
];
