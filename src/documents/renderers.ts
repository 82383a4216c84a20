// Reads the programs that render a template, to find the types of what they give it.
import type { FileFacts } from '../facts/facts';
import { withLibraries } from '../frameworks/libraries/knowledge';
import { LANGUAGES } from '../languages/registry';
import { Inference } from '../linker/inference/inference';
import type { LinkedLanguage } from '../linker/language';
import type { Project } from '../linker/tracking/project';

let languages: LinkedLanguage[] | undefined;

/**
 * Computes a result from a program once, for all the templates that ask. It gets an inference of its own, which no earlier
 * question can have swayed. That inference knows the libraries' rules, since a view's data mostly comes from an ORM.
 */
export function readRenderer<T>(
  program: FileFacts,
  key: string,
  project: Project,
  read: (inference: Inference) => T,
): T {
  return project.cachedFor(program, key, () =>
    read(new Inference(project, (languages ??= withLibraries(LANGUAGES)), program)),
  );
}
