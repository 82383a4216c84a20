// npm's `prepare`: builds dist/ after an install, and before a pack.
import { hasPackages, run } from './lib/project.mjs';

// Given a git URL, npm hands `--global` on to the install inside its clone. Even if that built, the command would be a
// link into the clone, which npm then deletes.
if (process.env.npm_config_global === 'true' && !hasPackages()) {
  console.error('npm cannot build this for a global install. Pack it first:');
  console.error('  npm pack GIT_URL && npm install --global ./blast-radius-*.tgz');
  process.exit(1);
}
run(process.execPath, ['esbuild.mjs']);
run(process.execPath, ['scripts/notices.mjs']);
