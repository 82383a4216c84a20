// Which file an `#include` means, and which files a file can see through its includes.
//
// A quoted name is looked for beside its file. Then come the folders of the compilation database, if there is one. Last
// comes any file whose path ends in the name, since a build may search any folder. Of several such files the nearest are
// taken, and all of those count, as they do for the same header of two platforms.
import { fileNameOf } from '../../../common/strings';
import type { FileFacts } from '../../../facts/facts';
import { OUTSIDE_TYPE, UNKNOWN, variantsOf, type ModuleType, type Type } from '../../../linker/inference/types';
import { folderOf, joinPath, nearest, type Project } from '../../../linker/tracking/project';
import { searchPathOf } from '../manifests/compile-commands';
import { INCLUDES } from '../names';

/** The headers of C and POSIX. A namesake in the workspace takes their place only if the build says so. */
const SYSTEM_HEADER = new RegExp(
  `^(${`assert complex ctype dirent dlfcn endian err errno error fcntl features fenv float getopt glob grp iconv inttypes io
  libgen limits locale malloc math memory netdb paths poll process pthread pwd regex sched semaphore setjmp signal
  std[a-z]+ strings? syslog termios threads time uchar unistd utime util wchar wctype windows (sys|arpa|net|netinet|linux)/.*`
    .split(/\s+/)
    .join('|')})\\.h$`,
);

export function resolveInclude(specifier: string, from: FileFacts, project: Project): Type {
  const isQuoted = specifier.startsWith('./');
  const name = isQuoted ? specifier.slice(2) : specifier;
  const { quoted, folders } = searchPathOf(from.path, project);
  const searched = isQuoted ? [folderOf(from.path), ...quoted, ...folders] : folders;
  // A header that includes its own name means the next one on the path.
  const isOther = (path: string): boolean => path !== from.path;
  const listed = searched
    .map((folder) => joinPath(folder, name))
    .find((path) => isOther(path) && project.hasFile(path));
  if (listed === undefined && !isQuoted && (SYSTEM_HEADER.test(name) || !/[./]/.test(name))) return OUTSIDE_TYPE;
  const paths = listed === undefined ? nearest(endingIn(name, project).filter(isOther), from.path) : [listed];
  const [first, ...variants] = paths.flatMap((path): ModuleType | [] => {
    const file = project.facts(path);
    return file?.language === from.language ? { kind: 'module', key: file.path, file } : [];
  });
  if (first) return variants.length ? { ...first, variants } : first;
  // A missing header of the project's own is generated, or excluded. A library's has the library's folder in its name.
  const isOwn = isQuoted && !SYSTEM_HEADER.test(name) && (!name.includes('/') || name.startsWith('.'));
  return paths.length || isOwn ? UNKNOWN : OUTSIDE_TYPE;
}

function endingIn(name: string, project: Project): string[] {
  const tail = joinPath(name).replace(/^(\.\.\/)+/, '');
  return project.filesNamed(fileNameOf(tail)).filter((path) => `/${path}`.endsWith(`/${tail}`));
}

/** The paths of a file and of all that it includes, directly or not. */
export function closureOf(file: FileFacts, project: Project): ReadonlySet<string> {
  return project.cachedFor(file, ' closure', () => {
    const files = new Set([
      file,
      ...searchPathOf(file.path, project).forced.flatMap((path) => project.facts(path) ?? []),
    ]);
    for (const each of files) for (const included of includedBy(each, project)) files.add(included);
    return new Set(Array.from(files, ({ path }) => path));
  });
}

function includedBy(file: FileFacts, project: Project): FileFacts[] {
  return project.cachedFor(file, ' includes', () => {
    project.read(file, INCLUDES);
    return (file.exports?.names.get(INCLUDES) ?? []).flatMap(({ value }) => {
      const module = value?.kind === 'module' ? resolveInclude(value.specifier, file, project) : UNKNOWN;
      return module.kind === 'module' ? variantsOf(module).map((each) => each.file!) : [];
    });
  });
}
