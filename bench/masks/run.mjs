// How much of ordinary repositories the masks hide. These are public, so a mask is a test's password or a false one.
//   npm run bench -- masks [corpus...] [--show]     `--show` prints each masked line, as it was and as it is shown.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { require as requireTypeScript } from 'tsx/cjs/api';
import { fetchCorpus } from '../corpora/fetch.mjs';
import { printTable } from '../support.mjs';

const { maskSource } = requireTypeScript('../../src/secrets/mask.ts', import.meta.url);
const { kindOf } = requireTypeScript('../../src/secrets/files.ts', import.meta.url);

const CORPORA = [
  'theia',
  'eslint',
  'rxjs',
  'django',
  'wagtail',
  'gin',
  'ripgrep',
  'javafx-controls',
  'react-native-windows',
];
const MAX_BYTES = 1 << 20;
const { values, positionals } = parseArgs({ allowPositionals: true, options: { show: { type: 'boolean' } } });

function* textFiles(root) {
  for (const file of fs.readdirSync(root, { recursive: true }).sort()) {
    const stats = fs.lstatSync(path.join(root, file));
    if (!stats.isFile() || stats.size > MAX_BYTES || /(^|[/\\])(node_modules|\.git)[/\\]/.test(file)) continue;
    const text = fs.readFileSync(path.join(root, file), 'utf8').replaceAll('\r\n', '\n');
    if (!text.includes('\0')) yield [file.replaceAll(path.sep, '/'), text];
  }
}

function measure(corpus) {
  const [code, other] = [0, 1].map(() => ({ lines: 0, masked: 0 }));
  for (const [file, text] of textFiles(fetchCorpus(corpus))) {
    const { kind } = kindOf(file);
    const total = kind === 'code' ? code : other;
    const shown = maskSource(file, text).split('\n');
    text.split('\n').forEach((line, index) => {
      if (line.trim()) total.lines++;
      if (line === shown[index]) return;
      total.masked++;
      const [was, is] = [line, shown[index]].map((each) => each.trim().slice(0, 200));
      if (values.show) console.log([kind, `${corpus}/${file}:${index + 1}`, was, is].join('\t'));
    });
  }
  return [corpus, code.lines, code.masked, other.lines, other.masked];
}

const rows = (positionals.length ? positionals : CORPORA).map(measure);
const sums = [1, 2, 3, 4].map((column) => rows.reduce((sum, row) => sum + row[column], 0));
printTable([['Corpus', 'Lines of code', 'Masked', 'Other lines', 'Masked'], ...rows, ['All', ...sums]]);
