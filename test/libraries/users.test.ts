import assert from 'node:assert/strict';
import Ajv from 'ajv';
import schema from '../../schemas/blast-radius.schema.json';
import { brokenIn, review } from '../analysis/changes/support';
import { parseFiles, snapshotOf, TestProject } from '../support/project';

const CODE = parseFiles(`
  -- order.ts --
  export class Order { total = 0; paid = false; ship() {} }
  -- list.ts --
  import { table } from 'ledger';
  import { Order } from './order';
  export function list() { table(Order).sortBy('total').first().ship(); }
`) as Record<string, string>;
const TABLE = { call: 'ledger.table', gives: 'query<arg0>' };
const methods = { sortBy: { gives: 'receiver', names: { reads: { arg0: 'name' } } }, first: { gives: 'subject' } };
const ledger = (...rules) => ({ name: 'ledger', types: { query: { methods } }, rules });
const settings = (...libraries) => ({ '.blast-radius.json': JSON.stringify({ libraries }, null, 1) });
const usedIn = ({ graph }) =>
  graph
    .node('list.ts#list')
    .outgoing.map(({ to }) => to.symbol.name)
    .sort();
const USED = ['Order', 'ship', 'total'];

describe("a team's own libraries", () => {
  it('give results and name fields', async () => {
    const snapshot = await snapshotOf({ ...CODE, ...settings(ledger(TABLE)) });
    assert.deepEqual([snapshot.problems, usedIn(snapshot)], [[], USED]);
  });

  it('hold in a language that has no built-in library', async () => {
    const rule = { call: 'ledger_sort', names: { in: 'arg0', reads: { arg1: 'name' } } };
    const { graph } = await snapshotOf({
      'list.cpp': 'struct Order { int total; };\nvoid list(Order order) { ledger_sort(order, "total"); }',
      ...settings(ledger(rule)),
    });
    assert.ok(graph.node('list.cpp#list').outgoing.some(({ to }) => to.symbol.name === 'total'));
  });

  it('make a renamed field a broken use', async () => {
    const renamed = { 'order.ts': CODE['order.ts'].replace('total', 'sum') };
    assert.equal(brokenIn(await review({ ...CODE, ...settings(ledger(TABLE)) }, renamed)).length, 1);
  });

  it('hold as soon as the file is saved, and end with it', async () => {
    const project = new TestProject(CODE);
    const users = async () => (await project.engine.ask('impact', { targets: ['Order.total'] })).radius.files;
    const found = [await users()];
    for (const libraries of [[ledger(TABLE)], []]) {
      project.write(settings(...libraries));
      found.push(await users());
    }
    assert.deepEqual(found, [0, 1, 0]);
  });

  for (const [rule, message] of [
    [{ gives: 'subject' }, /rules\[0\]: a rule needs exactly one of call, type/],
    [{ call: 'ledger.a' }, /rules\[0\]: it has no effect/],
    [{ call: 'ledger.*', gives: 'arg0' }, /rules\[0\]\.call: the last name cannot have a \*/],
    [{ call: 'ledger.a', gives: 'a b' }, /rules\[0\]\.gives: /],
    [{ call: 'ledger.a', names: { reads: { arg0: 'nme' } } }, /reads\.arg0: the shape must be one of name, keys, path/],
  ] as const)
    it(`leave out the rule ${JSON.stringify(rule)}, and say where it is`, async () => {
      const snapshot = await snapshotOf({ ...CODE, ...settings(ledger(rule, TABLE)) });
      assert.equal(snapshot.problems.length, 1);
      assert.match(snapshot.problems[0].reason, /^line \d+, libraries\[0\]/);
      assert.match(snapshot.problems[0].reason, message);
      assert.deepEqual(usedIn(snapshot), USED);
    });

  it('leave out a library with a bad head, a hook or a name that is taken', async () => {
    for (const head of [{ name: 'django' }, { hook: 'prisma' }, { types: { query: { inherits: 'base' } } }]) {
      const snapshot = await snapshotOf({ ...CODE, ...settings({ ...ledger(TABLE), ...head }) });
      assert.match(snapshot.problems[0].reason, /the library is not used$/);
      assert.deepEqual(usedIn(snapshot), ['Order']);
    }
  });

  it('link on where a result names a wrapper that there is not', async () => {
    const snapshot = await snapshotOf({ ...CODE, ...settings(ledger({ ...TABLE, gives: 'querry<arg0>' })) });
    assert.deepEqual(usedIn(snapshot), ['Order']);
  });

  it('are in the schema that editors offer', () => {
    const accepts = new Ajv({ strict: false }).compile(schema);
    assert.ok(accepts({ libraries: [ledger(TABLE)] }));
    assert.ok(!accepts({ libraries: [ledger({ ...TABLE, give: 'arg0' })] }));
  });
});
