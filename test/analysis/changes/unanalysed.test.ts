import { execFileSync } from 'node:child_process';
import assert from 'node:assert/strict';
import { roleOf } from '../../../src/common/file-roles';
import { TestProject } from '../../support/project';
import { diffOf, nodesIn, review } from './support';

describe('a changed file that is not analysed', () => {
  const FILES = {
    'page.html': 'hello',
    'page.py': 'def page():\n    return open("page.html").read()\ndef other(): pass\n',
    'test_page.py': 'from page import page\ndef test_page(): page()\n',
  };

  it('reaches the symbols that name it, and their tests, whether it is edited or deleted', async () => {
    for (const result of [await review(FILES, { 'page.html': 'bye' }), await review(FILES, {}, 'page.html')]) {
      assert.deepEqual(nodesIn(result), ['page.py#page', 'test_page.py#test_page']);
      assert.deepEqual(result.testFiles, ['test_page.py']);
      assert.deepEqual(
        result.files.map(({ file, radius }) => [file, radius.files]),
        [['page.html', 1]],
      );
      assert.deepEqual([result.changes, result.radius.open, result.gaps[0].file], [[], true, 'page.html']);
    }
  });

  it('is listed, but is no gap, if it is documentation', async () => {
    const setup = { 'setup.py': 'setup(long_description=open("README.md").read())\n' };
    const result = await review({ ...FILES, ...setup }, { 'README.md': 'Hello' });
    assert.deepEqual(result.unanalysed, [{ file: 'README.md', reason: 'documentation' }]);
    assert.deepEqual([result.gaps, result.nodes, result.testFiles, result.radius.open], [[], [], [], false]);
  });

  it('reaches a function that reads a document as its data', async () => {
    const files = { 'help.md': 'Help', 'cli.py': 'def usage():\n    return open("help.md").read()\n' };
    assert.deepEqual(nodesIn(await review(files, { 'help.md': 'More help' })), ['cli.py#usage']);
  });

  it('is a gap if it is a document that code reads by its name, its folder or a glob', async () => {
    for (const text of ['intro.md', 'guides', 'guides/*.md']) {
      const files = { 'guides/intro.md': 'A', 'site.py': `def build():\n    return load("${text}")\n` };
      const { gaps, unanalysed, radius } = await review(files, { 'guides/intro.md': 'B' });
      assert.deepEqual(
        [gaps[0].file, unanalysed[0].reason, radius.open],
        ['guides/intro.md', 'a document that code reads', true],
      );
    }
  });

  it('is listed, but is no gap, if it only configures a development tool', async () => {
    const tooling = [
      '.editorconfig',
      '.github/CODEOWNERS',
      '.github/workflows/ci.yml',
      '.prettierrc.json',
      'ruff.toml',
    ];
    const result = await review(FILES, Object.fromEntries(tooling.map((path) => [path, '# New.\n'])));
    assert.deepEqual(
      [result.unanalysed.map(({ file }) => file), result.gaps, result.radius.open],
      [tooling, [], false],
    );
    const others = ['.env', '.babelrc', '.github/scripts/release.sh', 'tests/fixtures/.gitignore', 'pyproject.toml'];
    assert.deepEqual(
      others.filter((path) => roleOf(path) === 'tooling'),
      [],
    );
  });

  it('is left out if it is in an untracked environment or a second work tree', async () => {
    const project = new TestProject(FILES, { git: true });
    execFileSync('git', ['worktree', 'add', '--quiet', '--detach', 'trees/other'], { cwd: project.root });
    project.write({
      'env/pyvenv.cfg': 'home = /usr',
      'env/bin/activate': '',
      'node_modules/a/a.txt': '',
      'new.txt': 'a',
    });
    assert.deepEqual(
      (await diffOf(project)).unanalysed.map(({ file }) => file),
      ['new.txt'],
    );
  });

  it('is not documentation if it is a page, a template or the data of a test', () => {
    const isDocumentation = (path: string) => roleOf(path) === 'documentation';
    const documents = ['README.md', 'design.md', 'docs/intro.mdx', 'docs/templates/index.rst', 'doc/a.png'];
    const others = [
      'app/blog/page.mdx',
      'src/pages/about.md',
      'mail/templates/welcome.md',
      'tests/docs/case.md',
      'testdata/a.md',
      'site/content/hello.md',
      'docs/posts/hello.md',
      'fixtures/README.md',
    ];
    assert.deepEqual([...documents, ...others].filter(isDocumentation), documents);
  });
});

describe('a string that names a file', () => {
  it('is no broken use when the file goes, but its holder is reached', async () => {
    const main = "export function start() { return new Worker(new URL('./job.js', import.meta.url)); }";
    const result = await review({ 'job.js': 'postMessage(1);', 'main.js': main }, {}, 'job.js');
    assert.deepEqual([result.broken, nodesIn(result)], [[], ['main.js#start']]);
  });
});
