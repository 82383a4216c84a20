import fs from 'node:fs';
import path from 'node:path';
import { readJson, root, run } from './project.mjs';

const PAGE = 'dist/extension-page.md';

/** VS Code shows only images from HTTPS, so without a repository relative ones would be broken, and links dead. */
function withoutRelativeLinks(markdown) {
  return markdown.replace(/(!?)\[([^\]]*)\]\((?!\w+:|#)[^)]+\)/g, (_link, isImage, text) => (isImage ? '' : text));
}

/** Packages dist/ as it is, and returns the path of the .vsix. */
export async function packageExtension(folder = root) {
  const { name, version, repository } = readJson(root, 'package.json');
  const packagePath = path.join(folder, `${name}-${version}.vsix`);
  run(process.execPath, ['scripts/notices.mjs']);
  const readme = fs.readFileSync(path.join(root, 'README.md'), 'utf8');
  fs.writeFileSync(path.join(root, PAGE), repository ? readme : withoutRelativeLinks(readme));
  const { createVSIX } = await import('@vscode/vsce');
  await createVSIX({
    cwd: root,
    packagePath,
    readmePath: PAGE,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: repository !== undefined,
  });
  return packagePath;
}
