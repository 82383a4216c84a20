import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { Request } from '../../src/engine/api';
import { diagramOf } from '../../src/view/formats/diagram';
import { toMermaid, withinMermaidLimits } from '../../src/view/formats/mermaid';
import { ASSETS, openDatabase, temporaryFolder, TestProject } from '../support/project';
import { HOSTILE, HOSTILE_PROJECT, hubProject, SHOP } from './projects';

describe('export', () => {
  let shop: TestProject;
  before(() => (shop = new TestProject(SHOP)));

  const text = async ({ engine }: TestProject, request: Request<'export'>) =>
    Buffer.from(await engine.ask('export', request)).toString();
  const records = async (request: Partial<Request<'export'>> = {}) =>
    (await text(shop, { format: 'jsonl', ...request }))
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));

  it('writes sorted symbols, then sorted edges', async () => {
    const lines = (await text(shop, { format: 'jsonl' })).split('\n');
    assert.ok(
      lines.includes(
        '{"type":"symbol","id":"src/cart.ts#Cart.total","kind":"method","name":"total","file":"src/cart.ts","line":3,"startLine":3,"endLine":3}',
      ),
    );
    assert.ok(
      lines.includes(
        '{"type":"edge","kind":"calls","from":"src/checkout.ts#pay","to":"src/cart.ts#Cart.total","confidence":"exact","sites":[{"line":2,"column":47}]}',
      ),
    );
    const keys = (await records()).map((each) =>
      each.type === 'symbol' ? `1 ${each.id}` : `2 ${each.from}\0${each.to}\0${each.kind}`,
    );
    assert.deepEqual(keys, keys.toSorted());
  });

  it('adds possible edges only on request', async () => {
    const possible = async (request = {}) =>
      (await records(request)).filter((each) => each.confidence === 'possible').map(({ from, to }) => [from, to]);
    assert.deepEqual(await possible(), []);
    assert.deepEqual(await possible({ possible: true }), [['src/legacy.ts#sum', 'src/cart.ts#Cart.total']]);
  });

  it('holds one blast radius alone when given a target', async () => {
    const found = await records({ targets: ['round'], depth: 1 });
    assert.deepEqual(
      found.map((each) => each.name ?? each.kind),
      ['total', 'clamp', 'round', 'calls', 'calls'],
    );
  });

  it('writes a database that plain SQL can query', async () => {
    const database = await openDatabase((await shop.engine.ask('export', { format: 'sqlite' })) as Uint8Array);
    const [{ values }] = database.exec("SELECT from_id FROM named_edges WHERE kind = 'calls' AND to_id LIKE '%#pay'");
    database.close();
    assert.deepEqual(values, [['src/routes.ts#postOrder']]);
  });

  it('keeps names as text in Mermaid and DOT', async () => {
    const hostile = new TestProject(HOSTILE_PROJECT);
    const mermaid = await text(hostile, { format: 'mermaid' });
    const labels = Array.from(mermaid.matchAll(/\["(.*)"\]/g), (match) => match[1]);
    for (const label of labels) assert.match(label, /^([a-zA-Z0-9 .,/-]|#\d+;)+$/);
    assert.ok(labels.some((label) => label.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code)) === HOSTILE));
    const dot = await text(hostile, { format: 'dot' });
    assert.ok(dot.includes(String.raw`\"q\" ]] --> ${'`tick`'} __bold__ &amp;amp; \\N"`), dot);
  });

  it('cuts a diagram to what Mermaid draws, keeps it connected, and says what is left out', async () => {
    const impact = await new TestProject(hubProject(700)).engine.ask('impact', { targets: ['src/hub.ts#hub'] });
    const diagram = withinMermaidLimits((most) => diagramOf(impact, most));
    assert.ok(diagram.edges.length <= 500 && toMermaid(diagram).length <= 50_000);
    assert.equal(diagram.edges.length, diagram.nodes.length - 1);
    assert.equal(diagram.note, `${impact.total + 1 - diagram.nodes.length} more not shown`);
  });

  it('masks credentials in the source lines of a page', async () => {
    const project = new TestProject({
      'a.ts': 'export function use(password = "hunter2-hunter2") {}\nuse({ password: "hunter2-hunter2" });\n',
    });
    const html = await text(project, { format: 'html', targets: ['use'] });
    assert.ok(html.includes('use({ password:') && !html.includes('hunter2'));
  });

  it('masks a line of configuration in a page, where a value needs no quotes', async () => {
    const project = new TestProject({
      'a.ts': 'export function migrateAccounts() {}\n',
      'run.sh': 'migrateAccounts --password=hunter2\n',
    });
    const html = await text(project, { format: 'html', targets: ['migrateAccounts'] });
    assert.ok(html.includes('migrateAccounts --password=') && !html.includes('hunter2'));
  });

  it('says in a diagram that the answer has gaps', async () => {
    for (const format of ['mermaid', 'dot', 'graphml'] as const) {
      assert.match(await text(shop, { format, targets: ['Cart.total'] }), /1 gap, so this may be incomplete/);
    }
  });

  it('takes the format from the name of the file, and names a file that it cannot write', () => {
    const run = (out: string) =>
      spawnSync(
        process.execPath,
        [path.join(ASSETS, 'cli.js'), 'export', 'pay', '--out', out, '--root', shop.root, '--cache', temporaryFolder()],
        { encoding: 'utf8' },
      );
    const file = path.join(temporaryFolder(), 'pay.dot');
    assert.equal(run(file).status, 0);
    assert.match(fs.readFileSync(file, 'utf8'), /^digraph/);
    const failed = run(path.join(file, 'below.dot'));
    assert.equal(failed.status, 2);
    assert.match(failed.stderr, /Could not write .*below\.dot/);
  });
});
