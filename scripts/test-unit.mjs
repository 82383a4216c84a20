// node scripts/test-unit.mjs [MOCHA OPTION...]: the tests of .mocharc.json on every core, against dist/ as it is.
//
// `npx mocha` runs the same tests from their sources. This script is the quicker way to run all of them:
//
// - The tests and src/ are bundled first. Through tsx, each worker would transform and load over a thousand modules, call
//   every import through a getter, and set the name of every closure that it makes.
// - The workers get the V8 options of the engine's process, since most tests do the engine's work.
// - On Node 20, the programs that the tests start are compiled once beforehand: see lib/compile-cache.cjs.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import Module, { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import * as esbuild from 'esbuild';
import picomatch from 'picomatch';
import { tsImport } from 'tsx/esm/api';
import { readJson, root } from './lib/project.mjs';

const { v8OptionsForIndexing } = await tsImport('../src/engine/v8-options.ts', import.meta.url);
const v8Options = v8OptionsForIndexing(process.versions.v8);
const { spec, ignore, reporter, timeout } = readJson(root, '.mocharc.json');
const out = path.join(root, 'out/unit-tests');
const bundle = path.join(out, 'bundle.cjs');

/**
 * Tests start git many thousands of times, and for each start Linux copies the page tables of what the worker has from
 * malloc. These settings of glibc keep that memory in one heap of huge pages, which takes a third off each start.
 */
const GLIBC_TUNABLES = ['arena_max=1', 'hugetlb=1', `mmap_threshold=${32 * 2 ** 20}`, `top_pad=${128 * 2 ** 20}`]
  .map((setting) => `glibc.malloc.${setting}`)
  .join(':');

function testFiles() {
  const names = fs.readdirSync(path.join(root, 'test'), { recursive: true });
  const paths = names.map((name) => `test/${name.replaceAll(path.sep, '/')}`);
  const isTest = picomatch(spec, { ignore });
  return paths.filter((file) => isTest(file)).sort();
}

/** Tests find their fixtures from `__dirname`, which in a bundle would be the bundle's folder. No line moves. */
const ownDirname = {
  name: 'own-dirname',
  setup(build) {
    build.onLoad({ filter: /\.ts$/ }, ({ path: file }) => {
      if (file.startsWith(path.join(root, 'src', path.sep))) return undefined;
      const declaration = `const __dirname = ${JSON.stringify(path.dirname(file))};`;
      return { contents: declaration + fs.readFileSync(file, 'utf8'), loader: 'ts' };
    });
  },
};

/** Mocha hands files to its workers, so each test file gets a small one that loads it from the bundle. Returns their folder. */
async function bundleTests(files) {
  fs.rmSync(out, { recursive: true, force: true });
  await esbuild.build({
    stdin: { contents: `module.exports = [${files.map((file) => `() => require('./${file}')`)}];`, resolveDir: root },
    outfile: bundle,
    bundle: true,
    platform: 'node',
    target: 'node20',
    packages: 'external',
    sourcemap: 'linked',
    sourcesContent: false,
    logLevel: 'error',
    plugins: [ownDirname],
  });
  for (const [index, file] of files.entries()) {
    const loader = path.join(out, file.replace(/\.ts$/, '.cjs'));
    fs.mkdirSync(path.dirname(loader), { recursive: true });
    fs.writeFileSync(loader, `require(${JSON.stringify(bundle)})[${index}]();\n`);
  }
  return path.join(out, 'test');
}

/** Fills the compile cache, and returns the variables that make a process use it. Later versions of Node have their own. */
function compilePrograms() {
  if (Module.enableCompileCache) return {};
  const script = path.join(root, 'scripts/lib/compile-cache.cjs');
  execFileSync(process.execPath, [script, 'cli.js']);
  execFileSync(process.execPath, [...v8Options, script, 'engine.js', 'parser-worker.js']);
  return { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(script)}` };
}

const loaders = await bundleTests(testFiles());

// Mocha kills a worker that takes more than a second to exit, which is too soon for it to remove thousands of folders.
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'blast-radius-unit-'));
const mocha = spawn(
  process.execPath,
  [
    ...v8Options,
    '--max-semi-space-size=32',
    '--enable-source-maps',
    createRequire(import.meta.url).resolve('mocha/bin/mocha.js'),
    ...['--no-config', '--recursive', '--reporter', reporter, '--timeout', String(timeout), loaders],
    ...['--parallel', '--jobs', String(os.availableParallelism()), ...process.argv.slice(2)],
  ],
  {
    cwd: root,
    env: { GLIBC_TUNABLES, ...process.env, ...compilePrograms(), TMPDIR: scratch, TEMP: scratch, TMP: scratch },
    stdio: 'inherit',
  },
);
// Only on an interrupt does mocha end its workers too.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => mocha.kill('SIGINT'));
const [status] = await once(mocha, 'exit');
await fs.promises.rm(scratch, { recursive: true, force: true, maxRetries: 5 });
process.exitCode = status === 0 ? 0 : 1;
