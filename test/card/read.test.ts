import assert from 'node:assert/strict';
import fc from 'fast-check';
import { format } from 'prettier';
import { UserError } from '../../src/common/errors';
import { analyseChange } from '../../src/engine/queries/changes';
import { checkCard } from '../../src/card/check';
import { draftCard } from '../../src/card/draft';
import { FILE, shopWithCard } from './shop';

describe('the card reader', () => {
  let card: string;
  let change: Awaited<ReturnType<typeof analyseChange>>;
  const rules = (text: string) => checkCard({ file: FILE, text }, change).findings.map(({ rule }) => rule);
  const refresh = (text: string) => draftCard({ file: FILE, text }, change, [], 'abc').text;

  before(async () => {
    const shop = await shopWithCard();
    shop.edit(FILE, '`total` |  |  |', '`total` | 1 | 2 |');
    shop.edit('src/money.ts', 'floor', 'round');
    [card, change] = [shop.read(), await analyseChange(await shop.context(), { kind: 'workTree' })];
  });

  const outsideCode = (edit: (text: string) => string) => (text: string) =>
    text.replace(/`[^`]*`|[^`]+/g, (part) => (part[0] === '`' ? part : edit(part)));
  const VARIANTS: Record<string, (text: string) => string | Promise<string>> = {
    'CRLF and a byte order mark': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
    'the formatting of Prettier': (text) => format(text, { parser: 'markdown', proseWrap: 'always', printWidth: 50 }),
    'tables without outer pipes or padding': (text) =>
      text.replace(/^\| (.*\S) \|$/gm, '$1').replace(/^--- /gm, ':-- '),
    'upper case': outsideCode((text) => text.toUpperCase()),
    'lower case': outsideCode((text) => text.toLowerCase()),
    'American spelling, and other emphasis and bullets': (text) =>
      text.replaceAll('behaviour', 'behavior').replace(/^- \*\*(.*?):\*\*/gm, '* __$1__:'),
    'plain labels and paths': (text) => text.replace(/^- \*\*(.*?):\*\*/gm, '$1:').replace(/`([\w/.]+:\d+)`/g, '$1'),
    'other heading levels': (text) => text.replace(/^## (Sites|Tests)$/gm, '$1\n-----').replace(/^## /gm, '### '),
    'an answer on the next line': (text) => text.replace('** Revert', '**\n\n  Revert'),
    'added sections': (text) =>
      `${text.replace('## Intent', '## Notes\n\nIssue: none.\n\n```\n## Sites\n| a |\n```\n\n## Intent')}\n## Later\n\nRollback:\n`,
    'columns in another order': (text) =>
      text.replace(/^\| (Test|`test\/\S+\.ts`) \| (Must|stay green) \|$/gm, '| $2 | $1 |'),
  };
  for (const [name, vary] of Object.entries(VARIANTS)) {
    it(`gives the same findings with ${name}, also after a refresh`, async () => {
      const text = await vary(card);
      assert.notEqual(text, card);
      assert.deepEqual(rules(text), ['untouched-caller', 'untouched-test']);
      assert.deepEqual(rules(refresh(text)), ['untouched-caller', 'untouched-test']);
    });
  }

  const FAULTS: [string | RegExp, string, RegExp][] = [
    ['| 1 | 2 |', '| a | b | c |', /6 cells and the header 5/],
    ['| `src/index.ts:1`', '\n| `src/index.ts:1`', /in no table/],
    ['`src/index.ts:1`', 'somewhere', /"somewhere" is not of the form path:line/],
    ['| New observable', '| Newer', /no column "New observable"/],
    ['- **Rollback', '- **Issue:** again\n- **Rollback', /"Issue" is given twice/],
    ['## Tests', '<<<<<<< HEAD', /merge conflict/],
    [/^[^]*$/, '# Notes of mine', /may not be a blast-radius card/],
  ];
  for (const [from, to, cause] of FAULTS) {
    it(`names the line when ${cause.source}`, () => {
      const lines = card.replace(from, to).split('\n');
      const line = lines.findIndex((text, index) => text && text !== card.split('\n')[index]) + 1;
      assert.throws(
        () => refresh(lines.join('\n')),
        (error: Error) => cause.test(error.message) && error.message.startsWith(`${FILE}:${line}: `),
      );
    });
  }

  it('reads a mutated card or names a line, and a refresh loses no added word', () => {
    const piece = fc.constantFrom(
      '|',
      '\n',
      '\n\n',
      '`',
      '``',
      '\\',
      '<!--',
      '-->',
      '# ',
      '- ',
      '> ',
      '    ',
      '**',
      ':',
      '\r',
      '\0',
      '---',
      '😀',
      '',
    );
    const mutation = fc.record({ at: fc.nat(), cut: fc.nat(12), piece });
    fc.assert(
      fc.property(fc.array(mutation, { minLength: 1, maxLength: 4 }), fc.nat(), (mutations, place) => {
        let text = card;
        for (const { at, cut, piece } of mutations)
          text = text.slice(0, at % text.length) + piece + text.slice((at % text.length) + cut);
        const ends = [...text.matchAll(/ \|| *$/gm)];
        const { index } = ends[place % ends.length];
        text = `${text.slice(0, index)} zulu${text.slice(index)}`;
        try {
          rules(text);
          assert.ok(refresh(text).includes('zulu'), text);
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
          assert.match(error.message, /^BLAST_RADIUS\.md:\d+: /);
        }
      }),
      { seed: Number(process.env.FUZZ_SEED ?? 6), numRuns: Number(process.env.FUZZ_RUNS ?? 300) },
    );
  });
});
