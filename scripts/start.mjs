// npm start [-- FOLDER]: opens VS Code with the extension loaded, on this repository by default.
import fs from 'node:fs';
import path from 'node:path';
import { findOnPath, installAndBuild, root, run } from './lib/project.mjs';

const SAMPLE = 'src/common/collections.ts#groupBy';

// npm runs scripts in the package's root, and keeps the user's own folder in INIT_CWD.
const folder = process.argv[2] ? path.resolve(process.env.INIT_CWD ?? '.', process.argv[2]) : root;
if (!fs.existsSync(folder)) {
  console.error(`No such folder: ${folder}`);
  process.exit(2);
}

installAndBuild();
const editor = findOnPath('code', 'code-insiders', 'codium');
if (editor) {
  run(editor, ['--new-window', `--extensionDevelopmentPath=${root}`, folder]);
  console.log('In the new window, put the cursor on a function and run "Show Blast Radius" from the palette (F1).');
} else {
  const cli = (...args) => run(process.execPath, ['dist/cli.js', ...args, '--root', root]);
  const page = path.join(root, 'out', 'blast-radius.html');
  console.log("VS Code (`code`) is not on the PATH, so here is the blast radius of one of this project's functions.");
  console.log(`\n$ node dist/cli.js impact '${SAMPLE}'\n`);
  cli('impact', SAMPLE);
  fs.mkdirSync(path.dirname(page), { recursive: true });
  cli('export', SAMPLE, '--format', 'html', '--out', page);
  console.log(`\nThe same as an interactive graph, for any browser: ${page}`);
  console.log('To get the extension, run `npm run package` and install the .vsix in VS Code.');
}
