// Saved edits that run a join: to a route, to a template, and to a call in untyped code. They need a corpus that holds django.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { report } from './measure.mjs';
import { cpuMilliseconds } from './process-usage.mjs';

const EDITS = 15;
const GOAL_MS = 100;
const APPLICATION = 'shop/app.py';
const TEMPLATES = 'django/contrib/admin/templates';
const ROUTES = 50;

/** The corpora are libraries, so this adds an application's routes. */
export function addApplication(root) {
  const route = (n) => `@app.get("/items${n}/<int:key>")\ndef item${n}(key):\n    return str(key)\n`;
  const routes = Array.from({ length: ROUTES }, (_, n) => route(n));
  fs.mkdirSync(path.dirname(path.join(root, APPLICATION)));
  fs.writeFileSync(
    path.join(root, APPLICATION),
    ['from flask import Flask\napp = Flask(__name__)\n', ...routes].join('\n'),
  );
}

/** The first edit may start a parser thread, and is left out. */
async function timesOf(edit) {
  const times = [];
  for (let n = 0; n <= EDITS; n++) times.push(await edit(n));
  return times.slice(1);
}

function editRoute(session, n) {
  const isShown = async () => (await session.engine.ask('searchEntries', { text: `moved${n}x` })).length > 0;
  return session.save(APPLICATION, (text) => text.replace('items0/', `moved${n}x/`), isShown);
}

/** No application mounts these routes, so a new variable shows that the edit was seen. */
function editRouteOfDjango(session, n) {
  const file = 'django/contrib/auth/urls.py';
  const edit = (text) => `${text.replace('path("login/', `path("moved${n}/`)}added${n} = 0\n`;
  return session.save(file, edit, () => session.symbol(file, `added${n}`));
}

/** Includes one of two other templates. As for the other edits, what is timed is a look at the updated graph, and not a walk. */
async function editTemplate(session, n) {
  const [from, name] = [`${TEMPLATES}/admin/base.html`, n % 2 ? 'admin/actions.html' : 'admin/filter.html'];
  const edit = (text) => `${text}{% include "${name}" %}\n`;
  const time = await session.save(from, edit, () => session.engine.ask('symbols', { ids: [from] }));
  const { path: chain } = await session.engine.ask('path', { from, to: `${TEMPLATES}/${name}` });
  if (chain.length !== 2) throw new Error(`An edit to ${from} is not shown.`);
  return time;
}

/** Adds a call on an untyped parameter. Its line moves the method below, which shows that the edit was seen. */
async function editUntypedCall(session, n) {
  const [file, below] = ['django/db/models/deletion.py', 'Collector.add'];
  const { line } = await session.symbol(file, below);
  const calls = `        origin.delete(${n})\n`.repeat(1 + (n % 2));
  const edit = (text) => text.replace('        self.using = using\n', (first) => first + calls);
  return session.save(file, edit, async () => (await session.symbol(file, below)).line !== line);
}

export async function measureFrameworkEdits(session) {
  const measure = async (name, edit) => report(`a saved edit to ${name}`, await timesOf(edit), ' ms', GOAL_MS);
  await measure("an application's route", (n) => editRoute(session, n));
  await measure("a route of django's own, whose `path` is untyped code", (n) => editRouteOfDjango(session, n));
  await measure('a template that many extend', (n) => editTemplate(session, n));
  await measure('a call in untyped code', (n) => editUntypedCall(session, n));
}

/** For a session that starts from a cache. It waits until the engine has done its work in advance. */
export async function measureFirstEdit(session) {
  await session.symbol(APPLICATION, 'app');
  const start = cpuMilliseconds(session.pid);
  let used = start;
  for (let before = -Infinity; used - before > GOAL_MS; used = cpuMilliseconds(session.pid)) {
    before = used;
    await sleep(3000);
  }
  report('CPU time after a warm start, to prepare for edits', used - start, ' ms');
  report(
    '  the first edit to untyped code then, which starts a parser thread',
    await editUntypedCall(session, 0),
    ' ms',
  );
}
