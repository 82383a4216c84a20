// The clients of Rust: reqwest, the requests of the crate `http`, and those of the frameworks' tests.
import type { Framework, Rule } from '../../schema';

const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'head'];
const METHOD = `{${METHODS.join()}}`;
const REQWEST = 'reqwest{,.blocking}';
const CLIENT = `${REQWEST}.{Client{,.new,.default}(),Client*.build()}`;
const REQUEST = '{http,hyper,axum.http,axum.extract}{,.request}.Request';
const TEST_REQUEST = 'actix_web.test.TestRequest';
const TEST_SERVER = 'axum_test.TestServer{(),.new(),.new_with_config(),.builder()*.build()}';

export const rustClients: Framework = {
  name: 'rust-clients',
  channel: 'http',
  packages: ['reqwest', 'axum', 'hyper', 'http', 'actix-web', 'actix_web'],
  manifests: ['Cargo.toml'],
  syntax: 'plain',
  chains: ['unwrap', 'expect', 'clone'],
  rules: [
    {
      call: `{${REQWEST}.get,${CLIENT}.${METHOD}}`,
      requests: { key: 'arg0', method: 'member', followsByDefault: true },
    },
    { call: `${CLIENT}.request`, requests: { key: 'arg1', method: 'arg0', followsByDefault: true } },

    { call: `${REQUEST}.${METHOD}`, requests: { key: 'arg0', method: 'member' } },
    { call: `${REQUEST}.new`, requests: { kind: 'guess', key: 'unknown' } },
    {
      call: `${REQUEST}.builder()*.uri`,
      when: { value: 'chain:body' },
      requests: { key: 'arg0', method: 'chain:method.arg0|GET' },
    },
    // A builder that is not finished here may get its method later.
    {
      call: `${REQUEST}.builder()*.uri`,
      unless: { value: 'chain:body' },
      requests: { key: 'arg0', method: 'chain:method.arg0' },
    },
    { call: `${REQUEST}.builder()*.body`, unless: { value: 'chain:uri' }, requests: { kind: 'guess', key: 'unknown' } },
    // A request that is changed after it is made may ask for anything.
    { call: '{*,?}.{uri_mut,url_mut}', rewrites: { url: true } },
    { call: '{*,?}.method_mut', rewrites: { method: true } },

    { call: `${TEST_SERVER}.${METHOD}`, requests: { kind: 'inProcess', key: 'arg0', method: 'member' } },
    { call: `${TEST_SERVER}.method`, requests: { kind: 'inProcess', key: 'arg1', method: 'arg0' } },

    ...METHODS.map((name): Rule => ({
      call: `${TEST_REQUEST}.${name}()*.uri`,
      requests: { kind: 'inProcess', key: 'arg0', method: `chain:method.arg0|${name.toUpperCase()}` },
    })),
    {
      call: `${TEST_REQUEST}.{with_uri,default()*.uri}`,
      requests: { kind: 'inProcess', key: 'arg0', method: 'chain:method.arg0|GET' },
    },
    {
      call: `${TEST_REQUEST}.{${METHOD},default}`,
      unless: { value: 'chain:uri' },
      requests: { kind: 'guess', key: 'unknown' },
    },
  ],
};
