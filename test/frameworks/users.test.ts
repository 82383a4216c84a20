import assert from 'node:assert/strict';
import Ajv from 'ajv';
import schema from '../../schemas/blast-radius.schema.json';
import { settingsSchema } from '../../scripts/lib/settings-schema';
import { DEFAULT_SETTINGS } from '../../src/common/settings';
import { allFrameworks } from '../../src/frameworks/registry';
import { parseFiles, snapshotOf, TestProject } from '../support/project';
import { routesIn, triggersIn } from './support';

const CODE = parseFiles(`
  -- src/bus.ts --
  export class Bus { on(key: string, run: () => void) {} emit(key: string) {} }
  export class Log { emit(key: string) {} }
  export const bus = new Bus();
  -- src/shop.ts --
  import { bus, Log } from './bus';
  function ship() {}
  function refund() {}
  bus.on('paid', ship);
  bus.on('returned', refund);
  export function pay() { bus.emit('paid'); new Log().emit('returned'); }
  -- src/web.ts --
  import { App } from 'tram';
  function show() {}
  new App().get('/stops/:id', show);
  -- jobs.py --
  def nightly(function): return function
  class Task: ...
  @nightly
  def purge(): ...
  class Backup(Task):
      def run(self): ...
`);
const ON = {
  call: 'src/bus.ts#Bus.on',
  handles: { key: 'arg0', handler: 'arg1', entry: { kind: 'event', label: 'on {key}' } },
};
const EMIT = { call: 'src/bus.ts#Bus.emit', sends: { key: 'arg0' } };
const bus = (...rules) => ({ name: 'bus', channel: 'event', rules });
const settings = (...frameworks) => JSON.stringify({ frameworks }, null, 1);
const indexed = (...frameworks) => snapshotOf({ ...CODE, '.blast-radius.json': settings(...frameworks) });
const PAYS = ['src/shop.ts#pay -> src/shop.ts#ship'];

describe("a team's own frameworks", () => {
  it('name calls, decorators and base classes of the workspace by their ids', async () => {
    const entry = { kind: 'job', label: 'job {handler}' };
    const jobs = [
      { annotation: 'jobs.py#nightly', handles: { key: 'qualifiedName', handler: 'self', entry } },
      { subclass: 'jobs.py#Task', handles: { key: 'qualifiedName', handler: 'self', members: ['run'], entry } },
    ];
    const snapshot = await indexed(bus(ON, EMIT), { name: 'jobs', channel: 'queue', rules: jobs });
    assert.deepEqual(snapshot.skipped, []);
    assert.deepEqual(triggersIn(snapshot), PAYS);
    assert.deepEqual(
      routesIn(snapshot)
        .map((line) => line.split('  ')[1])
        .sort(),
      ['jobs.py#Backup.run', 'jobs.py#purge', 'src/shop.ts#refund', 'src/shop.ts#ship'],
    );
  });

  it("name a library's by API paths", async () => {
    const rules = [
      { call: 'tram.App', creates: { isRoot: true } },
      { call: 'tram.App().get', serves: { router: 'receiver', key: 'arg0', method: 'member', handler: 'arg1' } },
    ];
    assert.deepEqual(routesIn(await indexed({ name: 'tram', channel: 'http', rules })), [
      'GET /stops/{id}  src/web.ts#show',
    ]);
  });

  it('carry out the other actions of a rule that has `creates`', async () => {
    const rules = [ON, { call: 'tram.App', creates: { isRoot: true }, sends: { key: 'arg0' } }];
    const snapshot = await snapshotOf({
      ...CODE,
      'src/web.ts': "import { App } from 'tram'; export const start = () => new App('paid');",
      '.blast-radius.json': settings(bus(...rules)),
    });
    assert.deepEqual(triggersIn(snapshot), ['src/web.ts#start -> src/shop.ts#ship']);
  });

  it('hold only in the languages of their manifests', async () => {
    const entry = { kind: 'job', label: 'job {handler}' };
    const rules = [ON, { annotation: 'jobs.py#nightly', handles: { key: 'qualifiedName', handler: 'self', entry } }];
    const filesWith = async (...manifests: string[]) => {
      const routes = routesIn(await indexed({ ...bus(...rules), manifests }));
      return [...new Set(routes.map((line) => /(\S+)#\w+$/.exec(line)[1]))].sort();
    };
    assert.deepEqual(await filesWith('package.json'), ['src/shop.ts']);
    assert.deepEqual(await filesWith('requirements.txt'), ['jobs.py']);
    assert.deepEqual(await filesWith('go.mod'), []);
    assert.deepEqual(await filesWith('BUILD.bazel'), ['jobs.py', 'src/shop.ts']);
  });

  it('read the names in `chains` as texts, in which each * may be empty', async () => {
    const rules = [{ call: 'tram.App().emit', sends: { key: 'arg0' } }, ON];
    const snapshot = await snapshotOf({
      ...CODE,
      'src/shop.ts': `import { App } from 'tram'; import { bus } from './bus';
        function ship() {} bus.on('paid', ship);
        export function pay() { new App().with().useLog().$on().emit('paid'); }`,
      '.blast-radius.json': settings({ ...bus(...rules), chains: ['with*', 'use*', '$on', 'odd('] }),
    });
    assert.deepEqual(snapshot.skipped, []);
    assert.deepEqual(triggersIn(snapshot), PAYS);
  });

  it('follow a wrapper to a client that has an id', async () => {
    const rules = [{ call: 'wire.ts#send', requests: { key: 'arg0', method: 'GET' } }];
    const snapshot = await snapshotOf({
      'wire.ts': 'export function send(url: string) {}',
      'api.ts': "import { send } from './wire'; export function load(path: string) { send(`/api${path}`); }",
      'page.ts': "import { load } from './api'; export function open() { load('/stops'); }",
      'server.ts': "import express from 'express'; function list() {} express().get('/api/stops', list);",
      '.blast-radius.json': settings({ name: 'wire', channel: 'http', rules }),
    });
    assert.ok(triggersIn(snapshot).includes('page.ts#open -> server.ts#list'));
  });

  it('hold as soon as the file is saved, and end with it', async () => {
    const project = new TestProject(CODE);
    const labels = async () => (await project.engine.ask('entries', {})).entries.map(({ label }) => label);
    assert.deepEqual(await labels(), []);
    project.write({ '.blast-radius.json': settings(bus(ON)) });
    assert.deepEqual(await labels(), ['on paid', 'on returned']);
    project.write({ '.blast-radius.json': '{}' });
    assert.deepEqual(await labels(), []);
  });

  for (const [rule, message] of [
    [{ call: 'a', sends: { key: 'argument0' } }, /^line 11, frameworks\[0]\.rules\[0]\.sends\.key: .*such as arg0/],
    [{ call: 'a', send: {} }, /^line 10, frameworks\[0]\.rules\[0]\.send: there is no such field/],
    [{ call: 'a', annotation: 'b', sends: {} }, /^line 8, .*exactly one of call, annotation/],
    [{ call: 'a' }, /no action/],
    [{ call: 'a.*', sends: {} }, /last name/],
    [{ call: '*a*b*c*d*e.f', sends: {} }, /at most 4 wildcards/],
    [{ call: '{a,b}'.repeat(11), sends: {} }, /alternatives/],
    [{ file: 'a/(*.ts', sends: {} }, /parentheses/],
    [null, /exactly one of/],
  ] as const) {
    it(`leave out the rule ${JSON.stringify(rule)}, and say where it is`, async () => {
      const written = settings(bus(rule, ON, EMIT)).replace('{', '{\n// Ours.');
      const snapshot = await snapshotOf({ ...CODE, '.blast-radius.json': written });
      assert.deepEqual(
        snapshot.problems.map(({ file }) => file),
        ['.blast-radius.json'],
      );
      assert.match(snapshot.problems[0].reason, message);
      assert.deepEqual(triggersIn(snapshot), PAYS);
    });
  }

  it('leave out a framework with a bad head or a name that is taken', async () => {
    const snapshot = await indexed({ name: 'a', rules: [] }, { ...bus(), name: 'express' }, bus(ON, EMIT));
    assert.deepEqual(snapshot.problems.map(({ reason }) => /frameworks[^:]*/.exec(reason)[0]).sort(), [
      'frameworks[0].channel',
      'frameworks[1].name',
    ]);
    assert.deepEqual(triggersIn(snapshot), PAYS);
  });
});

describe('the JSON schema of the settings', () => {
  it('follows the checks and their comments (`npm run sync:manifest` mends it)', () => {
    assert.deepEqual(schema, settingsSchema());
  });

  it('accepts the defaults and the built-in frameworks, and refuses a misspelt field', () => {
    const fits = new Ajv({ strict: false }).compile(schema);
    assert.ok(fits({ ...DEFAULT_SETTINGS, frameworks: [...allFrameworks(), bus(ON)] }), JSON.stringify(fits.errors));
    assert.ok(!fits({ depht: 2 }));
    assert.ok(!fits({ frameworks: [bus({ call: 'a', send: {} })] }));
  });
});
