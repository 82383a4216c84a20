// Starters: the tests that can start outside code, and with it the workspace code that only outside code runs.
import type { GraphNode } from '../../graph/graph';
import type { PackedFile } from '../../graph/packed/packed-file';
import type { Snapshot } from '../../indexing/snapshot';
import { LANGUAGES } from '../../languages/registry';
import { remember } from '../../common/collections';
import { enclosing } from '../symbols/symbols';

const STARTERS = LANGUAGES.map(({ runners }) => runners.starters);
const anyOf = (patterns: readonly RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'));

/**
 * By what they start. Browsers, containers and some clients go by the same names everywhere. A test may hold a script in
 * another language, and a false match only widens, so every language's patterns apply to all files.
 */
const PATTERNS = {
  unread: anyOf([
    /\b(playwright|selenium|webdriver\w*|(?<!\.)testcontainers)\b/,
    ...STARTERS.flatMap(({ patterns }) => patterns),
  ]),
  clients: anyOf([
    /\b(\w*TestClient|TestServer|Http[A-Za-z]*Client)\b/,
    ...STARTERS.flatMap(({ clients = [] }) => clients),
  ]),
  containers: anyOf(STARTERS.flatMap(({ containers = [] }) => containers)),
  commands: anyOf(STARTERS.flatMap(({ commands = [] }) => commands)),
  requests: anyOf(STARTERS.flatMap(({ requests = [] }) => requests)),
  servers: anyOf(STARTERS.flatMap(({ servers = [] }) => servers)),
};
type Started = keyof typeof PATTERNS;
const STARTED_FOR_EVERY_TEST = STARTERS.flatMap(({ startedForEveryTest = [] }) => startedForEveryTest);
const LAUNCHING_MODULES = STARTERS.flatMap(({ launching }) => launching?.modules ?? []);
const LAUNCHES_OWN_KIND = anyOf(STARTERS.flatMap(({ launching }) => launching?.pattern ?? []));

/** An unchanged file keeps its object, so this cache survives edits to other files. */
const verdicts = new WeakMap<PackedFile, Map<string, boolean>>();

/** The files of test code that start one of these. */
export function filesThatStart(snapshot: Snapshot, ...kinds: Started[]): PackedFile[] {
  const starts = (file: PackedFile, kind: Started): boolean =>
    remember(
      remember(verdicts, file, () => new Map<string, boolean>()),
      `${kind} ${snapshot.hash(file.path)}`,
      () => PATTERNS[kind].test(snapshot.text(file.path) ?? ''),
    );
  return snapshot.graph.files().filter((file) => file.isTest && kinds.some((kind) => starts(file, kind)));
}

/** Whether all that a file starts are programs that it names, and to which it has edges. It then starts no other program. */
export function startsOnlyNamedPrograms(snapshot: Snapshot, { path, language }: PackedFile): boolean {
  const { namedPrograms: named, ownProgram } = LANGUAGES.find(({ id }) => id === language)?.runners.starters ?? {};
  if (!named || !snapshot.text(path)?.match(named)) return false;
  const findsItself = (file: PackedFile): boolean =>
    remember(
      remember(verdicts, file, () => new Map<string, boolean>()),
      `own program ${snapshot.hash(file.path)}`,
      () => !!ownProgram?.test(snapshot.text(file.path) ?? ''),
    );
  if (snapshot.graph.files().some((file) => !file.isTest && file.language === language && findsItself(file)))
    return false;
  const rest = (snapshot.text(path) ?? '').replace(named, '');
  const runsMain = ({ outgoing }: GraphNode): boolean =>
    outgoing.some(({ to }) => to.symbol.name === 'main' && !to.file.isTest);
  return (
    ![PATTERNS.unread, PATTERNS.commands].some((each) => each.test(rest)) && snapshot.graph.nodesIn(path).some(runsMain)
  );
}

/** The files that import a framework which is running during every test of their project. */
export function filesOfStartedApplications({ graph }: Snapshot): PackedFile[] {
  const sites = STARTED_FOR_EVERY_TEST.flatMap((name) => graph.mentionsOf(name));
  return [...new Set(sites.flatMap(({ from, use }) => (use.source === 'import' ? from.file : [])))];
}

/** Whether a framework that starts with every test may look for this file by its name. */
export function mayBeFoundAtStart({ path }: PackedFile): boolean {
  return !STARTERS.some(({ neverFoundAtStart }) => neverFoundAtStart?.test(path));
}

/** The product's functions that start an interpreter of its own language, and so may run any of its programs. */
export function launchers(snapshot: Snapshot): GraphNode[] {
  const { graph } = snapshot;
  const sites = LAUNCHING_MODULES.flatMap((name) => graph.mentionsOf(name));
  const files = new Set(
    sites.flatMap(({ from, use }) => (use.source === 'import' && !from.file.isTest ? from.file.path : [])),
  );
  return [...files].flatMap((path) => symbolsThatWrite(snapshot, path, LAUNCHES_OWN_KIND));
}

/** The test code that makes the object of a request, to call a view with. */
export function makersOfRequests(snapshot: Snapshot): GraphNode[] {
  return filesThatStart(snapshot, 'requests').flatMap(({ path }) =>
    symbolsThatWrite(snapshot, path, PATTERNS.requests),
  );
}

function symbolsThatWrite(snapshot: Snapshot, path: string, pattern: RegExp): GraphNode[] {
  const nodes = snapshot.graph.nodesIn(path);
  const lines = (snapshot.text(path) ?? '').split('\n');
  return lines.flatMap((line, index) => (pattern.test(line) ? (enclosing(nodes, index + 1).at(-1) ?? []) : []));
}
