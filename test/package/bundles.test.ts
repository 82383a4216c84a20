import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { LANGUAGES } from '../../src/languages/registry';

const dist = path.resolve(__dirname, '../../dist');

/** Which of a language's two halves the bundle holds, for each language. */
function halvesIn(bundle: string): string[][] {
  const { sources } = JSON.parse(fs.readFileSync(path.join(dist, `${bundle}.js.map`), 'utf8'));
  return LANGUAGES.map(({ id }) =>
    ['extract/index.ts', 'resolve/rules.ts'].filter((half) =>
      sources.some((each) => each.endsWith(`languages/${id}/${half}`)),
    ),
  );
}

describe('the build', () => {
  it('gives each program only the half of each language that it runs', () => {
    const expected = {
      'parser-worker': ['extract/index.ts'],
      engine: ['resolve/rules.ts'],
      cli: [],
      extension: [],
      webview: [],
    };
    for (const [bundle, halves] of Object.entries(expected))
      assert.deepEqual(
        halvesIn(bundle),
        LANGUAGES.map(() => halves),
        bundle,
      );
  });

  it("copies every language's grammars", () => {
    const names = LANGUAGES.flatMap(({ grammars }) => grammars.map((file) => path.basename(file)));
    assert.deepEqual(
      names.filter((name) => !fs.existsSync(path.join(dist, name))),
      [],
    );
  });
});
