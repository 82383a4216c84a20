// The clients that hand a request to an application in the same process.
import type { Framework } from '../../schema';

const COMMON = { channel: 'http', syntax: 'plain' } as const;
const manifests = ['package.json'];

export const supertest: Framework = {
  ...COMMON,
  name: 'supertest',
  packages: ['supertest'],
  manifests,
  rules: [
    {
      call: 'supertest{,.agent,.Agent,.SuperTest,.SuperAgentTest,/lib/agent}().{get,post,put,patch,delete,head,options}',
      // It follows them only when it is told to, in a later call.
      requests: { kind: 'inProcess', key: 'arg0', method: 'member', followsByDefault: true },
    },
    {
      call: 'supertest{,.agent,.Agent,.SuperTest}().del',
      requests: { kind: 'inProcess', key: 'arg0', method: 'DELETE' },
    },
  ],
};

const INJECTED = { kind: 'inProcess', key: 'arg0.url|arg0.path|arg0', method: 'arg0.method|GET' } as const;
const APPLICATION = '{fastify{,.fastify,.FastifyInstance},@nestjs/platform-fastify.NestFastifyApplication}()';

export const fastifyClients: Framework = {
  ...COMMON,
  name: 'fastify-clients',
  packages: ['fastify', '@nestjs/platform-fastify'],
  manifests,
  rules: [
    { call: `${APPLICATION}.inject`, requests: INJECTED },
    {
      call: `${APPLICATION}.inject().{get,post,put,patch,delete,head,options}`,
      requests: { kind: 'inProcess', key: 'arg0', method: 'member' },
    },
  ],
};

export const honoClients: Framework = {
  ...COMMON,
  name: 'hono-clients',
  packages: ['hono', '@hono/zod-openapi'],
  manifests,
  chains: [
    'get',
    'post',
    'put',
    'patch',
    'delete',
    'all',
    'on',
    'use',
    'route',
    'basePath',
    'onError',
    'notFound',
    'openapi',
  ],
  rules: [
    {
      call: '{hono{,/quick,/tiny}.Hono,@hono/zod-openapi.OpenAPIHono}().{request,fetch}',
      requests: { kind: 'inProcess', key: 'arg0', method: 'arg1.method|GET' },
    },
  ],
};
