// The two fastest comparable tools. They and the Node 22 that they need are installed under the temp folder.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const PACKAGES = ['@optave/codegraph@3.11.2', '@colbymchenry/codegraph@1.6.1'];
const folder = path.join(os.tmpdir(), 'blast-radius-peers');
const node22 = path.join(folder, 'node');
const installed = (file) => path.join(folder, 'node_modules', file);

/** No telemetry, update checks, downloads or daemons. */
export const PEER_ENV = {
  PATH: `${node22}/bin:${process.env.PATH}`,
  HOME: path.join(folder, 'home'),
  DO_NOT_TRACK: '1',
  NO_UPDATE_CHECK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
  CODEGRAPH_NO_DOWNLOAD: '1',
  CODEGRAPH_NO_DAEMON: '1',
  CODEGRAPH_NO_INSTALL_REFRESH: '1',
};

/** The command that indexes the current folder. */
export const PEERS = {
  optave: [`${node22}/bin/node`, installed('@optave/codegraph/dist/cli.js'), 'build', '--engine', 'native'],
  codegraph: [
    installed(`@colbymchenry/codegraph-${process.platform}-${process.arch}/bin/codegraph`),
    'init',
    '-y',
    '.',
  ],
};

export function installPeers() {
  const ready = path.join(folder, 'ready');
  if (fs.existsSync(ready)) return;
  fs.mkdirSync(PEER_ENV.HOME, { recursive: true });
  const env = { ...process.env, PATH: PEER_ENV.PATH, npm_config_nodedir: node22, npm_config_build_from_source: 'true' };
  const run = (command, ...args) => execFileSync(command, args, { cwd: folder, env, stdio: ['ignore', 2, 2] });
  run('micromamba', 'create', '-y', '-q', '-c', 'conda-forge', '-p', node22, 'nodejs=22');
  run('npm', 'install', '--prefix', '.', '--ignore-scripts', '--no-audit', '--no-fund', ...PACKAGES);
  run('npm', 'rebuild', 'better-sqlite3');
  fs.writeFileSync(ready, '');
}
