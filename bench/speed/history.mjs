// Gives a copy of a corpus a small branch, and other work trees.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export const BASE = 'bench-base';

const IN_THEIA = [
  ['src/common/command.ts', 'handlers ? handlers.slice() : []', 'Array.from(handlers ?? [])'],
  ['src/common/uri.ts', 'this.withPath(this.path.normalize())', 'this.withPath(this.path.normalize()).withoutQuery()'],
  [
    'src/common/disposable.ts',
    'disposables.push(disposable);',
    'if (!disposables.includes(disposable)) disposables.push(disposable);',
  ],
];
const IN_DJANGO = [
  ['django/utils/text.py', '"", value.lower())', '"", value.casefold())'],
  [
    'django/forms/fields.py',
    '        self.run_validators(value)\n        return value',
    '        self.run_validators(value)\n        return self.prepare_value(value)',
  ],
  ['django/core/paginator.py', 'return self.page(number)', 'return self.page(self.validate_number(number))'],
];
/** One for each commit. Each changes what a body calls, as most commits do. */
const EDITS = { theia: IN_THEIA, django: IN_DJANGO, large: IN_DJANGO };

export function git(root, ...args) {
  const settings = ['user.name=bench', 'user.email=bench@example.com', 'gc.auto=0'].flatMap((each) => ['-c', each]);
  return execFileSync('git', [...settings, ...args], { cwd: root, encoding: 'utf8', stdio: 'pipe' });
}

/** Adds three commits after the tag `BASE`. */
export function commitEdits(corpus, root) {
  git(root, 'tag', BASE);
  for (const [file, before, after] of EDITS[corpus]) {
    const text = fs.readFileSync(path.join(root, file), 'utf8');
    fs.writeFileSync(path.join(root, file), text.replace(before, after));
    git(root, 'commit', '-qam', `Edit ${file}`);
  }
}

/** Returns the folder, which lies beside the root. */
export function addWorkTree(root, revision) {
  const folder = `${root}-${revision}`;
  git(root, 'worktree', 'add', '-q', '--detach', folder, revision);
  return folder;
}
