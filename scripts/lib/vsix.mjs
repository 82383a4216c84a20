import path from 'node:path';
import { readJson, root, run } from './project.mjs';

/** Packages dist/ as it is, and returns the path of the .vsix. */
export async function packageExtension(folder = root) {
  const { name, version, repository } = readJson(root, 'package.json');
  const packagePath = path.join(folder, `${name}-${version}.vsix`);
  run(process.execPath, ['scripts/notices.mjs']);
  const { createVSIX } = await import('@vscode/vsce');
  await createVSIX({
    cwd: root,
    packagePath,
    dependencies: false,
    // vsce turns the README's relative links into links to the repository, so it needs one for that.
    allowMissingRepository: true,
    rewriteRelativeLinks: repository !== undefined,
  });
  return packagePath;
}
