// `HttpClient`, with the methods of System.Net.Http.Json. It is a part of the standard library, and a test's client is one too.
import type { Framework } from '../../schema';
import { DOTNET_MANIFESTS, extensions, types } from './names';

const CLIENT = `{${types('HttpClient')},*.{CreateClient,CreateDefaultClient,GetTestClient,CreateHttpClient}}()`;
const KEY = 'requestUri=|arg0';
const METHODS = {
  GET: 'Get{,String,Stream,ByteArray}Async',
  POST: 'PostAsync',
  PUT: 'PutAsync',
  PATCH: 'PatchAsync',
  DELETE: 'DeleteAsync',
};
const WITH_JSON = {
  GET: 'GetFromJsonAsync GetFromJsonAsAsyncEnumerable',
  POST: 'PostAsJsonAsync',
  PUT: 'PutAsJsonAsync',
  PATCH: 'PatchAsJsonAsync',
  DELETE: 'DeleteFromJsonAsync',
};

export const httpClient: Framework = {
  name: 'http-client',
  channel: 'http',
  packages: [],
  manifests: DOTNET_MANIFESTS,
  syntax: 'plain',
  clients: {
    types: CLIENT,
    baseField: 'BaseAddress',
    configuredBy: ['AddHttpClient', 'AddRefitClient'],
    namedBy: 'CreateClient',
  },
  rules: [
    ...Object.entries(METHODS).flatMap(([method, names]): Framework['rules'] => [
      { call: `${CLIENT}.${names}`, requests: { key: KEY, method, followsByDefault: true } },
      {
        call: `?.${names}`,
        when: { value: 'receiver', is: '(named *{client,Client,http,Http})' },
        requests: { key: KEY, method, followsByDefault: true },
      },
    ]),
    ...Object.entries(WITH_JSON).map(([method, names]) => ({
      call: extensions(names),
      requests: { key: KEY, method, followsByDefault: true as const },
    })),
    // `SendAsync` is given such a message, whose URL is known best where it is made.
    {
      call: types('HttpRequestMessage'),
      requests: { key: 'requestUri=|arg1', method: 'method=|arg0', followsByDefault: true },
    },
    { call: `${types('TestServer')}().CreateRequest`, requests: { kind: 'inProcess', key: 'arg0' } },
  ],
};
