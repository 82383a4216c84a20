import assert from 'node:assert/strict';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { endpointOf } from '../../src/cli/model';
import { listModels, streamChat } from '../../src/models/client';
import type { HttpProxy } from '../../src/models/endpoint';
import { proxyAt } from '../../src/models/proxy';
import { answering, json, LoopbackEndpoint } from './loopback';

describe('the proxy variables', () => {
  // Nothing is sent: these tests only read the settings.
  const proxyOf = (endpoint: string, env: NodeJS.ProcessEnv) => endpointOf({ endpoint, model: 'm' }, env).proxy?.origin;
  const BOTH = { HTTP_PROXY: 'plain.example:1', HTTPS_PROXY: 'http://me:hunter2@secure.example:2' };

  it("are chosen by the endpoint's scheme, lower case first", () => {
    assert.equal(proxyOf('http://models.example/v1', BOTH), 'http://plain.example:1');
    assert.equal(proxyOf('https://models.example/v1', BOTH), 'http://secure.example:2');
    assert.equal(proxyOf('https://models.example/v1', { ...BOTH, https_proxy: 'b.example:3' }), 'http://b.example:3');
    assert.equal(proxyOf('https://models.example/v1', { HTTPS_PROXY: '' }), undefined);
  });

  it('never apply to a server on this machine', () => {
    for (const host of ['localhost:11434', 'LOCALHOST', '127.0.0.1:8080', '[::1]:8000', '0.0.0.0:8000'])
      assert.equal(proxyOf(`http://${host}/v1`, BOTH), undefined, host);
    assert.ok(proxyOf('http://localhost.example/v1', BOTH));
  });

  it('are refused by name, without their password, if they hold no web address', () => {
    for (const HTTPS_PROXY of ['socks5h://me:hunter2@a.example', 'http://me:hunter2@'])
      assert.throws(() => proxyOf('https://models.example', { HTTPS_PROXY }), /: HTTPS_PROXY must be(?!.*hunter2)/);
  });
});

describe('a request through a proxy', () => {
  let server: LoopbackEndpoint;
  let seen: http.IncomingMessage[];
  let proxy: http.Server;
  let address: string;
  beforeEach(async () => {
    [server, seen] = [await LoopbackEndpoint.start(), []];
    // It forwards plain requests to the test's server alone, and refuses tunnels.
    proxy = http.createServer((request, response) => {
      seen.push(request);
      const { method, headers, url } = request;
      const forwarded = http.request(new URL(new URL(url!).pathname, server.url), { method, headers }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode!, reply.headers)),
      );
      request.pipe(forwarded.on('error', () => response.destroy()));
    });
    proxy.on('connect', (request, socket) => {
      seen.push(request);
      socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    });
    await new Promise<void>((resolve) => proxy.listen(0, '127.0.0.1', resolve));
    address = `http://me:hunter2@127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  });
  const stopProxy = () => new Promise((resolve) => proxy.close(resolve).closeAllConnections());
  afterEach(() => Promise.all([server.stop(), stopProxy()]));

  async function ask(through: HttpProxy, url = server.url) {
    let answer = '';
    const endpoint = { url, model: 'small', apiKey: 'key-1', proxy: through };
    for await (const text of streamChat(endpoint, [{ role: 'user', text: 'Why?' }])) answer += text;
    return answer;
  }

  it("is forwarded, with the proxy's credentials", async () => {
    server.replies = [json(503, {}, { 'retry-after': '0' }), answering('ok'), json(200, { data: [{ id: 'tiny' }] })];
    assert.equal(await ask(proxyAt(address, 'other.example')), 'ok');
    assert.deepEqual(await listModels({ url: server.url, proxy: proxyAt(address, '') }), ['tiny']);
    assert.deepEqual(
      seen.map(({ url }) => url!.replace(server.url, '')),
      ['/chat/completions', '/chat/completions', '/models'],
    );
    assert.equal(seen[0].headers['proxy-authorization'], `Basic ${btoa('me:hunter2')}`);
  });

  it('goes directly to a host in NO_PROXY', async () => {
    assert.equal(await ask(proxyAt(address, 'other.example, 127.0.0.1')), 'All is well.');
    assert.deepEqual(seen, []);
  });

  it('asks for a tunnel for HTTPS, keeps the key from the proxy, and reports a refusal', async () => {
    await assert.rejects(ask(proxyAt(address, ''), server.url.replace('http', 'https')), {
      message: /^Cannot reach https:.*407.* Check the proxy http:\/\/127/,
    });
    const [{ method, url, headers }] = seen;
    assert.deepEqual([method, url, headers.authorization], ['CONNECT', new URL(server.url).host, undefined]);
  });

  it('names a proxy that is down, without its password, and does not go round it', async () => {
    await stopProxy();
    await assert.rejects(ask(proxyAt(address, '')), { message: /^(?!.*hunter2).*ECONNREFUSED.* Check the proxy/ });
    assert.deepEqual(server.received, []);
  });
});
