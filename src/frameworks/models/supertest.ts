import type { Framework } from '../schema';

export const supertest: Framework = {
  name: 'supertest',
  channel: 'http',
  packages: ['supertest'],
  manifests: ['package.json'],
  syntax: 'plain',
  rules: [
    {
      call: 'supertest{,.agent,.Agent,.SuperTest,.SuperAgentTest}().{get,post,put,patch,delete,head,options}',
      requests: { key: 'arg0', method: 'member' },
    },
  ],
};
