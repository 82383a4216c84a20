// The tests that can set outside code going, and with it the code of ours that only outside code runs.
import type { GraphNode } from '../../graph/graph';
import type { PackedFile } from '../../graph/packed/packed-file';
import type { Snapshot } from '../../indexing/snapshot';
import { remember } from '../../common/collections';
import { enclosing } from '../symbols/symbols';

/** What test code writes to run code that it does not import. One list serves all languages: a false match only widens. */
const STARTS_OUTSIDE_CODE = new RegExp(
  [
    // Another process, a thread of its own, or a command's entry point.
    String.raw`\b(subprocess|multiprocessing|runpy|pexpect|pytester|script_runner|child_process|execa|shelljs|tinyexec)\b`,
    String.raw`\bos\.(system|popen|exec\w*|spawn\w*)\(|cross-spawn|\b(Deno\.Command|Bun\.spawn\w*)\b|"os/exec"|\btestscript\b`,
    String.raw`\b(ProcessBuilder|ProcessStartInfo|Process\.Start|getRuntime\(\)\.exec|process::Command|Command::new)\b`,
    String.raw`\b(CARGO_BIN_EXE_\w+|cargo_bin\w*|assert_cmd|trycmd|snapbox|CliRunner|call_command|CommandTestFactory)\b`,
    // A client, over the network or in process.
    String.raw`\b(supertest|pactum|chai-http|light-my-request|playwright|puppeteer|cypress|selenium|webdriver\w*|testcontainers)\b`,
    String.raw`\b(import|from) +(requests|httpx|aiohttp|urllib3?|http\.client|webtest|websockets?|grpc)\b|['"](axios|got|undici|node-fetch)['"]`,
    String.raw`(?<![.\w])fetch\(|\bhttps?\.(request|get|Get|Post|NewRequest\w*)\(|\b(httptest|reqwest|RestAssured|test_client)\b`,
    String.raw`\b(\w*TestClient|Http[A-Za-z]*Client|MockMvc|TestRestTemplate|TestServer|live_server)\b`,
    // A container, which finds classes by scanning.
    String.raw`\borg\.springframework\.(boot\.)?test\b|\bio\.(quarkus|micronaut)\.test\b|\b(ApplicationContext|SpringApplication|Arquillian)\b`,
    String.raw`\b(WebApplicationFactory|DistributedApplicationTestingBuilder|ServiceCollection|HostBuilder|createNest\w+)\b`,
    String.raw`@nuxt/test-utils|\bcloudflare:test\b`,
  ].join('|'),
);

/** Packages whose test runner starts the whole application, from its settings, before any test. */
const STARTED_FOR_EVERY_TEST = ['django', 'odoo', 'frappe'];

/** An unchanged file keeps its identity, so these outlast an edit elsewhere. */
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

/** The standard modules that start a process or a thread from a path, and what a function writes to use them. */
const LAUNCHING_MODULES = [
  'subprocess',
  'child_process',
  'node:child_process',
  'worker_threads',
  'node:worker_threads',
  'execa',
];
const LAUNCHES_OWN_KIND =
  /\bsys\.executable\b|\bprocess\.execPath\b|['"`](python3?|node|tsx|bun|deno)\b|\b(fork|execaNode|new Worker)\(/;

/** The product's functions that start its own interpreter, and so may run any of its programs. */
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
