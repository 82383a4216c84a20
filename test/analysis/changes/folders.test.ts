import assert from 'node:assert/strict';
import { judge } from '../../../src/analysis/changes/gate';
import type { ChangeReview, ChangeSource } from '../../../src/analysis/changes/model';
import { scopeNotes } from '../../../src/analysis/changes/wording';
import { TestFolders } from '../../support/folders';

const SHOP = {
  'api/package.json': '{ "name": "api", "main": "cart.ts" }',
  'api/cart.ts': 'export function total() {}\n',
  'api/CODEOWNERS': '/cart.ts @backend\n*.ts @backend\n',
  'site/package.json': '{ "dependencies": { "api": "1" }, "scripts": { "test": "node --test" } }',
  'site/pay.ts': "import { total } from 'api';\nexport function pay() { total(); }\n",
  'site/pay.test.js': "import test from 'node:test';\nimport { pay } from './pay';\ntest('pays', () => pay());\n",
  'site/page.ts': 'export function page() {}\n',
  'site/CODEOWNERS': '/pay.ts @frontend\n',
};
const BOTH = ['api', 'site'];
const EDITS = {
  'api/cart.ts': 'export function total() { return 1; }\n',
  'site/page.ts': 'export function page() { return 2; }\n',
};
const [TOTAL, PAGE] = ['cart.ts#total', '../site/page.ts#page'];

const review = (workspace: TestFolders, change: ChangeSource = { kind: 'workTree' }, folders = BOTH) =>
  workspace.engine(folders).ask('diff', { change, withVersions: true });
const idsIn = ({ changes }: ChangeReview) => changes.map(({ id }) => id).sort();

describe('a review of several folders', () => {
  it("covers all of them, with the broken uses, owners and tests of each in that folder's terms", async () => {
    const workspace = new TestFolders(SHOP, BOTH);
    workspace.write({ ...EDITS, 'api/cart.ts': 'export function total(rate: number) {}\n' });
    const result = await review(workspace);
    assert.deepEqual(idsIn(result), [PAGE, TOTAL]);
    assert.equal(result.description, 'the work tree against HEAD');
    assert.deepEqual(
      result.broken.map(({ file, line }) => `${file}:${line}`),
      ['../site/pay.ts:2'],
    );
    assert.deepEqual(
      result.owners.map(({ owner, files }) => `${owner} ${files}`),
      ['@backend cart.ts', '@frontend ../site/pay.ts'],
    );
    const engine = workspace.engine(BOTH);
    const { commands } = await engine.ask('testCommands', { files: result.testFiles });
    assert.deepEqual(
      commands.map(({ folder, program }) => [folder, program.args.at(-1)]),
      [['../site', 'pay.test.js']],
    );
    const argumentsIn = async (folder: string, format: string) =>
      (await engine.ask('testArguments', { files: result.testFiles, format, folder })).batches.flat();
    assert.deepEqual(await argumentsIn('', 'paths'), ['../site/pay.test.js']);
    assert.deepEqual(await argumentsIn('../site', 'paths'), ['pay.test.js']);
    assert.deepEqual(await argumentsIn('', 'jest'), []);
  });

  it("selects another folder's tests by the patterns of its own runner", async () => {
    const workspace = new TestFolders({
      'api/a.ts': '',
      'site/pytest.ini': '[pytest]\npython_files = check_*.py\n',
      'site/cart.py': 'def total(): pass\n',
      'site/check_cart.py': 'from cart import total\ndef test_total(): total()\n',
    });
    const { testFiles } = await workspace.engine(BOTH).ask('tests', { targets: ['total'] });
    assert.deepEqual(testFiles, ['../site/check_cart.py']);
  });

  it('takes what is staged in each, a base where it is known, and a commit from its own repository', async () => {
    const workspace = new TestFolders(SHOP, BOTH);
    workspace.git('api', 'tag', 'release');
    for (const folder of BOTH) workspace.git(folder, 'checkout', '-qb', 'work');
    workspace.write(EDITS);
    workspace.git('site', 'add', '.');
    assert.deepEqual(idsIn(await review(workspace, { kind: 'staged' })), [PAGE]);

    for (const folder of BOTH) workspace.commit(folder);
    assert.deepEqual(idsIn(await review(workspace, { kind: 'base', ref: 'main' })), [PAGE, TOTAL]);
    const partly = await review(workspace, { kind: 'base', ref: 'release' });
    assert.deepEqual(idsIn(partly), [TOTAL]);
    assert.deepEqual(scopeNotes(partly), [
      'The folder ../site has no "release", so only its uncommitted changes are reviewed.',
    ]);
    await assert.rejects(
      review(workspace, { kind: 'base', ref: 'nowhere' }),
      /knows no branch, tag or commit "nowhere"/,
    );

    assert.deepEqual(idsIn(await review(workspace, { kind: 'commit', rev: 'HEAD' })), [TOTAL]);
    const ofSite = await review(workspace, { kind: 'commit', rev: workspace.git('site', 'rev-parse', 'HEAD').trim() });
    assert.deepEqual([idsIn(ofSite), ofSite.versions!.commitFolders], [[PAGE], { '': false, '../site': true }]);
    assert.match(ofSite.description, /^commit \w+ against its parent \w+ in \.\.\/site$/);
  });

  it('names a folder with no repository and still checks its uses, also if it is the root', async () => {
    const workspace = new TestFolders(SHOP, ['api']);
    workspace.write({ 'api/cart.ts': 'export function sum() { return 1; }\n' });
    const fromApi = await review(workspace);
    assert.deepEqual(scopeNotes(fromApi), [
      'The folder ../site has no git repository, so its own changes are not known.',
    ]);
    assert.equal(fromApi.broken[0].file, '../site/pay.ts');
    assert.equal((await review(workspace, undefined, ['site', 'api'])).broken[0].file, 'pay.ts');
  });

  it('passes no gate while a folder is missing', async () => {
    const workspace = new TestFolders(SHOP, ['api']);
    workspace.write(EDITS);
    const result = await review(workspace, undefined, ['api', 'gone']);
    assert.deepEqual(idsIn(result), [TOTAL]);
    assert.deepEqual(judge(result, ['broken']), {
      outcome: 'unchecked',
      notes: ['Could not check ../gone: there is no such folder, so its uses of what changed cannot be checked.'],
    });
  });

  it('takes two folders of one repository as one change', async () => {
    const workspace = new TestFolders({ ...SHOP, 'other/a.ts': '' }, ['.']);
    workspace.write({ ...EDITS, 'other/a.ts': 'export {};' });
    workspace.commit('.');
    const result = await review(workspace, { kind: 'commit', rev: 'HEAD' });
    assert.deepEqual([idsIn(result), result.outsideRoot], [[PAGE, TOTAL], 1]);
  });

  it('takes in a nested folder that the outer one ignores, with its own repository', async () => {
    const workspace = new TestFolders({ ...SHOP, '.gitignore': '/site\n' }, ['site', '.']);
    workspace.write(EDITS);
    const result = await review(workspace, undefined, ['.', 'api', 'site']);
    assert.deepEqual(idsIn(result), ['api/cart.ts#total', 'site/page.ts#page']);
    assert.deepEqual([result.description, scopeNotes(result)], ['the work tree against HEAD', []]);
  });

  it("keeps another folder's excluded files and secrets from a prompt, and judges it under its old settings too", async () => {
    const settings = 'site/.blast-radius.json';
    const workspace = new TestFolders({ ...SHOP, [settings]: '{ "exclude": ["/private"] }' }, BOTH);
    workspace.write({
      'api/cart.ts': 'export function total(rate: number) {}\n',
      'site/private/plan.ts': 'export const plan = "buy the rival";\n',
      'site/.env': 'GREETING=open-sesame\n',
      [settings]: '{ "exclude": ["/private", "pay.ts"] }',
    });
    const { text } = await workspace.engine(BOTH).ask('context', { change: { kind: 'workTree' } });
    assert.match(text, /\.\.\/site\/\.env/);
    assert.doesNotMatch(text, /buy the rival|open-sesame/);
    assert.equal((await review(workspace)).broken[0].file, '../site/pay.ts');
  });
});
