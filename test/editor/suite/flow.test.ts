import assert from 'node:assert/strict';
import {
  model,
  node,
  previewedPrompt,
  putCursor,
  run,
  runFromPalette,
  seeInPanel,
  seeRowOpen,
  type,
  workbench,
} from './support';

const seeVerdict = (verdict: string) =>
  workbench
    .view('Impact')
    .getByText(new RegExp(`^${verdict}: `))
    .waitFor();

async function trace(source: string, sink: string) {
  await runFromPalette('traceFlow');
  await workbench.choose(/come from/, source);
  await workbench.choose(/get to/, sink);
}

describe('Trace Data Flow', () => {
  it('shows the path with its steps as links, and Explain takes it', async () => {
    await trace('io:env:SHOP_SECRET', 'io:log');
    await seeVerdict('Found');
    await node('src/server.ts#logSecret').waitFor();
    await seeInPanel('the value is assigned to secret');
    const preview = await previewedPrompt();
    assert.match(preview, /console\.log\(secret\)/);
    await run('explain');
    assert.equal(model.requests()[0].messages[0].text, preview);
    await seeRowOpen('server.ts:10', 'src/server.ts', 10);
  });

  it('follows edits through the other two verdicts, with the gaps as links', async () => {
    await trace('io:env:SHOP_SECRET', 'io:log');
    await seeVerdict('Found');
    await type('src/server.ts', 'console.log(secret)', "console.log('hidden')");
    await seeVerdict('No flow');
    await type('src/server.ts', "console.log('hidden')", 'eval(secret)');
    await seeVerdict('Unknown');
    await workbench.treeRow('server.ts:10').waitFor();
  });

  it('lists the path that a guess would complete', async () => {
    await type(
      'src/server.ts',
      '  console.log(secret);\n}',
      '  (globalThis as any).journal.note(secret);\n}\nexport class Journal {\n  note(line: string) {\n    console.log(line);\n  }\n}',
    );
    await trace('io:env:SHOP_SECRET', 'io:log');
    await seeVerdict('Unknown');
    await workbench.treeRow('Possible steps').waitFor();
    await seeRowOpen('server.ts:14', 'src/server.ts', 14);
  });

  it('offers the symbol under the cursor, and lists all that its value reaches', async () => {
    await putCursor('src/tax.ts', 'withTax');
    await runFromPalette('traceFlow');
    await workbench.pick('withTax');
    await workbench.pick('Anywhere');
    await workbench.treeRow('Reached').waitFor();
    await workbench.treeRow('io:log').waitFor();
  });
});
