import assert from 'node:assert/strict';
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
});
