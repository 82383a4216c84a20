// A real editor with a fresh profile, in which the packaged extension and a fake model are installed.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { root } from '../../../scripts/lib/project.mjs';
import { packageExtension } from '../../../scripts/lib/vsix.mjs';
import { git } from './git.mjs';
import { findEditor } from './locate.mjs';
import { freePort } from './processes.mjs';
import { Workbench } from './workbench.mjs';

const FAKE_MODEL = path.join(root, 'test/editor/fake-model');
const WINDOW = { viewport: { width: 1280, height: 800 } };
const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.tips.enabled': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.enableExperiments': false,
  'telemetry.telemetryLevel': 'off',
  'extensions.ignoreRecommendations': true,
  'extensions.autoCheckUpdates': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  // The full TypeScript server would take a core from the editor, and no test asks it anything.
  'typescript.tsserver.useSyntaxServer': 'always',
  'typescript.validate.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'json.schemaDownload.enable': false,
  'git.openRepositoryInParentFolders': 'never',
  'security.workspace.trust.startupPrompt': 'never',
  'git.autorefresh': false,
  'git.blame.statusBarItem.enabled': false,
  'workbench.reduceMotion': 'on',
  'files.autoSave': 'off',
  'editor.minimap.enabled': false,
  // With no GPU, each blink costs a frame that the processor draws.
  'editor.cursorBlinking': 'solid',
  // A test cannot read text that is drawn on a canvas.
  'terminal.integrated.gpuAcceleration': 'off',
  // Native menus and dialogs are out of the reach of a test.
  'files.simpleDialog.enable': true,
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
};

/** No test looks at syntax colours or at these aids, which would each work on every file that is opened. */
const NO_READING_AIDS = {
  'editor.maxTokenizationLineLength': 1,
  'editor.experimental.asyncTokenization': false,
  'editor.colorDecorators': false,
  'editor.folding': false,
  'editor.links': false,
  'editor.occurrencesHighlight': 'off',
  'editor.stickyScroll.enabled': false,
  'breadcrumbs.enabled': false,
  'scm.diffDecorations': 'none',
};

// An interrupt would otherwise skip the exit handlers that end the editor and remove its profile.
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'blast-editor-')));
process.once('exit', () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

/** A folder that lasts until this process ends. */
export const scratchFolder = () => fs.mkdtempSync(scratch + path.sep);

/** A copy of one of test/editor/fixtures, as a repository whose only commit is tagged `start`. */
export function checkOut(fixture) {
  const folder = path.join(scratchFolder(), fixture);
  fs.cpSync(path.join(root, 'test/editor/fixtures', fixture), folder, { recursive: true });
  git(folder, 'init', '--quiet', '--initial-branch', 'main');
  git(folder, 'add', '--all');
  git(folder, 'commit', '--quiet', '--message', `Start ${fixture}`);
  git(folder, 'tag', 'start');
  return folder;
}

/** The id of the one engine that this process's editor runs. Its script lies in the scratch folder. */
export function engineProcess() {
  const processes = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,args='], { encoding: 'utf8' }).split('\n');
  const engines = processes.filter((line) => line.includes(scratch + path.sep) && line.endsWith('engine.js'));
  if (engines.length !== 1) throw new Error(`${engines.length} engines are running.`);
  return Number.parseInt(engines[0]);
}

let installation;

/** Packages and installs once for the whole process. */
function install() {
  installation ??= (async () => {
    const editor = await findEditor();
    const folder = scratchFolder();
    const extensions = path.join(folder, 'extensions');
    fs.cpSync(FAKE_MODEL, path.join(extensions, 'blast-radius-tests.fake-model-0.0.0'), { recursive: true });
    editor.install(createProfile(extensions), await packageExtension(folder));
    return { editor, extensions };
  })();
  return installation;
}

function createProfile(extensions, settings) {
  const folder = scratchFolder();
  const data = path.join(folder, 'data');
  fs.mkdirSync(path.join(data, 'User'), { recursive: true });
  fs.writeFileSync(path.join(data, 'User/settings.json'), JSON.stringify({ ...SETTINGS, ...settings }));
  return {
    folder,
    browserCache: path.join(scratch, 'browser-cache'),
    args: ['--user-data-dir', data, '--extensions-dir', extensions],
  };
}

/**
 * Opens a window on a folder or a .code-workspace file, or on nothing. It packages dist/ as it is, so build first.
 * Options: `settings`, `viewport`, `scale` (device pixels for one CSS pixel), `restricted` (Restricted Mode), `env`,
 * `readingAids` (syntax colours, breadcrumbs and the like, as a user has them).
 */
export async function openEditor(target, { settings, readingAids, ...options } = {}) {
  const { editor, extensions } = await install();
  const profile = createProfile(extensions, { ...(readingAids ? {} : NO_READING_AIDS), ...settings });
  const { page, close } = await editor.open(profile, target, { ...WINDOW, ...options });
  const workbench = new Workbench(page);
  try {
    await workbench.ready();
  } catch (error) {
    await close();
    throw error;
  }
  return { workbench, page, close };
}

/** Runs the module at `testsPath` inside the extension host, and says whether its `run` succeeded. */
export async function runInEditor(target, testsPath, env) {
  const { editor, extensions } = await install();
  const debugPort = await freePort();
  console.log(`Running in ${editor.name}`);
  return editor.runTests(createProfile(extensions, NO_READING_AIDS), target, {
    ...WINDOW,
    // Tests need some extension under development. The product is not it: it runs as a user installed it.
    developmentPath: FAKE_MODEL,
    testsPath,
    debugPort,
    env: { ...env, BLAST_RADIUS_DEBUG_PORT: String(debugPort) },
  });
}
