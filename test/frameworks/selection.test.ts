// Which tests are selected for what a route reaches. Each project has a test file for each way to ask for a route.
import assert from 'node:assert/strict';
import { TestProject } from '../support/project';

async function testsOf(project: TestProject, target: string): Promise<string[]> {
  const { testFiles } = await project.engine.ask('impact', { targets: [target], direction: 'dependents' });
  return testFiles.map((path) => /(?:test_)?(\w+)(?:\.test)?\.\w+$/.exec(path)![1].replace(/^test_/, '')).sort();
}

const djangoTest = (name: string, body: string, base = 'TestCase') => ({
  [`desk/tests/test_${name}.py`]: `from django.test import TestCase, RequestFactory
from django.urls import reverse
from desk.tests.base import Base, Listing

class T(${base}):
${body.replace(/^/gm, '    ')}
`,
});
const asks = (name: string, statement: string, base?: string) =>
  djangoTest(name, `def test_it(self):\n    ${statement}`, base);

const DESK = {
  'manage.py': `import os, django\nos.environ.setdefault("DJANGO_SETTINGS_MODULE", "town.settings")\n`,
  'town/__init__.py': '',
  'town/settings.py': `INSTALLED_APPS = ["desk"]\nROOT_URLCONF = "town.urls"\n`,
  'town/urls.py': `from django.contrib import admin
from django.urls import include, path
from desk import views
urlpatterns = [
    path("admin/", admin.site.urls),
    path("loans/<int:number>/renew/", views.renew, name="renew"),
    path("hours/", views.hours, name="hours"),
    path("books/", include([path("", views.Books.as_view(), name="books")])),
    path("late/", views.late),
]
`,
  'desk/__init__.py': '',
  'desk/models.py': `from django.db import models
class Loan(models.Model):
    days = models.IntegerField()
    def save(self): ...
    def extend(self): ...
    def only_found_by_name(self): ...
`,
  'desk/forms.py': `from django import forms\nclass BookForm(forms.Form):\n    def clean_title(self): ...\n`,
  'desk/admin.py': `from django.contrib import admin
from desk.models import Loan
@admin.register(Loan)
class LoanAdmin(admin.ModelAdmin):
    def get_queryset(self, request): ...
`,
  'desk/access.py': `from functools import wraps
from desk.models import Loan
def staff_only(view):
    @wraps(view)
    def wrapper(request):
        Loan().days
        return view(request)
    return wrapper
`,
  'desk/views.py': `from django.contrib.auth.decorators import login_required
from django.views.generic import FormView
from plugins import scheduled
from desk.access import staff_only
from desk.forms import BookForm
from desk.models import Loan
@login_required
def renew(request, number):
    Loan().extend()
@staff_only
def hours(request): ...
@scheduled
def late(request): ...
class Books(FormView):
    form_class = BookForm
    def form_valid(self, form): ...
`,
  'desk/tests/__init__.py': '',
  'desk/tests/base.py': `from django.test import TestCase
class Base(TestCase):
    def fetch(self, url, **options):
        return self.client.get(url, **options)
class Listing:
    url = "/hours/"
    def test_list(self):
        self.client.get(self.url)
`,
  ...djangoTest(
    'set_up',
    'def setUp(self):\n    self.url = "/loans/%s/renew/" % 3\ndef test_it(self):\n    self.client.post(self.url)',
  ),
  ...asks('hours', 'self.client.get(reverse("hours") + "?day=1", follow=False)'),
  ...asks('books', 'self.fetch("/books/")', 'Base'),
  ...asks('admin', 'self.client.get(reverse("admin:desk_loan_changelist"))'),
  ...asks('unit', 'RequestFactory().get("/hours/")'),
};
const ALL = ['admin', 'books', 'hours', 'set_up', 'unit'];

describe('the tests of a Django application', () => {
  let desk: TestProject;
  before(() => void (desk = new TestProject(DESK)));

  const expected = {
    renew: ['set_up'],
    hours: ['hours'],
    'Books.form_valid': ['books'],
    'BookForm.clean_title': ['books'],
    'Loan.extend': ['set_up'],
    'LoanAdmin.get_queryset': ['admin'],
    // Django calls the first, a template may call the second, and no rule knows the decorator of the third.
    'Loan.save': ALL,
    'Loan.only_found_by_name': ALL,
    late: ALL,
  };
  for (const [target, tests] of Object.entries(expected))
    it(`are ${tests.join(', ')} for ${target}`, async () => assert.deepEqual(await testsOf(desk, target), tests));

  it('are those with a request for a view whose route is not known, and the senders for a command', async () => {
    const project = new TestProject({
      ...DESK,
      'desk/reports.py': `from django.views import View
from plugins import registry
class Report(View):
    def get(self, request): ...
registry.register(Report)
`,
      'desk/management/commands/remind.py': `from django.core.management.base import BaseCommand
class Command(BaseCommand):
    def handle(self): ...
`,
      ...asks('named', 'from django.core.management import call_command; call_command("remind")'),
      ...asks('computed', 'from django.core.management import call_command; call_command(self.name)'),
    });
    assert.deepEqual(await testsOf(project, 'Report.get'), ALL);
    assert.deepEqual(await testsOf(project, 'Command.handle'), ['computed', 'named']);
  });

  it('take in each test that may ask for the route unseen', async () => {
    const unseen = {
      ...asks('unknown', 'self.client.get(self.page.location)'),
      ...asks('unknown_argument', 'self.fetch(self.page.location)', 'Base'),
      ...asks('no_route', 'self.client.get("/elsewhere/")'),
      ...asks('follows', 'self.client.get("/hours/", follow=True)'),
      ...asks('follows_in_helper', 'self.fetch("/hours/", follow=True)', 'Base'),
      ...asks('asserts_redirect', 'self.assertRedirects(self.response, "/loans/1/renew/")'),
      ...asks('computed_method', 'getattr(self.client, self.method)("/hours/")'),
      ...asks('computed_tail', 'self.client.get(f"/loans/{self.rest}")'),
      ...asks('computed_name', 'self.client.get(reverse(self.name))'),
      ...asks('other_client', 'self.tester.get("/loans/1/renew/")'),
      ...asks('browser', 'import selenium'),
      ...djangoTest('overrides', 'url = "/loans/2/renew/"', 'Listing, TestCase'),
    };
    const seen = asks(
      'not_fetched',
      'self.assertRedirects(self.response, "/loans/1/renew/", fetch_redirect_response=False)',
    );
    const project = new TestProject({ ...DESK, ...unseen, ...seen });
    const names = Object.keys(unseen).map((path) => /test_(\w+)\.py/.exec(path)![1]);
    assert.deepEqual(await testsOf(project, 'renew'), [...names, 'set_up'].sort());
    const { widened } = await project.engine.ask('impact', { targets: ['renew'] });
    assert.ok(widened.some(({ reason, file }) => /may request any route/.test(reason) && file!.endsWith('unknown.py')));
  });
});

describe('the tests of a Django application with decorators, migrations and an API', () => {
  const STUDIO = {
    'manage.py': DESK['manage.py'],
    'town/__init__.py': '',
    'town/settings.py': DESK['town/settings.py'],
    'town/urls.py': `from django.urls import path
from desk import views
urlpatterns = [
    path("renew/", views.renew),
    path("shelf/", views.shelf),
    path("start/", views.start),
    path("done/", views.come_back),
    path("api/", views.Loans.as_view()),
]
`,
    'desk/__init__.py': '',
    'desk/migrations/__init__.py': '',
    'desk/migrations/0001_initial.py': `from django.db import migrations
class Migration(migrations.Migration):
    operations = [migrations.RemoveField(model_name="loan", name="send_reminder")]
`,
    'desk/models.py': `from django.db import models
class Readers(models.Manager):
    def create_superuser(self): ...
class Reader(models.Model):
    objects = Readers()
    def has_perm(self): ...
class Loan(models.Model):
    def save(self):
        return self.anything.shelf, "shelf"
    def title(self): ...
    def status(self): ...
    def cover_path(self): ...
    def _next_number(self): ...
`,
    'desk/mail.py': `class Undeliverable(Exception):
    def __init__(self): ...
def send_reminder():
    raise Undeliverable()
def welcome(): ...
`,
    'desk/access.py': `from collections.abc import Callable
from functools import wraps
View = Callable[..., object]
def is_open(): ...
def when_open(view: View) -> View:
    @wraps(view)
    def wrapper(request):
        return is_open() and view(request)
    return wrapper
def other(view: View): ...
`,
    'desk/templates/shelf.html': '{% if page == "welcome" %}{{ loan.cover_path }}{% endif %}',
    'desk/views.py': `from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST
from rest_framework import generics, serializers
from desk import mail
from desk.access import when_open
from desk.models import Loan, Reader
@when_open
@require_POST
def renew(request):
    mail.send_reminder(), mail.welcome()
    Loan().title(), Loan().status(), Loan()._next_number()
    Reader().has_perm(), Reader.objects.create_superuser()
def shelf(request):
    return render(request, "shelf.html", request.anything)
def start(request):
    return reverse(come_back)
@require_GET
def come_back(request): ...
class LoanSerializer(serializers.Serializer):
    status = serializers.CharField()
    heading = serializers.CharField(source="loan.title")
class Loans(generics.ListAPIView):
    serializer_class = LoanSerializer
`,
    'desk/tests/__init__.py': '',
    'desk/tests/base.py': DESK['desk/tests/base.py'],
    ...asks('renew', 'self.client.post("/renew/")'),
    ...asks('refused', 'self.client.get("/renew/")'),
    ...asks('shelf', 'self.client.get("/shelf/")'),
    ...asks('start', 'self.client.get("/start/")'),
    ...asks('api', 'self.client.get("/api/")'),
  };
  let studio: TestProject;
  before(() => void (studio = new TestProject(STUDIO)));

  const [RENEWING, EVERY] = [
    ['refused', 'renew'],
    ['api', 'refused', 'renew', 'shelf', 'start'],
  ];
  const expected: [target: string, tests: string[], why: string][] = [
    ['is_open', RENEWING, 'a wrapper runs with its view, also for a method that is refused'],
    ['views.py#renew', RENEWING, "a decorator's type alias is no registry"],
    ['send_reminder', RENEWING, 'a migration names no code'],
    ['Undeliverable.__init__', RENEWING, 'nothing finds an exception by itself'],
    ['welcome', RENEWING, "a template's string names no function"],
    ['Loan._next_number', RENEWING, 'Django calls only its own private methods'],
    ['views.py#shelf', ['shelf'], 'a string or an attribute of its name does not run a view'],
    ['come_back', ['start'], 'a function hands it to outside code'],
    ['Loan.cover_path', ['shelf'], 'only a template uses it'],
    ['Loan.title', ['api', ...RENEWING], 'it is the source of a field'],
    ['Loan.status', ['api', ...RENEWING], 'a field has its name'],
    ['Reader.has_perm', EVERY, "the model may be the user's"],
    ['Readers.create_superuser', EVERY, "one of Django's commands calls it"],
  ];
  for (const [target, tests, why] of expected) {
    it(`are ${tests.join(', ')} for ${target}: ${why}`, async () =>
      assert.deepEqual(await testsOf(studio, target.replace(/^views/, 'desk/views')), tests));
  }

  it('take in redirects that are followed by position, the client over requests, and the resolver', async () => {
    const overRequests = 'from rest_framework.test import RequestsClient; RequestsClient().get';
    const project = new TestProject({
      ...STUDIO,
      'desk/views.py': STUDIO['desk/views.py'].replace(
        'return reverse(come_back)',
        'from django.shortcuts import redirect; return redirect("/shelf/")',
      ),
      ...asks('by_position', 'self.client.get("/start/", {}, True)'),
      ...asks('over_requests', `${overRequests}("http://testserver/start/")`),
      ...asks('over_requests_elsewhere', `${overRequests}(url="http://testserver/api/")`),
      ...asks('resolver', 'from django.urls import get_resolver; get_resolver()'),
    });
    const tests = ['by_position', 'over_requests', 'resolver', 'shelf'];
    assert.deepEqual(await testsOf(project, 'desk/views.py#shelf'), tests);
  });
});

describe('the tests of a Flask application', () => {
  it('take in those that run a view without a client', async () => {
    const project = new TestProject(`
      -- pyproject.toml --
      -- inn/app.py --
      from flask import Flask
      app = Flask(__name__)
      @app.get("/rooms")
      def rooms(): ...
      @app.get("/menu")
      def menu(): ...
      -- tests/test_menu.py --
      def test_it(client): client.get("/menu")
      -- tests/test_dispatched.py --
      def test_it(app, client):
          client.get("/menu")
          with app.test_request_context("/rooms"): app.full_dispatch_request()
      -- tests/test_looked_up.py --
      def test_it(app, client, name):
          client.get("/menu")
          app.view_functions[name]()
    `);
    assert.deepEqual(await testsOf(project, 'rooms'), ['dispatched', 'looked_up']);
  });
});

describe('the tests of a FastAPI application', () => {
  const HARBOUR = `
    -- pyproject.toml --
    -- harbour/main.py --
    from fastapi import Depends, FastAPI
    from fastapi.responses import RedirectResponse
    app = FastAPI()
    def pier(): ...
    @app.get("/berths/{number}")
    def show(number: int, side=Depends(pier)): ...
    @app.delete("/berths/{number}")
    def release(number: int): ...
    @app.get("/old")
    def old():
        return RedirectResponse(app.url_path_for("show", number=1))
    -- tests/conftest.py --
    import pytest
    from fastapi.testclient import TestClient
    from harbour.main import app
    @pytest.fixture
    def client():
        return TestClient(app)
    @pytest.fixture
    def released(client):
        client.request("DELETE", "/berths/1")
    -- tests/test_show.py --
    def test_it(client): client.get("/berths/3")
    -- tests/test_fixture.py --
    def test_it(released): ...
    -- tests/test_redirected.py --
    from fastapi.testclient import TestClient
    def test_it(client: TestClient): client.get("/old")
    -- tests/test_built.py --
    def test_it(client):
        client.get("/old")
        client.send(client.build_request("DELETE", "/berths/2"))
    -- tests/test_fuzzed.py --
    from fuzzer import fuzz
    def test_it(client): fuzz(client)
    -- tests/test_unit.py --
    def test_it(): ...
  `;

  it('follow methods, fixtures, dependencies and redirects, and take in an unread use of the application', async () => {
    const project = new TestProject(HARBOUR);
    assert.deepEqual(await testsOf(project, 'pier'), ['fuzzed', 'redirected', 'show']);
    assert.deepEqual(await testsOf(project, 'release'), ['built', 'fixture', 'fuzzed']);
  });
});

describe('the tests of an Express application', () => {
  it('are those of the route, not all that load the application', async () => {
    const project = new TestProject(`
      -- package.json --
      { "dependencies": { "express": "5", "supertest": "7" } }
      -- app.ts --
      import express from 'express';
      import { list, stock, tick } from './store';
      export const app = express();
      app.get('/orders', list);
      app.get('/stock', (request, response) => response.json(stock()));
      app.get('/tick', tick);
      clock.register(60, tick);
      -- store.ts --
      export function list() {}
      export function stock() {}
      export function tick() {}
      -- orders.test.ts --
      import request from 'supertest';
      import { app } from './app';
      it('lists', () => request(app).get('/orders'));
      -- stock.test.ts --
      import request from 'supertest';
      import { app } from './app';
      const get = (url: string) => request(app).get(url);
      it('counts', () => get('/stock'));
      -- lambda.test.ts --
      import serverless from 'serverless-http';
      import { app } from './app';
      it('answers', () => serverless(app)(event));
    `);
    assert.deepEqual(await testsOf(project, 'list'), ['lambda', 'orders']);
    assert.deepEqual(await testsOf(project, 'stock'), ['lambda', 'stock']);
    assert.deepEqual(await testsOf(project, 'tick'), ['lambda', 'orders', 'stock']);
  });
});

describe('the tests of a route to which middleware sends requests on', () => {
  const asking = (name: string, url: string) => `
      -- ${name}.test.ts --
      import request from 'supertest';
      import { app } from './app';
      it('asks', () => request(app).get('${url}'));`;
  const projectWith = (statement: string) =>
    new TestProject(`
      -- package.json --
      { "dependencies": { "express": "5", "supertest": "7" } }
      -- app.ts --
      import express from 'express';
      import { list, page } from './store';
      export const app = express();
      app.use((req, res, next) => { ${statement}; next(); });
      app.get('/orders', list);
      app.get('/pages/:name', page);
      -- store.ts --
      export function list() {}
      export function page() {}${asking('fitting', '/pages/orders')}${asking('unfitting', '/v1/orders')}`);

  it('include those whose URL fits another route', async () => {
    assert.deepEqual(await testsOf(projectWith("req.url = '/orders'"), 'list'), ['fitting', 'unfitting']);
  });

  it('are otherwise only those whose URL fits none', async () => {
    assert.deepEqual(await testsOf(projectWith('res.url = req.url'), 'list'), ['unfitting']);
  });
});
