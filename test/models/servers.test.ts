// The ways in which OpenAI-compatible servers differ, each as that server's documentation or source has it.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { streamChat } from '../../src/models/client';
import type { Endpoint } from '../../src/models/endpoint';
import { withoutReasoning } from '../../src/models/reasoning';
import { answering, event, json, LoopbackEndpoint, opening, streaming, type Reply } from './loopback';

const DONE = 'data: [DONE]\n\n';
const AT_ONCE = { 'retry-after': '0' };
const data = (body: object) => `data: ${JSON.stringify(body)}\n\n`;

describe('replies of compatible servers', () => {
  let server: LoopbackEndpoint;
  let shown: string;
  let retries: string[];
  beforeEach(async () => (server = await LoopbackEndpoint.start()));
  afterEach(() => server.stop());

  async function ask(replies: Reply | Reply[], settings: Partial<Endpoint> = {}) {
    [server.replies, shown, retries] = [[replies].flat(), '', []];
    const endpoint = { url: server.url, model: 'small', ...settings };
    const onRetry = (_: number, cause: string) => retries.push(cause);
    for await (const text of streamChat(endpoint, [{ role: 'user', text: 'Why?' }], undefined, { onRetry }))
      shown += text;
    return shown;
  }
  const fails = (replies: Reply | Reply[], message: RegExp) =>
    assert.rejects(ask(replies), { name: 'UserError', message });

  for (const reason of ['abort', 'error', 'repetition', 'model_length', 'content_filter', 'tool_calls', 'toString']) {
    it(`are incomplete with the finish reason ${reason}`, async () => {
      await fails(streaming(event({ content: 'Safe' }), event({}, reason), DONE), /^The answer is incomplete: the /);
      assert.equal(shown, 'Safe');
      await fails(json(200, { choices: [{ message: { content: 'Safe' }, finish_reason: reason }] }), /incomplete/);
    });
  }

  it('are complete with any name for a normal stop', async () => {
    for (const reason of ['stop', 'STOP', 'eos', 'eos_token', 'stop_sequence', 'end_turn'])
      assert.equal(await ask(streaming(event({ content: 'a' }, ''), event({ content: 'b' }, reason))), 'ab');
  });

  it('are incomplete after a failure within the stream, and are not asked for again', async () => {
    const error = { code: 503, message: 'Out of memory' };
    const failures = [
      data({ error, choices: [{ delta: { content: '' }, finish_reason: 'error' }] }),
      data({ choices: [{ delta: {}, error }] }),
      `error: ${JSON.stringify(error)}\n\n`,
      `event: error\n${data(error)}`,
    ];
    for (const failure of failures) {
      await fails(streaming(event({ content: 'Safe' }), failure, DONE), /incomplete: .* \(Out of memory\)/);
      assert.deepEqual([shown, retries], ['Safe', []]);
    }
  });

  it("keep the text of Mistral's lists of parts, without its thinking", async () => {
    const thinking = { type: 'thinking', thinking: [{ type: 'text', text: 'Hm.' }] };
    const parts = [thinking, { type: 'text', text: 'Not ' }];
    assert.equal(await ask(streaming(event({ content: parts }), event({ content: 'safe.' }, 'stop'))), 'Not safe.');
    const content = [...parts, { type: 'reference', reference_ids: [1] }, null, { text: 'safe.' }];
    assert.equal(await ask(json(200, { choices: [{ message: { content }, finish_reason: 'stop' }] })), 'Not safe.');
  });

  it('leave out reasoning, in tags or in a field', async () => {
    assert.equal(await ask(answering('<th', 'ink>It is safe?</thi', 'nk>\n', '\nNot safe.')), 'Not safe.');
    const fields = event({ reasoning: 'Hm.', reasoning_content: 'Hm.', content: null });
    assert.equal(await ask(streaming(fields, event({ content: 'No.' }, 'stop'))), 'No.');
    await fails(answering('<think>It is safe.'), /incomplete: .* still reasoning/);
    assert.equal(shown, '');
    await fails(answering('<think>It is safe.</think>\n'), /empty answer/);
  });

  it('stay alive on comments, empty events and blank lines for longer than the time-out', async () => {
    const slowly =
      (start: Reply, sign: string, end: string): Reply =>
      (response) => {
        start(response);
        let left = 60;
        const timer = setInterval(() => (left-- ? response.write(sign) : response.end(end)), 20);
        response.once('close', () => clearInterval(timer));
      };
    const streamed = slowly(
      opening(),
      ': OPENROUTER PROCESSING\n\nevent: ping\ndata:\n\n',
      event({ content: 'ok' }, 'stop'),
    );
    assert.equal(await ask(streamed, { timeoutSeconds: 1 }), 'ok');
    const openJson: Reply = (response) => response.writeHead(200, { 'content-type': 'application/json' });
    const whole = slowly(openJson, '\n', JSON.stringify({ choices: [{ message: { content: 'ok' } }] }));
    assert.equal(await ask(whole, { timeoutSeconds: 1 }), 'ok');
  });

  it('end at [DONE], even if the connection stays open or the last line is not closed', async () => {
    assert.equal(await ask(opening(event({ content: 'a' }), DONE)), 'a');
    assert.equal(await ask(streaming(event({ content: 'a' }), 'data: [DONE]')), 'a');
  });

  it('are asked for again after a 503, or a temporary failure before any text', async () => {
    const loading = json(503, { error: { code: 503, message: 'Loading model', type: 'unavailable_error' } }, AT_ONCE);
    const inBody = json(200, { error: { code: 429, message: 'Rate-limited upstream' } }, AT_ONCE);
    assert.equal(await ask([loading, inBody, answering('ok')]), 'ok');
    assert.deepEqual(retries, ['is unavailable', 'is limiting requests']);
    await fails(loading, /is unavailable \(HTTP 503: Loading model\)\. Try again later/);
    assert.equal(retries.length, 3);
  });

  it('are not asked for again if the request is too large', async () => {
    const perMinute = 'Request too large for small on tokens per min (TPM): Limit 3000, Requested 8000.';
    const replies = [
      json(429, { error: { message: perMinute, type: 'tokens', code: 'rate_limit_exceeded' } }, AT_ONCE),
      json(413, {}, AT_ONCE),
      json(400, { error: { code: 400, message: 'No room', type: 'exceed_context_size_error' } }),
      streaming(data({ error: { code: 400, message: 'The maximum context length is 4096 tokens' } }), DONE),
    ];
    for (const reply of replies) await fails(reply, /too long .* Lower the budget/);
    assert.equal(server.received.length, replies.length);
  });

  it('name an unknown model that is refused with a 400', async () => {
    for (const message of ['Invalid model: small', 'small is not a valid model ID'])
      await fails([json(400, { message }), json(200, { data: [{ id: 'tiny' }] })], /has no model "small".*: tiny/);
  });
});

describe('reasoning at the start of an answer', () => {
  const ANSWERS = [
    ['<think>a</think>\n\nNo.', 'No.'],
    ['\n<think>\n\n</think><think>a < b</think> No.', 'No.'],
    ['[THINK]a[/THINK]No.', 'No.'],
    ['<thinking>a</think></thinking>No.', 'No.'],
    ['It strips `<think>a</think>`.', 'It strips `<think>a</think>`.'],
    ['    <table>', '    <table>'],
    ['<thi', '<thi'],
  ];

  it('may be left open by a model that goes on to call a tool', async () => {
    async function* chunks() {
      yield '<think>I need the tests.';
    }
    const shown = [];
    for await (const chunk of withoutReasoning(chunks(), () => false)) shown.push(chunk);
    assert.deepEqual(shown, []);
  });

  it('is left out wherever the chunks are cut', () =>
    fc.assert(
      fc.asyncProperty(fc.constantFrom(...ANSWERS), fc.array(fc.nat(50)), async ([text, expected], numbers) => {
        const cuts = [0, ...numbers.sort((a, b) => a - b)];
        async function* chunks() {
          yield* cuts.map((cut, index) => text.slice(cut, cuts[index + 1]));
        }
        let answer = '';
        for await (const chunk of withoutReasoning(chunks())) answer += chunk;
        assert.equal(answer, expected);
      }),
      { seed: 1, numRuns: 300 },
    ));
});
