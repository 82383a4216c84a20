// The script of the GitHub Action: the job summary, annotations, outputs and the gate. See docs/ci.md.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const CLI = fileURLToPath(new URL('../dist/cli.js', import.meta.url));
const ANNOTATIONS = { error: 'error', warning: 'warning', note: 'notice' };

const input = (name) => (process.env[`INPUT_${name}`] ?? '').trim();
const root = path.resolve(input('ROOT'));
const change = input('BASE') ? `--base=${input('BASE')}` : '--commit=HEAD';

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

/** GitHub wants paths from the top of the checkout, and the command line gives them from the root. */
function inWorkspace(file) {
  return path.relative(process.cwd(), path.join(root, file)).split(path.sep).join('/');
}

/** Ends the job if the command could not answer: a failure must never pass for "no changes". */
function blastRadius(...args) {
  const run = spawnSync(process.execPath, [CLI, ...args, change, `--root=${root}`], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  // A gate that failed, or that could not check a part of the change, still comes with its report.
  if (run.status === 0 || ([1, 2].includes(run.status) && run.stdout)) return run;
  const cause = run.stderr?.trim() || run.error?.message || `It was stopped by ${run.signal}.`;
  annotate('error', cause, { title: 'Blast Radius could not review the change' });
  append('GITHUB_STEP_SUMMARY', `### Blast radius: could not review the change\n\n${indented(cause)}\n`);
  process.exit(2);
}

function indented(text) {
  return text.replace(/^/gm, '    ');
}

function review() {
  const gates = input('FAIL_ON')
    .split(/[\s,]+/)
    .filter(Boolean);
  const options = [
    ...gates.map((gate) => `--fail-on=${gate}`),
    ...(input('DEPTH') ? [`--depth=${input('DEPTH')}`] : []),
  ];
  const { status, stdout, stderr } = blastRadius('diff', '--format=markdown', ...options);
  append('GITHUB_STEP_SUMMARY', stdout);
  if (status === 2)
    append('GITHUB_STEP_SUMMARY', `\n### The gate could not check the change\n\n${indented(stderr.trim())}\n`);
  if (stderr.trim()) annotate(status ? 'error' : 'notice', stderr.trim(), { title: 'Blast Radius' });
  return status;
}

function checkCard() {
  const { status, stdout } = blastRadius('card', 'check', path.resolve(root, input('CARD')), '--json');
  const findings = JSON.parse(stdout).findings.map((finding) => ({ ...finding, file: inWorkspace(finding.file) }));
  for (const { rule, file, line, message } of findings) annotate('error', message, { file, line, title: rule });
  const lines = findings.slice(0, 100).map(({ file, line, message }) => `${file}:${line}: ${message}`);
  append(
    'GITHUB_STEP_SUMMARY',
    `\n### Card: ${status ? 'does not fit the change' : 'passed'}\n\n${indented(lines.join('\n'))}\n`,
  );
  return status;
}

function reportFindings() {
  const toUri = (file) => file.split('/').map(encodeURIComponent).join('/');
  const log = JSON.parse(blastRadius('diff', '--format=sarif').stdout, (key, value) =>
    key === 'uri' ? toUri(inWorkspace(decodeURIComponent(value))) : value,
  );
  const [{ results, properties, tool }] = log.runs;
  for (const { level, message, locations, ruleIndex } of results) {
    const { artifactLocation, region } = locations[0].physicalLocation;
    const title = tool.driver.rules[ruleIndex].shortDescription.text;
    const text = message.text.replace(/\\([[\]])|([{}])\2/g, '$1$2');
    annotate(ANNOTATIONS[level], text, {
      file: decodeURIComponent(artifactLocation.uri),
      line: region?.startLine,
      title,
    });
  }
  const { tier, files, open } = properties.radius;
  const broken = results.filter(({ ruleId }) => ruleId === 'broken-use').length;
  append('GITHUB_OUTPUT', `tier=${tier}\nradius=${files}\nbroken=${broken}\nopen=${open}\n`);
  if (!input('SARIF_FILE')) return;
  fs.mkdirSync(path.dirname(input('SARIF_FILE')), { recursive: true });
  fs.writeFileSync(input('SARIF_FILE'), JSON.stringify(log, null, 2));
}

const statuses = [review(), input('CARD') ? checkCard() : 0];
// Last, or the SARIF file would itself be a part of the change.
reportFindings();
process.exitCode = Math.max(...statuses);
