import assert from 'node:assert/strict';
import { TestProject } from '../support/project';

describe('a decorated function', () => {
  const projects = {
    Python: {
      'a.py':
        'from web import app\n@app.route("/")\ndef handle(): pass\nclass A:\n  @staticmethod\n  def plain(): pass\n',
    },
    TypeScript: { 'a.ts': "import { Get } from 'web';\nexport class A { @Get() handle() {} plain() {} }" },
  };
  for (const [language, files] of Object.entries(projects)) {
    it(`has a gap in ${language}, since a framework may call it`, async () => {
      const { engine } = new TestProject(files);
      const gaps = async (target: string) => (await engine.ask('impact', { targets: [target] })).gaps;
      assert.match((await gaps('handle'))[0].summary, /a framework may run/);
      assert.deepEqual(
        (await gaps('plain')).filter(({ summary }) => /framework/.test(summary)),
        [],
      );
    });
  }
});
