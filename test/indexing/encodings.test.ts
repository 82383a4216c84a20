import assert from 'node:assert/strict';
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import type { Snapshot } from '../../src/indexing/snapshot';
import { changesIn, review } from '../analysis/changes/support';
import { callsIn } from '../support/describe-index';
import { snapshotOf } from '../support/project';

const encoded = (encoding: string, text: string): Uint8Array =>
  (encoding.startsWith('windows') ? createSinglebyteEncoder : createMultibyteEncoder)(encoding)(text);
const saved = (encoding: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [file, encoded(encoding, text)]));
/** A lost character can be longer than it was, so columns after it differ. */
const callsByLine = (snapshot: Snapshot) => callsIn(snapshot).map((call) => call.replace(/:\d+$/, ''));
const gapsIn = (snapshot: Snapshot) =>
  snapshot.files().flatMap(({ path, blindSpots }) => blindSpots.map(({ reason }) => `${path}: ${reason}`));

const sources = (text: string) => ({
  'a.ts': `// ${text}\nfunction f(a?: string) {}\nfunction g() {\n  f("${text}"); f('${text}');\n  f();\n}\n`,
  'a.py': `# ${text}\ndef f(a): pass\ndef g():\n    f("${text}")\n    f(1)\n`,
  'a.go': `package a\n// ${text}\nfunc f(a string) {}\nfunc g() {\n\tf("${text}")\n\tf("")\n}\n`,
  'A.java': `class A {\n// ${text}\nvoid f(String a) {}\nvoid g() {\nf("${text}");\nf("");\n}\n}\n`,
  'A.cs': `class A {\n// ${text}\nvoid F(string a) {}\nvoid G() {\nF("${text}");\nF("");\n}\n}\n`,
});

describe('source that is not UTF-8', () => {
  // In the first two encodings, some of these characters end in the byte of a backslash.
  const TEXTS = {
    shift_jis: ['機能', '表示する', 'ソ', '可能\\n', 'テスト「予定表」'],
    gbk: ['乗', '计算总价', '錦繡診'],
    'windows-1252': ['it’s €5, café', 'é\\"é\\"', 'é\\\\'],
  };
  for (const [encoding, texts] of Object.entries(TEXTS)) {
    it(`keeps its calls around strings and comments in ${encoding}`, async () => {
      for (const text of texts) {
        const snapshot = await snapshotOf(saved(encoding, sources(text)));
        assert.deepEqual(callsByLine(snapshot), callsByLine(await snapshotOf(sources(text))), text);
        assert.deepEqual(gapsIn(snapshot), [], text);
      }
    });
  }

  it('keeps the calls of names that have lost characters, and says what to do', async () => {
    const program = (name: string) => ({
      'a.py': `def ${name}(): pass\n`,
      'b.py': `from a import ${name}\ndef use():\n    ${name}()\n`,
    });
    for (const [encoding, name] of [
      ['windows-1252', 'cœur'],
      ['windows-1252', 'café'],
      ['gbk', '计算'],
    ]) {
      const snapshot = await snapshotOf(saved(encoding, program(name)));
      assert.match(callsIn(snapshot).join(), /^b\.py#use -> a\.py#\S*\ufffd\S* @3:5$/);
      const gap = 'names that have lost characters may be mixed up (the file is not valid UTF-8; save it as UTF-8)';
      assert.deepEqual(gapsIn(snapshot), [`a.py: ${gap}`, `b.py: ${gap}`]);
    }
  });

  it('is named with the cause if it is UTF-16 without a byte order mark', async () => {
    const { skipped } = await snapshotOf({ 'a.ts': Buffer.from('export function f() {}\n', 'utf16le') });
    assert.deepEqual(skipped, [{ file: 'a.ts', reason: 'it is binary, or UTF-16 without a byte order mark' }]);
  });

  it('is not called unchanged when only its lost characters were edited', async () => {
    const file = (text: string) => saved('windows-1252', { 'a.py': `def f():\n    return "${text}"\n` });
    assert.deepEqual(changesIn(await review(file('é'), file('é!'))), ['body a.py#f']);
    assert.match((await review(file('é'), file('è'))).unanalysed[0].reason, /not valid UTF-8/);
  });

  it('is a gap when another edit could hide one to its lost characters', async () => {
    const file = (text: string, n: number) =>
      saved('windows-1252', { 'a.py': `def f():\n    return "${text}"\ndef g():\n    return ${n}\n` });
    const { gaps, radius } = await review(file('é', 1), file('è', 2));
    assert.match(gaps[0].reason, /^changed, but only partly analysed: it is not valid UTF-8/);
    assert.equal(radius.open, true);
  });
});
