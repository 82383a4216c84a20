// Writes dist/THIRD-PARTY-NOTICES.txt: the licence of every package whose code is in dist/.
import fs from 'node:fs';
import path from 'node:path';
import { wasmFiles } from './lib/languages.mjs';
import { readJson, root } from './lib/project.mjs';

const dist = path.join(root, 'dist');
// Copied as WebAssembly, so no source map names them.
const COPIED = (await wasmFiles()).map((file) => /^(@[^/]+\/)?[^/]+/.exec(file)[0]);
const NOTICE_FILE = /^(licen[cs]e|copying|notice|third-?party-?notices)/i;

function bundledPackageFolders() {
  const folders = new Set(COPIED.map((name) => fs.realpathSync(path.join(root, 'node_modules', name))));
  for (const map of fs.readdirSync(dist).filter((file) => file.endsWith('.map'))) {
    for (const source of readJson(dist, map).sources) {
      const match = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(source);
      // A package's own source map can name the packages that it was built from, which are not installed here.
      const folder = match && path.resolve(dist, match[0]);
      if (folder && fs.existsSync(path.join(folder, 'package.json'))) folders.add(fs.realpathSync(folder));
    }
  }
  return [...folders];
}

function noticeOf(folder) {
  const { name, version, license } = readJson(folder, 'package.json');
  const texts = fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => fs.readFileSync(path.join(folder, entry.name), 'utf8').trim());
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts].join('\n\n');
}

const sections = ['Blast Radius includes the following software.', ...bundledPackageFolders().map(noticeOf).sort()];
fs.writeFileSync(path.join(dist, 'THIRD-PARTY-NOTICES.txt'), sections.join(`\n\n${'-'.repeat(80)}\n\n`) + '\n');
