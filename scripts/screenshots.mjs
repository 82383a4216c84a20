// Takes screenshots of the built extension in a real editor, in a 1280×800 window.
//   node scripts/screenshots.mjs [FOLDER]              those of the README and the docs, into media/screenshots
//   node scripts/screenshots.mjs --round DIR [corpus]  every subject, depth, width and theme, to judge a change by
// FOLDER is the backend of fastapi/full-stack-fastapi-template, by default the pinned corpus. It is copied, not changed.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { fetchCorpus } from '../bench/corpora/fetch.mjs';
import { CORPORA, locate, setDepth, settled, show, SUBJECTS, toggleFullWidth } from '../bench/panel/subjects.mjs';
import { openEditor, scratchFolder } from '../test/editor/harness/editor.mjs';
import { git } from '../test/editor/harness/git.mjs';
import { root as project } from './lib/project.mjs';

const THEMES = {
  dark: 'Dark Modern',
  light: 'Light Modern',
  contrast: 'Dark High Contrast',
  'contrast-light': 'Light High Contrast',
};
/** Long enough for the camera to glide and the drawer to open. */
const REST_MS = 600;

/** The change in the README's picture, and the class in that of docs/panel.md. */
const CHANGE = { file: 'app/crud.py', before: 'User.email == email)', after: 'User.email == email.lower())' };
const HUB = { title: 'Settings', file: 'app/core/config.py', at: 'class |Settings(' };
/** How much of the window the source keeps beside the panel. */
const SOURCE_WIDTH = 470;

async function inEditor(root, folder, settings, use) {
  const { workbench, page, close } = await openEditor(root, {
    readingAids: true,
    settings: { 'workbench.colorTheme': THEMES.dark, 'workbench.editor.enablePreview': true, ...settings },
  });
  const shoot = async (name) => {
    await page.mouse.move(640, 0);
    await page.waitForTimeout(REST_MS);
    await page.screenshot({ path: path.join(folder, `${name}.png`) });
    console.log(path.join(folder, `${name}.png`));
  };
  fs.mkdirSync(folder, { recursive: true });
  try {
    await use({ workbench, shoot });
  } finally {
    await close();
  }
}

async function setTheme(workbench, theme) {
  await workbench.runCommand('Preferences: Color Theme');
  await workbench.choose(/Color Theme/, THEMES[theme]);
}

/** A copy of the application as a repository, with the change in its work tree. */
function changedCopy(application) {
  const root = path.join(scratchFolder(), 'backend');
  fs.cpSync(application, root, { recursive: true, filter: (file) => path.basename(file) !== '.git' });
  git(root, 'init', '--quiet', '--initial-branch', 'main');
  git(root, 'add', '--all');
  git(root, 'commit', '--quiet', '--message', 'Start');
  const file = path.join(root, CHANGE.file);
  const text = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
  if (!text.includes(CHANGE.before)) throw new Error(`${application} has no ${CHANGE.file} with "${CHANGE.before}".`);
  fs.writeFileSync(file, text.replace(CHANGE.before, CHANGE.after));
  return { root, line: text.slice(0, text.indexOf(CHANGE.before)).split('\n').length };
}

async function widenPanel({ page }) {
  const { x, y, width } = await page.locator('.editor-group-container').first().boundingBox();
  await page.mouse.move(x + width, y + 15);
  await page.mouse.down();
  await page.mouse.move(SOURCE_WIDTH, y + 15, { steps: 4 });
  await page.mouse.up();
}

async function takePublished(application = fetchCorpus('fastapi-template')) {
  const { root, line } = changedCopy(application);
  const folder = path.join(project, 'media/screenshots');
  await inEditor(root, folder, { 'editor.wordWrap': 'on' }, async ({ workbench, shoot }) => {
    await workbench.openFile(CHANGE.file, line, 5);
    await workbench.runCommand('View: Toggle Primary Side Bar Visibility');
    await workbench.runCommand('Blast Radius: Review Changes...');
    await workbench.pick('Work tree');
    await settled(workbench);
    await setDepth(workbench, 1);
    await widenPanel(workbench);
    await shoot('panel');

    await show(workbench, root, HUB);
    await setTheme(workbench, 'light');
    await workbench.page.locator('.tab', { hasText: 'Blast Radius' }).click();
    await workbench.runCommand('View: Toggle Maximize Editor Group');
    await shoot('hub');
  });
}

function takeRound({ name: corpus, root }, folder) {
  const reply = `This is the **test model**, which says the same to every prompt. It cites ${SUBJECTS[corpus].hub.file}:1.`;
  return inEditor(root, folder, { 'fakeModel.reply': reply }, async ({ workbench, shoot }) => {
    const { panel } = workbench;
    for (const subject of Object.keys(SUBJECTS[corpus])) {
      await show(workbench, root, SUBJECTS[corpus][subject]);
      for (const width of ['half', 'full']) {
        for (const theme of Object.keys(THEMES)) {
          await setTheme(workbench, theme);
          for (const depth of [1, 2, 3]) {
            await setDepth(workbench, depth);
            await shoot([corpus, subject, width, theme, depth].join('-'));
          }
        }
        await setDepth(workbench, 2);
        await toggleFullWidth(workbench);
      }
    }
    await setTheme(workbench, 'dark');
    await panel.locator('.dependent .node').first().click();
    await shoot(`${corpus}-selected`);
    await panel.locator('#show-prompt').click();
    await shoot(`${corpus}-prompt`);
    await panel.locator('#explain').click();
    await panel.locator('#answer[data-status=done]').waitFor();
    await shoot(`${corpus}-answer`);
  });
}

const { values, positionals } = parseArgs({ options: { round: { type: 'string' } }, allowPositionals: true });
if (!values.round) await takePublished(positionals[0]);
else for (const corpus of positionals.length ? positionals : CORPORA) await takeRound(locate(corpus), values.round);
