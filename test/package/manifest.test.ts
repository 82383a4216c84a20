import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import manifest from '../../package.json';
import { withLanguages } from '../../scripts/lib/language-manifest';
import { toolContributions } from '../../scripts/lib/tool-manifest';

const root = path.resolve(__dirname, '../..');
const read = (...parts: string[]) => fs.readFileSync(path.join(root, ...parts), 'utf8');
const { commands, configuration } = manifest.contributes;

describe('package.json', () => {
  it('names only commands that it contributes, in menus and in links', () => {
    const known = commands.map(({ command }) => command);
    const named = read('package.json').matchAll(/command(?:": "|:)(blastRadius\.\w+)/gi);
    assert.deepEqual(
      [...named].map(([, id]) => id).filter((id) => !known.includes(id)),
      [],
    );
  });

  it('has an editor test for every command', () => {
    const tests = fs.readdirSync(path.join(root, 'test/editor/suite')).map((file) => read('test/editor/suite', file));
    const run = [...tests.join('').matchAll(/\brun(?:FromPalette)?\('(\w+)'/g)].map(
      ([, name]) => `blastRadius.${name}`,
    );
    assert.deepEqual(
      commands.filter(({ command }) => !run.includes(command)),
      [],
    );
  });

  it('has every command and setting in the manual', () => {
    const manual = read('docs/editor.md');
    const names = [...commands.map(({ title }) => title.replace('...', '')), ...Object.keys(configuration.properties)];
    assert.deepEqual(
      names.filter((name) => !manual.includes(name)),
      [],
    );
  });

  it('declares the tools of the table (`npm run sync:manifest` mends it)', () => {
    assert.deepEqual(manifest.contributes.languageModelTools, toolContributions);
  });

  it("names the registry's languages (`npm run sync:manifest` mends it)", () => {
    assert.deepEqual(manifest, withLanguages(manifest));
  });

  it("lets no repository's settings decide where code is sent", () => {
    const scopes = Object.entries(configuration.properties)
      .filter(([name]) => /model|endpoint/i.test(name))
      .map(([, { scope }]) => scope);
    assert.ok(scopes.length > 0);
    for (const scope of scopes) assert.match(scope, /^(application|machine)$/);
  });
});
