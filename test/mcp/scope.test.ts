import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ASSETS, temporaryFolder, TestProject, writeFiles } from '../support/project';

const CLI = path.join(ASSETS, 'cli.js');

describe('what the MCP server may read', () => {
  function start(home: string, cwd: string, ...flags: string[]) {
    const env = { ...process.env, HOME: home, USERPROFILE: home };
    const args = [CLI, 'mcp', '--cache', temporaryFolder(), ...flags];
    return spawnSync(process.execPath, args, { cwd, env, input: '', encoding: 'utf8' });
  }

  it('refuses a home folder, and what holds one, unless --root names it', () => {
    const users = temporaryFolder();
    const home = path.join(users, 'me');
    writeFiles(home, { 'shop/a.ts': '', 'notes/b.ts': '' });
    const refuses = (cwd: string) => {
      const { status, stdout, stderr } = start(home, cwd);
      assert.deepEqual([status, stdout], [2, '']);
      assert.match(stderr, /is a home folder, or holds one.*Add --root/);
    };
    refuses(home);
    refuses(users);
    assert.equal(start(home, home, '--root', home).status, 0);
    assert.equal(start(home, path.join(home, 'shop')).status, 0);
    // A work tree of dotfiles makes the home folder the default root of every folder in it.
    fs.mkdirSync(path.join(home, '.git'));
    refuses(path.join(home, 'notes'));
  });

  it('refuses the root of a file system', () => {
    const home = temporaryFolder();
    assert.match(start(home, path.parse(home).root).stderr, /is the root of a file system.*Add --root/);
  });

  it('shows nothing of the files that --exclude names', async () => {
    const use = (name: string) => `import { total } from '../total';\nexport const ${name} = () => total();\n`;
    const files = {
      'total.ts': 'export function total() {}\n',
      'open/a.ts': use('shown'),
      'private/b.ts': use('hidden'),
    };
    const project = new TestProject(files, { git: true });
    project.write({ 'open/a.ts': use('shownToo'), 'private/b.ts': use('hiddenToo'), 'c.yml': 'name: hiddenName\n' });
    const args = [CLI, 'mcp', '--root', project.root, '--cache', project.options.cacheFolder];
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [...args, '--exclude=private/**', '--exclude=*.yml'],
      }),
    );
    try {
      for (const [name, input] of [
        ['blast_radius_impact', { targets: ['total'] }],
        ['blast_radius_context', {}],
        ['blast_radius_diff', {}],
      ] as const) {
        const answer = JSON.stringify(await client.callTool({ name, arguments: input }));
        assert.match(answer, /shownToo/);
        assert.doesNotMatch(answer, /hidden/);
      }
    } finally {
      await client.close();
    }
  });
});
