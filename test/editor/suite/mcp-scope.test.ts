import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { configure, eventually, executeCommand, run } from './support';

async function usesOverMcp(target: string) {
  await executeCommand('workbench.mcp.startServer', '*', { waitForLiveTools: true });
  const tool = vscode.lm.tools.find(({ name }) => /^mcp_.*blast_radius_impact$/.test(name));
  assert.ok(tool);
  const { content } = await vscode.lm.invokeTool(tool.name, {
    input: { targets: [target] },
    toolInvocationToken: undefined,
  });
  return content.map((part) => (part as vscode.LanguageModelTextPart).value).join('');
}

describe("The extension's MCP server", () => {
  after(() => executeCommand('workbench.mcp.stopServer', '*'));

  it('leaves out what the exclude setting names, also while it is running', async () => {
    // Any command activates the extension, whose servers the editor does not know before.
    await run('clear');
    await eventually(async () => assert.match(await usesOverMcp('withTax'), /Cart\.total: return withTax/));
    await configure('exclude', ['src/cart.ts']);
    await eventually(async () => {
      const answer = await usesOverMcp('withTax');
      assert.match(answer, /src\/tax\.ts#withTax/);
      assert.doesNotMatch(answer, /Cart\.total/);
    });
  });
});
