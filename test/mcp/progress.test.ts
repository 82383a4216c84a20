import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import type { Progress } from '@modelcontextprotocol/sdk/types.js';
import type { Engine } from '../../src/engine/api';
import { ProgressReporter } from '../../src/mcp/progress';
import { ToolServer } from '../../src/mcp/server';
import { TestProject } from '../support/project';

describe("the MCP server's progress", () => {
  const CALL = { name: 'blast_radius_search', arguments: { query: 'round' } };

  /** A client whose server answers nothing until `finishIndex` is called. */
  async function connect() {
    const { engine, root } = new TestProject({ 'a.py': 'def round_up(): pass\n' });
    let finishIndex!: () => void;
    const indexed = new Promise<void>((resolve) => (finishIndex = resolve));
    const slow: Engine = {
      ask: (name, request, signal) => indexed.then(() => engine.ask(name, request, signal)),
      invalidate: (paths) => engine.invalidate(paths),
      setUnsaved: (path, text) => engine.setUnsaved(path, text),
      dispose: () => engine.dispose(),
    };
    const reporter = new ProgressReporter(1);
    const client = new Client({ name: 'test', version: '1' });
    // The client reports here a notification whose token it does not know, or no longer knows.
    const errors: Error[] = [];
    client.onerror = (error) => errors.push(error);
    const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
    await new ToolServer(slow, { root }, assert.fail, reporter).server.connect(serverEnd);
    await client.connect(clientEnd);
    return { client, reporter, finishIndex, errors };
  }

  it('rises through the phases of a first index, goes on while the engine is silent, and ends with the answer', async () => {
    const { client, reporter, finishIndex, errors } = await connect();
    const updates: Progress[] = [];
    reporter.onProgress({ phase: 'parsing', done: 80, total: 90 });
    const onprogress = (update: Progress) => {
      updates.push(update);
      if (updates.length === 1) reporter.onProgress({ phase: 'linking', done: 0, total: 90 });
      if (updates.length === 3) finishIndex();
    };
    const { content } = await client.callTool(CALL, undefined, { onprogress });
    assert.match(JSON.stringify(content), /round_up/);
    assert.deepEqual(updates.slice(0, 3), [
      { progress: 1, message: 'Parsing files: 80 of 90' },
      { progress: 2, message: 'Linking files: 0 of 90' },
      { progress: 3, message: 'Linking files: 0 of 90' },
    ]);
    await sleep(10);
    assert.deepEqual(errors, []);
  });

  it('is sent only to a client that asked for it', async () => {
    const { client, finishIndex, errors } = await connect();
    const answer = client.callTool(CALL);
    await sleep(10);
    finishIndex();
    assert.deepEqual([(await answer).isError, errors], [undefined, []]);
  });
});
