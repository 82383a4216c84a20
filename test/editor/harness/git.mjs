import { execFileSync } from 'node:child_process';

export function git(folder, ...args) {
  const config = ['user.name=test', 'user.email=test@example.com', 'commit.gpgsign=false', 'core.autocrlf=false'];
  const options = { cwd: folder, encoding: 'utf8', stdio: 'pipe' };
  return execFileSync('git', [...config.flatMap((entry) => ['-c', entry]), ...args], options);
}
