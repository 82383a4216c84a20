// What wraps a route. The fixtures show which wrappers each framework gives; these tests show what follows from them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { MAX_IN_LINE } from '../../src/indexing/joins/routes/wrapping';
import { openDatabase, snapshotOf, TestProject } from '../support/project';
import { fixture, routesIn } from './support';
import { wrappersIn } from './wrapping';

const express = (code: string) => ({
  'app.ts': `import express, { Router } from 'express';
    function list() {}
    function guard(request, response, next) {}
    const app = express();
    ${code}`,
});
const labelsIn = async (files) => routesIn(await snapshotOf(files)).map((route) => route.replace(/ {2}.*/, ''));
const reached = async (files, target: string) => {
  const { entries } = await new TestProject(files).engine.ask('entries', { origin: { targets: [target] } });
  return entries.map(({ label }) => label);
};

describe("Django's middleware", () => {
  it('does not run for the consumers of Channels', async () => {
    const files = {
      'town/__init__.py': '',
      'town/settings.py': 'import django\nROOT_URLCONF = "town.urls"\nMIDDLEWARE = ["town.urls.timed"]\n',
      'town/urls.py': `from channels.generic.websocket import WebsocketConsumer
from channels.routing import URLRouter
from django.urls import path
def timed(get_response): ...
def hours(request): ...
class Live(WebsocketConsumer): ...
urlpatterns = [path("hours/", hours)]
sockets = URLRouter([path("live/", Live.as_asgi())])
`,
    };
    assert.deepEqual(await reached(files, 'timed'), ['ANY /hours/']);
    assert.equal((await reached(files, 'Live')).length, 1);
  });
});

describe('the order of middleware', () => {
  const cases: [code: string, runs: boolean][] = [
    [`app.get('/a', list); app.use(guard);`, false],
    [`app.get('/a', list).use(guard);`, false],
    [`app.use(guard); app.get('/a', list);`, true],
    [`for (const key of keys) { app.get('/a', list); app.use(guard); }`, true],
    [`later(() => app.get('/a', list)); app.use(guard);`, true],
    [`function add() { app.get('/a', list); } app.use(guard); add();`, true],
    [`app.get('/a', list); function add(other) { other.use(guard); }`, true],
    [`function add(other) { other.use(guard); } app.get('/a', list); add(app);`, false],
    [`app.all('/a/*rest', guard); app.get('/a/b', list);`, true],
    [`app.all('/a', guard); app.get('/a/b', list);`, false],
    [`app.use('/ab', guard); app.get('/a', list);`, false],
    [`app.use('/admin', guard); app.get('/:page', list);`, true],
    [`app.use(process.env.BASE, guard); app.get('/a', list);`, true],
    [`app.use('/admin', guard); Router().get('/a', list);`, true],
    [`const other = express(); other.use(guard); app.get('/a', list);`, false],
  ];
  for (const [code, runs] of cases) {
    it(`${runs ? 'lets it run' : 'keeps it away'}: ${code}`, async () => {
      assert.equal(wrappersIn(await snapshotOf(express(code))).includes('app.ts#list in guard'), runs);
    });
  }
});

describe('a change to a wrapper', () => {
  it('reaches only the inline routes below it', async () => {
    const code = `app.get('/open', () => {}); app.use(guard); app.get('/closed', () => {});`;
    assert.deepEqual(await reached(express(code), 'guard'), ['GET /closed']);
  });

  it('reaches routes through a composed decorator, a strategy and an alias', async () => {
    const nest = fixture('nestjs-guards');
    assert.deepEqual(await reached(nest, 'Staff.canActivate'), ['GET /api/v4/admin/stats']);
    assert.deepEqual(await reached(nest, 'Tokens.validate'), ['POST /api/v2/notes', 'POST /api/v3/notes']);
    assert.deepEqual(await reached(fixture('fastapi-dependencies'), 'deps.py#session'), ['GET /items/']);
  });

  it('reaches a view that picks its permission in code, and no other', async () => {
    const files = fixture('rest-framework');
    const picked = 'class Fines(generics.ListCreateAPIView):\n    def get_permissions(self):\n        return [Late()]';
    files['views.py'] = files['views.py']
      .replace('class Fines(generics.ListCreateAPIView): ...', picked)
      .replace('import LoanSerializer', 'import Late, LoanSerializer');
    files['policies.py'] +=
      'class Late(permissions.BasePermission):\n    def has_permission(self, request, view): ...\n';
    const origin = { targets: ['Late.has_permission'] };
    const { entries, gaps } = await new TestProject(files).engine.ask('entries', { origin });
    assert.deepEqual(
      entries.map(({ label }) => label),
      ['GET /api/fines/', 'POST /api/fines/'],
    );
    assert.deepEqual(
      gaps.filter(({ file }) => file === 'policies.py'),
      [],
    );
  });

  it('leaves the radius open if it may answer requests that no route is known for', async () => {
    const radiusOf = async (files, target: string) =>
      (await new TestProject(files).engine.ask('impact', { targets: [target] })).radius;
    assert.ok((await radiusOf(express(`app.use(guard); app.get('/a', list);`), 'guard')).open);
    assert.ok((await radiusOf(fixture('rest-framework'), 'Audit.__call__')).open);
  });
});

describe('the edge from a handler to its wrapper', () => {
  it('is saved in the cache, with the name of the handler as its site', async () => {
    const { engine, options, log } = new TestProject(express(`app.use(guard); app.get('/a', list);`));
    await engine.ask('entries', {});
    await engine.dispose();
    assert.deepEqual(log, []);
    const database = await openDatabase(fs.readFileSync(`${options.cacheFolder}/blast-radius.sqlite`));
    const [{ values }] = database.exec("SELECT to_id, sites FROM named_edges WHERE from_id = 'app.ts#list'");
    assert.deepEqual(values, [['app.ts#guard', '[[2,14]]']]);
    database.close();
  });
});

describe('many routes with middleware of their own', () => {
  const edgesFor = async (count: number, key: (n: number) => string) => {
    const lines = Array.from(
      { length: count },
      (_, n) =>
        `function m${n}(a, b, c) {} function h${n}() {} app.use('${key(n)}', m${n}); app.get('/api/p${n}', h${n});`,
    );
    return wrappersIn(await snapshotOf(express(lines.join('\n')))).flatMap((line) => line.split(', ')).length;
  };

  it('have one edge each', async () => assert.equal(await edgesFor(300, (n) => `/api/p${n}`), 300));

  it('have none past the limit for one path', async () =>
    assert.equal(await edgesFor(MAX_IN_LINE + 1, () => '/api'), 0));
});

describe('a condition', () => {
  const nest = (main: string) => ({
    'main.ts': `import { Controller, Get, Module, VersioningType } from '@nestjs/common';
      import { NestFactory, RouterModule } from '@nestjs/core';
      @Controller('a') class A { @Get() list() {} }
      @Module({ controllers: [A] }) class Root {}
      async function start() { ${main.replace('CREATE', 'const app = await NestFactory.create(Root)')} }`,
  });
  const PARTIAL = 'GET …/a (path known in part)';
  const cases = [
    [`CREATE; if (on) app.setGlobalPrefix('api');`, [PARTIAL]],
    [`CREATE; on && app.setGlobalPrefix('api');`, [PARTIAL]],
    [`CREATE; if (off) return; app.setGlobalPrefix('api');`, [PARTIAL]],
    [`CREATE; if (on) app.enableVersioning({ defaultVersion: '1' });`, [PARTIAL]],
    [`if (on) { CREATE; app.setGlobalPrefix('api'); }`, ['GET /api/a']],
    [
      `CREATE; if (on) RouterModule.register([{ path: 'b', module: Root }]);`,
      ['GET /a (under a condition)', 'GET /b/a (under a condition)'],
    ],
    [`CREATE; app.enableVersioning({ type: VersioningType.HEADER, defaultVersion: '1' });`, ['GET /a']],
    [`CREATE; app.enableVersioning({ type: pick(), defaultVersion: '1' });`, [PARTIAL]],
    [`CREATE; app.setGlobalPrefix('api', { exclude: [load()] });`, ['GET /api/a (by default)']],
  ] as const;
  for (const [main, labels] of cases)
    it(`gives ${labels.join(' and ')} for ${main}`, async () => assert.deepEqual(await labelsIn(nest(main)), labels));

  it('marks both paths of a router that is mounted in either branch', async () => {
    const code = `const a = Router().get('/a', list); if (on) app.use('/x', a); else app.use('/y', a);`;
    assert.deepEqual(await labelsIn(express(code)), ['GET /x/a (under a condition)', 'GET /y/a (under a condition)']);
  });
});
