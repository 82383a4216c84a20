import assert from 'node:assert/strict';
import { splitLocations } from '../../src/view/locations';
import { isToHost } from '../../src/view/validate';

describe('messages from the page', () => {
  const open = (file: string, line = 1) => ({ kind: 'open', place: { file, line }, keepFocus: false });

  it('accepts what the protocol has', () => {
    const messages = [
      { kind: 'ready' },
      { kind: 'setWalk', walk: { depth: 10, edgeKinds: [] } },
      open('src/[...slug]/a..b.ts'),
    ];
    for (const message of messages) assert.ok(isToHost(message), JSON.stringify(message));
  });

  it('takes a place outside the root only if another folder of the workspace holds it', () => {
    const holds = (file: string) => file.startsWith('../site/');
    for (const [file, isTaken] of Object.entries({
      '../site/a.ts': true,
      '../b/a.ts': false,
      '../site/../a.ts': false,
    })) {
      assert.equal(isToHost(open(file), holds), isTaken, file);
      assert.equal(isToHost({ kind: 'lines', requestId: 0, places: [{ file, line: 1 }] }, holds), isTaken, file);
    }
  });

  it('refuses anything else', () => {
    const messages = [
      ...[null, 'ready', [], {}, { kind: 'toString' }, { kind: 'followUp' }, { kind: 'refocus', targets: [] }],
      ...[{ depth: 11 }, { depth: 1.5 }, { floor: 2 }, { targets: ['x'] }].map((walk) => ({ kind: 'setWalk', walk })),
      ...['', '/etc/hosts', '../a.ts', 'a/../../b.ts', 'a\\..\\..\\b.ts', 'C:\\a.ts'].map((file) => open(file)),
      open('a.ts', 0),
      { kind: 'ready', more: 1 },
      { kind: 'setPack', pack: { budget: Infinity } },
      { kind: 'lines', requestId: 0, places: [{ file: 'a.ts', line: 1, more: 1 }] },
      { kind: 'openLink', url: 'command:workbench.action.quit' },
    ];
    for (const message of messages) assert.ok(!isToHost(message), JSON.stringify(message));
  });
});

describe('locations in an answer', () => {
  const files = ['src/cart.ts', 'src/a/index.ts', 'src/b/index.ts', '(shop)/[id]/page.tsx', 'src/größe.py'];
  const links = (text: string) => {
    const parts = splitLocations(text, files);
    assert.equal(parts.map((part) => (typeof part === 'string' ? part : part.text)).join(''), text);
    return parts.flatMap((part) =>
      typeof part === 'string' ? [] : `${part.text} → ${part.place.file}:${part.place.line}`,
    );
  };

  it('finds paths, unique endings, columns and ranges', () => {
    assert.deepEqual(links('See src/cart.ts:12:5, (cart.ts:3-9), ./src/cart.ts#L4 and größe.py.'), [
      'src/cart.ts:12:5 → src/cart.ts:12',
      'cart.ts:3-9 → src/cart.ts:3',
      './src/cart.ts#L4 → src/cart.ts:4',
      'größe.py → src/größe.py:1',
    ]);
    assert.deepEqual(links('(shop)/[id]/page.tsx:7'), ['(shop)/[id]/page.tsx:7 → (shop)/[id]/page.tsx:7']);
  });

  it('leaves unknown and ambiguous files as text', () => {
    assert.deepEqual(links('index.ts:3, art.ts:1, other/cart.ts:2, cart.total()'), []);
  });
});
