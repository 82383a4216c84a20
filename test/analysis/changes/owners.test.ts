import assert from 'node:assert/strict';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { Repository } from '../../../src/analysis/changes/git/repository';
import { CodeOwners } from '../../../src/analysis/changes/owners';
import { reviewMarkdown } from '../../../src/cli/formats/markdown';
import { reviewText } from '../../../src/cli/formats/text';
import { TestProject } from '../../support/project';
import { diffOf, review } from './support';

const CODE = {
  'core/price.ts': 'export const price = () => 1;\n',
  'web/cart.ts': "import { price } from '../core/price';\nexport const cart = () => price();\n",
  'ops/other.ts': 'export const other = 1;\n',
};
const EDIT = { 'core/price.ts': 'export const price = () => 2;\n' };
const namesIn = ({ owners }: { owners: { owner: string }[] }) => owners.map(({ owner }) => owner);

describe('the rules of CODEOWNERS', () => {
  const CASES: [rules: string, file: string, owners: string][] = [
    ['* @a @b/team c@example.com', 'x/.y', '@a @b/team c@example.com'],
    ['* @a\n*.js @b # not @c', 'x/y.js', '@b'],
    ['/x/ @a\n*.js @b', 'x/y.js', '@b'],
    ['*.js @b\n/x/ @a', 'x/y.js', '@a'],
    ['/x/ @a', 'y/x/z', ''],
    ['x/ @a', 'y/x/z/w', '@a'],
    ['x/ @a', 'y/x', ''],
    ['x/* @a', 'x/y', '@a'],
    ['x/* @a', 'x/y/z', ''],
    ['/* @a', 'x/y', ''],
    ['x/**/* @a', 'x/y/z/w', '@a'],
    ['**/logs @a', 'x/y/logs/z', '@a'],
    ['/x/ @a\n/x/y', 'x/y/z', ''],
    ['/X/ @a', 'x/y', ''],
    ['* @a\n!x @b', 'x', '@a'],
    ['* @a\n[xy] @b', 'x', '@a'],
    ['* @a\n\\#x @b', '#x', '@a'],
    ['* @a\nx <b>`', 'x', '@a'],
    ['/app/\\[id\\]/ @a', 'app/[id]/page.tsx', '@a'],
    ['  my\\ docs/\t@a @a', 'my docs/x', '@a'],
  ];
  for (const [rules, file, owners] of CASES) {
    it(`${JSON.stringify(rules)} gives ${file} to ${owners || 'no one'}`, () =>
      assert.equal(new CodeOwners(rules).ownersOf(file).join(' '), owners));
  }
});

describe('the owners of a change', () => {
  it('are those of the changed and the reached files, in every format, and are never mentioned', async () => {
    const rules = '\ufeff/core/ @shop/core\r\n/web/ @shop/web @_ann_\r\n/ops/ @shop/ops\r\n*.md @docs\r\n';
    const project = new TestProject({ ...CODE, CODEOWNERS: rules }, { git: true });
    project.write({ ...EDIT, 'notes.md': 'x' });
    const result = await diffOf(project);
    assert.deepEqual(result.owners, [
      { owner: '@docs', files: ['notes.md'], changed: 1 },
      { owner: '@shop/core', files: ['core/price.ts'], changed: 1 },
      { owner: '@_ann_', files: ['web/cart.ts'], changed: 0 },
      { owner: '@shop/web', files: ['web/cart.ts'], changed: 0 },
    ]);
    assert.match(reviewText(result), /Code owners \(4\)[^]*@shop\/web +1 reached file/);
    const html = new MarkdownIt({ html: true }).render(reviewMarkdown(result));
    assert.match(html, /<code>@_ann_<\/code>: 1 reached file/);
    assert.doesNotMatch(html.replace(/<code>.*?<\/code>/g, ''), /@/);
    const answer = await project.engine.ask('tool', { name: 'blast_radius_diff', input: {} });
    assert.match(JSON.stringify(answer), /@shop\/core: 1 changed file/);
  });

  it('come from the first of .github, the top and docs', async () => {
    const [docs, top] = [{ 'docs/CODEOWNERS': '* @docs' }, { CODEOWNERS: '* @top' }];
    const ownersWith = async (files: Record<string, string>) => namesIn(await review({ ...CODE, ...files }, EDIT));
    assert.deepEqual(await ownersWith({}), []);
    assert.deepEqual(await ownersWith(docs), ['@docs']);
    assert.deepEqual(await ownersWith({ ...docs, ...top }), ['@top']);
    assert.deepEqual(await ownersWith({ ...docs, ...top, '.github/CODEOWNERS': '* @hub' }), ['@hub']);
  });

  it('come from the base, so that a change cannot choose its own', async () => {
    const project = new TestProject({ ...CODE, CODEOWNERS: '* @first' }, { git: true });
    project.git('checkout', '-qb', 'base');
    project.write({ CODEOWNERS: '* @tip' });
    project.git('commit', '-qam', 'Hand over');
    project.git('checkout', '-qb', 'topic', 'HEAD~');
    project.write({ ...EDIT, CODEOWNERS: '* @self' });
    assert.deepEqual(namesIn(await diffOf(project)), ['@first']);
    project.git('commit', '-qam', 'Edit');
    assert.deepEqual(namesIn(await diffOf(project, { kind: 'commit', rev: 'HEAD' })), ['@first']);
    assert.deepEqual(namesIn(await diffOf(project, { kind: 'base', ref: 'base' })), ['@tip']);
  });

  it("come from the repository's top where the root is below it", async () => {
    const files = { ...CODE, CODEOWNERS: '/core/price.ts @top\n/price.ts @wrong', 'core/CODEOWNERS': '* @inner' };
    const repository = await Repository.open(path.join(new TestProject(files, { git: true }).root, 'core'), {});
    assert.deepEqual((await CodeOwners.read(repository, repository.head)).ownersOf('price.ts'), ['@top']);
  });

  it('are said to be unread where GitHub would not load the file', async () => {
    const result = await review({ ...CODE, CODEOWNERS: '* @a\n'.padEnd(3 * 2 ** 20, '#') }, EDIT);
    assert.deepEqual(result.owners, []);
    assert.match(reviewText(result), /CODEOWNERS was not read\. It must be text, and under 3 MB\./);
  });
});
