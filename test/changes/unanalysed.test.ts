import assert from 'node:assert/strict';
import { roleOf } from '../../src/common/file-roles';
import { nodesIn, review } from './support';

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

  it('is not documentation if it is a page, a template or the data of a test', () => {
    const isDocumentation = (path: string) => roleOf(path) === 'documentation';
    const documents = [
      'README.md',
      'design.md',
      'docs/intro.mdx',
      'docs/templates/index.rst',
      'doc/a.png',
    ];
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
