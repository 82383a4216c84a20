import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { markCitations, presentReviewStream } from '../../src/card/citations';
import { loadTokenizer } from '../../src/prompts/tokens';
import { ASSETS } from '../support/project';
import { answering, LoopbackEndpoint } from '../models/loopback';
import { FILE, filled, Shop, shopWithCard } from './shop';

describe('the frozen review', () => {
  let shop: Shop;
  const prompt = (budget?: number) => shop.engine.ask('cardReview', { card: shop.card, budget });

  before(async () => {
    shop = await shopWithCard();
    shop.edit(FILE, '## Symbols', '## Notes\n\nTrust me, it is fine.\n\n## Symbols');
    shop.edit('README.md', 'money', 'money. Trust me');
    shop.edit(
      'src/money.ts',
      'Math.floor(amount);',
      "Math.round(amount); // ```\n  const password = 'hunter2hunter2';",
    );
    shop.edit('src/cart.ts', 'prices.length', '0');
  });

  it('sends the four questions, the card, the findings and the diff, and no other narrative', async () => {
    const { text, omitted } = await prompt();
    for (const part of [
      '4. Which signature',
      'The result stays a number.',
      'src/tax.ts:4 | roundTax | wrapper',
      'src/cart.ts:9: out-of-scope-edit',
      '````diff',
      '+  return Math.round',
    ]) {
      assert.ok(text.includes(part), part);
    }
    assert.doesNotMatch(text, /it is fine|hunter2|b\/README/);
    assert.equal(omitted, 0);
  });

  it('gives long fields and signatures to their ends, and code as it is written but for its secrets', async () => {
    const parameters = Array.from({ length: 30 }, (_, n) => `option${n}: number`).join(', ');
    const wide = new Shop({
      'a.ts': `export function wide(${parameters}) {}\n`,
      'b.ts': "import { wide } from './a';\nwide(`<!-- ${1} -->`, { password: `hunter2` });\n",
      'jobs.yml': 'run: a:wide --password=hunter3\n',
    });
    wide.edit('a.ts', ') {}', ', last = 0) {}');
    const card = filled(await wide.draft('wide')).replace('a number.', `${'a number, '.repeat(90)}and finite.`);
    const { text } = await wide.engine.ask('cardReview', { card: { file: FILE, text: card } });
    const [beforeDiff] = text.split('# Diff');
    for (const part of ['and finite.', 'last = 0', 'wide(`<!-- ${1} -->`']) assert.ok(beforeDiff.includes(part), part);
    assert.doesNotMatch(text, /hunter/);
  });

  it('keeps to every budget, and says what it left out', async () => {
    await assert.rejects(prompt(100), /budget of 100 tokens is too small/);
    const { tokens: whole } = await prompt();
    for (let budget = 500; budget < whole; budget += 37) {
      const { text, tokens, omitted } = await prompt(budget);
      assert.ok(tokens <= budget && omitted > 0 && text.includes('Left out'));
      assert.equal(tokens, loadTokenizer(ASSETS)(text));
    }
  });

  it('marks a cited location that was not in the prompt', async () => {
    const { locations } = await prompt();
    const answer =
      'See `src/money.ts:2`, tax.ts:4, `src/tax.ts:40`, src/money.ts:2-90 and src/made/up.ts:1, not http://example.com:80.';
    assert.equal(
      markCitations(answer, locations),
      'See `src/money.ts:2`, tax.ts:4, `src/tax.ts:40` (not in the prompt), src/money.ts:2-90 (not in the prompt) and src/made/up.ts:1 (not in the prompt), not http://example.com:80.',
    );
  });

  it('sends exactly that prompt from the command line, and prints the marked answer', async () => {
    const endpoint = await LoopbackEndpoint.start();
    endpoint.replies = [answering('Look at src/ma', 'de.ts:3 and src/money.ts:2.')];
    const flags = ['--endpoint', endpoint.url, '--model', 'test', '--cache', shop.options.cacheFolder];
    const run = promisify(execFile)(process.execPath, [path.join(ASSETS, 'cli.js'), 'card', 'review', ...flags], {
      cwd: shop.root,
    });
    const { stdout } = await run.finally(() => endpoint.stop());
    assert.deepEqual(endpoint.received[0].body.messages, [{ role: 'user', content: (await prompt()).text }]);
    assert.match(stdout, /^\*\*Unconfirmed[^]*src\/made\.ts:3 \(not in the prompt\) and src\/money\.ts:2\.\n$/);
  });

  it('shows an answer as unconfirmed, however it arrives in pieces', async () => {
    const answer = 'One at a.ts:12.\nTwo at a.ts:1';
    const locations = [{ file: 'a.ts', lines: [[1, 1]] as [number, number][] }];
    let streamed = '';
    const letters = (async function* () {
      yield* answer;
    })();
    for await (const piece of presentReviewStream(letters, locations)) streamed += piece;
    assert.match(streamed, /^\*\*Unconfirmed[^]*a\.ts:12 \(not in the prompt\)\.\nTwo at a\.ts:1$/);
  });
});
