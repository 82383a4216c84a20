// Code that only a computed name runs, as a plug-in's is.
import assert from 'node:assert/strict';
import { TestProject, type Files } from '../../support/project';

/** For each target, the files of its gaps if its radius is open. */
async function openAt(files: Files, ...targets: string[]) {
  const { engine } = new TestProject(files);
  const found = [];
  for (const target of targets) {
    const { radius, gaps } = await engine.ask('impact', { targets: [target], direction: 'dependents' });
    found.push(radius.open ? [...new Set(gaps.map(({ file }) => file))].join() : 'closed');
  }
  await engine.dispose();
  return found;
}

describe('a symbol that nothing is known to run', () => {
  const PLUGIN = `-- mail.py --
    from text import quoted
    class Hook:
        def __init__(self): quoted()
    def port(): return 25
    -- text.py --
    def quoted(): ...
    -- settings.py --
    from mail import port
    def describe(): return port()
    -- web.py --
    from flask import Flask
    from settings import describe
    app = Flask(__name__)
    @app.get("/")
    def home(): return describe()`;
  const LOADER = `
    -- loader.py --
    from importlib import import_module
    def load(module, name): return getattr(import_module(module), name)()`;

  it('may be meant by a computed import, although its file is imported, and so may what it uses', async () => {
    assert.deepEqual(await openAt(`    ${PLUGIN}${LOADER}`, 'Hook.__init__', 'quoted', 'port'), [
      'loader.py',
      'loader.py',
      'closed',
    ]);
    assert.deepEqual(await openAt(`    ${PLUGIN}`, 'Hook.__init__', 'quoted'), ['closed', 'closed']);
  });

  it('may be the top-level code of a file that nothing imports, but not a type', async () => {
    const files = {
      'load.js': 'export const load = (name) => import(name);',
      'plugin.js': `import { register } from './registry.js';\nregister();`,
      'registry.js': 'export function register() {}',
      'ids.ts': 'export type Id = string;',
      'rows.ts': `import type { Id } from './ids';\nexport interface Row { id: Id }`,
    };
    assert.deepEqual(await openAt(files, 'register', 'Id'), ['load.js', 'closed']);
  });

  it('may be a PHP function that is called through its name', async () => {
    const { engine } = new TestProject({
      'run.php': '<?php function fire($name) { return call_user_func($name); }\nfunction poke($name) { $name(); }',
      'hooks.php': '<?php function hook() { named(); }\nfunction named() {}',
      'tests/RunTest.php': `<?php class RunTest extends PHPUnit\\Framework\\TestCase { function testFire() { fire('ho' . $this->x); } }`,
    });
    for (const from of ['fire', 'poke'])
      assert.equal((await engine.ask('path', { from, to: 'named' })).verdict, 'UNKNOWN');
    const { radius, gaps, testFiles } = await engine.ask('impact', { targets: ['hook'], direction: 'dependents' });
    assert.deepEqual([radius.open, gaps.map(({ line }) => line), testFiles], [true, [1, 2], ['tests/RunTest.php']]);
    await engine.dispose();
  });
});

describe('a PHP class that is made by a name with a known start', () => {
  const made = (name: string) => ({
    'make.php': `<?php function make($kind) { $class = ${name}; return new $class(); }`,
    'src/a.php': '<?php namespace App\\Text\\Rich; class MdFormat {}',
    'src/b.php': '<?php namespace App\\Mail; class Sender {}',
    'src/c.php': '<?php class Widget_Box {}',
  });
  const openFor = (name: string) => openAt(made(name), 'MdFormat', 'Sender', 'Widget_Box');

  it('is found by its namespace or its name, wherever its file is', async () => {
    assert.deepEqual(await openFor(`'\\\\App\\\\Text\\\\' . $kind . 'Format'`), ['make.php', 'closed', 'closed']);
    assert.deepEqual(await openFor('"App\\\\{$kind}"'), ['make.php', 'make.php', 'closed']);
    assert.deepEqual(await openFor(`'Widget_' . $kind`), ['closed', 'closed', 'make.php']);
  });
});
