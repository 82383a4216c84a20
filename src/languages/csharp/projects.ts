import { folderOf, foldersAbove, joinPath, nearest, type Project } from '../core/project';

/** The project files in the nearest folder above `path` that has any. */
export function projectsOf(path: string, project: Project): readonly string[] {
  return project.cached(`cs project ${folderOf(path)}`, () => {
    const all = project.filesNamed('.csproj');
    const folder = foldersAbove(path).find((each) => all.some((file) => folderOf(file) === each));
    return all.filter((file) => folderOf(file) === folder);
  });
}

/** The folders of a project and of all that it refers to or imports, nearest first. */
function reachableFolders(start: string, project: Project): readonly string[] {
  return project.cached(`cs references ${start}`, () => {
    const files = new Set([start]);
    for (const file of files) {
      const text = withoutComments(file, project);
      for (const { 1: target } of text.matchAll(
        /<(?:ProjectReference|Import)\b[^>]*?(?:Include|Project)\s*=\s*["']([^"'$]+)["']/g,
      )) {
        files.add(joinPath(folderOf(file), target!.replaceAll('\\', '/')));
      }
    }
    return [...files].map(folderOf);
  });
}

/** Of several files that declare one name, those of the first project that `from` can see. */
export function visibleFrom(paths: readonly string[], from: string, project: Project): readonly string[] {
  if (paths.length < 2) return paths;
  const homeOf = (path: string): string | undefined => projectsOf(path, project).map(folderOf)[0];
  // Shared files belong to whichever project includes them.
  const shared = paths.filter((path) => homeOf(path) === undefined);
  for (const folder of projectsOf(from, project).flatMap((own) => reachableFolders(own, project))) {
    const inside = paths.filter((path) => homeOf(path) === folder);
    if (inside.length) return paths.filter((path) => inside.includes(path) || shared.includes(path));
  }
  const home = homeOf(
    nearest(
      paths.filter((path) => !shared.includes(path)),
      from,
    )[0] ?? '',
  );
  return paths.filter((path) => shared.includes(path) || homeOf(path) === home);
}

export interface ProjectUsing {
  /** The full name of a namespace, or of a type. */
  target: string;
  alias: string | undefined;
}

/** The `<Using>` items of the project that holds `path`, and of the nearest shared properties. */
export function projectUsings(path: string, project: Project): readonly ProjectUsing[] {
  return project.cached(`cs usings ${folderOf(path)}`, () => {
    const all = project.filesNamed('Directory.Build.props');
    const shared = foldersAbove(path).flatMap((folder) => all.filter((file) => folderOf(file) === folder));
    return [...projectsOf(path, project), ...shared.slice(0, 1)]
      .flatMap((file) => withoutComments(file, project).match(/<Using\b[^>]*>/g) ?? [])
      .flatMap((item) => {
        const [target, alias] = [/\bInclude\s*=\s*["']([\w.]+)["']/, /\bAlias\s*=\s*["'](\w+)["']/].map(
          (attribute) => attribute.exec(item)?.[1],
        );
        return target ? { target, alias } : [];
      });
  });
}

function withoutComments(file: string, project: Project): string {
  return project.cached(`cs xml ${file}`, () => {
    const text = project.text(file)?.replace(/<!--[^]*?-->/g, '');
    if (text !== undefined && !/<\/Project\s*>|<Project\b[^<>]*\/>/.test(text))
      project.report(file, 'has no complete `<Project>` element, so some of its usings and references may be missed');
    return text ?? '';
  });
}
