import assert from 'node:assert/strict';
import { Shop, FILE } from '../card/shop';
import { TestProject } from '../support/project';

const APP = {
  'app.ts': `import express from 'express';
export function price() { return 1; }
function list() { price(); }
function create() { price(); }
function health() {}
express().get('/api/orders', list).post('/api/orders', create).get('/health', health);
`,
};

describe('entry points', () => {
  it('are found by the words of their label, which is a target', async () => {
    const { engine } = new TestProject(APP);
    const labels = async (text) => (await engine.ask('searchEntries', { text })).map(({ label }) => label);
    assert.deepEqual(await labels('orders'), ['GET /api/orders', 'POST /api/orders']);
    assert.deepEqual(await labels('post /api'), ['POST /api/orders']);
    assert.deepEqual(await labels(''), []);
    assert.match(await engine.ask('tool', { name: 'blast_radius_search', input: { query: '/hea' } }), /GET \/health/);
  });

  it('are named on the card, and leave it with their routes', async () => {
    const shop = new Shop(APP);
    const card = await shop.draft('price');
    assert.match(card, /Entry points \(2 routes\): `GET \/api\/orders`, `POST \/api\/orders`\./);
    shop.write({ [FILE]: card });
    assert.equal(await shop.draft(), card);
    shop.write({ 'app.ts': 'export function price() { return 1; }\n' });
    assert.doesNotMatch(await shop.draft(), /Entry points|orders`\./);
  });
});
