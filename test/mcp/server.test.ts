import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { LATEST_PROTOCOL_VERSION } from '@modelcontextprotocol/sdk/types.js';
import { TOOLS, type ToolName } from '../../src/tools/table';
import { ASSETS, TestProject, writeFiles } from '../support/project';

const FILES = `
  -- src/money.ts --
  export function round(x: number) {
    return Math.round(x);
  }
  -- src/cart.ts --
  import { round } from './money';
  export const total = (price: number) => round(price);
  -- test/cart.test.ts --
  import { total } from '../src/cart';
  it('adds up', () => total(1));
`;

const CALLS: Record<ToolName, [input: Record<string, unknown>, answer: RegExp]> = {
  blast_radius_impact: [{ targets: ['round'] }, /src\/cart\.ts\n {2}2 total: .*round\(price\)/],
  blast_radius_diff: [{ commit: 'HEAD' }, /src\/money\.ts.*: added/],
  blast_radius_tests: [{ targets: ['src/money.ts:2'], cases: true }, /test\/cart\.test\.ts\n {2}2 .*adds up/],
  blast_radius_context: [{ targets: ['round'] }, /^The source[^]*2: +return Math\.round/],
  blast_radius_path: [{ from: 'test', to: 'round' }, /^FOUND[^]*src\/cart\.ts:2 total calls round/],
  blast_radius_flow: [{ source: 'total', sink: 'round' }, /^FOUND[^]*src\/cart\.ts:2 /],
  blast_radius_rank: [{}, /1 file, tier 1: src\/money\.ts#round/],
  blast_radius_search: [{ query: 'rou' }, /src\/money\.ts#round \(function, line 1\)/],
};

describe('the MCP server', () => {
  let project: TestProject;
  let client: Client;
  const args = () => [
    path.join(ASSETS, 'cli.js'),
    'mcp',
    '--root',
    project.root,
    '--cache',
    project.options.cacheFolder,
  ];
  async function call(name: string, input?: Record<string, unknown>) {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    return { text: (content as { text: string }[])[0].text, isError };
  }

  before(async () => {
    project = new TestProject('-- README.md --\n', { git: true });
    project.write(FILES);
    project.commit();
    client = new Client({ name: 'test', version: '1' });
    await client.connect(new StdioClientTransport({ command: process.execPath, args: args() }));
  });
  after(() => client.close());

  it('lists the table, each tool marked as read-only', async () => {
    const { tools } = await client.listTools();
    assert.deepEqual(
      tools.map(({ name, inputSchema, annotations }) => [name, inputSchema, annotations?.readOnlyHint]),
      TOOLS.map(({ name, inputSchema }) => [name, inputSchema, true]),
    );
    assert.ok(client.getInstructions()!.includes(project.root));
  });

  for (const { name } of TOOLS) {
    it(`answers ${name}, and writes nothing into the root`, async () => {
      const { text, isError } = await call(name, CALLS[name][0]);
      assert.match(text, CALLS[name][1]);
      assert.deepEqual([isError, project.git('status', '--porcelain', '--ignored')], [false, '']);
    });
  }

  it('sees a file the moment that it is written, changed or removed', async () => {
    const impact = async () => (await call('blast_radius_impact', { targets: ['round'] })).text;
    const caller = (name: string) => `import { round } from './money';\nexport const ${name} = () => round(2);\n`;
    for (const name of ['tax', 'fee']) {
      writeFiles(project.root, { 'src/new.ts': caller(name) });
      assert.match(await impact(), new RegExp(`src/new.ts\n  2 ${name}:`));
    }
    assert.match((await call('blast_radius_diff')).text, /src\/new\.ts.*: added/);
    fs.rmSync(path.join(project.root, 'src/new.ts'));
    assert.doesNotMatch(await impact(), /new\.ts/);
  });

  it('gives the model its mistakes as results, and refuses an unknown tool', async () => {
    assert.deepEqual(await call('blast_radius_impact', { targets: ['ruond'] }), {
      text: 'No symbol, file or folder is named "ruond". Did you mean:\n  src/money.ts#round',
      isError: true,
    });
    assert.equal((await call('blast_radius_impact', { targets: 3 })).isError, true);
    await assert.rejects(call('rename'), /There is no tool "rename"/);
  });

  it('answers what it was asked before its input ended, prints nothing else, and exits', () => {
    const clientInfo = { name: 'test', version: '1' };
    const messages = [
      {
        id: 1,
        method: 'initialize',
        params: { protocolVersion: LATEST_PROTOCOL_VERSION, capabilities: {}, clientInfo },
      },
      { method: 'notifications/initialized' },
      { id: 2, method: 'tools/call', params: { name: 'blast_radius_rank' } },
    ];
    const input = `not JSON\n${messages.map((each) => `${JSON.stringify({ jsonrpc: '2.0', ...each })}\n`).join('')}`;
    const { stdout, status } = spawnSync(process.execPath, args(), { input, encoding: 'utf8', timeout: 50_000 });
    const replies = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    assert.deepEqual([status, replies.map(({ id }) => id)], [0, [1, 2]]);
    assert.match(replies[1].result.content[0].text, /#round/);
  });
});
