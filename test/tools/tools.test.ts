import assert from 'node:assert/strict';
import { TOOLS } from '../../src/tools/table';
import { loadTokenizer } from '../../src/prompts/tokens';
import { ASSETS, TestProject } from '../support/project';

const SHOP = `
  -- src/cart.ts --
  export class Cart {
    total(rate: number) {
      return rate;
    }
    clear() {}
  }
  export function alone() {}
  -- src/pay.ts --
  import { Cart } from './cart';
  export function pay(cart: Cart) {
    cart.total(1);
    cart.clear();
  }
  export class Gift extends Cart {
    total(rate: number) {
      return 0;
    }
  }
  -- src/loose.js --
  export const guess = (thing) => thing.total(2);
`;

function run({ engine }: TestProject, name: string, input?: unknown) {
  return TOOLS.find((tool) => tool.name === `blast_radius_${name}`)!.run(engine.ask.bind(engine), input);
}

describe('the tools', () => {
  let shop: TestProject;
  before(() => void (shop = new TestProject(SHOP)));

  it('are four to eight, and name only each other', () => {
    const names: string[] = TOOLS.map(({ name }) => name);
    assert.ok(names.length >= 4 && names.length <= 8);
    for (const [name] of JSON.stringify(TOOLS).matchAll(/blast_radius_\w+/g)) assert.ok(names.includes(name), name);
  });

  it('list the steps of a flow that rests on a guess as possible ones', async () => {
    const project = new TestProject({
      'a.js':
        'function secret() {}\nclass A { take(v) { console.log(v); } }\nexport const f = (x) => x.take(secret());',
    });
    const text = await run(project, 'flow', { source: 'secret', sink: 'io:log' });
    assert.match(text, /^UNKNOWN[^]*# Possible steps[^]*a\.js:2 A\.take: [^]*# Gaps/);
    assert.doesNotMatch(text, /# Steps/);
    assert.match(text, /^UNKNOWN.*\n+Check first: a\.js:\d[^]*\{"flow":\{"checked":/);
  });

  it('list calls and overrides with their code, and an unbound call as a gap', async () => {
    const text = await run(shop, 'impact', { targets: ['Cart.total'] });
    assert.match(text, /src\/pay\.ts\n {2}3 pay: cart\.total\(1\);\n {2}7 Gift\.total \(overrides\): total/);
    assert.match(text, /1 gap: this answer may be incomplete[^]*## Gaps[^]*src\/loose\.js:1 .*thing\.total\(2\)/);
    assert.match(await run(shop, 'impact', { targets: ['Cart.total'], possible: true }), /1 guess \(possible\)/);
  });

  it('list the use of every member of a class', async () => {
    assert.match(await run(shop, 'impact', { targets: ['Cart'] }), /## Targets \(1\)[^]* {2}3 pay: .*\n {2}4 pay: /);
  });

  it('say "no dependents" and "no path" only without gaps', async () => {
    assert.match(await run(shop, 'impact', { targets: ['alone'] }), /No gaps\.\nNo dependents\./);
    const mentioned = new TestProject({ 'a.ts': 'export function standAlone() {}', 'b.lua': 'standAlone()' });
    assert.match(await run(mentioned, 'impact', { targets: ['standAlone'] }), /at least its own file[^]*b\.lua/);
    assert.match(await run(shop, 'path', { from: 'pay', to: 'alone' }), /^NO_PATH/);
    assert.match(await run(shop, 'path', { from: 'guess', to: 'Cart.total' }), /^UNKNOWN[^]*src\/loose\.js:1/);
  });

  it('list dependencies, and what a file declares', async () => {
    assert.match(await run(shop, 'impact', { targets: ['pay'], direction: 'dependencies' }), /cart\.ts:5 Cart\.clear/);
    assert.match(await run(shop, 'search', { query: './src/cart.ts' }), /## Declarations \(4\)/);
    assert.match(await run(shop, 'search', { query: 'total', limit: 1 }), /there are more[^]*## Matches \(1\)/);
  });

  it('show what a change broke, and the files that they could not read', async () => {
    const project = new TestProject(SHOP, { git: true });
    assert.match(await run(project, 'diff'), /^No code changed/);
    project.write({
      'src/cart.ts': 'export class Cart {\n  total(rate: number, tax: number) {}\n}\n',
      'x.lua': 'x = 1',
    });
    const text = await run(project, 'diff', { base: '', staged: false, commit: null });
    assert.match(text, /The change breaks \d uses[^]*## Broken uses[^#]*src\/pay\.ts:4/);
    assert.match(
      text,
      /Cart\.total: breaks 1 use; signature.*was: total\(rate: number\); now: total\(rate: number, tax: number\)/,
    );
    for (const name of ['diff', 'tests', 'context']) assert.match(await run(project, name), /# Gaps[^]*x\.lua/);
  });

  it('name what is wrong with an input', async () => {
    const cases: [string, unknown, RegExp][] = [
      ['impact', { target: 'pay' }, /targets: .*\n.*"target"\nThis tool takes: targets, direction/],
      ['impact', { targets: [] }, /Name a target/],
      ['impact', { targets: ['pay'], depth: 11 }, /^depth: /],
      ['impact', { targets: ['pay'], budget: 1 }, /^budget: /],
      ['impact', { targets: ['../elsewhere.ts'] }, /outside the root/],
      ['search', 'pay', /expected object/],
      ['diff', { staged: true, base: 'main' }, /one of staged, base and commit/],
      ['tests', { targets: ['pay'], staged: true }, /targets or staged, not both/],
    ];
    for (const [name, input, message] of cases) {
      await assert.rejects(run(shop, name, input), { name: 'UserError', message });
    }
  });

  it('mask credentials, and keep source inside its fence', async () => {
    const source = "export function log(x: unknown) {}\nlog({ password: 'hunter22', note: '```' });\n";
    const text = await run(new TestProject({ 'a.ts': source }), 'impact', { targets: ['log'] });
    assert.match(text, /\n````\na\.ts\n {2}2 top level: log\(\{ password: '\[masked\]', note: '```' \}\);\n````/);
  });

  describe('on a hub', () => {
    const FILES = 120;
    let hub: TestProject;
    before(() => {
      hub = new TestProject({ 'hub.ts': 'export class Hub {\n  send(x: number) {}\n}\n' }, { git: true });
      for (let n = 0; n < FILES; n++) {
        const body = `export function user${n}(hub: Hub, other) {\n  hub.send(${n});\n  other.send();\n}\n`;
        hub.write({ [`users/u${n}.ts`]: `import { Hub } from '../hub';\n${body}` });
      }
      hub.commit();
      hub.write({ 'hub.ts': 'export class Hub {\n  send(x: number, y: number) {}\n}\n' });
    });
    const uses = async (budget: number) =>
      /## Direct uses[^#]*/.exec(await run(hub, 'impact', { targets: ['send'], budget }))![0];

    it('shorten a list before they cut it, and count what they cut', async () => {
      assert.equal((await uses(20_000)).match(/hub\.send/g)!.length, FILES);
      assert.equal((await uses(1250)).match(/^users\/u\d+\.ts:3$/gm)!.length, FILES);
      const cut = await uses(500);
      assert.equal(cut.match(/^users/gm)!.length + Number(/(\d+) more did not fit/.exec(cut)![1]), FILES);
    });

    it('keep to every budget, and to their gaps', async () => {
      const count = loadTokenizer(ASSETS);
      const inputs = {
        impact: { targets: ['send'], direction: 'both', possible: true },
        diff: {},
        context: { targets: ['send'] },
        rank: { limit: 500 },
        search: { query: 'user', limit: 500 },
      };
      for (const [name, input] of Object.entries(inputs)) {
        for (const budget of [500, 777, 1300, 2900]) {
          const text = await run(hub, name, { ...input, budget });
          assert.ok(count(text) <= budget, `${name} took ${count(text)} of ${budget}`);
          if (name !== 'rank' && name !== 'search') assert.match(text, /# Gaps/);
        }
      }
    });
  });
});
