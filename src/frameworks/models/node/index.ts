import { mongooseHook } from '../../libraries/hooks/mongoose';
import { prismaHook } from '../../libraries/hooks/prisma';
import { mongoose } from '../../libraries/models/mongoose';
import { prisma } from '../../libraries/models/prisma';
import { typeorm } from '../../libraries/models/typeorm';
import type { Ecosystem } from '../../registry';
import { BROKERS } from '../contracts/brokers';
import { nodeGraphql } from '../contracts/graphql';
import { angularHttp } from './angular-http';
import { angularRouter } from './angular-router';
import { axios } from './axios';
import { bull } from './bull';
import { nestDecorators, zod } from './descriptive';
import { eventEmitter } from './event-emitter';
import { express } from './express';
import { fastify } from './fastify';
import { fetch } from './fetch';
import { heyApi, openapiFetch } from './generated-clients';
import { hono } from './hono';
import { angularInjection, inversify, nestjsInjection } from './injection';
import { koa } from './koa';
import { nestjs } from './nestjs';
import { nestjsEvents } from './nestjs-events';
import { next } from './next';
import { nuxt } from './nuxt';
import { flatRoutes, fsRoutes, reactRouter } from './react-router';
import { sveltekit } from './sveltekit';
import { fastifyClients, honoClients, supertest } from './test-clients';
import { trpc, trpcBuilders } from './trpc';
import { vscode } from './vscode';

export const ecosystem: Ecosystem = {
  frameworks: [
    angularHttp,
    axios,
    express,
    fastify,
    fetch,
    hono,
    koa,
    nestjs,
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
    zod,
    nestDecorators,
    bull,
    ...BROKERS,
    nodeGraphql,
    eventEmitter,
    nestjsEvents,
    vscode,
    angularInjection,
    inversify,
    nestjsInjection,
  ],
  libraries: [{ ...mongoose, hook: mongooseHook }, { ...prisma, hook: prismaHook }, typeorm],
};
