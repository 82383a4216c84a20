// Each folder in fixtures/ is a small application. A comment `uses …` lists all the members and variables that its line
// uses, and a line without one uses none. So a false edge fails as a missing one does.
import assert from 'node:assert/strict';
import { CompiledLibrary } from '../../src/frameworks/libraries/compiled';
import { librarySchema } from '../../src/frameworks/libraries/schema';
import { allLibraries } from '../../src/frameworks/registry';
import { snapshotOf } from '../support/project';
import { fixture, NAMES, usesIn } from './support';

describe('the models of libraries', () => {
  it('fit the schema', () => {
    for (const library of allLibraries()) {
      const rules = { ...library };
      delete rules.hook;
      assert.deepEqual(librarySchema.parse(rules), rules);
    }
  });

  it('name only shapes that they have', () => {
    for (const library of allLibraries()) {
      const { shapes } = new CompiledLibrary(library);
      JSON.stringify(library, (key, value) => {
        const isTable = (key === 'reads' || key === 'keys') && typeof value === 'object';
        const isName = ['fields', 'values', 'shape'].includes(key) && typeof value === 'string';
        for (const name of isTable ? Object.values(value) : isName ? [value] : []) assert.ok(shapes.has(name), name);
        return key === 'supplies' ? undefined : value;
      });
    }
  });

  for (const name of NAMES) {
    it(`give exactly the edges of the fixture ${name}`, async () => {
      const files = fixture(name);
      const expected = Object.entries(files).flatMap(([path, text]) =>
        text.split('\n').flatMap((line, index) => {
          const labels = /(?:#|\/\/) uses (.+)$/.exec(line)?.[1];
          return labels ? `${path}:${index + 1} ${labels.split(' ').sort().join(' ')}` : [];
        }),
      );
      const snapshot = await snapshotOf(files);
      assert.deepEqual(snapshot.skipped, []);
      assert.deepEqual(usesIn(snapshot), expected.sort());
    });
  }
});
