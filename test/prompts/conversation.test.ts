import assert from 'node:assert/strict';
import fc from 'fast-check';
import type { EarlierTurn } from '../../src/prompts/conversation';
import { loadTokenizer } from '../../src/prompts/tokens';
import { ASSETS, TestProject } from '../support/project';

const callers = Array.from({ length: 40 }, (_, n) => [
  `src/user${n}.ts`,
  `import { total } from './total';\nexport function use${n}(items: number[]) {\n  return total(items) + ${n};\n}\n`,
]);
const FILES = {
  'src/total.ts': 'export function total(items: number[]) {\n  return items.length;\n}\n',
  'src/apart.ts': 'export function apart() {}\n',
  ...Object.fromEntries(callers),
};
const words = (count: number, word = 'word') => `${word} `.repeat(count).trim();

describe('a follow-up question', () => {
  let project: TestProject;
  before(() => void (project = new TestProject(FILES)));
  const ask = (budget: number | undefined, turns: EarlierTurn[], question = 'And then?') =>
    project.engine.ask('followUp', { context: { targets: ['total'], budget }, turns, question });

  it('repeats the prompt and every turn while they fit', async () => {
    const { text } = await project.engine.ask('context', { targets: ['total'] });
    const turns = [{ text: 'One.' }, { question: 'Lost?', text: '' }, { question: 'Why?', text: 'Two.' }];
    const { messages, omittedTurns, budget } = await ask(undefined, turns);
    assert.deepEqual(
      messages.map((message) => message.text),
      [text, 'One.', 'Why?', 'Two.', 'And then?'],
    );
    assert.deepEqual([omittedTurns, budget], [0, 8000]);
  });

  it('joins a first question to the prompt', async () => {
    const { messages, context } = await ask(2000, []);
    assert.deepEqual(messages, [{ role: 'user', text: `${context.text}\n# Question\n\nAnd then?` }]);
  });

  it('drops the oldest turns, cuts the next, and packs the same subgraph smaller', async () => {
    const turns = ['first', 'second', 'third'].map((word) => ({ question: `${word}?`, text: words(400, word) }));
    const { messages, omittedTurns, context } = await ask(1500, turns);
    const sent = messages.map(({ text }) => text).join('\n');
    assert.equal(omittedTurns, 2);
    assert.doesNotMatch(sent, /first\?|apart/);
    assert.match(messages[1].text, /^second .*\n\[The rest of this answer is left out\.\]$/);
    assert.equal(messages[3].text, turns[2].text);
    assert.deepEqual(context.included[0], { id: 'src/total.ts#total', detail: 'full' });
  });

  it('refuses a question that is empty or leaves no room', async () => {
    await assert.rejects(ask(1000, [], ' '), { name: 'UserError', message: /empty/ });
    await assert.rejects(ask(1000, [], words(900)), { name: 'UserError', message: /Shorten it/ });
    await assert.rejects(ask(230, [{ text: words(900) }]), { name: 'UserError', message: /A budget of 230 / });
  });

  it('never passes the budget, and always alternates from the user to the question', async () => {
    const count = loadTokenizer(ASSETS);
    const text = fc
      .tuple(fc.nat(500), fc.constantFrom('word', '漢字😀', '<|endoftext|>', '\n'))
      .map(([n, word]) => words(n, word));
    const turn = fc.record({ question: fc.option(text, { nil: undefined }), text });
    const property = fc.asyncProperty(fc.integer({ min: 600, max: 4000 }), fc.array(turn), async (budget, turns) => {
      const { messages, tokens } = await ask(budget, turns);
      assert.equal(
        tokens,
        messages.reduce((sum, message) => sum + count(message.text), 0),
      );
      assert.ok(tokens <= budget);
      messages.forEach(({ role }, index) => assert.equal(role, index % 2 ? 'assistant' : 'user'));
      assert.ok(messages.length % 2 && messages.at(-1)!.text.endsWith('And then?'));
    });
    await fc.assert(property, { seed: 6, numRuns: 40 });
  });
});
