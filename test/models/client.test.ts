import assert from 'node:assert/strict';
import { listModels, streamChat } from '../../src/models/client';
import { connectionTo, type Endpoint } from '../../src/models/endpoint';
import { answering, event, json, LoopbackEndpoint, opening, streaming, type Reply } from './loopback';

const QUESTION = [{ role: 'user' as const, text: 'Why?' }];
const failing = (status: number, message: string, code?: string) => json(status, { error: { message, code } });
const limited = (seconds: string) => json(429, { error: { message: 'Slow down' } }, { 'retry-after': seconds });

describe("an endpoint's settings", () => {
  it('have no default address, and only take a web address', () => {
    for (const url of ['', ' ', 'localhost:11434', 'file:///tmp/x', '/v1']) {
      assert.throws(() => connectionTo({ url }), { name: 'UserError', message: /must be an http/ });
    }
  });

  it('are refused without repeating a secret', () => {
    const url = 'http://127.0.0.1/v1';
    for (const settings of [{ url: 'http://me:hunter2@127.0.0.1/v1' }, { url, apiKey: 'hunter2\nx' }]) {
      assert.throws(() => connectionTo(settings), { name: 'UserError', message: /^(?!.*hunter2)/s });
    }
    assert.throws(() => connectionTo({ url, timeoutSeconds: NaN }), /time-out/);
  });
});

describe('the endpoint client', () => {
  let server: LoopbackEndpoint;
  let chunks: string[];
  beforeEach(async () => {
    server = await LoopbackEndpoint.start();
    chunks = [];
  });
  afterEach(() => server.stop());

  const stream = (settings: Partial<Endpoint> = {}, signal?: AbortSignal, onRetry?: (seconds: number) => void) =>
    streamChat({ url: server.url, model: 'small', ...settings }, QUESTION, signal, { onRetry });
  async function ask(...args: Parameters<typeof stream>) {
    for await (const chunk of stream(...args)) chunks.push(chunk);
    return chunks.join('');
  }
  function fails(reply: Reply | Reply[], message: RegExp, settings?: Partial<Endpoint>) {
    server.replies = [reply].flat();
    return assert.rejects(ask(settings), { name: 'UserError', message });
  }

  it('posts the messages with the key, and yields the parts', async () => {
    await ask({ apiKey: ' key-1\n' });
    const [{ url, headers, body }] = server.received;
    assert.deepEqual([url, headers.authorization], ['/v1/chat/completions', 'Bearer key-1']);
    assert.deepEqual(body, { model: 'small', messages: [{ role: 'user', content: 'Why?' }], stream: true });
    assert.deepEqual(chunks, ['All ', 'is well.']);
  });

  it("takes the route's own address, and keeps a query", async () => {
    await ask({ url: `${server.url}/chat/completions/?api-version=1` });
    assert.equal(server.received[0].url, '/v1/chat/completions?api-version=1');
  });

  it("sends nothing from the library's environment variables", async () => {
    const variables = {
      OPENAI_API_KEY: 'foreign',
      OPENAI_ORG_ID: 'foreign',
      OPENAI_CUSTOM_HEADERS: 'x-extra: foreign',
      OPENAI_BASE_URL: `${server.url}/foreign`,
    };
    const before = process.env;
    process.env = { ...before, ...variables };
    try {
      await ask();
    } finally {
      process.env = before;
    }
    const [{ url, headers }] = server.received;
    assert.doesNotMatch(JSON.stringify([url, headers]), /foreign|authorization|stainless/);
  });

  it('reads a character that two packets share, comments, and events without text', async () => {
    const parts = [
      ': ping\n\n',
      'data: {"choices":[]}\n\n',
      event({ reasoning: 'hm' }),
      event({ content: '€' }, 'stop'),
    ];
    const bytes = Buffer.from(parts.join(''));
    const middle = bytes.indexOf('€') + 1;
    server.replies = [
      (response) => {
        opening()(response);
        response.write(bytes.subarray(0, middle), () => setImmediate(() => response.end(bytes.subarray(middle))));
      },
    ];
    assert.equal(await ask(), '€');
  });

  it('takes either mark of the end, and a server that does not stream', async () => {
    server.replies = [
      streaming(event({ content: 'a' }), 'data: [DONE]\n\n'),
      opening(event({ content: 'b' }, 'stop')),
      json(200, { choices: [{ message: { content: 'c' }, finish_reason: 'stop' }] }),
    ];
    assert.deepEqual([await ask(), await ask(), await ask()], ['a', 'ab', 'abc']);
  });

  it('keeps the text of an answer that is cut short, and says so', async () => {
    const start = event({ content: 'x' });
    await fails(streaming(start), /incomplete: .* stopped before its end/);
    await fails(streaming(start, event({}, 'length')), /incomplete: the model reached its limit/);
    await fails(streaming(start, 'data: {"error":{"message":"Out of memory"}}\n\n'), /answering \(Out of memory\)/);
    assert.deepEqual(chunks, ['x', 'x', 'x']);
    await fails(answering(' '), /small gave an empty answer/);
  });

  it('reports a connection that breaks', async () => {
    server.replies = [opening(event({ content: 'x' }))];
    const parts = stream()[Symbol.asyncIterator]();
    await parts.next();
    await server.stop();
    await assert.rejects(parts.next(), { name: 'UserError', message: /incomplete: the connection to .* broke/ });
  });

  it('hangs up when it is cancelled, or no longer read', async () => {
    server.replies = [opening(event({ content: 'x' }))];
    const cancellation = new AbortController();
    const parts = stream({}, cancellation.signal)[Symbol.asyncIterator]();
    await parts.next();
    const next = parts.next();
    cancellation.abort();
    await assert.rejects(next, { name: 'AbortError' });
    for await (const chunk of stream()) if (chunk) break;
    await Promise.all(server.received.map(({ closed }) => closed));
    await assert.rejects(ask({}, cancellation.signal), { name: 'AbortError' });
    assert.equal(server.received.length, 2);
  });

  it('gives up on silence, before the answer or within it', async () => {
    await fails(() => {}, /sent nothing for 0.1 seconds/, { timeoutSeconds: 0.1 });
    await fails(opening(event({ content: 'x' })), /sent nothing/, { timeoutSeconds: 0.5 });
  });

  it('tries again after a 429, but only three times', async () => {
    const waits: number[] = [];
    server.replies = [limited('0'), limited(new Date(0).toUTCString()), answering('ok')];
    assert.equal(await ask({}, undefined, (seconds) => waits.push(seconds)), 'ok');
    assert.deepEqual(waits, [0, 0]);
    await fails(limited('0'), /is limiting requests \(HTTP 429: Slow down\)/);
    assert.equal(server.received.length, 3 + 4);
  });

  it('does not wait for long, for a spent quota, or after another failure', async () => {
    await fails(limited('3600'), /Try again in 3,600 seconds/);
    await fails(failing(429, 'Pay', 'insufficient_quota'), /quota is used up/);
    await fails(failing(500, 'Oops'), /failed \(HTTP 500: Oops\)/);
    assert.equal(server.received.length, 3);
  });

  it('can be cancelled while it waits', async () => {
    server.replies = [json(429, {})];
    const cancellation = new AbortController();
    await assert.rejects(
      ask({}, cancellation.signal, () => cancellation.abort()),
      { name: 'AbortError' },
    );
    assert.equal(server.received.length, 1);
  });

  it('names a wrong or missing key, and never shows it', async () => {
    const reply = failing(401, 'Bad key: hunter2');
    await fails(reply, /refused the API key \(HTTP 401: Bad key: \[masked\]\)/, { apiKey: 'hunter2' });
    await fails(reply, /needs an API key/);
  });

  it('names a wrong model, and those that there are', async () => {
    const models = json(200, { data: [{ id: 'tiny' }, { id: 'large' }] });
    await fails([failing(404, 'model "small" not found'), models], /has no model "small".* It offers: large, tiny\./);
    assert.deepEqual(await listModels({ url: server.url }), ['large', 'tiny']);
    await fails(failing(400, 'No', 'model_not_found'), /has no model "small"[^:]*$/);
  });

  it('names a wrong address', async () => {
    const url = server.url.replace('/v1', '');
    const page =
      (status: number): Reply =>
      (response) =>
        response.writeHead(status, { 'content-type': 'text/html' }).end('<html>Hello</html>');
    await fails(page(404), /does not answer as .* \(HTTP 404\)\. Most addresses end in \/v1/, { url });
    await fails(page(200), /does not answer as .* Check the address/);
    await fails(json(200, { error: 'Unexpected endpoint' }), /does not answer as/);
    await fails(streaming('data: {oops\n\n'), /not JSON/);
    await assert.rejects(listModels({ url }), { name: 'UserError', message: /does not answer as/ });
    await fails(answering('x'), /Cannot reach https:.*does not speak HTTPS/, { url: url.replace('http', 'https') });
  });

  it('says when nothing listens', async () => {
    await server.stop();
    await fails(answering('x'), /Cannot reach .* nothing is listening/);
  });

  it('follows no redirect', async () => {
    await fails(json(307, {}, { location: `${server.url}/elsewhere` }), /redirects to .*\/elsewhere/);
    assert.equal(server.received.length, 1);
  });

  it("passes on the server's words, wherever it puts them", async () => {
    await fails(json(400, { message: 'maximum context length is 4096' }), /too long .*4096.* Lower the budget/);
    await fails(json(422, { detail: 'Bad\x1b[2J role' }), /rejected the request \(HTTP 422: Bad \[2J role\)/);
  });
});
