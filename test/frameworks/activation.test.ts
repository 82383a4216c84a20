import assert from 'node:assert/strict';
import { ecosystemOf, areForLanguage } from '../../src/frameworks/registry';
import { LANGUAGES } from '../../src/languages/registry';
import { TestProject } from '../support/project';

describe('which frameworks hold in a file', () => {
  it('does not depend on a document being linked before it', async () => {
    const { engine } = new TestProject({
      'about.mdx': `import { list } from './server';\n\n# About\n`,
      'server.ts': `import express from 'express'; export function list() {} express().get('/a', list);`,
    });
    assert.deepEqual(
      (await engine.ask('entries', {})).entries.map(({ label }) => label),
      ['GET /a'],
    );
  });

  it("goes by the language's ecosystem, whose frameworks all have a manifest of that language", () => {
    const others = LANGUAGES.flatMap(({ id }) =>
      ecosystemOf(id).frameworks.flatMap(({ name, manifests }) => (areForLanguage(manifests, id) ? [] : name)),
    );
    assert.deepEqual(others, []);
  });

  it('has remote procedures in every package, as soon as one manifest names their framework', async () => {
    const project = new TestProject(`
      -- api/package.json --
      {}
      -- api/base.ts --
      import { initTRPC } from '@trpc/server';
      export const t = initTRPC.create();
      -- seats/package.json --
      {}
      -- seats/router.ts --
      import { t } from '../api/base';
      export const seats = t.router({ take: t.procedure.mutation(() => 1) });
    `);
    const labels = async () => (await project.engine.ask('entries', {})).entries.map(({ label }) => label);
    assert.deepEqual(await labels(), []);
    project.write({ 'api/package.json': '{ "dependencies": { "@trpc/server": "11" } }' });
    assert.deepEqual(await labels(), ['MUTATION take']);
  });
});
