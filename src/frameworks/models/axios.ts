import type { Framework } from '../schema';

const INSTANCE = 'axios.{create,AxiosInstance}()';
const METHOD = '{get,post,put,patch,delete,head,options}';
const CONFIGURED = { key: 'arg0.url|arg0', method: 'arg0.method|arg1.method|GET' };

export const axios: Framework = {
  name: 'axios',
  channel: 'http',
  packages: ['axios'],
  manifests: ['package.json'],
  syntax: 'plain',
  rules: [
    { call: 'axios.create', creates: { prefix: 'arg0.baseURL' } },
    { call: `axios.${METHOD}`, requests: { key: 'arg0', method: 'member' } },
    { call: 'axios{,.request}', requests: CONFIGURED },
    { call: `${INSTANCE}.${METHOD}`, requests: { key: 'arg0', method: 'member', client: 'receiver' } },
    { call: `${INSTANCE}.request`, requests: { ...CONFIGURED, client: 'receiver' } },
  ],
};
