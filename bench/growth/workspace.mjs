import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

function write(root, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    fs.writeFileSync(path.join(root, name), text);
  }
}

/** Makes a git repository of a shape at this size, with the shape's edits in its work tree. */
export function writeWorkspace(root, shape, size) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const settings = ['user.name=bench', 'user.email=bench@example.com', 'gc.auto=0'].flatMap((each) => ['-c', each]);
  const git = (...args) => execFileSync('git', [...settings, ...args], { cwd: root, env, stdio: 'pipe' });
  write(root, shape.files(size));
  git('init', '--quiet');
  git('add', '.');
  git('commit', '--quiet', '--message', 'Add the shape');
  write(root, shape.edits(size));
}
