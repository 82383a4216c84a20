// Finds a real editor: desktop VS Code where it can be had, else code-server in Chromium.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CHROMIUM_HINT, findChromium } from '../../../scripts/lib/chromium.mjs';
import { findOnPath } from '../../../scripts/lib/project.mjs';
import { codeServer } from './code-server.mjs';
import { desktop } from './desktop.mjs';

const VSCODE_VERSION = '1.114.0';
const CODE_SERVER = 'code-server=4.114.0';

const cache = path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache'), 'blast-radius-dev');
const vscodeCache = path.join(cache, 'vscode');
const prefix = path.join(cache, 'code-server');

/** The message says what to install. */
export class EditorUnavailable extends Error {}

async function getDesktop() {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new EditorUnavailable('Desktop VS Code needs a display: run `xvfb-run -a npm test`.');
  }
  const { downloadAndUnzipVSCode } = await import('@vscode/test-electron');
  try {
    return desktop(await downloadAndUnzipVSCode({ version: VSCODE_VERSION, cachePath: vscodeCache, timeout: 5000 }));
  } catch (error) {
    throw new EditorUnavailable(`VS Code could not be downloaded (${error.message ?? error}).`);
  }
}

const hasCodeServer = () => fs.existsSync(path.join(prefix, 'share/code-server/out/node/entry.js'));

function getCodeServer() {
  const chromium = findChromium();
  if (!chromium) throw new EditorUnavailable(`code-server needs a browser. ${CHROMIUM_HINT}`);
  const install = ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', CODE_SERVER];
  if (!hasCodeServer() && findOnPath('micromamba')) {
    console.log(`Installing ${CODE_SERVER} into ${prefix}`);
    spawnSync('micromamba', install, { stdio: 'inherit' });
  }
  if (!hasCodeServer()) throw new EditorUnavailable(`To install code-server: micromamba ${install.join(' ')}`);
  return codeServer(prefix, chromium);
}

function candidates() {
  const choice = process.env.BLAST_RADIUS_EDITOR;
  if (choice === 'desktop') return [getDesktop];
  if (choice === 'code-server') return [getCodeServer];
  if (choice) throw new Error(`BLAST_RADIUS_EDITOR must be "desktop" or "code-server", not "${choice}".`);
  // An installed code-server means that the download failed here before, so do not wait for it again.
  return hasCodeServer() ? [getCodeServer, getDesktop] : [getDesktop, getCodeServer];
}

export async function findEditor() {
  const reasons = [];
  for (const get of candidates()) {
    try {
      return await get();
    } catch (error) {
      if (!(error instanceof EditorUnavailable)) throw error;
      reasons.push(error.message);
    }
  }
  throw new EditorUnavailable(['No editor can be had.', ...reasons].join('\n- '));
}
