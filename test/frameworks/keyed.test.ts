import assert from 'node:assert/strict';
import { HOLE } from '../../src/frameworks/keys';
import { keysFit } from '../../src/indexing/joins/keyed/match';
import { brokenIn, review } from '../analysis/changes/support';
import { TestProject } from '../support/project';
import { fixture } from './support';

const text = (name: string) => ({ kind: 'text' as const, name: name.replaceAll('…', HOLE) });

describe('keys of events, jobs and commands', () => {
  it('fit by their known parts and their wildcards', () => {
    const fitting = [
      'a.b a.*',
      'a.b.c a.**',
      'a a.**',
      'a.b.c **.c',
      '*.b a.*',
      'a.… a.b',
      'a… …b',
      '…b… abc',
      'a.… *.b',
    ];
    const others = ['a.b.c a.*', 'a a.*', 'a.b.c **.b', 'b.… a.b', 'a… b…', 'ab…bc abc', '…b…a… ab'];
    const fits = (pair: string) => keysFit(text(pair.split(' ')[0]), text(pair.split(' ')[1]), { wildcards: '.' });
    assert.deepEqual([...fitting, ...others].filter(fits), fitting);
    assert.ok(!keysFit(text('a.b'), text('a.*'), {}));
  });

  const impactOf = (project: TestProject, target: string) =>
    project.engine.ask('impact', { targets: [target], direction: 'dependents', depth: 4 });

  it('make labels that are targets, and a group reaches the commands below it', async () => {
    const project = new TestProject(fixture('click'));
    const labelsOf = async (target: string) => (await impactOf(project, target)).entries.map(({ label }) => label);
    assert.deepEqual(await labelsOf('command cli db init'), ['command cli db init']);
    assert.deepEqual(await labelsOf('crew.py#options'), [
      'command app',
      'command app users fire',
      'command app users hire',
    ]);
    assert.ok((await labelsOf('ferry.py#db')).includes('command cli db drop-all'));
  });

  it('leave the users of an application apart from the tasks of a module that it includes', async () => {
    const files = fixture('celery');
    files['garden/app.py'] = files['garden/app.py'].replace('"garden")', '"garden", include=["garden.tasks"])');
    const { nodes } = await impactOf(new TestProject(files), 'task mow-lawn');
    const names = nodes.map(({ id }) => id.split('#')[1]);
    assert.deepEqual([names.includes('by_name'), names.includes('app')], [true, false]);
  });

  it('reach the users of a token from what its anonymous provider uses, and not from the rest of its module', async () => {
    const project = new TestProject({
      'package.json': '{ "dependencies": { "inversify": "6" } }',
      'app.ts': `import { ContainerModule, inject } from 'inversify';
        function forge() {}
        class Buckler {}
        export const bindings = new ContainerModule((bind) => {
          bind('blade').toDynamicValue(() => forge());
          bind('shield').to(Buckler);
        });
        export class Ninja { @inject('blade') blade: object; fight() { return this.blade; } }`,
    });
    const reachesFight = async (target: string) =>
      (await impactOf(project, target)).nodes.some(({ id }) => id === 'app.ts#Ninja.fight');
    assert.deepEqual([await reachesFight('forge'), await reachesFight('Buckler')], [true, false]);
  });

  it("explain a handler, unless its key is the library's own or a computed key is sent", async () => {
    const files = fixture('django-signals');
    const project = new TestProject(files);
    assert.equal((await impactOf(project, 'desk/signals.py#forget')).radius.open, true);
    const isAnnotated = async (target: string) =>
      (await impactOf(project, target)).gaps.some(({ reason }) => /by an annotation/.test(reason));
    assert.deepEqual([await isAnnotated('reshelve'), await isAnnotated('count_loan')], [false, true]);

    const computed = 'from django.core.management import call_command\ndef run(name):\n    call_command(name)\n';
    const { radius, gaps } = await impactOf(new TestProject({ ...files, 'desk/run.py': computed }), 'manage.py remind');
    assert.equal(radius.open, true);
    assert.ok(
      gaps.some(({ file, line, reason }) => file === 'desk/run.py' && line === 3 && /is computed/.test(reason)),
    );
  });
});

describe('a key that a change leaves behind', () => {
  const changed = async (name: string, path: string, from: string, to: string, more = {}) => {
    const files = fixture(name);
    assert.ok(files[path].includes(from));
    return review(files, { [path]: files[path].replace(from, to), ...more });
  };

  it("is broken after a task's name changes", async () => {
    const result = await changed('celery', 'garden/tasks.py', 'mow-lawn', 'cut-lawn');
    assert.deepEqual(brokenIn(result), ['garden/app.py:14', 'garden/app.py:34']);
    assert.match(result.broken[0].reason, /names the task `mow-lawn`, whose handler `mow` does not serve it/);
  });

  it("is not broken where the project's own decorator may register the task", async () => {
    const own = 'def chore(name):\n    return shared_task(name=name)\n\n@chore("mow-lawn")';
    assert.deepEqual(brokenIn(await changed('celery', 'garden/tasks.py', '@shared_task(name="mow-lawn")', own)), []);
  });

  it('is broken after a Flask view is renamed, unless its route keeps the name', async () => {
    const app = (route: string) => ({
      'inn.py': `from flask import Flask, url_for, views
app = Flask(__name__)
def link(): return url_for("rooms")
class Rooms(views.MethodView):
    def get(self): ...
${route}
`,
    });
    const brokenBy = async (route: string) =>
      brokenIn(await review(app('@app.get("/rooms")\ndef rooms(): ...'), app(route)));
    assert.deepEqual(await brokenBy('@app.get("/rooms")\ndef suites(): ...'), ['inn.py:3']);
    for (const route of [
      '@app.get("/rooms", endpoint="rooms")\ndef suites(): ...',
      'def suites(): ...\napp.add_url_rule("/rooms", "rooms", suites)',
      'app.add_url_rule("/rooms", view_func=Rooms.as_view("rooms"))',
    ])
      assert.deepEqual(await brokenBy(route), [], route);
  });

  it("is broken after a command is removed, unless that overrode one of Django's", async () => {
    const files = fixture('django-signals');
    const [remind, migrate] = ['remind', 'migrate'].map((name) => `desk/management/commands/${name}.py`);
    const result = await review({ ...files, [migrate]: `${files[remind]}    help = "x"\n` }, {}, remind, migrate);
    assert.deepEqual(brokenIn(result), ['desk/nightly.py:5']);
  });

  it('is broken for a job and a token, but not for an event', async () => {
    assert.deepEqual(brokenIn(await changed('queues', 'hands.ts', "name: 'knead'", "name: 'fold'")), ['oven.ts:21']);
    assert.deepEqual(brokenIn(await changed('queues', 'names.ts', 'loaf.baked', 'bun.baked')), []);
    assert.deepEqual(brokenIn(await changed('injection', 'nest.ts', "provide: 'TAX'", "provide: 'VAT'")), [
      'nest.ts:15',
    ]);
  });

  const SHOP = {
    'package.json': '{ "dependencies": { "express": "5" } }',
    'app.ts': `import express from 'express';
function list() {}
function stock() {}
const app = express();
app.get('/orders/:id', list);
app.get('/stock', stock);`,
    'web.ts': `export const load = (id) => fetch(\`/orders/\${id}\`);
export const other = (base) => fetch(\`\${base}/orders/1\`);
export const never = () => fetch('/nowhere');`,
  };

  it('is broken for the URL of a removed route, unless another route may serve it', async () => {
    const withRoute = (route: string) => review(SHOP, { 'app.ts': SHOP['app.ts'].replace("get('/orders/:id'", route) });
    assert.deepEqual(brokenIn(await withRoute("get('/sales/:id'")), ['web.ts:1']);
    assert.deepEqual(brokenIn(await withRoute("post('/orders/:id'")), ['web.ts:1']);
    assert.deepEqual(brokenIn(await withRoute('get(process.env.PATH')), []);
  });

  it('is not broken in a test that the change edits', async () => {
    const test = (status: number) => ({
      'a.test.ts': `it('a', async () => (await fetch('/stock')).status === ${status});`,
    });
    const app = { 'app.ts': SHOP['app.ts'].replace("app.get('/stock', stock);", '') };
    assert.deepEqual(brokenIn(await review({ ...SHOP, ...test(200) }, app)), ['a.test.ts:1']);
    assert.deepEqual(brokenIn(await review({ ...SHOP, ...test(200) }, { ...app, ...test(404) })), []);
  });

  it("is broken for a route's old name, unless the new one is computed", async () => {
    const urls = (name: string) => ({
      'urls.py': `from django.urls import path\ndef show(request): ...\nurlpatterns = [path("a/", show, name=${name})]\n`,
    });
    const files = {
      'settings.py': 'import django\nROOT_URLCONF = "urls"\n',
      'links.py': 'from django.urls import reverse\ndef link():\n    return reverse("show")\n',
      ...urls('"show"'),
    };
    assert.deepEqual(brokenIn(await review(files, urls('"detail"'))), ['links.py:3']);
    assert.deepEqual(brokenIn(await review(files, urls('str(show)'))), []);
  });
});
