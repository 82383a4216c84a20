import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { TOOLS } from '../../../src/tools/table';
import { eventually, executeCommand, model, node, putCursor, run, shop, workbench, write } from './support';

async function invoke(name: string, input: object) {
  const { content } = await vscode.lm.invokeTool(name, { input, toolInvocationToken: undefined });
  return content.map((part) => (part as vscode.LanguageModelTextPart).value).join('');
}

async function chat(query: string) {
  await executeCommand('workbench.action.chat.open', { query, modelSelector: { vendor: 'fake' } });
}

const response = (text: string | RegExp) => workbench.page.locator('.interactive-response', { hasText: text }).last();

describe('For coding assistants', () => {
  after(() => executeCommand('workbench.action.closeAuxiliaryBar'));

  it('offers every tool of the table', () => {
    const offered = vscode.lm.tools.map(({ name }) => name).filter((name) => name.startsWith('blast_radius_'));
    assert.deepEqual(offered.sort(), TOOLS.map(({ name }) => name).sort());
  });

  it('answers a tool from the disk as it is, without waiting for the watcher', async () => {
    assert.match(await invoke('blast_radius_impact', { targets: ['withTax'] }), /8 Cart\.total: return withTax/);
    write('src/quote.ts', "import { withTax } from './tax';\nexport const quote = () => withTax(1);\n");
    assert.match(
      await invoke('blast_radius_impact', { targets: ['withTax'], folder: 'shop' }),
      /2 quote: export const quote/,
    );
  });

  it('tells a model what is wrong with its input', async () => {
    await assert.rejects(invoke('blast_radius_impact', { targets: ['withTaxx'] }), /withTax\b/);
    await assert.rejects(invoke('blast_radius_impact', { targets: ['withTax'], folder: 'other' }), /folders: shop/);
  });

  it('answers @blast /impact about the symbol under the cursor, with no model', async () => {
    await putCursor('src/tax.ts', 'withTax');
    await chat('@blast /impact');
    await response(/Direct uses/).waitFor();
    assert.deepEqual(
      model.requests().filter(({ tools }) => tools.length > 0),
      [],
    );
    await response(/Direct uses/)
      .getByRole('button', { name: 'Show Graph' })
      .click();
    await node('src/tax.ts#withTax').waitFor();
  });

  it('lets the model answer a question to @blast with the tools', async () => {
    model.behave({
      toolCall: { name: 'blast_radius_tests', input: { targets: ['withTax'] } },
      reply: '<think> Musing. </think> Run the tax test.',
    });
    await chat('@blast which tests cover withTax?');
    await response('Run the tax test.').waitFor();
    assert.equal(await response('Musing').count(), 0);
    const { messages, tools } = model.requests().findLast((request) => request.tools.length > 0)!;
    assert.equal(tools.length, TOOLS.length);
    assert.match(messages.at(-3)!.text, /which tests cover withTax\?/);
    assert.match(messages.at(-1)!.text, /test\/tax\.test\.ts/);
  });

  it('offers its MCP server, which the editor can start and call', async () => {
    // Any command activates the extension, whose servers the editor does not know before.
    await run('clear');
    const tool = await eventually(async () => {
      await executeCommand('workbench.mcp.startServer', '*', { waitForLiveTools: true });
      const found = vscode.lm.tools.find(({ name }) => /^mcp_.*blast_radius_impact$/.test(name));
      assert.ok(found);
      return found;
    });
    assert.match(await invoke(tool.name, { targets: ['withTax'] }), /8 Cart\.total: return withTax/);
    if (process.platform === 'win32') return;

    // The server's cache is the one that the editor's own engine writes.
    const processes = execFileSync('ps', ['-Aww', '-o', 'args='], { encoding: 'utf8' }).split('\n');
    const server = processes.find((line) => line.includes(`mcp --root ${shop.fsPath}`));
    const cache = /--cache (.+?)(?: --|$)/.exec(server!)![1];
    assert.match(cache, /workspaceStorage/);
    fs.rmSync(cache, { recursive: true, force: true });
    await run('rebuildIndex');
    await eventually(() => assert.ok(fs.existsSync(`${cache}/blast-radius.sqlite`)));
  });
});
