import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { answering, event, json, LoopbackEndpoint, opening } from '../../models/loopback';
import { configure, model, previewedPrompt, run, runFromPalette, seeInPanel, showGraphOf, workbench } from './support';

const click = (selector: string) => workbench.panel.locator(selector).click();

describe('An OpenAI-compatible endpoint', () => {
  let server: LoopbackEndpoint;

  async function use({ url }: LoopbackEndpoint) {
    await configure('endpoint.url', url);
    await configure('endpoint.model', 'small');
    await configure('model', 'endpoint');
  }

  beforeEach(async () => {
    server = await LoopbackEndpoint.start();
    await showGraphOf('src/money.ts#round');
  });
  afterEach(() => server.stop());

  it('is set up in three steps, and gets the preview with a key that is in no setting', async () => {
    for (const name of ['endpoint.url', 'endpoint.model', 'model']) await configure(name, undefined);
    server.replies = [
      json(200, { object: 'list', data: [{ id: 'large' }, { id: 'small' }] }),
      answering('All ', 'is well.'),
    ];
    await runFromPalette('setUpEndpoint');
    await workbench.answer('base address', server.url);
    await workbench.answer('API key', 'first-key');
    await workbench.pick('small');
    await workbench.panel.locator('#explain[title*="small at 127.0.0.1"]').waitFor();

    const preview = await previewedPrompt();
    await click('#explain');
    await seeInPanel('All is well.');
    const { headers, body } = server.received[1];
    assert.equal(headers.authorization, 'Bearer first-key');
    assert.equal(body.model, 'small');
    assert.deepEqual(body.messages, [{ role: 'user', content: preview }]);
    assert.doesNotMatch(JSON.stringify(vscode.workspace.getConfiguration('blastRadius')), /first-key/);
    assert.deepEqual(model.requests(), []);
  });

  it("is not sent another server's key, nor one that was removed", async () => {
    const keySentTo = async (endpoint: LoopbackEndpoint) => {
      await use(endpoint);
      await run('explain');
      return endpoint.received.at(-1)!.headers.authorization;
    };
    const setKey = async (key: string, outcome: string) => {
      await runFromPalette('setApiKey');
      await workbench.answer('API key', key);
      await workbench.notification(outcome).waitFor();
    };
    await use(server);
    await setKey('second-key', 'was stored');
    const other = await LoopbackEndpoint.start();
    assert.equal(await keySentTo(other).finally(() => other.stop()), undefined);
    assert.equal(await keySentTo(server), 'Bearer second-key');
    await setKey('', 'was removed');
    assert.equal(await keySentTo(server), undefined);
  });

  it('is hung up on when the answer is cancelled', async () => {
    server.replies = [opening(event({ content: 'So far' }))];
    await use(server);
    await run('copyPrompt');
    await click('#explain');
    await seeInPanel('So far');
    await click('#cancel');
    await server.received[0].closed;
    await seeInPanel(/incomplete/i);
  });

  it('has its refusal shown', async () => {
    server.replies = [json(401, { error: { message: 'Incorrect API key provided.' } })];
    await use(server);
    await run('explain');
    await workbench.panel.locator('#answer[data-status="failed"]', { hasText: /API key/ }).waitFor();
  });
});
