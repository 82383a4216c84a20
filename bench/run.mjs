// Runs one benchmark, which is a folder here with a run.mjs, on a fresh build.
//   npm run bench [-- <name> [its arguments]]
// With no arguments it runs `speed` and `growth`. Options without a name are those of `speed`.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const here = path.dirname(fileURLToPath(import.meta.url));
const scriptOf = (name) => path.join(here, name, 'run.mjs');
const node = (...args) => spawnSync(process.execPath, args, { cwd: path.dirname(here), stdio: 'inherit' }).status ?? 2;

const args = process.argv.slice(2);
const isPlain = !args.length;
const name = args.length && !args[0].startsWith('-') ? args.shift() : 'speed';
if (fs.existsSync(scriptOf(name))) {
  const names = isPlain ? ['speed', 'growth'] : [name];
  process.exitCode = node('esbuild.mjs') || Math.max(...names.map((each) => node(scriptOf(each), ...args)));
} else {
  const names = fs.readdirSync(here).filter((each) => fs.existsSync(scriptOf(each)));
  console.error(`There is no benchmark "${name}". There are: ${names.join(', ')}.`);
  process.exitCode = 2;
}
