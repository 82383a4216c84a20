import { messageOf } from '../common/errors';
import { documentRowsOf, LINKED_LANGUAGES } from '../documents/linking';
import { dropUsesOfLoadedModules } from '../frameworks/keyed/loads';
import { frameworkRowsOf } from '../frameworks/matcher';
import { isConfiguredTestCode } from '../languages/test-suite';
import { withLibraries } from '../frameworks/libraries/knowledge';
import { LinkLimitError } from '../linker/limits';
import { Linker } from '../linker/linker';
import { sealLinks, type FileLinks } from './file-links';
import type { Project } from './project';
import type { PathTest } from './scan/globs';

export interface FileLinkerOptions {
  isTestFile: PathTest;
  /** How many bytes of facts are decoded before the unused ones are let go. */
  generationBytes?: number;
  /** By default, a linker for all the registered languages. */
  newLinker?(project: Project): Linker;
}

const LANGUAGES_WITH_LIBRARIES = withLibraries(LINKED_LANGUAGES);

/** A linker for all the registered languages, documents and libraries. */
export function newLinker(project: Project): Linker {
  return new Linker(project, LANGUAGES_WITH_LIBRARIES);
}

/** Links one file after another, against a project that does not change meanwhile. */
export class FileLinker {
  private linker: Linker | undefined;

  constructor(
    private readonly project: Project,
    private readonly options: FileLinkerOptions,
  ) {}

  /** Never throws: a file that cannot be linked has the reason in its summary. */
  link(path: string): FileLinks {
    const { project, options } = this;
    const hash = project.hash(path)!;
    try {
      this.linker ??= options.newLinker?.(project) ?? newLinker(project);
      const result = this.linker.link(path, isConfiguredTestCode, (inference) => [
        ...frameworkRowsOf(inference),
        ...documentRowsOf(inference),
      ]);
      dropUsesOfLoadedModules(result.file);
      result.file.isTest ||= options.isTestFile(path);
      // Release the facts that only this file's own linking reads.
      project.facts(path)!.trim();
      return sealLinks(hash, result);
    } catch (error) {
      if (error instanceof LinkLimitError) return sealLinks(hash, { failure: error.message });
      // A linker that threw may have been left halfway through anything.
      this.linker = undefined;
      return sealLinks(hash, { failure: `it could not be linked (${messageOf(error)})` });
    } finally {
      // A linker's caches point at decoded facts, so they go together.
      if (project.decoded.ageIfDue(options.generationBytes)) this.linker = undefined;
    }
  }
}
