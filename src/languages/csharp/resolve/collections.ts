// The classes that define an xUnit collection.
import type { Inference } from '../../../linker/inference/inference';
import { ABSENT, found, matchOf, type Resolution } from '../../../linker/inference/resolution';
import { visibleFrom } from '../manifests/projects';
import { COLLECTION_NAMED, Provided } from '../names';

/** Constants are not evaluated, so where no definition is spelled alike, any that may be equal counts. */
export function collectionsNamed(key: string, { project, names, file }: Inference): Resolution {
  const all = visibleFrom(project.providerPaths(Provided.collections), file.path, project).flatMap((path) => {
    const exports = project.facts(path)?.exports;
    return exports ? names.declared(exports, COLLECTION_NAMED) : [];
  });
  const keys = all.map(({ value }) => (value?.kind === 'text' ? value.text : ''));
  const alike = all.filter((_, index) => keys[index] === key);
  if (alike.length) return found(matchOf(alike));
  const possible = all.filter((_, index) => !key.startsWith('"') || !keys[index]!.startsWith('"'));
  return possible.length ? { matches: [matchOf(possible)], rest: 'unknown' } : ABSENT;
}
