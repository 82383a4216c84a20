// False alarms of the gate on real history: every commit of a project's main line is taken to have built.
//   npm run bench -- history <clone>... [--commits 40] [--skip 0]
// The clones are only read. Exits 1 if a commit is called broken or is refused.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { DIST, printTable } from '../support.mjs';

const { values, positionals } = parseArgs({
  options: { commits: { type: 'string', default: '40' }, skip: { type: 'string', default: '0' } },
  allowPositionals: true,
});

function commitsOf(root) {
  const args = ['rev-list', '--first-parent', `--max-count=${values.commits}`, `--skip=${values.skip}`, 'HEAD'];
  return execFileSync('git', args, { cwd: root, encoding: 'utf8' }).split('\n').filter(Boolean);
}

/** Prints why, if the gate does not pass the commit. */
function reviewCommit(root, cache, commit) {
  const args = ['diff', '--commit', commit, '--fail-on', 'broken', '--json', '--root', root, '--cache', cache];
  const { status, stdout, stderr } = spawnSync(process.execPath, [path.join(DIST, 'cli.js'), ...args], {
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  const review = stdout ? JSON.parse(stdout) : undefined;
  if (status !== 0) {
    console.error(`${path.basename(root)} ${commit.slice(0, 10)}: ${stderr.trim()}`);
    for (const { file, line, reason } of review?.broken ?? []) console.error(`  ${file}:${line}: ${reason}`);
  }
  return { status, isCodeChange: review?.changes.length > 0, hasGap: review?.gaps.length > 0 };
}

function measure(root) {
  const cache = fs.mkdtempSync(path.join(os.tmpdir(), 'blast-radius-bench-'));
  try {
    const results = commitsOf(root).map((commit) => reviewCommit(root, cache, commit));
    const codeChanges = results.filter(({ isCodeChange }) => isCodeChange);
    return {
      name: path.basename(root),
      commits: results.length,
      broken: results.filter(({ status }) => status === 1).length,
      refused: results.filter(({ status }) => status !== 0 && status !== 1).length,
      codeChanges: codeChanges.length,
      withoutGap: codeChanges.filter(({ hasGap }) => !hasGap).length,
    };
  } finally {
    fs.rmSync(cache, { recursive: true, force: true });
  }
}

function share(part, whole) {
  return whole ? `${part} (${Math.round((100 * part) / whole)}%)` : '0';
}

if (!positionals.length) {
  console.error('Give the folders of one or more git clones, with their history.');
  process.exit(2);
}
const rows = positionals.map((folder) => measure(path.resolve(folder)));
printTable([
  ['Repository', 'Commits', 'Called broken', 'Refused', 'Code changes', 'Of those, with no gap'],
  ...rows.map((row) => [
    row.name,
    row.commits,
    row.broken,
    row.refused,
    row.codeChanges,
    share(row.withoutGap, row.codeChanges),
  ]),
]);
process.exitCode = rows.some(({ broken, refused }) => broken + refused > 0) ? 1 : 0;
