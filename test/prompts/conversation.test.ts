import assert from 'node:assert/strict';
import fc from 'fast-check';
import type { EarlierTurn } from '../../src/prompts/conversation';
import { NOT_ALL_SHOWN } from '../../src/prompts/previewed';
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
  async function ask(budget: number | undefined, turns: EarlierTurn[], question = 'And then?') {
    const context = { targets: ['total'], budget };
    const previews = [(await project.engine.ask('context', context)).text];
    return project.engine.ask('followUp', { context, previews, turns, question });
  }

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
    const { messages, prompt } = await ask(2000, []);
    assert.deepEqual(messages, [{ role: 'user', text: `${prompt}\n# Question\n\nAnd then?` }]);
  });

  it('drops the oldest turns, cuts the next, and packs the same subgraph smaller', async () => {
    const turns = ['first', 'second', 'third'].map((word) => ({ question: `${word}?`, text: words(400, word) }));
    const { messages, omittedTurns, prompt } = await ask(1500, turns);
    const sent = messages.map(({ text }) => text).join('\n');
    assert.equal(omittedTurns, 2);
    assert.doesNotMatch(sent, /first\?|apart/);
    assert.match(messages[1].text, /^second .*\n\[The rest of this answer is left out\.\]$/);
    assert.equal(messages[3].text, turns[2].text);
    assert.match(prompt, /2: +return items\.length;/);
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

describe('what a follow-up question sends', () => {
  const turns = [{ text: 'An answer.' }];
  const caller = (name: string) => `import { total } from './total';\nexport const ${name} = () => total([]);\n`;
  const strangers = (prompt: string, preview: string) =>
    prompt.split('\n').filter((line) => !preview.split('\n').includes(line));

  it('has no line that the opening prompt lacked, whatever has been written since', async () => {
    const project = new TestProject(FILES, { git: true });
    project.write({ 'src/total.ts': FILES['src/total.ts'].replace('.length', '.length + 1') });
    const contexts = [{ targets: ['total'] }, { change: { kind: 'workTree' as const } }];
    const openings = await Promise.all(contexts.map((context) => project.engine.ask('context', context)));
    project.write({ 'src/fresh.ts': caller('fresh'), 'fresh.txt': 'fresh\n', 'src/user1.ts': caller('freshly') });
    for (const [index, context] of contexts.entries()) {
      const [opening, now] = [openings[index].text, (await project.engine.ask('context', context)).text];
      assert.match(now, /fresh/);
      const { prompt } = await project.engine.ask('followUp', {
        context,
        previews: [opening, now],
        turns,
        question: '?',
      });
      assert.deepEqual(strangers(prompt, opening), [NOT_ALL_SHOWN]);
      assert.match(prompt, /items\.length \+ 1[^]*total\(items\) \+ 2;/);
    }
  });

  it('has no line that the preview has stopped showing', async () => {
    const { engine } = new TestProject(FILES);
    const context = { targets: ['total'] };
    const previews = [context, { ...context, excluded: ['src/user7.ts#use7'] }].map(
      async (each) => (await engine.ask('context', each)).text,
    );
    const { prompt } = await engine.ask('followUp', {
      context,
      previews: await Promise.all(previews),
      turns,
      question: '?',
    });
    assert.doesNotMatch(prompt, /use7|\+ 7;/);
    assert.match(prompt, /\+ 8;/);
  });

  it('keeps the lines that an edit has only moved', async () => {
    const project = new TestProject(FILES);
    const context = { targets: ['total'] };
    const previews = [(await project.engine.ask('context', context)).text];
    project.write({ 'src/total.ts': `// Fresh.\n${FILES['src/total.ts']}` });
    const { prompt } = await project.engine.ask('followUp', { context, previews, turns, question: '?' });
    assert.match(prompt, /3: +return items\.length;/);
  });
});
