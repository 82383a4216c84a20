import assert from 'node:assert/strict';
import { startEngine } from '../../src/engine/client';
import { snapshotOf, TestProject } from '../support/project';

describe('limits', () => {
  const indented = Array.from({ length: 600 }, (_, depth) => `${' '.repeat(depth)}if x:\n`).join('');
  const PAST_A_LIMIT: [file: string, content: string | Buffer, reason: RegExp][] = [
    ['binary.ts', Buffer.from(Array.from({ length: 100_000 }, (_, i) => (i * i * 31 + i) >> 3)), /binary/],
    ['bundle.js', 'function a(b){return c(b),d(b);}'.repeat(2000), /minified/],
    ['comments.ts', '/* a \n'.repeat(40_000), /no headway/],
    ['deep.ts', `x = ${'[\n'.repeat(10_000)}${']\n'.repeat(10_000)}`, /nested more than 5000/],
    ['huge.ts', '// padding\n'.repeat(800_000), /larger than 8 MB/],
    ['indented.py', `${indented}${' '.repeat(600)}f("a")\n`, /crashes the parser|indented/],
  ];

  it('skips and names each file past one, and indexes the others as usual', async () => {
    const project = new TestProject({
      ...Object.fromEntries(PAST_A_LIMIT.map(([file, content]) => [file, content])),
      'z.py': 'def f(): pass\nf()\n',
      'z.ts': 'function f() {}\nf();\n',
    });
    const engine = startEngine(project.options);
    try {
      const { files, edges, skipped } = await engine.ask('index', {});
      assert.deepEqual([files, edges], [2, 2]);
      assert.deepEqual(
        skipped.map(({ file }) => file),
        PAST_A_LIMIT.map(([file]) => file),
      );
      PAST_A_LIMIT.forEach(([, , reason], i) => assert.match(skipped[i].reason, reason));
    } finally {
      await engine.dispose();
    }
    const again = await project.engine.ask('index', {});
    assert.deepEqual([again.parsed, again.skipped.length], [0, PAST_A_LIMIT.length]);
  });

  it('indexes what real projects bring, just inside them', async () => {
    const project = new TestProject({
      'builder.ts': `class B { m() { return this; } }\nnew B()${'\n.m()'.repeat(2000)};`,
      'chain.py': `def f(): pass\nx = (f()${'\n + f()'.repeat(4000)})\n`,
      'comments.py': `def f():\n    x = 1\n${'    # a comment in a body\n'.repeat(4000)}    return f()\n`,
      'data.ts': `export const image = '${'QUJD'.repeat(50_000)}';\nexport const table = [${'[1,2],'.repeat(9000)}];`,
      'else-if.js': `function f() {}\nif (a) f();${'\nelse if (a) f();'.repeat(2000)}`,
    });
    const engine = startEngine(project.options);
    try {
      const { files, skipped, partlyParsed } = await engine.ask('index', {});
      assert.deepEqual({ files, skipped, partlyParsed }, { files: 5, skipped: [], partlyParsed: [] });
    } finally {
      await engine.dispose();
    }
  });

  it('names the files past the limit on their number', async () => {
    const snapshot = await snapshotOf({
      '.blast-radius.json': '{ "maxFiles": 2 }',
      'a.ts': '',
      'b.ts': '',
      'c.ts': '',
    });
    assert.equal(snapshot.files().length, 2);
    assert.deepEqual(snapshot.skipped, [
      { file: 'c.ts', reason: 'the workspace has more than 2 source files (the setting maxFiles)' },
    ]);
  });

  it('makes a gap of a skipped file that may hold a dependent', async () => {
    const project = new TestProject({ 'a.ts': 'export function total() {}', 'b.js': 'x(total(1));'.repeat(2000) });
    const { gaps } = await project.engine.ask('impact', { targets: ['total'] });
    assert.match(gaps.find(({ file }) => file === 'b.js')!.reason, /minified/);
  });
});
