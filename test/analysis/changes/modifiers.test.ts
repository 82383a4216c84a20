import assert from 'node:assert/strict';
import { edited, type Edit, type Texts } from './support';

async function verdictOn(files: Texts, ...edits: Edit[]) {
  const { risk, gaps } = await edited(files, ...edits);
  return [risk, ...gaps.map(({ file, line, reason }) => `${file}:${line} ${reason.split(':')[0]}`)];
}

describe('a change to the words before a name', () => {
  const PHP = {
    'Link.php': '<?php\nclass Link {\n  public function url() {}\n  function own() { $this->url(); }\n}',
    'go.php': '<?php\nfunction go() { (new Link)->url(); }',
  };
  const JAVA = {
    'Link.java': 'class Link {\n  static int url() { return 1; }\n}',
    'Go.java': 'class Go {\n  int go() { return Link.url(); }\n}',
  };

  it('makes a gap of each use from outside that is left as it was', async () => {
    assert.deepEqual(await verdictOn(PHP, ['Link.php', 'public', 'private']), [
      'unknown',
      'go.php:2 `Link.url` is declared with `private function` in place of `public function`',
    ]);
    assert.deepEqual(await verdictOn(PHP, ['Link.php', 'class', 'abstract class']), [
      'unknown',
      'go.php:2 `Link` is declared with `abstract class` in place of `class`',
    ]);
    assert.deepEqual(await verdictOn(JAVA, ['Link.java', 'static', 'private static']), [
      'unknown',
      'Go.java:2 `Link.url` is declared with `private static int` in place of `static int`',
    ]);
  });

  it('is of low risk if those uses are edited too, as is a change after the name', async () => {
    assert.deepEqual(await verdictOn(PHP, ['Link.php', 'public', 'private'], ['go.php', 'url', 'own']), ['low']);
    assert.deepEqual(await verdictOn(JAVA, ['Link.java', 'url()', 'url(int... sizes)']), ['low']);
  });
});
