import type { Framework } from '../../schema';

const CLIENT = '@angular/common/http.HttpClient()';

export const angularHttp: Framework = {
  name: 'angular-http',
  channel: 'http',
  packages: ['@angular/common'],
  manifests: ['package.json'],
  syntax: 'plain',
  rules: [
    { call: `${CLIENT}.{get,post,put,patch,delete,head,options}`, requests: { key: 'arg0', method: 'member' } },
    { call: `${CLIENT}.request`, requests: { key: 'arg1', method: 'arg0' } },
  ],
};
