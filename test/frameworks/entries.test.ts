import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { reviewMarkdown } from '../../src/cli/formats/markdown';
import { impactText } from '../../src/cli/text/impact';
import { ASSETS, TestProject } from '../support/project';
import { fixture } from './support';

const SHOP = `
  -- package.json --
  { "dependencies": { "express": "5" } }
  -- app.ts --
  import express from 'express';
  import { create, list, logged } from './orders';
  import { PREFIX } from './prefix';
  import { clock, stock } from './store';
  export const app = express();
  app.use(logged);
  app.get('/orders', list);
  app.post('/orders', create);
  app.get(PREFIX + '/time', (request, response) => response.json(clock()));
  app.get('/stock', (request, response) => response.json(stock()));
  -- prefix.ts --
  export const PREFIX = '/v1';
  -- orders.ts --
  import { priceOf, writeLog } from './store';
  export function list() { return priceOf(); }
  export function create() { writeLog(); return priceOf(); }
  export function logged() { writeLog(); }
  -- store.ts --
  export function priceOf() { return 1; }
  export function writeLog() {}
  export function clock() {}
  export function stock() {}
  -- client.ts --
  export const loadOrders = () => fetch('/orders');
  -- page.ts --
  import { loadOrders } from './client';
  export const render = () => loadOrders();
  -- page.test.ts --
  import { render } from './page';
  it('renders', () => render());
  -- smoke.test.ts --
  it('answers', () => fetch('http://localhost:3000/orders'));
`;

const labelsOf = ({ entries }) => entries.map(({ label }) => label);

describe('entry points', () => {
  let project: TestProject;
  before(() => void (project = new TestProject(SHOP)));
  const impactOf = (target: string, of = project) =>
    of.engine.ask('impact', { targets: [target], direction: 'dependents' });

  it('are listed at any depth, and leave no radius open', async () => {
    const impact = await project.engine.ask('impact', { targets: ['priceOf'], depth: 1 });
    const common = { kind: 'route', path: '/orders', file: 'orders.ts' };
    assert.deepEqual(impact.entries, [
      { ...common, label: 'GET /orders', method: 'GET', id: 'orders.ts#list', line: 2 },
      { ...common, label: 'POST /orders', method: 'POST', id: 'orders.ts#create', line: 3 },
    ]);
    assert.deepEqual([impact.radius.entries, impact.radius.open, impact.moreEntries], [2, false, undefined]);
    assert.match(impactText(impact), /reaches 2 routes/);
  });

  it('are a lower bound where an exposed symbol is no known route', async () => {
    const impact = await impactOf('writeLog');
    assert.deepEqual([labelsOf(impact).length, impact.moreEntries], [4, true]);
    assert.match(impactText(impact), /reaches at least 4 routes/);
    const { gaps } = await project.engine.ask('entries', { origin: { targets: ['writeLog'] } });
    assert.deepEqual(
      gaps.map(({ summary, reason }) => /`(\w+)`/.exec(reason)?.[1] ?? summary),
      ['2 routes with an anonymous handler', '2 routes with an anonymous handler', 'logged'],
    );
  });

  it('are a lower bound where a handler is also middleware, or the seed is a prefix', async () => {
    const other = new TestProject(SHOP.replace('app.use(logged)', 'app.use(list)'));
    assert.equal((await impactOf('priceOf', other)).moreEntries, true);
    assert.equal((await impactOf('PREFIX')).moreEntries, true);
  });

  it('tell inline handlers apart', async () => {
    const { entries } = await impactOf('clock');
    assert.deepEqual(
      entries.map(({ label, id, line }) => [label, id, line]),
      [['GET /v1/time', 'app.ts', 9]],
    );
  });

  it('are reached through wrappers, middleware of the route, mounts and the members of a view', async () => {
    const [express, django] = [new TestProject(fixture('express')), new TestProject(fixture('django'))];
    assert.deepEqual(labelsOf(await impactOf('signedIn', express)), ['POST /api/orders']);
    assert.deepEqual(labelsOf(await impactOf('guarded', express)), ['POST /api/orders']);
    assert.deepEqual(labelsOf(await impactOf('Books.get_queryset', django)), ['GET /desk/books/', 'POST /desk/books/']);
    assert.deepEqual(labelsOf(await impactOf('Loans.post', django)), ['POST /desk/loans/']);
    assert.equal((await impactOf('town/urls.py', django)).entries.length, 11);
  });

  it('list a request as a dependent and select its test, and go no further', async () => {
    const { nodes, testFiles } = await impactOf('list');
    const requests = nodes.filter(({ relation, channel }) => relation === 'triggers' && channel === 'http');
    assert.deepEqual(requests.map(({ id }) => id).sort(), ['client.ts#loadOrders', 'smoke.test.ts#answers']);
    assert.ok(!nodes.some(({ file }) => file === 'page.ts'));
    assert.deepEqual(testFiles, ['smoke.test.ts']);
  });

  it('are targets', async () => {
    assert.deepEqual((await impactOf('POST /orders')).seeds, ['orders.ts#create']);
    const express = new TestProject(fixture('express'));
    assert.deepEqual((await impactOf('GET /api/orders/:number', express)).seeds, ['server/orders.ts#show']);
    await assert.rejects(impactOf('PUT /orders'), /No route "PUT \/orders" is known/);
  });

  it('are in a review, its Markdown, the prompt and the tools', async () => {
    const changed = new TestProject(SHOP, { git: true });
    changed.write({
      'store.ts': ['priceOf() { return 2; }', 'writeLog() {}', 'clock() {}', 'stock() {}']
        .map((each) => `export function ${each}\n`)
        .join(''),
    });
    const change = { kind: 'workTree' } as const;
    const review = await changed.engine.ask('diff', { change });
    assert.deepEqual([labelsOf(review), review.radius.entries], [['GET /orders', 'POST /orders'], 2]);
    assert.deepEqual((await changed.engine.ask('entries', { origin: { change } })).entries, review.entries);
    assert.match(reviewMarkdown(review), /and 2 routes\n[^]*- `GET \/orders` in `orders.ts:2`/);
    assert.match(JSON.stringify(await changed.engine.ask('context', { change })), /Reaches 2 routes: `GET \/orders`/);
    for (const [name, input] of [
      ['blast_radius_diff', {}],
      ['blast_radius_impact', { targets: ['priceOf'] }],
    ] as const)
      assert.match(await changed.engine.ask('tool', { name, input }), /Reaches 2 routes\.[^]*GET \/orders orders.ts:2/);
  });

  it('are listed by the command line: all, those of a target, and those of a change', () => {
    const changed = new TestProject(SHOP, { git: true });
    const run = (...args: string[]) =>
      spawnSync(
        process.execPath,
        [path.join(ASSETS, 'cli.js'), 'entries', ...args, '--cache', changed.options.cacheFolder],
        {
          cwd: changed.root,
          encoding: 'utf8',
          env: { ...process.env, FORCE_COLOR: '', NO_COLOR: '1' },
        },
      );
    assert.equal(JSON.parse(run('--json').stdout).entries.length, 4);
    assert.equal(
      run('priceOf').stdout,
      'Routes (2)\n  GET /orders   orders.ts:2  list\n  POST /orders  orders.ts:3  create\n',
    );
    assert.equal(run('--changed').stdout, 'No entry point is reached.\n');
    changed.write({ 'prefix.ts': `export const PREFIX = '/v2';\n` });
    assert.match(run('--changed').stdout, /there may be some[^]*code that registers routes uses `PREFIX`/);
    assert.equal(run('priceOf', '--changed').status, 2);
  });

  it('are masked, and stay text', async () => {
    const token = `ghp_${'a1B2c3D4e5F6'.repeat(3)}`;
    const hostile = new TestProject({ 'a.ts': '' }, { git: true });
    hostile.write({
      'a.ts': `import express from 'express';\nfunction h() {}\nexpress().get('/hook/${token}', h).get('/\`<b>\\n# x\\u001b', h);`,
    });
    const review = await hostile.engine.ask('diff', { change: { kind: 'workTree' } });
    assert.equal(review.entries.length, 2);
    assert.doesNotMatch(JSON.stringify(review), new RegExp(token));
    for (const text of [reviewMarkdown(review), impactText(review)])
      assert.ok(!/^# x/m.test(text) && !text.includes('x\u001b'), text);
  });
});
