import assert from 'node:assert/strict';
import { model, run, seeInPanel, showGraphOf, workbench } from './support';

describe("a model's reasoning", () => {
  it('is left out of the answer in the panel', async () => {
    model.behave({ reply: '<think> Musing. </think> Not safe.' });
    await showGraphOf('src/money.ts#round');
    await run('explain');
    await seeInPanel(/Not safe\./);
    assert.doesNotMatch(await workbench.panel.locator('#answer').innerText(), /Musing/);
  });
});
