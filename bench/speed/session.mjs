// An engine as the editor runs it, in a child process, with this one standing for the extension host.
import fs from 'node:fs';
import path from 'node:path';
import { require as requireTypeScript } from 'tsx/cjs/api';
import { DIST } from './measure.mjs';

const { startEngine } = requireTypeScript('../../src/engine/client.ts', import.meta.url);

export async function milliseconds(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

export const functionIn = (file, name, value) =>
  file.endsWith('.py')
    ? `\ndef ${name}():\n    print(${value})\n`
    : `\nexport function ${name}() { String(${value}); }\n`;

export class Session {
  originals = new Map();

  constructor(root, cacheFolder) {
    this.root = root;
    const options = { root, cacheFolder, assetsFolder: DIST, useGit: true, isLongLived: true };
    let resolve;
    /** Resolves when the first file has been read. */
    this.parsing = new Promise((onParsing) => (resolve = onParsing));
    this.engine = startEngine(options, {
      onStart: (pid) => (this.pid = pid),
      onProgress: ({ phase }) => phase === 'parsing' && resolve(),
    });
  }

  /** From the file being saved to an answer that shows it. `edit` is given the file's first text. */
  async save(file, edit, isShown) {
    const absolute = path.join(this.root, file);
    if (!this.originals.has(file)) this.originals.set(file, fs.readFileSync(absolute, 'utf8'));
    fs.writeFileSync(absolute, edit(this.originals.get(file)));
    return milliseconds(async () => {
      this.engine.invalidate([file]);
      if (!(await isShown())) throw new Error(`An edit to ${file} is not shown.`);
    });
  }

  async symbol(file, name) {
    return (await this.engine.ask('symbols', { ids: [`${file}#${name}`] }))[0];
  }

  editBody(files, n) {
    const file = files[n % files.length];
    const body = (name, value) => functionIn(file, name, value);
    // The function after the edited one moves, which shows that the edit was seen.
    const padding = '\n'.repeat(n % 7);
    const edit = (text) => text + body('edited', padding + n) + body('following', 0);
    const lineOf = (text) => text.slice(0, text.indexOf(' following()')).split('\n').length;
    const isShown = async () => (await this.symbol(file, 'following'))?.line === lineOf(edit(this.originals.get(file)));
    return this.save(file, edit, isShown);
  }
}
