// Each project lists all its `triggers` edges, so a false one fails as a missing one does.
import assert from 'node:assert/strict';
import { snapshotOf, TestProject } from '../support/project';
import { triggersIn } from './support';

const SERVER = `
  -- server/package.json --
  { "dependencies": { "express": "5" } }
  -- server/app.ts --
  import express from 'express';
  function list() {} function show() {} function create() {} function stock() {}
  express().get('/api/orders', list).get('/api/orders/:id', show).post('/api/orders', create).get('/api/stock', stock);
  -- web/package.json --
  { "dependencies": { "axios": "1", "openapi-fetch": "0", "@angular/common": "20", "@angular/core": "20" } }`;

/** As `requester>handler`. */
async function requestsIn(files: string): Promise<string[]> {
  const edges = triggersIn(await snapshotOf(files));
  return edges.map((edge) => edge.replace(/\S+#/g, '').replace(' -> ', '>')).sort();
}

const fromWeb = (code: string) => requestsIn(`${SERVER}\n  -- web/client.ts --\n${code.replace(/^ */gm, '  ')}`);

describe('requests', () => {
  it('are read through URL and Request', async () => {
    const edges = await fromWeb(`
      export const a = () => fetch(new URL('/api/orders/1', location.origin));
      export const b = () => fetch(new Request('/api/orders', { method: 'POST' }));
      export function c() { const url = new URL('/api/stock', 'http://localhost/x/'); return fetch(url.toString()); }
      export const elsewhere = () => fetch(new URL('/api/stock', 'https://example.com'));
      export const notSent = () => new URL('/api/stock', location.origin);`);
    assert.deepEqual(edges, ['a>show', 'b>create', 'c>stock']);
  });

  it('are read through wrappers of several levels, with their prefixes and methods', async () => {
    const edges = await fromWeb(`
      function send(method: string, url: string) { return fetch(url, { method }); }
      function withQuery(path: string, query: string): string { return query ? \`\${path}?\${query}\` : path; }
      const httpGet = (path: string) => send('GET', withQuery(path, location.search));
      class Api {
        private readonly root = '/api';
        get(path: string) { return httpGet(this.root + path); }
        call(path: string, options = {}) { return fetch(\`/api/\${path}\`, { ...options }); }
      }
      const log = (path: string) => console.log(path);
      export const a = (id: string) => new Api().get(\`/orders/\${id}\`);
      export const b = () => new Api().call('/orders', { method: 'POST' });
      export const c = () => log('/api/stock');`);
    assert.deepEqual(edges, ['a>show', 'b>create']);
  });

  it('have the base of axios, and that of an injected client', async () => {
    const edges = await fromWeb(`
      import axios from 'axios';
      import { HttpClient } from '@angular/common/http';
      import { inject } from '@angular/core';
      axios.defaults.baseURL = '/api';
      export const a = () => axios.get('/stock');
      export const elsewhere = () => axios.get('/api/orders', { baseURL: 'https://example.com' });
      export class B { private http = inject(HttpClient); b() { return this.http.request('POST', '/api/orders'); } }`);
    assert.deepEqual(edges, ['B.b>create', 'a>stock']);
  });

  it('are read from generated clients', async () => {
    const edges = await fromWeb(`
      import createClient from 'openapi-fetch';
      declare const client: any;
      function request(config: object, options: object) {}
      export const a = (id: string) => request({}, { method: 'GET', url: '/api/orders/{id}', path: { id } });
      export const b = (options: any) => (options.client ?? client).post({ url: '/api/orders', ...options });
      const typed = createClient({ baseUrl: '/api' });
      export const c = () => typed.GET('/stock');`);
    assert.deepEqual(edges, ['a>show', 'b>create', 'c>stock']);
  });

  it('are read through a wrapper that takes its URL in a record', async () => {
    const edges = await fromWeb(`
      function api(options: { path: string; method?: string }) { return fetch('/api' + options.path, { method: options.method }); }
      const load = ({ endpoint }: { endpoint: string }) => fetch(\`/api/\${endpoint}\`);
      export const a = (id: string) => api({ path: '/orders/:id'.replace(':id', id), method: 'GET' });
      export function b() { const options = { path: '/orders', method: 'POST' }; return api(options); }
      export const c = () => load({ endpoint: '/stock' });`);
    assert.deepEqual(edges, ['a>show', 'b>create', 'c>stock']);
  });

  it('are not read from records that describe routes', async () => {
    const edges = await fromWeb(`
      function define(route: object) {}
      function sendLater(route: object) {}
      define({ path: '/api/orders', method: 'GET' });
      define({ path: '/api/stock', method: 'GET' });
      sendLater({ path: '/api/stock', method: 'GET', handler() {} });
      export const a = () => ({ path: '/api/orders', method: 'POST' });
      export const b = () => ({ url: '/api/orders', method: 'POST', handler() {} });`);
    assert.deepEqual(edges, []);
  });

  describe('of the clients that OpenAPI Generator makes', () => {
    const HEADER = '/** This class is auto generated by OpenAPI Generator. Do not edit the class manually. */';
    const FILL = ".replace(`{${'id'}}`, encodeURIComponent(String(id)))";
    const RUNTIME = `${HEADER}
      interface Options { path: string; method: string }
      class Base {
        constructor(protected settings: { basePath: string; fetchApi?: typeof fetch }) {}
        protected async request(options: Options): Promise<Response> {
          const { url, init } = await this.prepare(options);
          return this.transmit(url, init);
        }
        private async prepare(options: Options) {
          let url = this.settings.basePath + options.path;
          return { url, init: { method: options.method } };
        }
        private transmit = (url: string, init: RequestInit) => (this.settings.fetchApi || fetch)(url, init);
      }`;
    const FETCH_CLIENT = `${RUNTIME}
      export class Orders extends Base {
        a(id: string) { return this.request({ path: \`/orders/{id}\`${FILL}, method: 'GET' }); }
        b() { return this.request({ path: \`/orders\`, method: 'POST' }); }
        c(id: string) {
          let urlPath = \`/orders/{id}\`;
          urlPath = urlPath${FILL};
          return this.request({ path: urlPath, method: 'GET' });
        }
        async d(id: string): Promise<Options> {
          let urlPath = \`/orders/{id}\`;
          urlPath = urlPath.replace('{id}', id);
          return { path: urlPath, method: 'GET' };
        }
        async dRaw(id: string) { const options = await this.d(id); return this.request(options); }
      }`;

    it('are read for fetch, in each form that its versions have', async () =>
      assert.deepEqual(await fromWeb(FETCH_CLIENT), [
        'Orders.a>show',
        'Orders.b>create',
        'Orders.c>show',
        'Orders.d>show',
      ]));

    it('are a gap where most of their paths are not ours', async () => {
      const client = FETCH_CLIENT.replaceAll('/orders/{id}', '/pets/{id}').replace(/^ */gm, '  ');
      const project = new TestProject(`${SERVER}\n  -- web/client.ts --\n${client}`);
      const { gaps } = await project.engine.ask('impact', { targets: ['create'] });
      assert.match(gaps.map(({ reason }) => reason).join(), /`Orders.b` requests the path of `create`/);
    });

    it('are read for axios, also at the end of a file with hundreds of operations', async () => {
      const operation = (name: string, method: string, path: string) => `
        ${name}: async (id: string, options = {}): Promise<{ url: string; options: object }> => {
          const localPath = ${path};
          const address = new URL(localPath, NO_HOST);
          const requestOptions = { method: '${method}', ...options };
          requestOptions.headers = { ...shared, ...options.headers };
          return { url: pathOf(address), options: requestOptions };
        },`;
      const edges = await fromWeb(`${HEADER}
        const NO_HOST = 'https://example.com';
        const pathOf = function (url: URL) { return url.pathname + url.search + url.hash; };
        export const creator = function (shared: object) {
          return {
            ${Array.from({ length: 200 }, (_, index) => operation(`list${index}`, 'GET', '`/orders`')).join('')}
            ${operation('a', 'GET', `\`/orders/{id}\`${FILL}`)}
            ${operation('b', 'POST', '`/orders`')}
          };
        };`);
      assert.deepEqual(
        edges.filter((edge) => !edge.endsWith('>list')),
        ['creator.a>show', 'creator.b>create'],
      );
    });

    it('are read for Angular', async () => {
      const edges = await fromWeb(`${HEADER}
        import { HttpClient } from '@angular/common/http';
        class Settings {
          basePath?: string;
          encodeParam: (parameter: object) => string;
          constructor({ basePath }: { basePath?: string } = {}) { if (basePath !== undefined) this.basePath = basePath; }
        }
        class Base {
          protected basePath = 'http://localhost';
          public settings: Settings;
          constructor(settings?: Settings) { this.settings = settings || new Settings(); this.settings.basePath = this.basePath; }
        }
        export class Orders extends Base {
          constructor(protected http: HttpClient) { super(); }
          a(id: string) {
            let localPath = \`/orders/\${this.settings.encodeParam({ name: 'id', value: id, in: 'path' })}\`;
            return this.http.request<object>('get', \`\${this.settings.basePath}\${localPath}\`, {});
          }
          b() {
            let localPath = \`/orders\`;
            const { basePath } = this.settings;
            return this.http.request<object>('post', \`\${basePath}\${localPath}\`, {});
          }
        }`);
      assert.deepEqual(edges, ['Orders.a>show', 'Orders.b>create']);
    });
  });

  describe('with a base that is not known', () => {
    const CLIENT = `
      const { SHOP, PAYMENTS } = process.env;
      export const a = () => fetch(\`\${SHOP}/orders/1\`);
      export const b = () => fetch(\`\${SHOP}/stock\`);
      export const c = () => fetch(\`\${PAYMENTS}/orders\`);
      export const d = () => fetch(\`\${PAYMENTS}/refunds\`);`;

    it('get edges only where most paths of that base are ours', async () =>
      assert.deepEqual(await fromWeb(CLIENT), ['a>show', 'b>stock']));

    it('are otherwise a gap', async () => {
      const project = new TestProject(`${SERVER}\n  -- web/client.ts --\n${CLIENT.replace(/^ */gm, '  ')}`);
      const { gaps, radius } = await project.engine.ask('impact', { targets: ['list'] });
      assert.deepEqual([gaps.map(({ file, line }) => `${file}:${line}`), radius.open], [['web/client.ts:5'], true]);
    });
  });

  it('are read in Python, by URL and by the name of a handler', async () => {
    const edges = await requestsIn(`
      -- requirements.txt --
      flask
      -- shop.py --
      from flask import Flask, redirect, url_for
      app = Flask(__name__)
      @app.get("/api/orders")
      def orders(): ...
      @app.post("/api/stock")
      def stock():
          return redirect(url_for("orders"))
      -- client.py --
      import httpx, requests
      def a(): requests.request("POST", "http://localhost:5000/api/stock")
      def b():
          with httpx.Client(base_url="http://localhost/api") as client:
              client.get("/orders")
      def elsewhere(): requests.get("https://example.com/api/orders")
      -- test_shop.py --
      from shop import app
      def test_open(): app.test_client().open("/api/stock", method="POST")
      def test_fixture(admin_client): admin_client.get("/api/orders")
      def test_dictionary(cache): cache.get("/api/orders")
    `);
    assert.deepEqual(edges, ['a>stock', 'b>orders', 'stock>orders', 'test_fixture>orders', 'test_open>stock']);
  });
});

describe('exposure that a rule explains', () => {
  const isOpen = async (files: string, target: string) =>
    (await new TestProject(files).engine.ask('impact', { targets: [target] })).radius.open;
  const controller = (decorators: string) => `
    -- package.json --
    { "dependencies": { "@nestjs/common": "11", "@nestjs/core": "11", "timers-of-others": "1" } }
    -- main.ts --
    import { Body, Controller, HttpCode, Module, Post } from '@nestjs/common';
    import { NestFactory } from '@nestjs/core';
    import { Timed } from 'timers-of-others';
    @Controller('a') class A { @Post() ${decorators} add(@Body() body: object) {} }
    @Module({ controllers: [A] }) class Root {}
    NestFactory.create(Root);`;

  it('leaves no radius open, unless another cause holds', async () => {
    assert.equal(await isOpen(controller('@HttpCode(200)'), 'A.add'), false);
    assert.equal(await isOpen(controller('@Timed()'), 'A.add'), true);
    assert.equal(await isOpen(SERVER, 'list'), false);
    assert.equal(await isOpen(SERVER.replace('express().get', 'clock.register(list); express().get'), 'list'), true);
  });

  it('is not called isolated, and does not rule out a path', async () => {
    const project = new TestProject(`${SERVER}\n  -- web/client.ts --\n  export const load = () => fetch(where());`);
    const { verdict } = await project.engine.ask('path', { from: 'load', to: 'list' });
    assert.equal(verdict, 'UNKNOWN');
    const text = await project.engine.ask('tool', { name: 'blast_radius_impact', input: { targets: ['list'] } });
    assert.doesNotMatch(text, /isolated|No dependents/);
  });
});
