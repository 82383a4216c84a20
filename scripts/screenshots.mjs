// Takes screenshots of the built extension in a real editor, in a 1280×800 window.
//   node scripts/screenshots.mjs                       those of the README and the docs, into media/screenshots
//   node scripts/screenshots.mjs --round DIR [corpus]  every subject, depth, width and theme, to judge a change by
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { fetchCorpus } from '../bench/corpora/fetch.mjs';
import { setDepth, show, SUBJECTS, toggleFullWidth } from '../bench/panel/subjects.mjs';
import { openEditor } from '../test/editor/harness/editor.mjs';
import { root as project } from './lib/project.mjs';

const THEMES = {
  dark: 'Dark Modern',
  light: 'Light Modern',
  contrast: 'Dark High Contrast',
  'contrast-light': 'Light High Contrast',
};
/** Long enough for the camera to glide and the drawer to open. */
const REST_MS = 600;

async function inEditor(corpus, folder, settings, use) {
  const root = fetchCorpus(corpus);
  const { workbench, page, close } = await openEditor(root, {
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
    await use({ workbench, shoot, open: (subject) => show(workbench, root, SUBJECTS[corpus][subject]) });
  } finally {
    await close();
  }
}

async function setTheme(workbench, theme) {
  await workbench.runCommand('Preferences: Color Theme');
  await workbench.choose(/Color Theme/, THEMES[theme]);
}

async function takePublished() {
  const folder = path.join(project, 'media/screenshots');
  await inEditor('django', folder, {}, async ({ workbench, shoot, open }) => {
    await open('middling');
    await workbench.runCommand('View: Toggle Primary Side Bar Visibility');
    await workbench.runCommand('View: Reset Editor Group Sizes');
    await shoot('panel');
  });
  await inEditor('theia', folder, { 'workbench.colorTheme': THEMES.light }, async ({ workbench, shoot, open }) => {
    await open('hub');
    await toggleFullWidth(workbench);
    await shoot('hub');
  });
}

function takeRound(corpus, folder) {
  const reply = `This is the **test model**, which says the same to every prompt. It cites ${SUBJECTS[corpus].hub.file}:1.`;
  return inEditor(corpus, folder, { 'fakeModel.reply': reply }, async ({ workbench, shoot, open }) => {
    const { panel } = workbench;
    for (const subject of Object.keys(SUBJECTS[corpus])) {
      await open(subject);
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
if (!values.round) await takePublished();
else
  for (const corpus of positionals.length ? positionals : Object.keys(SUBJECTS)) await takeRound(corpus, values.round);
