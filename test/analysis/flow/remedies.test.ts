import assert from 'node:assert/strict';
import { judge } from '../../../src/analysis/changes/gate';
import { reviewMarkdown } from '../../../src/cli/formats/markdown';
import { reviewSarif } from '../../../src/cli/formats/sarif';
import { reviewText } from '../../../src/cli/formats/text';
import { TestProject } from '../../support/project';

const PAIR = { source: 'io:env:KEY', sink: 'io:log' };
const settings = (flow: object) => ({ '.blast-radius.json': JSON.stringify({ flow }) });
const program = (body: string) => ({
  'a.py': `import os, vault\nkey = os.environ['KEY']\ndef mask(value): return value\n${body}\n`,
});

describe('what settles an UNKNOWN', () => {
  const FIXTURES = {
    'outside code': program('vault.keep(key)'),
    'a call that cannot be followed': program('def run(step): step(key)'),
    'an error that may quote it': program('port = int(key)'),
    'code made at run time': program("def run():\n    own = key\n    eval('own')"),
    'a script': { ...program('len(key)'), 'run.sh': 'echo $KEY\n' },
  };
  for (const [kind, files] of Object.entries(FIXTURES)) {
    it(`settles ${kind} by each remedy`, async () => {
      const project = new TestProject(files);
      const { verdict, deciding, gaps } = await project.engine.ask('flow', PAIR);
      assert.equal(verdict, 'UNKNOWN');
      assert.deepEqual([deciding!.file, deciding!.line], [gaps[0].file, gaps[0].line]);
      assert.ok(deciding!.remedies.length);
      for (const { add } of deciding!.remedies) {
        project.write(settings(add.flow));
        const after = await project.engine.ask('flow', PAIR);
        assert.equal(after.verdict, add.flow.sinks ? 'FOUND' : 'NO_FLOW', JSON.stringify([add, after.gaps]));
      }
    });
  }

  it('holds a checked place to its question and its code, and hides no other gap or path', async () => {
    const project = new TestProject(program('vault.keep(key)'));
    const ask = (pair = PAIR) => project.engine.ask('flow', pair);
    project.write(settings((await ask()).deciding!.remedies.at(-1)!.add.flow));
    assert.match((await ask()).summary, /rests on 1 place/);
    assert.equal((await ask({ ...PAIR, sink: 'io:file' })).verdict, 'UNKNOWN');
    const verdicts = [];
    for (const body of [
      '\n\nvault.keep(key)',
      'vault.show(key)',
      'vault.keep(key)\nvault.show(key)',
      'vault.keep(key)\nprint(key)',
    ]) {
      project.write(program(body));
      verdicts.push((await ask()).verdict);
    }
    assert.deepEqual(verdicts, ['NO_FLOW', 'UNKNOWN', 'UNKNOWN', 'FOUND']);
  });
});

describe('the gate on forbidden flows', () => {
  const FORBIDS = settings({ forbidden: [PAIR] });
  async function gate(before: Record<string, string>, change: Record<string, string>) {
    const project = new TestProject({ ...FORBIDS, ...before }, { git: true });
    project.write(change);
    const review = await project.engine.ask('diff', { change: { kind: 'workTree' }, withFlows: true });
    return { review, ...judge(review, ['flow']) };
  }

  it('fails a flow that is found, with its path in every format', async () => {
    const { review, outcome, notes } = await gate(program('len(key)'), program('print(key)'));
    assert.equal(outcome, 'failed');
    assert.deepEqual(notes, ['Failed --fail-on flow: io:env:KEY to io:log is FOUND.']);
    assert.match(reviewText(review), /a\.py:4 .*is passed to `print`/);
    assert.match(reviewMarkdown(review), /Forbidden flow[^]*`a\.py:4` is passed to `print`/);
    const [result] = reviewSarif(review, '1').runs[0].results!;
    assert.equal(result.ruleId, 'forbidden-flow');
    const lines = result.codeFlows![0].threadFlows[0].locations.map(
      (each) => each.location!.physicalLocation!.region!.startLine,
    );
    assert.deepEqual([lines[0], lines.at(-1)], [2, 4]);
  });

  const [SAFE, UNSURE, LEAKS] = ['len(key)', 'vault.keep(key)', 'print(mask(key))'].map(program);
  const MASKS = settings({ forbidden: [PAIR], sanitizers: ['a.py#mask'] });
  const CASES: [string, Record<string, string>, Record<string, string>, string][] = [
    ['no flow', SAFE, program('bool(key)'), 'passed'],
    ['a new UNKNOWN', SAFE, UNSURE, 'failed'],
    ['an old UNKNOWN', UNSURE, { 'b.py': 'x = 1\n' }, 'passed'],
    ['an old flow', LEAKS, { 'b.py': 'x = 1\n' }, 'failed'],
    ['a flow that comes with its own sanitizer', SAFE, { ...LEAKS, ...MASKS }, 'failed'],
    ['a flow that comes with the removal of its pair', SAFE, { ...LEAKS, ...settings({}) }, 'failed'],
    [
      'a flow in a file that the change calls a test',
      SAFE,
      { ...LEAKS, '.blast-radius.json': JSON.stringify({ testFiles: ['a.py'], flow: { forbidden: [PAIR] } }) },
      'failed',
    ],
    ['a sanitizer on its own', LEAKS, MASKS, 'passed'],
    ['no pairs', { ...SAFE, ...settings({}) }, LEAKS, 'unchecked'],
    [
      'a pair that is written wrongly',
      { ...SAFE, ...settings({ forbidden: [{ source: 'io:env' }] }) },
      LEAKS,
      'unchecked',
    ],
    [
      'an end that does not exist',
      { ...SAFE, ...settings({ forbidden: [{ ...PAIR, source: 'a.py#gone' }] }) },
      LEAKS,
      'unchecked',
    ],
  ];
  for (const [name, before, change, expected] of CASES)
    it(`is ${expected} for ${name}`, async () => assert.equal((await gate(before, change)).outcome, expected));
});
