// node test/editor/run.mjs [PATTERN]: the editor tests whose titles match, against dist/ as it is packaged.
// suite/ runs inside the extension host. windows/ opens windows of its own, for what a host cannot watch from within.
import fs from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';
import Mocha from 'mocha';
import { root, SKIPPED } from '../../scripts/lib/project.mjs';
import { checkOut, runInEditor, scratchFolder } from './harness/editor.mjs';
import { EditorUnavailable } from './harness/locate.mjs';
import { PATIENCE } from './harness/workbench.mjs';

const pattern = process.argv[2] ?? '';
const out = path.join(root, 'out/editor-tests');
const testsIn = (folder) =>
  fs.readdirSync(path.join(root, 'test/editor', folder)).filter((file) => /\.test\./.test(file));

async function runSuite() {
  fs.rmSync(out, { recursive: true, force: true });
  const loaders = testsIn('suite').map((file) => `() => require('./${file}')`);
  await esbuild.build({
    stdin: {
      contents: `exports.run = () => require('./main').runMocha([${loaders}]);`,
      resolveDir: path.join(root, 'test/editor/suite'),
    },
    outfile: path.join(out, 'suite.cjs'),
    bundle: true,
    platform: 'node',
    packages: 'external',
    sourcemap: 'inline',
  });
  // With a workspace file, adding a folder does not restart the extension host.
  const workspace = path.join(scratchFolder(), 'tests.code-workspace');
  fs.writeFileSync(workspace, JSON.stringify({ folders: [{ path: checkOut('shop') }] }));
  const env = { TEST_PATTERN: pattern, TEST_SECOND_FOLDER: checkOut('notes'), TEST_SCREENSHOTS: out };
  return runInEditor(workspace, path.join(out, 'suite.cjs'), env);
}

async function runWindows() {
  const mocha = new Mocha({ timeout: 4 * PATIENCE, grep: pattern || undefined, slow: PATIENCE });
  for (const file of testsIn('windows')) mocha.addFile(path.join(root, 'test/editor/windows', file));
  await mocha.loadFilesAsync();
  return (await new Promise((resolve) => mocha.run(resolve))) === 0;
}

try {
  const passed = [await runSuite(), await runWindows()];
  process.exit(passed.every(Boolean) ? 0 : 1);
} catch (error) {
  if (!(error instanceof EditorUnavailable)) throw error;
  console.log(`Skipped. ${error.message}`);
  process.exit(SKIPPED);
}
