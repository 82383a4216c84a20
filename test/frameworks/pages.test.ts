import assert from 'node:assert/strict';
import { excludedBy, fromSlots, fromDollars, NESTINGS } from '../../src/frameworks/pages/file-keys';
import { TestProject } from '../support/project';
import { fixture } from './support';

async function reached(files: Record<string, string>, target: string) {
  const { entries, radius } = await new TestProject(files).engine.ask('impact', { targets: [target] });
  return { labels: entries.map(({ label }) => label), isOpen: radius.open };
}

describe('the name of a file', () => {
  it('gives the path of a router that writes brackets', () => {
    assert.deepEqual(fromSlots('(a)/@b/c/[d]-[e=int]/[...f]'), ['/c/{d}-{e}/{*f}']);
    assert.deepEqual(fromSlots('[[a]]/[x+2e]known/%5Fb'), ['/.known/_b', '/{a}/.known/_b']);
    assert.deepEqual(['a/b/(.)c', 'a/b/(..)(..)c', 'a/b/(...)c'].flatMap(fromSlots), ['/a/b/c', '/c', '/c']);
  });

  it('gives the path of a router that writes dollars, or none for a layout alone', () => {
    const paths = (name: string) => fromDollars(NESTINGS.plus(name));
    assert.deepEqual(paths('_in+/o.$org.teams._index'), ['/o/{org}/teams']);
    assert.deepEqual(paths('_in+/[__pdf]+/a_.$'), ['/__pdf/a/{*rest}']);
    assert.deepEqual(['a+/_layout', 'a.b/route', 'a+/index', '_in+/_layout'].map(paths), [
      ['/a'],
      ['/a/b'],
      ['/a'],
      [],
    ]);
  });
});

describe('a page', () => {
  it('is reached by its layout, which leaves no radius open', async () => {
    assert.deepEqual(await reached(fixture('next'), 'Loading'), { labels: ['/shop/items/{id}'], isOpen: false });
  });

  it('is reached by the list of a table that holds it, and by a guard above it', async () => {
    assert.deepEqual((await reached(fixture('angular-router'), 'barge-routes.ts#default')).labels, ['/barges/{rest}']);
    assert.deepEqual((await reached(fixture('angular-router'), 'signedIn')).labels, ['/locks/{id}']);
  });

  it('has a path that is known in part where the configuration computes a prefix', async () => {
    const files = { ...fixture('next'), 'site/next.config.js': 'module.exports = { basePath: find() };' };
    assert.deepEqual((await reached(files, 'Loading')).labels, ['…/items/{id}']);
  });

  it('is not reached by middleware whose matcher leaves it out', async () => {
    const middleware = "export function middleware() {}\nexport const config = { matcher: '/((?!api|docs|i).*)' };";
    const files = { ...fixture('next'), 'site/src/middleware.ts': middleware };
    const { labels } = await reached(files, 'site/src/middleware.ts#middleware');
    assert.deepEqual(labels, ['GET /shop/robots.txt', '/shop', '/shop/help', '/shop/help/more']);
    assert.deepEqual(excludedBy('/((?!_next|a.b|api(?!/x)).*)'), ['/_next']);
  });
});
