// Starters: the tests that can start outside code, and with it the workspace code that only outside code runs.
import type { GraphNode } from '../../graph/graph';
import type { PackedFile } from '../../graph/packed/packed-file';
import type { Snapshot } from '../../indexing/snapshot';
import { LANGUAGES } from '../../languages/registry';
import { remember } from '../../common/collections';
import { enclosing } from '../symbols/symbols';

const STARTERS = LANGUAGES.map(({ runners }) => runners.starters);
const anyOf = (patterns: readonly RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'));

/** Browsers, containers and clients that go by the same names everywhere. */
const IN_ANY_LANGUAGE =
  /\b(playwright|selenium|webdriver\w*|testcontainers|\w*TestClient|Http[A-Za-z]*Client|TestServer)\b/;
/** A test may hold a script in another language, and a false match only widens, so every language's patterns apply to all files. */
const STARTS_OUTSIDE_CODE = anyOf([IN_ANY_LANGUAGE, ...STARTERS.flatMap(({ patterns }) => patterns)]);
const STARTED_FOR_EVERY_TEST = STARTERS.flatMap(({ startedForEveryTest = [] }) => startedForEveryTest);
const LAUNCHING_MODULES = STARTERS.flatMap(({ launching }) => launching?.modules ?? []);
const LAUNCHES_OWN_KIND = anyOf(STARTERS.flatMap(({ launching }) => launching?.pattern ?? []));

/** An unchanged file keeps its object, so this cache survives edits to other files. */
const verdicts = new WeakMap<PackedFile, Map<string | undefined, boolean>>();

/** The files of test code that reach a test client, a container, a command runner or a subprocess. */
export function startingFiles(snapshot: Snapshot): PackedFile[] {
  const starts = (file: PackedFile): boolean =>
    remember(
      remember(verdicts, file, () => new Map<string | undefined, boolean>()),
      snapshot.hash(file.path),
      () => STARTS_OUTSIDE_CODE.test(snapshot.text(file.path) ?? ''),
    );
  return snapshot.graph.files().filter((file) => file.isTest && starts(file));
}

/** The files that import a framework which is running during every test of their project. */
export function filesOfStartedApplications({ graph }: Snapshot): PackedFile[] {
  const sites = STARTED_FOR_EVERY_TEST.flatMap((name) => graph.mentionsOf(name));
  return [...new Set(sites.flatMap(({ from, use }) => (use.source === 'import' ? from.file : [])))];
}

/** The product's functions that start an interpreter of its own language, and so may run any of its programs. */
export function launchers(snapshot: Snapshot): GraphNode[] {
  const { graph } = snapshot;
  const sites = LAUNCHING_MODULES.flatMap((name) => graph.mentionsOf(name));
  const files = new Set(
    sites.flatMap(({ from, use }) => (use.source === 'import' && !from.file.isTest ? from.file.path : [])),
  );
  return [...files].flatMap((path) =>
    (snapshot.text(path) ?? '')
      .split('\n')
      .flatMap((line, index) =>
        LAUNCHES_OWN_KIND.test(line) ? (enclosing(graph.nodesIn(path), index + 1).at(-1) ?? []) : [],
      ),
  );
}
