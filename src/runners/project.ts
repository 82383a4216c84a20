import { Project } from '../linker/tracking/project';
import type { Workspace } from './workspace';

/** The workspace as a `Project`, which the languages' readers of manifests take. It offers files, and no facts. */
export function asProject(workspace: Workspace): Project {
  return workspace.cached(
    'project',
    () =>
      new Project({
        folders: workspace.folders,
        facts: () => undefined,
        providers: () => [],
        hasFile: (path) => workspace.hasFile(path),
        paths: () => workspace.allFiles(),
        text: (path) => workspace.text(path),
      }),
  );
}
