// Code that a framework runs, where a careless answer would be closed and would name no entry point.
import assert from 'node:assert/strict';
import { brokenIn, review } from '../analysis/changes/support';
import { parseFiles, TestProject } from '../support/project';
import { routesIn, triggersIn } from './support';

const manifest = (...packages: string[]) =>
  JSON.stringify({ dependencies: Object.fromEntries(packages.map((name) => [name, '1'])) });
const projectWith = (packages: string[], files: string) =>
  new TestProject({ 'package.json': manifest(...packages), ...parseFiles(files) });

async function reachOf(project: TestProject, target: string) {
  const { radius, entries, moreEntries } = await project.engine.ask('impact', { targets: [target] });
  return { open: radius.open, entries: entries.map(({ label }) => label), more: !!moreEntries };
}
const exactly = (...entries: string[]) => ({ open: false, entries, more: false });
const OPEN = { open: true, entries: [], more: true };

describe('a function that is given to a library', () => {
  it("is exposed although the library's object has lost its type", async () => {
    const project = projectWith(
      ['tram'],
      `
      -- app.ts --
      import { App } from 'tram';
      interface Env {}
      class Stops {}
      function first() {} function later() {} function inner() {} function computed() {} function kept() {}
      const make = () => new App<Env>();
      const app = make().serve('/a', first).with(new Stops()).missing(later).failing(() => inner());
      const plain = new App();
      for (const method of ['get', 'post']) plain[method]('/b', computed);
      new Map<string, () => void>().set('a', kept);`,
    );
    const isOpen = async (target: string) => (await reachOf(project, target)).open;
    for (const target of ['first', 'later', 'inner', 'computed']) assert.ok(await isOpen(target), target);
    assert.ok(!(await isOpen('kept')));
  });
});

describe('routers that one function makes', () => {
  it('keep their routes apart, and each has the middleware and routes of that function', async () => {
    const project = projectWith(
      ['express'],
      `
      -- make.ts --
      import { Router } from 'express';
      export function guard(request, response, next) {}
      function ping() {}
      export function make() {
        const router = Router();
        router.use(guard);
        router.get('/ping', ping);
        return router;
      }
      export function mounted(app) {
        const own = Router();
        app.use('/own', own);
        return own;
      }
      -- app.ts --
      import express from 'express';
      import { make, mounted } from './make';
      function user() {} function post() {} function health() {} function mine() {}
      const users = make(), posts = make();
      users.get('/one', user);
      posts.get('/two', post);
      const app = express();
      app.get('/health', health);
      app.use('/users', users);
      app.use('/posts', posts);
      const third = mounted(app);
      third.get('/three', mine);`,
    );
    const guarded = ['GET /posts/ping', 'GET /posts/two', 'GET /users/one', 'GET /users/ping'];
    assert.deepEqual((await reachOf(project, 'guard')).entries, guarded);
    assert.deepEqual(await reachOf(project, 'user'), exactly('GET /users/one'));
    assert.deepEqual((await reachOf(project, 'mine')).entries, ['GET /own/three']);
  });

  it("serve the routes of Hono's openapi, also after an edit to their description", async () => {
    const described = (path: string) => `
      -- routes.ts --
      import { createRoute } from '@hono/zod-openapi';
      export function audit() {}
      export const show = createRoute({ method: 'get', path: '${path}', middleware: [audit] });`;
    const project = projectWith(
      ['hono', '@hono/zod-openapi'],
      `${described('/{id}')}
      -- app.ts --
      import { OpenAPIHono } from '@hono/zod-openapi';
      import * as routes from './routes';
      function task() {} function note() {}
      const make = () => new OpenAPIHono<{}>();
      const tasks = make().openapi(routes.show, task);
      const notes = make().openapi({ method: 'post', path: '/new' }, note);
      const app = make().route('/tasks', tasks).route('/notes', notes);`,
    );
    assert.deepEqual(await reachOf(project, 'task'), exactly('GET /tasks/{id}'));
    assert.deepEqual(await reachOf(project, 'note'), exactly('POST /notes/new'));
    assert.deepEqual((await reachOf(project, 'audit')).entries, ['GET /tasks/{id}']);
    project.write(described('/{key}'));
    assert.deepEqual(await reachOf(project, 'task'), exactly('GET /tasks/{key}'));
  });
});

describe('koa-mount', () => {
  it('puts an application or a router below its prefix', async () => {
    const project = projectWith(
      ['koa', '@koa/router', 'koa-mount'],
      `
      -- app.js --
      const Koa = require('koa'), Router = require('@koa/router'), mount = require('koa-mount');
      function post() {} function item() {} function guard() {}
      const app = new Koa(), blog = new Koa(), posts = new Router(), items = new Router();
      posts.get('/post', post);
      items.get('/item', item);
      blog.use(posts.routes());
      app.use(mount('/v2', guard));
      app.use(mount('/blog', blog));
      app.use(mount('/v2', items.routes()));`,
    );
    assert.deepEqual(routesIn(await project.snapshot()), ['GET /blog/post  app.js#post', 'GET /v2/item  app.js#item']);
    assert.deepEqual((await reachOf(project, 'guard')).entries, ['GET /v2/item']);
  });
});

describe('a file that a framework loads by its path', () => {
  const project = () =>
    projectWith(
      ['@sveltejs/kit'],
      `
      -- svelte.config.js --
      export default {};
      -- src/hooks.server.ts --
      export function handle() {}
      export function init() {}
      -- src/db.ts --
      function connect() {}
      export let db;
      if (!db) db = connect();
      -- src/routes/old/+page.server.ts --
      export function load() {}
      -- src/routes/note/+page.server.ts --
      import { db } from '../../db';
      export const actions = { save: () => db };
      -- src/routes/note/+page.svelte --
      <p>Note</p>`,
    );

  it('leaves the exports that no rule knows exposed', async () => {
    assert.deepEqual(await reachOf(project(), 'init'), OPEN);
  });

  it('serves a page that is only a loader, and each function of a record of actions', async () => {
    assert.deepEqual(await reachOf(project(), 'load'), exactly('/old'));
    assert.deepEqual(await reachOf(project(), 'actions.save'), exactly('POST /note'));
  });

  it('may depend on what the top-level code of its imports calls', async () => {
    assert.ok((await reachOf(project(), 'connect')).more);
  });
});

describe("a framework's own fetch", () => {
  it('requests a route from a loader of SvelteKit, whose generated tsconfig is no gap', async () => {
    const project = projectWith(
      ['@sveltejs/kit'],
      `
      -- tsconfig.json --
      { "extends": "./.svelte-kit/tsconfig.json" }
      -- src/routes/api/+server.ts --
      export function GET() {}
      -- src/routes/a/+page.ts --
      import type { PageLoad } from './$types';
      export const load: PageLoad = ({ fetch }) => fetch('/api');
      -- src/routes/b/+page.js --
      export const load = (event) => event.fetch('/api');
      export const _other = ({ read }) => read('/api');`,
    );
    assert.deepEqual(triggersIn(await project.snapshot()), [
      'src/routes/a/+page.ts#load -> src/routes/api/+server.ts#GET',
      'src/routes/b/+page.js#load -> src/routes/api/+server.ts#GET',
    ]);
    assert.deepEqual(await reachOf(project, 'GET'), exactly('GET /api'));
  });

  it('requests a route from a page of Nuxt', async () => {
    const project = projectWith(
      ['nuxt'],
      `
      -- nuxt.config.ts --
      export default defineNuxtConfig({});
      -- server/api/seats.get.ts --
      function count() {}
      export default defineEventHandler(() => count());
      -- server/api/seats.post.ts --
      export default defineEventHandler(() => {});
      -- pages/index.vue --
      <script setup>
      const seats = useFetch('/api/seats');
      const take = () => $fetch('/api/seats', { method: 'POST' });
      </script>`,
    );
    assert.deepEqual(triggersIn(await project.snapshot()), [
      'pages/index.vue#seats -> server/api/seats.get.ts#default',
      'pages/index.vue#take -> server/api/seats.post.ts#default',
    ]);
    assert.deepEqual(await reachOf(project, 'count'), exactly('GET /api/seats'));
  });
});

describe('a path', () => {
  it('keeps a folder that starts with @, unless the framework has slots', async () => {
    const kit = projectWith(['@sveltejs/kit'], '-- src/routes/@[user]/+server.ts --\nexport function GET() {}');
    const next = projectWith(['next'], '-- app/@modal/photo/page.tsx --\nexport default function Photo() {}');
    assert.deepEqual((await reachOf(kit, 'GET')).entries, ['GET /@{user}']);
    assert.deepEqual((await reachOf(next, 'Photo')).entries, ['/photo']);
  });

  it("is known only in part under Next.js's compound extensions, and in a named outlet of Angular", async () => {
    const next = (extensions: string) =>
      projectWith(
        ['next'],
        `
        -- next.config.js --
        module.exports = { pageExtensions: [${extensions}] };
        -- pages/a.page.tsx --
        export default function A() {}`,
      );
    const angular = projectWith(
      ['@angular/router'],
      `
      -- a.ts --
      import { provideRouter } from '@angular/router';
      class Chat {}
      provideRouter([{ path: 'chat', outlet: 'side', component: Chat }]);`,
    );
    const isPartial = async (project: TestProject) => routesIn(await project.snapshot())[0].includes('known in part');
    const projects = [next("'tsx', 'mdx'"), next("'page.tsx'"), angular];
    assert.deepEqual(await Promise.all(projects.map(isPartial)), [false, true, true]);
  });

  it('that lacks only its prefix breaks its requests when it changes, unless it is too short to tell', async () => {
    const app = (long: string, short: string) => `import express from 'express';
      const router = express.Router();
      router.post('${long}', function signIn() {});
      router.get('${short}', function health() {});
      express().use(process.env.PREFIX, router);`;
    const before = {
      'package.json': manifest('express'),
      'app.ts': app('/auth/login', '/health'),
      'client.ts': `export const signIn = () => fetch('/api/auth/login', { method: 'POST' });
        export const check = () => fetch('/other/health');`,
    };
    assert.deepEqual(brokenIn(await review(before, { 'app.ts': app('/auth/enter', '/alive') })), ['client.ts:1']);
  });
});

describe('a request whose route is gone', () => {
  it('is not broken where something else may answer it', async () => {
    const app = (routes: string) => `import express from 'express';
      import { proxy } from 'relay';
      const app = express();
      ${routes}`;
    const urls = ['/Users', '/feed.xml', '/shop/cart', '/shopping', '/old/list'];
    const before = {
      'package.json': manifest('express', 'relay'),
      'app.ts': app(urls.map((url, index) => `app.get('${url}', function serve${index}() {});`).join('\n')),
      'client.ts': urls.map((url, index) => `export const ask${index} = () => fetch('${url}');`).join('\n'),
    };
    const after = app(`app.get('/users', function users() {});
      app.use(express.static('public'));
      app.use('/shop', proxy());
      app.get('/old', function old() {});`);
    assert.deepEqual(brokenIn(await review(before, { 'app.ts': after })), ['client.ts:4', 'client.ts:5']);
  });
});

describe('the list of all entry points', () => {
  it('names the rules that could not be used', async () => {
    const rules = [{ call: 'a.ts#on', handles: { handler: 'nowhere' } }, null];
    const project = new TestProject({
      '.blast-radius.json': JSON.stringify({ frameworks: [{ name: 'bus', channel: 'event', rules }] }),
      'a.ts': 'export function on() {}',
    });
    const { gaps } = await project.engine.ask('entries', {});
    assert.deepEqual(
      gaps.map(({ summary }) => summary),
      Array(2).fill('1 configuration file that could not be read'),
    );
  });
});

describe("the class of a NestJS handler's input", () => {
  it('runs its initializers for that route alone', async () => {
    const project = projectWith(
      ['@nestjs/common', '@nestjs/core'],
      `
      -- app.ts --
      import { Controller, Get, Module, Query } from '@nestjs/common';
      import { NestFactory } from '@nestjs/core';
      function usualSize() { return 20; }
      class Paged { size = usualSize(); }
      class Search extends Paged {}
      @Controller('books') class Books {
        @Get() list(@Query() search: Search) {}
        @Get('count') count() {}
      }
      @Module({ controllers: [Books] }) class Shop {}
      NestFactory.create(Shop);`,
    );
    assert.deepEqual((await reachOf(project, 'usualSize')).entries, ['GET /books']);
  });
});

describe('keys', () => {
  it("that are strings go to the providers of the asking project, and to another's only if it has none", async () => {
    const module = (provided: string) => `import { Inject } from '@nestjs/common';
      function make() {}
      export class Service { constructor(@Inject('CONFIG') private config) {} }
      export const providers = [{ provide: '${provided}', useFactory: make }];`;
    const project = new TestProject({
      'package.json': manifest('@nestjs/common'),
      ...Object.fromEntries(['a', 'b', 'lib'].map((name) => [`${name}/project.json`, '{}'])),
      'a/m.ts': module('CONFIG'),
      'b/m.ts': module('CONFIG'),
      'lib/m.ts': module('OTHER'),
    });
    assert.deepEqual(triggersIn(await project.snapshot()), [
      'a/m.ts#Service.config -> a/m.ts#make',
      'b/m.ts#Service.config -> b/m.ts#make',
      'lib/m.ts#Service.config -> a/m.ts#make',
      'lib/m.ts#Service.config -> b/m.ts#make',
    ]);
  });

  it("are sent by a BullMQ flow, and by Inversify's lazy identifiers and other getters", async () => {
    const project = projectWith(
      ['bullmq', 'inversify'],
      `
      -- a.ts --
      import { FlowProducer, Worker } from 'bullmq';
      import { Container, inject, LazyServiceIdentifier } from 'inversify';
      function paint() {} function sand() {} function forge() {}
      new Worker('paint', paint);
      new Worker('sand', sand);
      const start = () => new FlowProducer().add({ name: 'a', queueName: 'b', children: [{ name: 'c', queueName: 'paint' }] });
      const container = new Container();
      container.bind('blade').toDynamicValue(forge);
      class Ninja { @inject(new LazyServiceIdentifier(() => 'blade')) blade; }
      const arm = () => container.tryGetTagged('blade', 'sharp', true);`,
    );
    assert.deepEqual(triggersIn(await project.snapshot()), [
      'a.ts#Ninja.blade -> a.ts#forge',
      'a.ts#arm -> a.ts#forge',
      'a.ts#start -> a.ts#paint',
    ]);
  });

  it('are not broken where VS Code has the command itself', async () => {
    const code = (body: string) => `import { commands } from 'vscode';
      export const type = () => commands.executeCommand('type');
      export const own = () => commands.executeCommand('x.own');
      export function activate() { ${body} }`;
    const registered = "commands.registerCommand('type', () => {}); commands.registerCommand('x.own', () => {});";
    const before = { 'package.json': manifest('@types/vscode'), 'a.ts': code(registered) };
    assert.deepEqual(brokenIn(await review(before, { 'a.ts': code('') })), ['a.ts:3']);
  });
});

describe('a lifecycle hook of NestJS', () => {
  it('is exposed although product code calls it too', async () => {
    const project = projectWith(
      ['@nestjs/common', '@nestjs/core'],
      `
      -- app.ts --
      import { Controller, Get, Injectable, Module } from '@nestjs/common';
      import { NestFactory } from '@nestjs/core';
      class Base { onModuleDestroy() {} }
      @Injectable() class Cache extends Base { onModuleInit() {} clear() {} }
      @Controller() class Admin {
        constructor(private cache: Cache) {}
        onApplicationBootstrap() {}
        @Get('reset') reset() {
          this.cache.clear(); this.cache.onModuleDestroy(); this.cache.onModuleInit(); this.onApplicationBootstrap();
        }
      }
      @Module({ controllers: [Admin], providers: [Cache] }) class Shop {}
      NestFactory.create(Shop);`,
    );
    for (const hook of ['onModuleInit', 'onModuleDestroy', 'onApplicationBootstrap'])
      assert.deepEqual(await reachOf(project, hook), { ...OPEN, entries: ['GET /reset'] }, hook);
    assert.deepEqual(await reachOf(project, 'Cache.clear'), exactly('GET /reset'));
  });
});

describe('routers with a prefix or hooks that one function makes', () => {
  async function assertApart(project: TestProject) {
    const reached = async (target: string) => (await reachOf(project, target)).entries;
    assert.deepEqual(await reached('user'), ['GET /users/v1/one']);
    assert.deepEqual(await reached('post'), ['GET /posts/v1/two']);
    const routes = routesIn(await project.snapshot()).map((route) => route.split('  ')[0]);
    assert.deepEqual(routes.sort(), [
      'GET /posts/v1/ping',
      'GET /posts/v1/two',
      'GET /users/v1/one',
      'GET /users/v1/ping',
    ]);
    assert.equal((await reached('guard')).length, 4);
  }
  const python = (library: string, code: string) =>
    new TestProject({ 'requirements.txt': library, ...parseFiles(code) });

  it('are apart in Koa', () =>
    assertApart(
      projectWith(
        ['koa', '@koa/router'],
        `
        -- app.js --
        const Koa = require('koa'), Router = require('@koa/router');
        function user() {} function post() {} function ping() {} function guard() {}
        function make() {
          const made = new Router();
          made.prefix('/v1');
          made.use(guard);
          made.get('/ping', ping);
          return made;
        }
        const users = make(), posts = make(), all = new Router();
        users.get('/one', user);
        posts.get('/two', post);
        all.use('/users', users.routes());
        all.use('/posts', posts.routes());
        new Koa().use(all.routes());`,
      ),
    ));

  it('are apart in FastAPI', () =>
    assertApart(
      python(
        'fastapi',
        `
        -- main.py --
        from fastapi import APIRouter, Depends, FastAPI
        def guard(): ...
        def ping(): ...
        def make():
            made = APIRouter(prefix="/v1", dependencies=[Depends(guard)])
            made.add_api_route("/ping", ping)
            return made
        users = make()
        posts = make()
        @users.get("/one")
        def user(): ...
        @posts.get("/two")
        def post(): ...
        app = FastAPI()
        app.include_router(users, prefix="/users")
        app.include_router(posts, prefix="/posts")`,
      ),
    ));

  it('are apart in Flask', () =>
    assertApart(
      python(
        'flask',
        `
        -- main.py --
        from flask import Blueprint, Flask
        def guard(): ...
        def ping(): ...
        def make(name):
            made = Blueprint(name, __name__, url_prefix="/replaced")
            made.before_request(guard)
            made.add_url_rule("/ping", view_func=ping)
            return made
        users = make("users")
        posts = make("posts")
        @users.get("/one")
        def user(): ...
        @posts.get("/two")
        def post(): ...
        app = Flask(__name__)
        app.register_blueprint(users, url_prefix="/users/v1")
        app.register_blueprint(posts, url_prefix="/posts/v1")`,
      ),
    ));

  it('are apart in Fastify', async () => {
    const project = projectWith(
      ['fastify'],
      `
      -- app.ts --
      import Fastify from 'fastify';
      function user() {} function post() {} function guard() {} function audit() {}
      function make() {
        const made = Fastify();
        made.addHook('onRequest', audit);
        return made;
      }
      const users = make(), posts = make();
      users.addHook('onRequest', guard);
      users.get('/one', user);
      posts.get('/two', post);`,
    );
    assert.deepEqual((await reachOf(project, 'guard')).entries, ['GET /one']);
    assert.deepEqual((await reachOf(project, 'audit')).entries, ['GET /one', 'GET /two']);
  });
});

describe('a route file that exports all of another module', () => {
  const before = {
    'package.json': manifest('next', 'lib'),
    'app/api/a/route.ts': 'export function GET() {}',
    'app/api/b/route.ts': 'export function GET() {}',
    'ours.ts': 'export function POST() {}',
    'client.ts': `export const a = () => fetch('/api/a');`,
  };
  const brokenBy = async (module: string) =>
    brokenIn(await review(before, { 'app/api/a/route.ts': `export * from '${module}';` }));

  it('may serve any method if that module is outside', async () => {
    assert.deepEqual(await brokenBy('lib'), []);
    const project = new TestProject({ ...before, 'app/api/a/route.ts': "export * from 'lib';" });
    assert.deepEqual(routesIn(await project.snapshot()), ['GET /api/b  app/api/b/route.ts#GET']);
  });

  it('serves only what a module of the workspace has', async () => {
    assert.deepEqual(await brokenBy('../../../ours'), ['client.ts:1']);
  });
});
