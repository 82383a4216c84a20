// The script of the GitHub Action: the job summary, annotations, outputs and the gate. See docs/ci.md.
import './check-node.mjs';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { require as requireSource } from 'tsx/cjs/api';
import { changeOf } from './change.mjs';

const { Git } = requireSource('../src/common/git.ts', import.meta.url);

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const ANNOTATIONS = { error: 'error', warning: 'warning', note: 'notice' };

const input = (name) => (process.env[`INPUT_${name}`] ?? '').trim();
const root = path.resolve(input('ROOT'));
const gates = input('FAIL_ON')
  .split(/[\s,]+/)
  .filter(Boolean);
const otherFolders = input('WITH')
  .split('\n')
  .flatMap((line) => (line.trim() ? `--with=${path.resolve(line.trim())}` : []));

function append(variable, text) {
  if (process.env[variable]) fs.appendFileSync(process.env[variable], text);
}

function annotate(level, message, { file, line, title } = {}) {
  const data = (text) => String(text).replace(/[%\r\n]/g, encodeURIComponent);
  const properties = Object.entries({ file, line, title })
    .filter(([, value]) => value)
    .map(([key, value]) => `${key}=${data(value).replace(/[:,]/g, encodeURIComponent)}`);
  console.log(`::${level} ${properties.join(',')}::${data(message)}`);
}

/** GitHub wants paths from the top of the repository, wherever it is checked out. The command line gives them from the root. */
function inRepository(file) {
  return path.posix.join(prefix, file);
}

/** Ends the job: a failure must never pass for "no changes". */
function giveUp(cause) {
  annotate('error', cause, { title: 'Blast Radius could not review the change' });
  append('GITHUB_STEP_SUMMARY', `### Blast radius: could not review the change\n\n${indented(cause)}\n`);
  process.exit(2);
}

async function locateChange() {
  const git = new Git(root);
  const { GITHUB_EVENT_PATH } = process.env;
  const event = GITHUB_EVENT_PATH ? JSON.parse(fs.readFileSync(GITHUB_EVENT_PATH, 'utf8')) : {};
  return {
    change: input('BASE') ? `--base=${input('BASE')}` : await changeOf(git, event),
    prefix: (await git.answer(['rev-parse', '--show-prefix'])) ?? '',
  };
}

function blastRadius(...args) {
  const run = spawnSync(process.execPath, [CLI, ...args, change, `--root=${root}`], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  // A gate that failed, or that could not check a part of the change, still comes with its report.
  if (run.status === 0 || ([1, 2].includes(run.status) && run.stdout)) return run;
  giveUp(run.stderr?.trim() || run.error?.message || `It was stopped by ${run.signal}.`);
}

function indented(text) {
  return text.replace(/^/gm, '    ');
}

function review() {
  const options = [
    ...gates.map((gate) => `--fail-on=${gate}`),
    ...(input('DEPTH') ? [`--depth=${input('DEPTH')}`] : []),
  ];
  const { status, stdout, stderr } = blastRadius('diff', '--format=markdown', ...otherFolders, ...options);
  append('GITHUB_STEP_SUMMARY', stdout);
  if (status === 2)
    append('GITHUB_STEP_SUMMARY', `\n### The gate could not check the change\n\n${indented(stderr.trim())}\n`);
  const remark = [status ? 'error' : 'notice', stderr.trim(), { title: 'Blast Radius' }];
  return { status, annotations: stderr.trim() ? [remark] : [] };
}

function checkCard() {
  const { status, stdout } = blastRadius('card', 'check', path.resolve(root, input('CARD')), '--json');
  const findings = JSON.parse(stdout).findings.map((finding) => ({ ...finding, file: inRepository(finding.file) }));
  const annotations = findings.map(({ rule, file, line, message }) => ['error', message, { file, line, title: rule }]);
  const lines = findings.slice(0, 100).map(({ file, line, message }) => `${file}:${line}: ${message}`);
  append(
    'GITHUB_STEP_SUMMARY',
    `\n### Card: ${status ? 'does not fit the change' : 'passed'}\n\n${indented(lines.join('\n'))}\n`,
  );
  return { status, annotations };
}

function reportFindings() {
  const toUri = (file) => file.split('/').map(encodeURIComponent).join('/');
  // Flows are followed only for their gate.
  const flows = gates.includes('flow') ? ['--fail-on=flow'] : [];
  const log = JSON.parse(blastRadius('diff', '--format=sarif', ...otherFolders, ...flows).stdout, (key, value) =>
    key === 'uri' ? toUri(inRepository(decodeURIComponent(value))) : value,
  );
  const [{ results, properties, tool }] = log.runs;
  for (const { level, message, locations, relatedLocations, ruleIndex } of results) {
    const title = tool.driver.rules[ruleIndex].shortDescription.text;
    // Unlike an alert of code scanning, an annotation can be on any line, so it goes to each broken use.
    for (const place of relatedLocations ?? [{ ...locations[0], message }]) {
      const { artifactLocation, region } = place.physicalLocation;
      const text = place.message.text.replace(/\\([[\]])|([{}])\2/g, '$1$2');
      const [file, line] = [decodeURIComponent(artifactLocation.uri), region?.startLine];
      if (!file.startsWith('../')) {
        annotate(ANNOTATIONS[level], text, { file, line, title });
        continue;
      }
      // A file of another repository has no page here, so its annotation goes to the edit that caused it, if that has.
      const edit = locations[0].physicalLocation;
      const editedFile = decodeURIComponent(edit.artifactLocation.uri);
      const at = editedFile.startsWith('../') ? {} : { file: editedFile, line: edit.region?.startLine };
      annotate(ANNOTATIONS[level], `${file}${line ? `:${line}` : ''}: ${text}`, { ...at, title });
    }
  }
  const { tier, files, open } = properties.radius;
  append('GITHUB_OUTPUT', `tier=${tier}\nradius=${files}\nbroken=${properties.brokenUses}\nopen=${open}\n`);
  if (!input('SARIF_FILE')) return;
  fs.mkdirSync(path.dirname(input('SARIF_FILE')), { recursive: true });
  fs.writeFileSync(input('SARIF_FILE'), JSON.stringify(log, null, 2));
}

const { change, prefix } = await locateChange().catch((error) => giveUp(error.message));
const checks = [review(), ...(input('CARD') ? [checkCard()] : [])];
// After the checks, or the SARIF file would itself be a part of the change.
reportFindings();
// A step keeps the first ten annotations of each level, so these come after the broken uses.
for (const annotation of checks.flatMap(({ annotations }) => annotations)) annotate(...annotation);
process.exitCode = Math.max(...checks.map(({ status }) => status));
