import fs from 'node:fs';
import path from 'node:path';
import { extensionPage, withoutRelativeLinks } from './extension-page.mjs';
import { readJson, root, run } from './project.mjs';

/** vsce takes these two from among the files that .vscodeignore admits, and names them readme.md and changelog.md. */
const PAGE = 'dist/extension-page.md';
const CHANGELOG = 'dist/extension-changelog.md';

/** Packages dist/ as it is, and returns the path of the .vsix. */
export async function packageExtension(folder = root) {
  const { name, version, repository } = readJson(root, 'package.json');
  const packagePath = path.join(folder, `${name}-${version}.vsix`);
  run(process.execPath, ['scripts/notices.mjs']);
  const hasRepository = repository !== undefined;
  const [readme, changelog] = ['README.md', 'CHANGELOG.md'].map((file) =>
    fs.readFileSync(path.join(root, file), 'utf8'),
  );
  fs.writeFileSync(path.join(root, PAGE), extensionPage(readme, hasRepository));
  fs.writeFileSync(path.join(root, CHANGELOG), hasRepository ? changelog : withoutRelativeLinks(changelog));
  const { createVSIX } = await import('@vscode/vsce');
  await createVSIX({
    cwd: root,
    packagePath,
    readmePath: PAGE,
    changelogPath: CHANGELOG,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: hasRepository,
  });
  return packagePath;
}
