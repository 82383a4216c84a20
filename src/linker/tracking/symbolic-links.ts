// Source is indexed once, under its real path, but a program may name it through a symbolic link. The linker knows the
// workspace only as a list of paths, so the scan lists each such link as an entry whose name holds its target.
// A link that is added, removed or redirected is then a path that comes or goes, like any other.
import type { Project } from './project';

const EXTENSION = '.symlink';
const ARROW = ' -> ';

/**
 * The entry that stands for a link in the path list. Both paths start at the root, and the target holds no further
 * link.
 */
export function linkEntry(link: string, target: string): string {
  return link + ARROW + encodeURIComponent(target) + EXTENSION;
}

/** The target of each link to a folder or a source file of the workspace. */
export function symbolicLinks(project: Project): ReadonlyMap<string, string> {
  return project.cached('symbolic links', () => {
    const links = new Map<string, string>();
    for (const entry of project.filesNamed(EXTENSION)) {
      const arrow = entry.lastIndexOf(ARROW);
      const target = arrow < 0 ? undefined : decoded(entry.slice(arrow + ARROW.length, -EXTENSION.length));
      if (target !== undefined) links.set(entry.slice(0, arrow), target);
    }
    return links;
  });
}

/** The path under which the file or folder at `path` is indexed. */
export function realPath(path: string, project: Project): string {
  const links = symbolicLinks(project);
  if (!links.size) return path;
  let real = '';
  for (const name of path.split('/')) {
    real = real ? `${real}/${name}` : name;
    real = links.get(real) ?? real;
  }
  return real;
}

/** Undefined for an ordinary file whose name only looks like an entry. */
function decoded(target: string): string | undefined {
  try {
    return decodeURIComponent(target);
  } catch {
    return undefined;
  }
}
