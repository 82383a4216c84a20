// What every script needs on a fresh clone. It may import nothing that has to be installed.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = path.resolve(path.dirname(fileURLToPath(import.meta.url)), '../..');

/** The exit status of a test suite that lacks a program it needs. */
export const SKIPPED = 77;

export const readJson = (...parts) => JSON.parse(fs.readFileSync(path.join(...parts), 'utf8'));

/** Runs a program in the project's root, and ends this process if it fails. */
export function run(program, args) {
  // On Windows `npm` and `code` are batch files, which only a shell starts.
  const shell = process.platform === 'win32' && !program.endsWith('.exe');
  const quote = (text) => (shell && /\s/.test(text) ? `"${text}"` : text);
  const { status, error } = spawnSync(quote(program), args.map(quote), { cwd: root, stdio: 'inherit', shell });
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

export function findOnPath(...names) {
  const suffixes = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  return names
    .flatMap((name) => folders.flatMap((folder) => suffixes.map((suffix) => path.join(folder, name + suffix))))
    .find((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile());
}

function isInstalled([name, wanted]) {
  // An alias is written as `npm:package@version`.
  const version = wanted.split('@').at(-1);
  const manifest = path.join(root, 'node_modules', name, 'package.json');
  return fs.existsSync(manifest) && readJson(manifest).version === version;
}

export const hasPackages = () => Object.entries(readJson(root, 'package.json').devDependencies).every(isInstalled);

/** Installs the packages if any is missing. None needs its install script, and the project's own would build. */
export function install() {
  if (hasPackages()) return;
  const command = fs.existsSync(path.join(root, 'node_modules')) ? 'install' : 'ci';
  console.log(
    `Installing the project's packages with \`npm ${command}\`. This happens once, and takes about a minute.`,
  );
  run('npm', [command, '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}

export function installAndBuild() {
  install();
  run(process.execPath, ['esbuild.mjs']);
}
