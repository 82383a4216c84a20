import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import MarkdownIt from 'markdown-it';
import { extensionPage, withoutRelativeLinks } from '../../scripts/lib/extension-page.mjs';

const read = (file: string) => fs.readFileSync(path.resolve(__dirname, '../..', file), 'utf8');
const headingsOf = (markdown: string) => markdown.match(/(?<=^## ).*/gm);

describe("The extension's pages in VS Code", () => {
  const readme = read('README.md');

  it('have no image and no link that would be broken without a repository', () => {
    for (const page of [extensionPage(readme, false), withoutRelativeLinks(read('CHANGELOG.md'))])
      assert.doesNotMatch(new MarkdownIt().render(page), /<img|href="(?!https:|#)|\]\(/);
  });

  it('start with how to use it, and not with how to install it', () => {
    for (const hasRepository of [true, false]) {
      const page = extensionPage(readme, hasRepository);
      assert.equal(headingsOf(page)[0], 'In the editor');
      assert.doesNotMatch(page, /npm (start|test|run)/);
    }
  });

  it('list the pages of the manual only where they are links', () => {
    assert.match(extensionPage(readme, true), /\[The panel\]\(docs\/panel\.md\)/);
    assert.doesNotMatch(extensionPage(readme, false), /\| The panel/);
  });
});
