import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { checkOut, openEditor, scratchFolder } from '../harness/editor.mjs';
import { eventually } from '../harness/workbench.mjs';

describe('With a back end and a front end as two folders', () => {
  let editor;
  afterEach(async () => {
    await editor?.page.screenshot({ path: 'out/editor-tests/folders.png' });
    await editor?.close();
  });

  it('follows a change from one folder into the other, and reviews both', async () => {
    const parent = scratchFolder();
    for (const name of ['api', 'site']) fs.renameSync(checkOut(name), path.join(parent, name));
    const workspace = path.join(parent, 'shop.code-workspace');
    const openFolders = (...names) =>
      fs.writeFileSync(workspace, JSON.stringify({ folders: names.map((name) => ({ path: name })) }));
    const replace = (file, before, after) =>
      fs.writeFileSync(
        path.join(parent, file),
        fs.readFileSync(path.join(parent, file), 'utf8').replace(before, after),
      );
    openFolders('api', 'site');
    const { workbench, page } = (editor = await openEditor(workspace));
    const node = (id) => workbench.panel.locator(`.node[data-id="${id}"]`).first();

    replace('api/orders.py', '100', '120');
    await workbench.runCommand('Blast Radius: Focus on Impact View');
    await workbench.runCommand('Blast Radius: Review Changes...');
    await workbench.pick('Work tree');
    await node('app.py#show_order').waitFor();
    await node('../site/load.ts#loadOrder').waitFor();
    await page.screenshot({ path: 'out/editor-tests/folders-followed.png' });

    // The other folder's own change joins the review, with its problem in its file and its diff from its repository.
    replace('site/load.ts', 'number: number', 'number: number, token: string');
    await workbench.treeRow('Broken').waitFor();
    await eventually(async () => {
      await workbench.treeRow(/^loadOrder.*signature/).click({ timeout: 5000 });
      await page.locator('.tab', { hasText: 'load.ts (changes)' }).waitFor({ timeout: 5000 });
    });
    await page
      .locator('.monaco-diff-editor .view-line', { hasText: /loadOrder\(number:\snumber\)/ })
      .first()
      .waitFor();
    await workbench.runCommand('Problems: Focus on Problems View');
    await eventually(async () =>
      assert.match(await page.locator('.markers-panel').innerText(), /page\.ts[^]*loadOrder/),
    );
    await page.screenshot({ path: 'out/editor-tests/folders-reviewed.png' });

    // A card is written into its own folder, with the ids that it has there.
    await workbench.openFile('site/load.ts', 1, 25);
    await workbench.runCommand('Blast Radius: Create Blast-Radius Card');
    await eventually(() =>
      assert.match(fs.readFileSync(path.join(parent, 'site/BLAST_RADIUS.md'), 'utf8'), /`load\.ts#loadOrder`/),
    );

    openFolders('api');
    await page.locator('.markers-panel').getByText('page.ts').waitFor({ state: 'detached' });
    await workbench.runCommand('Blast Radius: Review Changes...');
    await workbench.pick('Work tree');
    await node('app.py#show_order').waitFor();
    assert.equal(await node('../site/load.ts#loadOrder').count(), 0);

    openFolders('api', 'site', 'gone');
    await workbench.notification('../gone is missing').waitFor();
    await node('../site/load.ts#loadOrder').waitFor();
  });
});
