// Code that the rules cannot follow must make an answer less certain, and code that they can must leave it certain.
import assert from 'node:assert/strict';
import { snapshotOf, TestProject } from '../support/project';
import { routesIn, triggersIn } from './support';

const express = (code: string) => ({
  'app.ts': `import express, { Router } from 'express';
    import axios from 'axios';
    import cors from 'cors';
    function list() {}
    const app = express();
    ${code}`,
});
const labelsIn = async (files) => routesIn(await snapshotOf(files)).map((route) => route.replace(/ \(.*| {2}.*/, ''));
const reachedIn = (files, target = 'list') =>
  new TestProject(files).engine.ask('entries', { origin: { targets: [target] } });

describe('a mount whose child cannot be traced', () => {
  const mounted = (code: string) => express(`const a = Router(); a.get('/a', list); app.use('/v1', a); ${code}`);

  for (const code of [
    `function add(child) { app.use('/v2', child); } add(a);`,
    `function add(child: Router) { app.use('/v2', child); } add(a);`,
    `function add(parent, child) { parent.use('/v2', child); } add(app, a);`,
    `function add(parent) { parent.use('/v2', a); }`,
    `app.use('/v2', (request, response, next) => a(request, response, next));`,
    `app.use('/v2', (request, response, next) => a.handle(request, response, next));`,
    `for (const [name, child] of Object.entries({ a })) app.use('/' + name, child);`,
    `app.use('/v2', require('./' + process.argv[2]));`,
    `app.use('/v2', cors(a));`,
  ]) {
    it(`makes a count a lower bound: ${code}`, async () => {
      const { entries, moreEntries, gaps } = await reachedIn(mounted(code));
      assert.deepEqual([entries[0].path, moreEntries], ['/v1/a', true]);
      assert.ok(gaps.length);
    });
  }

  it('is not one on a parameter that a known router is passed to', async () => {
    const code = `function add(parent) { parent.use('/v2', a); } add(app);`;
    assert.deepEqual(await labelsIn(mounted(code)), ['GET /v1/a', 'GET /v2/a']);
  });

  it('is not seen in middleware', async () => {
    const code = `const guard = () => (request, response, next) => next();
      const logger = require('morgan'); app.use(logger('dev')); app.use(express.static('public'));
      app.use(cors()); app.use(express.json()); app.use('/v1', guard(), () => {});`;
    assert.equal((await reachedIn(mounted(code))).moreEntries, undefined);
  });

  it('is a gap in FastAPI and Django', async () => {
    const fastapi = `-- main.py --
from fastapi import APIRouter, FastAPI
app = FastAPI()
router = APIRouter()
@router.get("/a")
def show(): ...
app.include_router(router)
for each in [router]:
    app.include_router(each, prefix="/v2")`;
    const django = (included: string) => `-- settings.py --
import django
ROOT_URLCONF = "urls"
-- urls.py --
import os
from django.urls import include, path
def show(request): ...
urlpatterns = [path("a/", show), path("b/", include(${included}))]`;
    const more = [];
    for (const files of [fastapi, django('os.environ["APP"] + ".urls"'), django('"allauth.urls"')])
      more.push(JSON.stringify((await reachedIn(files, 'show')).gaps).includes('could not be traced'));
    assert.deepEqual(more, [true, true, false]);
  });

  it('leaves the prefix of another application unknown', async () => {
    const withAdmin = (code: string) =>
      labelsIn(express(`const admin = express(); admin.get('/stats', list); app.get('/a', list); ${code}`));
    assert.deepEqual(await withAdmin(''), ['GET /a', 'GET /stats']);
    assert.deepEqual(await withAdmin(`const add = (child) => app.use(child);`), ['GET /a', 'GET /stats']);
    assert.deepEqual(await withAdmin(`const add = (child) => app.use('/b', child);`), ['GET /a', 'GET …/stats']);
    const flask = `-- app.py --
from flask import Flask
from werkzeug.middleware.dispatcher import DispatcherMiddleware
app = Flask("app")
admin = Flask("admin")
@admin.route("/stats")
def stats(): ...
application = DispatcherMiddleware(app, {"/admin": admin})`;
    assert.deepEqual(await labelsIn(flask), ['GET …/stats']);
  });
});

describe('a router that is assigned again', () => {
  const python = (code: string) => `-- main.py --
from fastapi import APIRouter, FastAPI
app = FastAPI()
router = APIRouter()
${code}
@router.get("/a")
def show(): ...
app.include_router(router)`;

  it('is not one that gets its first value late', async () => {
    const code = `let a; a = Router(); app.use('/x', a); a.get('/a', list);`;
    assert.deepEqual(await labelsIn(express(code)), ['GET /x/a']);
  });

  it('has no whole paths', async () => {
    const code = `let a = Router(); app.use('/x', a); a = Router(); a.get('/a', list);`;
    assert.deepEqual(await labelsIn(express(code)), ['GET /x…/a']);
    assert.deepEqual(await labelsIn(python('router.prefix = "/late"')), ['GET …/a']);
    assert.deepEqual(await labelsIn(python('router = APIRouter(prefix="/b")')), ['GET …/a']);
  });
});

describe('the methods of a route', () => {
  it('follow `methods` and its default in Flask', async () => {
    const flask = `-- app.py --
import os
from flask import Flask
from flask.views import MethodView
app = Flask("app")
class Item(MethodView):
    def get(self): ...
    def post(self): ...
def show(): ...
app.add_url_rule("/a", view_func=Item.as_view("a"), methods=["GET"])
app.add_url_rule("/b", view_func=Item.as_view("b"))
app.add_url_rule("/c", "c", show)
app.add_url_rule("/d", "d", show, methods=["GET", os.environ["METHOD"]])`;
    assert.deepEqual(await labelsIn(flask), ['GET /a', 'GET /b', 'POST /b', 'GET /c', 'ANY /d']);
  });
});

describe('a request with a base URL of its own', () => {
  it('goes where that says', async () => {
    const files = express(`app.all('/api/a', list);
      const away = () => axios.get('/api/a', { baseURL: 'https://example.com' });
      const here = () => axios.post('/a', {}, { baseURL: '/api' });`);
    assert.deepEqual(triggersIn(await snapshotOf(files)), ['app.ts#here -> app.ts#list']);
  });
});
