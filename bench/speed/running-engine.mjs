// The engine as the editor runs it, on `large`: in a child process, with this one standing for the extension host.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { require as requireTypeScript } from 'tsx/cjs/api';
import { DIST, median, report, withCopy } from './measure.mjs';
import { countWorkerThreads, cpuMilliseconds, residentMegabytes } from './process-usage.mjs';

const { startEngine } = requireTypeScript('../../src/engine/client.ts', import.meta.url);

const EDITS = 1000;
const BRANCH_FILES = 100;
/** More than the engine remembers walks of. */
const HUBS_IN_TURN = 6;
/** They reach fewer files than the widest, but more symbols within three hops. */
const DENSE_HUBS = ['sympy/core/symbol.py#Symbol', 'sympy/core/sympify.py#sympify'];
const SETTLING_SECONDS = 75;
const IDLE_SECONDS = 10;

/** Each of these gets a function, in whose body the edits go. */
const ORDINARY_FILES = [
  'packages/theia/src/common/command.ts',
  'packages/monaco/src/vs/base/common/resources.js',
  'django/db/models/deletion.py',
  'sympy/core/containers.py',
];
const LONG_FILES = [
  'packages/theia/src/browser/shell/application-shell.ts',
  'packages/monaco/src/vs/editor/common/model/textModel.js',
  'django/db/models/query.py',
  'sympy/core/mul.py',
];
const functionIn = (file, name, value) =>
  file.endsWith('.py')
    ? `\ndef ${name}():\n    print(${value})\n`
    : `\nexport function ${name}() { String(${value}); }\n`;
/** A file that hundreds import, and the export of it that they use. */
const HUBS = {
  'packages/monaco/src/vs/base/common/lifecycle.js': ['export function', 'dispose'],
  'django/core/exceptions.py': ['class', 'ImproperlyConfigured'],
  'sympy/core/symbol.py': ['def', 'symbols'],
};

async function milliseconds(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

class Session {
  originals = new Map();

  constructor(root, cacheFolder) {
    this.root = root;
    const options = { root, cacheFolder, assetsFolder: DIST, useGit: true, isLongLived: true };
    this.engine = startEngine(options, { onStart: (pid) => (this.pid = pid) });
  }

  /** From the file being saved to an answer that shows it. */
  async save(file, edit, name, isShown = () => true) {
    const absolute = path.join(this.root, file);
    if (!this.originals.has(file)) this.originals.set(file, fs.readFileSync(absolute, 'utf8'));
    const text = edit(this.originals.get(file));
    fs.writeFileSync(absolute, text);
    return milliseconds(async () => {
      this.engine.invalidate([file]);
      const [symbol] = await this.engine.ask('symbols', { ids: [`${file}#${name}`] });
      if (!symbol || !isShown(symbol)) throw new Error(`An edit to ${file} is not shown.`);
    });
  }

  editBody(files, n) {
    const file = files[n % files.length];
    const body = (name, value) => functionIn(file, name, value);
    // The function after the edited one moves, which shows that the edit was seen.
    const padding = '\n'.repeat(n % 7);
    const edit = (text) => text + body('edited', padding + n) + body('following', 0);
    const lineOf = (text) => text.slice(0, text.indexOf(' following()')).split('\n').length;
    return this.save(file, edit, 'following', ({ line }) => line === lineOf(edit(this.originals.get(file))));
  }

  git(...args) {
    const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com'];
    return execFileSync('git', [...identity, ...args], { cwd: this.root, encoding: 'utf8' });
  }
}

/** The first round adds the functions, which is more than an edit to a body. Returns the memory after each edit. */
async function timeBodyEdits(session, files, count, length) {
  const [times, megabytes] = [[], []];
  for (let n = 0; n < files.length + count; n++) {
    const time = await session.editBody(files, n);
    if (n < files.length) continue;
    times.push(time);
    megabytes.push(residentMegabytes(session.pid));
  }
  report(`a saved edit to a body in files ${length}, median of ${count}`, median(times), ' ms', 100);
  report('  95th percentile', times.toSorted((a, b) => a - b)[count * 0.95], ' ms');
  return megabytes;
}

async function measureEdits(session) {
  await timeBodyEdits(session, LONG_FILES, 40, 'of ~2,300 lines');
  const megabytes = await timeBodyEdits(session, ORDINARY_FILES, EDITS, 'of ~400 lines');
  const [early, late] = [megabytes.slice(EDITS * 0.1, EDITS * 0.3), megabytes.slice(EDITS * 0.8)].map(median);
  report('memory during edits 100 to 300', early, ' MB');
  report('  during the last 200, over that', late / early, '', 1.1);

  for (const [file, [keyword, used]] of Object.entries(HUBS)) {
    const times = [];
    for (const name of ['renamed', used, 'renamed', used]) {
      times.push(
        await session.save(file, (text) => text.replace(`\n${keyword} ${used}(`, `\n${keyword} ${name}(`), name),
      );
    }
    report(`renaming an export of ${file.split('/').slice(-3).join('/')}`, median(times), ' ms', 1000);
    const additions = [];
    for (const name of ['first', 'second', 'third'])
      additions.push(await session.save(file, (text) => text + functionIn(file, name, 0), name));
    report('  adding one', median(additions), ' ms', 1000);
  }
}

async function measureWalk({ engine }) {
  const hubs = (await engine.ask('rank', { limit: HUBS_IN_TURN })).ranked.map(({ id }) => id);
  const walk = (id, depth) => milliseconds(() => engine.ask('impact', { targets: [id], depth }));
  const [fresh, again] = [[], []];
  const dense = DENSE_HUBS.map(() => []);
  for (let run = 0; run < 5; run++) {
    fresh.push(await walk(hubs[0], 3));
    again.push(await walk(hubs[0], 2));
    for (const [i, id] of DENSE_HUBS.entries()) dense[i].push(await walk(id, 3));
    for (const id of hubs.slice(1)) await walk(id, 3);
  }
  report(`a depth-3 walk of the widest hub, ${hubs[0].split('/').at(-1)}`, median(fresh), ' ms', 50);
  report('  the first time', fresh[0], ' ms');
  report('  the same at another depth, as for the slider', median(again), ' ms');
  DENSE_HUBS.forEach((id, i) => report(`a depth-3 walk of ${id}`, median(dense[i]), ' ms', 50));
}

async function measureBranchSwitch(session) {
  session.git('commit', '-qam', 'Edits');
  session.git('checkout', '-qb', 'other');
  const files = session.git('ls-files', 'django/db/*.py').split('\n').slice(0, BRANCH_FILES);
  for (const file of files) fs.appendFileSync(path.join(session.root, file), '\ndef on_a_branch(): pass\n');
  session.git('commit', '-qam', 'Branch');
  let parsed;
  const time = await milliseconds(async () => {
    session.engine.invalidate();
    ({ parsed } = await session.engine.ask('index', {}));
  });
  report(`switching to a branch that differs in ${BRANCH_FILES} files`, time, ' ms');
  report('  files parsed', parsed, '', BRANCH_FILES);
}

async function measureIdle(session) {
  await sleep(SETTLING_SECONDS * 1000);
  const before = cpuMilliseconds(session.pid);
  await sleep(IDLE_SECONDS * 1000);
  report(`CPU time in ${IDLE_SECONDS} idle seconds`, cpuMilliseconds(session.pid) - before, ' ms', 10);
  report('threads that the engine holds when idle', await countWorkerThreads(session.pid), '', 0);
  report('memory when idle', residentMegabytes(session.pid), ' MB');
  report('the first edit after that', await session.editBody(ORDINARY_FILES, 0), ' ms');
}

export function measureRunningEngine() {
  console.log('\na running engine on large');
  return withCopy('large', async (root, cacheFolder) => {
    const session = new Session(root, cacheFolder);
    const delay = monitorEventLoopDelay({ resolution: 1 });
    try {
      delay.enable();
      await session.engine.ask('index', {});
      await measureWalk(session);
      await measureEdits(session);
      delay.disable();
      report('the longest that the host thread was blocked', delay.max / 1e6, ' ms', 50);
      await measureBranchSwitch(session);
      await measureIdle(session);
    } finally {
      await session.engine.dispose();
    }
  });
}
