// Plants credentials in a repository, changes each of them, and looks for them in everything that the product gives out.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { QueryName, Request } from '../../src/engine/api';
import { TOOLS, type ToolName } from '../../src/tools/table';
import { ASSETS, temporaryFolder, TestProject } from '../support/project';
import { leaksIn, madeUp, plant } from './planted';

const [OLD, NEW] = [plant('old'), plant('new')];
const CREDENTIALS = [...OLD.credentials, ...NEW.credentials];
const CLI = path.join(ASSETS, 'cli.js');
const SOURCES = ['src', 'test', 'app', 'svc', 'java', 'net', 'rs'];
const CARD = 'BLAST_RADIUS.md';
const change = { kind: 'workTree' } as const;
const budget = 20_000;

const TOOL_INPUTS: Record<ToolName, Record<string, unknown>[]> = {
  blast_radius_impact: [{ targets: ['charge'] }, { targets: SOURCES, direction: 'both' }],
  blast_radius_diff: [{}, { commit: 'HEAD' }],
  blast_radius_tests: [{ targets: ['charge'], cases: true }],
  blast_radius_context: [{}, { commit: 'HEAD' }, { targets: SOURCES }],
  blast_radius_path: [{ from: 'test', to: 'Gateway' }],
  blast_radius_flow: [{ source: 'checkout', sink: 'charge' }, { source: 'checkout' }],
  blast_radius_rank: [{}],
  blast_radius_search: ['src/pay.ts', 'src/shop.ts', 'app/db.py', 'java/Store.java', 'net/Store.cs'].map((query) => ({
    query,
  })),
};

describe('a credential that only the rest of its file gives away', () => {
  it('is in no signature, name or title', () => {
    const [repeated, member] = [madeUp('repeated', 12), 'swordfish'];
    const project = new TestProject({
      'a.ts': [
        `export const DB_PASSWORD = '${repeated}';`,
        `export function open(login = '${repeated}') {}`,
        `export const users = { 'admin:${repeated}': () => open() };`,
        `export enum Passwords { Admin = '${member}' }`,
      ].join('\n'),
      'a.test.ts': `import { open } from './a';\nconst password = '${repeated}';\nit('takes ${repeated}', () => open());`,
    });
    const flags = ['--root', project.root, '--cache', project.options.cacheFolder];
    const { stdout } = spawnSync(process.execPath, [CLI, 'impact', 'a.ts', '--json', ...flags], { encoding: 'utf8' });
    assert.deepEqual(leaksIn(stdout, [repeated, member]), []);
    for (const shown of [`open(login = '[masked]')`, 'admin:[masked]', `Admin = '[masked]'`, 'takes [masked]']) {
      assert.ok(stdout.includes(shown), shown);
    }
  });
});

describe('planted credentials', () => {
  let project: TestProject;
  before(() => {
    project = new TestProject(OLD.files, { git: true });
    project.write(NEW.files);
    // As it is in most repositories.
    project.git('rm', '-q', '--cached', '-f', '.env.local');
  });

  function assertClean(output: unknown, expected: RegExp): void {
    const text = typeof output === 'string' ? output : JSON.stringify(output);
    assert.deepEqual(leaksIn(text, CREDENTIALS), []);
    assert.match(text, expected);
  }
  const ask = <Name extends QueryName>(name: Name, request: Request<Name>) => project.engine.ask(name, request);
  const flags = () => ['--root', project.root, '--cache', project.options.cacheFolder];

  it('are more than fifty, and the search finds each of them in the files', () => {
    assert.ok(NEW.credentials.length > 50);
    assert.equal(leaksIn(Object.values(NEW.files).join(), CREDENTIALS).length, NEW.credentials.length);
  });

  it('are in no prompt, although every file and line is', async () => {
    for (const each of [change, { kind: 'commit', rev: 'HEAD' } as const]) {
      const { text } = await ask('context', { change: each, budget });
      assertClean(text, /\[masked\]/);
      assert.doesNotMatch(text, /cut short or left out/);
      for (const file of Object.keys(NEW.files)) assert.ok(text.includes(`+++ b/${file}\n@@`), file);
    }
    const context = { targets: SOURCES, budget };
    const whole = await ask('context', context);
    assertClean(whole, /getConnection\(url, user, \\"\[masked\]/);
    assert.equal(whole.omitted, 0);
    assertClean(await ask('followUp', { context, previews: [whole.text], turns: [], question: 'Why?' }), /masked/);
    assertClean(await ask('context', { path: { from: 'checkout', to: 'Gateway' } }), /masked/);
    assertClean(await ask('context', { flow: { source: 'checkout', sink: 'charge' } }), /masked/);
  });

  it('are in no card, check of a card or frozen review', async () => {
    const targets = ['charge', 'connect', 'DB_PASS', 'Gateway', 'java/Store.java', 'net/Store.cs'];
    const draft = await ask('card', { targets, card: { file: CARD, text: undefined } });
    assertClean(draft, /\.env\.local:2.*PAYMENTS=\[masked\]/);
    const card = { file: CARD, text: draft.text };
    assertClean(await ask('card', { targets: [], card }), /masked/);
    assertClean(await ask('cardReview', { card, budget: 50_000 }), /"omitted":0/);
    const { findings } = await ask('cardCheck', { card });
    assert.deepEqual(
      findings.filter(({ rule }) => rule === 'signature-mismatch' || rule === 'unlisted-site'),
      [],
    );
  });

  it('are not repeated from a card that holds them', async () => {
    const { text } = await ask('card', { targets: ['DB_PASS', 'charge'], card: { file: CARD, text: undefined } });
    const written = text
      .replace("DB_PASS = '[masked]'", `DB_PASS: string = '${OLD.credentials[0]}'`)
      .replace('PAYMENTS=[masked]', `PAYMENTS=${OLD.credentials[1]}`);
    assert.equal(leaksIn(written, CREDENTIALS).length, 2);
    const card = { file: CARD, text: written };
    assertClean(await ask('cardCheck', { card }), /signature-mismatch/);
    assertClean(await ask('cardReview', { card, budget: 50_000 }), /PAYMENTS=\[masked\]/);
  });

  it("are in nothing that the editor's panel and views are given", async () => {
    const places = Object.entries(NEW.files).flatMap(([file, text]) =>
      text.split('\n').map((_, index) => ({ file, line: index + 1 })),
    );
    assertClean(await ask('lines', { places }), /masked/);
    assertClean(await ask('impact', { targets: SOURCES, possible: true }), /masked/);
    assertClean(await ask('diff', { change }), /masked/);
    assertClean(await ask('related', { targets: ['charge'], relation: 'callers' }), /masked/);
    assertClean(await ask('search', { text: 'charge' }), /masked/);
    for (const file of Object.keys(NEW.files)) assertClean(await ask('outline', { file }), /^\[/);
  });

  it("are in no answer of the editor's tools, or of the MCP server", async () => {
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', ...flags()] }));
    try {
      for (const tool of TOOLS) {
        for (const own of TOOL_INPUTS[tool.name]) {
          const input = { ...own, budget };
          assertClean(await tool.run(ask, input, new AbortController().signal), /\w/);
          const { content, isError } = await client.callTool({ name: tool.name, arguments: input });
          assertClean(content, /\w/);
          assert.ok(!isError);
        }
      }
    } finally {
      await client.close();
    }
  });

  for (const format of ['jsonl', 'dot', 'mermaid', 'graphml', 'html', 'sqlite'] as const) {
    it(`are in no export as ${format}`, async () => {
      for (const targets of [[], ['charge'], SOURCES]) {
        assertClean(Buffer.from(await ask('export', { format, targets })).toString('latin1'), /checkout/);
      }
    });
  }

  const commands: [command: string, expected: RegExp][] = [
    ['diff', /masked/],
    ['diff --json', /masked/],
    ['diff --format markdown', /masked/],
    ['diff --format sarif', /"results"/],
    ['impact charge', /checkout/],
    [`impact ${SOURCES.join(' ')} --json`, /masked/],
    ['tests charge --json', /pay\.test\.js/],
    ['flow checkout', /charge/],
    ['flow checkout charge --json', /FOUND/],
    ['rank --json', /masked/],
    ['index --json', /"files"/],
    ['impact test/pay.test.js#connects', /connects/],
  ];
  for (const [command, expected] of commands) {
    it(`are not in what \`${command}\` prints`, () => {
      const { stdout, stderr } = spawnSync(process.execPath, [CLI, ...command.split(' '), ...flags()], {
        cwd: project.root,
        encoding: 'utf8',
      });
      assertClean(stdout + stderr, expected);
    });
  }

  it("are not in the GitHub Action's annotations, summary or SARIF", () => {
    const folder = temporaryFolder();
    const written = { GITHUB_STEP_SUMMARY: path.join(folder, 'summary'), INPUT_SARIF_FILE: path.join(folder, 'sarif') };
    const { stdout, stderr } = spawnSync(process.execPath, [path.join(ASSETS, '../action/run.mjs')], {
      cwd: project.root,
      env: { PATH: process.env.PATH, XDG_CACHE_HOME: folder, INPUT_ROOT: '.', INPUT_BASE: 'main', ...written },
      encoding: 'utf8',
    });
    assertClean(stdout + stderr, /^::(error|warning|notice) file=/m);
    for (const file of Object.values(written)) assertClean(fs.readFileSync(file, 'utf8'), /src\/pay\.ts/);
  });

  it('are not in an error that quotes one', async () => {
    const target = `postgres://app:${NEW.credentials[0]}@db`;
    await assert.rejects(ask('impact', { targets: [target] }), (error: Error) => {
      assertClean(error.message, /postgres:\/\/app:\[masked\]@db/);
      return error.name === 'UserError';
    });
  });
});

describe('a change to a masked value', () => {
  const source = (value: string) => ({
    'db.py': `def connect(password="${value}"):\n    pass\n`,
    '.env': `HOST=db\nPASSWORD=${value}\nPORT=1\n`,
  });

  it('is still a change', async () => {
    const project = new TestProject(source('plainword'), { git: true });
    project.write(source('otherword'));
    const { changes } = await project.engine.ask('diff', { change });
    assert.deepEqual(
      changes.map((each) => [each.change, each.before, each.after]),
      [
        [
          'signature',
          'def connect(password="[masked]"):',
          'def connect(password="[masked]"): (a masked value changed)',
        ],
      ],
    );
    const { text } = await project.engine.ask('context', { change });
    assert.ok(text.includes('-def connect(password="[masked]"):\n+def connect(password="[masked]"):\n'));
    assert.ok(text.includes('+++ b/.env\n@@ -2,1 +2,1 @@\n-PASSWORD=[masked]\n+PASSWORD=[masked]\n`'));
  });
});
