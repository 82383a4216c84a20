// The action `loads`, which narrows what a module's name in a string is taken to use.
//
// The linker cannot know what outside code does with a module that a string names, so it makes the string use all of the
// module's exports (linker/edges/strings.ts). In `Celery(include=['garden.tasks'])`, the module is only imported. Every user
// of that application would otherwise depend on every task.
import { toSites, type LinkedFile } from '../../graph/model';

/** The `targetKey` of an `explains` row whose site is such a string, and whose owner is the module. */
export const ONLY_LOADED = 'only loaded';

/** Takes away the edges that only such strings give, except those to the modules themselves. */
export function dropUsesOfLoadedModules(file: LinkedFile): void {
  const loads = file.rows?.filter(({ role, targetKey }) => role === 'explains' && targetKey === ONLY_LOADED) ?? [];
  if (!loads.length) return;
  const sites = new Set(loads.map(({ line, column }) => `${line} ${column}`));
  const modules = new Set(loads.map(({ owner }) => owner));
  file.edges = file.edges.filter(
    (edge) =>
      !edge.isHanded ||
      modules.has(edge.to) ||
      toSites(edge.sites).some(({ line, column }) => !sites.has(`${line} ${column}`)),
  );
}
