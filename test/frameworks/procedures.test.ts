import assert from 'node:assert/strict';
import { brokenIn, nodesIn, review } from '../analysis/changes/support';
import { TestProject } from '../support/project';
import { fixture } from './support';

const FILES = fixture('trpc');
const SEATS = FILES['server/seats.ts'];

describe('a remote procedure', () => {
  const impact = (target: string, more = {}) =>
    new TestProject({ ...FILES, ...more }).engine.ask('impact', {
      targets: [target],
      direction: 'dependents',
      depth: 10,
      floor: 0,
    });
  const namesIn = ({ nodes }) => nodes.map(({ name }) => name).sort();

  it('reaches those who use it, and neither its router nor the users of that', async () => {
    const answer = await impact('book');
    assert.deepEqual(namesIn(answer), ['bookRoute', 'onBook', 'takes']);
    assert.deepEqual([answer.entries.map(({ label }) => label), answer.radius.open], [['MUTATION seat.take'], false]);
    assert.deepEqual(namesIn(await impact('count')), ['free', 'nightly', 'show']);
  });

  it('is a target, and is reached by its middleware and by its routers', async () => {
    assert.deepEqual((await impact('MUTATION seat.take')).seeds, ['server/seats.ts#bookRoute']);
    assert.equal((await impact('signedIn')).entries.length, 1);
    assert.equal((await impact('server/seats.ts#seats')).entries.length, 3);
  });

  it('reaches the code that is given its whole router, or computes its name', async () => {
    const answer = await impact('book', {
      'server/serve.ts':
        "import { serve } from 'x';\nimport { cinema } from './router';\nexport const start = () => serve(cinema);",
      'web/any.ts': `import { api } from './clients';
        export const anySeat = (name) => api.seat[name].mutate();
        export const anyFilm = (name) => api.film[name].query();`,
      'server/late.test.ts': `import { createCaller } from './router';
        let caller;
        test('later', () => { use(caller = createCaller({})); });`,
    });
    assert.deepEqual(namesIn(answer), ['anySeat', 'bookRoute', 'later', 'onBook', 'start', 'takes']);
  });

  it('breaks its clients when it gets another name', async () => {
    const answer = await review(FILES, { 'server/seats.ts': SEATS.replace('take:', 'grab:') });
    assert.deepEqual(brokenIn(answer).sort(), ['server/seats.test.ts:2', 'web/views.ts:3']);
  });

  it('reaches only its own clients when its name leads to other code', async () => {
    const answer = await review(FILES, {
      'server/router.ts': FILES['server/router.ts'].replace('seat: seats', 'seat: { take: client.find }'),
    });
    assert.deepEqual(
      nodesIn(answer).filter((id) => /onBook|useFilms/.test(id)),
      ['web/views.ts#onBook'],
    );
  });
});
