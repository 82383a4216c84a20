import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually, executeCommand, node, putCursor, run, runFromPalette, workbench, write } from './support';

const ROUTES = `import express from 'express';
import { withTax } from './tax';

export function quote() {
  return withTax(1);
}
express().get('/api/prices/:id', quote);
`;

describe('What the editor offers while one types', () => {
  it("has the settings' schema in .blast-radius.json, and routes in the symbol picker", async () => {
    const { document, selection } = await putCursor('.blast-radius.json', '"tiers"');
    await eventually(async () => {
      const { items } = await executeCommand<vscode.CompletionList>(
        'vscode.executeCompletionItemProvider',
        document.uri,
        selection.start,
      );
      const labels = items.map(({ label }) => (typeof label === 'string' ? label : label.label));
      assert.ok(labels.includes('maxNodes') && labels.includes('testFiles'), labels.join());
    });

    write('src/routes.ts', ROUTES);
    await run('rebuildIndex');
    await runFromPalette('searchSymbols');
    await workbench.choose(/or a route/, '/api/prices');
    await node('src/routes.ts#quote').waitFor();
    assert.equal(await workbench.panel.locator('#title').textContent(), 'GET /api/prices/{id}');
  });
});
