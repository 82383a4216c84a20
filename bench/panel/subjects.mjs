// What the benchmark and the screenshots show, and how they bring it up in a real editor.
import fs from 'node:fs';
import path from 'node:path';
import { fetchCorpus } from '../corpora/fetch.mjs';

/** By corpus. `at` is text of the declaration, with `|` where the cursor goes. */
export const SUBJECTS = {
  theia: {
    leaf: { title: 'restoreLayout', file: 'src/browser/shell/shell-layout-restorer.ts', at: 'async |restoreLayout' },
    middling: { title: 'isObject', file: 'src/common/types.ts', at: 'function |isObject' },
    hub: { title: 'DisposableCollection.push', file: 'src/common/disposable.ts', at: '  |push(disposable' },
  },
  django: {
    leaf: { title: 'Paginator.get_page', file: 'django/core/paginator.py', at: 'def |get_page' },
    middling: { title: 'salted_hmac', file: 'django/utils/crypto.py', at: 'def |salted_hmac' },
    hub: { title: 'force_bytes', file: 'django/utils/encoding.py', at: 'def |force_bytes' },
  },
  excalidraw: {
    leaf: { title: 'exportToBackend', file: 'excalidraw-app/data/index.ts', at: 'const |exportToBackend' },
    middling: {
      title: 'getBoundTextMaxWidth',
      file: 'packages/element/src/textElement.ts',
      at: 'const |getBoundTextMaxWidth',
    },
    hub: { title: 'pointFrom', file: 'packages/math/src/point.ts', at: 'function |pointFrom<' },
  },
};

/** Those of `SUBJECTS` that are pinned corpora. Any other needs a clone of your own. */
export const CORPORA = ['theia', 'django'];

/** An argument is a corpus's name, or `name=folder`. */
export function locate(argument) {
  const [name, ...folder] = argument.split('=');
  if (!SUBJECTS[name])
    throw new Error(`The panel has subjects in ${Object.keys(SUBJECTS).join(', ')}, not in ${name}.`);
  if (folder.length) return { name, root: path.resolve(folder.join('=')) };
  if (!CORPORA.includes(name)) throw new Error(`Give the folder of a clone: ${name}=FOLDER`);
  return { name, root: fetchCorpus(name) };
}

/** The first question waits for a cold index. */
const INDEXING_MS = 300_000;

/** Waits until the picture and the prompt are those of the last question. */
export async function settled({ panel }) {
  await panel.locator('#token-count[data-tokens]').waitFor();
}

export async function show(workbench, root, { title, file, at }) {
  const text = fs.readFileSync(path.join(root, file), 'utf8');
  const before = text.slice(0, text.indexOf(at.replace('|', '')) + at.indexOf('|')).split('\n');
  await workbench.runCommand('View: Focus First Editor Group');
  await workbench.openFile(file, before.length, before.at(-1).length + 1);
  await workbench.runCommand('Blast Radius: Show Blast Radius');
  await workbench.panel.locator('#title', { hasText: title }).waitFor({ timeout: INDEXING_MS });
  await settled(workbench);
}

export async function setDepth(workbench, depth) {
  await workbench.panel.locator('#depth').fill(String(depth));
  await settled(workbench);
}

/** Gives the panel the whole window, or takes it back. */
export async function toggleFullWidth(workbench) {
  await workbench.page.locator('.tab', { hasText: 'Blast Radius' }).click();
  await workbench.runCommand('View: Toggle Maximize Editor Group');
  await workbench.runCommand('View: Toggle Primary Side Bar Visibility');
  // Coming back, the editor would keep the width that it had without the side bar.
  if (await workbench.page.locator('.sidebar').first().isVisible())
    await workbench.runCommand('View: Reset Editor Group Sizes');
}
