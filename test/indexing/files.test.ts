import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { mock } from 'node:test';
import { linkEntry } from '../../src/linker/tracking/symbolic-links';
import { callsIn } from '../support/describe-index';
import { snapshotOf, temporaryFolder, TestProject, writeFiles } from '../support/project';

const indexed = async (project: TestProject) => (await project.snapshot()).files().map((file) => file.path);
const onPosix = process.platform === 'win32' ? it.skip : it;

describe('files as people save them', () => {
  const SOURCES = {
    'a.ts': 'export function café() {}\n',
    'b.ts': "import { café } from './a';\n\nexport function b() {\n  return ['é', café()];\n}\n",
    'c.py': 'def café():\n    pass\n\ndef c():\n    return ["é", café()]\n',
    'tsconfig.json': '{ "compilerOptions": { "paths": { "@a": ["./a.ts"] } } }\n',
    'd.ts': "import { café } from '@a'; café();\n",
  };
  const utf16 = (text: string) => Buffer.from(text, 'utf16le');
  const SAVERS: Record<string, (text: string) => string | Buffer> = {
    LF: (text) => text,
    CRLF: (text) => text.replaceAll('\n', '\r\n'),
    CR: (text) => text.replaceAll('\n', '\r'),
    'a byte order mark': (text) => `\ufeff${text}`,
    'UTF-16 LE': (text) => utf16(`\ufeff${text.replaceAll('\n', '\r\n')}`),
    'UTF-16 BE': (text) => utf16(`\ufeff${text}`).swap16(),
  };
  for (const [name, save] of Object.entries(SAVERS)) {
    it(`gives the same calls at the same places with ${name}`, async () => {
      const files = Object.fromEntries(Object.entries(SOURCES).map(([file, text]) => [file, save(text)]));
      assert.deepEqual(callsIn(await snapshotOf(files)), [
        'b.ts#b -> a.ts#café @4:16',
        'c.py#c -> c.py#café @5:18',
        'd.ts -> a.ts#café @1:28',
      ]);
    });
  }

  it('counts columns in UTF-16 units', async () => {
    assert.deepEqual(callsIn(await snapshotOf({ 'a.ts': "function f() {}\n'😀'; f();" })), ['a.ts -> a.ts#f @2:7']);
  });

  for (const git of [true, false]) {
    describe(git ? 'from git' : 'from a walk', () => {
      it('takes spaces, #, emoji and other scripts in paths', async () => {
        const project = new TestProject(
          { 'a b/C# 😀/модуль.ts': 'export function f() {}', '-x.ts': "import { f } from './a b/C# 😀/модуль';\nf();" },
          { git },
        );
        assert.deepEqual(callsIn(await project.snapshot()), ['-x.ts -> a b/C# 😀/модуль.ts#f @2:1']);
      });

      it('honours nested ignore files, and skips installed packages but no source folder', async () => {
        const project = new TestProject({}, { git });
        const kept = ['bin/a.ts', 'build/a.ts', 'cache/a.ts', 'sub/keep.gen.ts', 'sub/out/a.ts', 'vendor/a.ts'];
        const left = ['a.gen.ts', 'out/a.ts', 'sub/local.ts', 'node_modules/p/a.ts', 'env/lib/site-packages/p.py'];
        project.write({ '.gitignore': '*.gen.ts\r\n/out\r\n', 'sub/.gitignore': '!keep.gen.ts\nlocal.ts' });
        project.write(Object.fromEntries([...kept, ...left].map((file) => [file, ''])));
        assert.deepEqual(await indexed(project), kept);
      });

      it('skips Python environments, but not the source beside one', async () => {
        const project = new TestProject({}, { git });
        const kept = ['api/main.py', 'api/shop/a.py', 'bin/tool.py', 'tools/bin/a.py'];
        const left = [
          'env/bin/a.py',
          'env/share/a.js',
          'win/Scripts/a.py',
          'conda/lib/python3.12/os.py',
          'api/bin/a.py',
        ];
        const markers = ['env/pyvenv.cfg', 'win/pyvenv.cfg', 'conda/conda-meta/history', 'api/pyvenv.cfg'];
        project.write({ '.gitignore': 'pyvenv.cfg' });
        project.write(Object.fromEntries([...kept, ...left, ...markers].map((file) => [file, ''])));
        assert.deepEqual(await indexed(project), kept);
      });

      it('skips a second work tree of the same repository', async () => {
        const project = new TestProject({ 'a.ts': '' }, { git: true });
        const other = new TestProject({ 'b.ts': '' }, { git: true });
        project.git('worktree', 'add', 'trees/second');
        other.git('worktree', 'add', path.join(project.root, 'other'));
        const snapshot = await project.newIndexer({ useGit: git }).refresh();
        assert.deepEqual(snapshot.paths(), ['a.ts', 'other/b.ts']);
      });

      onPosix('follows no symbolic link to source, and names those that hide some', async () => {
        const project = new TestProject({ 'src/a.ts': '', 'base.json': '{}' }, { git });
        const outside = temporaryFolder();
        writeFiles(outside, { 'secret.ts': 'secret', 'secret.txt': 'secret' });
        const links = {
          'src/loop': '..',
          'self.ts': 'self.ts',
          'dangling.ts': 'gone.ts',
          'twin.ts': 'src/a.ts',
          'out.ts': path.join(outside, 'secret.ts'),
          'out.txt': path.join(outside, 'secret.txt'),
          away: outside,
          'tsconfig.json': 'base.json',
        };
        for (const [link, target] of Object.entries(links)) fs.symlinkSync(target, path.join(project.root, link));
        const snapshot = await project.snapshot();
        assert.deepEqual(snapshot.paths(), [
          'base.json',
          'src/a.ts',
          linkEntry('src/loop', ''),
          'tsconfig.json',
          linkEntry('twin.ts', 'src/a.ts'),
        ]);
        assert.deepEqual(
          snapshot.skipped.map(({ file, reason }) => `${file}: ${reason.replace('it is a symbolic link ', '')}`),
          [
            'away: that leaves the root',
            'dangling.ts: that leads nowhere',
            'out.ts: that leaves the root',
            'self.ts: that leads nowhere',
            'twin.ts: to src/a.ts',
          ],
        );
        for (const file of ['out.ts', 'out.txt', 'away/secret.ts', '../x'])
          assert.equal(snapshot.text(file), undefined);
      });

      onPosix('does not wait on a named pipe', async () => {
        const project = new TestProject({ 'a.ts': '' }, { git });
        execFileSync('mkfifo', ['pipe.ts', '.blast-radius.json'], { cwd: project.root });
        assert.deepEqual(await indexed(project), ['a.ts']);
      });
    });
  }

  it('indexes submodules and nested repositories by their own ignore files', async () => {
    const library = new TestProject({ 'lib.ts': '', '.gitignore': 'made.ts' }, { git: true });
    const project = new TestProject({ 'a.ts': '', 'gone.ts': '' }, { git: true });
    for (const name of ['module', 'empty']) {
      project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.root, name);
    }
    project.commit();
    project.git('submodule', 'deinit', 'empty');
    project.git('clone', library.root, 'nested');
    project.write({ 'module/made.ts': '', 'module/new.ts': '' });
    project.remove('gone.ts');
    assert.deepEqual(await indexed(project), ['a.ts', 'module/lib.ts', 'module/new.ts', 'nested/lib.ts']);
  });

  it('walks a root that the enclosing repository ignores', async () => {
    const project = new TestProject({ '.gitignore': 'play', 'play/a.ts': '' }, { git: true });
    const snapshot = await project.newIndexer({ root: path.join(project.root, 'play') }).refresh();
    assert.deepEqual(snapshot.paths(), ['a.ts']);
  });

  describe('that cannot be read', () => {
    afterEach(() => mock.restoreAll());

    /** Permissions do not bind root, so the failure is put in by hand. */
    function beforeCall(method: 'openSync' | 'readdirSync', suffix: string, action: (file: string) => void) {
      const original = fs[method] as (...args: unknown[]) => unknown;
      mock.method(fs, method, (file: string, ...rest: unknown[]) => {
        if (String(file).endsWith(suffix)) action(file);
        return original(file, ...rest);
      });
    }
    const refuse = () => {
      throw Object.assign(new Error('denied'), { code: 'EACCES' });
    };

    it('names them, and reads them once they can be', async () => {
      const indexer = new TestProject({ 'a.ts': '', 'locked.ts': '', 'private/b.ts': '' }).newIndexer();
      beforeCall('openSync', 'locked.ts', refuse);
      beforeCall('readdirSync', `private${path.sep}`, refuse);
      assert.deepEqual((await indexer.refresh()).skipped, [
        { file: 'locked.ts', reason: 'it cannot be read (EACCES)' },
        { file: 'private', reason: 'it cannot be read (EACCES)' },
      ]);
      mock.restoreAll();
      indexer.invalidate();
      const snapshot = await indexer.refresh();
      assert.deepEqual([snapshot.files().length, snapshot.skipped], [3, []]);
    });

    it('takes a file that vanishes mid-run for one that was never there', async () => {
      const project = new TestProject({ 'a.ts': "import './brief';", 'brief.ts': '' });
      beforeCall('openSync', 'brief.ts', (file) => fs.rmSync(file));
      const snapshot = await project.snapshot();
      assert.deepEqual([snapshot.paths(), snapshot.skipped], [['a.ts'], []]);
    });
  });
});
