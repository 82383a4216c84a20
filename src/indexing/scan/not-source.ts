// Folders that are told from source by what they hold, whatever their name: interpreters' environments and second work trees.
import fs from 'node:fs';
import path from 'node:path';
import type { Environments } from '../../languages/language';
import { LANGUAGES } from '../../languages/registry';
import { foldersAbove } from '../../linker/tracking/project';

/** The folders among the listed `names` that an interpreter's environment fills, each with a closing `/`. */
export function environmentsIn(top: string, names: readonly string[]): string[] {
  return LANGUAGES.flatMap(({ conventions: { environments } }) =>
    environments ? foldersOf(environments, top, names) : [],
  );
}

function foldersOf(
  { markers, parts, projectFile, besideSource }: Environments,
  top: string,
  names: readonly string[],
): string[] {
  const candidates = new Set<string>();
  for (const name of names) {
    for (const { 0: part, index } of name.match(parts) ? name.matchAll(parts) : [])
      candidates.add(name.slice(0, part.startsWith('/') ? index + 1 : index));
  }
  return [...candidates]
    .filter((prefix) => markers.some((marker) => fs.existsSync(path.join(top, prefix, marker))))
    .flatMap((prefix) => {
      const isProject =
        !prefix || names.some((name) => name.startsWith(prefix) && projectFile.test(name.slice(prefix.length)));
      return isProject ? besideSource.map((part) => prefix + part) : prefix;
    });
}

/**
 * Whether a folder below `top` is another checkout, by `git worktree add`, of a repository that is checked out around it.
 * A submodule or a nested clone is a repository of its own, and a bare repository has only such checkouts.
 */
export function isSecondWorkTree(top: string, prefix: string): boolean {
  const repository = prefix ? repositoryOf(path.join(top, prefix)) : undefined;
  if (!repository?.isLinked) return false;
  return foldersAbove(prefix.slice(0, -1)).some((folder) => {
    const outer = repositoryOf(path.join(top, folder));
    if (outer?.shared !== repository.shared) return false;
    return outer.isLinked || !/^\s*bare\s*=\s*true/m.test(textOf(path.join(outer.shared, 'config')) ?? '');
  });
}

/** `shared` is the git folder that all work trees of the repository have in common. */
function repositoryOf(folder: string): { shared: string; isLinked: boolean } | undefined {
  const pointer = /^gitdir: (.+)/.exec(textOf(path.join(folder, '.git')) ?? '')?.[1];
  const own = path.resolve(folder, pointer?.trim() ?? '.git');
  const common = textOf(path.join(own, 'commondir'))?.trim();
  try {
    return { shared: fs.realpathSync.native(path.resolve(own, common ?? '')), isLinked: common !== undefined };
  } catch {
    return undefined;
  }
}

/** Undefined for whatever is not a regular file that can be read. */
function textOf(file: string): string | undefined {
  try {
    return fs.statSync(file).isFile() ? fs.readFileSync(file, 'utf8') : undefined;
  } catch {
    return undefined;
  }
}
