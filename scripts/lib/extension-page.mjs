// Makes the pages that VS Code shows for the installed extension from the README and the changelog.
//
// VS Code shows only images from HTTPS, and follows no link to a file of the package. If package.json names a repository,
// vsce points the relative ones there. Otherwise they would be broken, so they are taken out.

const MANUAL_WITHOUT_LINKS = `## Manual

**Welcome: Open Walkthrough** in the command palette has a short tour of Blast Radius. The whole manual is in the \`docs\` folder
of its source.
`;

/** Drops the images with a relative path, and keeps only the text of such links. */
export function withoutRelativeLinks(markdown) {
  return markdown.replace(/(!?)\[([^\]]*)\]\((?!\w+:|#)[^)]+\)/g, (_link, isImage, text) => (isImage ? '' : text));
}

/** The README for a reader who has the extension already, and so needs no steps to install it. */
export function extensionPage(readme, hasRepository) {
  const sections = readme.split(/^(?=## )/m).filter((section) => !section.startsWith('## Install\n'));
  if (hasRepository) return sections.join('');
  const withManual = sections.map((section) => (section.startsWith('## Manual\n') ? MANUAL_WITHOUT_LINKS : section));
  return withoutRelativeLinks(withManual.join(''));
}
