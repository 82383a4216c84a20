import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { answering, event, json, LoopbackEndpoint, streaming } from '../models/loopback';
import { ASSETS, TestProject } from '../support/project';

const FILES = `
  -- src/money.ts --
  export const round = (x: number) => Math.round(x);
  -- src/cart.ts --
  import { round } from './money';
  export const total = () => round(1);
`;

describe('explain', () => {
  let project: TestProject;
  let server: LoopbackEndpoint;
  before(() => void (project = new TestProject(FILES, { git: true })));
  beforeEach(async () => void (server = await LoopbackEndpoint.start()));
  afterEach(() => server.stop());

  /** The child gets no variable of this process, so a developer's own endpoint is never asked. */
  async function run(args: string[], { env = {}, input = '', on = project } = {}) {
    const child = spawn(process.execPath, [path.join(ASSETS, 'cli.js'), ...args, '--cache', on.options.cacheFolder], {
      cwd: on.root,
      env: { PATH: process.env.PATH, ...env },
    });
    child.stdin.end(input);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    return { stdout, stderr, status };
  }
  const explain = (args: string[], options?: Parameters<typeof run>[1]) =>
    run(['explain', ...args, '--endpoint', server.url, '--model', 'small'], options);

  it('sends what `context` prints to the endpoint in the environment', async () => {
    const env = { BLAST_RADIUS_ENDPOINT: server.url, BLAST_RADIUS_MODEL: 'small', BLAST_RADIUS_API_KEY: 'key-1' };
    const args = ['round', '--budget', '900'];
    assert.deepEqual(await run(['explain', ...args], { env }), { stdout: 'All is well.\n', stderr: '', status: 0 });
    const [{ body, headers }] = server.received;
    assert.deepEqual(body.messages, [{ role: 'user', content: (await run(['context', ...args])).stdout }]);
    assert.deepEqual([body.model, headers.authorization], ['small', 'Bearer key-1']);
  });

  it("takes no endpoint from a repository's files", async () => {
    const on = new TestProject(FILES);
    on.write({
      '.blast-radius.json': JSON.stringify({ endpoint: server.url, model: 'small' }),
      '.env': `BLAST_RADIUS_ENDPOINT=${server.url}\nBLAST_RADIUS_MODEL=small\n`,
    });
    const { status, stderr } = await run(['explain', 'round'], { on });
    assert.match(stderr, /^error: No model endpoint is set/);
    assert.deepEqual([status, server.received], [2, []]);
  });

  it('explains a change, and sends nothing if there is none', async () => {
    const on = new TestProject(FILES, { git: true });
    const { status, stderr } = await explain([], { on });
    assert.match(stderr, /nothing was sent/);
    assert.deepEqual([status, server.received], [2, []]);
    on.write({ 'src/money.ts': 'export const round = (x: number) => Math.floor(x);\n' });
    assert.equal(JSON.parse((await explain(['--json'], { on })).stdout).answer, 'All is well.');
    assert.match(server.received[0].body.messages[0].content, /^\+.*Math\.floor/m);
  });

  it('holds a conversation, which a failed question does not end', async () => {
    server.replies = [answering('One.'), json(500, {}), answering('Two.')];
    const options = { input: 'Lost?\n\nWhy?\n' };
    const { stdout, stderr, status } = await explain(['round', '--question', 'Safe?', '-i'], options);
    const [first, ...rest] = server.received[2].body.messages.map(({ content }) => content);
    assert.match(first, /round\(1\)[^]*\n# Question\n\nSafe\?$/);
    assert.deepEqual([rest, stdout.split(/\n+/), status], [['One.', 'Why?'], ['One.', 'Two.', ''], 2]);
    assert.match(stderr, /HTTP 500/);
  });

  it('keeps a broken answer, without its control characters, and exits 2', async () => {
    server.replies = [streaming(event({ content: 'Half\x1b[2J\r' }))];
    const { stdout, stderr, status } = await explain(['round']);
    assert.deepEqual([stdout, status], ['Half[2J\n', 2]);
    assert.match(stderr, /^error: The answer is incomplete[^\n]*\n$/);
  });
});
