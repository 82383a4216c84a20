import assert from 'node:assert/strict';
import { checkRandomEdits } from '../documents/random-edits';
import { TestProject } from '../support/project';
import { fixture } from './support';

const files = fixture('rails');
delete files['expected.txt'];

describe('a Rails application', () => {
  let project: TestProject;
  before(() => (project = new TestProject(files)));

  it('selects the request specs and controller specs of an action, and no others', async () => {
    const testsOf = async (target: string) => (await project.engine.ask('tests', { targets: [target] })).testFiles;
    assert.deepEqual(await testsOf('OrdersController.search'), ['spec/requests/orders_spec.rb']);
    assert.deepEqual(await testsOf('PagesController.show'), ['spec/controllers/pages_controller_spec.rb']);
  });

  it("reaches only its own routes from a callback, whatever callbacks its controller's bases have", async () => {
    const { entries } = await project.engine.ask('entries', { origin: { targets: ['OrdersController.load_order'] } });
    assert.deepEqual(
      entries.map(({ label }) => label),
      ['GET /orders/{id}', 'POST /orders/{id}/cancel'],
    );
  });

  it("does not expose a concern's method that no base of its controllers calls", async () => {
    const { entries, gaps } = await project.engine.ask('entries', { origin: { targets: ['Audited.audit'] } });
    assert.deepEqual(
      entries.map(({ label }) => label),
      ['DELETE /admin/users/{name}'],
    );
    assert.deepEqual(gaps, []);
    assert.deepEqual((await project.engine.ask('tests', { targets: ['Audited.audit'] })).widened, []);
  });

  it('gives the same index after random edits as a cold one', () =>
    checkRandomEdits(
      Object.entries(files)
        .map(([path, text]) => `-- ${path} --\n${text}`)
        .join(''),
    ));
});
