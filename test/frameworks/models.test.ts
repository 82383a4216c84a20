// Each folder in fixtures/ is a small application. Its expected.txt lists all its routes, `triggers` edges and wrappers,
// so a false one fails as a missing one does.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { HOLE, keysOf } from '../../src/frameworks/keys';
import { allFrameworks } from '../../src/frameworks/registry';
import { frameworkSchema } from '../../src/frameworks/schema';
import { snapshotOf } from '../support/project';
import { contractUsesIn, fixture, FIXTURES, procedureUsesIn, routesIn, triggersIn } from './support';
import { wrappersIn } from './wrapping';

describe('the models of frameworks', () => {
  it('fit the schema', () => {
    for (const framework of allFrameworks()) assert.deepEqual(frameworkSchema.parse(framework), framework);
  });

  it('do not fit it with a misspelt selector or action, or with two triggers', () => {
    const fits = (rule) => frameworkSchema.safeParse({ ...allFrameworks()[0], rules: [rule] }).success;
    assert.ok(fits({ call: 'a', requests: { key: 'arg0.url|url=' } }));
    assert.ok(!fits({ call: 'a', requests: { key: 'argument0' } }));
    assert.ok(!fits({ call: 'a', request: { key: 'arg0' } }));
    assert.ok(!fits({ call: 'a', annotation: 'b', requests: { key: 'arg0' } }));
  });

  for (const name of fs.readdirSync(FIXTURES)) {
    it(`give exactly the routes and requests of the fixture ${name}`, async () => {
      const { 'expected.txt': expected, ...files } = fixture(name);
      const snapshot = await snapshotOf(files);
      assert.deepEqual(snapshot.skipped, []);
      assert.deepEqual(
        [
          ...routesIn(snapshot),
          ...triggersIn(snapshot),
          ...wrappersIn(snapshot),
          ...procedureUsesIn(snapshot),
          ...contractUsesIn(snapshot),
        ].sort(),
        expected.split(/\r?\n/).filter(Boolean).sort(),
      );
    });
  }

  it('give no rows where no framework is used', async () => {
    const snapshot = await snapshotOf(`
      -- a.ts --
      import { Router } from 'another';
      Router().get('/a', () => {});
      export const set = (app) => app.setGlobalPrefix('api');
      -- a.py --
      ROOT_URLCONF = "a"
      urlpatterns = []
    `);
    assert.deepEqual(
      snapshot.files().flatMap(({ rows = [] }) => rows.filter(({ channel }) => channel === 'http')),
      [],
    );
  });
});

describe('a prefix that is not known', () => {
  const nest = async (main: string, routes = '[]') =>
    routesIn(
      await snapshotOf(`
        -- main.ts --
        import { Controller, Get, Module } from '@nestjs/common';
        import { NestFactory, RouterModule } from '@nestjs/core';
        @Controller('a') class A { @Get() list() {} }
        @Module({ controllers: [A], imports: [RouterModule.register(${routes})] }) class Root {}
        function pick() { return [Root][0]; }
        async function start() { const app = await NestFactory.create(Root); ${main} }
      `),
    ).map((route) => route.replace(/ \(.*| {2}.*/, ''));

  it('is shown as a hole in NestJS', async () => {
    assert.deepEqual(await nest(''), ['GET /a']);
    assert.deepEqual(await nest(`app.setGlobalPrefix('api')`), ['GET /api/a']);
    assert.deepEqual(await nest(`app.setGlobalPrefix(process.env.PREFIX)`), ['GET …/a']);
    assert.deepEqual(await nest(`app.setGlobalPrefix('api', { exclude: ['a'] })`), ['GET /a']);
    assert.deepEqual(await nest(`app.setGlobalPrefix('api'); app.enableVersioning()`), ['GET /api/a']);
    assert.deepEqual(await nest('', 'loadRoutes()'), ['GET …/a']);
    assert.deepEqual(await nest('', `[{ path: 'b', module: pick() }]`), ['GET …/a']);
    const second = `app.setGlobalPrefix('api'); } function other() { NestFactory.create(Root);`;
    assert.deepEqual(await nest(second), ['GET …/a']);
  });

  it('is shown as a hole where the workspace wraps what gives the prefix', async () => {
    const application = `
        import { Get, Module } from '@nestjs/common';
        import { NestFactory } from '@nestjs/core';
        @Controller('a') class A { @Get('b') list() {} }
        @Module({ controllers: [A] }) class Root {}
        NestFactory.create(Root);`;
    const projects = [
      { 'main.ts': `const Controller = (path) => (target) => target;${application}` },
      {
        'api/package.json': '{}',
        'api/main.ts': `import { Controller } from '@nestjs/common';${application}`,
        'set-up/package.json': '{ "dependencies": { "@nestjs/core": "11" } }',
        'set-up/index.js': `export const setUp = (app) => app.setGlobalPrefix('api');`,
      },
      `-- main.py --
from fastapi import APIRouter, FastAPI
class Versioned(APIRouter):
    def __init__(self):
        super().__init__(prefix="/v1")
app = FastAPI()
router = Versioned()
app.include_router(router)
@router.get("/c")
def c(): ...`,
      `-- settings.py --
import django
ROOT_URLCONF = "urls"
-- urls.py --
from django.contrib import admin
from django.urls import path
urlpatterns = [path("admin/", admin.site.urls)]`,
    ];
    const paths = [];
    for (const files of projects) paths.push(...routesIn(await snapshotOf(files)).map((route) => route.split(' ')[1]));
    assert.deepEqual(paths, ['…/b', '…/a/b', '…/c', '/admin/…']);
  });

  it('is shown as a hole for a computed mount, a cycle, and namesakes in two blocks', async () => {
    const snapshot = await snapshotOf(`
      -- app.ts --
      import express, { Router } from 'express';
      function h() {}
      const app = express(), a = Router(), b = Router(), c = Router();
      app.use(process.env.BASE, a.get('/a', h));
      b.use('/x', c.get('/c', h)); c.use('/y', b);
      { const r = Router(); r.get('/mounted', h); app.use('/m', r); }
      { const r = Router(); r.get('/loose', h); }
    `);
    assert.deepEqual(
      routesIn(snapshot).map((route) => route.split(' ')[1]),
      ['/m/mounted', '…/a', '…/c', '…/loose'],
    );
  });
});

describe('keys', () => {
  const cases = [
    ['regex', String.raw`^a/(\d+)/(?P<rest>.*)$`, 'a/{arg}/{*rest}'],
    ['regex', String.raw`^robots\.txt$`, 'robots.txt'],
    ['regex', String.raw`^a/(?P<b>[^/]+)/?$`, 'a/{b}'],
    ['regex', String.raw`^ab?/$`, `a${HOLE}`],
    ['regex', '^a/.*', 'a/{*rest}'],
    ['colons', '/a/:id{[0-9]+}', '/a/{id}'],
    ['regex', '^a$|^b$', HOLE],
    ['colons', String.raw`a/:id(\d+)/`, '/a/{id}'],
    ['colons', '/a/:id?', `/a${HOLE}`],
    ['colons', '/a{/:id}', `/a${HOLE}`],
    ['colons', '/ab?c/d', `/${HOLE}/d`],
  ] as const;
  for (const [syntax, written, key] of cases)
    it(`reads ${written}`, () => assert.deepEqual(keysOf([[written]], syntax), { keys: [key] }));

  it('reads an optional group as two keys', () =>
    assert.deepEqual(keysOf([['^a(?:/(?P<b>.+))?/?$']], 'regex'), { keys: ['a', 'a/{*b}'] }));
});
