import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ASSETS, temporaryFolder, writeFiles } from '../support/project';

/** The real launcher, with a bundle that says whether V8 took the kept code. */
function installation(body = '') {
  const [folder, home] = [temporaryFolder(), temporaryFolder()];
  const install = (word: string) =>
    writeFiles(folder, { 'cli-main.js': `(function (require) { console.log('${word}', isCached); ${body} })` });
  fs.copyFileSync(path.join(ASSETS, 'cli.js'), path.join(folder, 'cli.js'));
  writeFiles(folder, {
    'build-id.txt': '',
    'spy.cjs': `const vm = require('vm');
      vm.Script = class extends vm.Script {
        constructor(...args) { super(...args); globalThis.isCached = this.cachedDataRejected === false; }
      };`,
  });
  install('one');
  const run = (env = {}) =>
    execFileSync(process.execPath, ['-r', './spy.cjs', 'cli.js', 'index'], {
      cwd: folder,
      env: { XDG_CACHE_HOME: home, ...env },
      encoding: 'utf8',
    }).trim();
  return { run, install, compiled: path.join(home, 'blast-radius/compiled') };
}

describe('compiled code', () => {
  it('serves the next start, though the run changed the flags', () => {
    const { run } = installation("require('v8').setFlagsFromString('--no-turbo-inlining');");
    assert.deepEqual([run(), run()], ['one false', 'one true']);
  });

  it('does not serve another bundle of the same length', () => {
    const { run, install } = installation();
    run();
    install('two');
    assert.equal(run(), 'two false');
  });

  it('is replaced when it is damaged', () => {
    const { run, compiled } = installation();
    run();
    const file = path.join(compiled, fs.readdirSync(compiled)[0]);
    const bytes = fs.readFileSync(file);
    bytes[bytes.length - 30] ^= 1;
    fs.writeFileSync(file, bytes);
    assert.deepEqual([run(), run()], ['one false', 'one true']);
  });

  it('is not kept where it is turned off, or cannot be written', () => {
    const { run, compiled } = installation();
    assert.equal(run({ NODE_DISABLE_COMPILE_CACHE: '1' }), 'one false');
    assert.equal(run({ XDG_CACHE_HOME: __filename }), 'one false');
    assert.equal(fs.existsSync(compiled), false);
  });
});
