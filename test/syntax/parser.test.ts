import assert from 'node:assert/strict';
import path from 'node:path';
import fc from 'fast-check';
import { Language, Parser } from 'web-tree-sitter';
import type { SyntaxNode, SyntaxTree } from '../../src/syntax/node';
import { SourceParser } from '../../src/syntax/parser';
import { chooseTreeReader, cursorReader } from '../../src/syntax/tree-reader';
import { ASSETS, sharedParser } from '../support/project';

const SAMPLES = {
  typescript: `// é😀\nimport { a as b } from './a';\n@d export class C<T> extends D { x?: T = 1; /* c */ async m(p: number) { return await b?.(\`\${p}\`) } }`,
  tsx: `const View = ({ a, ...r }) => <A.B c={a} {...r}>text</A.B>;\nfor (const x of y) if (x) f(); else g(/r/);`,
  python: `@d\nclass C(B):\n    """doc"""\n    def m(self, *a, k=1):  # c\n        return [f"{x!r}" for x in a if x not in k]\n`,
  go: `package p\nimport "fmt"\ntype T struct{ a, b int }\n// c\nfunc (t *T) M(x ...int) (int, error) { fmt.Println(t.a); return 0, nil }\n`,
  java: `package p;\n@A class C<T> extends D implements I { /** c */ int m(int... a) { return new C<>() {}.n(x -> x + 1); } }`,
  rust: `use a::{b, c as d};\n/// c\nimpl<T> A for B<T> { fn m(&self) -> u8 { m!(1); match self.x { Some(y) => y, _ => 0 } } }`,
  'c-sharp': `using A;\n#if X\nnamespace N { class C : D { int P { get; set; } // c\n void M(out int a) => F<int>($"{a}"); } }\n#endif\n`,
};

function outline({ root, errors }: SyntaxTree) {
  const describe = (node: SyntaxNode): unknown => [
    [node.type, node.field, node.start, node.end, node.isNamed, node.isExtra, node.parent?.type].join(),
    node.children.map((child) => node.parts.indexOf(child)),
    node.parts.map(describe),
  ];
  return [describe(root), errors];
}

describe('SourceParser', () => {
  for (const [grammar, sample] of Object.entries(SAMPLES)) {
    it(`reads the same ${grammar} trees as a cursor, also from broken text`, async () => {
      const parser = await sharedParser();
      const reference = new Parser();
      const language = await Language.load(path.join(ASSETS, `tree-sitter-${grammar}.wasm`));
      reference.setLanguage(language);
      const cursor = cursorReader(language);
      assert.equal(await parser.readerKind(grammar), 'memory');
      const compare = async (text: string) => {
        const tree = reference.parse(text)!;
        for (const isLean of [false, true]) {
          const fromMemory = await parser.parse(grammar, text, text, isLean);
          assert.deepEqual(outline(fromMemory), outline(cursor.read(tree, text, isLean)));
        }
        tree.delete();
      };
      assert.deepEqual((await parser.parse(grammar, sample)).errors, []);
      await compare('');
      await compare(`${' '.repeat(300)}${sample}\n`.repeat(40));
      const offset = fc.nat(sample.length);
      const cuts = fc.asyncProperty(offset, offset, (a, b) => compare(sample.slice(0, a) + sample.slice(b)));
      await fc.assert(cuts, { seed: 1, numRuns: 60 });
      reference.delete();
    });
  }

  for (const [what, fill] of Object.entries({
    zeros: () => 0,
    'small leaves': () => 0x103,
    'a cycle of pointers': () => 8,
    noise: (at: number) => Math.imul(at, 0x9e3779b1) >>> 10,
  })) {
    it(`falls back on a cursor when the parser's memory reads as ${what}`, async () => {
      const expected = await (await sharedParser()).parse('python', SAMPLES.python);
      const language = await Language.load(path.join(ASSETS, 'tree-sitter-python.wasm'));
      const words = new Int32Array(2 ** 24);
      for (let at = 0; at < words.length; at++) words[at] = fill(at);
      const reader = chooseTreeReader(language, { buffer: words.buffer });
      const tree = new Parser().setLanguage(language).parse(SAMPLES.python)!;
      assert.equal(reader.kind, 'cursor');
      assert.deepEqual(outline(reader.read(tree, SAMPLES.python, false)), outline(expected));
    });
  }

  it('leaves punctuation out of a lean tree, and still reports what is missing', async () => {
    const { root, errors } = await (await sharedParser()).parse('typescript', 'f(a.b, "c";', undefined, true);
    const tokens = (node: SyntaxNode): string[] => (node.parts.length ? node.parts.flatMap(tokens) : [node.text]);
    assert.deepEqual([tokens(root), errors], [['f', 'a', 'b', ',', 'c'], [10]]);
  });

  it('parses the masked text and gives the real one', async () => {
    const { root, errors } = await (await sharedParser()).parse('typescript', 'f(@@a)', 'f(  a)');
    assert.deepEqual([root.text, errors], ['f(@@a)', []]);
  });

  it('reports where text is wrong and where a token is missing', async () => {
    const parser = await sharedParser();
    assert.deepEqual((await parser.parse('typescript', 'f(a;')).errors, [3]);
    assert.deepEqual((await parser.parse('python', 'x = 1\n)\n')).errors, [6]);
  });

  it('keeps a surrogate pair whole wherever a chunk ends', async () => {
    const parser = await sharedParser();
    for (const start of ['', 'a']) {
      assert.deepEqual((await parser.parse('python', `${start}${'𝒳'.repeat(6000)} = 1\n`)).errors, []);
    }
  });

  it('refuses nesting past its limit', async () => {
    const parser = await sharedParser();
    const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
    assert.deepEqual((await parser.parse('typescript', nested(4000))).errors, []);
    await assert.rejects(parser.parse('typescript', nested(10_000)), /nested more than 5000/);
  });

  it('refuses a file that takes too many steps, whatever it parsed before', async () => {
    const parser = await SourceParser.create(ASSETS, 10_000);
    const table = (length: number) => `x = [${'1,'.repeat(length)}]`;
    for (let round = 0; round < 2; round++) {
      await assert.rejects(parser.parse('typescript', table(1500)), /takes more than 10,000 steps/);
      assert.deepEqual((await parser.parse('typescript', table(700))).errors, []);
    }
  });

  for (const [grammar, text] of [
    ['python', `def f():\n    x = 1\n${'    # a comment in a body\n'.repeat(20_000)}    return x\n`],
    ['typescript', '/* a '.repeat(40_000)],
  ]) {
    it(`gives up on ${grammar} that takes quadratic time, and then parses the next file afresh`, async () => {
      const parser = await sharedParser();
      await assert.rejects(parser.parse(grammar, text), { name: 'UnparsableError', message: /no headway/ });
      const { root, errors } = await parser.parse(grammar, 'g(1)');
      assert.deepEqual([root.end, root.children.length, errors], [4, 1, []]);
    });
  }
});
