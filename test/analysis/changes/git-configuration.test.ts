// What a repository's configuration and attributes may and may not do to a review.
import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { promisify } from 'node:util';
import { judge } from '../../../src/analysis/changes/gate';
import type { ChangeSource } from '../../../src/analysis/changes/model';
import { ASSETS, temporaryFolder, TestProject, writeFiles } from '../../support/project';
import { brokenIn, changesIn, diffOf } from './support';

const fn = (name: string, result: number | string = 0) => `export function ${name}() { return ${result}; }\n`;
const USER = "import { a } from './a';\nexport const use = () => a();\n";
const WORK_TREE: ChangeSource = { kind: 'workTree' };
const LAST_COMMIT: ChangeSource = { kind: 'commit', rev: 'HEAD' };
const SOURCES: ChangeSource[] = [WORK_TREE, { kind: 'staged' }, { kind: 'base', ref: 'HEAD~1' }, LAST_COMMIT];

/** Programs that do nothing but note that they were run. */
function witnesses() {
  const folder = temporaryFolder();
  const log = path.join(folder, 'log');
  return {
    folder,
    program(name: string, file = path.join(folder, name)): string {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, `#!/bin/sh\necho '${name}' >> '${log}'\nexit 1\n`, { mode: 0o755 });
      return file.replaceAll('\\', '/');
    },
    ran: (): string[] => (fs.existsSync(log) ? [...new Set(fs.readFileSync(log, 'utf8').trim().split('\n'))] : []),
  };
}

function cli(root: string, args: string[], env: NodeJS.ProcessEnv = {}, input = '') {
  return spawnSync(process.execPath, [path.join(ASSETS, 'cli.js'), ...args, '--cache', temporaryFolder()], {
    cwd: root,
    env: { ...process.env, ...env },
    input,
    encoding: 'utf8',
  });
}

const touch = (root: string, file: string) => fs.utimesSync(path.join(root, file), 1, 1);

describe("a repository's configuration", () => {
  it('is never run, in a submodule either', async () => {
    const files = {
      '.gitattributes':
        'a.ts filter=one diff=d\nb.ts filter=Long.running\nc.ts filter=x=y\nd.ts filter=one\ne.ts filter=one working-tree-encoding=ISO-8859-1\n',
      ...Object.fromEntries([...'abcde'].map((name) => [`${name}.ts`, fn(name)])),
    };
    const project = new TestProject(files, { git: true });
    const inner = new TestProject({ '.gitattributes': '*.ts filter=inner\n', 'a.ts': fn('a') }, { git: true });
    project.git('-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', inner.root, 'sub');
    project.write({ 'a.ts': fn('a', 1) });
    project.commit();
    project.git('update-index', '--assume-unchanged', 'd.ts');

    const { program, ran, folder } = witnesses();
    const keys = ['filter.one.clean', 'filter.Long.running.process', 'filter.x=y.clean', 'filter.x=y.smudge'];
    keys.push('core.fsmonitor', 'core.pager', 'pager.status', 'diff.external', 'diff.d.textconv', 'diff.d.command');
    for (const key of keys) project.git('config', key, program(key));
    project.git('config', 'filter.one.required', 'true');
    project.git('config', 'core.hooksPath', folder);
    for (const hook of ['post-index-change', 'reference-transaction']) program(hook);
    for (const key of ['filter.inner.clean', 'core.fsmonitor'])
      project.git('-C', 'sub', 'config', key, program(`sub-${key}`));
    // Of the same size, so that git has to read them.
    project.write({
      ...Object.fromEntries([...'abcde'].map((name) => [`${name}.ts`, fn(name, 2)])),
      'sub/a.ts': fn('a', 2),
    });

    for (const source of SOURCES) await diffOf(project, source);
    const result = await diffOf(project);
    assert.deepEqual(ran(), []);
    assert.deepEqual(changesIn(result), ['body a.ts#a', 'body d.ts#d', 'body e.ts#e']);
    assert.deepEqual(
      result.unanalysed.map(({ file }) => file),
      ['b.ts', 'c.ts', 'sub'],
    );

    spawnSync('git', ['status'], { cwd: project.root });
    assert.ok(ran().includes('filter.one.clean'), 'git by itself would have run them');
  });

  it('cannot supply git itself', () => {
    const project = new TestProject({ 'a.ts': fn('a') }, { git: true });
    const { program, ran } = witnesses();
    for (const name of ['git', 'git.exe']) program(name, path.join(project.root, name));
    project.write({ 'a.ts': fn('a', 1) });
    // Windows searches the current folder unasked. Elsewhere these entries have that effect.
    const PATH = ['.', '', process.env.PATH].join(path.delimiter);
    assert.deepEqual(changesIn(JSON.parse(cli(project.root, ['diff', '--json'], { PATH }).stdout)), ['body a.ts#a']);
    assert.deepEqual(ran(), []);
  });
});

describe('a file that git converts', () => {
  function withAttributes(attributes: string, files: Record<string, string | Uint8Array>, ...settings: string[][]) {
    const project = new TestProject({ '.gitattributes': attributes }, { git: true });
    for (const setting of settings) project.git('config', ...setting);
    project.write(files);
    project.commit();
    return project;
  }
  function checkOutAgain(project: TestProject, file: string) {
    project.remove(file);
    project.git('checkout', '--', file);
  }
  const ROT13 = ['clean', 'smudge'].map((key) => [`filter.rot.${key}`, 'tr a-zA-Z n-za-mN-ZA-M']);

  it('is named as not analysed under a filter, and passes no gate', async () => {
    const files = { 'a.ts': fn('a') + fn('other'), 'use.ts': USER, 'same.ts': fn('same') };
    for (const edit of [fn('other'), `export function a(needed: number) {}\n${fn('other')}`, undefined]) {
      const project = withAttributes('a.ts filter=rot\nsame.ts filter=rot\n', files, ...ROT13);
      assert.deepEqual((await diffOf(project)).unanalysed, []);
      if (edit) project.write({ 'a.ts': edit });
      else project.remove('a.ts');
      const results = [await diffOf(project)];
      project.commit();
      results.push(await diffOf(project, LAST_COMMIT));
      for (const result of results) {
        const reason = 'git stores it through the filter "rot", which is not run';
        assert.deepEqual([result.unanalysed, changesIn(result)], [[{ file: 'a.ts', reason }], []]);
        assert.deepEqual([result.radius.open, result.gaps[0].file], [true, 'a.ts']);
        assert.notEqual(judge(result, ['broken']).outcome, 'passed');
      }
    }
  });

  it('is analysed under a filter if it is new, if the filter only cleans, or if no driver is configured', async () => {
    const attributes = 'new.ts filter=rot\na.ts filter=tidy\nb.ts filter=absent\n';
    const tidy = [
      ['filter.tidy.clean', 'grep -v DEBUG'],
      ['filter.tidy.smudge', 'cat'],
    ];
    const project = withAttributes(attributes, { 'a.ts': fn('a'), 'b.ts': fn('b') }, ...ROT13, ...tidy);
    project.write({ 'a.ts': fn('a', 1), 'b.ts': fn('b', 1), 'new.ts': fn('n') });
    const result = await diffOf(project);
    assert.deepEqual(changesIn(result), ['body a.ts#a', 'body b.ts#b', 'added new.ts', 'added new.ts#n']);
    assert.deepEqual(result.unanalysed, []);
  });

  it('is unchanged in Git LFS while it has the hash of its pointer', async () => {
    const digest = createHash('sha256').update('pixels').digest('hex');
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${digest}\nsize 6\n`;
    const project = withAttributes('*.png filter=lfs\n', { 'logo.png': pointer });
    project.git('config', 'filter.lfs.process', 'git-lfs filter-process');
    project.write({ 'logo.png': 'pixels' });
    assert.deepEqual((await diffOf(project)).unanalysed, []);
    project.write({ 'logo.png': 'pixelz' });
    assert.deepEqual(
      (await diffOf(project)).unanalysed.map(({ file }) => file),
      ['logo.png'],
    );
  });

  const CONVERSIONS: Record<string, (text: string) => string | Uint8Array> = {
    ident: (text) => text,
    'text eol=crlf': (text) => text.replaceAll('\n', '\r\n'),
    'working-tree-encoding=UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    'working-tree-encoding=ISO-8859-1': (text) => Buffer.from(text, 'latin1'),
    'ident working-tree-encoding=ISO-8859-1': (text) => Buffer.from(text, 'latin1'),
  };
  for (const [attribute, encode] of Object.entries(CONVERSIONS)) {
    it(`shows only the real change under ${attribute}`, async () => {
      const source = (result: number) => encode(fn('id', '"$Id$ größe"') + fn('a', result));
      const project = withAttributes(`a.ts ${attribute}\n`, { 'a.ts': source(0) });
      project.write({ 'a.ts': source(1) });
      project.git('add', '-A');
      checkOutAgain(project, 'a.ts');
      const results = [await diffOf(project), await diffOf(project, { kind: 'staged' })];
      project.commit();
      results.push(await diffOf(project, LAST_COMMIT), await diffOf(project, { kind: 'base', ref: 'HEAD~1' }));
      // The work tree's Latin-1 has characters that cannot be read, which is a gap of its own.
      const partlyRead = attribute.includes('ISO-8859-1') ? ['a.ts'] : [];
      for (const result of results) {
        assert.deepEqual([changesIn(result), result.unanalysed.map(({ file }) => file)], [['body a.ts#a'], partlyRead]);
      }
    });
  }
});

describe('a file that git was told not to look at', () => {
  for (const flag of ['--assume-unchanged', '--skip-worktree']) {
    it(`is seen under ${flag}`, async () => {
      const files = { 'a.ts': fn('a'), 'use.ts': USER, 'gone.ts': fn('g'), 'odd name é.bin': Buffer.alloc(9) };
      const project = new TestProject(files, { git: true });
      project.git('update-index', flag, ...Object.keys(files));
      touch(project.root, 'use.ts');
      const untouched = await diffOf(project);
      assert.deepEqual([changesIn(untouched), untouched.unanalysed], [[], []]);

      project.write({ 'a.ts': 'export function a(needed: number) {}\n' });
      project.remove('gone.ts');
      const result = await diffOf(project);
      assert.deepEqual(changesIn(result), ['signature a.ts#a', 'removed gone.ts', 'removed gone.ts#g']);
      assert.deepEqual(brokenIn(result), ['use.ts:2']);
      assert.deepEqual(changesIn(await diffOf(project, { kind: 'staged' })), []);
      assert.deepEqual(brokenIn(await diffOf(project, LAST_COMMIT)), []);
    });
  }

  it('is not removed by a sparse checkout', async () => {
    const project = new TestProject({ 'in/a.ts': fn('a'), 'out/b.ts': fn('b') }, { git: true });
    project.git('sparse-checkout', 'set', 'in');
    assert.deepEqual(changesIn(await diffOf(project)), []);
  });

  it('has more unsaved neighbours than a command line holds', async () => {
    const project = new TestProject({ 'a.ts': fn('a') }, { git: true });
    const folder = `${'long-name-'.repeat(20)}/`.repeat(15);
    for (let i = 0; i < 800; i++) project.engine.setUnsaved(`${folder}${i}.txt`, 'text');
    project.engine.setUnsaved('a.ts', fn('a', 1));
    assert.deepEqual(changesIn(await diffOf(project)), ['body a.ts#a']);
  });
});

describe('a partial clone', () => {
  const NAMES = [...'abcdef'];
  const CHANGES = NAMES.map((name) => `body src/${name}.ts#${name}`);
  let origin: TestProject;
  before(() => {
    const files = (result: number) => Object.fromEntries(NAMES.map((name) => [`src/${name}.ts`, fn(name, result)]));
    origin = new TestProject({ ...files(0), 'src/.gitattributes': '*.ts text\n' }, { git: true });
    origin.write(files(1));
    origin.commit();
    origin.git('config', 'uploadpack.allowFilter', 'true');
    origin.git('config', 'uploadpack.allowAnySHA1InWant', 'true');
  });
  function clone(...options: string[]) {
    const root = temporaryFolder();
    origin.git('clone', '-q', ...options, `file://${origin.root}`, root);
    // Each fetch leaves one pack.
    const packs = () => fs.readdirSync(path.join(root, '.git/objects/pack')).filter((file) => file.endsWith('.pack'));
    const cloned = packs().length;
    return { root, fetches: () => packs().length - cloned };
  }
  const review = (root: string) => cli(root, ['diff', '--commit', 'HEAD', '--json']);

  it('is completed by one fetch of the command line, and by none of a tool', async () => {
    const { root, fetches } = clone('--filter=blob:none');
    const ask = (change: ChangeSource) => origin.newEngine({ root }).ask('diff', { change });
    await assert.rejects(ask(LAST_COMMIT), /partial clone lacks old versions.*Run `blast-radius diff`/);
    writeFiles(root, { 'src/a.ts': fn('a', 2) });
    assert.deepEqual(changesIn(await ask(WORK_TREE)), ['body src/a.ts#a']);
    assert.equal(fetches(), 0);

    for (let run = 0; run < 2; run++) {
      assert.deepEqual(changesIn(JSON.parse(review(root).stdout)), CHANGES);
      assert.equal(fetches(), 1);
    }
    assert.deepEqual(changesIn(await ask(LAST_COMMIT)), CHANGES);
  });

  it('is not completed by the MCP server', () => {
    const { root, fetches } = clone('--filter=blob:none');
    const client = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
    const messages = [
      { id: 1, method: 'initialize', params: client },
      { method: 'notifications/initialized' },
      { id: 2, method: 'tools/call', params: { name: 'blast_radius_diff', arguments: { base: 'HEAD~1' } } },
    ];
    const input = messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join('');
    assert.match(cli(root, ['mcp', '--root', root], {}, input).stdout, /partial clone lacks old versions/);
    assert.equal(fetches(), 0);
  });

  it('may lack its trees too, or be sparse', () => {
    for (const [options, count] of [
      [['--filter=tree:0'], 2],
      [['--filter=blob:none', '--sparse'], 1],
    ] as const) {
      const { root, fetches } = clone(...options);
      const { stdout, stderr } = review(root);
      assert.deepEqual([stderr, changesIn(JSON.parse(stdout)), fetches()], ['', CHANGES, count]);
    }
  });

  it('is fetched into without the programs that its configuration names', () => {
    const { root } = clone('--filter=blob:none');
    const { program, ran, folder } = witnesses();
    const set = (key: string, value: string) => origin.git('-C', root, 'config', key, value);
    for (const key of ['remote.origin.uploadpack', 'core.alternateRefsCommand']) set(key, program(key));
    writeFiles(root, { '.git/objects/info/alternates': `${new TestProject({}, { git: true }).root}/.git/objects\n` });
    set('core.hooksPath', folder);
    for (const hook of ['reference-transaction', 'pre-auto-gc']) program(hook);

    set('protocol.ext.allow', 'always');
    set('remote.origin.url', `ext::${program('ext')}`);
    assert.match(review(root).stderr, /could not be fetched: .*transport 'ext' not allowed/);

    // The user's own command stands in for ssh, so no connection is made.
    const config = path.join(folder, 'gitconfig');
    fs.writeFileSync(config, `[core]\nsshCommand = ${program('ssh-of-the-user')}\n`);
    set('core.sshCommand', program('ssh-of-the-repository'));
    set('remote.origin.url', 'ssh://host.invalid/repository');
    const env = { GIT_CONFIG_GLOBAL: config, GIT_SSH_COMMAND: undefined };
    assert.match(cli(root, ['diff', '--commit', 'HEAD'], env).stderr, /could not be fetched/);

    set('remote.origin.url', `file://${origin.root}`);
    assert.deepEqual(changesIn(JSON.parse(review(root).stdout)), CHANGES);
    assert.deepEqual(ran(), ['ssh-of-the-user']);
  });

  it("asks the user's credential helper, and no helper or proxy of its own", async () => {
    const server = http.createServer((_, response) => response.writeHead(401, { 'WWW-Authenticate': 'Basic' }).end());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
    const { root } = clone('--filter=blob:none');
    const { program, ran, folder } = witnesses();
    const set = (key: string, value: string) => origin.git('-C', root, 'config', key, value);
    for (const key of ['credential.helper', 'core.askPass', 'core.gitProxy']) set(key, program(key));
    set(`credential.http://${address}.helper`, program('helper-for-the-host'));
    const config = path.join(folder, 'gitconfig');
    fs.writeFileSync(config, `[credential]\nhelper = ${program('helper-of-the-user')}\n`);
    const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: config, GIT_CONFIG_NOSYSTEM: '1' };
    const args = [path.join(ASSETS, 'cli.js'), 'diff', '--commit', 'HEAD', '--cache', temporaryFolder()];
    try {
      for (const protocol of ['http', 'git']) {
        set('remote.origin.url', `${protocol}://${address}/repository`);
        await assert.rejects(promisify(execFile)(process.execPath, args, { cwd: root, env }), /could not be fetched/);
      }
    } finally {
      server.close();
    }
    assert.deepEqual(ran(), ['helper-of-the-user']);
  });
});
