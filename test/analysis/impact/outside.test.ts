import assert from 'node:assert/strict';
import { TestProject, type Files } from '../../support/project';

async function gapsOf(files: Files, targets: string[]) {
  const { engine } = new TestProject(files);
  const found = [];
  for (const target of targets) {
    const { gaps } = await engine.ask('impact', { targets: [target], direction: 'dependents' });
    found.push(gaps.map(({ file, line }) => `${file}:${line}`));
  }
  await engine.dispose();
  return found;
}

describe('gaps where outside code holds something of ours', () => {
  it('name a module that is handed over whole, for its own symbols only', async () => {
    const files = {
      'handlers.ts': 'export function save() {}',
      'other.ts': 'export function load() {}',
      'main.ts': `import * as handlers from './handlers';
        import * as other from './other';
        for (const handler of Object.values(handlers)) handler();
        function keep(module: unknown) {}
        keep(other);`,
    };
    assert.deepEqual(await gapsOf(files, ['save', 'load']), [['main.ts:3'], []]);
  });

  it('narrow that to the member which a string names', async () => {
    const files = {
      'mail.ts': 'export function send() {}\nexport function receive() {}',
      'check.ts': "import sinon from 'sinon';\nimport * as mail from './mail';\nsinon.stub(mail, 'send');",
    };
    assert.deepEqual(await gapsOf(files, ['send', 'receive']), [['check.ts:3'], []]);
  });

  it('name a Python module that is handed over, unless a string picks one member', async () => {
    const files = {
      'mail.py': 'def send(): pass\n',
      'check.py': "import inspect, mail\ninspect.getmembers(mail)\nhasattr(mail, 'other')\n",
    };
    assert.deepEqual(await gapsOf(files, ['send']), [['check.py:2']]);
  });

  it('name a use through a member of the global object that no environment has', async () => {
    const files = {
      'app.js': 'export class App { start() {} reload() {} }\nwindow.app = new App();',
      'page.js': 'export const run = () => [window.app.start(), window.location.reload()];',
    };
    assert.deepEqual(await gapsOf(files, ['App.start', 'App.reload']), [['page.js:1'], []]);
  });
});
