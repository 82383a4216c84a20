import type { Framework } from '../../schema';

const INSTANCE = 'axios.{create,AxiosInstance}()';
const FOLLOWS = { followsByDefault: true } as const;
const WITHOUT_BODY = { ...FOLLOWS, key: 'arg0', method: 'member', base: 'arg1.baseURL' };
const WITH_BODY = { ...FOLLOWS, key: 'arg0', method: 'member', base: 'arg2.baseURL' };
const CONFIGURED = {
  ...FOLLOWS,
  key: 'arg0.url|arg0',
  method: 'arg0.method|arg1.method|GET',
  base: 'arg0.baseURL|arg1.baseURL',
};

export const axios: Framework = {
  name: 'axios',
  channel: 'http',
  packages: ['axios'],
  manifests: ['package.json'],
  syntax: 'plain',
  baseUrl: 'axios.defaults.baseURL',
  rules: [
    { call: 'axios.create', creates: { prefix: 'arg0.baseURL' } },
    { call: 'axios.{get,delete,head,options}', requests: WITHOUT_BODY },
    { call: 'axios.{post,put,patch}', requests: WITH_BODY },
    { call: 'axios{,.request}', requests: CONFIGURED },
    { call: `${INSTANCE}.{get,delete,head,options}`, requests: { ...WITHOUT_BODY, client: 'receiver' } },
    { call: `${INSTANCE}.{post,put,patch}`, requests: { ...WITH_BODY, client: 'receiver' } },
    { call: `${INSTANCE}.request`, requests: { ...CONFIGURED, client: 'receiver' } },
  ],
};
