import assert from 'node:assert/strict';
import { NO_VALUE, special } from '../../src/facts/expressions';
import { annotationsAround } from '../../src/facts/scopes';
import { extractFile } from '../../src/languages/extract';
import { LANGUAGES } from '../../src/languages/registry';
import { StoredFacts } from '../../src/facts/codec/decoder';
import { encodeFacts } from '../../src/facts/codec/encoder';
import { FILE, OWN_FACTS } from '../../src/facts/codec/schema';
import { sharedParser } from '../support/project';

/** Every object once, in the order in which it is met, so that sharing and cycles are compared too. */
function flatten(file) {
  const numbers = new Map<object, number>([[file, 0]]);
  const queue = [Object.fromEntries(Object.keys({ ...FILE, ...OWN_FACTS }).map((key) => [key, file[key]]))];
  const show = (value) => {
    if (Array.isArray(value) || value instanceof Map) return [...value].map(show);
    if (typeof value !== 'object') return value;
    if (!numbers.has(value)) numbers.set(value, queue.push(value) - 1);
    return `@${numbers.get(value)}`;
  };
  const rows: unknown[] = [];
  for (const object of queue) {
    const entries = Object.entries(object).filter(([, value]) => value !== undefined);
    rows.push(
      Object.fromEntries(
        entries
          .sort(([a], [b]) => (a < b ? -1 : 1))
          .map(([key, value]) => [key, key === 'test' ? value.kind : show(value)]),
      ),
    );
  }
  return rows;
}

const factsOf = async (path: string, text: string) => extractFile(await sharedParser(), path, text);

describe('stored facts', () => {
  for (const { id, prelude } of LANGUAGES) {
    it(`equal those of the ${id} prelude`, async () => {
      const facts = await factsOf(prelude.path, prelude.text);
      assert.deepEqual(flatten(new StoredFacts(encodeFacts(facts))), flatten(facts));
    });
  }

  it('keep code, odd text and negative positions', async () => {
    const text = `class É { is(): this is É { return eval('\\0'); } "\ud800"() {} }
      export function f(x: É, g) { if (x.is()) return g[x.name](() => x, ...[1]); }`;
    const facts = await factsOf('ü #/a.ts', text);
    assert.deepEqual(flatten(new StoredFacts(encodeFacts(facts))), flatten(facts));
  });

  const WITH_CONTENT = {
    'a.ts': 'class A { @Get(`/a/${id}`, { by: ["x", ...y] }) f(@Body() b) {} }',
    'a.py': '@route(f"/a/{id}", by={"x": ["y"], **z})\ndef f(): pass',
    'A.java': 'class A { @Get(path = {"/a" + B}) static final String B = "b" + C; }',
    'A.kt': 'class A(@Get(path = ["/a/$B"]) val b: B) { val c = b.let { d.e(f = 1) { it } } }',
    'A.cs': 'class A { [Get($"/a/{B}", By = new[] { "x" })] object b = new B { C = "c" }; }',
    'a.go': 'package a\ntype A struct { B int `json:"b"` }\nvar a A = A{B: "b" + c}',
    'a.rs': '#[get("/a", by = ["x"])] const A: B = B { c: format!("{d}/e") };',
  };
  for (const [path, text] of Object.entries(WITH_CONTENT)) {
    it(`keep the literals and annotations of ${path}`, async () => {
      const facts = await factsOf(path, text);
      const stored = new StoredFacts(encodeFacts(facts));
      assert.deepEqual(flatten(stored), flatten(facts));
      const [{ call }] = stored.symbols.flatMap(annotationsAround);
      assert.match((call.args[0].items?.[0] ?? call.args[0]).text, /^(\/a\/?|b)$/);
    });
  }

  it('give equal references after a trim, which point at the same scopes', async () => {
    const stored = new StoredFacts(encodeFacts(await factsOf('a.py', 'def f(): pass\nf()')));
    const before = flatten(stored);
    stored.trim();
    assert.deepEqual(flatten(stored), before);
    assert.equal(stored.references[0].expression.callee.scope, stored.scope);
  });

  it('take a depth that no stack would', async () => {
    const facts = await factsOf('a.py', 'x = 1');
    let value = NO_VALUE;
    for (let i = 0; i < 200_000; i++) value = special('add', value);
    facts.scope.names.get('x')![0].value = value;
    let depth = 0;
    let link = new StoredFacts(encodeFacts(facts)).scope.names.get('x')![0].value;
    for (; link.kind === 'special'; link = link.operands[0]) depth++;
    assert.equal(depth, 200_000);
  });
});
