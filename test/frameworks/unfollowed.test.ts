// Ways to a handler that rules follow in part or not at all. None may give a wrong whole path, or lose a test.
import assert from 'node:assert/strict';
import { parseFiles, TestProject } from '../support/project';
import { routesIn, triggersIn } from './support';

const node = (packages: string, files: string | Record<string, string>) =>
  new TestProject({
    'package.json': JSON.stringify({
      dependencies: Object.fromEntries(packages.split(' ').map((name) => [name, '1'])),
    }),
    ...parseFiles(files),
  });
const python = (packages: string, files: Record<string, string>) =>
  new TestProject({ 'requirements.txt': packages.replaceAll(' ', '\n'), ...files });
const django = (files: Record<string, string>) =>
  python('django djangorestframework', {
    'manage.py': 'import os, django\nos.environ.setdefault("DJANGO_SETTINGS_MODULE", "town.settings")',
    'town/__init__.py': '',
    'town/settings.py': 'ROOT_URLCONF = "town.urls"',
    ...files,
  });
const djangoTest = (...statements: string[]) =>
  `from django.test import TestCase\nclass T(TestCase):\n    def test_it(self):\n        ${statements.join('\n        ')}`;

const routesOf = async (project: TestProject) =>
  routesIn(await project.snapshot())
    .map((route) => route.split('  ')[0].replace(' (path known in part)', ''))
    .sort();
const impactOf = (project: TestProject, target: string) => project.engine.ask('impact', { targets: [target] });
const testsOf = async (project: TestProject, target: string) => (await impactOf(project, target)).testFiles;

describe('the routers of REST framework', () => {
  const withUrls = (code: string) =>
    django({
      'town/urls.py': `from django.urls import include, path
from rest_framework import routers, viewsets
class Books(viewsets.ViewSet):
    def list(self, request): ...
class Loans(viewsets.ViewSet):
    def list(self, request): ...
${code}`,
    });

  it('are apart where one function makes them, and each has the routes of that function', async () => {
    const project = withUrls(`def make():
    made = routers.SimpleRouter()
    made.register("all", Books, basename="all")
    return made
public = make()
staff = make()
unchanged = make()
public.register("books", Books, basename="book")
staff.register("loans", Loans, basename="loan")
urlpatterns = [path("a/", include(public.urls)), path("b/", include(staff.urls)), path("c/", include(make().urls))]
urlpatterns += unchanged.urls`);
    assert.deepEqual(
      await routesOf(project),
      ['/a/all/', '/a/books/', '/all/', '/b/all/', '/b/loans/', '/c/all/'].map((path) => `GET ${path}`),
    );
  });

  it('have no whole paths where a subclass has routes of its own', async () => {
    const project = withUrls(`class Own(routers.SimpleRouter):
    routes = [routers.Route(url="^{prefix}/all$", mapping={"post": "list"}, name="all", detail=False, initkwargs={})]
class Plain(routers.SimpleRouter): ...
own = Own()
plain = Plain()
own.register("books", Books, basename="book")
plain.register("loans", Loans, basename="loan")
urlpatterns = own.urls + plain.urls`);
    assert.deepEqual(await routesOf(project), ['ANY /books…', 'GET /loans/']);
  });
});

describe('routers from a function that also passes them on', () => {
  const withFactory = (statement: string, rest: string) =>
    node('express', {
      'app.js': `const express = require('express'), app = express();
        function user() {} function post() {} function ping() {}
        function addPing(router) { router.get('/ping', ping); }
        function make() { const made = express.Router(); ${statement}; return made; }
        const users = make(), posts = make();
        users.get('/one', user);
        posts.get('/two', post);
        ${rest}`,
    });

  it('are apart, and each has what is added to it there', async () => {
    const project = withFactory('addPing(made)', `app.use('/a', users); app.use('/b', posts); app.use('/c', make());`);
    assert.deepEqual(await routesOf(project), [
      'GET /a/one',
      'GET /a/ping',
      'GET /b/ping',
      'GET /b/two',
      'GET /c/ping',
    ]);
  });

  it('are each mounted where the function mounts them', async () => {
    const project = withFactory(`app.use('/api', made)`, `app.use('/old', posts);`);
    assert.deepEqual(await routesOf(project), ['GET /api/one', 'GET /api/two', 'GET /old/two']);
  });
});

describe('an application that is mounted by one of its members', () => {
  it('is not taken to be at the root', async () => {
    const hono = node('hono', {
      'app.ts': `import { Hono } from 'hono'; function show() {}
        const inner = new Hono(), app = new Hono();
        inner.get('/a', show); app.mount('/x', inner.fetch);`,
    });
    const koa = node('koa @koa/router koa-mount koa-compose', {
      'app.js': `const Koa = require('koa'), Router = require('@koa/router');
        const mount = require('koa-mount'), compose = require('koa-compose');
        function show() {}
        const router = new Router(), inner = new Koa(), app = new Koa();
        router.get('/a', show); inner.use(router.routes()); app.use(mount('/x', compose(inner.middleware)));`,
    });
    assert.deepEqual([await routesOf(hono), await routesOf(koa)], [['GET …/a'], ['GET …/a']]);
  });
});

describe("React Router's routes in files", () => {
  it('have no whole paths where the table puts them below a prefix', async () => {
    const withTable = (items: string) =>
      routesOf(
        node('@react-router/dev @react-router/fs-routes', {
          'app/routes.ts': `import { flatRoutes } from '@react-router/fs-routes';
            import { index, prefix, route } from '@react-router/dev/routes';
            export default [${items}];`,
          'app/routes/a.tsx': 'export default function A() {}',
          'app/b.tsx': 'export default function B() {}',
        }),
      );
    assert.deepEqual(await withTable(`...prefix('x', await flatRoutes())`), ['…/a']);
    assert.deepEqual(await withTable(`...prefix('x', [...(await flatRoutes())])`), ['…/a']);
    assert.deepEqual(await withTable(`...(await flatRoutes()), ...prefix('x', [index('./b.tsx')])`), ['/a', '/x']);
  });
});

describe('a task of Celery', () => {
  it('stays exposed where the application names tasks itself', async () => {
    const isOpenWith = async (method: string) => {
      const project = python('celery', {
        'town/__init__.py': '',
        'town/tasks.py': `from celery import Celery
class Own(Celery):
    def ${method}(self, name, module): return name
app = Own()
@app.task
def water(): ...`,
      });
      return (await impactOf(project, 'water')).radius.open;
    };
    assert.deepEqual([await isOpenWith('gen_task_name'), await isOpenWith('on_init')], [true, false]);
  });
});

describe('a page of Nuxt', () => {
  it('has the paths that it sets itself', async () => {
    const page = (meta: string) => `<script setup>definePageMeta({ ${meta} })</script><template><p /></template>`;
    const project = node('nuxt', {
      'nuxt.config.ts': 'export default defineNuxtConfig({})',
      'pages/a.vue': page(`path: '/b/:id'`),
      'pages/c.vue': page(`alias: ['/d']`),
      'pages/e.vue': page(`path: 'below'`),
      'pages/f.vue': page(`title: 'F'`),
    });
    assert.deepEqual(await routesOf(project), ['/b/{id}', '/c', '/d', '/f', '…']);
  });
});

describe('a test whose request is served by another route than it asks for', () => {
  const inDjango = (statement: string) =>
    django({
      'town/views.py': 'def old(request): ...\ndef new(request): ...',
      'town/middleware.py': `def middleware(request, scope, environ):\n    ${statement}`,
      'town/urls.py': `from django.urls import path
from town.views import new, old
urlpatterns = [path("old/", old), path("new/", new)]`,
      'town/test_old.py': djangoTest('self.client.get("/old/")'),
    });
  for (const [statement, isSelected] of [
    ['request.path_info = "/new/"', true],
    ['environ["PATH_INFO"] = "/new/"', true],
    ['request.scope["path"] = "/new/"', true],
    ['return {**scope, "path": "/new/"}', true],
    ['return dict(scope, path="/new/")', true],
    ['request.session["path"] = "/new/"', false],
    ['request.method = "POST"', false],
  ] as const)
    it(`is ${isSelected ? '' : 'not '}selected in Python after ${statement}`, async () =>
      assert.equal((await testsOf(inDjango(statement), 'new')).length > 0, isSelected));

  const routes = (router: string) => `
    function old() {} function fresh() {} function remove() {}
    ${router}.get('/old', old); ${router}.get('/new', fresh); ${router}.delete('/old', remove);`;
  const served = (packages: string, code: string) =>
    node(`${packages} supertest`, {
      'app.ts': code,
      'old.test.ts': `import request from 'supertest'; import { app } from './app'; it('asks', () => request(app).get('/old'));`,
    });
  const koa = (statement: string) =>
    served(
      'koa @koa/router',
      `import Koa from 'koa'; import Router from '@koa/router';
      export const app = new Koa(); const router = new Router(); ${routes('router')}
      app.use((context, next) => { ${statement}; return next(); }); app.use(router.routes());`,
    );
  const fastify = (options: string) =>
    served('fastify', `import Fastify from 'fastify'; export const app = Fastify(${options}); ${routes('app')}`);
  const hono = (statement: string) =>
    served('hono', `import { Hono } from 'hono'; export const app = new Hono(); ${routes('app')} ${statement}`);
  for (const [name, project, selected] of [
    ["Koa's path", () => koa(`context.path = '/new'`), ['fresh']],
    ["Koa's method", () => koa(`context.request.method = 'DELETE'`), ['remove']],
    ["Koa's body", () => koa(`context.body = '/new'`), []],
    ["Fastify's rewriteUrl", () => fastify(`{ rewriteUrl: () => '/new' }`), ['fresh']],
    ["Fastify's logger", () => fastify('{ logger: true }'), []],
    ["Hono's fetch", () => hono(`app.use(() => app.fetch(new Request(globalThis.next)));`), ['fresh']],
  ] as const)
    it(`is selected for [${selected}] with ${name}`, async () => {
      const made = project();
      const found = [];
      for (const handler of ['fresh', 'remove']) if ((await testsOf(made, handler)).length) found.push(handler);
      assert.deepEqual(found, selected);
    });

  it("is selected where a fixture's client has a base with a path", async () => {
    const withBase = (base: string) =>
      python('fastapi pytest', {
        'main.py': `from fastapi import FastAPI
app = FastAPI()
@app.get("/a")
def first(): ...
@app.get("/v2/a")
def second(): ...`,
        'conftest.py': `import pytest
from fastapi.testclient import TestClient
from main import app
@pytest.fixture
def client(): return TestClient(app, base_url="${base}")`,
        'test_a.py': 'def test_a(client): client.get("/a")',
      });
    assert.deepEqual(await testsOf(withBase('http://test/v2'), 'second'), ['test_a.py']);
    assert.deepEqual(await testsOf(withBase('http://test/'), 'second'), []);
  });

  it('is selected where its URL ends in a format', async () => {
    const project = django({
      'town/views.py': `from rest_framework import viewsets, decorators
class Books(viewsets.ViewSet):
    def retrieve(self, request, pk): ...
    @decorators.action(detail=False)
    def recent(self, request): ...`,
      'town/urls.py': `from rest_framework import routers
from town.views import Books
router = routers.DefaultRouter()
router.register("books", Books, basename="book")
urlpatterns = router.urls`,
      'town/test_json.py': djangoTest('self.client.get("/books/recent.json")'),
    });
    assert.deepEqual(await testsOf(project, 'Books.recent'), ['town/test_json.py']);
  });

  it('is selected where it adds to the URL in a field', async () => {
    const project = django({
      'town/views.py': 'def short(request): ...\ndef long(request): ...',
      'town/urls.py': `from django.urls import path
from town.views import long, short
urlpatterns = [path("a/", short), path("a/more/", long)]`,
      'town/test_more.py':
        djangoTest('self.url += "more/"', 'self.client.get(self.url)') + '\n    def setUp(self): self.url = "/a/"',
      'town/test_query.py':
        djangoTest('self.url += "?b=1"', 'self.client.get(self.url)') + '\n    def setUp(self): self.url = "/a/"',
    });
    assert.deepEqual(await testsOf(project, 'long'), ['town/test_more.py']);
  });
});

describe("a template that a library's may extend", () => {
  it("selects the tests that may request a library's page", async () => {
    const project = django({
      'town/views.py': `from django.shortcuts import render
def home(request): return render(request, "home.html")
def plain(request): ...`,
      'town/urls.py': `from django.urls import include, path
from town.views import home, plain
urlpatterns = [path("home/", home), path("plain/", plain), path("accounts/", include("allauth.urls"))]`,
      'town/templates/base.html': '{% block content %}{% endblock %}',
      'town/templates/home.html': '{% extends "base.html" %}',
      'town/test_login.py': djangoTest('self.client.get("/accounts/login/")'),
      'town/test_plain.py': djangoTest('self.client.get("/plain/")'),
    });
    assert.deepEqual(await testsOf(project, 'town/templates/base.html'), ['town/test_login.py']);
  });
});

describe('a request that fits a route only below another prefix', () => {
  for (const [url, gaps] of [
    ['/orders', 1],
    ['/proxy/api/orders', 1],
    ['/stock', 0],
  ] as const)
    it(`is ${gaps ? 'a' : 'no'} gap of the handler: ${url}`, async () => {
      const project = node('express', {
        'app.ts': `import express from 'express'; function list() {} const app = express(); app.get('/api/orders', list);`,
        'client.ts': `export const all = () => fetch('${url}');`,
      });
      assert.deepEqual(triggersIn(await project.snapshot()), []);
      assert.equal((await impactOf(project, 'list')).gaps.filter(({ file }) => file === 'client.ts').length, gaps);
    });
});

describe('keys', () => {
  it("of NestJS's events fit with another delimiter, and on an emitter without a type", async () => {
    const project = node('@nestjs/event-emitter', {
      'app.ts': `import { EventEmitter2, OnEvent } from '@nestjs/event-emitter';
        export class Bell { @OnEvent('order:*') ring() {} @OnEvent('closed') lock() {} }
        export function order(bus: EventEmitter2) { bus.emit('order:made'); }
        export function close(bus) { bus.emit('closed'); }
        export function forward(socket, name) { socket.emit(name); }`,
    });
    assert.deepEqual(triggersIn(await project.snapshot()), [
      'app.ts#close -> app.ts#Bell.lock',
      'app.ts#order -> app.ts#Bell.ring',
    ]);
  });

  it('that `Symbol.for` makes are one wherever they are written', async () => {
    const project = node('inversify', {
      'bind.ts': `import { Container } from 'inversify';
        export class Oven {} export const OVEN = Symbol.for('Oven');
        new Container().bind(Symbol.for('Oven')).to(Oven);`,
      'use.ts': `import { inject } from 'inversify'; import { OVEN } from './bind';
        export class Baker { @inject(Symbol.for('Oven')) oven; @inject(OVEN) same; @inject(Symbol.for('Mill')) mill; }`,
    });
    assert.deepEqual(triggersIn(await project.snapshot()), [
      'use.ts#Baker.oven -> bind.ts#Oven',
      'use.ts#Baker.same -> bind.ts#Oven',
    ]);
  });
});

describe('a URL that `+=` puts together', () => {
  it('asks for the route of the whole', async () => {
    const project = node('express', {
      'app.ts': `import express from 'express'; const app = express(); function list() {} function pay() {}
        app.get('/orders', list); app.get('/orders/:id/pay', pay);`,
      'client.ts': `export function whole(id) { let url = '/orders/'; url += id; url += '/pay'; return fetch(url); }
        export function either(id) { let to = '/orders'; if (id) to += '/1/pay'; return fetch(to); }
        function urlOf(id = null) { let url = '/orders'; if (id) url += \`/\${id}/pay\`; return url; }
        export const all = () => fetch(urlOf());
        export function query(q) { let url = '/orders'; url += '?q=' + q; return fetch(url); }`,
    });
    assert.deepEqual(triggersIn(await project.snapshot()), [
      'client.ts#all -> app.ts#list',
      'client.ts#either -> app.ts#list',
      'client.ts#either -> app.ts#pay',
      'client.ts#query -> app.ts#list',
      'client.ts#whole -> app.ts#pay',
    ]);
  });
});

describe('a URL that a subclass completes', () => {
  it('is requested by that subclass, and by its own methods', async () => {
    const project = node('express @angular/common', {
      'app.ts': `import express from 'express'; const app = express();
        function tags() {} function merge() {} function notes() {} function users() {} function other() {}
        app.get('/api/tags', tags); app.post('/api/tags/merge', merge); app.get('/api/notes', notes);
        app.get('/api/users', users); app.get('/api/other', other);`,
      'base.ts': `import { HttpClient } from '@angular/common/http';
        export abstract class Service {
          constructor(protected http: HttpClient, protected resource?: string) {}
          url(action = '') { return \`http://localhost/api/\${this.resource}/\${action}\`; }
          list() { return this.http.get(this.url()); }
        }
        export abstract class Named extends Service {}`,
      'services.ts': `import { Named, Service } from './base';
        export class Tags extends Named {
          constructor(http) { super(http); this.resource = 'tags'; }
          merge() { return this.http.post(this.url('merge'), {}); }
        }
        export class Notes extends Service { constructor(http) { super(http, 'notes'); } }
        export class Users extends Service { resource = 'users'; label = 'other'; }`,
    });
    assert.deepEqual(
      triggersIn(await project.snapshot()).filter((edge) => edge.startsWith('services.ts')),
      [
        'services.ts#Notes -> app.ts#notes',
        'services.ts#Tags -> app.ts#tags',
        'services.ts#Tags.merge -> app.ts#merge',
        'services.ts#Users -> app.ts#users',
      ],
    );
  });

  it('is requested in Python too', async () => {
    const project = python('flask requests', {
      'app.py': `from flask import Flask
app = Flask(__name__)
@app.get("/api/tags")
def tags(): ...
@app.get("/api/notes")
def notes(): ...`,
      'client.py': `import requests
class Client:
    resource = None
    def all(self): return requests.get(f"http://localhost/api/{self.resource}")
class Tags(Client):
    resource = "tags"`,
    });
    const edges = triggersIn(await project.snapshot()).filter((edge) => edge.startsWith('client.py#Tags'));
    assert.deepEqual(edges, ['client.py#Tags -> app.py#tags']);
  });
});

describe("the gaps of a view's `get`", () => {
  const gapsWith = async (code: string) => {
    const project = django({
      'town/views.py': `from django.views import View
class Shelf(View):
    def get(self, request): return request.GET.get("q")
def setting(options): return options.get("size")
${code}`,
      'town/urls.py': `from django.urls import path
from town.views import Shelf
urlpatterns = [path("shelf/", Shelf.as_view())]`,
    });
    return (await impactOf(project, 'Shelf.get')).gaps.filter(({ reason }) => reason.includes('`.get`'));
  };

  it('leave out other calls of that name', async () => assert.deepEqual(await gapsWith(''), []));

  it('have them where other code has the class', async () =>
    assert.ok((await gapsWith('def make(): return Shelf()')).some(({ line }) => line === 4)));
});
