import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { ChangeSource } from '../../../src/analysis/changes/model';
import { temporaryFolder, TestProject, writeFiles } from '../../support/project';
import { brokenIn, changesIn, diffOf, nodesIn } from './support';

const fn = (name: string, result = 0) => `export function ${name}() { return ${result}; }\n`;
const repository = () => new TestProject({ 'a.ts': fn('a'), 'b.ts': fn('b'), 'c.ts': fn('c') }, { git: true });
const changes = async (project: TestProject, change?: ChangeSource) => changesIn(await diffOf(project, change));
const at = (project: TestProject, root: string, change: ChangeSource = { kind: 'workTree' }) =>
  project.newEngine({ root }).ask('diff', { change });

describe('a change in git', () => {
  it('tells the work tree, the index, a branch and a commit apart', async () => {
    const project = repository();
    project.git('checkout', '-q', '-b', 'work');
    project.write({ 'a.ts': fn('a', 1) });
    project.commit();
    project.git('checkout', '-q', 'main');
    project.write({ 'main.ts': fn('later') });
    project.commit();
    project.git('checkout', '-q', 'work');
    project.write({ 'b.ts': fn('b', 1) });
    project.git('add', 'b.ts');
    project.write({ 'b.ts': fn('b'), 'c.ts': fn('c', 1), 'new.ts': fn('n') });

    assert.deepEqual(await changes(project), ['body c.ts#c', 'added new.ts', 'added new.ts#n']);
    assert.deepEqual(await changes(project, { kind: 'staged' }), ['body b.ts#b']);
    assert.deepEqual(await changes(project, { kind: 'base', ref: 'main' }), [
      'body a.ts#a',
      'body c.ts#c',
      'added new.ts',
      'added new.ts#n',
    ]);
    assert.deepEqual(await changes(project, { kind: 'commit', rev: 'HEAD' }), ['body a.ts#a']);
  });

  it('sees a commit in the graph as it stood then', async () => {
    const caller = (name: string) => `import { a } from './a';\nexport const ${name} = () => a();\n`;
    const project = new TestProject({ 'a.ts': fn('a'), 'old.ts': caller('old') }, { git: true });
    project.write({ 'a.ts': 'export function a(x: number) {}\n' });
    project.commit();
    project.remove('old.ts');
    project.write({ 'new.ts': caller('young') });
    project.commit();
    project.write({ 'untracked.ts': caller('untracked') });
    const result = await diffOf(project, { kind: 'commit', rev: 'HEAD~1' });
    assert.deepEqual(nodesIn(result), ['old.ts#old']);
    assert.deepEqual(brokenIn(result), ['old.ts:2']);
  });

  it('writes neither to the work tree nor to the index', async () => {
    const project = repository();
    project.write({ 'a.ts': fn('a', 1) });
    // Git would refresh the index's entry for this one.
    fs.utimesSync(path.join(project.root, 'b.ts'), 1, 1);
    const state = () =>
      fs
        .readdirSync(project.root, { recursive: true })
        .map((file) => `${file} ${fs.statSync(path.join(project.root, `${file}`)).mtimeMs}`);
    const before = state();
    const sources: ChangeSource[] = [
      { kind: 'workTree' },
      { kind: 'staged' },
      { kind: 'base', ref: 'main' },
      { kind: 'commit', rev: 'HEAD' },
    ];
    for (const source of sources) await diffOf(project, source);
    assert.deepEqual(state(), before);
  });

  it('counts unsaved text as part of the work tree, and not of the index', async () => {
    const project = repository();
    project.engine.setUnsaved('a.ts', fn('a', 1));
    assert.deepEqual(await changes(project), ['body a.ts#a']);
    assert.deepEqual(await changes(project, { kind: 'staged' }), []);
  });

  it('lists what it does not analyse, and does not call it safe', async () => {
    const project = new TestProject(
      {
        'logo.png': Buffer.alloc(64, '000001ff01', 'hex'),
        'package-lock.json': '{}',
        'a.lua': '1',
        'ci.yml': 'a: 1\n',
        'same.txt': 'a\n',
      },
      { git: true },
    );
    project.write({
      'logo.png': Buffer.alloc(64, '000001ff02', 'hex'),
      'package-lock.json': '{ }',
      'a.lua': '2',
      'ci.yml': 'a: 2\n',
      'same.txt': 'a\r\n',
    });
    fs.symlinkSync('a.lua', path.join(project.root, 'link.ts'));
    const { unanalysed, gaps, advice } = await diffOf(project);
    assert.deepEqual(
      unanalysed.map(({ file, reason }) => `${file}: ${reason}`),
      [
        'a.lua: not in a language that is indexed',
        'ci.yml: configuration',
        'link.ts: a symbolic link',
        'logo.png: binary, or too large to read',
        'package-lock.json: a lock file',
      ],
    );
    assert.equal(gaps.length, 5);
    assert.match(advice, /Check the gaps/);
  });

  it('does not take a file that can no longer be indexed for one that lost its symbols', async () => {
    const project = repository();
    project.write({ 'a.ts': Buffer.alloc(100) });
    const result = await diffOf(project);
    assert.deepEqual([changesIn(result), result.unanalysed.map(({ file }) => file)], [[], ['a.ts']]);
  });

  it('handles odd paths, and a file that became a folder', async () => {
    const names = ['größe/日本 語.ts', '-a "b".ts', 'line\nbreak.ts'].sort();
    const project = new TestProject(
      { ...Object.fromEntries(names.map((name) => [name, fn('f')])), dir: 'text' },
      { git: true },
    );
    project.remove('dir');
    project.write({ ...Object.fromEntries(names.map((name) => [name, fn('f', 1)])), 'dir/x.txt': 'x' });
    const expected = names.map((name) => `body ${name}#f`);
    assert.deepEqual(await changes(project), expected);
    project.commit();
    assert.deepEqual(await changes(project, { kind: 'commit', rev: 'HEAD' }), expected);
  });

  it('works below the top of the repository, and counts what lies outside', async () => {
    const project = new TestProject({ 'app/a.ts': fn('a'), 'apple.ts': fn('b') }, { git: true });
    project.write({ 'app/a.ts': fn('a', 1), 'apple.ts': fn('b', 1) });
    const root = path.join(project.root, 'app');
    const results = [await at(project, root)];
    project.commit();
    results.push(await at(project, root, { kind: 'commit', rev: 'HEAD' }));
    for (const result of results) assert.deepEqual([changesIn(result), result.outsideRoot], [['body a.ts#a'], 1]);
  });

  it('works in a linked work tree and in a sparse checkout', async () => {
    const project = new TestProject({ 'in/a.ts': fn('a'), 'out/b.ts': fn('b') }, { git: true });
    const linked = path.join(temporaryFolder(), 'linked');
    project.git('worktree', 'add', '-q', '-b', 'side', linked);
    writeFiles(linked, { 'out/b.ts': fn('b', 1) });
    assert.deepEqual(changesIn(await at(project, linked)), ['body out/b.ts#b']);
    project.git('-C', linked, 'commit', '-qam', 'Edit');
    project.git('-C', linked, 'sparse-checkout', 'set', 'in');
    assert.deepEqual(changesIn(await at(project, linked, { kind: 'base', ref: 'main' })), ['body out/b.ts#b']);
  });

  it('lists a changed submodule', async () => {
    const project = repository();
    project.git('-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', repository().root, 'sub');
    project.commit();
    project.write({ 'sub/a.ts': fn('a', 1) });
    assert.deepEqual((await diffOf(project)).unanalysed, [{ file: 'sub', reason: 'a submodule' }]);
  });

  it('takes everything for new before the first commit, and in it', async () => {
    const project = new TestProject({ 'a.ts': fn('a') });
    project.git('init', '-q');
    const ask = (change: ChangeSource) => project.newEngine({ useGit: true }).ask('diff', { change });
    assert.deepEqual(changesIn(await ask({ kind: 'workTree' })), ['added a.ts', 'added a.ts#a']);
    await assert.rejects(ask({ kind: 'commit', rev: 'HEAD' }), /no commit yet/);
    project.commit();
    assert.deepEqual(changesIn(await ask({ kind: 'commit', rev: 'HEAD' })), ['added a.ts', 'added a.ts#a']);
  });

  it('names the cause when it cannot ask git', async () => {
    const plain = new TestProject({ 'a.ts': fn('a') });
    const change = { kind: 'workTree' } as const;
    await assert.rejects(plain.engine.ask('diff', { change }), /untrusted workspace/);
    await assert.rejects(plain.newEngine({ useGit: true }).ask('diff', { change }), /not in a git repository/);

    const ignoring = new TestProject({ '.gitignore': 'out\n', 'out/a.ts': fn('a') }, { git: true });
    await assert.rejects(at(ignoring, path.join(ignoring.root, 'out')), /is ignored by the git repository/);

    const [project, searchPath] = [repository(), process.env.PATH];
    process.env.PATH = temporaryFolder();
    await assert.rejects(
      diffOf(project).finally(() => (process.env.PATH = searchPath)),
      /needs git, which was not found/,
    );
    fs.writeFileSync(path.join(project.root, '.git/index'), 'damaged');
    await assert.rejects(diffOf(project), /git (status|ls-files) failed: .*index/);
  });

  it('names a ref that it cannot use', async () => {
    const project = repository();
    const causes = {
      nope: /no branch, tag or commit "nope"/,
      '--output=x': /never start with "-"/,
      '': /no branch/,
      'HEAD^{tree}': /no branch/,
      'main..HEAD': /is a range/,
    };
    for (const [ref, cause] of Object.entries(causes)) {
      await assert.rejects(diffOf(project, { kind: 'base', ref }), cause);
      await assert.rejects(diffOf(project, { kind: 'commit', rev: ref }), cause);
    }
    project.git('checkout', '-q', '--orphan', 'other');
    project.commit('Unrelated');
    await assert.rejects(diffOf(project, { kind: 'base', ref: 'main' }), /no commit in common/);
  });

  function diverged() {
    const project = repository();
    project.git('checkout', '-q', '-b', 'work');
    project.write({ 'a.ts': fn('a', 1) });
    project.commit();
    project.git('checkout', '-q', 'main');
    project.write({ 'a.ts': fn('a', 2), 'b.ts': fn('b', 2) });
    project.commit();
    project.git('checkout', '-q', 'work');
    return project;
  }

  it('says how to deepen a shallow clone', async () => {
    const [project, clone] = [diverged(), temporaryFolder()];
    project.git('clone', '-q', '--depth=1', '--no-single-branch', `file://${project.root}`, clone);
    await assert.rejects(
      at(project, clone, { kind: 'base', ref: 'origin/main' }),
      /too shallow .* merge base.*--unshallow/,
    );
    await assert.rejects(at(project, clone, { kind: 'commit', rev: 'HEAD' }), /too shallow .* parent.*--unshallow/);
  });

  it('refuses conflicts, and reviews a merge once they are resolved', async () => {
    const project = diverged();
    assert.throws(() => project.git('merge', 'main'));
    await assert.rejects(diffOf(project), /merge is in progress, with unresolved conflicts in a\.ts/);
    assert.deepEqual(await changes(project, { kind: 'commit', rev: 'HEAD' }), ['body a.ts#a']);
    project.write({ 'a.ts': fn('a', 3) });
    project.git('add', '-A');
    assert.deepEqual(await changes(project), ['body a.ts#a', 'body b.ts#b']);
    assert.deepEqual(await changes(project, { kind: 'base', ref: 'main' }), ['body a.ts#a']);
  });
});
