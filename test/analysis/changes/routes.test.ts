import assert from 'node:assert/strict';
import { assertPasses, brokenIn, edited, reasonsIn, review, type Edit } from './support';

describe('a route that moves beside a catch-all', () => {
  const files = {
    'go.mod': 'module example.com/demo\ngo 1.22\n',
    'main.go': `package main
import "net/http"
func login(w http.ResponseWriter, r *http.Request) {}
func page(w http.ResponseWriter, r *http.Request) { println("page") }
func main() {
  mux := http.NewServeMux()
  mux.HandleFunc("POST /api/login", login)
  mux.HandleFunc("/", page)
  http.ListenAndServe(":80", mux)
}
`,
    'web/app.js': `export const absolute = () => fetch('/api/login', { method: 'POST' });
export const relative = () => fetch(new URL('api/login', document.baseURI), { method: 'POST' });
`,
  };
  const move: Edit = ['main.go', '/api/login', '/api/session'];

  it('breaks the requests that stay at its old path or method', async () => {
    const result = await edited(files, move);
    assert.deepEqual(brokenIn(result), ['web/app.js:1', 'web/app.js:2']);
    assert.equal(
      result.broken[0].reason,
      'requests `POST /api/login`, but its handler `login` moved to `POST /api/session`',
    );
    assert.deepEqual(brokenIn(await edited(files, ['main.go', 'POST', 'PUT'])), ['web/app.js:1', 'web/app.js:2']);
  });

  it('breaks nothing if the requests move too, or the old address is still served', async () => {
    await assertPasses(files, move, ['web/app.js', 'api/login', 'api/session']);
    await assertPasses(files, move, [
      'main.go',
      'mux.HandleFunc("/",',
      'mux.HandleFunc("/api/login", page)\n  mux.HandleFunc("/",',
    ]);
  });

  it('looks past a contract that still has the old path', async () => {
    const contract =
      'openapi: 3.0.0\ninfo: { title: a, version: "1" }\npaths:\n  /api/login:\n    post:\n      responses: {}\n';
    assert.deepEqual(brokenIn(await edited({ ...files, 'openapi.yaml': contract }, move)), [
      'web/app.js:1',
      'web/app.js:2',
    ]);
  });

  it('does not break a test that gives its request to the handler itself', async () => {
    const test = `package main
import ("net/http/httptest"; "testing")
func TestLogin(t *testing.T) { login(httptest.NewRecorder(), httptest.NewRequest("POST", "/api/login", nil)) }
`;
    const tested = { ...files, 'main_test.go': test, 'web/app.js': '' };
    await assertPasses(tested, move);
    await assertPasses({ ...tested, 'main.go': files['main.go'].replace('mux.HandleFunc("/", page)', '') }, move);
  });

  it('breaks the request of a short path whose prefix is not known', async () => {
    const app = {
      'package.json': '{ "dependencies": { "express": "4" } }',
      'app.js': `import express from 'express';
        const router = express.Router();
        router.get('/health', function health() {});
        express().use(process.env.PREFIX, router);`,
      'client.js': "export const check = () => fetch('/health');",
    };
    assert.deepEqual(brokenIn(await edited(app, ['app.js', '/health', '/alive'])), ['client.js:1']);
  });

  it('breaks nothing if the catch-all may be meant to take over', async () => {
    await assertPasses(files, move, ['main.go', 'println("page")', 'login(w, r)']);
    await assertPasses(files, ['main.go', 'mux.HandleFunc("POST /api/login", login)', '']);
  });
});

describe('a Rails action that is removed', () => {
  const CONTROLLER = 'app/controllers/feeds_controller.rb';
  const files = {
    Gemfile: "gem 'rails'\n",
    'config/routes.rb': `Rails.application.routes.draw do
  get "/latest", to: "feeds#latest"
  resources :feeds, only: [:index]
  resources :sources, controller: "feeds"
end
`,
    'app/controllers/application_controller.rb':
      'class ApplicationController < ActionController::Base\n  include Pundit::Authorization\nend\n',
    [CONTROLLER]:
      'class FeedsController < ApplicationController\n  def latest; head :ok; end\n  def index; head :ok; end\n  def show; head :ok; end\nend\n',
  };
  const without = (action: string): Edit => [CONTROLLER, `  def ${action}; head :ok; end\n`, ''];

  it('breaks the route that names it', async () => {
    assert.deepEqual(reasonsIn(await edited(files, without('latest'))), [
      'config/routes.rb:2 routes to `feeds#latest`, which has neither a method nor a view',
    ]);
    assert.deepEqual(brokenIn(await edited(files, [CONTROLLER, 'index', 'list'])), ['config/routes.rb:3']);
  });

  it('breaks the routes of a controller that is removed, and of a view that was the whole action', async () => {
    assert.deepEqual(
      [...new Set(brokenIn(await review(files, {}, CONTROLLER)))],
      [2, 3, 4].map((line) => `config/routes.rb:${line}`),
    );
    const view = 'app/views/feeds/latest.html.erb';
    const before = { ...files, [CONTROLLER]: files[CONTROLLER].replace(without('latest')[1], ''), [view]: 'Hi\n' };
    assert.deepEqual(brokenIn(await review(before, {}, view)), ['config/routes.rb:2']);
  });

  it('breaks nothing if its route goes too, or is only implied', async () => {
    await assertPasses(files, without('latest'), ['config/routes.rb', 'get "/latest", to: "feeds#latest"', '']);
    await assertPasses(files, without('show'));
  });

  for (const view of ['feeds/latest.html.erb', 'feeds/latest.html.slim', 'application/latest.html.erb'])
    it(`breaks nothing if ${view} is rendered in its place`, () =>
      assertPasses({ ...files, [`app/views/${view}`]: 'Hi\n' }, without('latest')));

  it('breaks nothing if a base or a macro may supply it', async () => {
    await assertPasses(files, without('latest'), [
      'app/controllers/application_controller.rb',
      'end',
      'def latest; end\nend',
    ]);
    await assertPasses(files, without('latest'), [CONTROLLER, '  def index', '  lists_latest\n  def index']);
    const ofGem = {
      ...files,
      [CONTROLLER]: files[CONTROLLER].replace('ApplicationController', 'Devise::SessionsController'),
    };
    await assertPasses(ofGem, without('latest'));
  });
});
