// A running engine on `large`: how soon it shows edits, how quickly it walks, and what it costs when it is idle.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { addApplication, measureFirstEdit, measureFrameworkEdits } from './framework-edits.mjs';
import { git } from './history.mjs';
import { median, report, withCopy } from './measure.mjs';
import { countWorkerThreads, cpuMilliseconds, residentMegabytes, watchOwnThread } from './process-usage.mjs';
import { functionIn, milliseconds, Session } from './session.mjs';

const EDITS = 1000;
const BRANCH_FILES = 100;
/** More than the engine remembers walks of. */
const HUBS_IN_TURN = 6;
/** They reach fewer files than the widest, but more symbols within three hops. */
const DENSE_HUBS = ['sympy/core/symbol.py#Symbol', 'sympy/core/sympify.py#sympify'];
/** V8 shrinks an idle heap once, in three collections that start at the latest 100 s after the one before. */
const SETTLING_SECONDS = 135;
const IDLE_SECONDS = 10;
const IDLE_WINDOWS = 3;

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
/** A file that hundreds import, and the export of it that they use. */
const HUBS = {
  'packages/monaco/src/vs/base/common/lifecycle.js': ['export function', 'dispose'],
  'django/core/exceptions.py': ['class', 'ImproperlyConfigured'],
  'sympy/core/symbol.py': ['def', 'symbols'],
};

/** The first round adds the functions, which is more than an edit to a body. Returns the memory after each edit. */
async function timeBodyEdits(session, files, count, length) {
  const [times, megabytes] = [[], []];
  for (let n = 0; n < files.length + count; n++) {
    const time = await session.editBody(files, n);
    if (n < files.length) continue;
    times.push(time);
    megabytes.push(residentMegabytes(session.pid));
  }
  report(`a saved edit to a body in files ${length}, median of ${count}`, times, ' ms', 100);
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
    const save = (edit, name) => session.save(file, edit, () => session.symbol(file, name));
    const times = [];
    for (const name of ['renamed', used, 'renamed', used, 'renamed', used])
      times.push(await save((text) => text.replace(`\n${keyword} ${used}(`, `\n${keyword} ${name}(`), name));
    report(`renaming an export of ${file.split('/').slice(-3).join('/')}`, times, ' ms', 1000);
    const additions = [];
    for (const name of ['first', 'second', 'third'])
      additions.push(await save((text) => text + functionIn(file, name, 0), name));
    report('  adding one', additions, ' ms', 1000);
  }
}

async function measureWalk({ engine }) {
  const hubs = (await engine.ask('rank', { limit: HUBS_IN_TURN })).ranked.map(({ id }) => id);
  const walk = (id, depth) => milliseconds(() => engine.ask('impact', { targets: [id], depth }));
  const [fresh, again] = [[], []];
  const dense = DENSE_HUBS.map(() => []);
  for (let run = 0; run < 7; run++) {
    fresh.push(await walk(hubs[0], 3));
    again.push(await walk(hubs[0], 2));
    for (const [i, id] of DENSE_HUBS.entries()) dense[i].push(await walk(id, 3));
    for (const id of hubs.slice(1)) await walk(id, 3);
  }
  report(`a depth-3 walk of the widest hub, ${hubs[0].split('/').at(-1)}`, fresh, ' ms', 50);
  report('  the first time', fresh[0], ' ms');
  report('  the same at another depth, as for the slider', median(again), ' ms');
  DENSE_HUBS.forEach((id, i) => report(`a depth-3 walk of ${id}`, dense[i], ' ms', 50));
}

async function measureBranchSwitch(session) {
  git(session.root, 'commit', '-qam', 'Edits');
  git(session.root, 'checkout', '-qb', 'other');
  const files = git(session.root, 'ls-files', 'django/db/*.py').split('\n').slice(0, BRANCH_FILES);
  for (const file of files) fs.appendFileSync(path.join(session.root, file), '\ndef on_a_branch(): pass\n');
  git(session.root, 'commit', '-qam', 'Branch');
  let parsed;
  const time = await milliseconds(async () => {
    session.engine.invalidate();
    ({ parsed } = await session.engine.ask('index', {}));
  });
  report(`switching to a branch that differs in ${BRANCH_FILES} files`, time, ' ms');
  report('  files parsed', parsed, '', BRANCH_FILES);
}

async function measureIdle(session) {
  const busy = cpuMilliseconds(session.pid);
  await sleep(SETTLING_SECONDS * 1000);
  report(
    `CPU time in the first ${SETTLING_SECONDS} idle seconds, with a save`,
    cpuMilliseconds(session.pid) - busy,
    ' ms',
  );
  const windows = [];
  while (windows.length < IDLE_WINDOWS) {
    const before = cpuMilliseconds(session.pid);
    await sleep(IDLE_SECONDS * 1000);
    windows.push(cpuMilliseconds(session.pid) - before);
  }
  report(`CPU time in ${IDLE_SECONDS} idle seconds`, windows, ' ms', 10);
  report('threads that the engine holds when idle', await countWorkerThreads(session.pid), '', 0);
  report('memory when idle', residentMegabytes(session.pid), ' MB');
  report('the first edit after that', await session.editBody(ORDINARY_FILES, 0), ' ms');
}

async function measureFirstIndex(session) {
  const file = 'django/utils/encoding.py';
  const lines = fs.readFileSync(path.join(session.root, file), 'utf8').split('\n');
  const at = { file, line: lines.findIndex((line) => line.startsWith('def force_bytes')) + 1, column: 5 };
  const askEarly = async () => {
    await session.parsing;
    if (!(await session.engine.ask('partial', at))?.usedBy.length) throw new Error('There is no partial answer.');
  };
  const [whole, partial] = await Promise.all([() => session.engine.ask('index', {}), askEarly].map(milliseconds));
  report('the partial answer for the open file, from the start of a first index', partial / 1000, ' s');
  report('  over that index', partial / whole, '');
}

async function inSession(root, cacheFolder, use) {
  const session = new Session(root, cacheFolder);
  try {
    await use(session);
  } finally {
    await session.engine.dispose();
  }
}

export function measureRunningEngine() {
  console.log('\na running engine on large');
  return withCopy('large', async (root, cacheFolder) => {
    addApplication(root);
    await inSession(root, cacheFolder, async (session) => {
      const stopWatching = watchOwnThread();
      await measureFirstIndex(session);
      await measureWalk(session);
      await measureFrameworkEdits(session);
      await measureEdits(session);
      report('the longest that the host thread worked without a pause', stopWatching(), ' ms', 50);
      await measureBranchSwitch(session);
      await measureIdle(session);
    });
    await inSession(root, cacheFolder, measureFirstEdit);
  });
}
